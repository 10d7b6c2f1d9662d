"""The model that a command scores with, when a result folder brings its own."""

from collections.abc import Sequence

from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.model import Model, load_model
from kbopt.optimizer.result import Result
from kbopt.optimizer.result_folder import load_result, result_folder


def first_result(layouts: Sequence[str]) -> Result | None:
    """The first of the layouts that is a result folder, whose model and text are then the defaults."""
    for layout in layouts:
        if folder := result_folder(layout):
            return load_result(folder)
    return None


def choose_model(model: str | None, keyboard: str | None, result: Result | None) -> Model:
    default = result.model if result else DEFAULT_MODEL
    return load_model(default if model is None else model, keyboard)
