"""Dealing cycles of keys out to stages, so that each stage gains and the gain comes early. It knows only numbers.

In a cycle, each key takes the character of the next. A character has the number of the key that it begins on. A stage
finishes a cycle, or a piece of one: the first character of the piece then waits on the piece's last key.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import count, filterfalse, pairwise
from math import ceil
from typing import NamedTuple

type State = frozenset[int]
"""The keys that have their last character."""
type _Shape = tuple[tuple[int, bool], ...]
"""For each unfinished cycle, how many keys are left and whether it may be split. That decides the number of stages."""

MOST_WAITS = 2
RARE = 0.02
"""A character with a smaller share of the text may wait."""
WIDTH, STEADY_WIDTH = 25, 60
"""How many ways are followed at each point: at first, and once a stage has cost more, since most ways then fail."""
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Puzzle:
    cycles: Sequence[Sequence[int]]
    size: int
    """The most keys that a stage changes."""
    shares: Sequence[float]
    """Of the text, for each character."""
    cost: Callable[[State], float]
    estimate: Callable[[Sequence[State]], Sequence[float]]
    """Costs, roughly and up to a constant, but quickly. They only choose the ways to follow."""
    allows: Callable[[Sequence[State]], bool] = lambda states: True
    """A further rule for the states from the start on. It is kept wherever a way is found that keeps it."""


def best_order(puzzle: Puzzle) -> tuple[State, ...]:
    """The state after each stage: the fewest stages, and the least sum of their costs.

    An order in which no stage costs more than the one before comes first, even if it needs one more stage or splits a
    cycle that would fit in one.
    """
    size = puzzle.size
    shape = tuple(sorted((len(cycle), len(cycle) > size) for cycle in puzzle.cycles))
    fewest = next(stages for stages in count(1) if _fits(shape, size, stages, size))
    free, order = _first_order(puzzle, fewest, WIDTH)

    costs = [puzzle.cost(state) for state in (frozenset(), *order)]
    if rises(costs[0], costs[-1]) or not any(map(rises, costs, costs[1:])):
        return order
    steady = replace(free, is_steady=True, width=STEADY_WIDTH)
    loose = replace(steady, stages=fewest + 1, splits_any=True)
    return steady.run() or loose.run() or _first_order(puzzle, fewest, STEADY_WIDTH)[1]


def _first_order(puzzle: Puzzle, stages: int, width: int) -> tuple["_Search", tuple[State, ...]]:
    """The strictest search that finds an order, and that order."""
    searches = [_Search(puzzle, stages, _waiters(puzzle, extra), width) for extra in (0, 1, 2, 4, len(puzzle.shares))]
    searches.append(replace(searches[-1], puzzle=replace(puzzle, allows=lambda states: True)))
    return next((search, order) for search in searches if (order := search.run()))


def _waiters(puzzle: Puzzle, extra: int) -> set[int]:
    """The rare characters, and as many of a long cycle's rarest as it needs. With all of them, a search never fails."""
    waiters = {char for char, share in enumerate(puzzle.shares) if share < RARE}
    for cycle in puzzle.cycles:
        if needed := ceil(_waits_needed(len(cycle), puzzle.size) / MOST_WAITS):
            waiters.update(sorted(cycle, key=puzzle.shares.__getitem__)[: needed + extra])
    return waiters


def characters_on(cycle: Sequence[int], done: State) -> dict[int, int]:
    """For each key of the cycle, the character that it has."""
    onward = dict(pairwise([*cycle, cycle[0]]))
    left = [key for key in cycle if key not in done]
    return onward | {key: onward[before] for before, key in pairwise([*left[-1:], *left])}


def rises(before: float, after: float) -> bool:
    return after > before + _ROUNDING * abs(before)


class _Way(NamedTuple):
    done: State
    waits: tuple[int, ...]
    """The characters that are waiting, once for each time that they have moved."""
    states: tuple[State, ...]
    """At the start, and after each whole stage."""
    total: float
    shape: _Shape


