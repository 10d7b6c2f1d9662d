"""Evolve a neural network three ways: its weights, its connection matrix, and its learning rule.

The first two solve XOR, beside backpropagation. In the third the genes say how a neuron changes its weights, and a
rule is as fit as the neurons that it teaches. The best rule is then tried on tasks that evolution never saw.
"""

from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kbopt import ga
from kbopt.examples import Figure, Outcome, Reals, Show
from kbopt.examples.backprop import Training, train
from kbopt.examples.common import network
from kbopt.examples.common.network import CASES, SOLVED, TANH, XOR

SIZE = 50
LAYERED, POSSIBLE = network.layered_links(2, hidden=3), network.all_links(2, neurons=4)
LIFETIME = 100
"""Epochs of backpropagation in which a connection matrix must prove itself."""
INPUTS, TAUGHT, ASKED, OLD_TASKS, NEW_TASKS = 4, 30, 30, 30, 200
# A rule has a coefficient for each of weight, input, output and target, and for each product of two of them.
TERMS = [f"{a}·{b}".removeprefix("1·") for a, b in combinations("1wxyt", 2)]
DELTA_RULE = np.array([{"x·t": 1.0, "x·y": -1.0}.get(term, 0.0) for term in TERMS])


def xor_error(weights: ga.Genes) -> ga.Costs:
    return network.squared_error(network.outputs(weights * LAYERED, CASES, TANH), XOR)


def evolve_weights(first: Reals, rng: Generator) -> list[ga.Population]:
    """The genes are the weights. No gradient is needed."""
    step = _step(ga.blend(), ga.gaussian(0.3, rate=0.1))
    return list(ga.until(ga.evolve(first, xor_error, step, rng), cost=SOLVED, steps=300))


def grow(birth: Reals, matrices: ga.Genes) -> Training:
    """Train a network for each connection matrix, all from the same weights, so that only their links differ."""
    return train(birth, matrices & POSSIBLE, TANH, LIFETIME, adaptive=True)


def evolve_links(birth: Reals, rng: Generator) -> list[ga.Population]:
    """The genes are a connection matrix. It costs its links, and more than any links could if it fails to learn."""

    def cost(matrices: ga.Genes) -> ga.Costs:
        error = grow(birth, matrices).errors[-1]
        return np.asarray(np.where(error < SOLVED, (matrices & POSSIBLE).sum(axis=(1, 2)), POSSIBLE.sum() + error))

    first = ga.reals(SIZE, POSSIBLE.shape, rng) < 0.8
    return list(ga.until(ga.evolve(first, cost, _step(ga.uniform(), ga.flip()), rng), steps=20))


class Tasks(NamedTuple):
    cases: Reals
    """By task, case and input."""
    targets: Reals


def separable_tasks(count: int, rng: Generator) -> Tasks:
    """In each, a random plane divides random points into 1 and -1."""
    cases = network.with_bias(rng.normal(size=(count, TAUGHT + ASKED, INPUTS)))
    planes = rng.normal(size=(count, 1, 1 + INPUTS))
    planes[..., 0] /= 2  # Nearer the middle, or one answer would do for most cases.
    return Tasks(cases, np.sign((cases * planes).sum(axis=-1)))


def mistakes(tasks: Tasks, rules: ga.Genes) -> ga.Costs:
    """Each rule teaches a blank neuron each task, in one pass. What share of further cases does it then get wrong?"""
    w = np.zeros((1 + INPUTS, len(tasks.cases), len(rules)))
    cases, targets = tasks.cases.transpose(1, 2, 0)[..., None], tasks.targets.T[..., None]
    for x, t in zip(cases[:TAUGHT], targets[:TAUGHT], strict=True):
        y = np.tanh((w * x).sum(axis=0))
        change = sum(k * a * b for k, (a, b) in zip(rules.T, combinations((1, w, x, y, t), 2), strict=True))
        w = np.clip(w + change, -20, 20)
    return np.asarray((np.sign((w * cases[TAUGHT:]).sum(axis=1)) != targets[TAUGHT:]).mean(axis=(0, 1)))


def evolve_rule(tasks: Tasks, rng: Generator) -> list[ga.Population]:
    """The genes are the coefficients of a learning rule."""
    first, step = ga.reals(SIZE, len(TERMS), rng, -0.5, 0.5), _step(ga.blend(), ga.gaussian(0.05, rate=0.2))
    return list(ga.until(ga.evolve(first, partial(mistakes, tasks), step, rng), steps=60))


def _step(cross: ga.Vary, mutate: ga.Vary) -> ga.Step:
    return ga.generation(ga.Brood(2, ga.best()), ga.Brood(SIZE - 2, ga.tournament(3), ga.chain(cross, mutate)))


