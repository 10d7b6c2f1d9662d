"""Finding the stages and their last layout together, and the proved best that bounds each stage."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from math import ceil

from kbopt.cost.evaluator import Evaluator
from kbopt.cost.model import Model
from kbopt.errors import InputError
from kbopt.keyboard.keys import QWERTY
from kbopt.keyboard.layout import Layout, Level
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
    most = min(constraints.max_moves, len(model.keyboard.movable))
    constraints = replace(constraints, pins={**latin_pins(start, model, constraints.pins), **constraints.pins})
    task = make_task(evaluator, constraints)
    evaluator = task.evaluator
    # A pin may also change a key that has no keycap. That is no move, but it is a key to learn.
    others = sum(
        each.new.level is Level.PLAIN and each.new.key not in model.keyboard.movable for each in task.exchanges
    )
    rooms = [size - others, *[size] * (ceil(most / size) - 1)]
    budgets = [min(moves, most) for moves in accumulate(rooms)]
    if task.forced_moves > rooms[0]:
        raise InputError(
            f"`pins` and `stage` {size} contradict each other: the first stage meets the pins, which alone change "
            f"{task.forced_moves + others} keys; raise `stage` or drop a pin."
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
            free_rooms, free_moves = [rooms[0] - task.forced_moves, *rooms[1:]], most - task.forced_moves
            solutions = list(
                staging.best_stages(task.problem, solutions[0], free_rooms, free_moves, task.blank, settings.seed, stop)
            )
        layouts = _worth_learning([start, *_assembled(task, solutions)], task)
        # With one move left, no swap was tried, and that says nothing of what there is to gain.
        spent = _moves(task, solutions[len(layouts) - 1]) if layouts else 0
        is_cut = len(layouts) < len(budgets) and most - spent > 1 and not stop.reason
        if layouts:
            cost = f"{evaluator.ratio(layouts[-1]):.4f} of the standard's cost under {model.name}"
            name = name or layout_name(layouts[-1], model, constraints)
            last = replace(layouts[-1], name=name, description=f"Found by kbopt with its stages: {cost}.")
            layouts = on_the_way(start, [layout.chars for layout in layouts[:-1]], last)
        stages = tuple(
            Stage(layout, evaluator.ratio(layout), best_ratio(_moves(task, slots)))
            for layout, slots in zip(layouts, solutions, strict=False)
        )
        # No plan of as many stages is cheaper than one whose every stage is the best for all that it may have moved.
        bounds = zip(stages, map(best_ratio, budgets), strict=False)
        is_optimal = bool(stages) and all(best and not rises(best, stage.ratio) for stage, best in bounds)
    choice = Choice(constraints.pins, is_optimal, is_cut, stop.reason)
    return Plan(Stage(start, evaluator.ratio(start)), stages, model, evaluator.corpus, evaluator.blend, choice)


def latin_pins(start: Layout, model: Model, pins: Mapping[str, str]) -> dict[str, str]:
    """For the full stop and the slash, if the start has them on QWERTY's keys and `pins` do not move them."""
    kept = set(_SHARED_WITH_LATIN).difference(pins.values())
    keys = (key for key in model.keyboard.movable if key not in pins and start.get(key) == QWERTY.get(key))
    return {key: start.get(key) for key in keys if start.get(key) in kept}


def _moves(task: Task, slots: Ints) -> int:
    """As `max_moves` counts them."""
    origin = task.problem.origin
    assert origin is not None
    return task.forced_moves + int((~task.blank & (origin >= 0) & (slots != origin)).sum())


def _assembled(task: Task, solutions: Sequence[Ints]) -> Iterator[Layout]:
    """A Shift character that loses its place to a keycap takes one that a keycap left, so nothing else changes."""
    keycaps, keys = [*task.pinned.values(), *task.keycaps], task.old_keys
    layout, _ = task.frame.assemble(dict(zip(keys, keycaps, strict=True)), "")
    for slots in solutions:
        old_keys, keys = keys, [*task.pinned, *(task.keys[slot] for slot in slots)]
        old, new = (
            {place: char for keycap, key in zip(keycaps, each, strict=True) for place, char in keycap.on(key).items()}
            for each in (old_keys, keys)
        )
        rest = {place: char for place, char in layout.chars.items() if place not in old}
        # A symbol that is typed elsewhere needs no second place, which might change its cost.
        displaced = [rest[place] for place in new if place in rest and rest[place] not in task.frame.anchored.values()]
        freed = [place for place in old if place not in new and place.level is Level.SHIFT]
        layout = layout.derived("", rest | new | dict(zip(freed, displaced, strict=False)))
        yield layout


def _worth_learning(layouts: list[Layout], task: Task) -> list[Layout]:
    """Those after the start, less the last ones that gain little. A stage that meets the pins stays."""
    ratios, least = list(map(task.evaluator.ratio, layouts)), int(bool(task.forced_moves or task.exchanges))
    gaining = (number for number in range(1, len(layouts)) if ratios[number - 1] - ratios[number] >= LEAST_GAIN)
    return layouts[1 : 1 + max(gaining, default=least)]
