"""The cost of any real layout."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from kbopt.cost.frequencies import Frequencies
from kbopt.cost.model import Model
from kbopt.cost.terms import ERGONOMIC, PAIR_TERMS, SPANS, TABLE
from kbopt.cost.touch import GRIPS
from kbopt.cost.trigrams import TRIGRAM_CLASSES, trigram_classes
from kbopt.errors import InputError
from kbopt.keyboard.characters import describe
from kbopt.keyboard.geometry import Key, Keyboard
from kbopt.keyboard.keys import SPACE
from kbopt.keyboard.layout import Layout, Place
from kbopt.keyboard.picture import picture
from kbopt.search.problem import Floats

_MISSING_SHOWN = 5

type Cost = dict[str, float]
"""Each of the model's terms, weighted and per symbol, and their `total`."""


class Stroke(NamedTuple):
    place: Place
    effort: float
    """The key's effort and the modifiers'."""


def awkwardness(place: Place, model: Model) -> tuple[int, float, bool, str]:
    """A typist uses the fewest modifiers, then the least effort, then Space."""
    return len(place.level.modifiers), model.key_effort(place.key), place.key != SPACE, place.key


def easiest(places: Sequence[Place], model: Model) -> Stroke:
    place = places[0] if len(places) == 1 else min(places, key=partial(awkwardness, model=model))
    held = model.effort.modifier * len(place.level.modifiers) if model.effort else 0.0
    return Stroke(place, model.key_effort(place.key) + held)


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


def key_table(amount: Callable[[Key, Key], float], keys: Sequence[str], keyboard: Keyboard) -> Floats:
    """`amount` for each key followed by each key."""
    rows = list(map(list(keyboard.keys).index, keys))
    return _board_table(amount, keyboard)[np.ix_(rows, rows)]


@lru_cache(maxsize=64)
def _board_table(amount: Callable[[Key, Key], float], keyboard: Keyboard) -> Floats:
    return np.array([[amount(a, b) for b in keyboard.keys.values()] for a in keyboard.keys.values()], dtype=float)


def amounts(term: str, keys: Sequence[str], model: Model) -> Floats:
    """What a term charges before its weight, for each two of the keys or, if it is a trigram class, each three."""
    if term == TABLE:
        rows = [model.pair_table.get(first, {}) for first in keys]
        return np.array([[row.get(second, 0.0) for second in keys] for row in rows])
    if model.touch:
        return key_table(model.touch.term(term), keys, model.keyboard)
    if term in PAIR_TERMS:
        return key_table(PAIR_TERMS[term].amount, keys, model.keyboard)
    return np.equal(trigram_classes([model.keyboard.keys[key] for key in keys]), TRIGRAM_CLASSES.index(term)) * 1.0


def waiting(text: Frequencies, model: Model) -> float:
    """What long presses add to the mean press, on any keys."""
    return text.long_presses * model.touch.long_press if model.touch else 0.0


@dataclass(frozen=True, eq=False)
class Typing:
    """A text as it is typed on one layout. `Evaluator.typing` makes it."""

    layout: Layout
    model: Model
    """With the board that this layout is scored on."""
    text: Frequencies

    @cached_property
    def strokes(self) -> list[Stroke]:
        return strokes(self.layout, self.text.symbols, self.model)

    @cached_property
    def keys(self) -> list[str]:
        return [stroke.place.key for stroke in self.strokes]

    @cached_property
    def cost(self) -> Cost:
        model = self.model
        cost = {name: float(table.sum()) for name, table in self._sequence_costs.items()}
        if model.touch:
            cost = {grip: cost[grip] + model.weights[grip] * waiting(self.text, model) for grip in cost}
        if ERGONOMIC in model.weights:
            efforts = [stroke.effort for stroke in self.strokes]
            cost[ERGONOMIC] = model.weights[ERGONOMIC] * float(self.text.singles @ efforts)
        if (total := sum(cost.values())) <= 0:
            what = "the standard layout" if self.layout == model.standard else repr(self.layout.name)
            raise InputError(
                f"{model.name}: {what} costs {total:.4f} here, and no ratio means anything unless both costs are "
                "above zero; raise the negative weights or the efforts."
            )
        return cost | {"total": total}

    @property
    def grip_times(self) -> dict[str, float]:
        """On a phone: the milliseconds that a press takes with each grip alone."""
        moving = {grip: self.text.pairs * amounts(grip, self.keys, self.model) for grip in GRIPS if self.model.touch}
        return {grip: float(table.sum()) + waiting(self.text, self.model) for grip, table in moving.items()}

    @property
    def pair_costs(self) -> Floats:
        """What each ordered pair of symbols costs under the terms of two presses."""
        return sum((table for table in self._sequence_costs.values() if table.ndim == 2), 0 * self.text.pairs)

    @property
    def key_loads(self) -> dict[str, float]:
        """Each used key's share of the counted symbols, all its levels together."""
        loads: dict[str, float] = defaultdict(float)
        for key, share in zip(self.keys, self.text.singles.tolist(), strict=True):
            loads[key] += share
        return dict(loads)

    def picture(self) -> str:
        """For a notebook. The busiest key is the darkest."""
        busiest = max((loads := self.key_loads).values())
        return picture(self.layout.keys, self.model.keyboard, {key: load / busiest for key, load in loads.items()})

    @cached_property
    def _sequence_costs(self) -> dict[str, Floats]:
        """For each term but the keys' effort, what each two or three symbols cost."""
        return {
            term: self.model.weights[term] * self.text.of(span) * amounts(term, self.keys, self.model)
            for term, span in SPANS.items()
            if term in self.model.weights
        }


def rounding_slack(*costs: Cost) -> float:
    """How far two ways of adding up these costs may differ."""
    return 1e-9 * sum(abs(value) for cost in costs for value in cost.values())
