"""The cost of any real layout."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kbopt.cost.frequencies import Frequencies, frequencies
from kbopt.cost.model import Model
from kbopt.cost.terms import ERGONOMIC, PAIR_TERMS, SPANS, TABLE
from kbopt.cost.trigrams import TRIGRAM_CLASSES, trigram_classes
from kbopt.errors import InputError
from kbopt.keyboard.characters import describe
from kbopt.keyboard.geometry import Key, Keyboard
from kbopt.keyboard.keys import SPACE
from kbopt.keyboard.layout import Layout, Place
from kbopt.search.problem import Floats
from kbopt.text.counts import Counts

_MISSING_SHOWN = 5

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


def places_of(symbol: str, chars: Mapping[Place, str], keyboard: Keyboard) -> list[Place]:
    return [place for place, char in chars.items() if char == symbol and place.key in keyboard.keys]


def strokes(layout: Layout, symbols: Sequence[str], model: Model) -> list[Stroke]:
    """How each symbol is typed."""
    typing: dict[str, list[Place]] = defaultdict(list)
    for place, char in layout.chars.items():
        if place.key in model.keyboard.keys:
            typing[char].append(place)
    places = [typing[symbol] for symbol in symbols]
    if missing := [symbol for symbol, found in zip(symbols, places, strict=True) if not found]:
        remedy = "put it on a key, or use another model"
        if set(missing) <= set(layout.chars.values()):
            remedy = f"{model.keyboard.name} lacks its key, so name the layout's board with `keyboard`"
        elif not layout.speaks(model.standard.language):
            remedy = "it is for another language, so name that language's layout with `standard`"
        named = ", ".join(map(describe, missing[:_MISSING_SHOWN])) + " and more" * (len(missing) > _MISSING_SHOWN)
        raise InputError(
            f"{layout.name!r}: this layout cannot type {named}, which the {model.name} model counts; {remedy}."
        )
    return [easiest(found, model) for found in places]


def model_for(layout: Layout, model: Model) -> Model:
    """The standard is scored on the baseline's board, and so is a layout that needs keys which this board lacks."""
    reachable = model.keyboard.reachable(layout.chars)
    is_cut_off = (set(layout.chars.values()) - reachable).intersection(model.counted)
    return model.baseline if layout == model.standard or is_cut_off else model


def key_table(amount: Callable[[Key, Key], float], keys: Sequence[str], keyboard: Keyboard) -> Floats:
    """`amount` for each key followed by each key."""
    numbers = {name: number for number, name in enumerate(keyboard.keys)}
    rows = [numbers[key] for key in keys]
    return _board_table(amount, tuple(keyboard.keys.values()))[np.ix_(rows, rows)]


@lru_cache(maxsize=64)
def _board_table(amount: Callable[[Key, Key], float], keys: tuple[Key, ...]) -> Floats:
    return np.array([[amount(a, b) for b in keys] for a in keys], dtype=float)


def amounts(term: str, keys: Sequence[str], model: Model) -> Floats:
    """What a term charges before its weight, for each two of the keys or, if it is a trigram class, each three."""
    if term == TABLE:
        rows = [model.pair_table.get(first, {}) for first in keys]
        return np.array([[row.get(second, 0.0) for second in keys] for row in rows])
    if term in PAIR_TERMS:
        return key_table(PAIR_TERMS[term].amount, keys, model.keyboard)
    return np.equal(trigram_classes([model.keyboard.keys[key] for key in keys]), TRIGRAM_CLASSES.index(term)) * 1.0


def sequence_costs(keys: Sequence[str], text: Frequencies, model: Model) -> dict[str, Floats]:
    """For each term but the keys' effort, what each two or three symbols cost when the symbols are on `keys`."""
    return {
        term: model.weights[term] * text.of(span) * amounts(term, keys, model)
        for term, span in SPANS.items()
        if term in model.weights
    }


def pair_costs(keys: Sequence[str], text: Frequencies, model: Model) -> Floats:
    """What each ordered pair of symbols costs under the terms of two presses."""
    tables = sequence_costs(keys, text, model).values()
    return sum((table for table in tables if table.ndim == 2), np.zeros_like(text.pairs))


def scorer(counts: Counts, model: Model) -> Callable[[Layout], Cost]:
    """For scoring many layouts on one text."""
    text = frequencies(counts, model)

    def cost_of(layout: Layout) -> Cost:
        typed = strokes(layout, text.symbols, model)
        keys = [stroke.place.key for stroke in typed]
        cost = {name: float(table.sum()) for name, table in sequence_costs(keys, text, model).items()}
        if ERGONOMIC in model.weights:
            cost[ERGONOMIC] = model.weights[ERGONOMIC] * float(text.singles @ [stroke.effort for stroke in typed])
        return cost | {"total": sum(cost.values())}

    return cost_of


def score(layout: Layout, counts: Counts, model: Model) -> Cost:
    return scorer(counts, model)(layout)


def score_standard(counts: Counts, model: Model) -> Cost:
    """The baseline of every ratio."""
    return positive(score(model.standard, counts, model.baseline), "the standard layout", model)


def positive(cost: Cost, of_what: str, model: Model) -> Cost:
    if cost["total"] <= 0:
        raise InputError(
            f"{model.name}: {of_what} costs {cost['total']:.4f} here, and no ratio means anything unless both costs "
            "are above zero; raise the negative weights or the efforts."
        )
    return cost


def rounding_slack(*costs: Cost) -> float:
    """How far two ways of adding up these costs may differ."""
    return 1e-9 * sum(abs(value) for cost in costs for value in cost.values())
