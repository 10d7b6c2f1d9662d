import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbopt import ga
from kbopt.ga.crossover import cycle_at, order_at, pmx_at

SEEDS, SIZES = st.integers(0, 2**32), st.integers(1, 12)
ON_ORDERS = [
    *(ga.pmx(), ga.pmx(0.5), ga.swap(3), ga.shift(), ga.shift("right"), ga.reverse(), ga.scramble()),
    *(ga.order(), ga.cycle()),
    *(ga.up_to(3, ga.scramble()), ga.chain(ga.pmx(), ga.sometimes(0.5, ga.one_of(ga.swap(), ga.reverse())))),
]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("vary", ON_ORDERS)
@settings(max_examples=40)
@given(SEEDS, SIZES, SIZES)
def test_permutations_stay_permutations(vary, seed, size, length):
    rng = np.random.default_rng(seed)
    parents = ga.permutations(size, length, rng)
    parents.flags.writeable = False
    children = pickle.loads(pickle.dumps(vary))(parents, rng)
    assert np.array_equal(np.sort(children), np.sort(parents))


def plain_pmx(keeper, giver, start, stop):
    child = list(keeper)
    for place in range(start, stop):
        other = child.index(giver[place])
        child[place], child[other] = child[other], child[place]
    return child


def plain_order(keeper, giver, start, stop):
    child, from_stop = list(keeper), [*range(stop, len(keeper)), *range(stop)]
    missing = [giver[place] for place in from_stop if giver[place] not in keeper[start:stop]]
    for place, item in zip(from_stop, missing, strict=False):
        child[place] = item
    return child


def plain_cycle(keeper, giver, place):
    child = list(giver)
    while child[place] != keeper[place]:
        child[place] = keeper[place]
        place = list(keeper).index(giver[place])
    return child


@pytest.mark.parametrize(
    ("cross", "plain", "places"), [(pmx_at, plain_pmx, 2), (order_at, plain_order, 2), (cycle_at, plain_cycle, 1)]
)
@given(SEEDS, SIZES)
def test_crossovers_of_permutations_agree_with_plain_ones(cross, plain, places, seed, length):
    rng = np.random.default_rng(seed)
    mothers, fathers = ga.permutations(5, length, rng), ga.permutations(5, length, rng)
    cuts = np.sort(rng.integers(length + places - 1, size=(places, 5)), axis=0)
    first, second = cross(mothers, fathers, *cuts)
    assert first.tolist() == list(map(plain, mothers, fathers, *cuts))
    assert second.tolist() == list(map(plain, fathers, mothers, *cuts))


@pytest.mark.parametrize("shape", [1, 2, 9, (3, 4)])
@pytest.mark.parametrize("cross", [ga.one_point(), ga.two_point(), ga.uniform(), ga.blend()])
def test_children_share_out_their_parents_genes(cross, shape, rng):
    parents = ga.reals(40, shape, rng)
    children = pickle.loads(pickle.dumps(cross))(parents, rng)
    assert children[::2] + children[1::2] == pytest.approx(parents[::2] + parents[1::2])
    assert shape == 1 or not np.array_equal(children, parents)


def test_rates(rng):
    zeros = np.zeros((4000, 10), bool)
    assert ga.flip(0.3)(zeros, rng).mean(axis=0) == pytest.approx(0.3, abs=0.03)
    assert ga.flip()(zeros, rng).mean() == pytest.approx(0.1, abs=0.01)
    assert (ga.flip_one()(zeros, rng).sum(axis=1) == 1).all()
    assert ga.sometimes(0.2, ga.flip(1))(zeros, rng).mean() == pytest.approx(0.2, abs=0.03)
    noise = ga.gaussian(2, rate=0.25)(zeros * 1.0, rng)
    assert ((noise != 0).mean(), noise[noise != 0].std()) == pytest.approx((0.25, 2), rel=0.05)
    assert abs(ga.clip(-1, 1)(noise, rng)).max() == 1
    turns = ga.up_to(3, lambda genes, _: genes + 1)(np.zeros(3000, int), rng)
    assert np.bincount(turns) == pytest.approx([0, 1000, 1000, 1000], rel=0.1)
    pairs = np.tile([[False] * 4, [True] * 4], (2000, 1))
    assert (ga.one_point(0.6)(pairs, rng) != pairs).any(axis=1).mean() == pytest.approx(0.6, abs=0.04)


