"""Evolve a program that stacks blocks to spell UNIVERSAL from any start.

A program sees CS, the top of the stack; TB, the top block that is correct with all below it; and NN, the block
needed on TB. (MS x) moves x from the table to the stack. (MT x) moves the top block to the table, if x is in the
stack. (DU x y) does x until y is true, with a cap. EQ compares and NOT negates. The problem is John Koza's.
"""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

import numpy as np
from numpy.random import Generator

from kbopt import ga
from kbopt.examples import Figure, Option, Outcome, Show
from kbopt.examples.blocks.world import TREES, cases, moves_left, random_starts, solved

WORKED = (
    "(EQ (MT CS) NN)",
    "(MS TB)",
    "(EQ (MS NN) (EQ (MS NN) (MS NN)))",
    "(DU (MS NN) (NOT NN))",
    "(EQ (DU (MT CS) (NOT CS)) (DU (MS NN) (NOT NN)))",
)
FRESH = 1000
SHRINKING = 10
"""Generations after the first solution, in which shorter ones can take its place."""


def cost(starts: Sequence[str], partial_credit: bool, genes: ga.Genes) -> ga.Costs:
    """The moves left to make, or else the cases unsolved. Size adds less than 1, so it only breaks ties."""
    left = moves_left(genes, starts)
    faults = (left if partial_credit else left > 0).sum(axis=1)
    return np.asarray(faults + TREES.sizes(genes) / (TREES.max_size + 1))


def run(
    rng: Generator,
    show: Show,
    population: Annotated[int, Option("Programs in each generation.", least=10, most=100_000)] = 300,
    generations: Annotated[int, Option("The most generations.", least=0, most=100_000)] = 100,
    partial_credit: Annotated[bool, Option("Select by the moves left to make, not by the cases solved.")] = True,
) -> Outcome:
    starts = cases(rng)
    worked = {text: solved(TREES.parse(text), starts) for text in WORKED}

    vary = ga.chain(TREES.crossover(0.9), ga.sometimes(0.2, TREES.mutation(3)))
    step = ga.generation(ga.Brood(1, ga.best()), ga.Brood(population - 1, ga.tournament(3), vary))
    evolution = ga.evolve(TREES.ramped(population, rng), partial(cost, starts, partial_credit), step, rng)
    leaders, found = [], None
    for number, generation in enumerate(ga.until(evolution, steps=generations)):
        leaders.append(generation.best.genes.copy())
        show(f"Generation {number}, best cost {int(generation.best.cost)}")
        if found is None and generation.best.cost < 1:
            found = number
        if found is not None and number == found + SHRINKING:
            break

    best, left = TREES.to_string(leaders[-1]), moves_left(np.array(leaders), starts)
    score, fresh_score = solved(leaders[-1], starts), solved(leaders[-1], random_starts(FRESH, rng, starts))

    def draw(figure: Figure) -> None:
        curves = {
            f"cases solved, of {len(starts)}": (left == 0).sum(axis=1),
            "moves left to make, mean of the cases": left.mean(axis=1),
            "nodes": TREES.sizes(np.array(leaders)),
        }
        figure.suptitle("The best program of each generation")
        for axes, (label, curve) in zip(figure.subplots(1, 3), curves.items(), strict=True):
            axes.plot(curve, ".-", clip_on=False)
            axes.set(xlabel="generation", ylabel=label, ylim=(0, None))
            axes.locator_params(integer=True, min_n_ticks=1)

    return Outcome(
        lines=[
            f"Five worked programs, and how many of the {len(starts)} starts each solves:",
            *(f"  {count:3}  {text}" for text, count in worked.items()),
            f"From {population} random programs, none solves them all by generation {generations}. The best is"
            if found is None
            else f"From {population} random programs, one solves them all in generation {found}. The shortest found is",
            f"  {score:3}  {best}",
            f"It solves {fresh_score:,} of {FRESH:,} random starts that it never saw.",
        ],
        best=best,
        fitness=score,
        goal=f"solve all {len(starts)} starts",
        goal_met=score == len(starts),
        draw=draw,
        fields={
            "worked": [{"program": text, "solved": count} for text, count in worked.items()],
            "cases": len(starts),
            "solved_in_generation": found,
            "generations": len(leaders) - 1,
            "fresh": {"starts": FRESH, "solved": fresh_score},
        },
    )
