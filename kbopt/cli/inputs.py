"""The model that a command scores with, which a result folder may bring."""

from collections.abc import Sequence

from kbopt.cli.terminal import messages, printable
from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.model import Model, load_model
from kbopt.keyboard.layout import Layout
from kbopt.optimizer.result import Result
from kbopt.optimizer.result_folder import load_result, result_folder


def first_result(layouts: Sequence[str]) -> Result | None:
    """The first of the layouts that is a result folder, whose model and text are then the defaults."""
    for layout in layouts:
        if folder := result_folder(layout):
            return load_result(folder)
    return None


def choose_model(
    model: str | None, keyboard: str | None, result: Result | None = None, standard: str | None = None
) -> Model:
    """A result's standard stays under another model, since its text and layout are in that language."""
    source = model or (result.model if result else DEFAULT_MODEL)
    chosen = load_model(source, keyboard, standard or (result.model.standard if result else None))
    print_dead_keys(chosen.standard)
    return chosen


def print_dead_keys(*layouts: Layout | None) -> None:
    for layout in layouts:
        if layout and layout.dead_keys:
            places = ", ".join(map(str, layout.dead_keys))
            messages.print(printable(f"{layout.name}: passed over its dead keys, which kbopt cannot hold: {places}."))
