"""A test on unseen text: search again without the held-out counts, then score on them alone."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np

from kbopt.cost.frequencies import frequencies
from kbopt.cost.model import Model
from kbopt.cost.score import score, score_standard
from kbopt.errors import InputError
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import DEFAULT_STANDARD, load_layout, published_names
from kbopt.optimizer.result import Result
from kbopt.text.counts import Counts

# Student's t at 95%, one-sided, for two to five folds.
_CRITICAL_T = {2: 6.314, 3: 2.920, 4: 2.353, 5: 2.132}


@dataclass(frozen=True)
class Trial:
    layout: Layout
    """Found without the held-out counts, so it need not be the result's layout."""
    searched: Counts
    held_out: Counts
    searched_ratio: float
    held_out_ratio: float
    moved_keys: int
    """How many keys the result changes in the layout that the typist knows."""
    repeated_keys: int
    """How many of those the trial changes in the same way."""


@dataclass(frozen=True)
class Verdict:
    """A result against the best published layout that the run could have returned."""

    published: str
    is_same: bool
    gain: float | None = None
    """The share of the published layout's cost that the trial saves on the held-out text."""
    beats: bool = False
    """Whether that is more than chance."""


@dataclass(frozen=True)
class Checks:
    trial: Trial | None
    verdict: Verdict | None


def check(
    result: Result,
    progress: Callable[[str], None],
    *,
    always_try: bool = True,
    ahead: Future[Layout | None] | None = None,
) -> Checks:
    """Without `always_try`, the second search is run only if the verdict needs it. `ahead` is one that has begun."""
    rival = published_rival(result)
    is_same = rival and not result.changed_keys(rival)
    trial = held_out_trial(result, progress, ahead) if always_try or (rival and not is_same) else None
    if rival is None:
        return Checks(trial, None)
    if is_same or trial is None:
        return Checks(trial, Verdict(rival.name, bool(is_same)))
    gain, beats = held_out_gain(trial.layout, rival, result.corpus.folds, result.model)
    return Checks(trial, Verdict(rival.name, False, gain, beats))


def held_out_trial(
    result: Result, progress: Callable[[str], None], ahead: Future[Layout | None] | None = None
) -> Trial | None:
    """None if the text has no held-out part, or if either part gives the model nothing to score."""
    if (held_out := result.corpus.held_out) is None:
        return None
    # Imported here, so that a report with no trial does not wait for numba.
    from kbopt.optimizer.second_search import SecondSearch

    searched, model = result.corpus.counts - held_out, result.model
    search = SecondSearch(result.corpus, model, result.settings, result.constraints, result.blend)
    if (layout := ahead.result() if ahead else search.now(progress)) is None:
        return None
    baselines = [score_standard(part, model)["total"] for part in (searched, held_out)]
    costs = [score(layout, part, model)["total"] for part in (searched, held_out)]
    moved = result.changed_keys(result.known_layout)
    repeated = sum(layout.get(key) == result.layout.get(key) for key in moved)
    return Trial(layout, searched, held_out, costs[0] / baselines[0], costs[1] / baselines[1], len(moved), repeated)


def published_rival(result: Result) -> Layout | None:
    """The cheapest published layout that meets the run's keycaps, keyboard and constraints."""
    from kbopt.optimizer.task import make_task

    model = result.model
    needed = set(result.known_layout.chars.values()) - set(load_layout(DEFAULT_STANDARD).chars.values())
    # The published layouts type what the default standard does, and a typist must lose no letter by taking one.
    if any(len(char) == 1 and char.isalpha() for char in needed):
        return None
    if not (layouts := [each for each in map(load_layout, published_names()) if each.speaks(model.standard.language)]):
        return None
    try:
        task = make_task(result.counts, model, result.constraints)
    except InputError:
        return None  # A stored result still gets its report, whatever a later release makes of its constraints.
    rivals = [layout for layout in layouts if task.slots_in(layout) is not None and _is_on_board(layout, model)]
    return min(rivals, key=lambda layout: score(layout, result.counts, model)["total"], default=None)


def _is_on_board(layout: Layout, model: Model) -> bool:
    return model.keyboard.reachable(layout.chars) >= set(model.counted)


def held_out_gain(layout: Layout, rival: Layout, folds: Sequence[Counts], model: Model) -> tuple[float, bool]:
    """The share of `rival`'s cost that `layout` saves, and whether the folds agree on that beyond chance.

    A fold is the unit, since the words of one run of text are not independent. Folds differ in size, so this is the
    standard error of a ratio of sums.
    """
    folds = [fold for fold in folds if _counts_any(fold, model)]
    sizes = np.array([frequencies(fold, model).total for fold in folds])
    own, other = (sizes * [score(each, fold, model)["total"] for fold in folds] for each in (layout, rival))
    gain = float((other - own).sum() / other.sum())
    if len(folds) < min(_CRITICAL_T):
        return gain, False
    error = math.sqrt(((other - own - gain * other) ** 2).sum() * len(folds) / (len(folds) - 1)) / other.sum()
    return gain, bool(gain > _CRITICAL_T[len(folds)] * error)


def _counts_any(fold: Counts, model: Model) -> bool:
    return any(n for char, n in zip(fold.alphabet.chars, fold.singles, strict=False) if char in model.counted)
