"""Bad input, in the form in which the page puts it beside a field."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kbopt.errors import InputError, worded

type Facts = dict[str, Any]


@contextmanager
def blaming(field: str | None, folder: Path | None = None) -> Iterator[None]:
    """A refusal that names no field is this one's. `folder` is ours, so it is taken out of the message."""
    try:
        yield
    except InputError as error:
        message = str(error).replace(f"{folder}{os.sep}", "") if folder else str(error)
        raise InputError(message, error.field or field) from error


def pieces(message: str) -> list[str]:
    """Text and the names of fields in turn, for the page to put in its own words."""
    return worded(message.replace("\0", ""), lambda field: f"\0{field}\0").split("\0")


def refusal(error: InputError) -> Facts:
    return {"refusal": {"field": error.field, "pieces": pieces(str(error))}}
