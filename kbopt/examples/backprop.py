"""Backpropagation learns XOR: sigmoid against tanh, and a fixed rate against an adaptive one.

The error at the output flows back along the links, which gives its slope by every weight. Each epoch takes a step
down that slope, plus most of the step before: momentum. The tanh is 1.7·tanh(0.7x). An adaptive rate grows while the
error falls, and shrinks when it jumps.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.random import Generator

from kbopt.examples import Figure, Option, Outcome, Reals, Show
from kbopt.examples.common import network
from kbopt.examples.common.network import CASES, SIGMOID, SOLVED, TANH, XOR, Activation
from kbopt.ga.population import Mask

RATE, MOMENTUM = 0.1, 0.95
GROW, SHRINK, JUMP, MAX_RATE = 1.05, 0.7, 1.04, 10.0
STARTS = 15
VARIANTS = {
    "sigmoid, fixed rate": (SIGMOID, False),
    "sigmoid, adaptive rate": (SIGMOID, True),
    "tanh, fixed rate": (TANH, False),
    "tanh, adaptive rate": (TANH, True),
}


class Training(NamedTuple):
    weights: Reals
    errors: Reals
    """By epoch and network, from before the first epoch."""

    @property
    def epochs(self) -> Reals:
        """How many each network took; inf if it never got there."""
        return np.where(self.errors[-1] < SOLVED, (self.errors < SOLVED).argmax(axis=0), np.inf)


def backpropagate(weights: Reals, cases: Reals, targets: Reals, activation: Activation) -> tuple[Reals, Reals]:
    """The sum of squared errors, and the gradient of half of it."""
    sent = network.signals(weights, cases, activation)
    first = 1 + cases.shape[1]
    slopes = activation.slope(sent[..., first:, :])
    blame = np.zeros_like(slopes)
    blame[..., -1, :] = (sent[..., -1, :] - targets) * slopes[..., -1, :]
    for neuron in reversed(range(weights.shape[-2] - 1)):
        from_listeners = (weights[..., None, :, first + neuron] @ blame)[..., 0, :]
        blame[..., neuron, :] = from_listeners * slopes[..., neuron, :]
    return network.squared_error(sent[..., -1, :], targets), blame @ sent.swapaxes(-1, -2)


def train(
    weights: Reals,
    links: Mask,
    activation: Activation,
    epochs: int,
    *,
    adaptive: bool = False,
    rate: float = RATE,
    momentum: float = MOMENTUM,
) -> Training:
    """Teach XOR to a stack of networks. Each stops when it has learned."""
    weights = weights * links
    step, rates = np.zeros_like(weights), np.full(len(weights), float(rate))
    error, gradient = backpropagate(weights, CASES, XOR, activation)
    errors = [error]
    while len(errors) <= epochs and (error >= SOLVED).any():
        step = momentum * step - rates[:, None, None] * gradient * links
        step[error < SOLVED] = 0
        weights = weights + step
        error, gradient = backpropagate(weights, CASES, XOR, activation)
        if adaptive:
            jumped = error > JUMP * errors[-1]
            rates = np.minimum(rates * np.where(jumped, SHRINK, np.where(error < errors[-1], GROW, 1)), MAX_RATE)
            step[jumped] = 0  # Or momentum would carry on uphill.
        errors.append(error)
    return Training(weights, np.array(errors))


def gradient_gap(weights: Reals, links: Mask, activation: Activation, nudge: float = 1e-5) -> float:
    """The most by which one network's gradient differs from finite differences."""
    nudges = nudge * np.eye(links.size)[links.ravel()].reshape(-1, *links.shape)
    up, down = (
        network.squared_error(network.outputs(weights + by, CASES, activation), XOR) for by in (nudges, -nudges)
    )
    gradient = backpropagate(weights, CASES, XOR, activation)[1]
    return float(np.abs(gradient[links] - (up - down) / (4 * nudge)).max())


def run(
    rng: Generator,
    show: Show,
    hidden: Annotated[int, Option("Neurons in the hidden layer.", least=1, most=32)] = 3,
    rate: Annotated[
        float, Option("The learning rate, or where an adaptive one starts.", least=0, most=MAX_RATE)
    ] = RATE,
    momentum: Annotated[float, Option("The share of each step that carries on.", least=0, most=0.999)] = MOMENTUM,
    epochs: Annotated[int, Option("The most to run.", least=1, most=100_000)] = 4000,
) -> Outcome:
    links = network.layered_links(2, hidden)
    starts = rng.uniform(-1, 1, (STARTS, *links.shape)) * links
    gap = max(gradient_gap(starts[0], links, activation) for activation in (SIGMOID, TANH))
    trained = {}
    for name, (activation, adaptive) in VARIANTS.items():
        show(name)
        trained[name] = train(starts, links, activation, epochs, adaptive=adaptive, rate=rate, momentum=momentum)
    medians = {name: float(np.median(training.epochs)) for name, training in trained.items()}
    solved = {name: int(np.isfinite(training.epochs).sum()) for name, training in trained.items()}
    quickest = min(trained, key=lambda name: (medians[name], trained[name].errors[-1].min()))
    errors = trained[quickest].errors[-1]
    best = trained[quickest].weights[errors.argmin()]
    answers = network.outputs(best, CASES, VARIANTS[quickest][0])

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for name, training in trained.items():
            curve = np.median(training.errors[1 : int(min(medians[name], epochs)) + 1], axis=1)
            axes.loglog(np.arange(1, len(curve) + 1), curve, label=name)
        axes.axhline(SOLVED, color="grey", linestyle=":", label="goal")
        axes.set(title=f"XOR: the median of {STARTS} starts", xlabel="epoch", ylabel="sum of squared errors")
        axes.legend()

    return Outcome(
        lines=[
            f"A 2-{hidden}-1 network learns XOR, with rate {rate:g} and momentum {momentum:g}.",
            f"Its gradients differ from finite differences by at most {gap:.0e}.",
            f"Epochs to a sum of squared errors under {SOLVED}, from the same {STARTS} random starts:",
            *(
                f"  {name:23} median {f'{median:.0f}' if median <= epochs else f'over {epochs}':>5}; "
                f"{solved[name]:2} of {STARTS} get there"
                for name, median in medians.items()
            ),
            f"For 00, 01, 10 and 11, a network with {quickest} answers {', '.join(f'{y:z.2f}' for y in answers)}.",
        ],
        best={"variant": quickest, "weights": network.readable(best), "outputs": answers},
        fitness=-float(errors.min()),
        goal="every variant learns XOR from most starts",
        goal_met=max(medians.values()) <= epochs,
        draw=draw,
        fields={
            "gradient_gap": gap,
            "starts": STARTS,
            "variants": {name: {"median_epochs": medians[name], "solved": solved[name]} for name in VARIANTS},
        },
    )
