"""The task that the kernels solve: give each item a slot of its own, at the least cost."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, permutations
from typing import NamedTuple, Self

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


class Arrays(NamedTuple):
    """A problem in the form that the kernels read.

    Items i != j at slots a != b cost `flows[:, i, j] @ distances[:, a, b]` together, whichever of them is named
    first. Three different items cost `triple_flows[:, i, j, k] @ triple_distances[:, a, b, c]` likewise. Entries that
    name an item twice are zero. No load is above 1.
    """

    linear: Floats
    flows: Floats
    distances: Floats
    triple_flows: Floats
    triple_distances: Floats
    loads: Floats
    capacities: Floats
    tolerance: float


@dataclass(frozen=True, eq=False)
class Problem:
    """A quadratic assignment problem. A solution `p` maps each item to a slot, and costs

        constant + sum_i linear[i, p[i]] + sum_t sum_ij flows[t, i, j] * distances[t, p[i], p[j]]

    Each of the `triples` is a flow and a distance, and adds `sum_ijk flow[i, j, k] * distance[p[i], p[j], p[k]]`.
    A solution must be within each limit k: `sum_i loads[k, i, p[i]] <= capacities[k]`. The `origin` is each item's slot
    before the search, or -1.
    """

    linear: Floats
    flows: Floats
    distances: Floats
    constant: float = 0.0
    origin: Ints | None = None
    loads: Floats = field(default_factory=lambda: np.zeros(0))
    capacities: Floats = field(default_factory=lambda: np.zeros(0))
    triples: Sequence[tuple[Floats, Floats]] = ()

    def __post_init__(self) -> None:
        square = (self.size, self.size)
        if self.linear.shape != square or self.flows.shape[1:] != square or self.distances.shape != self.flows.shape:
            raise ValueError("linear must have the shape (n, n), and flows and distances the shape (terms, n, n)")
        if any(table.shape != (self.size,) * 3 for table in chain(*self.triples)):
            raise ValueError("the flows and distances of triples must have the shape (n, n, n)")
        if self.capacities.shape != (len(self.loads),) or any(load.shape != square for load in self.loads):
            raise ValueError("loads must have the shape (limits, n, n), and capacities the shape (limits,)")
        tables = self.linear, self.flows, self.distances, np.array(self.constant), self.loads, self.capacities
        if not all((np.abs(table) < LARGEST_ENTRY).all() for table in chain(tables, *self.triples)):
            raise ValueError(f"costs and limits must be finite, and below {LARGEST_ENTRY:g}")
        if self.origin is not None and self.origin.shape != (self.size,):
            raise ValueError("origin must have the shape (n,)")

    @property
    def size(self) -> int:
        """The number of items, and of slots."""
        return len(self.linear)

    def limited(self, load: Floats | Bools, capacity: float) -> Self:
        """The same problem, with this limit after its own."""
        return replace(
            self, loads=np.array([*self.loads, load], float), capacities=np.append(self.capacities, capacity)
        )

    @property
    def at_origin(self) -> Ints:
        """Each item at its origin, and those that have none on the slots that are left."""
        assert self.origin is not None
        slots = self.origin.astype(np.int64)
        slots[slots < 0] = np.setdiff1d(np.arange(self.size), slots)
        return slots

    def allows(self, solutions: Ints) -> Bools:
        """Whether a solution, or each of several, is within all limits."""
        loads = self.arrays.loads[:, np.arange(self.size), solutions].sum(axis=-1)
        return np.asarray((self.arrays.capacities >= loads.T).all(axis=-1))

    @cached_property
    def arrays(self) -> Arrays:
        """The same costs, less the constant, in as few terms as their symmetry allows."""
        size = self.size
        linear = np.array(self.linear, np.float64, order="C")
        apart = 1.0 - np.eye(size)
        given = list(zip(self.flows, self.distances, strict=True))
        triples: list[tuple[Floats, Floats]] = []
        for flow, distance in self.triples:
            # A triple that names an item twice is a pair. The first of these terms also has those that name it thrice.
            for repeat, counted in (("iik->ik", 1.0), ("iki->ik", apart), ("kii->ik", apart)):
                given.append((np.einsum(repeat, flow) * counted, np.einsum(repeat, distance)))
            all_apart = apart * apart[:, None] * apart[:, :, None]
            for order in permutations(range(3)):
                _merge(triples, distance.transpose(order), flow.transpose(order) * all_apart)
        pairs: list[tuple[Floats, Floats]] = []
        for flow, distance in given:
            linear += np.outer(flow.diagonal(), distance.diagonal())
            for term in _both_directions(flow * apart, distance * apart):
                _merge(pairs, *term)

        magnitude = np.abs(linear).max(axis=1, initial=0).sum()
        magnitude += sum(np.abs(flow).sum() * np.abs(distance).max() / 2 for flow, distance in pairs)
        magnitude += sum(np.abs(flow).sum() * np.abs(distance).max(initial=0) / 6 for distance, flow in triples)
        flows, distances = _stacked(pairs, size, size)
        triple_distances, triple_flows = _stacked(triples, size, size, size)
        tolerance = RELATIVE_TOLERANCE * float(magnitude)
        return Arrays(linear, flows, distances, triple_flows, triple_distances, *self._limits(), tolerance)

    def _limits(self) -> tuple[Floats, Floats]:
        loads, capacities = np.zeros((len(self.loads), self.size, self.size)), np.zeros(len(self.loads))
        for index, (load, capacity) in enumerate(zip(self.loads, self.capacities, strict=True)):
            scale = np.abs(load).max(initial=0) or 1.0
            loads[index], capacities[index] = load / scale, capacity / scale
            if (loads[index] % 1).any() or scale != 1:  # Counts add up exactly.
                capacities[index] += LIMIT_TOLERANCE
        return loads, capacities


def _stacked(terms: list[tuple[Floats, Floats]], *shape: int) -> Floats:
    stacks = np.zeros((2, len(terms), *shape))
    for index, term in enumerate(terms):
        stacks[:, index] = term
    return stacks


def _both_directions(flow: Floats, distance: Floats) -> list[tuple[Floats, Floats]]:
    """Terms that charge a pair of items at once for its flow there and back."""
    if not (flow.any() and distance.any()):
        return []
    if np.array_equal(distance, distance.T):
        return [(flow + flow.T, distance)]
    if np.array_equal(flow, flow.T):
        return [(flow, distance + distance.T)]
    return [(flow, distance), (flow.T, distance.T)]


def _merge(terms: list[tuple[Floats, Floats]], factor: Floats, other: Floats) -> None:
    """Add a product of two tables to the terms, within one that has the same first factor if there is any."""
    for index, (known_factor, known_other) in enumerate(terms):
        if np.array_equal(factor, known_factor):
            terms[index] = factor, known_other + other
            return
    if factor.any():
        terms.append((factor, other))
