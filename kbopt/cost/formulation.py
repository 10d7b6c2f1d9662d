"""Turning counts, a model and loose keycaps into the arrays that the search minimizes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, product

import numpy as np

from kbopt.cost.frequencies import Frequencies
from kbopt.cost.metrics import loads_of
from kbopt.cost.model import Model
from kbopt.cost.score import Stroke, amounts, easiest, places_of, waiting
from kbopt.cost.terms import ERGONOMIC, SPANS
from kbopt.errors import InputError
from kbopt.keyboard.characters import describe
from kbopt.keyboard.keycaps import Keycap
from kbopt.keyboard.layout import Level, Place
from kbopt.search.problem import Floats, Problem

type _Route = tuple[str, ...]
"""The key that types a symbol, for each key that its keycap may go to; or one key, if that never changes."""


def build_problem(
    text: Frequencies, model: Model, keycaps: Sequence[Keycap], keys: Sequence[str], staying: Mapping[Place, str]
) -> Problem:
    """The cost of putting `keycaps` (the items) on `keys`, beside the characters that stay.

    Most symbols are typed on their keycap's key. One that also stays somewhere, like the half-space on Shift+Space,
    may be typed there instead, and so takes another route.
    """
    size = len(keys)
    linear, constant = np.zeros((size, size)), sum(model.weights.values()) * waiting(text, model)
    efforts = model.weights.get(ERGONOMIC, 0.0) * text.singles
    riders: dict[_Route, list[tuple[int, int]]] = defaultdict(list)
    for symbol, (item, typed) in enumerate(_ways(text, model, keycaps, keys, staying)):
        if item is None:
            constant += efforts[symbol] * typed[0].effort
        else:
            linear[item] += efforts[symbol] * np.array([stroke.effort for stroke in typed])
        route = tuple(stroke.place.key for stroke in typed)
        if item is None or len(set(route)) == 1:
            route, item = route[:1], 0
        riders[route].append((symbol, item))

    # Terms with the same distances are one term, since the search pays for each.
    terms: dict[tuple[int, bytes], tuple[Floats, Floats]] = {}
    for flow, distance in _products(text, model, riders):
        if flow.ndim == 0:
            constant += float(flow * distance)
        elif flow.ndim == 1:
            linear += np.outer(flow, distance)
        else:
            known, _ = terms.get(name := (flow.ndim, distance.tobytes()), (0.0, None))
            terms[name] = known + flow, distance
    pairs, triples = ([term for term in terms.values() if term[0].ndim == order] for order in (2, 3))
    flows, distances = np.reshape(pairs, (len(pairs), 2, size, size)).swapaxes(0, 1)
    return Problem(linear, flows, distances, float(constant), triples=triples)


def _products(
    text: Frequencies, model: Model, riders: Mapping[_Route, Sequence[tuple[int, int]]]
) -> Iterator[tuple[Floats, Floats]]:
    """A flow among items and a distance among keys, for each two or three routes. A route of one key has no axis."""
    keys = [key for route in riders for key in route]
    ends = accumulate(map(len, riders))
    parts = [slice(end - len(route), end) for route, end in zip(riders, ends, strict=True)]
    carried = np.zeros((len(text.symbols), len(keys)))
    for part, symbols in zip(parts, riders.values(), strict=True):
        for symbol, item in symbols:
            carried[symbol, part.start + item] = 1
    for span in dict.fromkeys(SPANS[term] for term in model.terms if term in SPANS):
        flows = text.of(span)
        for _ in range(flows.ndim):
            flows = np.tensordot(flows, carried, (0, 0))
        weighted = [model.weights[term] * amounts(term, keys, model) for term in model.terms if SPANS.get(term) == span]
        distances = np.sum(weighted, axis=0)
        for block in product(parts, repeat=flows.ndim):
            if flows[block].any() and distances[block].any():
                yield flows[block].squeeze(), distances[block].squeeze()


def build_load(
    part: str,
    text: Frequencies,
    model: Model,
    keycaps: Sequence[Keycap],
    keys: Sequence[str],
    staying: Mapping[Place, str],
) -> tuple[Floats, float]:
    """For a finger, a hand or a row: the load that each keycap on each key adds, and the load that stays."""
    moving, still = np.zeros((len(keys), len(keys))), 0.0
    for share, (item, typed) in zip(text.singles, _ways(text, model, keycaps, keys, staying), strict=True):
        borne = share * np.array([part in loads_of(stroke, model) for stroke in typed])
        if item is None:
            still += borne[0]
        else:
            moving[item] += borne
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
            raise InputError(f"`from_layout`: {describe(symbol)} is on {len(items)} keycaps; keep it on one.")
        if items:
            return items[0], level
    return None
