"""The plot of what each move buys."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from kbopt.optimizer.result import Result

_INK = "#12467c"


def draw_ladder(figure: Figure, results: Sequence[Result]) -> None:
    axes, start_ratio = figure.subplots(), results[0].start_ratio
    budgets = [result.constraints.max_moves or 0 for result in results]
    axes.plot([0, *budgets], [start_ratio, *(result.ratio for result in results)], color=_INK)
    axes.plot(0, start_ratio, "s", color=_INK, label="the layout as it is")
    for proved, face, label in ((True, _INK, "proved optimal"), (False, "white", "best found, and its lower bound")):
        for number, (budget, result) in enumerate(
            (budget, result) for budget, result in zip(budgets, results, strict=True) if result.proven_optimal == proved
        ):
            axes.vlines(budget, result.bound_ratio, result.ratio, color=_INK, linestyles="dotted")
            axes.plot(budget, result.ratio, "o", color=_INK, markerfacecolor=face, label=None if number else label)
            axes.annotate(f"{result.ratio:.4f}", (budget, result.ratio), (4, 6), textcoords="offset points", size=8)
    axes.set_title(f"What each move buys, under {results[0].model.name}")
    axes.set(xlabel="Keycaps that may move", ylabel="Cost as a ratio to the standard's", xticks=[0, *budgets])
    axes.margins(x=0.08)
    axes.grid(axis="y", color="0.9")
    axes.legend(frameon=False)
