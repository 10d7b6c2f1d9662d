"""The plan's folder: a layout file for each stage, plan.json, the sheets, and the counts unless they are built in."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from kbopt.cost.blend import MAX_BLEND
from kbopt.errors import InputError
from kbopt.files import COUNTS_FILE, Schema, Source, read_stored, stamp
from kbopt.files.kinds import PLAN
from kbopt.keyboard.layout_file import format_layout, read_layout
from kbopt.optimizer.result_file import StoredInputs, StoredLayout, format_fields, layout_fields, model_fields
from kbopt.plan.sheets import sheets
from kbopt.plan.stages import Choice, Plan, Stage
from kbopt.search.stopping import StopReason
from kbopt.text.corpus import BUILTIN_CORPORA, format_corpus, load_corpus

PLAN_VERSION = 2
PLAN_FILE, SHEETS_FILE = PLAN.file, "plan.pdf"
plan_folder = PLAN.find


class _StoredStage(Schema):
    layout: Annotated[str, Field(pattern=f"^{PLAN.optional}$")]
    ratio: float
    best_ratio: float | None = None
    # For other programs. kbopt reads the layout file, which is what gets installed.
    name: str
    moves: list[Any]
    relocations: list[Any]
    keys: dict[str, Any]


class _PlanFile(StoredInputs):
    model: str
    corpus: str
    own_counts: bool
    blend: Annotated[int, Field(ge=0, le=MAX_BLEND)] = 0
    start_ratio: Annotated[float, Field(gt=0)]
    stages: list[_StoredStage] = Field(min_length=1)
    from_layout: StoredLayout
    # Only in a plan that chose its own layout.
    pins: dict[str, str] | None = None
    proven_optimal: bool = False
    little_more_to_gain: bool = False
    stopped_by: StopReason | None = None
    # For other programs.
    gain: float = 0.0
    setbacks: list[Any] = Field(default_factory=list)
    digests: dict[str, str] = Field(default_factory=dict)
    """The record of a folder that has no file for one. `FolderKind.record` reads it."""


def stage_file(number: int) -> str:
    return f"stage-{number}.toml"


def plan_fields(plan: Plan) -> dict[str, Any]:
    """The contents of plan.json."""
    return {
        **stamp("plan", PLAN_VERSION),
        "model": plan.model.name,
        "corpus": plan.corpus.name,
        "own_counts": not plan.corpus.is_builtin,
        "blend": plan.blend,
        "start_ratio": plan.start.ratio,
        "gain": plan.gain(),
        "stages": [_stage_fields(plan, number, stage) for number, stage in enumerate(plan.stages, 1)],
        "setbacks": [{"stage": number, "reason": reason} for number, reason in plan.setbacks.items()],
        **(asdict(plan.choice) if plan.choice else {}),
        "from_layout": layout_fields(plan.start.layout),
        **model_fields(plan.model),
    }


def _stage_fields(plan: Plan, number: int, stage: Stage) -> dict[str, Any]:
    moves, relocations = plan.changes(number)
    return {
        "layout": stage_file(number),
        "name": stage.layout.name,
        "ratio": stage.ratio,
        **({"best_ratio": stage.best_ratio} if plan.choice else {}),
        "moves": [move._asdict() | {"old": move.old and move.old.key, "new": move.new.key} for move in moves],
        "relocations": [relocation._asdict() for relocation in relocations],
        "keys": stage.layout.keys,
    }


def plan_files(plan: Plan) -> dict[str, str]:
    """All but the sheets."""
    files = {stage_file(number): format_layout(stage.layout) for number, stage in enumerate(plan.stages, 1)}
    if not plan.corpus.is_builtin:
        files[COUNTS_FILE] = format_corpus(plan.corpus)
    return {PLAN_FILE: format_fields(plan_fields(plan)), **files}


def check_folder(folder: Path | None, *, force: bool = False) -> None:
    """Refuse, before any text is read, a folder that `save_plan` could not fill."""
    PLAN.check(folder, (SHEETS_FILE, stage_file(1)), force=force)


def save_plan(plan: Plan, folder: Source | None = None, *, lang: str = "en", force: bool = False) -> Path:
    """Write the folder as one; without `folder`, a new one here. `force` replaces a plan and its unedited stages."""
    if not plan.stages:
        raise InputError(f"{plan.start.layout.name!r}: there is little to gain, so the plan has no stage to save.")
    files: dict[str, str | bytes] = {**plan_files(plan), SHEETS_FILE: sheets(plan, lang)}
    return PLAN.save(None if folder is None else Path(folder), files, force=force)


def load_plan(source: Source) -> Plan:
    folder = plan_folder(source) or Path(source)
    path = folder / PLAN_FILE
    stored = read_stored(path, "plan", _PlanFile, version=PLAN_VERSION, syntax="JSON")
    model = stored.load_model(path)
    is_builtin = not stored.own_counts and stored.corpus in BUILTIN_CORPORA
    corpus = load_corpus(stored.corpus if is_builtin else folder / COUNTS_FILE, alphabet=model.alphabet)
    stages = tuple(Stage(read_layout(folder / each.layout), each.ratio, each.best_ratio) for each in stored.stages)
    start, choice = Stage(stored.from_layout.layout(stored.language), stored.start_ratio), None
    if stored.pins is not None:
        choice = Choice(stored.pins, stored.proven_optimal, stored.little_more_to_gain, stored.stopped_by)
    return Plan(start, stages, model, replace(corpus, name=stored.corpus), stored.blend, choice)
