"""Running seeds × settings, here or on workers."""

import pickle
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import cloudpickle

from kbopt.experiment import DEFAULT_RUNS
from kbopt.experiment.algorithm import Algorithm, AlgorithmRun, Function, run_algorithm
from kbopt.experiment.folder import Folder
from kbopt.experiment.problem import KeyboardProblem
from kbopt.experiment.record import Experiment
from kbopt.experiment.settings import Options, Setting, checked_settings
from kbopt.experiment.worker import Run, run_once
from kbopt.files import Source, guarding_inputs
from kbopt.optimizer.settings import check_time_limit
from kbopt.search.settings import DEFAULT_TIME_LIMIT
from kbopt.search.solver import load_kernels
from kbopt.search.stopping import Stop
from kbopt.search.swaps import warm_up

SAVE_EVERY_SECONDS = 5.0
# Each task holds a copy of the cost tables until a worker takes it.
_MOST_SUBMITTED = 256
_POLL_SECONDS = 0.1

type _Key = tuple[int, int]
type _Job = Callable[[Stop], Run | AlgorithmRun | None]


def run_experiment(
    problem: KeyboardProblem,
    settings: Iterable[Options | Function] = ({},),
    *,
    runs: int = DEFAULT_RUNS,
    folder: Source | Folder | None = None,
    force: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
    executor: Executor | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Experiment:
    """Run each setting with seeds 0 to `runs` - 1, then prove the optimum within `time_limit`.

    A setting is the plain GA's options, or an `algorithm(problem, seed)` that returns or yields permutations.
    With a `folder`, it is saved there, and goes on from the runs that are there. Ctrl+C keeps the finished runs.
    """
    experiment = Experiment(problem, checked_settings(settings, runs), runs)
    check_time_limit(time_limit)
    store = folder if folder is None or isinstance(folder, Folder) else Folder(Path(folder), force=force)

    def save(*, with_outputs: bool = False) -> None:
        if store:
            store.save(experiment, with_outputs=with_outputs)

    with guarding_inputs(problem.corpus.sources):
        experiment = store.resume(experiment) if store else experiment
        load_kernels(progress, warm_up)
        with Stop() as stop:
            try:
                _run_waiting(experiment, executor, stop, progress, save)
            finally:  # A lost worker loses no finished run.
                save()
        experiment.interrupted = stop()
        if experiment.optimum is None and not experiment.interrupted:
            try:
                best = problem.optimum(time_limit, progress)
                experiment.optimum = best.ratio if best else None
            except KeyboardInterrupt:
                experiment.interrupted = True
        progress("Writing the tables and plots")
        with Stop():  # It absorbs a Ctrl+C, which would hide where the runs are kept.
            save(with_outputs=True)
    return experiment


def _run_waiting(
    experiment: Experiment,
    executor: Executor | None,
    stop: Stop,
    progress: Callable[[str], None],
    save: Callable[[], None],
) -> None:
    problem, total = experiment.problem, len(experiment.settings) * experiment.seeds
    jobs = {(number, seed): _job(problem, experiment.settings[number], seed) for number, seed in experiment.waiting()}
    progress(_status(total - len(jobs), total))
    began = saved = time.monotonic()
    with closing(_on_workers(executor, jobs, stop) if executor else _here(jobs, stop)) as runs:
        for done, (key, run) in enumerate(runs, 1):
            # A run has its ratio from the tables. The real layout's, which `optimize` reports, differs by rounding.
            ratio = problem.evaluator.ratio(problem.layout(run.permutation))
            experiment.finished[key] = run.model_copy(update={"ratio": ratio})
            now, left = time.monotonic(), len(jobs) - done
            progress(_status(total - left, total, (now - began) * left / done))
            if now - saved >= SAVE_EVERY_SECONDS:
                save()
                saved = time.monotonic()


class _ByValue(partial[AlgorithmRun | None]):
    """For workers, to which plain pickle can send neither a lambda nor a notebook's function."""

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (cloudpickle.dumps(partial(self.func, *self.args)),)


def _job(problem: KeyboardProblem, setting: Setting, seed: int) -> _Job:
    if isinstance(setting, Algorithm):
        return _ByValue(run_algorithm, problem, setting, seed)
    baseline = problem.evaluator.standard_cost["total"]
    return partial(run_once, problem.task.problem, baseline, replace(setting, seed=seed))


def _status(done: int, total: int, seconds_left: float | None = None) -> str:
    left = "" if seconds_left is None else f", about {seconds_left:,.0f} s left"
    return f"Running: {done:,} of {total:,} runs have finished{left} (Ctrl+C keeps them)"


def _here(jobs: dict[_Key, _Job], stop: Stop) -> Generator[tuple[_Key, Run | AlgorithmRun]]:
    for key, job in jobs.items():
        if stop() or (run := job(stop)) is None:
            return
        yield key, run


def _on_workers(executor: Executor, jobs: dict[_Key, _Job], stop: Stop) -> Generator[tuple[_Key, Run | AlgorithmRun]]:
    waiting = iter(jobs.items())
    running: dict[Future[Run | AlgorithmRun | None], _Key] = {}
    try:
        while not stop():
            for key, job in islice(waiting, _MOST_SUBMITTED - len(running)):
                running[executor.submit(job, stop)] = key
            if not running:
                return
            done, _ = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
            # Failures last, so that the runs which finished beside one are kept.
            for future in sorted(done, key=lambda future: future.exception() is not None):
                key = running.pop(future)
                if run := future.result():
                    yield key, run
    finally:
        for future in running:
            future.cancel()
