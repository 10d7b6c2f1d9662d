"""From counts, a model and constraints to a problem over arrays, and from its solution back to a layout."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from kbopt.cost.evaluator import Evaluator
from kbopt.cost.formulation import build_load, build_problem
from kbopt.cost.frequencies import Frequencies
from kbopt.cost.model import Model
from kbopt.cost.score import easiest
from kbopt.errors import InputError
from kbopt.keyboard.characters import describe
from kbopt.keyboard.keycaps import BLANK, Frame, Keycap, joined, make_frame, places_under
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.keyboard.rehousing import Relocation
from kbopt.optimizer.constraints import Constraints, bring_to_plain, pinned_items
from kbopt.optimizer.dead_keys import check_dead_keys
from kbopt.optimizer.result import Move
from kbopt.search.problem import Bools, Floats, Ints, Problem
from kbopt.search.swaps import costs


@dataclass(frozen=True)
class Task:
    evaluator: Evaluator
    """Fitted to the layout that the typist knows."""
    problem: Problem
    limits: Sequence[str]
    """What the user calls each of the problem's limits. Those on loads come first."""
    keycaps: Sequence[Keycap]
    """The problem's items: the keycaps that are not pinned."""
    keys: Sequence[str]
    """The problem's slots."""
    pinned: Mapping[str, Keycap]
    frame: Frame
    exchanges: Sequence[Relocation]
    """What pins did to bring characters to the plain level."""
    old_keys: Sequence[str]
    """Where the pinned and then the loose keycaps were in the layout that the run starts from, if any."""
    forced_moves: int
    """How many keycaps the pins alone take from those keys."""

    @property
    def blank(self) -> Bools:
        return np.array([keycap == BLANK for keycap in self.keycaps], bool)

    def settle(self, slots: Ints) -> Ints:
        """Leave no keycap moved for no gain."""
        if (origin := self.problem.origin) is None:
            return slots
        while True:
            away = np.flatnonzero((slots != origin) & (origin >= 0))
            trials = np.tile(slots, (len(away) + 1, 1))
            for trial, item in zip(trials[1:], away, strict=True):
                trial[slots == origin[item]], trial[item] = slots[item], origin[item]
            cost = np.where(self.problem.allows(trials), costs(self.problem, trials), np.inf)
            if not len(away) or cost[1:].min() > cost[0] + self.problem.arrays.tolerance:
                return slots
            slots = trials[1 + cost[1:].argmin()]

    def layout(self, slots: Ints, name: str) -> tuple[Layout, tuple[Relocation, ...]]:
        loose = {self.keys[slot]: keycap for keycap, slot in zip(self.keycaps, slots, strict=True)}
        layout, relocations = self.frame.assemble({**self.pinned, **loose}, name)
        return layout, joined((*self.exchanges, *relocations))

    def slots_in(self, layout: Layout) -> Ints | None:
        """The solution that `layout` is, if it has these keycaps on these keys and meets the constraints."""
        wanted = {place: char for key, keycap in self.pinned.items() for place, char in keycap.on(key).items()}
        wanted |= {each.new: each.char for each in self.exchanges if each.new.level is Level.PLAIN}
        plain = {keycap.plain for keycap in self.keycaps}
        on_keys = [char if (char := layout.get(key)) in plain else "" for key in self.keys]
        if sorted(on_keys) != sorted(keycap.plain for keycap in self.keycaps):
            return None
        slots = np.empty(len(on_keys), np.int64)
        slots[np.argsort([keycap.plain for keycap in self.keycaps])] = np.argsort(on_keys)
        for keycap, slot in zip(self.keycaps, slots.tolist(), strict=True):
            wanted |= keycap.on(self.keys[slot])
        return slots if wanted.items() <= layout.chars.items() and self.problem.allows(slots[None])[0] else None

    def moves(self, slots: Ints) -> tuple[Move, ...]:
        """The keycaps that left their keys, if the run started from a layout."""
        new_keys = [*self.pinned, *(self.keys[slot] for slot in slots)]
        rows = zip((*self.pinned.values(), *self.keycaps), self.old_keys, new_keys, strict=False)
        return tuple(Move(each.plain or each.shift, old, new) for each, old, new in rows if old != new and any(each))


