"""What saving.js needs to write a layout's file, and the command that scores it."""

import re
import shlex
from collections.abc import Callable

from kbopt.cost.model import Model, load_model
from kbopt.files import builtin_names
from kbopt.keyboard.geometry import load_keyboard
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import DEFAULT_STANDARD, MAX_NAME_LENGTH, PHONE_STANDARD, format_layout, read_layout
from kbopt.keyboard.xkb import XKB_PREFIX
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


def default_standard(model: Model) -> str:
    return PHONE_STANDARD if model.touch else DEFAULT_STANDARD


def compare_options(model: Model) -> str:
    """What gives `kbopt compare` this model. No path goes into a page, so a word stands for each file."""

    def is_this_model(name: str) -> bool:
        builtin = load_model(name, standard=model.standard)
        # Another language's symbols come from its standard, whatever the model.
        same = {"keyboard": model.keyboard} | ({} if model.alphabet.is_persian else {"symbols": model.symbols})
        return builtin.model_copy(update=same) == model

    keyboard, standard = model.keyboard, model.standard
    options = ["--model", _builtin("model", model.name, is_this_model) or "GIVEN-MODEL", "--keyboard"]
    options += [_builtin("keyboard", keyboard.name, lambda name: load_keyboard(name) == keyboard) or "GIVEN-KEYBOARD"]
    source = _builtin("layout", standard.name, lambda name: read_layout(name) == standard)
    if source != default_standard(model):
        is_system = standard.name.startswith(XKB_PREFIX)
        options += ["--standard", source or (standard.name if is_system else "GIVEN-STANDARD")]
    return shlex.join(options)


def _builtin(kind: str, name: str, is_same: Callable[[str], bool]) -> str | None:
    """An edited copy may still have a built-in's name."""
    return name if name in builtin_names(kind) and is_same(name) else None
