"""An experiment's folder: its runs, the counts that they are about, and the tables and plots made from them."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from kbopt.cost.spreadsheet import csv_bytes
from kbopt.errors import InputError
from kbopt.experiment.algorithm import Algorithm
from kbopt.experiment.experiment_file import COUNTS_FILE, EXPERIMENT_FILE, format_experiment, load_experiment
from kbopt.experiment.fingerprint import fingerprint
from kbopt.experiment.plot import PICTURE_KINDS, pictures
from kbopt.experiment.record import Experiment
from kbopt.experiment.tables import latex
from kbopt.files import not_as_input
from kbopt.files.inputs import is_input
from kbopt.files.kinds import EXPERIMENT, Record, digest, unedited
from kbopt.text.corpus import format_corpus

OUTPUTS = ("runs.csv", "summary.csv", "summary.tex", "curves.csv", *(f"convergence.{kind}" for kind in PICTURE_KINDS))


class Folder:
    """Without a path, the first save makes a new folder here. Without `force`, it replaces only what kbopt wrote."""

    def __init__(self, path: Path | None, *, force: bool = False) -> None:
        self.path, self._force = path, force
        self._record: Record = {}
        """Of this experiment's last save. The one in the folder may by now be that of another."""

    def resume(self, experiment: Experiment) -> Experiment:
        """The experiment with the runs that the folder holds of it. Refuses a folder that could not be filled."""
        _check_outside_inputs(self.path or Path("kbopt-experiment"))
        _take_fingerprints(experiment)
        if self.path and (record := EXPERIMENT.record(self.path)):
            try:
                with not_as_input():
                    earlier = load_experiment(self.path)
                _check_same(experiment, earlier, self.path)
            except InputError:
                if not self._force:
                    raise
            else:
                finished = self._runs_that_hold(experiment, earlier)
                experiment = replace(experiment, finished=finished, optimum=earlier.optimum)
                self._record = record
        self._check_replaceable()
        return experiment

    def _runs_that_hold(self, wanted: Experiment, earlier: Experiment) -> dict[tuple[int, int], Any]:
        """With `force`, an algorithm that was edited loses its own runs alone."""
        finished = earlier.finished
        for number, (now, then) in enumerate(zip(wanted.settings, earlier.settings, strict=True)):
            if not (isinstance(now, Algorithm) and isinstance(then, Algorithm)):
                continue
            others = {key: run for key, run in finished.items() if key[0] != number}
            if now.fingerprints[0] in then.fingerprints:
                now.fingerprints = then.fingerprints
            elif self._force or len(others) == len(finished):
                finished = others
            else:
                raise InputError(
                    f"{self.path}: {now.name!r}, or a value or function that it uses, has changed since its runs; "
                    "choose another folder, or add `force` to repeat them."
                )
        return finished

    def save(self, experiment: Experiment, *, with_outputs: bool = False) -> None:
        """Without new tables and plots, the old ones go, so that they never tell of other runs."""
        _take_fingerprints(experiment)
        files = {**(_outputs(experiment) if with_outputs else {}), EXPERIMENT_FILE: format_experiment(experiment)}
        if not self._record:
            files[COUNTS_FILE] = format_corpus(experiment.problem.corpus).encode()
        old = self._check_replaceable()  # Another program may have written here during the runs.
        self.path = EXPERIMENT.write(self.path, files, old)
        self._record = {name: digest(content) for name, content in files.items()}

    def _check_replaceable(self) -> list[str]:
        """The files that a save would replace or remove."""
        names = [EXPERIMENT_FILE, *[COUNTS_FILE] * (not self._record), *OUTPUTS]
        EXPERIMENT.check(self.path, names, force=True)
        if self.path is None:
            return []
        old, own = [name for name in names if os.path.lexists(self.path / name)], unedited(self.path, self._record)
        if not self._force and (name := next((name for name in old if name not in own), None)):
            cause = "changed since kbopt wrote it" if name in self._record else "the file exists"
            raise InputError(f"{self.path / name}: {cause}; move it away, or add `force` to replace it.")
        return old


def _take_fingerprints(experiment: Experiment) -> None:
    for setting in experiment.settings:
        if isinstance(setting, Algorithm):
            setting.fingerprints = [*setting.fingerprints[:1], fingerprint(setting.function)]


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
    ours, theirs = wanted.problem.evaluator, earlier.problem.evaluator
    same = {
        "another text": ours.corpus.counts.digest == theirs.corpus.counts.digest,
        "another `standard`": ours.model.standard == theirs.model.standard,
        "another `keyboard`": ours.model.keyboard == theirs.model.keyboard,
        "another `model`": ours.model == theirs.model,
        "another `blend`": ours.blend == theirs.blend,
        "an earlier kbopt's costs for thumbs": not earlier.thumbs_jumped,
        "other settings": wanted.settings == earlier.settings,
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
