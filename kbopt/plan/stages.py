"""A plan: its stages, and what changes in each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from kbopt.cost.model import Model
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.plan.order import rises
from kbopt.search.stopping import StopReason
from kbopt.text.corpus import Corpus

# Systems cut a long name in their menus, and the stage's number has to survive that.
_NAME_LENGTH = 44

type Setback = Literal["pins", "costlier layout", "cheaper stage", "clears the way"]
"""Why a stage costs more than the one before: it meets the pins, the last layout costs more than the start or than the
stage before this one, or its keys must move before a later stage can gain."""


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
    best_ratio: float | None = None
    """The least for as many moves in one go, where the plan chose its own layout and that was proved."""


@dataclass(frozen=True)
class Choice:
    """How a plan chose its own layout."""

    pins: Mapping[str, str]
    proven_optimal: bool
    little_more_to_gain: bool
    """Whether last stages were cut."""
    stopped_by: StopReason | None


@dataclass(frozen=True)
class Plan:
    start: Stage
    stages: tuple[Stage, ...]
    """None at all, if the plan was to choose its layout and there is little to gain."""
    model: Model
    corpus: Corpus
    blend: int = 0
    choice: Choice | None = None
    """None if the layout was given."""

    @property
    def layouts(self) -> list[Layout]:
        """By the number of their stage, with the start as 0."""
        return [stage.layout for stage in (self.start, *self.stages)]

    @property
    def ratios(self) -> list[float]:
        """Numbered likewise."""
        return [stage.ratio for stage in (self.start, *self.stages)]

    def gain(self, number: int = -1) -> float:
        """The share of the start's cost that a stage saves."""
        return 1 - self.ratios[number] / self.start.ratio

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

    def replaced(self, number: int, change: Change) -> str:
        """What its new place typed before that stage."""
        return self.layouts[number - 1].get(*change.new)

    def is_new_digit(self, number: int, change: Change) -> bool:
        """Whether it only takes the place of another digit, which is nothing to learn."""
        return change.char.isdigit() and self.replaced(number, change).isdigit()

    @property
    def setbacks(self) -> dict[int, Setback]:
        """The stages that cost more than the one before."""
        ratios = self.ratios
        return {n: self._setback(n) for n in range(1, len(ratios)) if rises(ratios[n - 1], ratios[n])}

    def _setback(self, number: int) -> Setback:
        if number == 1 and self.choice and any(self.start.layout.get(key) != c for key, c in self.choice.pins.items()):
            return "pins"
        if rises(self.ratios[0], self.ratios[-1]):
            return "costlier layout"
        return "cheaper stage" if rises(self.ratios[number - 1], self.ratios[-1]) else "clears the way"


def on_the_way(start: Layout, between: Sequence[Mapping[Place, str]], target: Layout) -> list[Layout]:
    """The stages' layouts, named so that they install side by side."""
    name, description = target.name[:_NAME_LENGTH], f"On the way from {start.name} to {target.name}."
    earlier = [
        replace(target.derived(f"{name} stage {number} of {len(between) + 1}", chars), description=description)
        for number, chars in enumerate(between, 1)
    ]
    return [*earlier, target]
