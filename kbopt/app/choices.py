"""What the page offers."""

from functools import cache

from kbopt.app.refusals import Facts
from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.builtin import builtin_layouts, builtin_models
from kbopt.cost.metrics import LOADS, PHONE_METRICS
from kbopt.cost.model import Model, load_model
from kbopt.cost.terms import TABLE, TERMS
from kbopt.cost.touch import GRIPS
from kbopt.export.formats import format_for_this_system
from kbopt.files import builtin_names
from kbopt.keyboard.geometry import load_keyboard
from kbopt.plan import DEFAULT_MAX_MOVES
from kbopt.search.settings import DEFAULT_TIME_LIMIT
from kbopt.text.corpus import BUILTIN_CORPORA

_PHONE_MODEL, _PHONE_MOVES = "phone", 6


@cache
def choices() -> Facts:
    desk_formats = dict.fromkeys((format_for_this_system(), "windows", "macos", "xkb", "kmp"))
    return {
        "texts": BUILTIN_CORPORA,
        "timeLimit": DEFAULT_TIME_LIMIT,
        "devices": {
            "desk": _device(load_model(DEFAULT_MODEL), DEFAULT_MAX_MOVES, list(desk_formats)),
            "phone": _device(load_model(_PHONE_MODEL), _PHONE_MOVES, ["heliboard", "futo", "kmp"]),
        },
    }


def _device(model: Model, moves: int, formats: list[str]) -> Facts:
    layouts = (layout.name for layout in builtin_layouts(model))
    return {
        "defaults": {"known": model.standard.name, "moves": moves, "model": model.name},
        "known": sorted(layouts, key=lambda name: (name != model.standard.name, name.startswith("kbopt-"))),
        "model": [each.name for each in builtin_models(model)],
        "keyboard": [
            name for name in builtin_names("keyboard") if bool(load_keyboard(name).screen) == bool(model.touch)
        ],
        "formats": formats,
    }


def model_choices(model: Model) -> Facts:
    """The weights that may be changed, and the loads that may be limited."""
    unused = (term for term in TERMS if term != TABLE and (term in GRIPS) == bool(model.touch))
    return {
        "weights": model.weights | {term: 0.0 for term in unused if term not in model.weights},
        "loads": [part for part in LOADS if part in PHONE_METRICS or not model.touch],
    }
