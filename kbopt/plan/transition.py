"""The whole keyboards that lie between two layouts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from kbopt.errors import InputError
from kbopt.keyboard.characters import describe
from kbopt.keyboard.geometry import Keyboard
from kbopt.keyboard.keys import SPACE, position
from kbopt.keyboard.layout import MAIN_LEVELS, Layout, Level, Place
from kbopt.plan.order import State, characters_on

# Harder than any number of modifiers.
_OFF_THE_BOARD, _NOWHERE = 3, 4


class _Claims(NamedTuple):
    """The places that one cycle decides. Where two claims meet, the later kind wins."""

    finished: dict[Place, str]
    """A key that has its last plain character has its other levels too."""
    staying: dict[Place, str]
    """A character that is bound for the plain level stays on its own until its key is ready."""
    riding: dict[Place, str]
    """Each plain character, with what shares its key at both ends."""


class Transition:
    """The plain keys that differ fall into cycles, in which each key takes the character of the next.

    A chain that begins with a character from another level, and ends with one that leaves for one, is closed into a
    cycle too. `cycles` holds the keys by their numbers in `keys`. A key that only trades one digit for another is in
    no cycle, and changes at the end.
    """

    def __init__(self, start: Layout, target: Layout, keyboard: Keyboard, frequency: Callable[[str], float]) -> None:
        self._start, self._target, self._keyboard = start, target, keyboard
        keys = sorted({*start.key_names, *target.key_names}, key=position)
        digits = {key for key in keys if start.get(key).isdigit() and target.get(key).isdigit()}
        self.keys = changed = [key for key in keys if start.get(key) != target.get(key) and key not in digits]
        self._source: dict[str, str] = {}
        for key in filter(target.get, changed):
            holders = (other for other in changed if start.get(other) == target.get(key))
            if source := next((other for other in holders if other not in self._source.values()), None):
                self._source[key] = source
        self.cycles = self._find_cycles(changed)

        self._riders = {
            source: [level for level in Level if start.get(source, level) == target.get(key, level) != ""]
            for key, source in self._source.items()
        }
        self._claims = cache(self._claims_of)
        self._hardship = {
            Place(key, level): len(level.modifiers) if key in keyboard.keys else _OFF_THE_BOARD
            for key in {*keys, *keyboard.keys}
            for level in Level
        }
        self._homes = defaultdict(list)
        for place in sorted(target.chars, key=self._hardship.__getitem__):
            if place.level is not Level.PLAIN:
                self._homes[target.chars[place]].append(place)
        at_start, at_end = self._hardships(start.chars), self._hardships(target.chars)
        # No stage makes a character harder than both ends do, if it can help it.
        self._allowed = {
            char: max(at_end[char], at_start[char] if at_start[char] < _OFF_THE_BOARD else 0, 1)
            for char in sorted(at_start.keys() & at_end.keys(), key=lambda char: (-frequency(char), char))
        }
        self._eased = [char for char in self._allowed if frequency(char) and 0 < at_end[char] < at_start[char]]

    def _find_cycles(self, changed: list[str]) -> list[tuple[int, ...]]:
        cycles, left = [], dict.fromkeys(changed)
        chain_ends = [key for key in changed if key not in self._source.values()]
        for first in (*chain_ends, *changed):
            cycle, key = [], first
            while key in left:
                del left[key]
                cycle.append(key)
                key = self._source.get(key, first)
            if cycle:
                cycles.append(tuple(map(changed.index, cycle)))
        return cycles

    def chars_at(self, state: State) -> dict[Place, str]:
        if len(state) == len(self.keys):
            return dict(self._target.chars)
        claims = [self._claims(cycle, state.intersection(cycle)) for cycle in self.cycles]
        decided: dict[Place, str] = {}
        for kind in zip(*claims, strict=True):
            for claim in kind:
                decided |= claim
        # A character that loses its place goes straight to its last ones, and may push another out of those. So does
        # one that has reached any of them, lest it lose the others, and one of the text's that is easier there.
        settling = [*self._eased, *(char for place, char in decided.items() if self._is_arrival(place, char))]
        while True:
            chars = self._without_leftovers(decided)
            wanting = self._wanting(chars)
            homes = {
                home: char
                for char in (*wanting, *settling)
                for home in self._homes[char]
                if home not in decided and self._hardship[home] <= self._allowed[char]
            }
            if not homes:
                break
            decided |= homes
        for char in wanting:
            self._lodge(char, chars)
        return chars

    def _is_arrival(self, place: Place, char: str) -> bool:
        return char in self._allowed and self._start.chars.get(place) != char == self._target.chars.get(place)

    def _claims_of(self, cycle: tuple[int, ...], state: State) -> _Claims:
        start, target, done = self._start, self._target, [self.keys[key] for key in state]
        # For each key, the one on which its plain character began.
        origins = {self.keys[key]: self.keys[char] for key, char in characters_on(cycle, state).items()}
        finished = {Place(key, level): target.get(key, level) for key in done for level in Level}
        arriving = {target.get(key) for key in origins if key not in done and key not in self._source}
        staying = {place: char for place, char in start.chars.items() if char in arriving and place.level.modifiers}
        origins = {key: origin for key, origin in origins.items() if key not in done or key in self._source}
        riding = {
            Place(key, level): start.get(origin, level)
            for key, origin in origins.items()
            for level in self._riders.get(origin, [Level.PLAIN])
        }
        return _Claims(finished, staying, riding)

    def _without_leftovers(self, decided: Mapping[Place, str]) -> dict[Place, str]:
        """A character that has a new place gives up its old one, lest the fingers go on using that."""
        arrived = {char for place, char in decided.items() if self._start.chars.get(place) != char}
        kept = {
            place: char
            for place, char in self._start.chars.items()
            if char not in arrived or place.level is Level.PLAIN or self._target.chars.get(place) == char
        }
        return {place: char for place, char in (kept | dict(decided)).items() if char}

    def _wanting(self, chars: Mapping[Place, str]) -> list[str]:
        now = self._hardships(chars)
        return [char for char, allowed in self._allowed.items() if now.get(char, _NOWHERE) > allowed]

    def _lodge(self, char: str, chars: dict[Place, str]) -> None:
        """Put it on the easiest place that can be spared, until its own is free."""
        copies = Counter(held for place, held in chars.items() if place.key in self._keyboard.keys)
        keys = [key for key in self._keyboard.keys if key != SPACE and Place(key, Level.PLAIN) in chars]
        spare = [
            place
            for place in (Place(key, level) for level in MAIN_LEVELS[1:] for key in keys)
            if chars.get(place) not in self._allowed or copies[chars[place]] > 1
        ]
        if not spare:
            raise InputError(f"{self._target.name!r}: no place is free for {describe(char)} on the way; raise `stage`.")
        board = self._keyboard.keys
        own = [board[place.key] for place, held in self._start.chars.items() if held == char and place.key in board]

        def trouble(place: Place) -> tuple[float, ...]:
            # From a place that either end uses, it would soon be pushed on.
            is_used = place in self._start.chars or place in self._target.chars
            return place in chars, self._hardship[place], is_used, min(map(board[place.key].distance, own), default=0)

        place = min(spare, key=trouble)
        if self._hardship[place] < self._hardships(chars).get(char, _NOWHERE):
            chars[place] = char

    def _hardships(self, chars: Mapping[Place, str]) -> dict[str, int]:
        """That of each character's easiest place."""
        hardest_first = sorted(chars, key=self._hardship.__getitem__, reverse=True)
        return {chars[place]: self._hardship[place] for place in hardest_first}
