"""All that the report states, as JSON in no language: one entry for each part of the template."""

import unicodedata
from dataclasses import asdict
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import Any

from kbopt.keyboard.characters import label
from kbopt.keyboard.layout_file import load_layout
from kbopt.optimizer.result import Result
from kbopt.report.curves import curves
from kbopt.report.heat_maps import heat_maps

type Facts = dict[str, Any]


def report_facts(result: Result) -> Facts:
    layouts = {"new": result.layout, "standard": load_layout("standard")}
    return {
        "answer": _answer(result),
        "heat_maps": heat_maps(layouts, result.corpus.counts, result.model),
        "costs": _costs(result),
        "curves": curves(result.history, result.baseline["total"], result.lower_bound),
        "relocations": [
            {"char": label(char), "name": _unicode_name(char), "old": str(old), "new": str(new)}
            for char, old, new in result.relocations
        ],
        "run": _run(result),
    }


def _answer(result: Result) -> Facts:
    return {
        "ratio": f"{result.ratio:.4f}",
        "change": f"{abs(1 - result.ratio):.1%}",
        "better": result.ratio <= 1,
        "proved": result.proven_optimal,
        "constrained": bool(result.constraints),
        "stopped_by": result.stopped_by,
        # The bound is rounded down and the gap up, so that both are still true as printed.
        "least_ratio": _rounded(result.bound_ratio, 4, ROUND_FLOOR),
        "least_cost": _rounded(result.lower_bound, 6, ROUND_FLOOR),
        "gap": _rounded(100 * result.gap, 2, ROUND_CEILING) + "%",
    }


def _rounded(value: float, decimals: int, rounding: str) -> str:
    return f"{Decimal(str(value)).quantize(Decimal(10) ** -decimals, rounding):f}"


def _costs(result: Result) -> list[Facts]:
    weights = result.model.weights
    return [
        {
            "term": term,
            "weight": f"{weights[term]:g}" if term in weights else "",
            "standard": f"{result.baseline[term]:.6f}",
            "new": f"{result.cost[term]:.6f}",
            "change": _change(result.baseline[term], result.cost[term]),
        }
        for term in (*result.model.terms, "total")
    ]


def _change(old: float, new: float) -> str:
    return f"{(new - old) / abs(old):+.1%}".replace("-", "−") if old else "–"


def _unicode_name(text: str) -> str:
    """Tells look-alikes apart. A word has none."""
    return unicodedata.name(text, "").capitalize() if len(text) == 1 else ""


def _run(result: Result) -> Facts:
    settings, constraints, counts = result.settings, result.constraints, result.corpus.counts
    return {
        "version": result.kbopt_version,
        "layout": result.layout.name,
        "model": result.model.name,
        "symbols": len(result.model.alphabet),
        "keyboard": result.model.keyboard.name,
        "corpus": result.corpus.name,
        "letters": f"{counts.letter_total:,}",
        "digest": counts.digest,
        "search": settings.search,
        # A seed may be larger than typst's integers.
        "seed": str(settings.seed),
        "time_limit": f"{settings.time_limit:g}",
        "ga": {option.replace("_", "-"): str(value) for option, value in asdict(settings.ga).items()},
        "search_seconds": f"{result.seconds.search:.2f}",
        "proof_seconds": f"{result.seconds.proof:.2f}",
        "nodes": f"{result.nodes:,}",
        "start": constraints.start.name if constraints.start else None,
        "max_moves": None if constraints.max_moves is None else str(constraints.max_moves),
        "pins": [{"key": key, "char": label(char)} for key, char in constraints.pins.items()],
    }
