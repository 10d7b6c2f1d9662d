"""A function with five peaks: roulette and rank selection crowd onto one, and fitness sharing holds them all.

Sharing divides each individual's fitness by the crowd around it, so a low but empty peak is worth settling.
"""

from typing import Annotated

import numpy as np
from numpy.random import Generator

from kbopt import ga
from kbopt.examples import Figure, Option, Outcome, Show

PEAKS, HEIGHTS = np.array([0.1, 0.3, 0.5, 0.7, 0.9]), np.array([1.0, 0.9, 0.8, 0.7, 0.6])
SUMMIT = 0.04  # How near a peak an individual must be to count as on it.
SIZE, QUORUM = 100, 5  # A peak is held by at least a quorum, which strays do not make.


def height(x: ga.Genes) -> ga.Costs:
    return np.asarray(np.interp(x, PEAKS, HEIGHTS) * np.sin(5 * np.pi * x) ** 6)


def fitness(genes: ga.Genes) -> ga.Costs:
    return height(genes[:, 0])


def census(population: ga.Population) -> ga.Genes:
    """How many stand on each peak."""
    return np.asarray((np.abs(population.genes - PEAKS) < SUMMIT).sum(axis=0))


def evolve(first: ga.Genes, select: ga.Select, generations: int, rng: Generator) -> list[ga.Population]:
    # No crossover: the child of two peaks would mostly land in a valley.
    step = ga.generation(ga.Brood(SIZE, select, ga.chain(ga.gaussian(0.005), ga.clip(0, 1))))
    return list(ga.until(ga.evolve(first, ga.maximize(fitness), step, rng), steps=generations))


def run(
    rng: Generator,
    show: Show,
    radius: Annotated[float, Option("Individuals nearer than this share their fitness.", least=0.001, most=1)] = 0.1,
    generations: Annotated[int, Option("How long each population evolves.", least=1, most=5000)] = 80,
) -> Outcome:
    selections = {
        "roulette": ga.roulette(ga.negated),
        "rank": ga.rank(),
        "sharing": ga.roulette(ga.shared(ga.negated, radius)),
    }
    first, histories = ga.reals(SIZE, 1, rng), {}
    for name, select in selections.items():
        show(name)
        histories[name] = evolve(first, select, generations, rng)
    crowds = {name: census(history[-1]) for name, history in histories.items()}
    held = {name: int((crowd >= QUORUM).sum()) for name, crowd in crowds.items()}
    genes, cost = histories["sharing"][-1].best

    def draw(figure: Figure) -> None:
        x, panels = np.linspace(0, 1, 500), figure.subplots(2, len(histories), sharey="row")
        for (above, below), (name, history) in zip(panels.T, histories.items(), strict=True):
            above.plot(x, height(x), color="grey", linewidth=1)
            above.plot(history[-1].genes, -history[-1].cost, ".", color="black", alpha=0.4)
            above.set(title=f"{name}: holds {held[name]} of {len(PEAKS)}", xlabel="x")
            below.stackplot(range(len(history)), np.transpose([census(population) for population in history]))
            below.set(xlabel="generation", xlim=(0, generations), ylim=(0, SIZE))
            for colour, peak in enumerate(PEAKS):
                above.axvspan(peak - SUMMIT, peak + SUMMIT, color=f"C{colour}", alpha=0.25, linewidth=0)
        panels[0, 0].set_ylabel("fitness at the end")
        panels[1, 0].set_ylabel("individuals on each peak")

    return Outcome(
        lines=[
            f"Where {SIZE} individuals stand after {generations} generations, from one start:",
            f"  peak's height {''.join(f'{top:5.1f}' for top in HEIGHTS)}   peaks with {QUORUM} or more",
            *(f"  {name:13} {''.join(f'{n:5}' for n in crowd)}   {held[name]}" for name, crowd in crowds.items()),
            "Under roulette a small lead compounds until one peak has everyone; rank makes even a tiny lead count.",
            "Sharing makes a crowd cost its members, so each peak keeps a share that grows with its height.",
        ],
        best={"x": genes[0]},
        fitness=-cost,
        goal="roulette ends on one peak, and sharing holds all five",
        goal_met=held["roulette"] == 1 and held["sharing"] == len(PEAKS),
        draw=draw,
        fields={"peaks": PEAKS} | {name: {"on_each_peak": crowds[name], "peaks_held": held[name]} for name in crowds},
    )
