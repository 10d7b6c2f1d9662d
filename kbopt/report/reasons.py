"""Why a layout costs what it does: its terms, loads and pairs, and the built-in layouts beside it."""

import numpy as np

from kbopt.cost.comparison import builtin_rivals
from kbopt.cost.frequencies import frequencies
from kbopt.cost.metrics import FINGER_LOADS, HAND_LOADS, ROW_LOADS, metrics
from kbopt.cost.model import Model
from kbopt.cost.score import model_for, pair_costs, positive, score, strokes
from kbopt.errors import InputError
from kbopt.files import one_line
from kbopt.keyboard.characters import label
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import load_layout
from kbopt.report.numbers import Facts, change, figure, share
from kbopt.report.subject import Subject

PAIRS_SHOWN = 6
_METRICS = ("home_row", "same_finger_bigrams", "same_hand_bigrams", "scissors")


def reasons(subject: Subject) -> Facts:
    effort = subject.model.effort
    both = {side: _metrics(layout, model, subject) for side, (layout, model) in subject.sides.items()}

    def before_and_after(metric: str) -> Facts:
        return {"name": metric} | {side: share(each[metric]) for side, each in both.items()}

    def in_use(names: tuple[str, ...]) -> list[Facts]:
        return [before_and_after(name) for name in names if any(each[name] for each in both.values())]

    return {
        "terms": _terms(subject),
        "effort": {
            "bottom_row": f"{effort.bottom_row:g}",
            "modifier": f"{effort.modifier:g}",
            "own": bool(effort.keys),
        },
        "metrics": {metric: before_and_after(metric) for metric in _METRICS},
        "hands": [before_and_after(hand) for hand in HAND_LOADS],
        "fingers": [before_and_after(finger) for finger in FINGER_LOADS if finger != "thumbs"],
        "thumbs": in_use(("thumbs",)),
        "rows": in_use(ROW_LOADS),
        "pairs": _costliest_pairs(subject),
        **_rivals(subject),
    }


def _terms(subject: Subject) -> list[Facts]:
    weights = subject.model.weights
    return [
        {
            "name": term,
            "weight": f"{weights[term]:g}" if term in weights else "",
            "standard": figure(subject.baseline[term], ".6f"),
            "new": figure(subject.cost[term], ".6f"),
            "change": change(subject.baseline[term], subject.cost[term]),
        }
        for term in (*subject.model.terms, "total")
    ]


def _costliest_pairs(subject: Subject) -> dict[str, list[Facts]]:
    """Each layout's costliest pairs, with what they cost on both, per 1,000 symbols."""
    text = frequencies(subject.counts, subject.model)
    tables = {}
    for side, (layout, model) in subject.sides.items():
        keys = [stroke.place.key for stroke in strokes(layout, text.symbols, model)]
        tables[side] = 1000 * pair_costs(keys, text, model)

    def row(first: int, second: int) -> Facts:
        costs = {side: figure(float(table[first, second]), ".1f") for side, table in tables.items()}
        return {"first": label(text.symbols[first]), "second": label(text.symbols[second]), **costs}

    return {
        side: [
            row(*divmod(cell, len(table)))
            for cell in np.argsort(-table, axis=None, kind="stable")[:PAIRS_SHOWN].tolist()
            if table.flat[cell] > 0
        ]
        for side, table in tables.items()
    }


def _rivals(subject: Subject) -> Facts:
    """This layout among the built-in ones, cheapest first, and the built-in ones that cannot type the text."""
    own, standard = subject.layout, subject.model.standard
    named: list[tuple[str | None, Layout]] = [(None, own), (one_line(standard.name), standard)]
    builtin = ((name, load_layout(name)) for name in builtin_rivals(subject.model))
    named += [(name, layout) for name, layout in builtin if layout.chars not in (own.chars, standard.chars)]
    rows, unable = [], []
    for name, layout in named:
        model = model_for(layout, subject.model)
        try:
            cost = positive(score(layout, subject.counts, model), repr(layout.name), model)
        except InputError:
            unable.append(name)
            continue
        shares = _metrics(layout, model, subject)
        ratio = figure(cost["total"] / subject.baseline["total"])
        rows.append({"name": name, "ratio": ratio, **{metric: share(shares[metric]) for metric in _METRICS}})
    return {"rivals": sorted(rows, key=lambda row: row["ratio"]["value"]), "unable_rivals": unable}


def _metrics(layout: Layout, model: Model, subject: Subject) -> dict[str, float]:
    text = frequencies(subject.counts, model)
    return metrics(strokes(layout, text.symbols, model), text, model)
