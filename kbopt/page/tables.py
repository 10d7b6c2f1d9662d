"""What the page's script looks things up in. It knows no weight, effort, finger or look-alike letter of its own."""

import shlex
from functools import cache, cmp_to_key
from typing import Any

from kbopt.cost.model import Model
from kbopt.cost.score import easiest, key_table
from kbopt.cost.terms import ERGONOMIC, PAIR_TERMS
from kbopt.keyboard.characters import label
from kbopt.keyboard.geometry import Keyboard
from kbopt.keyboard.keys import KEY_NAMES, QWERTY, ROWS, SPACE, cap_of
from kbopt.keyboard.layout import PLACES, Layout, Level, Place
from kbopt.keyboard.layout_file import MAX_NAME_LENGTH, format_layout
from kbopt.text.alphabet import COUNTED
from kbopt.text.corpus import BUILTIN_CORPORA, load_corpus

type Tables = dict[str, Any]

_EDITED = " (edited)"
_SPACE_BAR_WIDTH = 6
_BROWSER_CODES = {
    "`": "Backquote",
    "-": "Minus",
    "=": "Equal",
    "[": "BracketLeft",
    "]": "BracketRight",
    "\\": "Backslash",
    ";": "Semicolon",
    "'": "Quote",
    ",": "Comma",
    ".": "Period",
    "/": "Slash",
    " ": "Space",
}


def key_tables() -> Tables:
    """The keys and levels. Every other table refers to a key by its position here."""
    keys = [
        {"name": key, "cap": cap_of(key), "code": _browser_code(QWERTY[key]), "line": line}
        for line, row in enumerate(ROWS)
        for key in row
    ]
    return {"keys": keys, "space": KEY_NAMES.index(SPACE), "levels": {level: level.modifiers for level in Level}}


def _browser_code(cap: str) -> str:
    """The `KeyboardEvent.code` of the key with this QWERTY cap."""
    return _BROWSER_CODES.get(cap) or ("Digit" if cap.isdigit() else "Key") + cap.upper()


def layout_tables(layout: Layout) -> Tables:
    """The description stays out: it may be private, and one swap makes it untrue."""
    edited = layout.name.removesuffix(_EDITED)[: MAX_NAME_LENGTH - len(_EDITED)] + _EDITED
    names = {"same": layout.name[:MAX_NAME_LENGTH], "edited": edited}
    return {
        "name": layout.name,
        "chars": [{level: layout.get(key, level) for level in Level} for key in KEY_NAMES],
        "labels": [(text, label(text)) for text in sorted({*layout.chars.values(), *COUNTED})],
        "fileHeads": {state: format_layout(Layout(name, {})).rstrip() for state, name in names.items()},
    }


def model_tables(model: Model) -> Tables:
    def easier_first(a: Place, b: Place) -> int:
        return -1 if easiest((a, b), model).place == a else 1

    strokes = [easiest([place], model) for place in sorted(PLACES, key=cmp_to_key(easier_first))]
    seen_as = [model.folds.get(char, char) for char in COUNTED]
    return {
        "name": model.name,
        "options": shlex.join(["--model", model.name, "--keyboard", model.keyboard.name]),
        "symbols": model.alphabet,
        "folds": model.folds,
        # For each counted character, the symbol that it counts as.
        "seenAs": [symbol if symbol in model.alphabet else None for symbol in seen_as],
        # Every place, in the order in which a typist prefers them.
        "strokes": [
            {"key": KEY_NAMES.index(place.key), "level": place.level, "effort": effort} for place, effort in strokes
        ],
        "terms": [_term_tables(term, model) for term in model.weights],
        "keyboard": _drawing(model.keyboard),
    }


def _term_tables(name: str, model: Model) -> Tables:
    tables = {"name": name, "weight": model.weights[name]}
    if name == ERGONOMIC:
        return tables | {"span": "singles"}
    term = PAIR_TERMS[name]
    return tables | {"span": term.span, "amounts": key_table(term.amount, KEY_NAMES, model.keyboard).tolist()}


def _drawing(keyboard: Keyboard) -> list[Tables]:
    """Each key's centre and width, in key widths. Space is a bar unless it has neighbours, as on a thumb cluster."""
    space = keyboard.keys[SPACE]
    crowded = any(abs(key.y - space.y) < 1 for name, key in keyboard.keys.items() if name != SPACE)
    return [
        {
            "x": keyboard.keys[name].x,
            "y": keyboard.keys[name].y,
            "width": _SPACE_BAR_WIDTH if name == SPACE and not crowded else 1,
            "row": keyboard.keys[name].row,
            "hand": keyboard.keys[name].hand,
            "finger": keyboard.keys[name].finger,
            "resting": name in keyboard.home,
        }
        for name in KEY_NAMES
    ]


@cache
def corpus_tables() -> Tables:
    counts = {name: load_corpus(name).counts for name in BUILTIN_CORPORA}
    return {
        name: {"singles": each.singles.tolist(), "pairs": each.pairs.tolist(), "skips": each.skips.tolist()}
        for name, each in counts.items()
    }
