"""A needle in a haystack, with genes that can be learned: no learning, Baldwin and Lamarck side by side.

After Hinton and Nowlan (1987). Only one setting of 20 switches is any good, so there is no slope to climb. A gene
fixes its switch rightly (1) or wrongly (0), or leaves it open (?) to be guessed. Learning is guessing many times.
"""

from functools import partial
from typing import Annotated

import numpy as np
from numpy.random import Generator

from kbopt import ga
from kbopt.examples import Figure, Option, Outcome

WRONG, RIGHT, OPEN = range(3)
SWITCHES, SIZE, REWARD = 20, 1000, 20.0
TITLES = {"no_learning": "no learning", "baldwin": "Baldwin", "lamarck": "Lamarck"}
SHARES = {"found": "find the needle", "right": "right genes", "open": "open genes", "wrong": "wrong genes"}


def fitness(genes: ga.Genes) -> ga.Costs:
    return np.where((genes == RIGHT).all(axis=1), REWARD, 1.0)


def learn(guesses: int, rng: Generator, genes: ga.Genes) -> ga.Genes:
    """Guess all the open switches at once, up to `guesses` times, and keep a guess that finds the needle."""
    guesses_needed = rng.geometric(0.5 ** (genes == OPEN).sum(axis=1))
    found = (genes != WRONG).all(axis=1) & (guesses_needed <= guesses)
    return np.where(found[:, None], RIGHT, genes)


def shares(population: ga.Population) -> list[float]:
    """In the order of `SHARES`."""
    return [np.mean(population.cost == -REWARD), *(np.mean(population.genes == gene) for gene in (RIGHT, OPEN, WRONG))]


def run(
    rng: Generator,
    guesses: Annotated[int, Option("Guesses in the life of a learner.", least=1, most=10**9)] = 1000,
    generations: Annotated[int, Option("How long each population evolves.", least=1, most=1000)] = 50,
) -> Outcome:
    lives = {
        "no_learning": ga.baldwinian(fitness, partial(learn, 1, rng)),  # Chance sets the open switches, once.
        "baldwin": ga.baldwinian(fitness, partial(learn, guesses, rng)),
        "lamarck": ga.lamarckian(fitness, partial(learn, guesses, rng)),
    }
    first = rng.choice(np.array([WRONG, RIGHT, OPEN], np.int8), (SIZE, SWITCHES), p=[0.25, 0.25, 0.5])
    step = ga.generation(ga.Brood(SIZE, ga.roulette(ga.negated), ga.one_point()))
    histories = {
        name: list(ga.until(ga.evolve(first, ga.maximize(life), step, rng), steps=generations))
        for name, life in lives.items()
    }
    curves = {name: np.transpose([shares(population) for population in run]) for name, run in histories.items()}
    takeovers = {name: next(map(int, np.flatnonzero(curve[0] > 0.5)), None) for name, curve in curves.items()}
    spread = {name: curve[0, -1] > 0.5 for name, curve in curves.items()}
    last = histories["baldwin"][-1]
    champion = np.lexsort((-(last.genes == RIGHT).sum(axis=1), last.cost))[0]
    best = "".join("01?"[gene] for gene in last.genes[champion])

    def draw(figure: Figure) -> None:
        panels = figure.subplots(1, len(curves), sharey=True)
        for axes, (name, curve) in zip(panels, curves.items(), strict=True):
            for share, label, style in zip(curve, SHARES.values(), ("k-", "C0--", "C1-.", "C3:"), strict=True):
                axes.plot(100 * share, style, label=label)
            axes.set(title=TITLES[name], xlabel="generation", ylim=(-2, 102))
        panels[0].set_ylabel("% of individuals, or of genes")
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=len(SHARES))

    return Outcome(
        lines=[
            f"One of {2**SWITCHES:,} settings is good. A learner has {guesses:,} guesses at its open switches (?).",
            f"{SIZE:,} individuals, from one start, after {generations} generations:",
            f"{'':13}  {'  '.join(SHARES.values())}  most find it",
            *(
                f"  {TITLES[name]:11}  "
                + "".join(f"{end:{len(label)}.0%}  " for end, label in zip(curve[:, -1], SHARES.values(), strict=True))
                + ("never" if takeovers[name] is None else f"from generation {takeovers[name]}")
                for name, curve in curves.items()
            ),
            "Learning makes a near miss pay, so selection removes wrong genes though nothing learned is inherited.",
            f"Baldwin's keep the open genes that are easy to guess, as in {best}; Lamarck's inherit the answer.",
        ],
        best=best,
        fitness=-last.cost[champion],
        goal="most learners of both kinds find the needle, and most of the others do not",
        goal_met=bool(spread["baldwin"] and spread["lamarck"] and not spread["no_learning"]),
        draw=draw,
        fields={
            name: {"most_find_it_from": takeovers[name], **dict(zip(SHARES, curve, strict=True))}
            for name, curve in curves.items()
        },
    )
