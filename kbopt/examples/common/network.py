"""A feed-forward network as one matrix. A stack of such matrices is a population, and all of it runs at once.

Each row is a neuron, and the last is the output. The columns are what a neuron can listen to: a constant 1 for its
bias, the inputs, then the neurons. It hears only those before it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kbopt.examples import Reals
from kbopt.ga.population import Mask

CASES = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
OR, AND, XOR = np.array([[0.0, 1.0, 1.0, 1.0], [0.0, 0.0, 0.0, 1.0], [0.0, 1.0, 1.0, 0.0]])
SOLVED = 0.001
"""A network has learned its cases when its sum of squared errors is under this."""


class Activation(NamedTuple):
    output: Callable[[Reals], Reals]
    slope: Callable[[Reals], Reals]
    """In terms of the output."""


def sigmoid(total: Reals) -> Reals:
    return 0.5 + 0.5 * np.tanh(total / 2)  # 1 / (1 + exp(-total)), in a form that cannot overflow.


SIGMOID = Activation(sigmoid, lambda output: output * (1 - output))
TANH = Activation(lambda total: 1.7 * np.tanh(0.7 * total), lambda output: 0.7 * (1.7 - output**2 / 1.7))


def with_bias(cases: Reals) -> Reals:
    return np.insert(cases, 0, 1.0, axis=-1)


def all_links(inputs: int, neurons: int) -> Mask:
    """Every link that runs forward."""
    return np.tri(neurons, 1 + inputs + neurons, inputs, dtype=np.bool_)


def layered_links(inputs: int, hidden: int) -> Mask:
    """The inputs feed one hidden layer, which feeds the output."""
    links = all_links(inputs, hidden + 1)
    links[:-1, 1 + inputs :] = links[-1, 1 : 1 + inputs] = False
    return links


def signals(weights: Reals, cases: Reals, activation: Activation) -> Reals:
    """What each column sends in each case, shaped (..., columns, cases)."""
    first = 1 + cases.shape[1]
    sent = np.zeros((*weights.shape[:-2], weights.shape[-1], len(cases)))
    sent[..., 0, :], sent[..., 1:first, :] = 1, cases.T
    for neuron in range(weights.shape[-2]):
        sent[..., first + neuron, :] = activation.output((weights[..., neuron, None, :] @ sent)[..., 0, :])
    return sent


def outputs(weights: Reals, cases: Reals, activation: Activation) -> Reals:
    return signals(weights, cases, activation)[..., -1, :]


def squared_error(answers: Reals, targets: Reals) -> Reals:
    return np.asarray(((answers - targets) ** 2).sum(axis=-1))


def readable(weights: Reals) -> dict[str, dict[str, float]]:
    """One network's links by name: x1, x2… are inputs, h1, h2… hidden neurons, and y the output."""
    neurons = [*(f"h{number}" for number in range(1, len(weights))), "y"]
    columns = ["bias", *(f"x{number}" for number in range(1, weights.shape[1] - len(weights))), *neurons]
    return {
        neuron: {column: float(weight) for column, weight in zip(columns, row, strict=True) if weight}
        for neuron, row in zip(neurons, weights, strict=True)
        if row.any()
    }
