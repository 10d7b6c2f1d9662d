"""The built-in models and layouts that go with a model."""

from contextlib import suppress

from kbopt.cost.model import Model, load_model
from kbopt.errors import InputError
from kbopt.files import builtin_names
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import read_layout


def builtin_layouts(model: Model) -> list[Layout]:
    """Those for its language and device."""
    layouts, standard = map(read_layout, builtin_names("layout")), model.standard
    return [each for each in layouts if each.speaks(standard.language) and each.is_phone == standard.is_phone]


def builtin_models(like: Model, *, must_fit: bool = True) -> list[Model]:
    """Those for its device, with its keyboard and standard. To score a layout, their keycaps need not fit the board."""
    # Another language's keycaps are made for the board.
    models, board = [], like.keyboard if must_fit or not like.alphabet.is_persian else None
    for name in builtin_names("model"):
        with suppress(InputError):
            models.append(load_model(name, board, like.standard).model_copy(update={"keyboard": like.keyboard}))
    return models


def builtin_model(model: Model) -> str | None:
    """The name of the one that it equals, whatever its own name, its keyboard and its standard."""
    models = builtin_models(model, must_fit=False)
    return next((each.name for each in models if model.model_copy(update={"name": each.name}) == each), None)
