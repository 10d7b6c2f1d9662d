"""What saving.js needs to write a layout's file, and the command that scores it."""

import re
import shlex

from kbopt.cost.builtin import builtin_model
from kbopt.cost.model import Model
from kbopt.files import builtin_names
from kbopt.keyboard.geometry import load_keyboard
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import (
    MAX_NAME_LENGTH,
    format_layout,
    layout_source,
)
from kbopt.page.board_lookups import Lookups

_CODE = "#######"  # The script puts as many letters and digits here.
_EDITED = f" (edited {_CODE})"
_WAS_EDITED = re.compile(r" \(edited( [0-9a-z]{7})?\)$")


def file_heads(layout: Layout) -> Lookups:
    """How the layout's file begins: as it is, and after a swap, when its name has a code of its own."""

    def head(name: str) -> str:
        return format_layout(layout.derived(name, {})).rstrip()

    edited = _WAS_EDITED.sub("", layout.name)[: MAX_NAME_LENGTH - len(_EDITED)] + _EDITED
    return {"same": head(layout.name[:MAX_NAME_LENGTH]), "edited": head(edited).rsplit(_CODE, 1)}


def compare_options(model: Model) -> str:
    """What gives `kbopt compare` this model. No path goes into a page, so a word stands for each file."""
    board = model.keyboard
    is_builtin = board.name in builtin_names("keyboard") and load_keyboard(board.name) == board
    options = [
        "--model",
        builtin_model(model) or "GIVEN-MODEL",
        "--keyboard",
        board.name if is_builtin else "GIVEN-KEYBOARD",
    ]
    if not model.has_usual_standard:
        options += ["--standard", layout_source(model.standard) or "GIVEN-STANDARD"]
    return shlex.join(options)
