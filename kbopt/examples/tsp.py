"""The travelling salesman by PMX and swaps, with 2-opt as Lamarckian learning; reads TSPLIB files.

A tour is an order of the cities. Crossover and mutation alone shorten it slowly. With learning, each child first
reverses stretches of its tour for as long as that helps, and passes on the tour that it ends with.
"""

from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.random import Generator

from kbopt import ga
from kbopt.compiling import compiled
from kbopt.examples import Figure, Option, Outcome, Show
from kbopt.examples.common.optima import judge
from kbopt.examples.common.tours import Cities, Distances, built_in, canonical, draw_tour
from kbopt.examples.common.tsplib import FILE_HELP, read_tsplib


@compiled
def _untangle(tour: ga.Genes, distances: Distances, nearest: ga.Genes) -> bool:
    """One pass of 2-opt, in place: edges a-b and c-d become a-c and b-d wherever that is shorter. Was any?"""
    count, shortened = len(tour), False
    place = np.empty_like(tour)
    for i in range(count):
        place[tour[i]] = i
    for a in range(count):
        for way in (1, -1):
            b = tour[(place[a] + way) % count]
            for c in nearest[a]:
                # A move that helps makes some city's edge shorter, and that city's turn will find it.
                if distances[a, c] >= distances[a, b]:
                    break
                d = tour[(place[c] + way) % count]
                if distances[a, c] + distances[b, d] < distances[a, b] + distances[c, d]:
                    i, j = (place[a], place[c]) if way == 1 else (place[b], place[d])
                    i, j = min(i, j) + 1, max(i, j)
                    while i < j:
                        tour[i], tour[j] = tour[j], tour[i]
                        place[tour[i]], place[tour[j]] = i, j
                        i, j = i + 1, j - 1
                    shortened = True
                    break
    return shortened


def learn(cities: Cities, tours: ga.Genes) -> ga.Genes:
    """Shorten each tour until no reversal helps."""
    for tour in tours:
        while _untangle(tour, cities.distances, cities.nearest):
            pass
        tour[:] = canonical(tour)  # PMX works by place, so like tours should be spelt alike.
    return tours


def run(
    rng: Generator,
    show: Show,
    file: Annotated[Path | None, Option(FILE_HELP, file="input")] = None,
    two_opt: Annotated[bool, Option("Let each tour learn by 2-opt.")] = True,
    population: Annotated[int, Option("How many tours.", least=2, most=2000)] = 100,
    generations: Annotated[int, Option("The most to run.", least=1, most=1_000_000)] = 1000,
    patience: Annotated[int, Option("Stop after this many generations with no shorter tour.", least=1)] = 50,
) -> Outcome:
    cities = read_tsplib(file) if file else built_in()
    evaluate = ga.lamarckian(cities.lengths, partial(learn, cities)) if two_opt else cities.lengths
    step = ga.with_parents(ga.generation(ga.Brood(population, ga.tournament(2), ga.chain(ga.pmx(), ga.swap()))))
    evolution = ga.evolve(ga.permutations(population, len(cities), rng), evaluate, step, rng)
    shortest: list[float] = []
    mean: list[float] = []
    for tours in ga.until(evolution, steps=generations, stagnation=patience):
        show(f"Generation {len(shortest)}: length {tours.best.cost:,.0f}")
        shortest.append(tours.best.cost)
        mean.append(tours.cost.mean())
    tour, length = tours.best
    verdict = judge(cities, length, tolerance=0.01)

    def draw(figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        draw_tour(left, cities, tour)
        right.plot(shortest, label="shortest")
        right.plot(mean, label="mean")
        if verdict.optimum:
            right.axhline(verdict.optimum, color="grey", linestyle=":", label="known optimum")
        right.set(title="With 2-opt" if two_opt else "Without 2-opt", xlabel="generation", ylabel="length")
        right.legend()

    return Outcome(
        lines=[
            f"{cities.name}: {len(cities):,} cities. {population} tours breed by PMX and swaps"
            + (", and pass on what 2-opt teaches them." if two_opt else " alone."),
            f"The shortest is {shortest[0]:,.0f} at first, and {length:,.0f} from generation {np.argmin(shortest)} "
            f"of {len(shortest) - 1}.",
            verdict.line,
            f"Tour: {' '.join(map(str, cities.numbered(tour)))}",
        ],
        best=cities.numbered(tour),
        fitness=0 - length,
        goal=verdict.goal,
        goal_met=verdict.goal_met,
        draw=draw,
        fields={"name": cities.name, "length": int(length), "optimum": verdict.optimum, "best_by_generation": shortest},
    )
