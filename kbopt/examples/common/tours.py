"""The travelling salesman's problem. A tour is a permutation of the cities, and an array of tours has one a row."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from kbopt import ga
from kbopt.examples import Axes, Reals

type Distances = NDArray[np.int64]


@dataclass(frozen=True)
class Cities:
    name: str
    numbers: list[int]
    """What the file calls each city."""
    distances: Distances
    """Symmetric, with a diagonal of zeros."""
    points: Reals | None = None

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def fingerprint(self) -> str:
        """Names the problem by its distances, since an edited file keeps its name."""
        return hashlib.sha256(self.distances.astype("<i8").tobytes()).hexdigest()[:16]

    @cached_property
    def nearest(self) -> ga.Genes:
        """For each city, all the others from near to far."""
        return (self.distances - np.eye(len(self), dtype=np.int64)).argsort(axis=1, kind="stable")[:, 1:].copy()

    def lengths(self, tours: ga.Genes) -> ga.Costs:
        return np.asarray(self.distances[tours, np.roll(tours, -1, axis=-1)].sum(axis=-1), dtype=np.float64)

    def numbered(self, tour: ga.Genes) -> list[int]:
        return [self.numbers[city] for city in canonical(tour)]


def canonical(tour: ga.Genes) -> ga.Genes:
    """One spelling for a round trip, wherever it starts and whichever way it runs."""
    tour = np.roll(tour, -tour.argmin())
    return tour if tour[1] < tour[-1] else np.roll(tour[::-1], 1)


def straight_lines(points: Reals, divisor: float = 1) -> Reals:
    """The distance between each two points. `divisor` divides its square."""
    x, y = (axis[:, None] - axis for axis in points.T)
    return np.asarray(np.sqrt((x * x + y * y) / divisor))


def built_in() -> Cities:
    """Fifty scattered cities. Unlike numpy, Python promises the same random numbers in every version."""
    draw = Random(3).random
    points = np.floor([(1000 * draw(), 800 * draw()) for _ in range(50)])
    return Cities("Built-in map", list(range(1, 51)), (straight_lines(points) + 0.5).astype(np.int64), points)


def nearest_neighbour_tour(cities: Cities) -> ga.Genes:
    """From the first city, always on to the nearest that is left."""
    tour, left = [0], np.ones(len(cities), dtype=np.bool_)
    while len(tour) < len(cities):
        left[tour[-1]] = False
        others = cities.nearest[tour[-1]]
        tour.append(others[left[others].argmax()])
    return np.array(tour)


def draw_tour(axes: Axes, cities: Cities, tour: ga.Genes) -> None:
    points = _fitted_points(cities.distances) if cities.points is None else cities.points
    axes.plot(*points[np.append(tour, tour[0])].T, "o-", markersize=3 if len(cities) < 300 else 1, linewidth=1)
    note = "\n(places estimated from the distances)" if cities.points is None else ""
    axes.set(title=f"{len(cities):,} cities, length {cities.lengths(tour):,.0f}{note}", aspect="equal")
    axes.set_axis_off()


def _fitted_points(distances: Distances) -> Reals:
    """Classical multidimensional scaling."""
    squares = distances.astype(np.float64) ** 2
    values, vectors = np.linalg.eigh((squares.mean(0) + squares.mean(1)[:, None] - squares - squares.mean()) / 2)
    return np.asarray(vectors[:, :-3:-1] * np.sqrt(np.maximum(values[:-3:-1], 0)))
