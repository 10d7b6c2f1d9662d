"""Why a layout costs what it does: its terms, loads and pairs, and the built-in layouts beside it."""

from collections import Counter
from itertools import product

from kbopt.cost.comparison import builtin_rivals
from kbopt.cost.metrics import FINGER_LOADS, HAND_LOADS, ROW_LOADS, metrics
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
    both = {side: metrics(typing) for side, typing in subject.sides.items()}

    def before_and_after(metric: str) -> Facts:
        return {"name": metric} | {side: share(each[metric]) for side, each in both.items()}

    def in_use(names: tuple[str, ...]) -> list[Facts]:
        return [before_and_after(name) for name in names if any(each[name] for each in both.values())]

    return {
        "terms": _terms(subject),
        "effort": effort
        and {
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
    weights, before, after = subject.model.weights, subject.sides["standard"].cost, subject.sides["new"].cost
    return [
        {
            "name": term,
            "weight": f"{weights[term]:g}" if term in weights else "",
            "standard": figure(before[term], ".6f"),
            "new": figure(after[term], ".6f"),
            "change": change(before[term], after[term]),
        }
        for term in (*subject.model.terms, "total")
    ]


def _costliest_pairs(subject: Subject) -> dict[str, list[Facts]]:
    """Each layout's costliest pairs, with what they cost on both, per 1,000 symbols."""
    tables = {
        side: dict(zip(product(typing.text.symbols, repeat=2), 1000 * typing.pair_costs.ravel(), strict=True))
        for side, typing in subject.sides.items()
    }

    def row(pair: tuple[str, ...]) -> Facts:
        costs = {side: figure(float(table.get(pair, 0)), ".1f") for side, table in tables.items()}
        return {"first": label(pair[0]), "second": label(pair[1]), **costs}

    return {
        side: [row(pair) for pair, cost in Counter(table).most_common(PAIRS_SHOWN) if cost > 0]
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
        try:
            ratio, shares = figure(subject.evaluator.ratio(layout)), metrics(subject.evaluator.typing(layout))
        except InputError:
            unable.append(name)
            continue
        rows.append({"name": name, "ratio": ratio, **{metric: share(shares[metric]) for metric in _METRICS}})
    return {"rivals": sorted(rows, key=lambda row: row["ratio"]["value"]), "unable_rivals": unable}
