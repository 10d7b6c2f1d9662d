"""The response against the specification, and the course of the run."""

import numpy as np

from kbopt.examples import Figure, Reals
from kbopt.examples.filter.search import Search
from kbopt.examples.filter.specification import (
    HERTZ,
    LEAK_VOLTS,
    PASS_HERTZ,
    PASS_VOLTS,
    RIPPLE_VOLTS,
    STOP_HERTZ,
    excess,
    worst,
)

LOWEST_VOLTS, HIGHEST_VOLTS = 1e-7, 5.0
FORBIDDEN = "#f3d9d6"


def draw(search: Search, volts: Reals, fine_hertz: Reals, fine_volts: Reals, figure: Figure) -> None:
    figure.set_size_inches(10, 6)
    (whole, errors), (passband, unsimulated) = figure.subplots(2, 2, width_ratios=(3, 2))
    missed = excess(volts) > 1
    for axes in (whole, passband):
        below, above = (LOWEST_VOLTS, PASS_VOLTS - RIPPLE_VOLTS), (PASS_VOLTS + RIPPLE_VOLTS, HIGHEST_VOLTS)
        axes.fill_between((HERTZ[0], PASS_HERTZ), *below, color=FORBIDDEN, label="outside the specification")
        axes.fill_between((HERTZ[0], PASS_HERTZ), *above, color=FORBIDDEN)
        axes.fill_between((STOP_HERTZ, HERTZ[-1]), LEAK_VOLTS, HIGHEST_VOLTS, color=FORBIDDEN)
        axes.plot(fine_hertz, fine_volts, linewidth=1)
        axes.plot(HERTZ, volts, ".", color="C0", markersize=4, label=f"the {len(HERTZ)} frequencies")
        if missed.any():
            axes.plot(HERTZ[missed], volts[missed], "x", color="C3", markersize=5, label=f"{missed.sum()} missed")
        axes.set(xscale="log", xlabel="hertz", ylabel="volts across the load")
    whole.set(title="Response", yscale="log", xlim=HERTZ[[0, -1]], ylim=(LOWEST_VOLTS, HIGHEST_VOLTS))
    whole.legend(loc="lower left")
    reach = max(2 * RIPPLE_VOLTS, 1.1 * worst(fine_volts, fine_hertz).ripple)
    passband.set(
        title="Passband", xlim=(HERTZ[0], 1.5 * PASS_HERTZ), ylim=(PASS_VOLTS - reach, PASS_VOLTS + RIPPLE_VOLTS * 2)
    )

    generations = np.arange(len(search.errors))
    errors.plot(generations, search.errors, clip_on=False)
    errors.set(title="Least error")
    unsimulated.plot(generations, 100 * search.unsimulated, clip_on=False)
    unsimulated.set(title="Circuits that cannot be simulated", ylabel="% of the population")
    for axes in (errors, unsimulated):
        axes.set(xlabel="generation", xlim=(0, max(search.generation, 1)), ylim=(0, None))
        axes.locator_params(axis="x", integer=True)
