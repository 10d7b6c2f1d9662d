"""Follow schemata through many runs, against the schema theorem's bound.

Of m strings that match a schema, the next generation has on average at least m·(u/f)·(1 − pc·d/(l − 1))·(1 − pm)^o.
Here u is their mean fitness and f everyone's, d is the schema's defining length and o its order, l is the length
of a string, and pc and pm are the rates of crossover and mutation. The fitness is x², as in `square`.
"""

from typing import Annotated

import numpy as np
from numpy.random import Generator

from kbopt import ga
from kbopt.examples import Figure, Option, Outcome, Show
from kbopt.examples.square import BITS, FIRST, fitness
from kbopt.ga import schemata

SCHEMATA = ("1****", "*10**", "1***0")
CROSSOVER, MUTATION, GENERATIONS = 1.0, 0.001, 6
STANDARD_ERRORS = 3  # The theorem is about expectations, so a mean of samples may fall a little under it.


def counts(population: ga.Population) -> list[int]:
    return [int(schemata.matches(schema, population.genes).sum()) for schema in SCHEMATA]


def bounds(population: ga.Population) -> list[float]:
    """For the generation after this one."""
    return [schemata.bound(schema, population.genes, -population.cost, CROSSOVER, MUTATION) for schema in SCHEMATA]


def evolve(rng: Generator) -> list[ga.Population]:
    brood = ga.Brood(len(FIRST), ga.roulette(ga.negated), ga.chain(ga.one_point(CROSSOVER), ga.flip(MUTATION)))
    evolution = ga.evolve(ga.from_integers(FIRST, BITS), ga.maximize(fitness), ga.generation(brood), rng)
    return list(ga.until(evolution, steps=GENERATIONS))


def run(
    rng: Generator,
    show: Show,
    runs: Annotated[int, Option("How many runs to average.", least=100, most=20_000)] = 300,
) -> Outcome:
    histories = []
    for number in range(runs):
        show(f"run {number + 1} of {runs}")
        histories.append(evolve(rng))
    # By run, generation and schema.
    counted = np.array([[counts(population) for population in history] for history in histories])
    promised = np.array([[bounds(population) for population in history[:-1]] for history in histories])
    errors = (counted[:, 1:] - promised).std(axis=0, ddof=1) / np.sqrt(runs)
    mean_counts, mean_bounds = counted.mean(axis=0), promised.mean(axis=0)
    genes, cost = ga.fittest(population for history in histories for population in history)

    def draw(figure: Figure) -> None:
        later = np.arange(1, GENERATIONS + 1)
        panels = figure.subplots(1, len(SCHEMATA), sharey=True)
        for place, (axes, schema) in enumerate(zip(panels, SCHEMATA, strict=True)):
            margin = [0, *STANDARD_ERRORS * errors[:, place]]
            axes.errorbar([0, *later], mean_counts[:, place], margin, marker=".", label="mean count")
            axes.plot(later, mean_bounds[:, place], "_--", label="mean bound")
            axes.set_title(schema, family="monospace")
            axes.set(xlabel="generation", ylim=(-0.1, len(FIRST) + 0.2))
        panels[0].set_ylabel(f"strings that match, of {len(FIRST)}")
        panels[0].legend(loc="lower right")
        figure.suptitle(f"{runs:,} runs; bars are {STANDARD_ERRORS} standard errors of count − bound")

    return Outcome(
        lines=[
            f"Means of {runs:,} runs that maximize x² from x = {', '.join(map(str, FIRST))}, "
            f"with crossover {CROSSOVER:g} and mutation {MUTATION:g}:",
            f"  schema  order  length  at first  generation 1 (bound)  generation {GENERATIONS} (bound)",
            *(
                f"  {schema:6}  {schemata.order(schema):5}  {schemata.defining_length(schema):6}  {count[0]:8g}"
                f"  {count[1]:11.2f} ({bound[0]:.4f})  {count[-1]:11.2f} ({bound[-1]:.4f})"
                for schema, count, bound in zip(SCHEMATA, mean_counts.T, mean_bounds.T, strict=True)
            ),
            "No cut can break 1****, so its bound is tight: chance puts the mean on either side of it, "
            f"by about {errors[0, 0]:.2f} at first.",
            "Every cut falls inside 1***0. It lives on, as the bound ignores matches that crossover keeps or makes.",
        ],
        best={"x": int(ga.to_integers(genes)), "bits": ga.to_string(genes)},
        fitness=-cost,
        goal=f"no mean count is under its bound by more than chance ({STANDARD_ERRORS} standard errors)",
        goal_met=bool((mean_counts[1:] >= mean_bounds - STANDARD_ERRORS * errors).all()),
        draw=draw,
        fields={
            "runs": runs,
            "schemata": {
                schema: {"mean_counts": count, "mean_bounds": [None, *bound], "standard_errors": [None, *error]}
                for schema, count, bound, error in zip(SCHEMATA, mean_counts.T, mean_bounds.T, errors.T, strict=True)
            },
        },
    )
