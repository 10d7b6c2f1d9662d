"""What a result must meet: pins, a layout to start from, a budget of moves, and limits on load."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral, Real

from kbopt.cost.metrics import LOADS, PHONE_METRICS, metrics
from kbopt.cost.model import Model
from kbopt.cost.score import Typing, easiest, places_of
from kbopt.errors import InputError
from kbopt.files import Source
from kbopt.keyboard.characters import describe, from_label, spellings
from kbopt.keyboard.keycaps import Keycap, exchange
from kbopt.keyboard.keys import SPACE, cap_of, find_key
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.keyboard.rehousing import Relocation

type Pins = Mapping[str, str] | Iterable[tuple[str, str]]


@dataclass(frozen=True)
class Constraints:
    start: Layout | None = None
    """The layout whose own keycaps move. Without one, the model's keycaps go onto the standard."""
    max_moves: int | None = None
    pins: Mapping[str, str] = field(default_factory=dict)
    """XKB key name to the plain character of the keycap that must go there."""
    max_loads: Mapping[str, float] = field(default_factory=dict)
    """The largest share of the symbols that a finger, a hand or a row may type."""

    def __bool__(self) -> bool:
        return bool(self.start or self.pins or self.max_loads)

    def are_met_by(self, typing: Typing) -> bool:
        """For a layout that was not found under them, and may have other keycaps."""
        layout, loads = typing.layout, metrics(typing) if self.max_loads else {}
        if self.start and self.max_moves is not None:
            board = typing.model.keyboard
            keys = (key for key in board.keys if key in board.movable or key not in self.pins)
            pairs = [(self.start.get(key), layout.get(key)) for key in keys]
            left, came = (sum(bool(pair[side]) for pair in pairs if pair[0] != pair[1]) for side in (0, 1))
            if max(left, came) > self.max_moves:
                return False
        is_pinned = all(layout.get(key) in spellings(char) for key, char in self.pins.items())
        return is_pinned and all(loads[part] <= share for part, share in self.max_loads.items())


def make_constraints(
    model: Model,
    start: Source | Layout | None = None,
    max_moves: int | None = None,
    pins: Pins = (),
    max_loads: Mapping[str, float] | None = None,
) -> Constraints:
    if max_moves is not None:
        if not isinstance(max_moves, Integral) or max_moves < 0:
            raise InputError(f"`max_moves`: {max_moves} is not a number of keycaps; give 0 or more.")
        start, max_moves = model.standard if start is None else start, int(max_moves)
    pinned: dict[str, str] = {}
    for name, text in pins.items() if isinstance(pins, Mapping) else pins:
        key, char = find_key(name, model.keyboard.keys), from_label(text)
        if key is None:
            raise InputError(f"`pins`: {name!r} is not a key; give an XKB name (AC01) or a QWERTY cap (a).")
        if pinned.setdefault(key, char) != char:
            both = f"{describe(pinned[key])} and {describe(char)}"
            raise InputError(f"`pins`: {both} are both pinned to {_named(key)}; keep one of these pins.")
    if model.touch and (stray := [part for part in max_loads or {} if part not in PHONE_METRICS]):
        raise InputError(f"`max_loads`: {stray[0]!r} means nothing on a phone; limit a hand or a row.")
    layout = None if start is None else replace(model.layout(start), language=model.standard.language)
    plain = set(layout.chars.values()) if layout else {keycap.plain for keycap in model.keycaps}
    for char in pinned.values():
        if plain.isdisjoint(spellings(char)) and (host := (layout or model.standard).hosts.get(char)):
            raise InputError(f"`pins`: {describe(char)} is a long press of {describe(host)}; pin that instead.")
    return Constraints(layout, max_moves, pinned, checked_loads(max_loads or {}))


def checked_loads(max_loads: Mapping[str, float]) -> dict[str, float]:
    for part, share in max_loads.items():
        if part not in LOADS:
            raise InputError(f"`max_loads`: {part!r} is no finger, hand or row; choose from {', '.join(LOADS)}.")
        if not isinstance(share, Real) or not 0 <= share <= 1:
            raise InputError(f"`max_loads`: {part}={share} is not a share; give one from 0 to 1, such as 0.05 or 5%.")
    return {part: float(share) for part, share in max_loads.items()}


def bring_to_plain(start: Layout, pins: Mapping[str, str], model: Model) -> tuple[Layout, list[Relocation]]:
    """Meet the pins that no move of keycaps can: the character trades places with the key's plain one."""
    movable, moved = model.keyboard.movable, []
    for key, char in pins.items():
        on_keycaps = {start.get(other) for other in movable} if key in movable else {start.get(key)}
        if on_keycaps.intersection(spellings(char)):
            continue
        if model.touch:
            raise InputError(
                "`pins`: on a phone only the letters of the three rows move; pin one of those to such a key."
            )
        if key not in model.keyboard.keys or key == SPACE:
            raise InputError(f"`pins`: {_named(key)} is no key for characters on {model.keyboard.name}; pin another.")
        # It may be on a key that this board lacks.
        scored = model if places_of(char, start.chars, model.keyboard) else model.for_standard
        if not (places := places_of(char, start.chars, scored.keyboard)):
            raise InputError(f"`pins`: {start.name!r} does not type {describe(char)}; pin a character that it types.")
        old, displaced = easiest(places, scored).place, start.get(key)
        if old.key == SPACE:
            old = easiest([place for place in places if place.key != SPACE] or places, scored).place
        if old.level is Level.PLAIN and pins.get(old.key) == char:
            raise InputError(f"`pins`: {describe(char)} is pinned to two keys; keep one of these pins.")
        if old.level is not Level.PLAIN and (displaced.isalpha() or displaced == "."):
            raise InputError(
                f"`pins`: {describe(char)} on {_named(key)} would push {describe(displaced)} off the plain level, to "
                f"{old}; pin it to a key that has no letter or full stop."
            )
        start, relocations = exchange(start, old, Place(key, Level.PLAIN))
        moved += relocations
    return start, moved


def pinned_items(pins: Mapping[str, str], keycaps: Sequence[Keycap], movable: Sequence[str]) -> dict[str, int]:
    """For each pinned key, the index of its keycap."""
    items: dict[str, int] = {}
    for key, char in pins.items():
        if key not in movable:
            raise InputError(
                f"`pins`: {_named(key)} is not one of the movable keys; pin one that the keyboard lists as movable."
            )
        item = _find_keycap(char, keycaps)
        if other := next((other for other, taken in items.items() if taken == item), None):
            both = f"{_named(other)} and {_named(key)}"
            raise InputError(f"`pins`: {describe(char)} is pinned to both {both}; keep one of these pins.")
        items[key] = item
    return items


def _find_keycap(char: str, keycaps: Sequence[Keycap]) -> int:
    for spelling in spellings(char):
        for item, keycap in enumerate(keycaps):
            if keycap.plain == spelling:
                return item
    if carrier := next((keycap for keycap in keycaps if char and keycap.shift == char), None):
        raise InputError(f"`pins`: {describe(char)} rides on Shift of {describe(carrier.plain)}; pin that instead.")
    raise InputError(f"`pins`: {describe(char)} is on no keycap; pin a symbol that moves, or add `from_layout`.")


def _named(key: str) -> str:
    return f"{key} ({cap_of(key)})"
