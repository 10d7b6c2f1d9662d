"""The main job: a corpus in, the best layout out."""

import hashlib
import json
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.model import Model, load_model
from kbopt.cost.score import positive, rounding_slack, score, score_standard
from kbopt.errors import InputError
from kbopt.files import Source, guarding_inputs, one_line
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import MAX_NAME_LENGTH
from kbopt.optimizer.alternatives import far_apart
from kbopt.optimizer.blend import blend_size, blended
from kbopt.optimizer.constraints import Constraints, Pins, make_constraints
from kbopt.optimizer.result import Alternative, Result, Seconds
from kbopt.optimizer.settings import check_whole, count_islands, make_settings
from kbopt.optimizer.task import make_task
from kbopt.search.feasibility import InfeasibleError, NoneFoundError
from kbopt.search.settings import DEFAULT_TIME_LIMIT, Search, Settings
from kbopt.search.solver import solve
from kbopt.text.corpus import Corpus, load_corpus, warm_up

MAX_ALTERNATIVES = 20


def _silent(text: str) -> None:
    pass


def optimize(
    corpus: Corpus | Source = "general",
    model: Model | Source = DEFAULT_MODEL,
    *,
    standard: Layout | Source | None = None,
    search: Search = "auto",
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    from_layout: Layout | Source | None = None,
    max_moves: int | None = None,
    pins: Pins = (),
    max_loads: Mapping[str, float] | None = None,
    blend: int | None = None,
    alternatives: int | None = None,
    name: str | None = None,
    population: int | None = None,
    generations: int | None = None,
    elite: float | None = None,
    survivors: int | None = None,
    elite_swaps: int | None = None,
    swaps: int | None = None,
    crossover: str | None = None,
    islands: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[str], None] = _silent,
) -> Result:
    """Find the layout that types `corpus` with the least effort. The arguments are those of `kbopt optimize`.

    When the time runs out, or on Ctrl+C, the result holds the best layout so far and a true lower bound.
    """
    settings = make_settings(
        search,
        seed,
        time_limit,
        count_islands(islands, spread=executor is not None),
        population=population,
        generations=generations,
        elite=elite,
        survivors=survivors,
        elite_swaps=elite_swaps,
        swaps=swaps,
        crossover=crossover,
    )
    check_wishes(name, alternatives)
    with guarding_inputs() as inputs:
        model = load_model(model, standard=standard)
        constraints = make_constraints(model, from_layout, max_moves, pins, max_loads)
        corpus, seconds = (corpus, 0.0) if isinstance(corpus, Corpus) else read_corpus([corpus], model, progress)
    result = run(
        corpus,
        model,
        settings,
        constraints,
        progress,
        blend=blend,
        alternatives=alternatives,
        name=name,
        read_seconds=seconds,
        executor=executor,
    )
    return replace(result, inputs=frozenset(inputs))


def read_corpus(
    sources: Sequence[Source], model: Model, progress: Callable[[str], None], **options: Any
) -> tuple[Corpus, float]:
    """The corpus, and the seconds that reading it took. `options` are those of `load_corpus`."""
    progress("Reading the text")
    warm_up(sources, model.alphabet)
    began = time.perf_counter()
    corpus = load_corpus(*sources, alphabet=model.alphabet, progress=progress, **options)
    return corpus, time.perf_counter() - began


