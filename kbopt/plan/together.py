"""Finding the stages and their last layout together, and the proved best that bounds each stage."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import ceil

import numpy as np

from kbopt.cost.evaluator import Evaluator
from kbopt.errors import InputError
from kbopt.keyboard.keys import QWERTY
from kbopt.keyboard.layout import Layout
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.run import layout_name
from kbopt.optimizer.task import Task, make_task
from kbopt.plan import LEAST_GAIN
from kbopt.plan.order import rises
from kbopt.plan.stages import Choice, Plan, Stage, on_the_way
from kbopt.search import staging
from kbopt.search.feasibility import InfeasibleError, NoneFoundError
from kbopt.search.problem import Ints
from kbopt.search.settings import Settings
from kbopt.search.solver import Solution, load_kernels, solve
from kbopt.search.stopping import Stop

# Most typists switch to a Latin layout all day, and would type these two on the wrong keys in one language or other.
_SHARED_WITH_LATIN = "./"


def together(
    evaluator: Evaluator,
    constraints: Constraints,
    size: int,
    settings: Settings,
    name: str | None,
    progress: Callable[[str], None],
    stop: Stop | None,
) -> Plan:
    """Stages of at most `size` keycaps, each keycap moving once, whose costs have the least sum that was found."""
    start, model = constraints.start, evaluator.model
    assert start and constraints.max_moves is not None
    evaluator, most = evaluator.fitted(start), min(constraints.max_moves, len(model.keyboard.movable))
    constraints = replace(constraints, pins={**_latin_pins(start, evaluator, constraints), **constraints.pins})
    task, budgets = make_task(evaluator, constraints), [min(size * n, most) for n in range(1, ceil(most / size) + 1)]
    if task.forced_moves > size:
        raise InputError(
            f"`pins` and `stage` {size} contradict each other: the first stage meets the pins, which alone move "
            f"{task.forced_moves} keycaps; raise `stage` or drop a pin."
        )
    load_kernels(progress)
    load_kernels(progress, staging.warm_up)

    with Stop(settings.time_limit, within=stop) as stop:

        @cache
        def in_one_go(moves: int) -> Solution:
            progress(f"Proving the best for {moves} moves")
            problem = make_task(evaluator, replace(constraints, max_moves=moves)).problem
            return solve(problem, settings, lambda _: None, stop=stop)

        def best_ratio(moves: int) -> float | None:
            return evaluator.as_ratio(best.lower_bound) if (best := in_one_go(moves)).proven else None

        try:
            solutions = [task.settle(in_one_go(budgets[0]).slots)]
        except (InfeasibleError, NoneFoundError) as error:
            raise InputError(f"`pins`: no first stage of {budgets[0]} keycaps meets them; raise `stage`.") from error
        if len(budgets) > 1:
            progress("Searching for the stages")
            solutions = list(_annealed(task, solutions[0], [size] * len(budgets), most, settings.seed, stop))
        layouts = _worth_learning([start, *_assembled(task, solutions)], evaluator, task)
        stages = []
        if layouts:
            gain = f"{evaluator.ratio(layouts[-1]):.4f} of the standard's cost under {model.name}"
            name = name or layout_name(layouts[-1], model, constraints)
            last = replace(layouts[-1], name=name, description=f"Found by kbopt with its stages: {gain}.")
            for layout, slots in zip(
                on_the_way(start, [each.chars for each in layouts[:-1]], last), solutions, strict=False
            ):
                stages.append(Stage(layout, evaluator.ratio(layout), best_ratio(_moves(task, slots))))
        # No plan of as many stages is cheaper than one whose every stage is the best for all that it may have moved.
        bounds = zip(stages, map(best_ratio, budgets), strict=False)
        is_optimal = bool(stages) and all(best and not rises(best, stage.ratio) for stage, best in bounds)
    choice = Choice(constraints.pins, is_optimal, len(stages) < len(budgets) and not stop.reason, stop.reason)
    return Plan(Stage(start, evaluator.ratio(start)), tuple(stages), model, evaluator.corpus, evaluator.blend, choice)


def _latin_pins(start: Layout, evaluator: Evaluator, constraints: Constraints) -> dict[str, str]:
    """For those that the start has on QWERTY's keys, unless the user pins them elsewhere."""
    wanted = set(_SHARED_WITH_LATIN).difference(constraints.pins.values())
    return {
        key: c for key in evaluator.model.keyboard.movable if (c := start.get(key)) in wanted and QWERTY.get(key) == c
    }


def _moves(task: Task, slots: Ints) -> int:
    """As `max_moves` counts them."""
    origin, is_real = task.problem.origin, np.array([any(keycap) for keycap in task.keycaps], bool)
    assert origin is not None
    return task.forced_moves + int((is_real & (origin >= 0) & (slots != origin)).sum())


def _annealed(task: Task, first: Ints, rooms: list[int], most: int, seed: int, stop: Stop) -> Ints:
    blank = np.array([not any(keycap) for keycap in task.keycaps], bool)
    return staging.best_stages(
        task.problem, first, [rooms[0] - task.forced_moves, *rooms[1:]], most - task.forced_moves, blank, seed, stop
    )


def _assembled(task: Task, solutions: Sequence[Ints]) -> Iterator[Layout]:
    """Each stage is built on the one before, so that a character which gave way stays where it went."""
    for slots in solutions:
        layout, frame = task.layout(slots, "")[0], task.frame
        placement = {**task.pinned, **{task.keys[slot]: cap for cap, slot in zip(task.keycaps, slots, strict=True)}}
        taken = {*frame.anchored, *(place for key, keycap in placement.items() for place in keycap.on(key))}
        rest = replace(frame.rest, before={place: c for place, c in layout.chars.items() if place not in taken})
        task = replace(task, frame=replace(frame, rest=rest))
        yield layout


def _worth_learning(layouts: list[Layout], evaluator: Evaluator, task: Task) -> list[Layout]:
    """Those after the start, less the last ones that gain little. A stage that meets the pins stays."""
    ratios, least = list(map(evaluator.ratio, layouts)), int(bool(task.forced_moves or task.exchanges))
    gaining = (number for number in range(1, len(layouts)) if ratios[number - 1] - ratios[number] >= LEAST_GAIN)
    return layouts[1 : 1 + max(gaining, default=least)]
