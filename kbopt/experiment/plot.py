"""The convergence plot."""

import io
import re
from itertools import cycle

import pandas as pd
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's colours, which the colour-blind tell apart. The dashes do that in grey print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_DASHES = (
    (),
    (5, 1.5),
    (1, 1),
    (5, 1.5, 1, 1.5),
    (9, 2),
    (2.5, 2.5),
    (5, 1, 1, 1, 1, 1),
    (9, 2, 2.5, 2),
    (1, 3),
    (3, 1),
)
# With no date in them, the same runs give the same files.
_UNDATED: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}, "png": {}}
PICTURE_KINDS = tuple(_UNDATED)
_LEGEND_ROWS_INSIDE, _NAME_LENGTH_INSIDE = 8, 50


def draw_convergence(curves: pd.DataFrame, optimum: float | None, axes: Axes | None = None) -> Axes:
    if axes is None:
        from matplotlib import pyplot

        axes = pyplot.subplots(figsize=(7, 4.2))[1]
    settings = curves.groupby("setting", sort=False)
    for (name, curve), colour, dashes in zip(settings, cycle(_COLOURS), cycle(_DASHES)):
        x, marker = curve["evaluations"], "o" if len(curve) == 1 else ""
        axes.fill_between(x, curve["low"], curve["high"], color=colour, alpha=0.18, linewidth=0)
        # matplotlib takes $ for the start of a formula, and leaves out a label that begins with _.
        label = re.sub("^_", " _", str(name)).replace("$", r"\$")
        axes.plot(x, curve["median"], color=colour, dashes=dashes, marker=marker, linewidth=1.4, label=label)
    if optimum is not None:
        axes.axhline(optimum, color="black", linewidth=0.9, label=f"proved optimum, {optimum:.4f}")
        axes.autoscale(axis="y")  # Or the line may lie so near the axis as to pass for a part of it.
    axes.set(xlabel="Evaluations", ylabel="Best cost so far, as a ratio to the standard's", xlim=(0, None))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.locator_params(axis="x", integer=True, nbins=6)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="0.92")
    axes.set_axisbelow(True)
    if len(curves):
        fits = len(settings) <= _LEGEND_ROWS_INSIDE and max(map(len, curves["setting"])) <= _NAME_LENGTH_INSIDE
        axes.legend(
            title="Median, and the middle half of the runs",
            loc="upper right" if fits else "upper left",
            bbox_to_anchor=(1, 1) if fits else (0, -0.14),
            frameon=False,
            fontsize=9,
            title_fontsize=9,
            handlelength=3,
            alignment="left",
        )
    return axes


def pictures(curves: pd.DataFrame, optimum: float | None) -> dict[str, bytes]:
    """By their suffixes."""
    figure, files = Figure(figsize=(7, 4.2)), {}
    draw_convergence(curves, optimum, figure.subplots())
    # Journals refuse Type 3 fonts, which are matplotlib's default.
    with rc_context({"pdf.fonttype": 42, "svg.hashsalt": "kbopt"}):
        for kind, metadata in _UNDATED.items():
            figure.savefig(file := io.BytesIO(), format=kind, dpi=160, bbox_inches="tight", metadata=metadata)
            files[kind] = file.getvalue()
    return files
