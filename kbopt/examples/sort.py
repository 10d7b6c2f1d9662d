"""Put numbers in order, under two fitness functions: numbers in place, and distance from place.

Both have the same optimum, but they disagree about which unsorted rows are good, and so lead there by different ways.
"""

from collections.abc import Callable
from typing import Annotated

import numpy as np
from numpy.random import Generator

from kbopt import ga
from kbopt.examples import Figure, Option, Outcome, Show

SIZE, ELITE, GENERATIONS = 100, 2, 1000


def misplaced(genes: ga.Genes) -> ga.Costs:
    """The number k belongs in place k. A near miss counts as much as a far one."""
    return np.asarray((genes != np.arange(genes.shape[1])).sum(axis=1), np.float64)


def distance(genes: ga.Genes) -> ga.Costs:
    return np.asarray(np.abs(genes - np.arange(genes.shape[1])).sum(axis=1), np.float64)


COSTS = {"in_place": misplaced, "distance": distance}
TITLES = {"in_place": "numbers in place", "distance": "distance from place"}


def sort(first: ga.Genes, cost: Callable[[ga.Genes], ga.Costs], rng: Generator) -> ga.Genes:
    """The best row of each generation."""
    children = ga.Brood(SIZE - ELITE, ga.tournament(3), ga.chain(ga.pmx(0.8), ga.sometimes(0.5, ga.swap())))
    evolution = ga.evolve(first, cost, ga.generation(ga.Brood(ELITE, ga.best()), children), rng)
    return np.array([population.best.genes for population in ga.until(evolution, cost=0, steps=GENERATIONS)])


def tally(runs: list[ga.Genes]) -> dict[str, object]:
    generations = [len(rows) - 1 for rows in runs]
    done = sum(misplaced(rows)[-1] == 0 for rows in runs)
    return {"sorted_runs": done, "median_generations": np.median(generations), "generations": generations}


def run(
    rng: Generator,
    show: Show,
    numbers: Annotated[int, Option("How many numbers to sort.", least=2, most=100)] = 20,
    runs: Annotated[int, Option("Runs with each fitness function.", least=1, most=100)] = 5,
) -> Outcome:
    histories: dict[str, list[ga.Genes]] = {name: [] for name in COSTS}
    for number in range(runs):
        show(f"run {number + 1} of {runs}")
        first = ga.permutations(SIZE, numbers, rng)
        for name, cost in COSTS.items():
            histories[name].append(sort(first, cost, rng))
    tallies = {name: tally(history) for name, history in histories.items()}
    ends = np.array([rows[-1] for history in histories.values() for rows in history])
    best, start = ends[misplaced(ends).argmin()], first[:1]

    def draw(figure: Figure) -> None:
        yardsticks = {"numbers out of place in the best row": misplaced, "total distance in the best row": distance}
        for axes, (ylabel, measure) in zip(figure.subplots(1, 2), yardsticks.items(), strict=True):
            for colour, (name, history) in enumerate(histories.items()):
                curves = [axes.plot(measure(rows), color=f"C{colour}", alpha=0.7)[0] for rows in history]
                curves[0].set_label(f"selected by {TITLES[name]}")
            axes.set(xlabel="generation", ylabel=ylabel)
            axes.locator_params(integer=True, min_n_ticks=1)
            axes.legend()
        figure.suptitle(f"Sorting {numbers} numbers: the same runs by both measures")

    return Outcome(
        lines=[
            f"A random row, {' '.join(map(str, start[0] + 1))},",
            f"has {numbers - misplaced(start)[0]:g} in place, and a total distance of {distance(start)[0]:g} to go.",
            f"From the same first populations of {SIZE}, with PMX and swaps, selection by",
            *(
                f"  {TITLES[name]:19}  sorts {result['sorted_runs']} of {runs}, "
                f"and the median run ends in generation {result['median_generations']:g}"
                for name, result in tallies.items()
            ),
            "Counting rewards only a direct hit. Distance also rewards a near miss, which needs another move later.",
            f"The best row is {' '.join(map(str, best + 1))}.",
        ],
        best=best + 1,
        fitness=numbers - misplaced(best[None])[0],
        goal="both fitness functions sort the numbers in every run",
        goal_met=not misplaced(ends).any(),
        draw=draw,
        fields={"runs": runs} | tallies,
    )