def ones(genes):
    return genes.sum(axis=1)


def test_baldwinian_learning_changes_only_the_cost(rng):
    def learn(genes):
        genes[:] = 1
        return genes

    learned = ga.baldwinian(ones, learn)(np.zeros((2, 3)))
    assert (learned.genes.sum(), learned.cost.tolist()) == (0, [3, 3])


def test_parents_compete_with_offspring(rng):
    step = ga.with_parents(ga.generation(ga.Brood(3, ga.best(), lambda genes, _: genes + 1.5)))
    *_, last = ga.until(ga.evolve(np.array([[0.0], [1], [2]]), ones, step, rng), steps=1)
    assert last.cost.tolist() == [0, 1, 1.5]


def test_mitchells_ga_reaches_its_threshold():
    def reached(seed):
        run = ga.mitchell(lambda genes: ones(genes) ** 2, 144, 40, 0.6, 0.1, length=12, rng=np.random.default_rng(seed))
        return ga.fittest(run).genes.all()

    assert all(map(reached, range(10)))


def test_mitchells_ga_mutates_an_exact_share(rng):
    # Only one individual has any fitness, so all the next are its copies but for mutation.
    first, second = ga.mitchell(lambda genes: np.arange(len(genes)) == 0, 2, 21, 1, 1 / 3, length=9, rng=rng, steps=1)
    assert np.bincount(ga.hamming(second.genes, first.genes[0])).tolist() == [14, 7]


@pytest.mark.parametrize(
    ("limit", "seen"),
    [({"steps": 0}, 1), ({"steps": 2}, 3), ({"cost": 3}, 2), ({"stagnation": 2}, 6), ({"seconds": 0}, 1)],
)
def test_until(limit, seen):
    run = [ga.Population(np.zeros(1), np.array([cost])) for cost in (5, 3, 4, 2, 2, 6, 1)]
    assert len(list(ga.until(run, **limit))) == seen
    assert ga.fittest(run[:6]).cost == 2


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda rng: next(ga.evolve(np.array([[1.0], [np.nan]]), ones, None, rng)), r"\[nan\] is NaN"),
        (lambda rng: next(ga.evolve(np.ones((2, 3)), np.sum, None, rng)), "one number a row"),
        (lambda rng: next(ga.evolve(np.ones((0, 3)), ones, None, rng)), "size must be"),
        (lambda rng: ga.bits(0, 3, rng), "size must be"),
        (lambda rng: ga.Brood(-1, ga.best()), "size must be"),
        (lambda rng: ga.Brood(2.5, ga.best()), "whole number"),
        (lambda rng: ga.Brood(1, ga.best(), ga.chain(ga.uniform(), ga.flip())), "at least 2"),
        (lambda rng: ga.generation(ga.Brood(0, ga.best())), "total size"),
        (lambda rng: ga.tournament(0), "entrants"),
        (lambda rng: ga.one_point(90), "rate must be from 0 to 1"),
        (lambda rng: ga.flip()(ga.permutations(2, 5, rng), rng), "needs bits"),
        (lambda rng: ga.gaussian(1)(ga.bits(2, 5, rng), rng), "real genes"),
        (lambda rng: ga.blend()(ga.permutations(2, 5, rng), rng), "real genes"),
        (lambda rng: ga.pmx()(ga.bits(2, 5, rng), rng), "needs permutations"),
        (lambda rng: ga.from_integers([16], 4), "0 to 15"),
        (lambda rng: ga.to_integers(ga.bits(1, 64, rng)), "1 to 63"),
        (lambda rng: ga.until([]), "needs a limit"),
        (lambda rng: ga.Islands(ones, None, migrants=2).start([np.ones((2, 1))] * 2, 0), "cannot take 2 migrants"),
        (lambda rng: ga.Archipelago.from_plain({"seed": 1}), "not a saved state"),
    ],
)
def test_mistakes_are_named(mistake, message, rng):
    with pytest.raises(ValueError, match=message):
        mistake(rng)
