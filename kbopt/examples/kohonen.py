"""A 3 × 3 Kohonen map unfolds over nine points, with no teacher.

The neuron nearest to a point wins it and moves toward it, and pulls along its neighbours on the map. A wide
neighbourhood puts the map in order; as it shrinks to the winner alone, each neuron settles on a point of its own.
"""

from typing import Annotated

import numpy as np
from numpy.random import Generator

from kbopt.examples import Figure, Option, Outcome, Reals
from kbopt.ga.population import Indices

SIDE = 3
PLACES = np.indices((SIDE, SIDE)).reshape(2, -1).T
"""Each neuron's row and column on the map."""
RATES, RADII = (0.5, 0.1), (2.0, 0.2)
"""In the first epoch and the last."""


def winners(weights: Reals, points: Reals) -> Indices:
    return np.asarray(((points[..., None, :] - weights) ** 2).sum(axis=-1).argmin(axis=-1))


def learn(weights: Reals, point: Reals, rate: float, radius: float) -> Reals:
    apart = ((PLACES - PLACES[winners(weights, point)]) ** 2).sum(axis=1, keepdims=True)
    return np.asarray(weights + rate * np.exp(-apart / (2 * radius**2)) * (point - weights))


def in_grid_order(neurons: Indices) -> bool:
    """Whether the points' neurons lie as the points do, on a map that may be turned or mirrored."""
    grid = np.arange(SIDE**2).reshape(SIDE, SIDE)
    return any(np.array_equal(neurons, np.rot90(side, turns).ravel()) for side in (grid, grid.T) for turns in range(4))


def run(
    rng: Generator,
    epochs: Annotated[int, Option("Each shows every point once.", least=1, most=10_000)] = 100,
) -> Outcome:
    points = (PLACES + 0.5) / SIDE + rng.uniform(-0.05, 0.05, PLACES.shape)
    first = weights = rng.random(PLACES.shape)
    for rate, radius in zip(np.geomspace(*RATES, epochs), np.geomspace(*RADII, epochs), strict=True):
        for point in rng.permutation(points):
            weights = learn(weights, point, rate, radius)
    maps = {"before": first, "after": weights}
    won = {when: winners(neurons, points) for when, neurons in maps.items()}
    gaps = {when: float(np.linalg.norm(points - maps[when][won[when]], axis=1).mean()) for when in maps}
    # As the plot shows them: x to the right, y upward.
    pictures = {when: np.rot90(won[when].reshape(SIDE, SIDE) + 1) for when in maps}

    def draw(figure: Figure) -> None:
        for axes, (when, neurons) in zip(figure.subplots(1, 2), maps.items(), strict=True):
            grid = neurons.reshape(SIDE, SIDE, 2)
            for line in (*grid, *grid.swapaxes(0, 1)):
                axes.plot(*line.T, color="C0", linewidth=1)
            axes.scatter(*points.T, s=170, facecolors="none", edgecolors="C1", label="points")
            axes.scatter(*neurons.T, s=25, label="neurons, joined to their neighbours on the map")
            for number, neuron in enumerate(neurons, 1):
                axes.annotate(str(number), neuron, xytext=(7, 7), textcoords="offset points")
            axes.set(title=when.capitalize(), xlabel="input 1", ylabel="input 2", aspect="equal")
            axes.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05))
        figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2)

    return Outcome(
        lines=[
            "Nine points lie roughly in a grid. The map's neurons, 1 2 3 / 4 5 6 / 7 8 9, start at random.",
            f"The neuron that wins each point, before and after {epochs} epochs with a shrinking neighbourhood:",
            *(
                f"  {' '.join(map(str, before))}     {' '.join(map(str, after))}"
                for before, after in zip(*pictures.values(), strict=True)
            ),
            f"The mean distance from a point to its neuron goes from {gaps['before']:.3f} to {gaps['after']:.3f}.",
            "Nothing tells the map which way is up, so it may end turned or mirrored.",
        ],
        best=weights.reshape(SIDE, SIDE, 2),
        fitness=-gaps["after"],
        goal="each point gets its own neuron, in grid order",
        goal_met=in_grid_order(won["after"]),
        draw=draw,
        fields={"points": points, "winners": won["after"] + 1, "mean_distance": gaps},
    )
