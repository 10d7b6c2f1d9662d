"""The main job: a corpus in, the best layout out."""

import hashlib
import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import NamedTuple

from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.evaluator import Evaluator, load_evaluator
from kbopt.cost.model import Model, load_model
from kbopt.cost.score import rounding_slack
from kbopt.errors import InputError
from kbopt.executors import executor_at
from kbopt.files import Source, guarding_inputs
from kbopt.keyboard.geometry import Keyboard
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import MAX_NAME_LENGTH
from kbopt.optimizer.alternatives import far_apart
from kbopt.optimizer.constraints import Constraints, Pins, make_constraints
from kbopt.optimizer.result import Alternative, Result, Seconds
from kbopt.optimizer.settings import check_wishes, count_islands, make_settings
from kbopt.optimizer.task import Task, make_task
from kbopt.optimizer.trial import held_out_trial
from kbopt.search.feasibility import InfeasibleError, NoneFoundError
from kbopt.search.problem import Ints
from kbopt.search.settings import DEFAULT_TIME_LIMIT, Search, Settings
from kbopt.search.solver import load_kernels, solve
from kbopt.search.stopping import Stop
from kbopt.text.corpus import DEFAULT_CORPUS, Corpus, load_corpus, warm_up


class Standing(NamedTuple):
    """The best layout so far."""

    layout: Layout
    ratio: float
    bound_ratio: float | None
    """No layout has a lower ratio. None until the proof begins."""


def _silent(_: object) -> None:
    pass


def optimize(
    corpus: Corpus | Source | Sequence[Source] = DEFAULT_CORPUS,
    model: Model | Source = DEFAULT_MODEL,
    *,
    keyboard: Keyboard | Source | None = None,
    standard: Layout | Source | None = None,
    from_layout: Layout | Source | None = None,
    max_moves: int | None = None,
    pins: Pins = (),
    max_loads: Mapping[str, float] | None = None,
    blend: int | None = None,
    alternatives: int | None = None,
    name: str | None = None,
    search: Search = "auto",
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    islands: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    executor: Executor | None = None,
    encoding: str | None = None,
    senders: Iterable[str] = (),
    word_lists: bool = True,
    progress: Callable[[str], None] = _silent,
    on_read: Callable[[Corpus], None] = _silent,
    watch: Callable[[Standing], None] | None = None,
    stop: Stop | None = None,
    **ga: float | str | None,
) -> Result:
    """Find the layout that types `corpus` with the least effort. `kbopt optimize` calls this with its options.

    When the time runs out, on Ctrl+C, or when another thread interrupts `stop`, the result holds the best layout so
    far and a true lower bound. `watch` sees those a few times a second. The other keywords are the GA's options.
    """
    is_spread = any(each is not None for each in (workers, scheduler, executor))
    settings = make_settings(search, seed, time_limit, count_islands(islands, spread=is_spread), **ga)
    check_wishes(name, alternatives)
    with nullcontext(executor) if executor else executor_at(scheduler, workers) as executor:
        with guarding_inputs() as inputs:
            model = load_model(model, keyboard, standard)
            constraints, seconds = make_constraints(model, from_layout, max_moves, pins, max_loads), 0.0
            if not isinstance(corpus, Corpus):
                sources = [corpus] if isinstance(corpus, str | os.PathLike) else corpus
                progress("Reading the text")
                warm_up(sources, model.alphabet)
                began = time.perf_counter()
                corpus = load_corpus(
                    *sources,
                    alphabet=model.alphabet,
                    encoding=encoding,
                    senders=senders,
                    word_lists=word_lists,
                    progress=progress,
                )
                seconds = time.perf_counter() - began
        on_read(corpus)
        evaluator = load_evaluator(corpus, model, blend).fitted(constraints.start or model.standard)
        load_kernels(progress)
        # The trial runs beside the search, which leaves a core idle.
        with ThreadPoolExecutor(1) as pool, Stop(within=stop) as stop:
            try:
                trial = pool.submit(held_out_trial, evaluator, settings, constraints, Stop(DEFAULT_TIME_LIMIT, stop))
                result = run(evaluator, settings, constraints, progress, alternatives, name, executor, watch, stop)
                early_trial = trial.result()
            except BaseException:
                stop.interrupt()
                raise
    return replace(
        result,
        seconds=replace(result.seconds, read=seconds),
        inputs=frozenset(inputs),
        early_trial=None if stop() else early_trial,
    )


