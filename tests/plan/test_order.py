import random
from functools import cache
from itertools import pairwise, product

import pytest

from kbopt.plan.order import best_order


def keys_changed(before, after, lengths, size):
    """None if no stage may make this step."""
    total = 0
    for old, new, length in zip(before, after, lengths, strict=True):
        if new > old or (new != old and new != 0 and (length <= size or new == 1)):
            return None
        total += old - new + (0 < new < old)
    return total if 0 < total <= size else None


def brute_force(lengths, size, cost):
    states = list(product(*(range(length + 1) for length in lengths)))

    @cache
    def best(state):
        onward = [(best(after), cost(after)) for after in states if keys_changed(state, after, lengths, size)]
        return min(((stages + 1, total + here) for (stages, total), here in onward), default=(0, 0))

    return best(tuple(lengths))


@pytest.mark.parametrize("seed", range(40))
def test_the_order_equals_brute_force(seed):
    generator = random.Random(seed)
    lengths = generator.choices([1, 2, 2, 2, 3, 3, 4, 6, 9], k=generator.randint(1, 4 + (seed < 10)))
    size, cost = generator.randint(2, 6), cache(lambda _: generator.random())
    order = best_order(lengths, size, cost)
    assert all(keys_changed(*step, lengths, size) for step in pairwise([lengths, *order]))
    assert (len(order), sum(map(cost, order))) == pytest.approx(brute_force(lengths, size, cost))


@pytest.mark.parametrize(("size", "stages"), [(2, 24), (5, 12), (24, 2)])
def test_many_swaps_are_ordered_by_gain_with_bounded_work(size, stages):
    gains, asked = random.Random(0).sample(range(1, 100), 24), []

    def cost(state):
        asked.append(state)
        return sum(gain for gain, left in zip(gains, state, strict=True) if left)

    order = best_order([2] * 24, size, cost)
    assert len(order) == stages
    assert len(asked) < 6000
    assert list(map(cost, order)) == [sum(sorted(gains)[: 24 - size // 2 * done]) for done in range(1, stages + 1)]
