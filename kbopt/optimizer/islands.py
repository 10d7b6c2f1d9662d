"""The same GA on islands: in this process, in several, or on a cluster."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from kbopt.ga import Islands, Population, lamarckian, permutations
from kbopt.ga.population import Evaluate
from kbopt.optimizer.history import Snapshot, snapshot
from kbopt.optimizer.recipe import elite_normal, evaluator
from kbopt.optimizer.settings import Settings
from kbopt.search.problem import Problem
from kbopt.search.swaps import costs, repair

GENERATIONS_AN_EPOCH = 10


@dataclass(frozen=True)
class _Step:
    """One generation of one island. Its local search draws on that island's generator, so it has its own evaluator."""

    problem: Problem
    settings: Settings

    def __call__(self, population: Population, evaluate: Evaluate, rng: Generator) -> Population:
        own = evaluator(self.problem, rng, local_search=self.settings.search == "auto", should_stop=lambda: False)
        return elite_normal(self.settings.ga)(population, own, rng)


def _record(elite_size: int, population: Population) -> NDArray[np.float64]:
    mean, elite, best, champion = snapshot(population, elite_size)
    return np.array([mean, elite, best, *champion])


def island_snapshots(problem: Problem, settings: Settings, executor: Executor | None) -> Iterator[Snapshot]:
    """Every generation of all the islands together. The executor changes nothing but the time that they take."""
    rng, ga = np.random.default_rng(settings.seed), settings.ga
    islands = Islands(
        lamarckian(partial(costs, problem), partial(repair, problem)),
        _Step(problem, settings),
        interval=GENERATIONS_AN_EPOCH,
        record=partial(_record, ga.elite_size),
    )
    first = [permutations(ga.population, problem.size, rng) for _ in range(settings.islands)]
    for state in islands.evolve(islands.start(first, settings.seed, executor), executor):
        for records in state.records:
            means, elites, bests = records[:, :3].T
            champion = records[bests.argmin(), 3:].astype(np.int64)
            yield Snapshot(float(means.mean()), float(elites.mean()), float(bests.min()), champion)
