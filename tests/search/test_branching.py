from itertools import product

import numpy as np
import pytest
from numba import njit

from kbopt.search.branching import Sides, _assign, new_scratch, split
from kbopt.search.packs import padded


@njit(_nrt=False)
def assign(cost, price, first, limit, scratch):
    return _assign(cost, price, first, limit, scratch)


def widened(table):
    return np.pad(table, [(0, 0)] * (table.ndim - 1) + [(0, padded(table.shape[-1]) - table.shape[-1])])


def test_assign_finds_the_least_cost_and_feasible_duals_from_any_prices():
    rng = np.random.default_rng(0)
    for _ in range(200):
        first, width = int(rng.integers(3)), int(rng.integers(1, 20))
        size = first + width
        cost, price = rng.normal(size=(size, size)).round(rng.choice([0, 8])), rng.normal(size=size)
        cost, price, scratch = widened(cost), widened(price), new_scratch(size)
        guess = price.copy()
        least = assign(cost, price, first, np.inf, scratch)
        # An assignment that costs what feasible duals add up to is the cheapest.
        owners = scratch.owner[:width]
        assert sorted(owners) == list(range(first, size))
        assert cost[owners, np.arange(width)].sum() == pytest.approx(least)
        assert (cost[first:, :width] - scratch.row_price[first:, None] - price[:width]).min() > -1e-12
        assert scratch.row_price[first:].sum() + price[:width].sum() == pytest.approx(least)
        limit = least + rng.normal()
        assert min(limit, assign(cost, guess, first, limit, scratch)) == pytest.approx(min(limit, least))


def test_split_finds_the_cheapest_way_to_seat_the_items():
    rng = np.random.default_rng(0)
    for _ in range(200):
        size, side = int(rng.integers(1, 11)), int(rng.integers(2))
        seats = (int(rng.integers(size + 1)), int(rng.integers(size + 1)))
        penalty, lean = np.triu(rng.random((size, size)), 1), rng.normal(size=size)
        ways = np.array([(side, *rest) for rest in product(range(2), repeat=size - 1)])
        totals = [
            penalty[way[:, None] == way].sum() + np.maximum(0, np.where(way, -lean, lean))[1:].sum()
            for way in ways
            if size - seats[0] <= way.sum() <= seats[1]
        ]
        scratch = new_scratch(size)
        scratch.lean[0, :size] = lean
        ceiling = np.append(penalty.sum(axis=1)[::-1].cumsum()[::-1], 0)
        sides = Sides(np.zeros(size, np.int64), widened(penalty), np.zeros(size + 1), np.zeros(size + 1), ceiling)
        least, _ = split(sides, 0, side, seats, np.inf, 0.0, 10_000, scratch)
        assert least == pytest.approx(min(totals, default=np.inf))
        rough, _ = split(sides, 0, side, (size, size), np.inf, 2.0, 10_000, scratch)
        assert rough <= least + 1e-12
