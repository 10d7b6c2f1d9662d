"""Where a character goes when it is on no keycap and loses its place."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from kbopt.errors import InputError
from kbopt.keyboard.characters import describe
from kbopt.keyboard.geometry import Keyboard
from kbopt.keyboard.keys import SPACE, position
from kbopt.keyboard.layout import MAIN_LEVELS, Level, Place

PAIRS = ("«»", "()", "[]", "{}", "<>")
_OTHER_HALF = {pair[side]: pair[1 - side] for pair in PAIRS for side in (0, 1)}
EVERYDAY = "«».،؟:؛!\u064b"
# From the last to yield to the first.
RARE = "[]{}<>\u0652\u0670\u0653\u064d\u064cةكي"


class Need(IntEnum):
    RARE = 0
    USEFUL = 1
    EVERYDAY = 2


class Relocation(NamedTuple):
    """A character that is on no keycap and had to give way."""

    char: str
    old: Place
    new: Place


# The old places of what moves together: one character, or the halves of a pair from left to right.
type _Party = tuple[Place, ...]


@dataclass(frozen=True)
class Rehousing:
    keyboard: Keyboard
    keys: Collection[str]
    """The keys that may take characters."""
    before: Mapping[Place, str]
    """The characters that are on no keycap, where they begin."""
    symbols: Collection[str]
    """What the model counts."""

    def vacate(self, leaving: Collection[Place], taken: Mapping[Place, str]) -> list[Relocation]:
        """Move what lies on `leaving` to places that are not `taken`, and as little else as keeps typing easy."""
        staying, closed = dict(self.before), set(taken)
        waiting: set[_Party] = set()
        evicted, moved = {self._party(place) for place in leaving}, []
        while waiting := waiting | evicted:
            staying = {place: char for place, char in staying.items() if not any(place in each for each in evicted)}
            waiting.remove(party := min(waiting, key=self._turn))
            twins = self._twins(party, {**staying, **taken})
            homes, evicted = (twins, set()) if twins else self._best_homes(party, staying, closed)
            closed.update(homes)
            moved += [Relocation(self.before[old], old, new) for old, new in zip(party, homes, strict=True)]
        return moved

    def _party(self, place: Place) -> _Party:
        """Halves that begin side by side stay so, unless one of them is a symbol, which nothing may pull along."""
        row, column, _ = position(place.key)
        other_half = _OTHER_HALF.get(self.before[place])
        for other in (other for other, char in self.before.items() if char == other_half):
            other_row, other_column, _ = position(other.key)
            is_beside = (other.level, other_row, abs(other_column - column)) == (place.level, row, 1)
            if is_beside and (self.before[place] in self.symbols) == (other_half in self.symbols):
                return (place, other) if column < other_column else (other, place)
        return (place,)

    def _need(self, party: _Party) -> Need:
        char = self.before[party[0]]
        return Need.EVERYDAY if char in self.symbols or char in EVERYDAY else Need.RARE if char in RARE else Need.USEFUL

    def _turn(self, party: _Party) -> tuple[object, ...]:
        """A pair has fewer places to choose from, so it goes before a single character that is needed as much."""
        first = party[0]
        return (
            -self._need(party),
            -len(party),
            RARE.find(self.before[first]),
            first.level.modifiers,
            position(first.key),
        )

    def _twins(self, party: _Party, chars: Mapping[Place, str]) -> tuple[Place, ...]:
        """Other places that already type these characters with no more than Shift, if all of them have one."""
        easy = {c: p for p, c in chars.items() if p.key in self.keyboard.keys and p.level in MAIN_LEVELS[:2]}
        wanted = [self.before[place] for place in party]
        return tuple(easy[char] for char in wanted) if easy.keys() >= set(wanted) else ()

    def _best_homes(
        self, party: _Party, staying: Mapping[Place, str], closed: Collection[Place]
    ) -> tuple[tuple[Place, ...], set[_Party]]:
        need, old, keys = self._need(party), party[0], self.keyboard.keys

        def hardship(choice: tuple[tuple[Place, ...], set[_Party]]) -> tuple[float, ...]:
            homes, evicted = choice
            level, key = homes[0].level, keys[homes[0].key]
            return (
                level not in MAIN_LEVELS[:2] or (need is Need.EVERYDAY and key.row == "number"),
                max(map(self._need, evicted), default=Need.RARE),
                sum(map(len, evicted)),
                -sum(RARE.find(self.before[each[0]]) for each in evicted),
                level is not old.level,
                MAIN_LEVELS.index(level),
                key.hand != keys[homes[-1].key].hand,
                key.distance(keys[old.key]) if old.key in keys else self.keyboard.reaches[homes[0].key],
            )

        choices = []
        for homes in self._homes(len(party)):
            evicted = {self._party(home) for home in homes if home in staying}
            may_evict = homes[0].level is Level.SHIFT and all(self._yields(each, party) for each in evicted)
            if not any(home in closed for home in homes) and (may_evict or not evicted):
                choices.append((homes, evicted))
        if not choices:
            raise InputError(f"The layout has no empty place left for {describe(self.before[old])}; clear one.")
        return min(choices, key=hardship)

    def _yields(self, resident: _Party, party: _Party) -> bool:
        if self.before[resident[0]] in self.symbols:
            return False
        need = self._need(party)
        return self._need(resident) < need or (need is Need.EVERYDAY and len(resident) < len(party))

    def _homes(self, size: int) -> Iterator[tuple[Place, ...]]:
        for row in self.keyboard.rows():
            for keys in pairwise(row) if size == 2 else zip(row):
                # The halves of a split board are in one row, but not side by side.
                is_close = self.keyboard.keys[keys[-1]].x - self.keyboard.keys[keys[0]].x < 1.5
                if is_close and all(key in self.keys and key != SPACE for key in keys):
                    yield from (tuple(Place(key, level) for key in keys) for level in MAIN_LEVELS)
