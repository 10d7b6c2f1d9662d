"""The same costs, written so that the proof's bound sees the most of them.

The bound is exact in the linear part, weaker in pairs and weakest in triples. So what a term of three items owes to
two of them alone becomes a term of pairs, and what a pair owes to one of its slots alone becomes linear.
"""

from dataclasses import replace
from itertools import permutations

import numpy as np

from kbopt.search.problem import Floats, Problem

FITTING_ROUNDS = 100
# Each round shrinks the rest by this factor, which sets how fast the method settles and not where.
SHRINKING = 0.95
# A table stays as it is written unless less than this share of it would be left. Fitted constants are not exact, and
# a bound that is a hair too low cannot close a tie.
WORTHWHILE = 0.8


def reduced(problem: Problem) -> Problem:
    if problem.size < 3:
        return problem
    linear, flows, distances = problem.linear, list(problem.flows), list(problem.distances)
    remainders = []
    for flow, distance in problem.triples:
        parts, remainder = min(
            (_peel(distance, order) for order in permutations(range(3))), key=lambda peeled: peeled[1].sum()
        )
        remainders.append((flow, remainder))
        flows += [flow.sum(axis=axis) for axis in parts]
        distances += parts.values()
    for term, (flow, distance) in enumerate(zip(flows, distances, strict=True)):
        if not _has_constants(distance):
            continue
        rows, columns = _constants(distance)
        rest = distance - np.add.outer(rows, columns)
        if _height(rest) < WORTHWHILE * _height(distance):
            linear = linear + np.outer(flow.sum(axis=1), rows) + np.outer(flow.sum(axis=0), columns)
            # A symmetric table makes one term where any other makes two.
            is_symmetric = np.abs(rest - rest.T).max() < 1e-14 * np.abs(distance).max()
            distances[term] = (rest + rest.T) / 2 if is_symmetric else rest
    shape = len(flows), problem.size, problem.size
    return replace(
        problem,
        linear=linear,
        flows=np.reshape(flows, shape),
        distances=np.reshape(distances, shape),
        triples=remainders,
    )


def _peel(distance: Floats, axes: tuple[int, ...]) -> tuple[dict[int, Floats], Floats]:
    """The least along each axis in turn, and what is left after taking those off."""
    parts = {}
    for axis in axes:
        parts[axis] = distance.min(axis=axis)
        distance = distance - np.expand_dims(parts[axis], axis)
    return parts, distance


def _has_constants(distance: Floats) -> bool:
    """Whether some row or column never comes down to the table's least."""
    apart = np.where(np.eye(len(distance)), np.inf, distance)
    return bool(max(apart.min(axis=0).max(), apart.min(axis=1).max()) > apart.min())


def _height(distance: Floats) -> float:
    """How far two different slots are above the table's least, on average."""
    apart = distance[~np.eye(len(distance), dtype=np.bool_)]
    return float(apart.mean() - apart.min())


def _constants(distance: Floats) -> tuple[Floats, Floats]:
    """Constants for the rows and the columns, whose sums come nearest to the table from below, by least squares.

    What they leave of the table is the same whatever constants it was written with. The method is ADMM.
    """
    apart = 1 - np.eye(len(distance))
    rest = debt = np.zeros_like(apart)
    rows, columns = fit_constants(distance)
    for _ in range(FITTING_ROUNDS):
        left = (distance - np.add.outer(rows, columns) + debt) * apart
        rest = np.maximum(0.0, left) * SHRINKING
        debt = left - rest
        rows, columns = fit_constants(distance - rest + debt)
    return rows, columns


def fit_constants(table: Floats) -> tuple[Floats, Floats]:
    """The constants for the rows and the columns that fit the entries off the diagonal best, by least squares."""
    size = len(table)
    rows, columns = table.sum(axis=1) - table.diagonal(), table.sum(axis=0) - table.diagonal()
    both, difference = (rows + columns - rows.sum() / (size - 1)) / (size - 2), (rows - columns) / size
    return (both + difference) / 2, (both - difference) / 2
