"""Maximize sin x on 1…15: one turn of the roulette wheel worked through, then a free run."""

import numpy as np
from numpy.random import Generator

from kbopt import ga
from kbopt.examples import Figure, Outcome
from kbopt.ga.crossover import one_point_at
from kbopt.ga.selection import roulette_at

BITS, SIZE, GENERATIONS = 4, 6, 60
FIRST, DRAWS = (9, 3, 10, 5), (0.567, 0.382)


def fitness(genes: ga.Genes) -> ga.Costs:
    """sin x, moved to 0…100, because a slice of the wheel cannot be negative."""
    return np.asarray(50 * (np.sin(ga.to_integers(genes)) + 1))


def repair(genes: ga.Genes) -> ga.Genes:
    """0000 is outside the range, and becomes 0001."""
    return ga.from_integers(np.maximum(ga.to_integers(genes), 1), BITS)


def replay() -> dict[str, list[float]]:
    genes = ga.from_integers(FIRST, BITS)
    picked = roulette_at(fitness(genes), DRAWS)
    # The wheel's pair crosses after bit 2. A second pair, the first and the third, crosses after bit 3.
    children = one_point_at(genes[[picked[1], 0]], genes[[picked[0], 2]], [2, 3])
    return {
        "x": list(FIRST),
        "fitness": fitness(genes).tolist(),
        "percent": (100 * ga.probabilities(fitness(genes))).tolist(),
        "picked": ga.to_integers(genes[picked]).tolist(),
        "children": ga.to_integers(np.stack(children, axis=1)).ravel().tolist(),
    }


def run(rng: Generator) -> Outcome:
    worked = replay()
    step = ga.generation(
        ga.Brood(1, ga.best()),
        ga.Brood(SIZE - 1, ga.roulette(ga.negated), ga.chain(ga.one_point(), ga.flip())),
    )
    evolution = ga.evolve(ga.bits(SIZE, BITS, rng), ga.repaired(ga.maximize(fitness), repair), step, rng)
    history = list(ga.until(evolution, steps=GENERATIONS))
    genes, cost = ga.fittest(history)
    x = int(ga.to_integers(genes))
    found = next(number for number, population in enumerate(history) if population.best.cost == cost)

    def draw(figure: Figure) -> None:
        wheel, curve = figure.subplots(1, 2, width_ratios=(2, 3))
        labels = [f"x = {value}: {share:.2f}%" for value, share in zip(FIRST, worked["percent"], strict=True)]
        wheel.pie(worked["percent"], labels=labels, labeldistance=None, startangle=90, counterclock=False)
        wheel.set_title("The worked wheel")
        line = np.linspace(1, 15, 300)
        curve.plot(line, 50 * (np.sin(line) + 1), color="lightgrey")
        curve.plot(ga.to_integers(history[0].genes), -history[0].cost, "o", label="first generation")
        curve.plot(x, -cost, "*", markersize=14, label="best found")
        curve.set(title="Free run", xlabel="x", ylabel="fitness, 50·(sin x + 1)", xticks=range(1, 16))
        figure.legend(loc="outside lower center", ncols=3)

    return Outcome(
        lines=[
            "Each x gets a slice of the wheel in proportion to its fitness, 50·(sin x + 1):",
            *(
                f"  x = {value:2}  fitness {score:5.2f}  slice {share:5.2f}%"
                for value, score, share in zip(FIRST, worked["fitness"], worked["percent"], strict=True)
            ),
            f"Draws of {DRAWS[0]:.1%} and {DRAWS[1]:.1%} pick {worked['picked']}. "
            f"Crossing those, and {FIRST[0]} with {FIRST[2]}, gives {worked['children']}.",
            f"A free run finds x = {x} ({ga.to_string(genes)}), with fitness {-cost:.2f}, in generation {found}.",
        ],
        best={"x": x, "bits": ga.to_string(genes)},
        fitness=-cost,
        goal="find the maximum, x = 14",
        goal_met=x == 14,
        draw=draw,
        fields={"worked": worked, "found_in_generation": found},
    )
