"""Which layout the page leads to."""

import json
from types import SimpleNamespace

import pytest

from kbopt.app.advice import advice
from kbopt.app.routes import PACKAGE
from kbopt.optimizer.verdict import Verdict

WORDS = json.loads((PACKAGE / "app" / "source" / "strings.json").read_text("utf-8"))["en"]


def rival(*arguments):
    return Verdict("kbopt-15", False, *arguments)


def goal(verdict, gain, changes):
    stages = [{"changes": range(changes)}]
    return SimpleNamespace(outcome=SimpleNamespace(verdict=verdict), gain=gain, stages=lambda: stages)


@pytest.mark.parametrize(
    ("verdict", "gain", "changes", "reason", "advised"),
    [
        (None, 0.1, 6, "noRival", "own"),
        (None, -0.04, 6, "noGain", None),
        (Verdict("kbopt-15", True), 0.2, 15, "isPublished", "own"),
        (rival(), 0.21, 15, "tooShort", "published"),
        (rival(0.02), 0.21, 15, "mayBeChance", "published"),
        (rival(-0.02), 0.21, 15, "loses", "published"),
        (rival(0.02, True), 0.21, 17, "beats", "own"),
        (rival(0.02, True), 0.19, 15, "isWorse", "published"),
        (rival(0.006, True), 0.21, 15, "beats", "own"),
        (rival(0.006, True), 0.21, 17, "moreToLearn", "published"),
        (rival(None, True, 0.006), 0.21, 17, "moreToLearn", "published"),
        (rival(None, True, 0.02), 0.21, 17, "beatsInGeneral", "own"),
    ],
)
def test_the_advice_weighs_the_verdict_the_gain_and_what_there_is_to_learn(verdict, gain, changes, reason, advised):
    given = advice(goal(verdict, gain, changes), goal(verdict, 0.2, 15))
    assert (given["reason"], given["advised"], reason in WORDS) == (reason, advised, True)


def test_a_published_layout_that_gains_nothing_is_not_offered():
    given = advice(goal(rival(), 0.002, 6), goal(rival(), -0.01, 6))
    assert (given["advised"], given["gains"]) == (None, {})
