"""Why a layout costs what it does: its terms, loads and pairs, and the built-in layouts beside it."""

import numpy as np

from kbopt.cost.comparison import Assessment, builtin_rivals, compare_named
from kbopt.cost.frequencies import frequencies
from kbopt.cost.metrics import FINGER_LOADS, HAND_LOADS, ROW_LOADS
from kbopt.cost.score import pair_costs, strokes
from kbopt.errors import InputError
from kbopt.files import one_line
from kbopt.keyboard.characters import label
from kbopt.keyboard.layout_file import load_layout
from kbopt.report.numbers import Facts, change, figure, share
from kbopt.report.subject import Subject
from kbopt.text.corpus import Corpus

PAIRS_SHOWN = 6
_METRICS = ("home_row", "same_finger_bigrams", "same_hand_bigrams", "scissors")


def reasons(subject: Subject) -> Facts:
    effort = subject.model.effort
    layouts = {side: layout for side, (layout, _) in subject.sides.items()}
    both = compare_named(layouts, Corpus("", subject.counts), subject.model).layouts

    def before_and_after(metric: str) -> Facts:
        return {"name": metric} | {side: share(each.metrics[metric]) for side, each in both.items()}

    def in_use(metrics: tuple[str, ...]) -> list[Facts]:
        return [before_and_after(name) for name in metrics if any(each.metrics[name] for each in both.values())]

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
        **_rivals(subject, both["new"], both["standard"]),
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


def _rivals(subject: Subject, own: Assessment, standard: Assessment) -> Facts:
    """This layout among the built-in ones, cheapest first, and the built-in ones that cannot type the text."""
    assessed: list[tuple[str | None, Assessment]] = [(None, own), (one_line(standard.layout.name), standard)]
    unable = []
    for name in builtin_rivals(subject.model):
        if (layout := load_layout(name)).chars in (own.layout.chars, standard.layout.chars):
            continue
        try:
            assessed.append(
                (name, compare_named({name: layout}, Corpus("", subject.counts), subject.model).layouts[name])
            )
        except InputError:
            unable.append(name)
    rows = [
        {"name": name, "ratio": figure(each.ratio), **{metric: share(each.metrics[metric]) for metric in _METRICS}}
        for name, each in sorted(assessed, key=lambda entry: entry[1].ratio)
    ]
    return {"rivals": rows, "unable_rivals": unable}
