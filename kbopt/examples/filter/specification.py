"""What the filter must do, and how far a response is from that."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbopt.examples import Reals

SOURCE_VOLTS = 2.0
OHMS = 1000.0
"""Of the source, and of the load."""

PASS_HERTZ, PASS_VOLTS, RIPPLE_VOLTS = 1000.0, 1.0, 0.03
STOP_HERTZ, LEAK_VOLTS = 2000.0, 0.001

DECADES, PER_DECADE = 5, 20


def sweep(per_decade: int) -> Reals:
    """Frequencies from 1 Hz, as SPICE spaces them."""
    return np.array([10 ** (step / per_decade) for step in range(DECADES * per_decade + 1)])


def _bands(hertz: Reals) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    # No frequency is on the stopband's edge. To start at 2,239 Hz would ask too little, so it starts at 1,995.
    return hertz <= PASS_HERTZ, hertz >= hertz[hertz <= STOP_HERTZ].max()


HERTZ = sweep(PER_DECADE)
_IDEAL = np.select(_bands(HERTZ), [PASS_VOLTS, 0.0])
_ALLOWED = np.select(_bands(HERTZ), [RIPPLE_VOLTS, LEAK_VOLTS], np.inf)


def excess(volts: Reals) -> Reals:
    """At each frequency, the deviation as a multiple of the one allowed; 1 where that is kept."""
    return np.asarray(np.maximum(np.abs(volts - _IDEAL) / _ALLOWED, 1.0))


def error(volts: Reals) -> Reals:
    """For each response, the sum of log(excess): 0 just when it meets the specification, and inf if it has a NaN.

    In volts, a leak ten times too large would hardly count beside a small ripple.
    """
    total = np.log(excess(volts)).sum(axis=-1)
    return np.where(np.isnan(total), np.inf, total)


class Worst(NamedTuple):
    """The largest deviation in each band, in volts."""

    ripple: float
    leak: float

    @property
    def shortfall(self) -> "Worst":
        return Worst(max(self.ripple - RIPPLE_VOLTS, 0.0), max(self.leak - LEAK_VOLTS, 0.0))


def worst(volts: Reals, hertz: Reals = HERTZ) -> Worst:
    passband, stopband = _bands(hertz)
    return Worst(float(np.abs(volts[passband] - PASS_VOLTS).max()), float(volts[stopband].max()))
