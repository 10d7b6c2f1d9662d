"""Demes that evolve apart, on any executor, and trade their best in a ring."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kbopt.ga.checks import check_count
from kbopt.ga.population import Evaluate, Genes, Individual, Population, Step, evaluated, joined
from kbopt.ga.stopping import fittest


@dataclass(frozen=True)
class Archipelago:
    """All that the next epoch depends on. There is no generator in it: each comes from (seed, epoch, deme)."""

    seed: int
    epoch: int
    demes: tuple[Population, ...]
    records: NDArray[np.float64]
    """What `Islands.record` gave in this epoch, by generation and then by deme."""

    @property
    def best(self) -> Individual:
        return fittest(self.demes)

    def to_plain(self) -> dict[str, Any]:
        """Numbers, strings, lists and dicts, fit for JSON. Genes of dtype object pass through as they are."""
        demes = [{"genes": _to_plain(deme.genes), "cost": _to_plain(deme.cost)} for deme in self.demes]
        return {"seed": self.seed, "epoch": self.epoch, "demes": demes, "records": _to_plain(self.records)}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Archipelago":
        try:
            demes = tuple(Population(_from_plain(deme["genes"]), _from_plain(deme["cost"])) for deme in plain["demes"])
            state = cls(plain["seed"], plain["epoch"], demes, _from_plain(plain["records"]))
            check_count("seed", state.seed)
            check_count("epoch", state.epoch)
            check_count("the number of demes", len(demes), 1)
            if any(deme.cost.shape != (len(deme.genes),) or np.isnan(deme.cost).any() for deme in demes):
                raise ValueError("a deme needs one cost for each individual")
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            raise ValueError(f"not a saved state of islands ({type(error).__name__}: {error})") from error
        return state


def _to_plain(array: NDArray[Any]) -> dict[str, Any]:
    values = array.ravel().tolist()
    if array.dtype.kind == "f":
        values = [value if np.isfinite(value) else str(value) for value in values]  # JSON has no infinity.
    return {"dtype": array.dtype.str, "shape": list(array.shape), "values": values}


def _from_plain(plain: Mapping[str, Any]) -> NDArray[Any]:
    return np.fromiter(plain["values"], np.dtype(plain["dtype"])).reshape(plain["shape"])


def migrate(demes: tuple[Population, ...], migrants: int) -> tuple[Population, ...]:
    """Copies of each deme's best take the places of the next deme's worst."""
    if len(demes) == 1 or not migrants:
        return demes
    _check_room(migrants, map(len, demes))
    ranks = [np.argsort(deme.cost, kind="stable") for deme in demes]
    return tuple(
        joined(deme[ranks[here][:-migrants]], demes[here - 1][ranks[here - 1][:migrants]])
        for here, deme in enumerate(demes)
    )


def _check_room(migrants: int, sizes: Iterable[int]) -> None:
    if migrants >= (smallest := min(sizes)):
        raise ValueError(f"a deme of {smallest} cannot take {migrants} migrants; it must keep someone of its own")


def best_cost(population: Population) -> float:
    return population.best.cost


@dataclass(frozen=True)
class Islands:
    """An epoch is a migration, then `interval` generations in each deme.

    For other processes, `evaluate`, `step` and `record` must pickle and keep no state between calls.
    """

    evaluate: Evaluate
    step: Step
    interval: int = 10
    migrants: int = 1
    record: Callable[[Population], ArrayLike] = best_cost
    """The number or numbers to keep of every generation."""

    def __post_init__(self) -> None:
        check_count("interval", self.interval, 1)
        check_count("migrants", self.migrants)

    def start(self, genes: Iterable[Genes], seed: int, executor: Executor | None = None) -> Archipelago:
        """Epoch 0: score one array of first genes for each deme."""
        first = list(genes)
        check_count("seed", seed)
        check_count("the number of demes", len(first), 1)
        _check_room(self.migrants if len(first) > 1 else 0, map(len, first))
        demes = tuple((executor.map if executor else map)(partial(evaluated, evaluate=self.evaluate), first))
        return Archipelago(int(seed), 0, demes, np.array([[self.record(deme) for deme in demes]], np.float64))

    def advance(self, state: Archipelago, executor: Executor | None = None) -> Archipelago:
        demes = migrate(state.demes, self.migrants if state.epoch else 0)
        epoch = partial(_epoch, self, state.seed, state.epoch)
        evolved, records = zip(*(executor.map if executor else map)(epoch, range(len(demes)), demes), strict=True)
        return Archipelago(state.seed, state.epoch + 1, evolved, np.stack(records, axis=1))

    def evolve(self, state: Archipelago, executor: Executor | None = None) -> Iterator[Archipelago]:
        """Yield `state`, then each next epoch's, without end."""
        while True:
            yield state
            state = self.advance(state, executor)


def _epoch(islands: Islands, seed: int, epoch: int, number: int, deme: Population) -> tuple[Population, NDArray[Any]]:
    # A function of its arguments alone, so that a cluster may run it again when a worker is lost.
    rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(epoch, number)))
    records = []
    for _ in range(islands.interval):
        deme = islands.step(deme, islands.evaluate, rng)
        records.append(islands.record(deme))
    return deme, np.array(records, np.float64)
