"""An experiment's folder: its runs, the counts that they are about, and the tables and plots made from them."""

import hashlib
import json
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import NonNegativeInt

from kbopt.cost.model import Model
from kbopt.cost.spreadsheet import csv_bytes
from kbopt.errors import InputError
from kbopt.experiment.plot import PICTURE_KINDS, pictures
from kbopt.experiment.problem import load_problem
from kbopt.experiment.record import Experiment, Run
from kbopt.experiment.settings import checked_settings, options_of
from kbopt.experiment.tables import latex
from kbopt.experiment.worker import curve_generations
from kbopt.files import (
    Schema,
    Source,
    check_output,
    check_output_folder,
    check_writable,
    forget_input,
    read_stored,
    recover,
    stamp,
    validate,
    write_folder,
    write_new_folder,
)
from kbopt.files.inputs import is_input
from kbopt.files.output import writing
from kbopt.keyboard.languages import Language
from kbopt.optimizer.result_file import StoredLayout, layout_fields
from kbopt.search.settings import GaSettings
from kbopt.text.corpus import format_corpus, load_corpus
from kbopt.version import __version__

EXPERIMENT_VERSION = 1
# Not counts.json, which a result in the same folder would share.
EXPERIMENT_FILE, COUNTS_FILE = "experiment.json", "experiment-counts.json"
OUTPUTS = ("runs.csv", "summary.csv", "summary.tex", "curves.csv", *(f"convergence.{kind}" for kind in PICTURE_KINDS))
_FOLDER_NAME = "kbopt-experiment"
_ROUNDING = 1e-9


class _StoredSetting(Schema):
    ga: GaSettings
    islands: int
    runs: dict[NonNegativeInt, Run]


class _ExperimentFile(Schema):
    kbopt_version: str
    corpus: str
    digest: str
    blend: int
    language: Language
    standard: StoredLayout
    model_definition: dict[str, Any]
    seeds: int
    optimum: float | None
    outputs: dict[str, str]
    settings: list[_StoredSetting]


class Folder:
    """Without a path, the first save makes a new folder here."""

    def __init__(self, path: Path | None) -> None:
        self.path, self._has_counts = path, False

    def resume(self, experiment: Experiment, *, force: bool = False) -> Experiment:
        """The experiment with the runs that the folder holds of it. Refuses a folder that could not be filled."""
        _check_outside_inputs(self.path or Path(_FOLDER_NAME))
        if self.path is None:
            check_writable(Path(), "The current folder")
            return experiment
        recover(self.path)
        if os.path.lexists(file := self.path / EXPERIMENT_FILE):
            try:
                stored = _read(file)
                forget_input(file)
                earlier = _experiment(stored, self.path)
                _check_same(experiment, earlier, self.path)
            except InputError:
                if not force:
                    raise
            else:
                check_output(file, force=True)
                for name in OUTPUTS:
                    _check_unedited(self.path / name, stored.outputs.get(name), force=force)
                self._has_counts = True
                return replace(earlier, seeds=experiment.seeds)
        check_output_folder(self.path, [EXPERIMENT_FILE, COUNTS_FILE, *OUTPUTS], force=force)
        return experiment

    def save(self, experiment: Experiment, *, with_outputs: bool = False) -> None:
        """Without new tables and plots, the old ones go, so that they never tell of other runs."""
        outputs = _outputs(experiment) if with_outputs else {}
        files: dict[str, str | bytes] = {**outputs, EXPERIMENT_FILE: _format(experiment, outputs)}
        if not self._has_counts:
            files[COUNTS_FILE] = format_corpus(experiment.problem.corpus)
        if self.path is None:
            self.path = write_new_folder(_FOLDER_NAME, files)
        else:
            old = [name for name in OUTPUTS if os.path.lexists(self.path / name)]
            write_folder(self.path, files, outdated=old, force=True)
        self._has_counts = True


def load_experiment(folder: Source) -> Experiment:
    """The experiment in a folder, with the runs that have finished."""
    return _experiment(_read(Path(folder, EXPERIMENT_FILE)), Path(folder))


def _outputs(experiment: Experiment) -> dict[str, bytes]:
    about = {"corpus": experiment.problem.corpus.name, "model": experiment.problem.model.name}
    curves = experiment.curves()
    return {
        "runs.csv": csv_bytes(experiment.table().assign(**about)),
        "summary.csv": csv_bytes(experiment.summary().reset_index().assign(optimum=experiment.optimum, **about)),
        "summary.tex": latex(experiment).encode(),
        "curves.csv": csv_bytes(curves.round(6)),
        **{f"convergence.{kind}": picture for kind, picture in pictures(curves, experiment.optimum).items()},
    }


