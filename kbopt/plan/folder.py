"""The plan's folder: a layout file for each stage, plan.json, the sheets, and the counts unless they are built in."""

import hashlib
import json
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from kbopt.files import (
    COUNTS_FILE,
    Schema,
    Source,
    builtin_name,
    check_output_folder,
    check_writable,
    read_stored,
    recover,
    stamp,
    write_folder,
    write_new_folder,
)
from kbopt.keyboard.languages import Language
from kbopt.keyboard.layout_file import format_layout, load_layout
from kbopt.optimizer.result_file import StoredLayout, format_fields, layout_fields, stored_model
from kbopt.plan.sheets import sheets
from kbopt.plan.stages import Plan, Stage
from kbopt.text.corpus import BUILTIN_CORPORA, format_corpus, load_corpus

PLAN_VERSION = 1
PLAN_FILE, SHEETS_FILE = "plan.json", "plan.pdf"
_FOLDER_NAME = "kbopt-plan"
_STAGE_FILE = r"^stage-[0-9]+\.toml$"


class _StoredStage(Schema):
    layout: Annotated[str, Field(pattern=_STAGE_FILE)]
    ratio: float
    # For other programs. kbopt reads the layout file, which is what gets installed.
    name: str
    moves: list[Any]
    relocations: list[Any]
    keys: dict[str, Any]


class _PlanFile(Schema):
    model: str
    corpus: str
    own_counts: bool
    start_ratio: float
    stages: list[_StoredStage] = Field(min_length=1)
    language: Language
    from_layout: StoredLayout
    standard: StoredLayout
    model_definition: dict[str, Any]
    digests: dict[str, str] = Field(default_factory=dict)


def stage_file(number: int) -> str:
    return f"stage-{number}.toml"


def plan_fields(plan: Plan) -> dict[str, Any]:
    """The contents of plan.json."""
    files = _stages_and_counts(plan)
    return {
        **stamp("plan", PLAN_VERSION),
        "model": plan.model.name,
        "corpus": plan.corpus.name,
        "own_counts": COUNTS_FILE in files,
        "start_ratio": plan.start.ratio,
        "stages": [_stage_fields(plan, number, stage) for number, stage in enumerate(plan.stages, 1)],
        "language": plan.model.standard.language,
        "from_layout": layout_fields(plan.start.layout),
        "standard": layout_fields(plan.model.standard),
        "model_definition": plan.model.model_dump(),
        "digests": {name: _digest(text.encode()) for name, text in files.items()},
    }


def _stages_and_counts(plan: Plan) -> dict[str, str]:
    files = {stage_file(number): format_layout(stage.layout) for number, stage in enumerate(plan.stages, 1)}
    if not plan.corpus.is_builtin:
        files[COUNTS_FILE] = format_corpus(plan.corpus)
    return files


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _stage_fields(plan: Plan, number: int, stage: Stage) -> dict[str, Any]:
    moves, relocations = plan.changes(number)
    return {
        "layout": stage_file(number),
        "name": stage.layout.name,
        "ratio": stage.ratio,
        "moves": [move._asdict() | {"old": move.old and move.old.key, "new": move.new.key} for move in moves],
        "relocations": [relocation._asdict() for relocation in relocations],
        "keys": stage.layout.keys,
    }


def plan_files(plan: Plan) -> dict[str, str]:
    """All but the sheets."""
    return {PLAN_FILE: format_fields(plan_fields(plan)), **_stages_and_counts(plan)}


def check_folder(folder: Path | None, *, force: bool = False) -> None:
    """Refuse, before any text is read, a folder that `save_plan` could not fill."""
    if folder is None:
        check_writable(Path(), "The current folder")
    else:
        check_output_folder(folder, (PLAN_FILE, SHEETS_FILE, stage_file(1)), force=force)


def save_plan(plan: Plan, folder: Path | None = None, *, lang: str = "en", force: bool = False) -> Path:
    """Write the folder as one; without `folder`, a new one here. `force` replaces a plan and its unedited stages."""
    files: dict[str, str | bytes] = {**plan_files(plan), SHEETS_FILE: sheets(plan, lang)}
    if folder is None:
        return write_new_folder(_FOLDER_NAME, files)
    write_folder(folder, files, outdated=_files_of_earlier_plan(folder) if force else (), force=force)
    return folder


def _files_of_earlier_plan(folder: Path) -> list[str]:
    """Those that are still as kbopt wrote them. `read_stored` would make plan.json an input, and so unwritable."""
    try:
        digests = json.loads((folder / PLAN_FILE).read_bytes())["digests"]
        paths = [folder / name for name in digests if name == COUNTS_FILE or re.match(_STAGE_FILE, name)]
        return [path.name for path in paths if path.is_file() and _digest(path.read_bytes()) == digests[path.name]]
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        return []


def plan_folder(source: Source) -> Path | None:
    """The plan's folder that `source` is, or whose plan.json it is. A built-in layout's name wins over a folder."""
    path = Path(source)
    folder = path.parent if path.name == PLAN_FILE else path
    if builtin_name(source, "layout"):
        return None
    recover(folder)
    return folder if os.path.lexists(folder / PLAN_FILE) else None


def load_plan(folder: Path) -> Plan:
    path = folder / PLAN_FILE
    stored = read_stored(path, "plan", _PlanFile, version=PLAN_VERSION, syntax="JSON")
    model = stored_model(stored.model_definition, stored.standard.layout(stored.language), path)
    is_builtin = not stored.own_counts and stored.corpus in BUILTIN_CORPORA
    corpus = load_corpus(stored.corpus if is_builtin else folder / COUNTS_FILE, alphabet=model.alphabet)
    stages = tuple(Stage(load_layout(folder / stage.layout), stage.ratio) for stage in stored.stages)
    start = Stage(stored.from_layout.layout(stored.language), stored.start_ratio)
    return Plan(start, stages, model, replace(corpus, name=stored.corpus))
