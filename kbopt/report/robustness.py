"""Whether the ratio holds: on unseen text, on other genres, under other models and with other weights."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product

from kbopt.cost.builtin import builtin_model, builtin_models
from kbopt.cost.evaluator import Evaluator
from kbopt.errors import InputError
from kbopt.keyboard.characters import label
from kbopt.keyboard.layout_file import layout_source, published_names
from kbopt.report.axes import axis
from kbopt.report.numbers import Facts, figure, rounded_down, rounded_up
from kbopt.report.subject import Subject
from kbopt.text.corpus import BUILTIN_CORPORA, DEFAULT_CORPUS
from kbopt.text.saved import builtin_counts

_PARTS_OF_GENERAL = ("news", "wiki", "talk", "tech")
_FACTORS = {"halved": 0.5, "doubled": 2.0}


def robustness(subject: Subject) -> Facts:
    held_out, genres, models = _held_out(subject), _genres(subject), _other_models(subject)
    weights: list[Facts] = [
        {"name": term, **{word: _reweighted(subject, {term: factor}) for word, factor in _FACTORS.items()}}
        for term in subject.model.terms
    ]
    on_genres = [genre["ratio"] for genre in genres]
    on_weights = [row[word] for row in weights for word in _FACTORS]
    on_parts = [held_out[part]["ratio"] for part in ("searched", "unseen")] if held_out else []
    drawn = [*on_genres, *on_weights, *on_parts, *(model["ratio"] for model in models)]
    values = [1.0, subject.ratio, *(ratio["value"] for ratio in drawn if ratio)]
    return {
        "held_out": held_out,
        "genres": genres,
        "genre_range": _range(on_genres),
        "known_genre_range": _range([genre.get("known_ratio") for genre in genres]),
        "models": models,
        "weights": weights,
        "weight_range": _range(on_weights),
        "joint_weight_range": _joint_weight_range(subject),
        "axis": axis(min(values), max(values), least_step=0.01),
    }


def _held_out(subject: Subject) -> Facts | None:
    if (result := subject.result) is None or (trial := result.trial) is None:
        return None
    start, moved = result.known_layout, result.changed_keys(result.known_layout)
    # A few moves from a layout carry along the text that it was made from, which may be this one.
    is_independent = start == subject.model.standard or layout_source(start) not in (None, *published_names())
    return {
        **{
            name: {"ratio": figure(part.ratio(trial.layout)), "letters": f"{part.counts.letter_total:,}"}
            for name, part in (("searched", trial.searched), ("unseen", trial.held_out))
        },
        "known_ratio": figure(trial.held_out.ratio(trial.layout, start)),
        "same_keys": str(sum(trial.layout.get(key) == result.layout.get(key) for key in moved)),
        "keys": str(len(moved)),
        "start_may_have_seen": result.constraints.max_moves is not None and not is_independent,
    }


def _genres(subject: Subject) -> list[Facts]:
    """`searched` is true where the counts are known to have gone into the search. Any other may overlap them too."""
    genres = {name: builtin_counts(name) for name in BUILTIN_CORPORA} if subject.model.alphabet.is_persian else {}
    searched = {name for name, counts in genres.items() if subject.result and counts == subject.evaluator.corpus.counts}
    if DEFAULT_CORPUS in searched or (subject.result and subject.result.blend):
        searched.update((DEFAULT_CORPUS, *_PARTS_OF_GENERAL))
    return [
        {"name": name, "searched": name in searched, **_ratio(subject, subject.evaluator.on(counts))}
        for name, counts in genres.items()
    ]


def _other_models(subject: Subject) -> list[Facts]:
    own = builtin_model(subject.model)
    others = (model for model in builtin_models(subject.model) if model.name != own)
    return [
        {"name": model.name, **_ratio(subject, replace(subject.evaluator, model=model, left_out=()))}
        for model in others
    ]


def _ratio(subject: Subject, evaluator: Evaluator) -> Facts:
    """Those of its ratios that exist, and the symbols that the layout cannot type."""
    found: Facts = {"ratio": None, "missing": []}
    with suppress(InputError):
        found["missing"] = sorted(map(label, evaluator.lacking(subject.layout)))
        found["ratio"] = figure(evaluator.ratio(subject.layout))
        found["known_ratio"] = figure(evaluator.ratio(subject.layout, subject.known_layout))
    return found


def _reweighted(subject: Subject, factors: Mapping[str, float]) -> Facts | None:
    """The ratio with some weights multiplied. None where negative weights leave the standard no cost to divide by."""
    standard, new = (
        sum(factors.get(term, 1.0) * side.cost[term] for term in subject.model.terms) for side in subject.sides.values()
    )
    return figure(new / standard) if subject.evaluator.as_ratio(standard) > 1e-9 else None


def _joint_weight_range(subject: Subject) -> list[str] | None:
    """Over all weights between half and double. A quotient of two linear functions has its extremes at corners."""
    terms = subject.model.terms
    corners = product(_FACTORS.values(), repeat=len(terms))
    ratios = [_reweighted(subject, dict(zip(terms, corner, strict=True))) for corner in corners]
    values = [round(ratio["value"], 12) for ratio in ratios if ratio]
    return [rounded_down(min(values), 4), rounded_up(max(values), 4)] if all(ratios) else None


def _range(ratios: list[Facts | None]) -> list[Facts] | None:
    known = sorted(filter(None, ratios), key=lambda ratio: ratio["value"])
    return [known[0], known[-1]] if known else None
