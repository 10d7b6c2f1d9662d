"""An outcome as JSON fields and as a picture."""

import io
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from kbopt.errors import InputError
from kbopt.examples import Outcome

PLOT_FORMATS = ("png", "svg", "pdf")


def json_fields(name: str, seed: int, outcome: Outcome) -> Any:
    common = {field: getattr(outcome, field) for field in ("best", "fitness", "goal", "goal_met")}
    return _plain({"example": name, "seed": seed, **common, **outcome.fields})


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def plot_format(path: Path) -> str:
    if (suffix := path.suffix[1:].lower()) not in PLOT_FORMATS:
        raise InputError(f"--plot {path}: unknown kind of picture; end the name in .png, .svg or .pdf.")
    return suffix


def picture(outcome: Outcome, path: Path) -> bytes:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    # A $ in a name from a user's file is no formula. Log axes label themselves with formulas, so they get plain labels.
    with rc_context({"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}):
        figure, content = Figure(figsize=(9, 4.5), dpi=130, layout="constrained"), io.BytesIO()
        outcome.draw(figure)
        for axes in figure.axes:
            for axis in (axes.xaxis, axes.yaxis):
                if type(axis.get_major_formatter()).__name__ == "LogFormatterSciNotation":
                    axis.set_major_formatter("{x:g}")
                    axis.set_minor_formatter("")
        figure.savefig(content, format=plot_format(path))
    return content.getvalue()
