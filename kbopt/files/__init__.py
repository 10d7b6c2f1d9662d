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
from kbopt.files.output import check_output, check_writable, write_file
from kbopt.files.stored import MAX_STORED_BYTES, Migrations, Schema, read_bytes, read_stored, stamp, validate

__all__ = [
    "COUNTS_FILE",
    "DATA",
    "LAYOUT_FILE",
    "MAX_STORED_BYTES",
    "RESULT_FILE",
    "Migrations",
    "Schema",
    "Source",
    "builtin_name",
    "builtin_names",
    "check_output",
    "check_writable",
    "display_name",
    "guarding_inputs",
    "locate",
    "locked",
    "not_as_input",
    "note_input",
    "note_result_folder",
    "one_line",
    "read_bytes",
    "read_stored",
    "recover",
    "result_folder",
    "stamp",
    "validate",
    "write_file",
    "write_folder",
    "write_new_folder",
]
