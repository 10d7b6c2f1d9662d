"""Maximize x² on five bits: three generations worked step by step, then a free run."""

import numpy as np
from numpy.random import Generator

from kbopt import ga
from kbopt.examples import Figure, Outcome
from kbopt.ga.crossover import one_point_at

BITS, SIZE, GENERATIONS = 5, 4, 200
FIRST = (13, 24, 8, 19)
# For each worked generation: the places that roulette picks, two pairs among those, and the bits before the cut.
WORKED = (
    ([1, 0, 1, 3], [0, 2], [1, 3], 3),
    ([0, 1, 2, 3], [0, 2], [1, 3], 2),
    ([0, 0, 2, 3], [0, 1], [3, 2], 3),
)


def fitness(genes: ga.Genes) -> ga.Costs:
    return ga.to_integers(genes).astype(np.float64) ** 2


def replay() -> list[ga.Genes]:
    generations = [ga.from_integers(FIRST, BITS)]
    for picks, mothers, fathers, cut in WORKED:
        genes = generations[-1][picks]
        genes[mothers], genes[fathers] = one_point_at(genes[mothers], genes[fathers], cut)
        generations.append(genes)
    return generations


def run(rng: Generator) -> Outcome:
    worked = [{"x": ga.to_integers(genes).tolist(), "fitness_sum": int(fitness(genes).sum())} for genes in replay()]
    step = ga.generation(ga.Brood(SIZE, ga.roulette(ga.negated), ga.chain(ga.one_point(), ga.flip(0.05))))
    evolution = ga.evolve(ga.from_integers(FIRST, BITS), ga.maximize(fitness), step, rng)
    history = list(ga.until(evolution, cost=-(31**2), steps=GENERATIONS))
    genes, cost = ga.fittest(history)
    x = int(ga.to_integers(genes))

    def draw(figure: Figure) -> None:
        runs = {"Worked generations": [fitness(genes) for genes in replay()], "Free run": [-p.cost for p in history]}
        for axes, (title, scores) in zip(figure.subplots(1, 2, sharey=True), runs.items(), strict=True):
            axes.plot(np.max(scores, axis=1), ".-", label="best")
            axes.plot(np.mean(scores, axis=1), ".-", label="mean")
            axes.axhline(31**2, color="grey", linestyle=":", label="31²")
            axes.set(title=title, xlabel="generation", ylabel="fitness, x²", ylim=(0, 1000))
            axes.locator_params(axis="x", integer=True, min_n_ticks=1)
            axes.legend()

    return Outcome(
        lines=[
            "Roulette favours a large x², and crossover joins the good bits of two parents:",
            *(
                f"  generation {number}: x = {row['x']!s:16}  fitness sum {row['fitness_sum']}"
                for number, row in enumerate(worked)
            ),
            f"A free run from the same start, with random draws and mutation, ends in generation {len(history) - 1}.",
            f"Its best is {ga.to_string(genes)}: x = {x}, with fitness {-cost:g}.",
        ],
        best={"x": x, "bits": ga.to_string(genes)},
        fitness=-cost,
        goal="find the maximum, x = 31",
        goal_met=x == 31,
        draw=draw,
        fields={"worked": worked, "generations": len(history) - 1},
    )
