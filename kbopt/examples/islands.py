"""One population against demes that trade migrants, with equal evaluations; runs on Dask too.

The problem is a row of traps. Each is four bits, scores most when all are 1, and otherwise leads toward all 0.
One population soon agrees on every trap, rightly or not. Demes make different mistakes, and crossing with a
migrant mends them.
"""

from concurrent.futures import Executor
from typing import Annotated

import numpy as np

from kbopt import ga
from kbopt.examples import Figure, Option, Outcome, Show

TRAPS, TRAP_BITS = 20, 4
INTERVAL, MIGRANTS = 10, 2


def cost(genes: ga.Genes) -> ga.Costs:
    """A trap costs nothing when all its bits are set, and otherwise one more than the number that are."""
    ones = genes.reshape(len(genes), TRAPS, TRAP_BITS).sum(axis=2)
    return np.asarray(np.where(ones == TRAP_BITS, 0.0, ones + 1.0).sum(axis=1))


def evolve(
    first: list[ga.Genes], epochs: int, seed: int, executor: Executor | None, show: Show
) -> tuple[ga.Individual, ga.Costs]:
    """The best individual, and the best cost of each generation."""
    children = ga.Brood(len(first[0]), ga.tournament(2), ga.chain(ga.two_point(), ga.flip()))
    islands = ga.Islands(cost, ga.with_parents(ga.generation(children)), INTERVAL, MIGRANTS)
    curve = []
    for state in ga.until(islands.evolve(islands.start(first, seed, executor), executor), steps=epochs):
        curve.append(state.records.min(axis=1))
        show(f"{len(first)} × {len(first[0])}: epoch {state.epoch} of {epochs}, best cost {state.best.cost:g}")
    return state.best, np.concatenate(curve)


def run(
    seed: int,
    executor: Executor | None,
    show: Show,
    demes: Annotated[int, Option("How many demes.", least=2, most=256)] = 8,
    size: Annotated[int, Option("Individuals in each deme.", least=MIGRANTS + 1, most=10_000)] = 30,
    epochs: Annotated[int, Option(f"Each is {INTERVAL} generations, then a migration.", least=1, most=100_000)] = 15,
) -> Outcome:
    everyone = ga.bits(demes * size, TRAPS * TRAP_BITS, np.random.default_rng(seed))
    alone, alone_curve = evolve([everyone], epochs, seed, executor, show)
    apart, apart_curve = evolve(np.split(everyone, demes), epochs, seed, executor, show)
    evaluations = len(everyone) * len(apart_curve)
    best = " ".join(map(ga.to_string, apart.genes.reshape(TRAPS, TRAP_BITS)))

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.plot(alone_curve, label=f"one population of {len(everyone)}")
        axes.plot(apart_curve, label=f"{demes} demes of {size}")
        axes.set(title=f"{TRAPS} traps, {evaluations:,} evaluations each", xlabel="generation", ylabel="best cost")
        axes.set_ylim(bottom=-0.5)
        axes.legend()

    return Outcome(
        lines=[
            f"{TRAPS} traps of {TRAP_BITS} bits: each costs 0 at 1111, but small steps lead to 0000, which costs 1.",
            f"From the same first individuals, with {evaluations:,} evaluations each:",
            f"  one population of {len(everyone)} reaches cost {alone.cost:g};",
            f"  {demes} demes of {size}, passing on {MIGRANTS} migrants every {INTERVAL} generations, "
            f"reach cost {apart.cost:g}.",
            "Demes fall into different traps, so a migrant can bring what its hosts have lost.",
        ],
        best=best,
        fitness=0 - apart.cost,
        goal="the demes do at least as well as the one population",
        goal_met=apart.cost <= alone.cost,
        draw=draw,
        fields={
            "evaluations": evaluations,
            "single": {"cost": alone.cost, "best_by_generation": alone_curve},
            "islands": {"cost": apart.cost, "best_by_generation": apart_curve},
        },
    )
