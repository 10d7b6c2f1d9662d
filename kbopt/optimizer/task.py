"""From counts, a model and constraints to a problem over arrays, and from its solution back to a layout."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from kbopt.cost.frequencies import Frequencies, frequencies
from kbopt.cost.model import Model
from kbopt.cost.score import strokes
from kbopt.cost.tables import build_problem
from kbopt.errors import InputError
from kbopt.keyboard.characters import describe
from kbopt.keyboard.keycaps import Frame, Keycap, Relocation, clear_for_keycaps, lift_own_keycaps, own_keycaps
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.keyboard.layout_file import load_layout
from kbopt.optimizer.constraints import Constraints, pinned_items
from kbopt.optimizer.result import Move
from kbopt.search.problem import Ints, Problem
from kbopt.search.swaps import costs
from kbopt.text.counts import Counts


@dataclass(frozen=True)
class Task:
    problem: Problem
    keycaps: Sequence[Keycap]
    """The problem's items: the keycaps that are not pinned."""
    keys: Sequence[str]
    """The problem's places."""
    pinned: Mapping[str, Keycap]
    frame: Frame
    barred: NDArray[np.bool_]
    """Where a keycap's Shift character would push out a fixed symbol."""
    old_keys: Sequence[str]
    """Where the pinned and then the loose keycaps were in the layout that the run starts from, if any."""
    forced_moves: int
    """How many keycaps the pins alone take from those keys."""

    def settle(self, places: Ints) -> Ints:
        """Leave no keycap on a barred key, as a search cut short may, and none moved for no gain."""
        places, items = places.copy(), np.arange(len(places))
        for item in np.flatnonzero(self.barred[items, places]):
            other = np.flatnonzero(~self.barred[item, places] & ~self.barred[items, places[item]])[0]
            places[[item, other]] = places[[other, item]]
        if (origin := self.problem.origin) is None:
            return places
        while True:
            away = np.flatnonzero((places != origin) & (origin >= 0))
            trials = np.tile(places, (len(away) + 1, 1))
            for trial, item in zip(trials[1:], away, strict=True):
                trial[places == origin[item]], trial[item] = places[item], origin[item]
            cost = costs(self.problem, trials)
            if not len(away) or cost[1:].min() > cost[0] + self.problem.tables.tolerance:
                return places
            places = trials[1 + cost[1:].argmin()]

    def layout(self, places: Ints, name: str) -> tuple[Layout, tuple[Relocation, ...]]:
        loose = {self.keys[place]: keycap for keycap, place in zip(self.keycaps, places, strict=True)}
        return self.frame.assemble({**self.pinned, **loose}, name)

    def moves(self, places: Ints) -> tuple[Move, ...]:
        """The keycaps that left their keys, if the run started from a layout."""
        new_keys = [*self.pinned, *(self.keys[place] for place in places)]
        rows = zip((*self.pinned.values(), *self.keycaps), self.old_keys, new_keys, strict=False)
        return tuple(Move(keycap.plain, old, new) for keycap, old, new in rows if old != new)


def make_task(counts: Counts, model: Model, constraints: Constraints) -> Task:
    text, movable = frequencies(counts, model), model.keyboard.movable
    if constraints.start:
        strokes(constraints.start, text.symbols, model)  # Refuses a layout that cannot type the text.
        keycaps = own_keycaps(constraints.start, movable, model.alphabet, model.folds)
        frame = lift_own_keycaps(constraints.start, dict(zip(movable, keycaps, strict=True)))
    else:
        keycaps = model.keycaps
        frame = clear_for_keycaps(load_layout("standard"), movable, keycaps, model.symbols.fixed)

    pins = pinned_items(constraints.pins, keycaps, movable)
    pinned = {key: keycaps[item] for key, item in pins.items()}
    items = [item for item in range(len(keycaps)) if item not in pins.values()]
    loose, keys = [keycaps[item] for item in items], [key for key in movable if key not in pins]

    staying = {**frame.chars, **{place: c for key, keycap in pinned.items() for place, c in keycap.on(key).items()}}
    barred = _barred(text, model, frame.chars, pinned, loose, keys)
    problem = _penalized(build_problem(text, model, loose, keys, staying), barred)
    old_keys, forced_moves = [], 0
    if constraints.start:
        old_keys = [movable[item] for item in (*pins.values(), *items)]
        origin = np.array([keys.index(movable[item]) if movable[item] in keys else -1 for item in items], np.int64)
        moved_by_pins = sum(movable[item] != key for key, item in pins.items())
        forced_moves, budget = moved_by_pins + int((origin < 0).sum()), constraints.max_moves
        if budget is not None and forced_moves > budget:
            raise InputError(
                f"--pin and --max-moves {budget} contradict each other: the pins alone move {forced_moves} keycaps; "
                "raise --max-moves or drop a pin."
            )
        moves_left = None if budget is None else min(budget - moved_by_pins, len(origin))
        problem = replace(problem, origin=origin, max_moves=moves_left)
    return Task(problem, loose, keys, pinned, frame, barred, old_keys, forced_moves)


def _barred(
    text: Frequencies,
    model: Model,
    staying: Mapping[Place, str],
    pinned: Mapping[str, Keycap],
    loose: Sequence[Keycap],
    keys: Sequence[str],
) -> NDArray[np.bool_]:
    """A counted symbol that stays on Shift keeps its place, or its cost would hang on where it is pushed to."""
    counted = {*text.symbols, *model.symbols.fixed}
    reserved = {place.key: c for place, c in staying.items() if place.level is Level.SHIFT and c in counted}
    for key, keycap in pinned.items():
        if keycap.shift and key in reserved:
            raise InputError(
                f"--pin: {describe(keycap.plain)} brings a Shift character to {key}, where the model's fixed symbol "
                f"{describe(reserved[key])} stays; pin it to another key."
            )
    has_shift = np.array([bool(keycap.shift) for keycap in loose], dtype=bool)
    is_reserved = np.array([key in reserved for key in keys], dtype=bool)
    if has_shift.sum() > (~is_reserved).sum():
        raise InputError(f"{model.name}: the fixed symbols leave too few Shift places for the keycaps; list fewer.")
    return np.outer(has_shift, is_reserved)


def _penalized(problem: Problem, barred: NDArray[np.bool_]) -> Problem:
    """Make a barred key cost more than the swap that leaves it ever could."""
    if not barred.any():
        return problem
    flow = np.abs(problem.flows).sum(axis=1) + np.abs(problem.flows).sum(axis=2)
    sway = np.ptp(problem.linear, axis=1) + np.ptp(problem.distances, axis=(1, 2)) @ flow
    return replace(problem, linear=problem.linear + barred * (3 * sway.max() or 1.0))
