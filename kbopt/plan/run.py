"""A plan, for every caller."""

from collections.abc import Callable

from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.evaluator import load_evaluator
from kbopt.cost.model import Model, load_model
from kbopt.errors import InputError
from kbopt.files import Source, result_folder
from kbopt.keyboard.geometry import MAX_KEYS, Keyboard
from kbopt.keyboard.layout import Layout
from kbopt.optimizer.constraints import Pins, make_constraints
from kbopt.optimizer.result import Result
from kbopt.optimizer.result_folder import load_result
from kbopt.optimizer.settings import check_wishes, make_settings
from kbopt.plan import DEFAULT_MAX_MOVES, DEFAULT_STAGE_SIZE
from kbopt.plan.route import route
from kbopt.plan.stages import Plan
from kbopt.search.settings import DEFAULT_TIME_LIMIT
from kbopt.search.stopping import Stop
from kbopt.text.corpus import Corpus


def find_plan(
    layout: Result | Layout | Source | None = None,
    corpus: Corpus | Source | None = None,
    model: Model | Source | None = None,
    *,
    keyboard: Keyboard | Source | None = None,
    standard: Layout | Source | None = None,
    from_layout: Layout | Source | None = None,
    stage: int = DEFAULT_STAGE_SIZE,
    max_moves: int | None = None,
    pins: Pins = (),
    blend: int | None = None,
    name: str | None = None,
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Callable[[str], None] = lambda _: None,
    stop: Stop | None = None,
) -> Plan:
    """The stages from `from_layout`, or the standard, to `layout`. Without one, it finds the layout too.

    The arguments are those of `kbopt plan`. A result, or its folder, brings its own text, model and `from_layout`.
    When the time runs out, on Ctrl+C, or when another thread interrupts `stop`, a search for the layout gives the best
    plan so far.
    """
    if not isinstance(stage, int) or stage < 2:
        raise InputError("`stage`: a character that moves changes two keys; give 2 or more.")
    if layout is not None and not isinstance(layout, Result | Layout) and (folder := result_folder(layout)):
        layout = load_result(folder)
    if isinstance(layout, Result):
        corpus, model, standard = corpus or layout.corpus, model or layout.model, standard or layout.model.standard
        from_layout, layout = from_layout or layout.constraints.start, layout.layout
    model, settings = load_model(model or DEFAULT_MODEL, keyboard, standard), make_settings("auto", seed, time_limit)
    start, size = model.standard if from_layout is None else model.layout(from_layout), min(stage, MAX_KEYS)
    if layout is not None:
        for field, is_given in (("max_moves", max_moves is not None), ("pins", pins), ("name", name is not None)):
            if is_given:
                raise InputError(f"`{field}` is for a plan that finds its own layout; leave out it or the layout.")
        target, evaluator = model.layout(layout), load_evaluator(corpus, model, blend or 0)
        progress("Ordering the stages")
        return route(evaluator, start, target, size)
    if max_moves in (0, 1):
        raise InputError("`max_moves`: a change moves at least two keycaps; give 2 or more.")
    check_wishes(name, None)
    constraints = make_constraints(model, start, DEFAULT_MAX_MOVES if max_moves is None else max_moves, pins)
    from kbopt.plan.together import together  # Only this needs numba.

    return together(load_evaluator(corpus, model, blend), constraints, size, settings, name, progress, stop)
