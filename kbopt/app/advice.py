"""Which layout the page leads its user to: the one that was found, a published one, or the one that they know."""

from kbopt.app.refusals import Facts
from kbopt.app.takeaways import Goal

# Of the published layout's cost. A smaller saving is not worth more to learn.
_SMALL_SAVING = 0.01
# Of the known layout's cost. Less is shown as 0.0%.
_LEAST_GAIN = 0.0005


def advice(own: Goal, published: Goal) -> Facts:
    """The run's verdict, which weighs costs alone, and what there is to learn. Its `reason` names the page's words."""
    verdict = own.outcome.verdict
    saving = (verdict.general_gain or verdict.gain) if verdict else None
    if verdict is None or verdict.is_same:
        reason, advised = "isPublished" if verdict else "noRival", own
    elif own.gain < published.gain:  # The held-out text judges a whole search, and this one may have been stopped.
        reason, advised = "isWorse", published
    elif saving is None:
        reason, advised = "tooShort", published
    elif not verdict.beats:
        reason, advised = "mayBeChance" if saving > 0 else "loses", published
    elif saving < _SMALL_SAVING and published.gain >= _LEAST_GAIN and _to_learn(published) < _to_learn(own):
        reason, advised = "moreToLearn", published
    else:
        reason, advised = "beatsInGeneral" if verdict.general_gain else "beats", own
    is_gain = advised.gain >= _LEAST_GAIN
    return {
        "reason": reason if is_gain else "noGain",
        "advised": ("own" if advised is own else "published") if is_gain else None,
        "published": verdict and verdict.published,
        "saving": saving,
        # Only a choice that is worth making.
        "gains": {"own": own.gain, "published": published.gain}
        if verdict and not verdict.is_same and published.gain >= _LEAST_GAIN
        else {},
    }


def _to_learn(goal: Goal) -> int:
    """A letter that moves twice counts twice."""
    return sum(len(stage["changes"]) for stage in goal.stages())
