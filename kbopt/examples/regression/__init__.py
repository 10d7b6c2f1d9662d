"""Recover a formula from points by genetic programming: x⁴ + x³ + x² + x, your own, or a CSV file's.

The search starts with arithmetic alone. Whenever it stalls it starts afresh: with all the functions, then with
constants too. The result is judged on points that the search never saw.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from numpy.random import Generator

from kbopt import ga
from kbopt.errors import InputError
from kbopt.examples import Figure, Option, Outcome, Show
from kbopt.examples.regression import formulas, points
from kbopt.examples.regression.fit import EXACT, Fit, errors

QUARTIC = "(+ (pow x 4) (+ (pow x 3) (+ (pow x 2) x)))"
WORKED, WORKED_AT = "(+ (sin x) (sqrt (+ (* x x) y)))", {"x": 2.0, "y": 5.0}
PATIENCE = 15
"""Generations in which the cost must fall by a tenth, or the search starts afresh."""
GOOD_R2, MOST_DRAWN = 0.99, 2000


class Leader(NamedTuple):
    """The best of a generation."""

    fit: Fit
    tree: ga.Genes
    cost: float


def breeding(trees: ga.Trees, size: int) -> ga.Step:
    vary = ga.chain(trees.crossover(0.9), ga.sometimes(0.1, trees.mutation(2)))
    if trees.constants:
        vary = ga.chain(vary, ga.sometimes(0.3, trees.jitter(0.3)))
    return ga.generation(ga.Brood(1, ga.best()), ga.Brood(size - 1, ga.tournament(3), vary))


def search(fits: Sequence[Fit], size: int, rng: Generator) -> Iterator[Leader]:
    """A population that has settled on an approximation seldom leaves it, so start afresh, in the next language."""
    for fit in cycle(fits):
        costs = []
        for population in ga.evolve(fit.trees.ramped(size, rng, (1, 4)), fit.cost, breeding(fit.trees, size), rng):
            tree, cost = population.best
            yield Leader(fit, tree.copy(), cost)
            costs.append(cost)
            if len(costs) > PATIENCE and cost >= 0.9 * costs[-1 - PATIENCE]:
                break
        if cost < 2 * EXACT:
            return


def run(
    rng: Generator,
    show: Show,
    file: Annotated[Path | None, Option("A CSV file with a column for each variable.", file="input")] = None,
    target: Annotated[str | None, Option("The file's column to compute; by default the last.")] = None,
    formula: Annotated[str | None, Option('The formula to recover, in x, y and z: "(+ (sin x) (* y y))".')] = None,
    functions: Annotated[str, Option(f"Any of {' '.join(formulas.FUNCTIONS)}.")] = "+ - * / sin cos exp log sqrt",
    population: Annotated[int, Option("Formulas in each generation.", least=10, most=100_000)] = 1000,
    generations: Annotated[int, Option("The most generations, over all starts.", least=0, most=100_000)] = 300,
) -> Outcome:
    if file and formula is not None:
        raise InputError("--formula: the points come from a formula or from a file; give only one.")
    if target is not None and not file:
        raise InputError("--target: it names a column of a CSV file; give the file too.")
    if file:
        problem = points.from_table(file, target, rng)
    else:
        problem = points.from_formula(QUARTIC if formula is None else formula, rng)
    training, unseen = problem.training, problem.unseen
    fits = [Fit(trees, training) for trees in formulas.languages(functions, list(training.inputs))]

    leaders: list[Leader] = []
    for leader in islice(search(fits, population, rng), generations + 1):
        show(f"Generation {len(leaders)} of at most {generations}, cost {leader.cost:.3g}")
        leaders.append(leader)
    costs = np.array([leader.cost for leader in leaders])
    fit, tree, _ = leaders[costs.argmin()]
    line = fit.line(tree)
    best, predicted = formulas.scaled(fit.trees.to_string(tree), *line), fit.predictions(tree, unseen, *line)
    error = float(errors(predicted, unseen.target))
    training_error = float(errors(fit.predictions(tree, training, *line), training.target))
    r2, exact = 1 - error * error, max(error, training_error) <= 10 * EXACT

    worked = formulas.WRITTEN.parse(WORKED)
    worked_text, worked_value = formulas.WRITTEN.to_string(worked), formulas.WRITTEN.program(worked)(WORKED_AT)
    lesson = f"A formula is a tree: sin(x) + √(x² + y) is {worked_text}, or {worked_value:.4f} at (2, 5)."
    where = "held-out rows" if file else f"fresh points from -{points.FRESH_REACH} to {points.FRESH_REACH}"
    verdict = "it is exact, but for rounding" if exact else f"its error is {error:.3g} standard deviations: R² {r2:.6g}"
    if undefined := np.count_nonzero(np.isnan(predicted)):
        verdict = f"it is undefined at {undefined:,}"

    def draw(figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        shown, found = unseen[:MOST_DRAWN], predicted[:MOST_DRAWN]
        if len(shown.inputs) == 1:
            (name,) = shown.inputs
            across = np.concatenate([training.inputs[name], shown.inputs[name]])
            grid = np.linspace(across.min(), across.max(), 500)
            left.plot(shown.inputs[name], shown.target, "o", color="lightgrey", label=where)
            left.plot(training.inputs[name], training.target, ".", label="training points")
            left.autoscale_view()
            left.set(xlabel=name, ylabel=problem.target_name, ylim=left.get_ylim())  # A pole must not flatten the rest.
            left.plot(grid, fit.predictions(tree, points.Points({name: grid}, grid), *line), lw=1, label="evolved")
        else:
            left.plot(shown.target, found, ".", label=where)
            left.plot(*[[shown.target.min(), shown.target.max()]] * 2, color="grey", linestyle=":", label="equal")
            left.set(xlabel=problem.target_name, ylabel="by the evolved formula")
        left.set_title("The fit")
        left.legend()
        right.plot(costs, ".-", markersize=3)
        right.set_yscale("log" if costs.max() > 100 * costs.min() else "linear")
        right.set(title="The search; a rise is a fresh start", xlabel="generation", ylabel="best cost")
        right.locator_params(axis="x", integer=True, min_n_ticks=1)

    return Outcome(
        lines=[
            *([] if file or formula else [lesson]),
            *problem.lines,
            f"The best formula of {len(leaders) - 1} generations of {population:,} is",
            f"  {best}",
            f"On {len(unseen):,} {where}, {verdict}.",
        ],
        best=best,
        fitness=0 - training_error,
        goal=f"R² of at least {GOOD_R2} on the held-out rows" if file else "recover the formula exactly",
        goal_met=r2 >= GOOD_R2 if file else exact,
        draw=draw,
        fields={
            "worked": {"program": worked_text, **WORKED_AT, "value": worked_value},
            "variables": list(training.inputs),
            "generations": len(leaders) - 1,
            "exact": exact,
            "training": {"points": len(training), "error": training_error},
            "unseen": {"points": len(unseen), "error": error, "r2": r2},
        },
    )