def make_task(evaluator: Evaluator, constraints: Constraints) -> Task:
    model = evaluator.model
    if constraints.start and (its_own := model.for_layout(constraints.start)).touch:
        model = its_own  # A phone's layout keeps its rows.
    movable = model.keyboard.movable
    start, key_pins, exchanges = constraints.start, constraints.pins, list[Relocation]()
    check_dead_keys(known := start or model.standard, evaluator.corpus)
    # Before the pins, after which no one board may have all its keys.
    evaluator = evaluator.fitted(known)
    _ = evaluator.typing(known).strokes  # Refuses a layout that cannot type the text.
    if start:
        start, exchanges = bring_to_plain(start, key_pins, model)
        key_pins = {key: char for key, char in key_pins.items() if key in movable}
    text, keycaps, frame = _take_apart(start, evaluator, model)
    pins = pinned_items(key_pins, keycaps, movable)
    pinned = {key: keycaps[item] for key, item in pins.items()}
    items = [item for item in range(len(keycaps)) if item not in pins.values()]
    loose, keys = [keycaps[item] for item in items], [key for key in movable if key not in pins]

    staying = {**frame.anchored, **{place: c for key, keycap in pinned.items() for place, c in keycap.on(key).items()}}
    barred = _barred(model, frame.anchored, pinned, loose, keys)
    limits: dict[str, tuple[Floats | Bools, float]] = {}
    for part, share in constraints.max_loads.items():
        moving, still = build_load(part, text, model, loose, keys, staying)
        limits[f"{part}={share:g}"] = moving, share - still
    problem = build_problem(text, model, loose, keys, staying)

    old_keys, forced_moves = [], 0
    if constraints.start:
        old_keys = [movable[item] for item in (*pins.values(), *items)]
        origin = np.array([keys.index(movable[item]) if movable[item] in keys else -1 for item in items], np.int64)
        moved_by_pins = sum(movable[item] != key for key, item in pins.items())
        moved_by_pins += sum(each.new.key in movable and each.new.level is Level.PLAIN for each in exchanges)
        # A blank keycap is no key to relearn, wherever it goes.
        away = np.array([any(keycap) for keycap in loose], bool)[:, None] & (origin[:, None] != np.arange(len(keys)))
        forced_moves, problem = moved_by_pins + int(away.all(axis=1).sum()), replace(problem, origin=origin)
        if (budget := constraints.max_moves) is not None and forced_moves > budget:
            raise InputError(
                f"`pins` and `max_moves` {budget} contradict each other: the pins alone move {forced_moves} keycaps; "
                "raise `max_moves` or drop a pin."
            )
        if budget is not None and budget - moved_by_pins < len(origin):
            limits[f"`max_moves` {budget}"] = away, budget - moved_by_pins
    if barred.any():
        limits["the model's fixed symbols"] = barred, 0
    for load, capacity in limits.values():
        problem = problem.limited(load, capacity)
    return Task(evaluator, problem, list(limits), loose, keys, pinned, frame, exchanges, old_keys, forced_moves)


def _take_apart(start: Layout | None, evaluator: Evaluator, model: Model) -> tuple[Frequencies, list[Keycap], Frame]:
    """The text, the keycaps that move, and the rest of the layout: `start`'s own, or the model's on the standard."""
    layout = start or model.standard
    if start:
        keycaps = model.keycaps_of(start)
        lifted = [
            place for key, keycap in zip(model.keyboard.movable, keycaps, strict=True) for place in keycap.on(key)
        ]
    else:
        keycaps = model.keycaps
        lifted = places_under(layout, keycaps)
    text = evaluator.text({*layout.chars.values(), *chain(*keycaps)}, layout.hosts)
    symbols = {*model.counted, *text.symbols}
    frame = make_frame(layout, model.keyboard, lifted, keycaps, symbols, lambda own: easiest(own, model).place)
    return text, keycaps, frame


def _barred(
    model: Model,
    anchored: Mapping[Place, str],
    pinned: Mapping[str, Keycap],
    loose: Sequence[Keycap],
    keys: Sequence[str],
) -> Bools:
    """Where a keycap's Shift character would push out a symbol that is typed there."""
    reserved = {place.key: char for place, char in anchored.items() if place.level is Level.SHIFT}
    for key, keycap in pinned.items():
        if keycap.shift and key in reserved:
            raise InputError(
                f"`pins`: {describe(keycap.plain)} brings a Shift character to {key}, where the model's fixed symbol "
                f"{describe(reserved[key])} stays; pin it to another key."
            )
    has_shift = np.array([bool(keycap.shift) for keycap in loose], dtype=bool)
    is_reserved = np.array([key in reserved for key in keys], dtype=bool)
    if has_shift.sum() > (~is_reserved).sum():
        raise InputError(f"{model.name}: the fixed symbols leave too few Shift places for the keycaps; list fewer.")
    return np.outer(has_shift, is_reserved)
