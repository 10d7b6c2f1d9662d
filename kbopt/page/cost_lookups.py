"""What score.js looks things up in. It knows no key, weight, effort or letter of its own."""

import unicodedata
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from kbopt.cost.model import Model
from kbopt.cost.score import amounts, awkwardness, easiest
from kbopt.cost.terms import ERGONOMIC, SPANS
from kbopt.keyboard.layout import Level, Place
from kbopt.page.board_lookups import LONG_PRESS, Lookups
from kbopt.text.counts import Counts, Occurrences


def model_lookups(model: Model, keys: Sequence[str]) -> Lookups:
    seen_as = [model.counts_as.get(char, char) for char in model.alphabet.chars]
    return {
        "name": model.name,
        "symbols": model.counted,
        "countsAs": model.counts_as,
        # For each counted character, the symbol that it counts as.
        "seenAs": [symbol if symbol in model.counted else None for symbol in seen_as],
        **_costs(model, keys),
        "forStandard": None if model.for_standard is model else _costs(model.for_standard, keys),
    }


def _costs(model: Model, keys: Sequence[str]) -> Lookups:
    places = [Place(key, level) for key in model.keyboard.keys for level in Level]
    easiest_first = (easiest([place], model) for place in sorted(places, key=partial(awkwardness, model=model)))
    strokes: list[tuple[str, str, float]] = [(*place, effort) for place, effort in easiest_first]
    if model.touch:  # On every key, since the layouts of one page may have different rows.
        waits = {Level.PLAIN: 0.0, LONG_PRESS: model.touch.long_press}
        strokes = [(key, level, wait) for level, wait in waits.items() for key in keys]
    return {
        "keyboard": model.keyboard.name,
        # Every place, in the order in which a typist prefers them.
        "strokes": [{"key": keys.index(key), "level": level, "effort": effort} for key, level, effort in strokes],
        "terms": [_term_lookups(term, model, keys) for term in model.weights],
    }


def _term_lookups(name: str, model: Model, keys: Sequence[str]) -> Lookups:
    lookups = {"name": name, "weight": model.weights[name]}
    if name == ERGONOMIC:
        return lookups | {"span": "singles"}
    stand_ins = {key: key for key in model.keyboard.keys}
    if SPANS[name] == "triples":
        # A trigram's class depends on the fingers alone, so one key of each stands for the others.
        by_finger = {(key.hand, key.finger): each for each, key in model.keyboard.keys.items()}
        stand_ins = {each: by_finger[key.hand, key.finger] for each, key in model.keyboard.keys.items()}
    rows = list(dict.fromkeys(stand_ins.values()))
    return lookups | {
        "span": SPANS[name],
        "amounts": amounts(name, rows, model).tolist(),
        "rowOf": [rows.index(stand_ins[key]) if key in stand_ins else None for key in keys],
    }


def count_lookups(counts: Counts, model: Model) -> Lookups:
    """Trigrams take ten times the room of the rest, so all of them come only for a model that charges for them.

    Other models need those around a letter that a layout may type with two presses.
    """
    trigrams, chars = counts.trigrams, counts.alphabet.chars
    tables = {"singles": counts.singles, "pairs": counts.pairs, "skips": counts.skips, "leading": trigrams.sum(axis=2)}
    if "triples" not in map(SPANS.get, model.weights):
        has_parts = [_has_parts(char) or _has_parts(model.counts_as.get(char, char)) for char in chars]
        trigrams = trigrams * np.array([*has_parts, False])[:, np.newaxis]
    return {name: table.tolist() for name, table in tables.items()} | {"triples": _without_zeros(trigrams)}


def _has_parts(char: str) -> bool:
    return len(unicodedata.normalize("NFD", char)) > 1


def _without_zeros(table: Occurrences) -> dict[int, Any]:
    """Indexed as the table is."""
    if table.ndim == 1:
        return {index: count for index, count in enumerate(table.tolist()) if count}
    return {index: _without_zeros(row) for index, row in enumerate(table) if row.any()}
