"""Why a layout costs what it does: its terms, loads and pairs, and the built-in layouts beside it."""

from collections import Counter
from itertools import product

from kbopt.cost.builtin import builtin_layouts
from kbopt.cost.metrics import FINGER_LOADS, HAND_LOADS, ROW_LOADS, metrics
from kbopt.errors import InputError
from kbopt.files import one_line
from kbopt.keyboard.characters import label
from kbopt.keyboard.layout import Layout
from kbopt.report.numbers import Facts, change, figure, share
from kbopt.report.subject import Subject

PAIRS_SHOWN = 6


def reasons(subject: Subject) -> Facts:
    effort, touch = subject.model.effort, subject.model.touch
    both = {side: metrics(typing) for side, typing in subject.sides.items()}

    def loads(names: tuple[str, ...], idle_too: bool = False) -> list[Facts]:
        return [
            {"name": name} | {side: share(each.get(name, 0)) for side, each in both.items()}
            for name in names
            if idle_too or any(each.get(name) for each in both.values())
        ]

    return {
        "terms": _terms(subject),
        "effort": effort
        and {
            "bottom_row": f"{effort.bottom_row:g}",
            "modifier": f"{effort.modifier:g}",
            "own": bool(effort.keys),
        },
        "long_press": touch and f"{touch.long_press:g}",
        "hands": loads(HAND_LOADS, idle_too=True),
        "fingers": loads(FINGER_LOADS[:-1], idle_too=True),
        "thumbs": loads(("thumbs",)),
        "rows": loads(ROW_LOADS),
        "pairs": _costliest_pairs(subject),
        **_rivals(subject),
    }


def _terms(subject: Subject) -> list[Facts]:
    """A grip has its own time, before its weight."""
    before, after = (typing.cost | typing.grip_times for typing in subject.sides.values())
    weights, style = subject.model.weights, ".1f" if subject.model.touch else ".6f"
    return [
        {
            "name": term,
            "weight": f"{weights[term]:g}" if term in weights else "",
            "standard": figure(before[term], style),
            "new": figure(after[term], style),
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
        costs = {
            side: figure(float(table.get(pair, 0)), ",.0f" if subject.model.touch else ".1f")
            for side, table in tables.items()
        }
        return {"first": label(pair[0]), "second": label(pair[1]), **costs}

    return {
        side: [row(pair) for pair, cost in Counter(table).most_common(PAIRS_SHOWN) if cost > 0]
        for side, table in tables.items()
    }


def _rivals(subject: Subject) -> Facts:
    """This layout among the built-in ones, cheapest first, and the built-in ones that cannot type the text."""
    own, standard = subject.layout, subject.model.standard
    named: list[tuple[str | None, Layout]] = [(None, own), (one_line(standard.name), standard)]
    named += [
        (each.name, each) for each in builtin_layouts(subject.model) if each.chars not in (own.chars, standard.chars)
    ]
    rows, unable = [], []
    for name, layout in named:
        try:
            ratio, typing = figure(subject.evaluator.ratio(layout)), subject.evaluator.typing(layout)
        except InputError:
            unable.append(name)
            continue
        shares = {metric: share(value) for metric, value in metrics(typing).items()}
        times = {grip: figure(time, ".1f") for grip, time in typing.grip_times.items()}
        rows.append({"name": name, "ratio": ratio, **shares, **times})
    return {"rivals": sorted(rows, key=lambda row: row["ratio"]["value"]), "unable_rivals": unable}
