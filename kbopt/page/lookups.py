"""What the page's script looks things up in. It knows no key, weight, effort or letter of its own."""

import shlex
from collections.abc import Sequence
from functools import cmp_to_key
from typing import Any

from kbopt.cost.model import Model
from kbopt.cost.score import amounts, easiest
from kbopt.cost.terms import ERGONOMIC, SPANS
from kbopt.keyboard.characters import label
from kbopt.keyboard.geometry import Keyboard
from kbopt.keyboard.keys import SPACE, cap_of, position
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.keyboard.layout_file import MAX_NAME_LENGTH, format_layout
from kbopt.page.key_codes import browser_code, is_command_key
from kbopt.text.counts import Counts, Occurrences

type Lookups = dict[str, Any]

_EDITED = " (edited)"


def key_names(layouts: Sequence[Layout], model: Model) -> list[str]:
    """The page's keys, in the order of a layout file. Every lookup refers to a key by its position here."""
    typing = (key for layout in (*layouts, model.standard) for key in layout.key_names)
    return sorted({SPACE, *typing, *model.keyboard.keys, *model.baseline.keyboard.keys}, key=position)


def key_lookups(keys: Sequence[str], keyboard: Keyboard) -> list[Lookups]:
    """A key that the board lacks is not drawn, and has no place or finger."""
    return [
        {
            "name": key,
            "cap": cap_of(key),
            "code": browser_code(key),
            "isCommand": is_command_key(key),
            "fileRow": position(key)[0],
            **(_drawing(key, keyboard) if key in keyboard.keys else {}),
        }
        for key in keys
    ]


def _drawing(key: str, keyboard: Keyboard) -> Lookups:
    return keyboard.keys[key].model_dump() | {"width": keyboard.width(key), "resting": key in keyboard.home}


def layout_lookups(layout: Layout, keys: Sequence[str]) -> Lookups:
    """The description stays out: it may be private, and one swap makes it untrue."""
    return {"name": layout.name, "chars": [{level: layout.get(key, level) for level in Level} for key in keys]}


def file_heads(layout: Layout) -> Lookups:
    """How the layout's file begins, as it is and after a swap."""
    edited = layout.name.removesuffix(_EDITED)[: MAX_NAME_LENGTH - len(_EDITED)] + _EDITED
    names = {"same": layout.name[:MAX_NAME_LENGTH], "edited": edited}
    return {state: format_layout(Layout(name, {}, language=layout.language)).rstrip() for state, name in names.items()}


def labels(layouts: Sequence[Layout], model: Model) -> list[tuple[str, str]]:
    texts = {*model.alphabet.chars, *(text for layout in layouts for text in layout.chars.values())}
    return [(text, label(text)) for text in sorted(texts) if label(text) != text]


def model_lookups(model: Model, keys: Sequence[str], options: Sequence[str]) -> Lookups:
    """`options` are what else `kbopt compare` needs to give the same figures."""
    seen_as = [model.folds.get(char, char) for char in model.alphabet.chars]
    return {
        "name": model.name,
        "options": shlex.join(["--model", model.name, "--keyboard", model.keyboard.name, *options]),
        "symbols": model.counted,
        "folds": model.folds,
        # For each counted character, the symbol that it counts as.
        "seenAs": [symbol if symbol in model.counted else None for symbol in seen_as],
        **_board_lookups(model, keys),
        "baseline": None if model.baseline is model else _board_lookups(model.baseline, keys),
    }


def _board_lookups(model: Model, keys: Sequence[str]) -> Lookups:
    def easier_first(a: Place, b: Place) -> int:
        return -1 if easiest((a, b), model).place == a else 1

    places = [Place(key, level) for key in model.keyboard.keys for level in Level]
    strokes = [easiest([place], model) for place in sorted(places, key=cmp_to_key(easier_first))]
    return {
        "keyboard": model.keyboard.name,
        # Every place, in the order in which a typist prefers them.
        "strokes": [
            {"key": keys.index(place.key), "level": place.level, "effort": effort} for place, effort in strokes
        ],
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
    """Trigrams take ten times the room of the rest, so they come only for a model that charges for them."""
    lookups = {"singles": counts.singles.tolist(), "pairs": counts.pairs.tolist(), "skips": counts.skips.tolist()}
    if "triples" in map(SPANS.get, model.weights):
        gap = counts.alphabet.gap
        lookups["triples"] = _without_zeros(counts.trigrams[:gap, :gap, :gap])
    return lookups


def _without_zeros(table: Occurrences) -> dict[int, Any]:
    """Indexed as the table is."""
    if table.ndim == 1:
        return {index: count for index, count in enumerate(table.tolist()) if count}
    return {index: _without_zeros(row) for index, row in enumerate(table) if row.any()}
