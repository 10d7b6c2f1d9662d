"""result.json, which holds all that a report needs beside the counts."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from kbopt.cost.evaluator import load_evaluator
from kbopt.cost.model import Model
from kbopt.cost.score import rounding_slack
from kbopt.errors import InputError
from kbopt.files import Schema, read_stored, stamp, validate
from kbopt.keyboard.keycaps import BLANK
from kbopt.keyboard.keys import KeyName
from kbopt.keyboard.languages import Language
from kbopt.keyboard.layout import DEFAULT_LANGUAGE, Layout
from kbopt.keyboard.layout_file import DEFAULT_STANDARD, Typed, read_layout
from kbopt.keyboard.rehousing import Relocation
from kbopt.keyboard.rows import plain_rows
from kbopt.optimizer.constraints import Constraints, checked_loads
from kbopt.optimizer.result import Alternative, Move, Result, Seconds
from kbopt.optimizer.settings import checked, make_settings
from kbopt.search.history import History
from kbopt.search.settings import DEFAULT_TIME_LIMIT, GaSettings, Search, Settings
from kbopt.search.stopping import StopReason
from kbopt.text.corpus import Corpus, load_corpus

RESULT_VERSION = 3


class StoredLayout(Schema):
    name: str
    keys: dict[KeyName, list[Typed]]
    ctrl_shift: dict[KeyName, Typed]
    long_presses: dict[Typed, tuple[Typed, ...]] | None = None
    """Only a phone's layout has this field, and `rows`."""
    rows: list[str] | None = None

    def layout(self, language: str) -> Layout:
        layout = Layout.from_keys(self.name, self.keys, self.ctrl_shift, language)
        return layout if self.long_presses is None else replace(layout, is_phone=True, long_presses=self.long_presses)


class _StoredAlternative(StoredLayout):
    ratio: float


class _StoredCorpus(Schema):
    name: str
    letters: int
    pairs: int
    digest: str


class StoredInputs(Schema):
    """The model, as results, plans and experiments hold it."""

    language: Language
    standard: StoredLayout
    model_definition: dict[str, Any]

    def load_model(self, path: Path) -> Model:
        fields = self.model_definition | {"standard": self.standard.layout(self.language)}
        return validate(fields, Model, f"{path}: model_definition")


class _ResultFile(StoredLayout, StoredInputs):
    kbopt_version: str
    model: str
    corpus: _StoredCorpus
    cost: dict[str, float]
    baseline: dict[str, float]
    ratio: float
    start_ratio: float | None
    """None in the versions before 3."""
    lower_bound: float
    gap: float
    proven_optimal: bool
    stopped_by: StopReason | None
    seconds: Seconds
    nodes: int
    seed: int
    search: Search
    time_limit: float
    ga: GaSettings
    islands: int
    from_layout: StoredLayout | None
    max_moves: int | None
    pins: dict[KeyName, Typed]
    max_loads: dict[str, float]
    blend: int
    moves: tuple[Move, ...]
    relocations: tuple[Relocation, ...]
    alternatives: list[_StoredAlternative]
    history: History


def _from_version_1(fields: dict[str, Any]) -> dict[str, Any]:
    """It knew one language and one standard, and no blends, limits on load or alternatives."""
    standard = {"language": DEFAULT_LANGUAGE, "standard": layout_fields(read_layout(DEFAULT_STANDARD))}
    return fields | standard | {"blend": 0, "max_loads": {}, "alternatives": []}


