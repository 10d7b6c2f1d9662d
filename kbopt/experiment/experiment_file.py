"""experiment.json, which holds all that the tables and plots need beside the counts."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field, NonNegativeInt

from kbopt.errors import InputError
from kbopt.experiment.algorithm import Algorithm, AlgorithmRun
from kbopt.experiment.problem import load_problem
from kbopt.experiment.record import Experiment
from kbopt.experiment.settings import checked_settings, options_of
from kbopt.experiment.worker import Run, hundredths
from kbopt.files import Schema, Source, read_stored, stamp
from kbopt.optimizer.result_file import StoredInputs, model_fields, stored_corpus
from kbopt.search.settings import GaSettings
from kbopt.version import __version__

EXPERIMENT_VERSION = 2
EXPERIMENT_FILE, COUNTS_FILE = "experiment.json", "experiment-counts.json"
_ROUNDING = 1e-9


class _StoredSetting(Schema):
    ga: GaSettings
    islands: int
    runs: dict[NonNegativeInt, Run]


class _StoredAlgorithm(Schema):
    algorithm: str
    fingerprints: list[str]
    runs: dict[NonNegativeInt, AlgorithmRun]


class _ExperimentFile(StoredInputs):
    kbopt_version: str
    corpus: str
    digest: str
    blend: int
    seeds: int
    optimum: float | None
    outputs: dict[str, str] | None = Field(default=None, exclude=True)
    """Only in version 1, where it is the folder's record."""
    settings: list[_StoredSetting | _StoredAlgorithm]


def format_experiment(experiment: Experiment) -> bytes:
    problem = experiment.problem
    runs: list[dict[int, Any]] = [{} for _ in experiment.settings]
    for (setting, seed), run in sorted(experiment.finished.items()):
        runs[setting][seed] = run
    stored = _ExperimentFile(
        kbopt_version=__version__,
        corpus=problem.corpus.name,
        digest=problem.corpus.counts.digest,
        blend=problem.evaluator.blend,
        **model_fields(problem.model),
        seeds=experiment.seeds,
        optimum=experiment.optimum,
        settings=[
            _StoredAlgorithm(algorithm=setting.name, fingerprints=setting.fingerprints, runs=own)
            if isinstance(setting, Algorithm)
            else _StoredSetting(ga=setting.ga, islands=setting.islands, runs=own)
            for setting, own in zip(experiment.settings, runs, strict=True)
        ],
    )
    fields = stamp("experiment", EXPERIMENT_VERSION) | stored.model_dump()
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def load_experiment(folder: Source) -> Experiment:
    """The experiment in a folder, with the runs that have finished."""
    file, counts = Path(folder, EXPERIMENT_FILE), Path(folder, COUNTS_FILE)
    stored = read_stored(file, "experiment", _ExperimentFile, version=EXPERIMENT_VERSION, syntax="JSON")
    model = stored.load_model(file)
    corpus = stored_corpus(counts, stored.corpus, stored.digest, model)
    try:
        problem = load_problem(corpus, model, blend=stored.blend)
        options = [
            Algorithm(each.algorithm, each.fingerprints)
            if isinstance(each, _StoredAlgorithm)
            else vars(each.ga) | {"islands": each.islands}
            for each in stored.settings
        ]
        runs = {(number, seed): run for number, each in enumerate(stored.settings) for seed, run in each.runs.items()}
        experiment = Experiment(problem, checked_settings(options, stored.seeds), stored.seeds, runs, stored.optimum)
        experiment.thumbs_jumped = stored.outputs is not None and _thumbs_matter(experiment)
        _check_runs(experiment)
    except (InputError, ValueError, OverflowError) as error:
        raise InputError(f"{file}: not as kbopt wrote it ({str(error).split(';')[0]}); restore it.") from error
    return experiment


def _thumbs_matter(experiment: Experiment) -> bool:
    model = experiment.problem.model
    thumbs = {name for name, key in model.keyboard.keys.items() if key.finger == "thumb" and key.hand != "neither"}
    if not (thumbs and model.weights.get("jump")):
        return False
    return bool(thumbs & {*model.keyboard.movable}) or not _ratios_hold(experiment)


def _ratios_hold(experiment: Experiment) -> bool:
    runs, ratio = experiment.finished.values(), experiment.problem.ratio
    return all(np.isclose(ratio(run.permutation)[0], run.ratio, rtol=_ROUNDING, atol=0) for run in runs)


def _check_runs(experiment: Experiment) -> None:
    """A paper repeats these figures, so an edited file must not pass for runs."""
    if not (experiment.thumbs_jumped or _ratios_hold(experiment)):
        raise ValueError("a run's ratio is not that of its permutation")
    for (number, _), run in experiment.finished.items():
        if isinstance(run, AlgorithmRun):
            fits = 0 < len(run.curve) <= len(hundredths(run.evaluations))
        else:
            fits = len(run.curve) == len(hundredths(options_of(experiment.settings[number])["generations"]))
        if not fits:
            raise ValueError("a run's curve does not fit its length")
        if experiment.optimum is not None and not 0 < experiment.optimum <= run.ratio * (1 + _ROUNDING):
            raise ValueError("its optimum does not fit its runs")