def run(
    corpus: Corpus,
    model: Model,
    settings: Settings,
    constraints: Constraints,
    progress: Callable[[str], None] = _silent,
    *,
    blend: int | None = None,
    alternatives: int | None = None,
    name: str | None = None,
    read_seconds: float = 0.0,
    executor: Executor | None = None,
) -> Result:
    """`optimize`, for inputs that are already loaded and checked."""
    blend = blend_size(corpus.counts, blend)
    counts = blended(corpus.counts, blend)
    score_standard(corpus.counts, model)  # Refuses a text that only the blend would give something to count.
    baseline = score_standard(counts, model)
    task = make_task(counts, model, constraints)
    with _naming_limits(constraints):
        solution = solve(task.problem, settings, progress, executor)
    found = [task.settle(solution.slots)]
    if alternatives and solution.stopped_by != "interrupt":
        found = far_apart(task, found[0], alternatives, settings, progress, executor)
    choices, assembled = [], [task.layout(slots, "") for slots in found]
    for number, (layout, _) in enumerate(assembled, 1):
        # Scored afresh as a real layout, so that what is reported never rests on the search's own tables.
        ratio = score(layout, counts, model)["total"] / baseline["total"]
        own_name = name and (name if number == 1 else f"{name[: MAX_NAME_LENGTH - 3]}-{number}")
        choices.append(Alternative(replace(layout, name=own_name or _layout_name(layout, model, constraints)), ratio))
    layout, ratio = choices[0]
    cost = positive(score(layout, counts, model), "the best layout", model)
    if solution.proven and abs(cost["total"] - solution.lower_bound) > rounding_slack(cost, baseline):
        raise AssertionError(f"the proved cost {solution.lower_bound} is not the layout's cost {cost['total']}")
    return Result(
        layout=replace(layout, description=f"Found by kbopt: {ratio:.4f} of the standard's cost under {model.name}."),
        cost=cost,
        baseline=baseline,
        lower_bound=cost["total"] if solution.proven else min(solution.lower_bound, cost["total"]),
        proven_optimal=solution.proven,
        stopped_by=solution.stopped_by,
        moves=task.moves(found[0]),
        relocations=assembled[0][1],
        history=solution.history,
        nodes=solution.nodes,
        seconds=Seconds(read_seconds, solution.search_seconds, solution.proof_seconds),
        corpus=corpus,
        model=model,
        settings=settings,
        constraints=constraints,
        blend=blend,
        alternatives=tuple(choices) if alternatives else (),
    )


@contextmanager
def _naming_limits(constraints: Constraints) -> Iterator[None]:
    limits = [f"{part}={share:g}" for part, share in constraints.max_loads.items()]
    try:
        yield
    except InfeasibleError as error:
        blamed = " and ".join(limits[index] for index in error.loads)
        within = [f"`max_moves` {constraints.max_moves}"] * error.max_moves + ["the pins"] * bool(constraints.pins)
        within += ["the model's fixed symbols"] * error.barred
        if not blamed:
            raise InputError(f"No layout fits {' and '.join(within)}; ease one of these.") from error
        scope = f", given {' and '.join(within)}" * bool(within)
        remedy = "raise one of these limits" if len(error.loads) > 1 else "raise this limit"
        raise InputError(f"`max_loads`: no layout of these keycaps meets {blamed}{scope}; {remedy}.") from error
    except NoneFoundError as error:
        raise InputError(
            f"`max_loads`: the search was cut short before any layout met {' and '.join(limits) or 'the limits'}; "
            "raise a limit, or `time_limit`."
        ) from error


def check_wishes(name: str | None, alternatives: int | None) -> None:
    if alternatives is not None:
        check_whole("alternatives", alternatives, 1, MAX_ALTERNATIVES)
    if name is not None and not (name.strip() and len(name) <= MAX_NAME_LENGTH and one_line(name) == name):
        raise InputError(f"`name`: give one line of 1 to {MAX_NAME_LENGTH} characters.")


def _layout_name(layout: Layout, model: Model, constraints: Constraints) -> str:
    """Different layouts get different names, so that installing one never replaces another.

    The text's name stays out of it, because layout files get shared.
    """
    moves = "" if constraints.max_moves is None else f"-{constraints.max_moves}"
    digest = hashlib.sha256(json.dumps([layout.keys, layout.ctrl_shift]).encode()).hexdigest()[:5]
    return f"kbopt-{model.name.removesuffix('.toml')[:24]}{moves}-{digest}"