def _format(experiment: Experiment, outputs: dict[str, bytes]) -> str:
    problem = experiment.problem
    runs: list[dict[int, Run]] = [{} for _ in experiment.settings]
    for (setting, seed), run in sorted(experiment.finished.items()):
        runs[setting][seed] = run
    stored = _ExperimentFile(
        kbopt_version=__version__,
        corpus=problem.corpus.name,
        digest=problem.corpus.counts.digest,
        blend=problem.blend,
        language=problem.model.standard.language,
        standard=StoredLayout(**layout_fields(problem.model.standard)),
        model_definition=problem.model.model_dump(),
        seeds=experiment.seeds,
        optimum=experiment.optimum,
        outputs={name: hashlib.sha256(content).hexdigest() for name, content in outputs.items()},
        settings=[
            _StoredSetting(ga=setting.ga, islands=setting.islands, runs=own)
            for setting, own in zip(experiment.settings, runs, strict=True)
        ],
    )
    fields = stamp("experiment", EXPERIMENT_VERSION) | stored.model_dump()
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")) + "\n"


def _read(file: Path) -> _ExperimentFile:
    return read_stored(file, "experiment", _ExperimentFile, version=EXPERIMENT_VERSION, syntax="JSON")


def _experiment(stored: _ExperimentFile, folder: Path) -> Experiment:
    file, counts = folder / EXPERIMENT_FILE, folder / COUNTS_FILE
    definition = stored.model_definition | {"standard": stored.standard.layout(stored.language)}
    model = validate(definition, Model, f"{file}: model_definition")
    corpus = load_corpus(counts, alphabet=model.alphabet) if counts.is_file() else None
    forget_input(counts)
    if corpus is None or corpus.counts.digest != stored.digest:
        raise InputError(f"{counts}: missing, or not the counts that this experiment ran on; restore them.")
    try:
        problem = load_problem(replace(corpus, name=stored.corpus, sources=()), model, blend=stored.blend)
        options = [vars(setting.ga) | {"islands": setting.islands} for setting in stored.settings]
        runs = {(number, seed): run for number, each in enumerate(stored.settings) for seed, run in each.runs.items()}
        experiment = Experiment(problem, checked_settings(options, stored.seeds), stored.seeds, runs, stored.optimum)
        _check_runs(experiment)
    except (InputError, ValueError, OverflowError) as error:
        raise InputError(f"{file}: not as kbopt wrote it ({str(error).split(';')[0]}); restore it.") from error
    return experiment


def _check_runs(experiment: Experiment) -> None:
    """A paper repeats these figures, so an edited file must not pass for runs."""
    lengths = [len(curve_generations(setting)) for setting in experiment.settings]
    for (setting, _), run in experiment.finished.items():
        if not np.isclose(experiment.problem.ratio(run.permutation)[0], run.ratio, rtol=_ROUNDING, atol=0):
            raise ValueError("a run's ratio is not that of its permutation")
        if len(run.curve) != lengths[setting]:
            raise ValueError("a run's curve does not fit its generations")
        if experiment.optimum is not None and not 0 < experiment.optimum <= run.ratio * (1 + _ROUNDING):
            raise ValueError("its optimum does not fit its runs")


def _check_same(wanted: Experiment, earlier: Experiment, folder: Path) -> None:
    ours, theirs = wanted.problem, earlier.problem
    same = {
        "another text": ours.corpus.counts.digest == theirs.corpus.counts.digest,
        "another --standard": ours.model.standard == theirs.model.standard,
        "another --keyboard": ours.model.keyboard == theirs.model.keyboard,
        "another --model": ours.model == theirs.model,
        "another --blend": ours.blend == theirs.blend,
        "other settings": list(map(options_of, wanted.settings)) == list(map(options_of, earlier.settings)),
    }
    if difference := next((what for what, is_same in same.items() if not is_same), None):
        raise InputError(
            f"{folder}: it holds an experiment with {difference}; choose another folder, or add --force to replace it."
        )


def _check_unedited(path: Path, digest: str | None, *, force: bool) -> None:
    """Resuming replaces the tables and plots, but only as kbopt wrote them."""
    check_output(path, force=True)
    with writing(path):
        if not force and path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() != digest:
            raise InputError(f"{path}: changed since kbopt wrote it; move it away, or add --force to replace it.")


def _check_outside_inputs(folder: Path) -> None:
    """In a folder of text, the first save would become an input, which the next could not replace."""
    real = Path(os.path.realpath(folder))
    if (nearest := next(path for path in (real, *real.parents) if os.path.lexists(path))).is_dir() and is_input(
        nearest
    ):
        raise InputError(f"{folder}: this lies in a folder of the text that is read; give --out a place outside it.")
