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
from kbopt.keyboard.layout_file import Typed

PAIRS = ("«»", "()", "[]", "{}", "<>")
_OTHER_HALF = {pair[side]: pair[1 - side] for pair in PAIRS for side in (0, 1)}
EVERYDAY = "«».،؟:؛!\u064b"
# From the last to yield to the first.
RARE = "[]{}<>\u0652\u0670\u0653\u064d\u064cةكي"
_NEAR = Level.PLAIN, Level.SHIFT


class Need(IntEnum):
    RARE = 0
    USEFUL = 1
    EVERYDAY = 2


class Relocation(NamedTuple):
    """A character that is on no keycap and had to give way."""

    char: Typed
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
            if not homes and len(party) > 1:
                evicted = {(place,) for place in party}  # Better apart than lost.
                continue
            if not homes:
                homes = (self._on_a_layer(party[0], {**staying, **taken}, closed),)
                staying.pop(homes[0], None)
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
        """The standard itself takes a symbol that it has on AltGr for a rare one."""
        char = self.before[party[0]]
        if char in self.symbols and char not in EVERYDAY:
            return Need.EVERYDAY if party[0].level in _NEAR else Need.RARE
        return Need.EVERYDAY if char in EVERYDAY else Need.RARE if char in RARE else Need.USEFUL

    def _turn(self, party: _Party) -> tuple[object, ...]:
        """A pair has fewer places to choose from, so it goes before a single character that is needed as much."""
        first = party[0]
        return (
            self.before[first] not in self.symbols,
            -self._need(party),
            -len(party),
            RARE.find(self.before[first]),
            list(Level).index(first.level),
            position(first.key),
        )

    def _twins(self, party: _Party, chars: Mapping[Place, str]) -> tuple[Place, ...]:
        """Other places that already type these characters with no more than Shift, if all of them have one."""
        easy = {c: p for p, c in chars.items() if p.key in self.keyboard.keys and p.level in _NEAR}
        wanted = [self.before[place] for place in party]
        return tuple(easy[char] for char in wanted) if easy.keys() >= set(wanted) else ()

    def _best_homes(
        self, party: _Party, staying: Mapping[Place, str], closed: Collection[Place]
    ) -> tuple[tuple[Place, ...], set[_Party]]:
        """The new places, if the board has any, and whom they push out."""
        need, old, keys = self._need(party), party[0], self.keyboard.keys
        is_symbol, was_near = self.before[old] in self.symbols, need is Need.EVERYDAY or old.level in _NEAR

        def hardship(choice: tuple[tuple[Place, ...], set[_Party]]) -> tuple[float, ...]:
            homes, evicted = choice
            level, key = homes[0].level, keys[homes[0].key]
            # A symbol on Shift bars its key to the keycaps that have a Shift character, so it leaves them the best.
            bars, reach = is_symbol and level is Level.SHIFT, self.keyboard.reaches[homes[0].key]
            return (
                max(was_near * (MAIN_LEVELS.index(level) - 1), need is Need.EVERYDAY and key.row == "number"),
                bars and any(home.key in self.keyboard.home for home in homes),
                max(map(self._need, evicted), default=Need.RARE),
                sum(map(len, evicted)),
                -sum(RARE.find(self.before[each[0]]) for each in evicted),
                level is not old.level,
                MAIN_LEVELS.index(level),
                key.hand != keys[homes[-1].key].hand,
                key.distance(keys[old.key]) if old.key in keys else -reach if bars else reach,
            )

        choices, last_resorts = [], []
        for homes in self._homes(len(party)):
            evicted = {self._party(home) for home in homes if home in staying}
            if any(home in closed for home in homes) or any(self.before[each[0]] in self.symbols for each in evicted):
                continue
            level = homes[0].level
            is_contested = level is Level.SHIFT or (is_symbol and level is Level.ALTGR)
            if not evicted or (is_contested and all(self._yields(each, party) for each in evicted)):
                choices.append((homes, evicted))
            elif is_symbol and level is not Level.PLAIN:
                last_resorts.append((homes, evicted))
        if choices:
            return min(choices, key=hardship)
        # A symbol must be on the board, so it takes the place of what the standard has put furthest away.
        return max(last_resorts, key=lambda choice: MAIN_LEVELS.index(choice[0][0].level), default=((), set()))

    def _on_a_layer(self, old: Place, chars: Mapping[Place, str], closed: Collection[Place]) -> Place:
        """On a full board, a place on a key that it lacks: an empty one, or else one whose character it has too."""
        on_board = self.keyboard.reachable(chars)
        lacking = sorted(set(self.keys) - self.keyboard.keys.keys(), key=position)
        places = (Place(key, level) for level in MAIN_LEVELS for key in lacking)
        free = [place for place in places if place not in closed and (place not in chars or chars[place] in on_board)]
        if self.before[old] in self.symbols or not free:
            raise InputError(
                f"{self.keyboard.name} has no place left for {describe(self.before[old])}; use a keyboard with more "
                "keys, or clear a place in the layout."
            )
        return min(free, key=lambda place: place in self.before)

    def _yields(self, resident: _Party, party: _Party) -> bool:
        need = self._need(party)
        return self._need(resident) < need or (need is Need.EVERYDAY and len(resident) < len(party))

    def _homes(self, size: int) -> Iterator[tuple[Place, ...]]:
        for row in self.keyboard.rows():
            for keys in pairwise(row) if size == 2 else zip(row):
                # The halves of a split board are in one row, but not side by side.
                is_close = self.keyboard.keys[keys[-1]].x - self.keyboard.keys[keys[0]].x < 1.5
                if is_close and all(key in self.keys and key != SPACE for key in keys):
                    yield from (tuple(Place(key, level) for key in keys) for level in MAIN_LEVELS)
