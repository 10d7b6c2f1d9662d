"""How well formulas fit points."""

from dataclasses import dataclass

import numpy as np

from kbopt import ga
from kbopt.examples import Reals
from kbopt.examples.regression.points import Points

EXACT = 1e-10
"""An error that rounding alone explains."""
PARSIMONY = 0.01
"""The share that each node adds to the cost."""
CELLS = 200_000
"""Formulas times points, to evaluate at once."""


def errors(predictions: Reals, target: Reals) -> Reals:
    """Root mean square errors, in standard deviations of the target; inf for a formula that is somewhere undefined."""
    unit = np.abs(target).max() or 1.0  # Keeps the squares within range.
    with np.errstate(all="ignore"):
        found = np.sqrt(np.mean(((predictions - target) / unit) ** 2, axis=-1)) / ((target / unit).std() or 1.0)
    return np.where(np.isnan(found), np.inf, found)


def least_squares(outputs: Reals, target: Reals) -> tuple[Reals, Reals]:
    """For each row, the offset and the scale that bring it closest to the target."""
    with np.errstate(all="ignore"):
        mean = outputs.mean(axis=-1, keepdims=True)
        spread = np.square(outputs - mean).sum(axis=-1, keepdims=True)
        scale = ((outputs - mean) * (target - target.mean())).sum(axis=-1, keepdims=True) / spread
        scale[spread <= np.square(EXACT * mean)] = 0  # A constant, but for rounding.
        return target.mean() - scale * mean, scale


@dataclass(frozen=True)
class Fit:
    """Each tree gets an offset and a scale by least squares, so that only its shape must evolve."""

    trees: ga.Trees
    points: Points

    def cost(self, genes: ga.Genes) -> ga.Costs:
        batch = max(CELLS // len(self.points), 1)
        found = np.concatenate([self._errors(genes[start : start + batch]) for start in range(0, len(genes), batch)])
        with np.errstate(over="ignore"):
            return np.asarray(np.maximum(found, EXACT) * (1 + PARSIMONY * self.trees.sizes(genes)))

    def _errors(self, genes: ga.Genes) -> Reals:
        outputs = self.trees.outputs(genes, self.points.inputs, len(self.points))
        offset, scale = least_squares(outputs, self.points.target)
        with np.errstate(all="ignore"):
            return errors(offset + scale * outputs, self.points.target)

    def line(self, tree: ga.Genes) -> tuple[float, float]:
        """The offset and the scale, with the fewest digits that fit about as well as all."""
        outputs = self.predictions(tree, self.points)
        offset, scale = (value.item() for value in least_squares(outputs, self.points.target))
        if not np.isfinite([offset, scale]).all():
            return 0.0, 1.0
        bearable = max(1.01 * self._errors(tree[None]).item(), EXACT)
        for digits in range(1, 17):
            short_offset, short_scale = (float(f"{value:.{digits}g}") for value in (offset, scale))
            for line in (0.0, short_scale), (short_offset, short_scale):
                if errors(self.predictions(tree, self.points, *line), self.points.target) <= bearable:
                    return line
        return offset, scale

    def predictions(self, tree: ga.Genes, points: Points, offset: float = 0.0, scale: float = 1.0) -> Reals:
        with np.errstate(all="ignore"):
            return np.asarray(offset + scale * self.trees.outputs(tree[None], points.inputs, len(points))[0])
