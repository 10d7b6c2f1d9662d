"""Typing time, estimated from measured intervals between presses. benchmarks/typing_time.py fits the coefficients."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbopt.cost.metrics import same_finger
from kbopt.cost.model import Model
from kbopt.cost.score import key_table, strokes
from kbopt.cost.terms import finger_travel, lateral_stretch, rows_jumped
from kbopt.files import DATA, Schema
from kbopt.keyboard.geometry import Key
from kbopt.keyboard.layout import Layout
from kbopt.search.problem import Floats
from kbopt.text.counts import Counts, Occurrences

FITS_FILE = DATA / "timing.json"

MOVES: dict[str, Callable[[Key, Key], float]] = {
    "same_key": lambda a, b: a.shares_finger(b) and a is b,
    "same_finger": same_finger,
    "other_finger": lambda a, b: a.shares_hand(b) and not a.shares_finger(b),
    "jump": rows_jumped,
    "travel": finger_travel,
    "stretch": lateral_stretch,
}
LANDINGS: dict[str, Callable[[Key], float]] = {
    # The number row was not measured. Leaving it out would make it as quick as the home row.
    "bottom_row": lambda key: key.row in ("bottom", "number"),
    "top_row": lambda key: key.row == "top",
    "ring": lambda key: key.finger == "ring",
    "little": lambda key: key.finger == "little",
    "left_hand": lambda key: key.hand == "left",
}
SIGMAS = 1.96
"""To each side, for an interval of 95%."""


class Fit(Schema):
    """An interval is `base_ms` × exp(the sum of each term's amount × its coefficient)."""

    base_ms: float
    coefficients: dict[str, float]
    covariance: list[list[float]]
    """Of the coefficients: over resampled typists, where the data is at hand."""


class Fits(Schema):
    credit: str
    mean_ms: float
    """The mean interval between two letters."""
    fits: dict[str, Fit]
    """The first gives the estimate."""


class Guess(NamedTuple):
    """What the intervals do not tell, since they have neither Shift nor Space. docs/model.md gives the reasons."""

    modifier_ms: float = 155
    space: float = 1.0
    """An interval beside a space, in mean intervals."""
    lands_after_space: bool = False
    """Whether a key that is slow to reach is also slow after a space."""


OTHER_GUESSES = tuple(Guess(*values) for values in product((130, 180), (0.75, 1.5), (True, False)))


class TimeRatio(NamedTuple):
    """A practised typist's time on a layout, divided by that on another."""

    estimate: float
    low: float
    high: float


class _Intervals(NamedTuple):
    """One entry for each pair of characters or gaps that occurs."""

    occurrences: Occurrences
    amounts: dict[str, Floats]
    beside_space: NDArray[np.bool_]
    modifiers: Occurrences


@cache
def load_fits() -> Fits:
    return Fits.model_validate_json(FITS_FILE.read_bytes())


def time_ratio(layout: Layout, against: Layout, counts: Counts, model: Model) -> TimeRatio:
    """The range spans the 95% intervals of every fit under every guess.

    The model gives the keyboard. Every counted character that both layouts type is timed, whether
    or not it is one of the model's symbols; any other is a gap to both.
    """
    sides = [(each, model.for_layout(each)) for each in (layout, against)]
    typed = [used.keyboard.reachable(each.chars) for each, used in sides]
    chars = [char for char in counts.alphabet.chars if all(char in found for found in typed)]
    ours, theirs = (_intervals(each, chars, counts, used) for each, used in sides)

    def ratio(fit: Fit, guess: Guess) -> TimeRatio:
        (time, slope), (their_time, their_slope) = _time(ours, fit, guess), _time(theirs, fit, guess)
        # The delta method, on the logarithm of the ratio.
        change = slope - their_slope
        margin = float(np.exp(SIGMAS * np.sqrt(change @ fit.covariance @ change)))
        middle = time / their_time
        return TimeRatio(middle, middle / margin, middle * margin)

    ratios = [ratio(fit, guess) for fit in load_fits().fits.values() for guess in (Guess(), *OTHER_GUESSES)]
    return TimeRatio(ratios[0].estimate, min(each.low for each in ratios), max(each.high for each in ratios))


def _intervals(layout: Layout, chars: Sequence[str], counts: Counts, model: Model) -> _Intervals:
    places = [stroke.place for stroke in strokes(layout, chars, model)]
    names = [place.key for place in places]
    keys, gap = [model.keyboard.keys[name] for name in names], len(chars)
    number = np.array([*(chars.index(char) if char in chars else gap for char in counts.alphabet.chars), gap])
    # Each press is the middle of one trigram, and is charged the interval that leads up to it.
    leading = counts.trigrams.sum(axis=2)
    before, after = np.nonzero(leading)
    first, second = number[before], number[after]
    is_space = np.array([*(key.hand == "neither" for key in keys), True])
    # The gap comes last, and incurs no term.
    found = {
        name: np.pad(key_table(amount, names, model.keyboard), (0, 1))[first, second] for name, amount in MOVES.items()
    }
    found |= {name: np.array([*map(amount, keys), 0.0])[second] for name, amount in LANDINGS.items()}
    modifiers = np.array([*(len(place.level.modifiers) for place in places), 0])
    return _Intervals(leading[before, after], found, is_space[first] | is_space[second], modifiers[second])


def _time(intervals: _Intervals, fit: Fit, guess: Guess) -> tuple[float, Floats]:
    """The whole time, and the slope of its logarithm in each coefficient."""
    incurred = np.array([intervals.amounts[name] for name in fit.coefficients])
    if not guess.lands_after_space:
        incurred = np.where(intervals.beside_space, 0.0, incurred)
    base_ms = np.where(intervals.beside_space, guess.space * load_fits().mean_ms, fit.base_ms)
    spent = intervals.occurrences * base_ms * np.exp(list(fit.coefficients.values()) @ incurred)
    total = float(spent.sum() + guess.modifier_ms * (intervals.occurrences @ intervals.modifiers))
    return total, incurred @ spent / total
