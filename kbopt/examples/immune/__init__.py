"""The travelling salesman by an immune algorithm, which keeps its tours diverse and remembers the best.

An antibody is a tour, and its affinity is 1/length. Its concentration is the share of the antibodies that are much
like it. Selection favours affinity and holds back concentration, so that no one tour takes over. A vaccine is an edge
known to be good. The best antibodies become memory cells, from which a later run starts.
"""

from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from numpy.random import Generator

from kbopt import ga
from kbopt.examples import Figure, Option, Outcome, Show
from kbopt.examples.common.optima import judge
from kbopt.examples.common.tours import Cities, built_in, draw_tour
from kbopt.examples.common.tsplib import FILE_HELP, read_tsplib
from kbopt.examples.immune.memory import CELLS, recall, remember
from kbopt.ga.mutation import reverse_at, shift_at
from kbopt.ga.population import Indices, Weights

ALIKE = 0.9
"""Antibodies that share this much of their edges count toward each other's concentration."""
NEAR = 5
"""The vaccines are the edges from each city to this many of its nearest."""
CITIES_PER_DOSE = 16
"""A longer tour has more edges to mend, so it gets more vaccines in each generation."""

mutate = ga.one_of(ga.swap(), ga.shift("left"), ga.shift("right"), ga.reverse(), ga.scramble())
breed = ga.chain(ga.pmx(0.2), ga.sometimes(0.2, mutate))
affinity = ga.scaled(ga.reciprocal)
"""Tours differ little in 1/length, so roulette would hardly tell them apart without scaling."""


def likeness(tours: ga.Genes) -> Weights:
    """The share of its edges that each tour has in common with each other."""
    rows, ends = np.arange(len(tours))[:, None], np.roll(tours, -1, axis=1)
    after, before = np.empty((2, *tours.shape), dtype=np.int16)
    after[rows, tours], before[rows, ends] = ends, tours
    common = (after[:, None] == after) | (after[:, None] == before)
    return np.asarray(common.sum(axis=2, dtype=np.int16) / tours.shape[1])


def diversity(tours: ga.Genes) -> float:
    """The share of their edges in which two tours differ, on average."""
    return float((1 - likeness(tours)).sum() / (len(tours) * (len(tours) - 1)))


def concentration(tours: ga.Genes) -> Weights:
    return np.asarray((likeness(tours) >= ALIKE).mean(axis=1))


def stimulation(antibodies: ga.Population) -> Weights:
    return affinity(antibodies) / concentration(antibodies.genes)


def vaccinate_at(cities: Cities, tours: ga.Genes, here: Indices, there: Indices) -> ga.Genes:
    """Join two cities in each tour by the best reversal or shift, if that makes the tour shorter."""
    first, last = np.sort([(tours == city[:, None]).argmax(axis=1) for city in (here, there)], axis=0)
    tries = np.array(
        [
            tours,
            reverse_at(tours, first, last),
            reverse_at(tours, first + 1, last + 1),
            shift_at(tours, first, last, "left"),
            shift_at(tours, first + 1, last + 1, "right"),
        ]
    )
    return np.asarray(tries[cities.lengths(tries).argmin(axis=0), np.arange(len(tours))])


def vaccinate(cities: Cities, tours: ga.Genes, rng: Generator) -> ga.Genes:
    for _ in range(max(3, len(cities) // CITIES_PER_DOSE)):
        here = rng.integers(len(cities), size=len(tours))
        there = cities.nearest[here, rng.integers(min(NEAR, len(cities) - 1), size=len(tours))]
        tours = vaccinate_at(cities, tours, here, there)
    return tours


class History(NamedTuple):
    last: ga.Population
    shortest: list[float]
    diversity: list[float]


def evolve(
    cities: Cities, first: ga.Genes, weigh: ga.Weigh, vary: ga.Vary, generations: int, rng: Generator, show: Show
) -> History:
    step = ga.generation(ga.Brood(2, ga.best()), ga.Brood(len(first) - 2, ga.expected_value(weigh), vary))
    shortest: list[float] = []
    diversities: list[float] = []
    for tours in ga.until(ga.evolve(first, cities.lengths, step, rng), steps=generations):
        show(f"Generation {len(shortest)} of {generations}: length {tours.best.cost:,.0f}")
        shortest.append(tours.best.cost)
        diversities.append(diversity(tours.genes))
    return History(tours, shortest, diversities)


def run(
    rng: Generator,
    show: Show,
    file: Annotated[Path | None, Option(FILE_HELP, file="input")] = None,
    memory: Annotated[
        Path | None,
        Option("Start from the memory cells in this file, if it exists, and keep them there.", file="state"),
    ] = None,
    population: Annotated[int, Option("How many antibodies.", least=2 * CELLS, most=200)] = 60,
    generations: Annotated[int, Option("How many to run.", least=1, most=1_000_000)] = 300,
) -> Outcome:
    cities = read_tsplib(file) if file else built_in()
    cells = recall(memory, cities)
    strangers = ga.permutations(population, len(cities), rng)
    first = np.concatenate([cells, strangers[len(cells) :]])
    immune = evolve(cities, first, stimulation, ga.chain(breed, partial(vaccinate, cities)), generations, rng, show)
    if memory:
        remember(memory, cities, immune.last.genes)
    plain = evolve(cities, strangers, affinity, breed, generations, rng, show)
    histories = {"immune algorithm": immune, "plain GA": plain}
    tour, length = immune.last.best
    verdict = judge(cities, length, tolerance=0.05)

    def draw(figure: Figure) -> None:
        axes = figure.subplot_mosaic([["tour", "length"], ["tour", "diversity"]])
        draw_tour(axes["tour"], cities, tour)
        for name, history in histories.items():
            axes["length"].plot(history.shortest, label=name)
            axes["diversity"].plot(100 * np.array(history.diversity))
        if verdict.optimum:
            axes["length"].axhline(verdict.optimum, color="grey", linestyle=":", label="known optimum")
        axes["length"].set(ylabel="shortest length")
        axes["length"].legend()
        axes["diversity"].set(xlabel="generation", ylabel="% of edges that differ", ylim=(0, 100))

    start = f"{len(cells)} memory cells" if len(cells) else "random tours"
    return Outcome(
        lines=[
            f"{cities.name}: {len(cities):,} cities, {population} antibodies, {generations:,} generations.",
            f"Starting from {start}, the shortest tour goes from {immune.shortest[0]:,.0f} to {length:,.0f}.",
            verdict.line,
            f"The plain GA, with no concentration, vaccines or memory, reaches {plain.shortest[-1]:,.0f}.",
            f"At the end, two antibodies differ in {immune.diversity[-1]:.0%} of their edges, "
            f"and two of the plain GA's tours in {plain.diversity[-1]:.0%}.",
            f"The memory cells are kept in {memory}."
            if memory
            else "With --memory FILE, the next run starts from this one's best tours.",
            f"Tour: {' '.join(map(str, cities.numbered(tour)))}",
        ],
        best=cities.numbered(tour),
        fitness=1 / length if length else np.inf,
        goal=verdict.goal,
        goal_met=verdict.goal_met,
        draw=draw,
        fields={
            "name": cities.name,
            "length": int(length),
            "optimum": verdict.optimum,
            "first_length": int(immune.shortest[0]),
            "recalled_cells": len(cells),
            "diversity": immune.diversity[-1],
            "plain": {"length": int(plain.shortest[-1]), "diversity": plain.diversity[-1]},
        },
    )
