import numpy as np
import pytest
from numba import njit

from kbopt.search.assignment import assign, new_assignment
from kbopt.search.packs import padded


@njit(_nrt=False)
def compiled_assign(cost, price, size, limit, work):
    return assign(cost, price, size, limit, work)


def test_assign_finds_the_least_cost_and_feasible_duals_from_any_prices():
    rng = np.random.default_rng(0)
    for size in [*rng.integers(1, 20, 200).tolist(), 64, 65, 130]:
        cost, price = rng.normal(size=(size, padded(size))).round(rng.choice([0, 8])), rng.normal(size=padded(size))
        guess, work = price.copy(), new_assignment(size)
        least = compiled_assign(cost, price, size, np.inf, work)
        # An assignment that costs what feasible duals add up to is the cheapest.
        owners = work.owner[:size]
        assert sorted(owners) == list(range(size))
        assert cost[owners, np.arange(size)].sum() == pytest.approx(least)
        assert (cost[:, :size] - work.row_price[:, None] - price[:size]).min() > -1e-12
        assert work.row_price.sum() + price[:size].sum() == pytest.approx(least)
        limit = least + rng.normal()
        assert min(limit, compiled_assign(cost, guess, size, limit, work)) == pytest.approx(min(limit, least))