def run(rng: Generator, show: Show) -> Outcome:
    show("Evolving weights")
    first = ga.reals(SIZE, LAYERED.shape, rng, -1, 1)
    by_weights = evolve_weights(first, rng)
    weights, error = ga.fittest(by_weights)
    by_gradient = train(first[:1], LAYERED, TANH, epochs=1000, adaptive=True).errors[:, 0]

    show("Evolving connections")
    birth = rng.uniform(-1, 1, POSSIBLE.shape)
    by_links = evolve_links(birth, rng)
    grown = grow(birth, ga.fittest(by_links).genes[None])
    wiring, wired_error = network.readable(grown.weights[0]), grown.errors[-1, 0]
    links = sum(map(len, wiring.values()))

    show("Evolving a learning rule")
    old_tasks = separable_tasks(OLD_TASKS, rng)
    by_rule = evolve_rule(old_tasks, rng)
    rule, old_mistakes = ga.fittest(by_rule)
    delta_rules = np.geomspace(0.01, 2, 12)[:, None] * DELTA_RULE  # To be fair, it too is fitted: by its rate.
    rivals = np.array([rule, by_rule[0].best.genes, delta_rules[mistakes(old_tasks, delta_rules).argmin()]])
    evolved, unevolved, delta = 1 - mistakes(separable_tasks(NEW_TASKS, rng), rivals)
    formula = " ".join(
        f"{k:+.2f} {term}" for k, term in sorted(zip(rule, TERMS, strict=True), key=lambda p: -abs(p[0]))
    )

    def draw(figure: Figure) -> None:
        left, middle, right = figure.subplots(1, 3)
        left.semilogy([p.best.cost for p in by_weights], label=f"evolution of {SIZE}")
        left.semilogy(by_gradient, label="backpropagation")
        left.axhline(SOLVED, color="grey", linestyle=":", label="goal")
        left.set(title="Weights", xlabel="generation or epoch", ylabel="sum of squared errors on XOR")
        middle.plot([(p.best.genes & POSSIBLE).sum() for p in by_links], label="best network")
        middle.axhline(LAYERED.sum(), color="C1", label="2-3-1 layers")
        middle.set(title="Connections", xlabel="generation", ylabel="links, with biases", ylim=(0, POSSIBLE.sum()))
        middle.locator_params(integer=True)
        right.plot([100 * (1 - p.best.cost) for p in by_rule], label="best rule, its own tasks")
        right.plot([0, len(by_rule) - 1], [100 * unevolved, 100 * evolved], "o", color="C2", label="on new tasks")
        right.axhline(100 * delta, color="C1", label="delta rule, new tasks")
        right.set(title="Learning rule", xlabel="generation", ylabel="% right", ylim=(50, 100))
        for axes, corner in ((left, "upper right"), (middle, "lower left"), (right, "lower right")):
            axes.legend(loc=corner, fontsize="small")

    return Outcome(
        lines=[
            f"Weights: {SIZE} networks of shape 2-3-1 evolve to a squared error of {error:.5f} on XOR "
            f"in {len(by_weights) - 1} generations.",
            f"  Backpropagation takes one network to {by_gradient[-1]:.5f} in {len(by_gradient) - 1} epochs.",
            f"Connections: evolution keeps {links} of {POSSIBLE.sum()} possible links, "
            f"and backpropagation trains them to {wired_error:.5f}:",
            "  " + "; ".join(f"{neuron} ← {' '.join(sources)}" for neuron, sources in wiring.items()),
            f"Learning rule, evolved on {OLD_TASKS} linearly separable tasks (weight w, input x, output y, target t):",
            f"  Δw = {formula}",
            f"  On {NEW_TASKS} new tasks, after {TAUGHT} cases of each, it gets {evolved:.1%} of further cases right.",
            f"  The first generation's best gets {unevolved:.1%}, and the delta rule, rate·(x·t - x·y), {delta:.1%}.",
        ],
        best={
            "weights": network.readable(weights * LAYERED),
            "connections": wiring,
            "rule": dict(zip(TERMS, rule, strict=True)),
        },
        fitness=-error,
        goal=f"both ways solve XOR to under {SOLVED}, and the rule gets 85% right on new tasks",
        goal_met=bool(max(error, wired_error) < SOLVED and evolved >= 0.85),
        draw=draw,
        fields={
            "weights": {"error": error, "generations": len(by_weights) - 1},
            "backpropagation": {"error": by_gradient[-1], "epochs": len(by_gradient) - 1},
            "connections": {"error": wired_error, "links": links},
            "rule": {
                "own_tasks": 1 - old_mistakes,
                "new_tasks": {"evolved": evolved, "first_generation": unevolved, "delta_rule": delta},
            },
        },
    )
