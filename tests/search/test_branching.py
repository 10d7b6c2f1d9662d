from itertools import permutations, product

import numpy as np
import pytest

from kbopt.search.branching import Sides, assign, new_scratch, split


def test_assign_finds_the_least_cost_and_feasible_duals_from_any_prices():
    rng = np.random.default_rng(0)
    for _ in range(200):
        first, width = int(rng.integers(3)), int(rng.integers(1, 7))
        size = first + width
        cost, price = rng.normal(size=(size, size)).round(rng.choice([0, 8])), rng.normal(size=size)
        least = cost[np.arange(first, size), list(permutations(range(width)))].sum(axis=1).min()
        scratch, limit = new_scratch(size), least + rng.normal()
        assert min(limit, assign(cost, price.copy(), first, limit, scratch)) == pytest.approx(min(limit, least))
        assert assign(cost, price, first, np.inf, scratch) == pytest.approx(least)
        assert (cost[first:, :width] - scratch.row_price[first:, None] - price[:width]).min() > -1e-12
        assert scratch.row_price[first:].sum() + price[:width].sum() == pytest.approx(least)


def test_split_finds_the_cheapest_way_to_seat_the_items():
    rng = np.random.default_rng(0)
    for _ in range(200):
        size, side = int(rng.integers(1, 8)), int(rng.integers(2))
        seats = (int(rng.integers(size + 1)), int(rng.integers(size + 1)))
        penalty, lean = np.triu(rng.random((size, size)), 1), rng.normal(size=size)
        ways = np.array([(side, *rest) for rest in product(range(2), repeat=size - 1)])
        totals = [
            penalty[way[:, None] == way].sum() + np.maximum(0, np.where(way, -lean, lean))[1:].sum()
            for way in ways
            if size - seats[0] <= way.sum() <= seats[1]
        ]
        scratch = new_scratch(size)
        scratch.lean[0] = lean
        sides = Sides(np.zeros(size, np.int64), penalty, np.zeros(size + 1), np.zeros(size + 1))
        least, _ = split(sides, 0, side, seats, np.inf, 10_000, scratch)
        assert least == pytest.approx(min(totals, default=np.inf))
