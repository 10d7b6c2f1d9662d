"""Turning counts, a model and loose keycaps into the arrays that the search minimizes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import numpy as np

from kbopt.cost.frequencies import Frequencies
from kbopt.cost.metrics import loads_of
from kbopt.cost.model import Model
from kbopt.cost.score import Stroke, easiest, key_table, places_of
from kbopt.cost.terms import ERGONOMIC, PAIR_TERMS, Span
from kbopt.errors import InputError
from kbopt.keyboard.characters import describe
from kbopt.keyboard.keycaps import Keycap
from kbopt.keyboard.layout import Level, Place
from kbopt.search.problem import Floats, Problem

_HAND_GROUPS = {"left": 0, "right": 1, "neither": -1}


def span_table(span: Span, model: Model) -> Floats:
    """The weighted sum of the terms of one span, for each key of the keyboard followed by each key."""
    board = list(model.keyboard.keys)
    table = np.zeros((len(board), len(board)))
    for name, term in PAIR_TERMS.items():
        if term.span == span and name in model.weights:
            table += model.weights[name] * key_table(term.amount, board, model.keyboard)
    return table


def build_problem(
    text: Frequencies, model: Model, keycaps: Sequence[Keycap], keys: Sequence[str], staying: Mapping[Place, str]
) -> Problem:
    """The cost of putting `keycaps` (the items) on `keys` (the places), beside the characters that stay.

    A symbol's route is the key that types it, for each place of its keycap. For most that is the place itself.
    A symbol that also stays somewhere, like the half-space on Shift+Space, may be typed there instead.
    """
    size, board = len(keys), list(model.keyboard.keys)
    linear, constant = np.zeros((size, size)), 0.0
    efforts = model.weights.get(ERGONOMIC, 0.0) * text.singles
    still = np.zeros((len(text.symbols), len(board)))
    routes: dict[tuple[int, ...], Floats] = defaultdict(lambda: np.zeros((len(text.symbols), size)))
    for index, (item, typed) in enumerate(_ways(text, model, keycaps, keys, staying)):
        if item is None:
            constant += efforts[index] * typed[0].effort
            still[index, board.index(typed[0].place.key)] = 1
        else:
            linear[item] += efforts[index] * np.array([stroke.effort for stroke in typed])
            routes[tuple(board.index(stroke.place.key) for stroke in typed)][index, item] = 1

    flows, distances = [], []
    spans: tuple[Span, ...] = ("pairs", "skips")
    for span in spans:
        grams, table = text.of(span), span_table(span, model)
        constant += (still.T @ grams @ still * table).sum()
        for route, items in routes.items():
            linear += items.T @ grams @ still @ table[list(route)].T
            linear += items.T @ grams.T @ still @ table[:, list(route)]
        for (first, first_items), (second, second_items) in product(routes.items(), repeat=2):
            flow, distance = first_items.T @ grams @ second_items, table[np.ix_(first, second)]
            if not flow.any() or not distance.any():
                continue
            # A route that always ends on one key makes the term linear, which costs the search nothing.
            if len(set(second)) == 1:
                linear += np.outer(flow.sum(axis=1), distance[:, 0])
            elif len(set(first)) == 1:
                linear += np.outer(flow.sum(axis=0), distance[0])
            else:
                flows.append(flow)
                distances.append(distance)

    shape = len(flows), size, size
    groups = np.array([_HAND_GROUPS[model.keyboard.keys[key].hand] for key in keys], dtype=np.int64)
    return Problem(linear, np.reshape(flows, shape), np.reshape(distances, shape), float(constant), groups)


def build_loads(
    parts: Sequence[str],
    text: Frequencies,
    model: Model,
    keycaps: Sequence[Keycap],
    keys: Sequence[str],
    staying: Mapping[Place, str],
) -> tuple[Floats, Floats]:
    """For each of those fingers, hands or rows: the load that each keycap on each key adds, and the load that stays."""
    moving, still = np.zeros((len(parts), len(keys), len(keys))), np.zeros(len(parts))
    for share, (item, typed) in zip(text.singles, _ways(text, model, keycaps, keys, staying), strict=True):
        borne = share * np.array([[part in loads_of(stroke, model) for stroke in typed] for part in parts])
        if item is None:
            still += borne[:, 0]
        else:
            moving[:, item] += borne
    return moving, still


def _ways(
    text: Frequencies, model: Model, keycaps: Sequence[Keycap], keys: Sequence[str], staying: Mapping[Place, str]
) -> Iterator[tuple[int | None, list[Stroke]]]:
    """For each symbol: its keycap and its stroke for each key that this may go to, or None and its one stroke."""
    for symbol in text.symbols:
        elsewhere = places_of(symbol, staying, model.keyboard)
        if (carrier := _carrier(symbol, keycaps)) is None:
            yield None, [easiest(elsewhere, model)]
        else:
            item, level = carrier
            yield item, [easiest([Place(key, level), *elsewhere], model) for key in keys]


def _carrier(symbol: str, keycaps: Sequence[Keycap]) -> tuple[int, Level] | None:
    """The keycap on which the symbol needs the fewest modifiers."""
    for position, level in enumerate((Level.PLAIN, Level.SHIFT)):
        items = [item for item, keycap in enumerate(keycaps) if keycap[position] == symbol]
        if len(items) > 1:
            raise InputError(f"--from: {describe(symbol)} is on {len(items)} keycaps; keep it on one.")
        if items:
            return items[0], level
    return None
