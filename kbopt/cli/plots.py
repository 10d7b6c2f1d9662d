"""The file that `--plot` names."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from kbopt.errors import InputError
from kbopt.files import check_output, write_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SUFFIXES = (".png", ".svg", ".pdf")


def check_plot(path: Path, *, force: bool) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"--plot: {path} names no picture format; end it with {', '.join(_SUFFIXES)}.")
    check_output(path, force=force)


def save_plot(path: Path, draw: Callable[["Figure"], None], *, force: bool) -> None:
    from matplotlib.figure import Figure

    figure, picture = Figure(figsize=(8, 4.5), layout="constrained"), io.BytesIO()
    draw(figure)
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=150)
    write_file(path, picture.getvalue(), force=force)
