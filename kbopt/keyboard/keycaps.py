"""Taking the keycaps off a layout and putting them back elsewhere, so that nothing it could type is lost."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from kbopt.keyboard.geometry import Keyboard
from kbopt.keyboard.keys import SPACE
from kbopt.keyboard.layout import DEFAULT_LANGUAGE, MAIN_LEVELS, Layout, Level, Place
from kbopt.keyboard.rehousing import EVERYDAY, Rehousing, Relocation


class Keycap(NamedTuple):
    """What moves as one."""

    plain: str
    shift: str = ""

    def on(self, key: str) -> dict[Place, str]:
        return {Place(key, level): char for level, char in zip(MAIN_LEVELS, self, strict=False) if char}


BLANK = Keycap("")
"""For each movable key that there is no keycap for."""


@dataclass(frozen=True)
class Frame:
    """A layout with its keycaps off: what is left, whichever keys they go to."""

    anchored: Mapping[Place, str]
    """Where the symbols that are left are typed. These never give way, or a cost would hang on where they go."""
    rest: Rehousing
    relocations: tuple[Relocation, ...]
    """Of the symbols that had to move to be anchored."""
    origin: Layout

    def assemble(self, placement: Mapping[str, Keycap], name: str) -> tuple[Layout, tuple[Relocation, ...]]:
        """The whole keyboard with each keycap on its key, and the characters that gave way."""
        arriving = {place: char for key, keycap in placement.items() for place, char in keycap.on(key).items()}
        carried = self._carried(placement)
        before = {place: char for place, char in self.rest.before.items() if place not in carried}
        taken = {new: self.rest.before[old] for old, new in carried.items()} | {**self.anchored, **arriving}
        keyboard = self.rest.keyboard
        leaving = [*(before.keys() & taken.keys()), *_stranded({**before, **taken}, keyboard, EVERYDAY)]
        moved = replace(self.rest, before=before).vacate(leaving, taken)
        layout = self.origin.derived(name, _after(before, moved, keyboard) | taken)
        return layout, (*self.relocations, *moved)

    def _carried(self, placement: Mapping[str, Keycap]) -> dict[Place, Place]:
        """Outside Persian, a Shift character that is not counted also stays with its keycap: old place to new."""
        if self.origin.speaks(DEFAULT_LANGUAGE):
            return {}
        old_keys = {self.origin.get(key): key for key in reversed(self.origin.key_names)}
        bare = {key: each.plain for key, each in placement.items() if each.plain in old_keys and not each.shift}
        pairs = ((Place(old_keys[char], Level.SHIFT), Place(key, Level.SHIFT)) for key, char in bare.items() if char)
        return {old: new for old, new in pairs if old in self.rest.before and new not in self.anchored}


def own_keycaps(
    layout: Layout, keys: Sequence[str], symbols: Collection[str], folds: Mapping[str, str]
) -> list[Keycap]:
    """Each key's plain character, with its Shift character if that is a symbol or is counted as the plain one.

    A character rides on one keycap at most, and on none if it has a plain key or is on the space bar.
    """
    placed = {char for place, char in layout.chars.items() if place.level is Level.PLAIN}
    placed.add(layout.get(SPACE, Level.SHIFT))
    keycaps = []
    for key in keys:
        plain, shift = layout.get(key), layout.get(key, Level.SHIFT)
        rides = shift not in placed and (shift in symbols or folds.get(shift) == plain)
        keycaps.append(Keycap(plain, shift if rides else ""))
        placed.add(keycaps[-1].shift)
    return keycaps


def places_under(layout: Layout, keycaps: Iterable[Keycap]) -> list[Place]:
    """Where `layout` has the characters of another set of keycaps."""
    moving = {char for keycap in keycaps for char in keycap}
    places = (place for place in layout.chars if place.key != SPACE and place.level in MAIN_LEVELS[:2])
    return [place for place in places if layout.chars[place] in moving]


def make_frame(
    layout: Layout,
    keyboard: Keyboard,
    lifted: Collection[Place],
    keycaps: Sequence[Keycap],
    symbols: Collection[str],
    easiest: Callable[[list[Place]], Place],
) -> Frame:
    """Empty the `lifted` places for `keycaps`, and give each symbol that is left its last place."""
    chars = {place: c for place, c in layout.chars.items() if place not in lifted or place.key not in keyboard.keys}
    keys = {*keyboard.movable, *layout.key_names}
    left = set(symbols) - {char for keycap in keycaps for char in keycap}
    closed = {Place(key, Level.PLAIN): "" for key in keyboard.movable}
    leaving = [*(place for place in closed if chars.get(place) in symbols), *_stranded(chars, keyboard, left)]
    # Each keycap with a Shift character keeps a key that can take it, and first of all the one that it came from.
    shifts = [place for key in keyboard.movable if chars.get(place := Place(key, Level.SHIFT)) not in left]
    shifts.sort(key=lambda place: (place not in lifted, keyboard.reaches[place.key]))
    closed |= dict.fromkeys(shifts[: sum(bool(keycap.shift) for keycap in keycaps)], "")
    moved = [each for each in Rehousing(keyboard, keys, chars, symbols).vacate(leaving, closed) if each.char in symbols]

    # Whatever a symbol has pushed out keeps its old place here, and is moved with all the rest.
    usable = _after(chars, moved, keyboard)
    anchored = {}
    for symbol in set(symbols) - {keycap.plain for keycap in keycaps}:
        if places := [place for place, char in usable.items() if char == symbol and place.key in keyboard.keys]:
            anchored[easiest(places)] = symbol
    gone = {each.old for each in moved if each.old.key in keyboard.keys}
    rest = {place: char for place, char in chars.items() if place not in gone and anchored.get(place) != char}
    return Frame(anchored, Rehousing(keyboard, keys, rest, symbols), tuple(moved), layout)


def exchange(layout: Layout, first: Place, second: Place) -> tuple[Layout, list[Relocation]]:
    """Let two places trade their characters."""
    moved = [Relocation(layout.get(*old), old, new) for old, new in ((first, second), (second, first))]
    chars = {**layout.chars, **{each.new: each.char for each in moved}}
    return replace(layout, chars=chars), [each for each in moved if each.char]


def joined(steps: Iterable[Relocation]) -> tuple[Relocation, ...]:
    """A character that moved twice is listed once."""
    origins: dict[tuple[str, Place], Place] = {}
    for char, old, new in steps:
        origins[char, new] = origins.pop((char, old), old)
    return tuple(Relocation(char, old, new) for (char, new), old in origins.items() if old != new)


def left_to_layers(layout: Layout, keyboard: Keyboard) -> dict[str, Place]:
    """The characters that lie only on keys that the board lacks, level by level."""
    return {layout.chars[place]: place for place in _stranded(layout.chars, keyboard, layout.chars.values())}


def _stranded(chars: Mapping[Place, str], keyboard: Keyboard, wanted: Collection[str]) -> list[Place]:
    """The first place, by level, of each wanted character that lies only on keys that the board lacks."""
    lost = set(wanted) - keyboard.reachable(chars)
    first: dict[str, Place] = {}
    for place in (place for level in Level for place in chars if place.level is level and chars[place] in lost):
        first.setdefault(chars[place], place)
    return list(first.values())


def _after(chars: Mapping[Place, str], moved: Sequence[Relocation], keyboard: Keyboard) -> dict[Place, str]:
    """A key that the board lacks keeps its characters, since the board's own layers can still send that key."""
    gone = {each.old for each in moved if each.old.key in keyboard.keys}
    return {place: char for place, char in chars.items() if place not in gone} | {each.new: each.char for each in moved}
