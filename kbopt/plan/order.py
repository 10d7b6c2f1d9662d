"""Dealing cycles out to stages: the fewest stages, then the least sum of their costs. It knows only numbers."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import count, islice
from math import ceil

type State = tuple[int, ...]
"""For each cycle, how many of its keys have yet to get their last character."""
type _Rest = tuple[int, bool]
"""That number for one cycle, and whether the cycle may be split."""

# Within both limits the search is exhaustive.
_MOST_STATES, _MOST_CYCLES = 3000, 12


def best_order(lengths: Sequence[int], size: int, cost: Callable[[State], float]) -> list[State]:
    """The state after each stage. A stage changes at most `size` keys, and only a longer cycle is split."""
    cost, start = cache(cost), tuple(lengths)
    cycles = range(len(lengths))
    by_gain = sorted(cycles, key=lambda i: (cost((*start[:i], 0, *start[i + 1 :])) - cost(start)) / lengths[i])

    @cache
    def fits(rests: tuple[_Rest, ...], stages: int) -> bool:
        pieces = [ceil((left - 1) / (size - 1)) or 1 for left, _ in rests]
        # The key on which a character waits changes twice.
        changes = sum(left for left, _ in rests) + sum(pieces) - len(pieces)
        if not rests or changes > stages * size or max(pieces) > stages:
            return not rests
        return any(fits(_shape(after), stages - 1) for after in _steps(rests, size, passes=0))

    def rests_of(state: State) -> tuple[_Rest, ...]:
        return tuple((state[i], lengths[i] > size) for i in by_gain)

    def following(state: State, stages_left: int) -> Iterator[State]:
        for after in _steps(rests_of(state), size, passes=len(lengths) if len(lengths) <= _MOST_CYCLES else 2):
            if fits(_shape(after), stages_left):
                yield tuple(left for _, (left, _) in sorted(zip(by_gain, after, strict=True)))

    stages = next(number for number in count() if fits(_shape(rests_of(start)), number))
    width = _MOST_STATES // max(stages, 1)
    ways: dict[State, tuple[float, list[State]]] = {start: (0.0, [])}
    for stages_left in reversed(range(stages)):
        # The most promising first, in case there is no time for all.
        ranked = sorted((total + stages_left * cost(state), state, total, way) for state, (total, way) in ways.items())
        ways = {}
        for _, state, total, way in ranked:
            for after in islice(following(state, stages_left), width):
                if after not in ways or total + cost(after) < ways[after][0]:
                    ways[after] = total + cost(after), [*way, after]
            if len(ways) >= width:
                break
    return ways[(0,) * len(lengths)][1]


def _shape(rests: Sequence[_Rest]) -> tuple[_Rest, ...]:
    """All that the number of stages depends on."""
    return tuple(sorted((rest for rest in rests if rest[0]), reverse=True))


def _steps(
    rests: tuple[_Rest, ...], room: int, passes: int, passed: tuple[_Rest, ...] = ()
) -> Iterator[tuple[_Rest, ...]]:
    """What one stage can leave, most of the first cycle first. No cycle overtakes more than `passes` like itself."""
    if not rests or not room:
        yield rests
        return
    first, others = rests[0], rests[1:]
    left, may_split = first
    if left and passed.count(first) <= passes:
        for keys in range(min(left, room), 0, -1):
            if keys == left or (may_split and keys > 1):
                now = (0 if keys == left else left - keys + 1), may_split
                yield from ((now, *after) for after in _steps(others, room - keys, passes, passed))
    yield from ((first, *after) for after in _steps(others, room, passes, (*passed, first)))
