"""Whether a result is worth having instead of a published layout."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from kbopt.cost.evaluator import Evaluator
from kbopt.errors import InputError
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import published_names, read_layout
from kbopt.optimizer.result import Result
from kbopt.text.changes import untyped_letters
from kbopt.text.corpus import DEFAULT_CORPUS
from kbopt.text.saved import builtin_counts

# Student's t at 95%, one-sided, for two to five folds.
_CRITICAL_T = {2: 6.314, 3: 2.920, 4: 2.353, 5: 2.132}
# A published layout that costs this much more, even on the text that it was made for, is no choice for anyone.
_CLEAR_GAIN = 0.005


@dataclass(frozen=True)
class Verdict:
    published: str
    is_same: bool
    gain: float | None = None
    """The share of the published layout's cost that the trial saves on the held-out text."""
    beats: bool = False
    """Whether that is more than chance, or `general_gain` settles it."""
    general_gain: float | None = None
    """The share that the result saves on general Persian, if that is clear and the held-out text shows too little."""


def verdict_on(result: Result) -> Verdict | None:
    """None if no published layout would do for this user."""
    if (rival := published_rival(result)) is None:
        return None
    if not result.changed_keys(rival) and math.isclose(result.evaluator.ratio(result.layout, rival), 1):
        return Verdict(rival.name, True)
    gain, beats = held_out_gain(result.trial.layout, rival, result.evaluator) if result.trial else (None, False)
    if not beats and (general_gain := _general_gain(result, rival)) > _CLEAR_GAIN:
        return Verdict(rival.name, False, gain, True, general_gain)
    return Verdict(rival.name, False, gain, beats)


def _general_gain(result: Result, rival: Layout) -> float:
    with suppress(InputError):  # The result lacks a symbol that its own text did without.
        return 1 - result.evaluator.on(builtin_counts(DEFAULT_CORPUS)).ratio(result.layout, rival)
    return 0.0


def published_rival(result: Result) -> Layout | None:
    """The cheapest published layout that fits the run's keyboard and meets its constraints, whatever its keycaps."""
    evaluator, model = result.evaluator, result.model
    # A typist must lose no letter by taking one.
    typed = Counter(char for char in result.known_layout.chars.values() if len(char) == 1)
    letters = set().union(*untyped_letters(typed, model.alphabet))
    costs = []
    for layout in map(read_layout, published_names()):
        if layout.speaks(model.standard.language) and letters <= set(layout.chars.values()):
            with suppress(InputError):  # It cannot type the text, or has no ratio under this model.
                typing = evaluator.typing(layout)
                if typing.model.keyboard == model.keyboard and result.constraints.are_met_by(typing):
                    costs.append((typing.cost["total"], layout))
    return min(costs, key=lambda each: each[0])[1] if costs else None


def held_out_gain(layout: Layout, rival: Layout, evaluator: Evaluator) -> tuple[float, bool]:
    """The share of `rival`'s cost that `layout` saves, and whether the folds agree on that beyond chance.

    A fold is the unit, since the words of one run of text are not independent. Folds differ in size, so this is the
    standard error of a ratio of sums.
    """
    spent = []
    for fold in map(evaluator.fitted(layout, rival).on, evaluator.corpus.folds):
        with suppress(InputError):  # It has nothing that the model counts.
            spent.append([each.text.total * each.cost["total"] for each in map(fold.typing, (layout, rival))])
    own, other = np.reshape(spent, (-1, 2)).T
    gain = float((other - own).sum() / other.sum()) if spent else 0.0
    if len(spent) < min(_CRITICAL_T):
        return gain, False
    error = math.sqrt(((other - own - gain * other) ** 2).sum() * len(spent) / (len(spent) - 1)) / other.sum()
    return gain, bool(gain > _CRITICAL_T[len(spent)] * error)
