"""kbopt's own files: written whole, never over an input, and read with their format and version checked."""

from kbopt.files.folder import locked, recover, write_folder, write_new_folder
from kbopt.files.inputs import guarding_inputs, not_as_input, note_input
from kbopt.files.kinds import result_folder
from kbopt.files.names import (
    COUNTS_FILE,
    DATA,
    LAYOUT_FILE,
    RESULT_FILE,
    Source,
    builtin_name,
    builtin_names,
    display_name,
    locate,
    note_result_folder,
    one_line,
)
from kbopt.files.output import check_output, write_file
from kbopt.files.stored import MAX_STORED_BYTES, Schema, read_bytes, read_stored, stamp, validate