def run(
    evaluator: Evaluator,
    settings: Settings,
    constraints: Constraints,
    progress: Callable[[str], None] = _silent,
    alternatives: int | None = None,
    name: str | None = None,
    executor: Executor | None = None,
    watch: Callable[[Standing], None] | None = None,
    stop: Stop | None = None,
) -> Result:
    """The search and the proof of `optimize`, for inputs that are already loaded and checked."""
    task = make_task(evaluator, constraints)
    evaluator, model = task.evaluator, evaluator.model

    def show(slots: Ints, cost: float, bound: float | None) -> None:
        if watch:
            watch(
                Standing(task.layout(slots, "so far")[0], evaluator.as_ratio(cost), bound and evaluator.as_ratio(bound))
            )

    with _naming_limits(task, constraints):
        solution = solve(task.problem, settings, progress, executor, watch=show, stop=stop)
    found = [task.settle(solution.slots)]
    if alternatives and solution.stopped_by != "interrupt":
        found = far_apart(task, found[0], alternatives, settings, progress, executor, stop)
    choices, assembled = [], [task.layout(slots, "") for slots in found]
    for number, (layout, _) in enumerate(assembled, 1):
        own_name = name and (name if number == 1 else f"{name[: MAX_NAME_LENGTH - 3]}-{number}")
        layout = replace(layout, name=own_name or layout_name(layout, model, constraints))
        # Scored afresh as a real layout, so that what is reported never rests on the search's own tables.
        choices.append(Alternative(layout, evaluator.ratio(layout)))
    layout, ratio = choices[0]
    cost = evaluator.cost(layout)
    if solution.proven and abs(cost["total"] - solution.lower_bound) > rounding_slack(cost, evaluator.standard_cost):
        raise AssertionError(f"the proved cost {solution.lower_bound} is not the layout's cost {cost['total']}")
    return Result(
        layout=replace(layout, description=f"Found by kbopt: {ratio:.4f} of the standard's cost under {model.name}."),
        evaluator=evaluator,
        lower_bound=cost["total"] if solution.proven else min(solution.lower_bound, cost["total"]),
        proven_optimal=solution.proven,
        stopped_by=solution.stopped_by,
        moves=task.moves(found[0]),
        relocations=assembled[0][1],
        history=solution.history,
        nodes=solution.nodes,
        seconds=Seconds(0.0, *solution.seconds),
        settings=settings,
        constraints=constraints,
        alternatives=tuple(choices) if alternatives else (),
    )


@contextmanager
def _naming_limits(task: Task, constraints: Constraints) -> Iterator[None]:
    on_loads = task.limits[: len(constraints.max_loads)]
    try:
        yield
    except InfeasibleError as error:
        blamed = [task.limits[index] for index in error.limits] + ["the pins"] * bool(constraints.pins)
        loads, within = [each for each in blamed if each in on_loads], [each for each in blamed if each not in on_loads]
        if not loads:
            raise InputError(f"No layout fits {' and '.join(within)}; ease one of these.") from error
        unmet = " and ".join(loads) + f", given {' and '.join(within)}" * bool(within)
        remedy = "raise one of these limits" if len(loads) > 1 else "raise this limit"
        raise InputError(f"`max_loads`: no layout of these keycaps meets {unmet}; {remedy}.") from error
    except NoneFoundError as error:
        raise InputError(
            f"`max_loads`: the search was cut short before any layout met {' and '.join(on_loads) or 'the limits'}; "
            "raise a limit, or `time_limit`."
        ) from error


def proved_optimum(
    evaluator: Evaluator, constraints: Constraints, seconds: float, progress: Callable[[str], None]
) -> Result | None:
    """A yardstick for searches that prove nothing. None if the proof takes longer than `seconds`."""
    result = run(evaluator, make_settings("auto", 0, seconds), constraints, lambda _: progress("Proving the optimum"))
    if result.stopped_by == "interrupt":
        raise KeyboardInterrupt
    return result if result.proven_optimal else None


def layout_name(layout: Layout, model: Model, constraints: Constraints) -> str:
    """Different layouts get different names, so that installing one never replaces another.

    The text's name stays out of it, because layout files get shared.
    """
    moves = "" if constraints.max_moves is None else f"-{constraints.max_moves}"
    digest = hashlib.sha256(json.dumps([layout.keys, layout.ctrl_shift]).encode()).hexdigest()[:5]
    return f"kbopt-{model.name.removesuffix('.toml')[:24]}{moves}-{digest}"
