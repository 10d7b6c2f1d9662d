"""The measures that layout designers expect. Each is a share, from 0 to 1."""

from typing import NamedTuple

import numpy as np

from kbopt.cost.model import Model
from kbopt.cost.score import Stroke, Typing, key_table
from kbopt.cost.terms import PairTerm, lateral_stretch, same_hand
from kbopt.cost.trigrams import TRIGRAM_CLASSES, trigram_classes
from kbopt.keyboard.geometry import FINGERS, ROW_NAMES, Key
from kbopt.search.problem import Floats

WORST_PAIRS = 5

HAND_LOADS = ("left_hand", "right_hand")
FINGER_LOADS = (
    *(f"left_{finger}" for finger in FINGERS[:4]),
    *(f"right_{finger}" for finger in reversed(FINGERS[:4])),
    "thumbs",
)
ROW_LOADS = tuple(f"{row}_row" for row in ROW_NAMES)
LOADS = (*HAND_LOADS, *FINGER_LOADS, *ROW_LOADS, "with_modifier")
PHONE_METRICS = (*HAND_LOADS, "top_row", "home_row", "bottom_row", "space_row", "same_hand_bigrams")


def same_finger(a: Key, b: Key) -> float:
    return float(a.shares_finger(b) and a is not b)


def scissor(a: Key, b: Key) -> float:
    neighbours = abs(FINGERS.index(a.finger) - FINGERS.index(b.finger)) == 1 and "thumb" not in (a.finger, b.finger)
    return float(a.shares_hand(b) and neighbours and a.rows_from(b) >= 2)


PAIR_METRICS = {
    "same_hand_bigrams": PairTerm("pairs", same_hand),
    "same_finger_bigrams": PairTerm("pairs", same_finger),
    "same_finger_skipgrams": PairTerm("skips", same_finger),
    "lateral_stretches": PairTerm("pairs", lateral_stretch),
    "scissors": PairTerm("pairs", scissor),
}


class Pair(NamedTuple):
    first: str
    second: str
    value: float


def loads_of(stroke: Stroke, model: Model) -> list[str]:
    """The loads that a stroke adds to."""
    key = model.keyboard.keys[stroke.place.key]
    finger = "thumbs" if key.finger == "thumb" else f"{key.hand}_{key.finger}"
    names = f"{key.hand}_hand", finger, f"{key.row}_row", "with_modifier" if stroke.place.level.modifiers else ""
    return [name for name in names if name in LOADS]


def metrics(typing: Typing) -> dict[str, float]:
    """Loads are shares of the symbols; the others, of the pairs, skips or trigrams that are made of symbols."""
    text, model = typing.text, typing.model
    keys = [model.keyboard.keys[key] for key in typing.keys]
    shares = dict.fromkeys(LOADS, 0.0)
    for stroke, share in zip(typing.strokes, text.singles, strict=True):
        for name in loads_of(stroke, model):
            shares[name] += float(share)
    for name, table in _pair_shares(typing).items():
        shares[name] = float(table.sum())
    if model.touch:
        return {name: shares[name] for name in PHONE_METRICS} | {"long_presses": text.long_presses}
    classes = np.bincount(trigram_classes(keys).ravel(), _normalized(text.triples).ravel(), len(TRIGRAM_CLASSES))
    return shares | dict(zip(TRIGRAM_CLASSES, classes.tolist(), strict=True))


def worst_pairs(typing: Typing, limit: int = WORST_PAIRS) -> dict[str, list[Pair]]:
    """The pairs that add most to each pair metric and, under "cost", to the model's pair terms together."""
    text, tables = typing.text, {"cost": typing.pair_costs} | _pair_shares(typing)
    worst = {}
    for name, table in tables.items():
        cells = (divmod(cell, len(table)) for cell in np.argsort(-table, axis=None, kind="stable")[:limit].tolist())
        worst[name] = [Pair(text.symbols[a], text.symbols[b], float(table[a, b])) for a, b in cells if table[a, b] > 0]
    return worst


def _pair_shares(typing: Typing) -> dict[str, Floats]:
    return {
        name: _normalized(typing.text.of(metric.span)) * key_table(metric.amount, typing.keys, typing.model.keyboard)
        for name, metric in PAIR_METRICS.items()
        if name in PHONE_METRICS or not typing.model.touch
    }


def _normalized(grams: Floats) -> Floats:
    return grams / (grams.sum() or 1.0)
