"""Loading whatever a user gives as a layout."""

from typing import TYPE_CHECKING

from kbopt.cost import DEFAULT_MODEL
from kbopt.files import Source
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import read_layout
from kbopt.keyboard.rows import is_rows_file

if TYPE_CHECKING:
    from kbopt.cost.model import Model


def load_layout(source: Source | Layout, model: "Source | Model" = DEFAULT_MODEL) -> Layout:
    """A built-in name, xkb:NAME, a layout file of any kind, or a result folder's. `model` completes a file of rows."""
    if not is_rows_file(source):
        return read_layout(source)
    from kbopt.cost.model import load_model  # Only rows wait for numpy.

    return load_model(model).layout(source)
