"""A plan: its stages, and what changes in each."""

from dataclasses import dataclass
from typing import NamedTuple

from kbopt.cost.model import Model
from kbopt.cost.score import model_for, score, score_standard, scorer
from kbopt.errors import InputError
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.plan.order import State, best_order
from kbopt.plan.transition import Transition
from kbopt.text.corpus import Corpus

# Systems cut a long name in their menus, and the stage's number has to survive that.
_NAME_LENGTH = 44
# Keys that gain nothing, such as digits, change as late as they can, and so together.
_TIE_BREAK = 1e-12


class Change(NamedTuple):
    """A character that has a new place."""

    char: str
    old: Place | None
    new: Place
    waits: bool
    """Whether a later stage moves it again."""


@dataclass(frozen=True)
class Stage:
    layout: Layout
    ratio: float


@dataclass(frozen=True)
class Plan:
    start: Stage
    stages: tuple[Stage, ...]
    model: Model
    corpus: Corpus

    @property
    def layouts(self) -> list[Layout]:
        """By the number of their stage, with the start as 0."""
        return [stage.layout for stage in (self.start, *self.stages)]

    def changes(self, number: int) -> tuple[list[Change], list[Change]]:
        """What that stage does on the plain level, and on the others."""
        before, after, target = (self.layouts[index].chars for index in (number - 1, number, -1))
        changes = []
        for place, char in after.items():
            if before.get(place) != char:
                places = [old for old in before if before[old] == char]
                old = min(places, key=lambda old: (after.get(old) == char, len(old.level.modifiers)), default=None)
                changes.append(Change(char, old, place, target.get(place) != char))
        plain = [change for change in changes if change.new.level is Level.PLAIN]
        return plain, [change for change in changes if change not in plain]


def make_plan(start: Layout, target: Layout, corpus: Corpus, model: Model, size: int) -> Plan:
    """The stages from `start` to `target`, each of which changes at most `size` plain keys."""
    if size < 2:
        raise InputError("`stage`: a character that moves changes two keys; give 2 or more.")
    if start.chars == target.chars:
        raise InputError(
            f"{target.name!r}: the plan would start from these very keys; name another layout, or `from_layout`."
        )
    counts, symbols = corpus.counts, set(model.counted)
    baseline, cost_of = score_standard(counts, model)["total"], scorer(counts, model)
    start_cost = score(start, counts, model_for(start, model))["total"]
    cost_of(target)  # A target that cannot be scored is refused by its own name, before any stage is.

    frequencies = dict(zip(counts.alphabet.chars, counts.singles.tolist(), strict=False))
    transition = Transition(start, target, model.keyboard, lambda char: frequencies.get(char, 0))

    def cost_at(state: State) -> float:
        # Quicker to score without what the model does not count.
        counted = {place: char for place, char in transition.chars_at(state).items() if char in symbols}
        return cost_of(Layout(target.name, counted))["total"] - _TIE_BREAK * sum(state)

    states = best_order([len(cycle) for cycle in transition.cycles], size, cost_at)
    layouts = [
        Layout(
            f"{target.name[:_NAME_LENGTH]} stage {number} of {len(states)}",
            transition.chars_at(state),
            f"On the way from {start.name} to {target.name}.",
            target.language,
        )
        for number, state in enumerate(states[:-1], 1)
    ]
    stages = tuple(Stage(layout, cost_of(layout)["total"] / baseline) for layout in (*layouts, target))
    return Plan(Stage(start, start_cost / baseline), stages, model, corpus)
