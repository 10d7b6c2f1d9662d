"""The same costs, written so that the proof's bound sees the most of them.

The bound is exact in the linear part, weaker in pairs and weakest in triples. So what a term of three items owes to
two of them alone becomes a term of pairs, and what a pair owes to one of its slots alone becomes linear.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from kbopt.search.problem import Floats, Problem

FITTING_ROUNDS = 100
# Each round shrinks the rest by this factor, which sets how fast the method settles and not where.
SHRINKING = 0.95
# A fit is used only if it leaves less than this share of what would be left without it. It is not exact, and a bound
# that is a hair too low cannot close a tie.
WORTHWHILE = 0.8

type Parts = Floats
"""[axis, ...]: for each axis of a table, a part of it that does not depend on that axis."""


def reduced(problem: Problem) -> Problem:
    if problem.size < 3:
        return problem
    problem = _with_pairs(problem, _parts_from_below)
    linear, distances = problem.linear, problem.distances.copy()
    for term, (flow, distance) in enumerate(zip(problem.flows, problem.distances, strict=True)):
        if not _has_constants(distance):
            continue
        columns, rows = constants = _fit_from_below(distance, _fit_constants, 1 - np.eye(problem.size))
        rest = distance - _whole(constants)
        if _height(rest) < WORTHWHILE * _height(distance):
            linear = linear + np.outer(flow.sum(axis=1), rows) + np.outer(flow.sum(axis=0), columns)
            # A symmetric table makes one term where any other makes two.
            is_symmetric = np.abs(rest - rest.T).max() < 1e-14 * np.abs(distance).max()
            distances[term] = (rest + rest.T) / 2 if is_symmetric else rest
    return replace(problem, linear=linear, distances=distances)


def nearest_in_pairs(problem: Problem) -> Problem:
    """Not the same costs, but the nearest that have no triples. It guides the local search, which sees only pairs."""
    return replace(_with_pairs(problem, _fit_means), triples=()) if problem.triples and problem.size else problem


def _with_pairs(problem: Problem, parts_of: Callable[[Floats], Parts]) -> Problem:
    """The same costs, with those parts of each triple's distances as terms of pairs."""
    flows, distances, triples = [problem.flows], [problem.distances], []
    for flow, distance in problem.triples:
        parts = parts_of(distance)
        flows.append(np.array([flow.sum(axis=axis) for axis in range(3)]))
        distances.append(parts)
        triples.append((flow, distance - _whole(parts)))
    return replace(problem, flows=np.concatenate(flows), distances=np.concatenate(distances), triples=triples)


def _whole(parts: Parts) -> Floats:
    return np.asarray(sum(np.expand_dims(part, axis) for axis, part in enumerate(parts)))


def _parts_from_below(distance: Floats) -> Parts:
    """Parts that leave little of the table, and nothing below zero."""
    peeled = _peel(distance, np.min)
    fitted = _fit_from_below(distance, _fit_means, np.ones_like(distance))
    fitted += _peel(distance - _whole(fitted), np.min)
    is_worthwhile = (distance - _whole(fitted)).sum() < WORTHWHILE * (distance - _whole(peeled)).sum()
    return fitted if is_worthwhile else peeled


def _peel(table: Floats, summary: Callable[..., Floats]) -> Parts:
    """The summary along each axis in turn, of what the axes before it left."""
    parts = np.empty((table.ndim, *table.shape[1:]))
    for axis in range(table.ndim):
        parts[axis] = summary(table, axis=axis)
        table = table - np.expand_dims(parts[axis], axis)
    return parts


def _has_constants(distance: Floats) -> bool:
    """Whether some row or column never comes down to the table's least."""
    apart = np.where(np.eye(len(distance)), np.inf, distance)
    return bool(max(apart.min(axis=0).max(), apart.min(axis=1).max()) > apart.min())


def _height(distance: Floats) -> float:
    """How far two different slots are above the table's least, on average."""
    apart = distance[~np.eye(len(distance), dtype=np.bool_)]
    return float(apart.mean() - apart.min())


def _fit_from_below(table: Floats, fit: Callable[[Floats], Parts], counted: Floats) -> Parts:
    """The parts that come nearest to the counted entries from below, by least squares.

    What they leave of the table is the same whatever parts it was written with. The method is ADMM.
    """
    parts, debt = fit(table), np.zeros_like(table)
    for _ in range(FITTING_ROUNDS):
        left = (table - _whole(parts) + debt) * counted
        rest = np.maximum(0.0, left) * SHRINKING
        debt = left - rest
        parts = fit(table - rest + debt)
    return parts


def _fit_means(table: Floats) -> Parts:
    """The parts that fit a table of triples best, by least squares."""
    return _peel(table, np.mean)


def _fit_constants(table: Floats) -> Parts:
    """The constants for the columns and the rows that fit the entries off the diagonal best, by least squares."""
    size = len(table)
    rows, columns = table.sum(axis=1) - table.diagonal(), table.sum(axis=0) - table.diagonal()
    both, difference = (rows + columns - rows.sum() / (size - 1)) / (size - 2), (rows - columns) / size
    return np.array([both - difference, both + difference]) / 2
