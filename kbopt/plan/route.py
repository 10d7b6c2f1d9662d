"""The stages to a layout that is given."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain

import numpy as np

from kbopt.cost.evaluator import Evaluator
from kbopt.cost.formulation import build_problem
from kbopt.cost.score import Typing
from kbopt.errors import InputError
from kbopt.keyboard.keycaps import BLANK, Keycap
from kbopt.keyboard.layout import Layout, Place
from kbopt.plan.order import MOST_WAITS, Puzzle, State, best_order, characters_on
from kbopt.plan.stages import Plan, Stage, on_the_way
from kbopt.plan.transition import Transition
from kbopt.search.reduction import nearest_in_pairs

# Keys that gain nothing change as late as they can.
_TIE_BREAK = 1e-12


def route(evaluator: Evaluator, start: Layout, target: Layout, size: int) -> Plan:
    """The stages from `start` to `target`, each of which changes at most `size` plain keys."""
    if start.chars == target.chars:
        raise InputError(
            f"{target.name!r}: the plan would start from these very keys; name another layout, or `from_layout`."
        )
    evaluator = evaluator.fitted(start, target)
    # An end that cannot be scored is refused by its own name, before any stage is.
    start_ratio, _ = map(evaluator.ratio, (start, target))
    if start.is_phone and ({*start.chars}, {*start.chars.values()}) != ({*target.chars}, {*target.chars.values()}):
        raise InputError(
            f"{target.name!r}: a phone's stages only trade letters, and {start.name!r} has other rows or long presses; "
            "choose a layout with the same, or another `from_layout`."
        )
    typing, alphabet = evaluator.typing(target), evaluator.counts.alphabet
    singles = evaluator.counts.singles[: alphabet.gap]
    shares = dict(zip(alphabet.chars, (singles / singles.sum()).tolist(), strict=True))
    transition = Transition(start, target, typing.model.keyboard, lambda char: shares.get(char, 0))
    symbols = {*typing.text.symbols, *evaluator.typing(start).text.symbols}

    @lru_cache(maxsize=1024)
    def chars_at(state: State) -> Mapping[Place, str]:
        return transition.chars_at(state) if state else start.chars

    @cache
    def moved(before: State, after: State) -> set[str]:
        return {char for _, char in chars_at(after).items() - chars_at(before).items()}

    def is_calm(states: Sequence[State]) -> bool:
        """The limit on moves holds for the characters of the other levels too."""
        return max(Counter(chain(*map(moved, states, states[1:]))).values(), default=0) <= MOST_WAITS + 1

    @cache
    def cost(state: State) -> float:
        # Quicker to score without what the model does not count.
        chars = {place: char for place, char in chars_at(state).items() if char in symbols}
        total = evaluator.cost(target.derived(target.name, chars) if state else start)["total"]
        return total * (1 + _TIE_BREAK * len(state))

    between = []
    if transition.cycles:
        of_keys = [shares.get(start.get(key), 0) for key in transition.keys]
        order = best_order(
            Puzzle(transition.cycles, size, of_keys, cost, _estimator(transition, start, typing), is_calm)
        )
        between = [transition.chars_at(state) for state in order[:-1]]
    stages = tuple(Stage(layout, evaluator.ratio(layout)) for layout in on_the_way(start, between, target))
    return Plan(Stage(start, start_ratio), stages, evaluator.model, evaluator.corpus, evaluator.blend)


def _estimator(transition: Transition, start: Layout, end: Typing) -> Callable[[Sequence[State]], Sequence[float]]:
    """Costs by the search's tables, as if only plain characters moved and all else were where it ends."""
    plain, board = [start.get(key) for key in transition.keys], end.model.keyboard.keys
    keycaps = [BLANK if char in plain[:index] else Keycap(char) for index, char in enumerate(plain)]
    keys = [key if key in board else max(board, key=end.model.key_effort) for key in transition.keys]
    staying = {place: char for place, char in end.layout.chars.items() if char not in plain}
    tables = nearest_in_pairs(build_problem(end.text, end.model, keycaps, keys, staying)).arrays
    items, (ones, others) = np.arange(len(keys)), np.triu_indices(len(keys), 1)
    flows, distances = tables.flows[:, ones, others], tables.distances.reshape(-1, len(keys) ** 2)
    held = cache(lambda cycle, done: [*characters_on(cycle, done).values()])

    known: dict[State, float] = {}

    def estimate(states: Sequence[State]) -> Sequence[float]:
        """In numpy, since loading the search's kernel would take longer than all of these."""
        new = [state for state in states if state not in known]
        rows = np.empty((len(new), len(keys)), np.int64)
        for cycle in transition.cycles:
            rows[:, cycle] = np.reshape([held(cycle, state.intersection(cycle)) for state in new], (-1, len(cycle)))
        slots = np.argsort(rows)
        pairs = slots[:, ones] * len(keys) + slots[:, others]
        together = sum(np.einsum("sp,p", table.take(pairs), flow) for flow, table in zip(flows, distances, strict=True))
        known.update(zip(new, (tables.linear[items, slots].sum(axis=1) + together).tolist(), strict=True))
        return [known[state] for state in states]

    return estimate
