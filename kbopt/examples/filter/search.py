"""The evolution: demes of programs, an epoch at a time."""

from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from kbopt import ga
from kbopt.examples import Reals
from kbopt.examples.filter.growth import TREES
from kbopt.examples.filter.kernel import responses
from kbopt.examples.filter.specification import error

CROSSOVER, MUTATION = 0.89, 0.01
ENTRANTS, INTERVAL, MIGRANTS = 7, 10, 5


def cost(genes: ga.Genes) -> ga.Costs:
    return error(responses(genes))


def _record(deme: ga.Population) -> tuple[float, float]:
    return deme.best.cost, float(np.isinf(deme.cost).mean())


def islands(size: int) -> ga.Islands:
    crossed, mutated, select = round(CROSSOVER * size), round(MUTATION * size), ga.tournament(ENTRANTS)
    step = ga.generation(
        ga.Brood(1, ga.best()),
        ga.Brood(size - 1 - crossed - mutated, select),
        ga.Brood(crossed, select, TREES.crossover()),
        ga.Brood(mutated, select, TREES.mutation()),
    )
    return ga.Islands(cost, step, INTERVAL, MIGRANTS, _record)


@dataclass(frozen=True)
class Search:
    """A run so far."""

    state: ga.Archipelago
    errors: Reals
    """The least of each generation."""
    unsimulated: Reals
    """The share of each generation's circuits that cannot be simulated."""

    @classmethod
    def start(cls, seed: int, demes: int, size: int, executor: Executor | None) -> "Search":
        rng = np.random.default_rng(seed)
        state = islands(size).start([TREES.ramped(size, rng) for _ in range(demes)], seed, executor)
        return cls(state, np.empty(0), np.empty(0))._followed_by(state)

    def advanced(self, executor: Executor | None) -> "Search":
        return self._followed_by(islands(self.size).advance(self.state, executor))

    def _followed_by(self, state: ga.Archipelago) -> "Search":
        errors, unsimulated = state.records[..., 0].min(axis=1), state.records[..., 1].mean(axis=1)
        return Search(state, np.append(self.errors, errors), np.append(self.unsimulated, unsimulated))

    @property
    def demes(self) -> int:
        return len(self.state.demes)

    @property
    def size(self) -> int:
        return len(self.state.demes[0])

    @property
    def generation(self) -> int:
        return self.state.epoch * INTERVAL

    @property
    def solved_in(self) -> int | None:
        """The first generation with a circuit that meets the specification."""
        return int(self.errors.argmin()) if self.errors[-1] == 0 else None
