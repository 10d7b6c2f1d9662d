"""The task that the kernels solve: give each item a place of its own, at the least cost."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Bools = NDArray[np.bool_]

# Costs closer than this share of the tables' magnitude are a tie: some thousand times the rounding of one addition.
RELATIVE_TOLERANCE = 1e-13
# No sum of products of such entries overflows. The kernels rely on finding a finite minimum in each row.
LARGEST_ENTRY = 1e100
# A limit may be passed by this share of its largest load, so that rounding never decides whether it is met.
LIMIT_TOLERANCE = 1e-10


class Tables(NamedTuple):
    """A problem in the form that the kernels read.

    Items i != j at places a != b cost `flows[:, i, j] @ distances[:, a, b]` together, whichever of them is named
    first. Diagonals are zero. At least `stays` items must be at their `origin`.
    Every limit is a table of `loads` [limit, item, place], none above 1, whose sum must not exceed its capacity.
    """

    linear: Floats
    flows: Floats
    distances: Floats
    origin: Ints
    stays: int
    loads: Floats
    capacities: Floats
    tolerance: float


@dataclass(frozen=True, eq=False)
class Problem:
    """A quadratic assignment problem. A solution `p` maps each item to a place, and costs

        constant + sum_i linear[i, p[i]] + sum_t sum_ij flows[t, i, j] * distances[t, p[i], p[j]]

    `groups` labels the places, with -1 for none. It can speed up a proof, and never changes the least cost.
    With `max_moves`, at most that many items may be away from their `origin`; an origin of -1 always counts as away.
    No item may be at a place that is `barred` [item, place] to it.
    """

    linear: Floats
    flows: Floats
    distances: Floats
    constant: float = 0.0
    groups: Ints | None = None
    origin: Ints | None = None
    max_moves: int | None = None
    barred: Bools | None = None

    def __post_init__(self) -> None:
        square = (self.size, self.size)
        if self.linear.shape != square or self.flows.shape[1:] != square or self.distances.shape != self.flows.shape:
            raise ValueError("linear must have the shape (n, n), and flows and distances the shape (terms, n, n)")
        tables = self.linear, self.flows, self.distances, self.constant
        if not all((np.abs(table) < LARGEST_ENTRY).all() for table in tables):
            raise ValueError(f"costs must be finite, and below {LARGEST_ENTRY:g}")
        if any(labels is not None and labels.shape != (self.size,) for labels in (self.groups, self.origin)):
            raise ValueError("groups and origin must have the shape (n,)")
        if self.barred is not None and self.barred.shape != square:
            raise ValueError("barred must have the shape (n, n)")
        if self.max_moves is not None:
            if self.origin is None:
                raise ValueError("max_moves needs an origin")
            homes = self.origin[self.origin >= 0]
            if (homes >= self.size).any() or len(np.unique(homes)) < len(homes):
                raise ValueError("origin must give each item a place of its own, or -1")
            if self.size - len(homes) > self.max_moves:
                raise ValueError("max_moves is less than the number of items without an origin")

    @property
    def size(self) -> int:
        """The number of items, and of places."""
        return len(self.linear)

    @cached_property
    def tables(self) -> Tables:
        """The same costs, less the constant, in as few terms as their symmetry allows."""
        size = self.size
        linear = np.array(self.linear, np.float64, order="C")
        off_diagonal = 1.0 - np.eye(size)
        terms: list[tuple[Floats, Floats]] = []
        for flow, distance in zip(self.flows, self.distances, strict=True):
            linear += np.outer(flow.diagonal(), distance.diagonal())
            for term in _both_directions(flow * off_diagonal, distance * off_diagonal):
                _merge(terms, *term)
        flows, distances = np.zeros((2, len(terms), size, size))
        for index, term in enumerate(terms):
            flows[index], distances[index] = term

        magnitude = np.abs(linear).max(axis=1, initial=0).sum()
        magnitude += sum(np.abs(flow).sum() * np.abs(distance).max() / 2 for flow, distance in terms)
        origin, stays = np.full(size, -1, np.int64), 0
        if self.origin is not None and self.max_moves is not None:
            origin[:], stays = self.origin, max(0, size - int(self.max_moves))
        return Tables(linear, flows, distances, origin, stays, *self._limits(), RELATIVE_TOLERANCE * float(magnitude))

    def allows(self, population: Ints) -> Bools:
        """Whether each row is within all limits."""
        loads = self.tables.loads[:, np.arange(self.size), population].sum(axis=-1)
        return np.asarray((self.tables.capacities >= loads.T).all(axis=-1))

    def _limits(self) -> tuple[Floats, Floats]:
        limits: list[tuple[Bools, float]] = []
        if self.barred is not None and self.barred.any():
            limits.append((self.barred, 0))
        if self.origin is not None and self.max_moves is not None and self.max_moves < self.size:
            limits.append((self.origin[:, None] != np.arange(self.size), self.max_moves))
        loads = np.array([load for load, _ in limits], np.float64).reshape(len(limits), self.size, self.size)
        return loads, np.array([capacity for _, capacity in limits]) + LIMIT_TOLERANCE


def _both_directions(flow: Floats, distance: Floats) -> list[tuple[Floats, Floats]]:
    """Terms that charge a pair of items at once for its flow there and back."""
    if not (flow.any() and distance.any()):
        return []
    if np.array_equal(distance, distance.T):
        return [(flow + flow.T, distance)]
    if np.array_equal(flow, flow.T):
        return [(flow, distance + distance.T)]
    return [(flow, distance), (flow.T, distance.T)]


def _merge(terms: list[tuple[Floats, Floats]], flow: Floats, distance: Floats) -> None:
    for index, (known_flow, known_distance) in enumerate(terms):
        if np.array_equal(flow, known_flow):
            terms[index] = flow, known_distance + distance
            return
    terms.append((flow, distance))
