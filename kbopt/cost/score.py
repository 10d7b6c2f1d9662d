"""The cost of any real layout."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kbopt.cost.frequencies import Frequencies, frequencies
from kbopt.cost.model import Model
from kbopt.cost.terms import ERGONOMIC, PAIR_TERMS
from kbopt.errors import InputError
from kbopt.keyboard.characters import describe
from kbopt.keyboard.geometry import Key, Keyboard
from kbopt.keyboard.keys import SPACE
from kbopt.keyboard.layout import Layout, Place
from kbopt.keyboard.layout_file import load_layout
from kbopt.search.problem import Floats
from kbopt.text.counts import Counts

type Cost = dict[str, float]
"""Each of the model's terms, weighted and per symbol, and their `total`."""


class Stroke(NamedTuple):
    place: Place
    effort: float
    """The key's effort and the modifiers'."""


def easiest(places: Iterable[Place], model: Model) -> Stroke:
    """A typist uses the fewest modifiers, then the least effort, then Space."""
    place = min(places, key=lambda p: (len(p.level.modifiers), model.key_effort(p.key), p.key != SPACE, p.key))
    return Stroke(place, model.key_effort(place.key) + model.effort.modifier * len(place.level.modifiers))


def places_of(symbol: str, chars: Mapping[Place, str]) -> list[Place]:
    return [place for place, char in chars.items() if char == symbol]


def strokes(layout: Layout, symbols: Sequence[str], model: Model) -> list[Stroke]:
    """How each symbol is typed."""
    places = [places_of(symbol, layout.chars) for symbol in symbols]
    if missing := [describe(symbol) for symbol, found in zip(symbols, places, strict=True) if not found]:
        raise InputError(
            f"{layout.name!r}: this layout cannot type {', '.join(missing)}, which the {model.name} model counts; "
            "put it on a key, or use another model."
        )
    return [easiest(found, model) for found in places]


def key_table(amount: Callable[[Key, Key], float], keys: Sequence[str], keyboard: Keyboard) -> Floats:
    """`amount` for each key followed by each key."""
    return np.array([[amount(keyboard.keys[a], keyboard.keys[b]) for b in keys] for a in keys], dtype=float)


def pair_costs(keys: Sequence[str], text: Frequencies, model: Model) -> dict[str, Floats]:
    """For each pair term, what each ordered pair of symbols costs when the symbols are on `keys`."""
    return {
        name: model.weights[name] * text.of(term.span) * key_table(term.amount, keys, model.keyboard)
        for name, term in PAIR_TERMS.items()
        if name in model.weights
    }


def score(layout: Layout, counts: Counts, model: Model) -> Cost:
    text = frequencies(counts, model)
    typed = strokes(layout, text.symbols, model)
    keys = [stroke.place.key for stroke in typed]
    cost = {name: float(table.sum()) for name, table in pair_costs(keys, text, model).items()}
    if ERGONOMIC in model.weights:
        cost[ERGONOMIC] = model.weights[ERGONOMIC] * float(text.singles @ [stroke.effort for stroke in typed])
    return cost | {"total": sum(cost.values())}


def score_standard(counts: Counts, model: Model) -> Cost:
    """The baseline of every ratio."""
    cost = score(load_layout("standard"), counts, model)
    if cost["total"] <= 0:
        raise InputError(
            f"{model.name}: the standard layout costs {cost['total']:.4f} here, so no ratio to it means anything; "
            "raise the weights or the efforts."
        )
    return cost


def rounding_slack(*costs: Cost) -> float:
    """How far two ways of adding up these costs may differ."""
    return 1e-9 * sum(abs(value) for cost in costs for value in cost.values())
