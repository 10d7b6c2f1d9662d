"""A generation is a list of broods; evolution repeats it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from numpy.random import Generator

from kbopt.ga.checks import check_count
from kbopt.ga.population import Evaluate, Genes, Population, Select, Step, Vary, evaluated, joined
from kbopt.ga.selection import best
from kbopt.ga.variation import needs_mates


@dataclass(frozen=True)
class Brood:
    """`size` individuals of the next generation. Without `vary`, those selected pass on unchanged."""

    size: int
    select: Select
    vary: Vary | None = None

    def __post_init__(self) -> None:
        check_count("a brood's size", self.size)
        if self.size == 1 and needs_mates(self.vary):
            raise ValueError("a brood with crossover needs a size of at least 2")


def generation(*broods: Brood) -> Step:
    """The broods replace the population."""
    check_count("the broods' total size", sum(brood.size for brood in broods), 1)
    return partial(_generation, broods)


def _generation(broods: tuple[Brood, ...], population: Population, evaluate: Evaluate, rng: Generator) -> Population:
    parts = []
    for brood in broods:
        if brood.size:
            parents = population[brood.select(population, brood.size, rng)]
            parts.append(evaluated(brood.vary(parents.genes, rng), evaluate) if brood.vary else parents)
    return joined(*parts)


def with_parents(step: Step, select: Select | None = None) -> Step:
    """Parents and offspring compete for the parents' places. By default the best win, and offspring win ties."""
    return partial(_with_parents, step, select or best())


def _with_parents(step: Step, select: Select, population: Population, evaluate: Evaluate, rng: Generator) -> Population:
    everyone = joined(step(population, evaluate, rng), population)
    return everyone[select(everyone, len(population), rng)]


def evolve(genes: Genes, evaluate: Evaluate, step: Step, rng: Generator) -> Iterator[Population]:
    """Yield the first population, then each next one, without end."""
    check_count("the population's size", len(genes), 1)
    population = evaluated(genes, evaluate)
    while True:
        yield population
        population = step(population, evaluate, rng)
