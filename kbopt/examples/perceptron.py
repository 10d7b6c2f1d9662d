"""One neuron learns OR step by step, learns AND with a bias, and fails on XOR.

After each case, every weight moves by rate × error × its input. The neuron answers by the side of a line that a case
lies on, so it can learn only what a line can divide.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kbopt.examples import Figure, Outcome, Reals
from kbopt.examples.common.network import AND, CASES, OR, XOR, sigmoid, with_bias

FIRST, RATE, EPOCHS = (-0.2, 0.4), 0.2, 200
GATES = {"OR": OR, "AND": AND, "XOR": XOR}
ACTIVATIONS: dict[str, Callable[[Reals], Reals]] = {
    "step": lambda total: np.heaviside(total, 0),
    "sigmoid": sigmoid,
    "linear threshold": lambda total: np.clip(total, 0, 1),
}


class Step(NamedTuple):
    epoch: int
    inputs: Reals
    target: float
    total: float
    output: float
    weights: Reals
    """After the step."""


class Lesson(NamedTuple):
    steps: list[Step]
    right: int
    """How many cases the last weights get right. An output over a half counts as 1."""

    @property
    def epochs(self) -> int | None:
        return self.steps[-1].epoch if self.right == len(CASES) else None


def train(weights: Reals, cases: Reals, targets: Reals, activation: Callable[[Reals], Reals]) -> Lesson:
    """Go through the cases until an epoch has no wrong answer."""
    steps = []
    for epoch in range(1, EPOCHS + 1):
        for inputs, target in zip(cases, targets, strict=True):
            total = weights @ inputs
            output = float(activation(total))
            weights = weights + RATE * (target - output) * inputs
            steps.append(Step(epoch, inputs, target, float(total), output, weights))
        # A smooth activation moves the weights even when it is right, so the last ones are checked too.
        right = int(((activation(cases @ weights) > 0.5) == targets).sum())
        if right == len(cases) and all((step.output > 0.5) == step.target for step in steps[-len(cases) :]):
            break
    return Lesson(steps, right)


def table_row(step: Step) -> str:
    (x1, x2), (w1, w2) = step.inputs, step.weights
    return (
        f"  {step.epoch:5}  {x1:2.0f} {x2:2.0f}  {step.target:6.0f}  {step.total:z4.1f}  {step.output:6.0f}"
        f"  {step.target - step.output:5.0f}  {w1:z5.1f} {w2:z5.1f}"
    )


def run(rng: Generator) -> Outcome:
    worked = train(np.array(FIRST), CASES, OR, ACTIVATIONS["step"])
    first = rng.uniform(-0.5, 0.5, 3)
    lessons = {
        gate: {name: train(first, with_bias(CASES), targets, activation) for name, activation in ACTIVATIONS.items()}
        for gate, targets in GATES.items()
    }
    epochs = {gate: {name: lesson.epochs for name, lesson in row.items()} for gate, row in lessons.items()}

    def draw(figure: Figure) -> None:
        x1, x2 = np.meshgrid(*[np.linspace(-0.5, 1.5, 201)] * 2)
        for axes, (gate, targets) in zip(figure.subplots(1, 3, sharey=True), GATES.items(), strict=True):
            lesson = lessons[gate]["step"]
            bias, w1, w2 = lesson.steps[-1].weights
            axes.contourf(x1, x2, bias + w1 * x1 + w2 * x2, levels=[0, np.inf], colors=["#cfe3f3"])
            for target, colour in enumerate(("white", "C0")):
                axes.scatter(*CASES[targets == target].T, s=90, c=colour, edgecolors="C0", label=f"target {target}")
            axes.set(title=f"{gate}: {lesson.right} of 4 right", xlabel="x1", xticks=[0, 1], yticks=[0, 1])
            axes.set_aspect("equal")
        figure.axes[0].set_ylabel("x2")
        figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2)
        figure.suptitle("A step neuron with a bias answers 1 in the shaded part")

    return Outcome(
        lines=[
            f"OR from weights {FIRST}, with rate {RATE}, no bias, and output 1 when the sum exceeds 0:",
            "  epoch  x1 x2  target   sum  output  error  new weights",
            *map(table_row, worked.steps),
            f"With a bias and random first weights, the first epoch with no error, in up to {EPOCHS}:",
            " " * 5 + "".join(f"  {name:>7}" for name in ACTIVATIONS),
            *(
                f"  {gate:3}" + "".join(f"  {count or 'never':>{max(len(name), 7)}}" for name, count in row.items())
                for gate, row in epochs.items()
            ),
            "No line divides the cases of XOR. That takes a hidden layer: see the backprop example.",
        ],
        best={"gate": "OR", "weights": worked.steps[-1].weights},
        fitness=worked.right,
        goal="every activation learns OR and AND, and none learns XOR",
        goal_met=all([*epochs["OR"].values(), *epochs["AND"].values()]) and not any(epochs["XOR"].values()),
        draw=draw,
        fields={"worked": [step._asdict() for step in worked.steps], "epochs": epochs},
    )
