"""Which parts of a text are held out. Neighbouring sentences share their topic, so only long runs are a fair test.

The text is cut into periods of five runs. The middle run of each is held out, and goes to the next fold in turn. The
runs of the nth period have n times the first one's length, so that even a short text holds something out.
"""

from math import isqrt
from typing import NamedTuple

FOLDS = 5
KEPT = 0
"""The part that is not held out. The folds are the parts from 1 up."""

_FIRST_RUN, _RUNS = 400, 5


class Run(NamedTuple):
    part: int
    length: int
    end: int


def run_at(position: int) -> Run:
    """The run that holds the symbol at this position, counted through all the files that have been read."""
    first_period = _RUNS * _FIRST_RUN
    earlier = (isqrt(8 * (position // first_period) + 1) - 1) // 2  # The inverse of a triangular number.
    start, length = first_period * earlier * (earlier + 1) // 2, _FIRST_RUN * (earlier + 1)
    number = (position - start) // length
    return Run(1 + earlier % FOLDS if number == _RUNS // 2 else KEPT, length, start + (number + 1) * length)
