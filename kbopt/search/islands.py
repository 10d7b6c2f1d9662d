"""The same GA on islands: in this process, in several, or on a cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from kbopt.ga import Islands, Population, permutations
from kbopt.ga.population import Costs, Evaluate, Genes, Step
from kbopt.search.history import Snapshot, snapshot
from kbopt.search.problem import Ints, Problem
from kbopt.search.recipe import descent, elite_normal, evaluator
from kbopt.search.settings import Settings

GENERATIONS_AN_EPOCH = 10


@dataclass(frozen=True)
class _Step:
    """One generation of one island. Its local search draws on that island's generator, so it has its own evaluator."""

    problem: Problem
    stand_in: Ints
    breed: Step
    descend: Callable[[Generator, Genes], Genes] | None
    should_stop: Callable[[], bool]

    def __call__(self, population: Population, evaluate: Evaluate, rng: Generator) -> Population:
        if self.should_stop():
            return population
        descend = partial(self.descend, rng) if self.descend else None
        own = evaluator(self.problem, self.stand_in, self.should_stop, descend)
        return self.breed(population, own, rng)


def _score_first(problem: Problem, stand_in: Ints, should_stop: Callable[[], bool], genes: Genes) -> Costs | Population:
    """An evaluator is a closure, which would not pickle."""
    return evaluator(problem, stand_in, should_stop)(genes)


def _record(elite_size: int, population: Population) -> NDArray[np.float64]:
    mean, elite, best, champion = snapshot(population, elite_size)
    return np.array([mean, elite, best, *champion])


def island_snapshots(
    problem: Problem, stand_in: Ints, settings: Settings, should_stop: Callable[[], bool], executor: Executor | None
) -> Iterator[Snapshot]:
    """Every generation of all the islands together. The executor changes nothing but the time that they take."""
    rng, ga = np.random.default_rng(settings.seed), settings.ga
    islands = Islands(
        partial(_score_first, problem, stand_in, should_stop),
        _Step(
            problem, stand_in, elite_normal(ga), descent(problem) if settings.search == "auto" else None, should_stop
        ),
        interval=GENERATIONS_AN_EPOCH,
        record=partial(_record, ga.elite_size),
    )
    first = [permutations(ga.population, problem.size, rng) for _ in range(settings.islands)]
    # The first generation is scored here, so that there is a best layout whatever becomes of the workers.
    for state in islands.evolve(islands.start(first, settings.seed), executor):
        for records in state.records:
            means, elites, bests = records[:, :3].T
            champion = records[bests.argmin(), 3:].astype(np.int64)
            yield Snapshot(float(means.mean()), float(elites.mean()), float(bests.min()), champion)
