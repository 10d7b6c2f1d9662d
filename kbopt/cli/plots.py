"""The file that `--plot` names."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from kbopt.cli.terminal import messages, printable
from kbopt.errors import InputError
from kbopt.files import check_output, write_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SUFFIXES = (".png", ".svg", ".pdf")


def check_plot(path: Path, *, force: bool) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"--plot {path}: unknown kind of picture; end the name in .png, .svg or .pdf.")
    check_output(path, force=force)


def save_plot(path: Path, draw: Callable[["Figure"], None], *, force: bool) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    # A $ in a name from a user's file is no formula. Log axes label themselves with formulas, so they get plain labels.
    with rc_context({"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}):
        figure, picture = Figure(figsize=(9, 4.5), dpi=130, layout="constrained"), io.BytesIO()
        draw(figure)
        for axes in figure.axes:
            for axis in (axes.xaxis, axes.yaxis):
                if type(axis.get_major_formatter()).__name__ == "LogFormatterSciNotation":
                    axis.set_major_formatter("{x:g}")
                    axis.set_minor_formatter("")
        figure.savefig(picture, format=path.suffix[1:].lower())
    write_file(path, picture.getvalue(), force=force)
    messages.print(f"Wrote {printable(str(path))}")