def _from_version_2(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {"start_ratio": None}


def result_fields(result: Result) -> dict[str, Any]:
    """The contents of result.json."""
    counts, constraints = result.corpus.counts, result.constraints
    return {
        **stamp("result", RESULT_VERSION),
        "kbopt_version": result.kbopt_version,
        "model": result.model.name,
        "corpus": {
            "name": result.corpus.name,
            "letters": counts.letter_total,
            "pairs": counts.pair_total,
            "digest": counts.digest,
        },
        "blend": result.blend,
        "cost": result.cost,
        "baseline": result.baseline,
        "ratio": result.ratio,
        "start_ratio": result.start_ratio,
        "lower_bound": result.lower_bound,
        "gap": result.gap,
        "proven_optimal": result.proven_optimal,
        "stopped_by": result.stopped_by,
        "seconds": asdict(result.seconds),
        "nodes": result.nodes,
        **asdict(result.settings),
        "from_layout": constraints.start and layout_fields(constraints.start),
        "max_moves": constraints.max_moves,
        "pins": dict(constraints.pins),
        "max_loads": dict(constraints.max_loads),
        **layout_fields(result.layout),
        "moves": [move._asdict() for move in result.moves],
        "relocations": [relocation._asdict() for relocation in result.relocations],
        "alternatives": [{"ratio": ratio, **layout_fields(layout)} for layout, ratio in result.alternatives],
        "history": asdict(result.history),
        **model_fields(result.model),
    }


def layout_fields(layout: Layout) -> dict[str, Any]:
    fields = {"name": layout.name, "keys": layout.keys, "ctrl_shift": layout.ctrl_shift}
    if layout.is_phone:
        return fields | {"long_presses": layout.long_presses, "rows": list(map("".join, plain_rows(layout)))}
    return fields


def model_fields(model: Model) -> dict[str, Any]:
    """Those of `StoredInputs`."""
    standard = model.standard
    return {"language": standard.language, "standard": layout_fields(standard), "model_definition": model.model_dump()}


def stored_corpus(path: Path, name: str, digest: str, model: Model) -> Corpus:
    """The counts are part of their folder, and no input: it may be saved where it came from."""
    corpus = load_corpus(path, alphabet=model.alphabet) if path.is_file() else None
    if corpus is None or corpus.counts.digest != digest:
        raise InputError(f"{path}: missing, or not the counts that were saved here; restore them.")
    return replace(corpus, name=name, sources=())


def format_fields(fields: dict[str, Any]) -> str:
    """JSON with one field to a line."""
    lines = (f"{json.dumps(name)}: {json.dumps(value, ensure_ascii=False)}" for name, value in fields.items())
    return "{\n " + ",\n ".join(lines) + "\n}\n"


def read_result(path: Path, counts_path: Path) -> Result:
    migrations = {1: _from_version_1, 2: _from_version_2}
    stored = read_stored(path, "result", _ResultFile, version=RESULT_VERSION, syntax="JSON", migrations=migrations)
    model = stored.load_model(path)
    corpus = stored_corpus(counts_path, stored.corpus.name, stored.corpus.digest, model)
    start = stored.from_layout.layout(stored.language) if stored.from_layout else None
    try:
        result = Result(
            layout=stored.layout(stored.language),
            evaluator=load_evaluator(corpus, model, stored.blend).fitted(start or model.standard),
            lower_bound=stored.lower_bound,
            proven_optimal=stored.proven_optimal,
            stopped_by=stored.stopped_by,
            moves=stored.moves,
            relocations=stored.relocations,
            history=stored.history,
            nodes=stored.nodes,
            seconds=stored.seconds,
            settings=checked(Settings(stored.search, stored.seed, stored.time_limit, stored.ga, stored.islands)),
            constraints=Constraints(start, stored.max_moves, stored.pins, checked_loads(stored.max_loads)),
            alternatives=tuple(Alternative(each.layout(stored.language), each.ratio) for each in stored.alternatives),
            kbopt_version=stored.kbopt_version,
        )
        if not 0 < len(stored.history.best) == len(stored.history.elite) == len(stored.history.mean):
            raise InputError("its curves differ in length")
        if stored.start_ratio is None and _was_another_problem(result):
            return _judged_again(result)
        _check_claims(stored, result)
    except InputError as error:
        raise InputError(f"{path}: not as kbopt wrote it ({str(error).split(';')[0]}); restore it.") from error
    # Another machine may round the cost in another way.
    total = result.cost["total"]
    return replace(result, lower_bound=total if result.proven_optimal else min(total, result.lower_bound))


def _check_claims(stored: _ResultFile, result: Result) -> None:
    """A report repeats these claims, so an edited file must not pass for a proof."""
    slack = rounding_slack(stored.cost, stored.baseline)
    for claimed, real in ((stored.cost, result.cost), (stored.baseline, result.baseline)):
        if claimed.keys() != real.keys() or any(abs(claimed[term] - real[term]) > slack for term in real):
            raise InputError("its costs are not those of its keys")
    for layout, ratio in result.alternatives:
        if abs(ratio - result.evaluator.ratio(layout)) > result.evaluator.as_ratio(slack):
            raise InputError("an alternative's ratio is not that of its keys")
    if stored.lower_bound > stored.cost["total"] or (
        stored.proven_optimal and stored.lower_bound < stored.cost["total"]
    ):
        raise InputError("its lower bound does not fit its cost")


def _was_another_problem(result: Result) -> bool:
    """Before version 3, a thumb paid for jumps, and a blank keycap used up a move."""
    board, start = result.model.keyboard, result.constraints.start
    used = (board.keys[key] for key in (*board.movable, *result.typing.keys))
    if result.model.weights.get("jump") and any(key.finger == "thumb" and key.hand != "neither" for key in used):
        return True
    return bool(start and result.constraints.max_moves and BLANK in result.model.keycaps_of(start))


def _judged_again(result: Result) -> Result:
    """Its layouts with today's costs, and what a proof says of them today."""
    from kbopt.optimizer.run import run  # Only this needs numba.

    evaluator, total = result.evaluator, result.cost["total"]
    seconds = DEFAULT_TIME_LIMIT if result.proven_optimal else 1.0
    best = run(evaluator, make_settings("auto", 0, seconds), result.constraints)
    holds = result.proven_optimal and total - best.lower_bound <= rounding_slack(result.cost)
    alternatives = tuple(Alternative(layout, evaluator.ratio(layout)) for layout, _ in result.alternatives)
    bound = total if holds else min(best.lower_bound, total)
    return replace(result, lower_bound=bound, proven_optimal=holds, alternatives=alternatives)
