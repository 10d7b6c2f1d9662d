"""The same GA on islands: in this process, in several, or on a cluster."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from kbopt.ga import Islands, Population, permutations
from kbopt.ga.population import Evaluate, Step
from kbopt.search.history import Snapshot, snapshot
from kbopt.search.recipe import Scorer, elite_normal
from kbopt.search.settings import Settings

GENERATIONS_AN_EPOCH = 10


def _step(scorer: Scorer, breed: Step, population: Population, _: Evaluate, rng: Generator) -> Population:
    """One generation of one island, whose local search draws on that island's generator."""
    return population if scorer.should_stop() else breed(population, partial(scorer, rng=rng), rng)


def _record(elite_size: int, population: Population) -> NDArray[np.float64]:
    mean, elite, best, champion = snapshot(population, elite_size)
    return np.array([mean, elite, best, *champion])


def island_snapshots(scorer: Scorer, settings: Settings, executor: Executor | None) -> Iterator[Snapshot]:
    """Every generation of all the islands together. The executor changes nothing but the time that they take."""
    rng, ga = np.random.default_rng(settings.seed), settings.ga
    step, record = partial(_step, scorer, elite_normal(ga)), partial(_record, ga.elite_size)
    islands = Islands(scorer, step, interval=GENERATIONS_AN_EPOCH, record=record)
    first = [permutations(ga.population, scorer.problem.size, rng) for _ in range(settings.islands)]
    # The first generation is scored here, so that there is a best layout whatever becomes of the workers.
    for state in islands.evolve(islands.start(first, settings.seed), executor):
        for records in state.records:
            means, elites, bests = records[:, :3].T
            champion = records[bests.argmin(), 3:].astype(np.int64)
            yield Snapshot(float(means.mean()), float(elites.mean()), float(bests.min()), champion)
