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


def builtin_models(like: Model) -> list[Model]:
    """Each that fits the keyboard and the standard of `like`, with those."""
    models = []
    for name in builtin_names("model"):
        with suppress(InputError):
            models.append(load_model(name, like.keyboard, like.standard))
    return models


def builtin_model(model: Model) -> str | None:
    """The name of the one that it equals, whatever its own name, its keyboard and its standard."""
    return next(
        (each.name for each in builtin_models(model) if model.model_copy(update={"name": each.name}) == each), None
    )
