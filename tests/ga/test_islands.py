import json
import pickle

import numpy as np
import pytest

from kbopt import ga
from kbopt.ga.islands import migrate


def sphere(genes):
    return np.where(genes[:, 0] < 0.3, np.inf, (genes**2).sum(axis=1))


def finish(islands, state):
    *_, last = ga.until(islands.evolve(state), steps=4 - state.epoch)
    return last


def test_a_checkpoint_resumes_exactly():
    select = ga.roulette(ga.shared(ga.scaled(ga.ranked()), 0.1))
    step = ga.with_parents(ga.generation(ga.Brood(9, select, ga.chain(ga.blend(), ga.gaussian(0.1)))), ga.rank())
    islands = pickle.loads(pickle.dumps(ga.Islands(ga.baldwinian(sphere, np.abs), step, interval=2)))
    first = islands.start(ga.reals(3, (9, 4), np.random.default_rng(0)), seed=5)
    assert np.isinf(first.demes[0].cost).any()
    for state in (first, islands.advance(islands.advance(first))):
        restored = ga.Archipelago.from_plain(json.loads(json.dumps(state.to_plain(), allow_nan=False)))
        assert finish(islands, restored).to_plain() == finish(islands, first).to_plain()


def test_each_seed_epoch_and_deme_has_its_own_draws():
    step = ga.generation(ga.Brood(1, ga.best(), lambda genes, rng: rng.random(genes.shape)))
    islands = ga.Islands(np.ravel, step, interval=1, migrants=0)
    runs = [list(ga.until(islands.evolve(islands.start(np.zeros((3, 1, 1)), seed)), steps=2)) for seed in (0, 1)]
    assert len(np.unique([state.records for run in runs for state in run[1:]])) == 2 * 2 * 3


def test_the_best_replace_the_next_demes_worst():
    demes = tuple(ga.Population(np.array(cost), np.array(cost)) for cost in ([3, 1, 2], [4, 6, 5], [9, 8, 7]))
    assert [sorted(deme.genes) for deme in migrate(demes, 1)] == [[1, 2, 7], [1, 4, 5], [4, 7, 8]]


@pytest.mark.parametrize("select", [ga.best(), ga.tournament(), ga.rank(), ga.expected_value(), ga.truncation(0.5)])
def test_genes_may_be_objects(select):
    def join(mothers, fathers, rng):
        return mothers + fathers, fathers

    step = ga.with_parents(ga.generation(ga.Brood(3, select, ga.Crossover(join))))
    islands = ga.Islands(ga.maximize(ga.each(len)), step, interval=1, record=lambda deme: [len(deme), deme.best.cost])
    state = finish(islands, islands.start([np.fromiter([(1,), (2,), (3,)], object)] * 2, seed=0))
    assert state.best.cost == -len(state.best.genes) < -1
    assert state.records.shape == (1, 2, 2)
    assert ga.Archipelago.from_plain(state.to_plain()).best == state.best
