"""An experiment's folder: its runs, the counts that they are about, and the tables and plots made from them."""

import hashlib
import os
from contextvars import Context
from dataclasses import replace
from pathlib import Path

from kbopt.cost.spreadsheet import csv_bytes
from kbopt.errors import InputError
from kbopt.experiment.experiment_file import COUNTS_FILE, EXPERIMENT_FILE, format_experiment, read_experiment
from kbopt.experiment.plot import PICTURE_KINDS, pictures
from kbopt.experiment.record import Experiment
from kbopt.experiment.settings import options_of
from kbopt.experiment.tables import latex
from kbopt.files import (
    check_output,
    check_output_folder,
    check_writable,
    recover,
    write_folder,
    write_new_folder,
)
from kbopt.files.inputs import is_input
from kbopt.files.output import writing
from kbopt.text.corpus import format_corpus

OUTPUTS = ("runs.csv", "summary.csv", "summary.tex", "curves.csv", *(f"convergence.{kind}" for kind in PICTURE_KINDS))
_FOLDER_NAME = "kbopt-experiment"


class Folder:
    """Without a path, the first save makes a new folder here. Without `force`, it replaces only what kbopt wrote."""

    def __init__(self, path: Path | None, *, force: bool = False) -> None:
        self.path, self._force, self._has_counts = path, force, False
        self._digests: dict[str, str] = {}

    def resume(self, experiment: Experiment) -> Experiment:
        """The experiment with the runs that the folder holds of it. Refuses a folder that could not be filled."""
        _check_outside_inputs(self.path or Path(_FOLDER_NAME))
        if self.path is None:
            check_writable(Path(), "The current folder")
            return experiment
        recover(self.path)
        if os.path.lexists(file := self.path / EXPERIMENT_FILE):
            try:
                # In a context of its own, so that what is read only to be brought up to date counts as no input.
                earlier, outputs = Context().run(read_experiment, self.path)
                _check_same(experiment, earlier, self.path)
            except InputError:
                if not self._force:
                    raise
            else:
                experiment, self._has_counts = replace(earlier, seeds=experiment.seeds), True
                self._digests = outputs | {EXPERIMENT_FILE: _digest(file.read_bytes())}
        self._check_replaceable(self.path)
        return experiment

    def save(self, experiment: Experiment, *, with_outputs: bool = False) -> None:
        """Without new tables and plots, the old ones go, so that they never tell of other runs."""
        outputs = _outputs(experiment) if with_outputs else {}
        files = {**outputs, EXPERIMENT_FILE: format_experiment(experiment, _digests(outputs)).encode()}
        if not self._has_counts:
            files[COUNTS_FILE] = format_corpus(experiment.problem.corpus).encode()
        if self.path is None:
            self.path = write_new_folder(_FOLDER_NAME, files)
        else:
            self._check_replaceable(self.path)  # Another program may have written here during the runs.
            old = [name for name in OUTPUTS if os.path.lexists(self.path / name)]
            write_folder(self.path, files, outdated=old, force=True)
        self._has_counts, self._digests = True, _digests(files)

    def _check_replaceable(self, folder: Path) -> None:
        names = [EXPERIMENT_FILE, *[COUNTS_FILE] * (not self._has_counts), *OUTPUTS]
        check_output_folder(folder, names, force=True)
        for path in () if self._force else (folder / name for name in names):
            with writing(path):
                if path.name not in self._digests:
                    check_output(path)
                elif path.exists() and _digest(path.read_bytes()) != self._digests[path.name]:
                    raise InputError(
                        f"{path}: changed since kbopt wrote it; move it away, or add `force` to replace it."
                    )


def _digests(files: dict[str, bytes]) -> dict[str, str]:
    return {name: _digest(content) for name, content in files.items()}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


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


def _check_same(wanted: Experiment, earlier: Experiment, folder: Path) -> None:
    ours, theirs = wanted.problem, earlier.problem
    same = {
        "another text": ours.corpus.counts.digest == theirs.corpus.counts.digest,
        "another `standard`": ours.model.standard == theirs.model.standard,
        "another `keyboard`": ours.model.keyboard == theirs.model.keyboard,
        "another `model`": ours.model == theirs.model,
        "another `blend`": ours.blend == theirs.blend,
        "other settings": list(map(options_of, wanted.settings)) == list(map(options_of, earlier.settings)),
    }
    if difference := next((what for what, is_same in same.items() if not is_same), None):
        raise InputError(
            f"{folder}: it holds an experiment with {difference}; choose another folder, or add `force` to replace it."
        )


def _check_outside_inputs(folder: Path) -> None:
    """In a folder of text, the first save would become an input, which the next could not replace."""
    real = Path(os.path.realpath(folder))
    nearest = next(path for path in (real, *real.parents) if os.path.lexists(path))
    if nearest.is_dir() and is_input(nearest):
        raise InputError(f"{folder}: this lies in a folder of the text that is read; give `out` a place outside it.")
