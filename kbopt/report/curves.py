"""The GA's curves, as ratios to the standard's cost."""

from dataclasses import asdict

import numpy as np

from kbopt.cost.evaluator import Evaluator
from kbopt.report.axes import axis
from kbopt.report.numbers import Facts
from kbopt.search.history import History

# More than this would only make the file larger: print cannot show them.
MAX_POINTS = 600


def curves(history: History, evaluator: Evaluator, lower_bound: float) -> Facts:
    """Each curve's (generation, ratio) points, and axes that also hold the bound."""
    lines = {name: _points(evaluator.as_ratio(np.array(costs)).tolist()) for name, costs in asdict(history).items()}
    bound = evaluator.as_ratio(lower_bound)
    ratios = [bound, *(ratio for points in lines.values() for _, ratio in points)]
    return {
        "lines": lines,
        "bound": bound,
        "x_axis": axis(0, len(history.best) - 1, least_step=1, steps=10),
        "y_axis": axis(min(ratios), max(ratios), least_step=0.001, steps=8),
    }


def _points(ratios: list[float]) -> list[tuple[int, float]]:
    generations = np.linspace(0, len(ratios) - 1, min(len(ratios), MAX_POINTS)).round().astype(int).tolist()
    return [(generation, ratios[generation]) for generation in generations]