@dataclass(frozen=True)
class _Search:
    """A beam search that builds each stage piece by piece."""

    puzzle: Puzzle
    stages: int
    waiters: set[int]
    width: int
    splits_any: bool = False
    is_steady: bool = False
    """No stage may cost more than the one before."""

    def run(self) -> tuple[State, ...]:
        """No stages if it finds no way."""
        shape = tuple(sorted((len(cycle), self._may_split(cycle)) for cycle in self.puzzle.cycles))
        ways = [_Way(frozenset(), (), (frozenset(),), 0.0, shape)]
        for stages_left in range(self.stages, 0, -1):
            ways = self._closed(self._most_promising(self._next_stages(ways, stages_left), stages_left, are_whole=True))
            if finished := [way for way in ways if way.done == self._end]:
                return min(finished, key=lambda way: way.total).states[1:]
        return ()

    def _closed(self, ways: list[_Way]) -> list[_Way]:
        """The first ways whose stage may end where it is, with its true cost."""
        closed: dict[object, _Way] = {}
        for way in ways[: 3 * self.width]:
            cost, states = self.puzzle.cost(way.done), (*way.states, way.done)
            if not self._is_setback(way, cost) and self.puzzle.allows(states):
                closed.setdefault((way.done, way.waits), way._replace(states=states, total=way.total + cost))
            if len(closed) == self.width:
                break
        return list(closed.values())

    def _is_setback(self, way: _Way, cost: float) -> bool:
        """Whether a steady search must drop a stage of this cost: it is a setback, or makes one certain."""
        before, last = self.puzzle.cost(way.states[-1]), self.puzzle.cost(self._end)
        return self.is_steady and (rises(before, cost) or rises(cost, last))

    @cached_property
    def _end(self) -> State:
        return frozenset(range(len(self.puzzle.shares)))

    def _next_stages(self, ways: list[_Way], stages_left: int) -> list[_Way]:
        size = self.puzzle.size
        by_room: list[list[_Way]] = [*([] for _ in range(size)), ways]
        for room in range(size, 0, -1):
            for way in self._most_promising(by_room[room], stages_left)[: self.width]:
                for cycle in filterfalse(way.done.issuperset, self.puzzle.cycles):
                    for keys, after in self._pieces(way, cycle, room, stages_left):
                        by_room[room - keys].append(after)
        return [way for each in by_room[:-1] for way in each if _fits(way.shape, 0, stages_left, size)]

    def _most_promising(self, ways: list[_Way], stages_left: int, *, are_whole: bool = False) -> list[_Way]:
        """By their sum if the stages that are left gained no more. Of ways to the same point, only the cheapest."""
        # How much a steady stage must gain depends on where it began.
        dearest_first = sorted(ways, key=lambda way: -way.total)
        cheapest = {(way.done, way.waits, self.is_steady and way.states[-1]): way for way in dearest_first}.values()
        states = list({state for way in cheapest for state in (way.states[-1], way.done)})
        cost, estimates = self.puzzle.cost, dict(zip(states, self.puzzle.estimate(states), strict=True))

        def promise(way: _Way) -> tuple[bool, bool, float, int]:
            now = cost(way.states[-1]) + estimates[way.done] - estimates[way.states[-1]]
            is_setback = are_whole and self._is_setback(way, now)
            return way.done != self._end, is_setback, way.total + stages_left * now, len(way.waits)

        return sorted(cheapest, key=promise)

    def _pieces(self, way: _Way, cycle: Sequence[int], room: int, stages_left: int) -> Iterator[tuple[int, _Way]]:
        """Each piece that leaves the rest time to finish: how many keys it changes, and the way after it."""
        left = [key for key in cycle if key not in way.done]
        holding = characters_on(cycle, way.done) if self._may_split(cycle) else {}
        for keys, shape in _ways_on(way.shape, len(left), self._may_split(cycle), room):
            if not _fits(shape, room - keys, stages_left, self.puzzle.size):
                continue
            if keys == len(left):
                waits = [char for char in way.waits if char not in cycle]
                yield keys, _Way(way.done.union(left), tuple(waits), way.states, way.total, shape)
                continue
            for ring in (left[first:] + left[:first] for first, key in enumerate(left) if holding[key] in self.waiters):
                waiter, *others = map(holding.__getitem__, ring)
                waits = sorted(char for char in (*way.waits, waiter) if char not in others[: keys - 1])
                if self._can_finish([waiter, *others[keys - 1 :]], waits):
                    yield keys, _Way(way.done.union(ring[: keys - 1]), tuple(waits), way.states, way.total, shape)

    def _can_finish(self, chars: list[int], waits: list[int]) -> bool:
        """Whether the characters that are left in a cycle may still wait often enough."""
        spare = [MOST_WAITS - waits.count(char) for char in chars if char in self.waiters]
        # More than two that are spent might come to be all that is left.
        return min(spare) >= 0 and sum(spare) >= _waits_needed(len(chars), self.puzzle.size) and spare.count(0) <= 2

    def _may_split(self, cycle: Sequence[int]) -> bool:
        return self.splits_any or len(cycle) > self.puzzle.size


@cache
def _ways_on(shape: _Shape, left: int, may_split: bool, room: int) -> list[tuple[int, _Shape]]:
    """For one of the shape's cycles: the size of each piece that there is room for, and the shape after it."""
    others = list(shape)
    others.remove((left, may_split))
    sizes = (keys for keys in range(min(left, room), 0, -1) if keys == left or (may_split and keys > 1))
    return [(keys, tuple(sorted(others + [(left - keys + 1, may_split)] * (keys < left)))) for keys in sizes]


def _waits_needed(keys: int, size: int) -> int:
    return max(0, ceil((keys - size) / (size - 1)))


@cache
def _fits(shape: _Shape, room: int, stages: int, size: int) -> bool:
    """Whether that many stages can finish the cycles, when the first of them has only `room` keys left."""
    # The key on which a character waits changes twice.
    if not shape or sum(left + _waits_needed(left, size) for left, _ in shape) > room + (stages - 1) * size:
        return not shape
    ways_on = (way for cycle in reversed(shape) for way in _ways_on(shape, *cycle, room))
    if any(_fits(after, room - keys, stages, size) for keys, after in ways_on):
        return True
    return stages > 1 and _fits(shape, size, stages - 1, size)
