"""Taking the keycaps off a layout and putting them back elsewhere, so that nothing it could type is lost."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kbopt.errors import InputError
from kbopt.keyboard.characters import describe
from kbopt.keyboard.keys import KEY_NAMES, SPACE
from kbopt.keyboard.layout import MAIN_LEVELS, Layout, Level, Place

# Displaced characters choose among the freed places in this order, then in the keyboard's.
_MOST_NEEDED = ".،؟«»:؛!()/"
_ROWS_BY_COMFORT = ("AC", "AB", "AD", "AE", "BK", "TL")
_KEYS_BY_COMFORT = sorted((key for key in KEY_NAMES if key != SPACE), key=lambda key: _ROWS_BY_COMFORT.index(key[:2]))


class Keycap(NamedTuple):
    """What moves as one."""

    plain: str
    shift: str = ""

    def on(self, key: str) -> dict[Place, str]:
        return {Place(key, level): char for level, char in zip(MAIN_LEVELS, self, strict=False) if char}


class Relocation(NamedTuple):
    """A character that is on no keycap and had to give way to one."""

    char: str
    old: Place
    new: Place


@dataclass(frozen=True)
class Frame:
    """A layout with its keycaps off: what stays, whichever keys they go to."""

    chars: Mapping[Place, str]
    freed: tuple[Place, ...]
    homeless: tuple[tuple[str, Place], ...] = ()
    """Characters that still need a place, each with the one that it had."""
    relocations: tuple[Relocation, ...] = ()

    def assemble(self, placement: Mapping[str, Keycap], name: str) -> tuple[Layout, tuple[Relocation, ...]]:
        """The whole keyboard with each keycap on its key, and the characters that gave way."""
        arriving = {place: char for key, keycap in placement.items() for place, char in keycap.on(key).items()}
        settled = {moved.new: moved for moved in self.relocations}
        homeless = list(self.homeless)
        for place in sorted(arriving.keys() & self.chars.keys()):
            homeless.append((self.chars[place], settled.pop(place).old if place in settled else place))
        chars = {**self.chars, **arriving}
        relocations = (*settled.values(), *_rehouse(homeless, chars, self.freed))
        return Layout(name, chars), relocations


def own_keycaps(
    layout: Layout, keys: Sequence[str], symbols: Collection[str], folds: Mapping[str, str]
) -> list[Keycap]:
    """Each key's plain character, with its Shift character if that is a symbol or is counted as the plain one."""
    levels = [(layout.get(key), layout.get(key, Level.SHIFT)) for key in keys]
    return [Keycap(plain, shift if shift in symbols or folds.get(shift) == plain else "") for plain, shift in levels]


def lift_own_keycaps(layout: Layout, placement: Mapping[str, Keycap]) -> Frame:
    """Take off the keycaps that `layout` has on those keys."""
    lifted = [place for key, keycap in placement.items() for place in keycap.on(key)]
    return _without(layout, lifted)


def clear_for_keycaps(
    layout: Layout, keys: Collection[str], keycaps: Sequence[Keycap], fixed: Collection[str]
) -> Frame:
    """Make room on `keys` for another set of keycaps. The `fixed` symbols get their final places here."""
    moving = {char for keycap in keycaps for char in keycap}
    lifted = [
        place
        for place, char in layout.chars.items()
        if char in moving and place.key != SPACE and place.level in (Level.PLAIN, Level.SHIFT)
    ]
    frame = _without(layout, lifted)
    chars = dict(frame.chars)
    homeless = [(chars.pop(place), place) for place in frame.chars if place.key in keys and place.level is Level.PLAIN]
    relocations = []
    for char, place in list(homeless):
        if char == ".":
            # The fingers already know the full stop's key.
            shifted = Place(place.key, Level.SHIFT)
            homeless.remove((char, place))
            if shifted in chars:
                homeless.append((chars[shifted], shifted))
            chars[shifted] = char
            relocations.append(Relocation(char, place, shifted))
    relocations += _rehouse([entry for entry in homeless if entry[0] in fixed], chars, frame.freed)
    waiting = tuple(entry for entry in homeless if entry[0] not in fixed)
    return Frame(chars, frame.freed, waiting, tuple(relocations))


def _without(layout: Layout, lifted: Collection[Place]) -> Frame:
    chars = {place: char for place, char in layout.chars.items() if place not in lifted}
    freed = tuple(place for key in _KEYS_BY_COMFORT if (place := Place(key, Level.SHIFT)) in lifted)
    return Frame(chars, freed)


def _rehouse(
    homeless: Sequence[tuple[str, Place]], chars: dict[Place, str], freed: Sequence[Place]
) -> list[Relocation]:
    """Put each character on a freed place or, when those run out, on any empty one. Adds them to `chars`."""

    def need(entry: tuple[str, Place]) -> tuple[int, int]:
        char, place = entry
        return _MOST_NEEDED.index(char) if char in _MOST_NEEDED else len(_MOST_NEEDED), KEY_NAMES.index(place.key)

    spare = [*freed, *(Place(key, level) for level in MAIN_LEVELS[1:] for key in _KEYS_BY_COMFORT)]
    relocations = []
    for char, old in sorted(homeless, key=need):
        new = next((place for place in spare if place not in chars), None)
        if new is None:
            raise InputError(f"The layout has no empty place left for {describe(char)}; clear one.")
        chars[new] = char
        relocations.append(Relocation(char, old, new))
    return relocations
