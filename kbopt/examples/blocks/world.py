"""The blocks, what a program can do with them, and the starts that it is tried on."""

from collections.abc import Collection
from dataclasses import dataclass
from operator import attrgetter, eq, not_

from numpy.random import Generator

from kbopt import ga

WORD = "UNIVERSAL"
"""A stack is written from the bottom up. The blocks that are not in it lie on the table."""
TURNS, REPEATS = 25, 100
"""One loop gives up after TURNS turns. Once all loops together have gone back REPEATS times, none does again."""
RANDOM_CASES = 148

type Value = str | bool


@dataclass
class World:
    stack: str
    repeats: int = 0

    @property
    def correct(self) -> int:
        return next((level for level, block in enumerate(self.stack) if block != WORD[level]), len(self.stack))

    @property
    def top(self) -> Value:
        return self.stack[-1:] or False

    @property
    def top_correct(self) -> Value:
        return WORD[: self.correct][-1:] or False

    @property
    def next_needed(self) -> Value:
        return WORD[self.correct :][:1] or False

    def move_to_stack(self, which: ga.Program) -> bool:
        if isinstance(block := which(self), bool) or block in self.stack:
            return False
        self.stack += block
        return True

    def move_to_table(self, which: ga.Program) -> bool:
        if isinstance(block := which(self), bool) or block not in self.stack:
            return False
        self.stack = self.stack[:-1]
        return True

    def do_until(self, work: ga.Program, done: ga.Program) -> bool:
        turns = 0
        while True:
            work(self)
            if done(self):
                return True
            if (turns := turns + 1) == TURNS or self.repeats == REPEATS:
                return False
            self.repeats += 1


TREES = ga.Trees(
    [
        ga.Function("MS", 1, World.move_to_stack, lazy=True),
        ga.Function("MT", 1, World.move_to_table, lazy=True),
        ga.Function("NOT", 1, not_),
        ga.Function("EQ", 2, eq),
        ga.Function("DU", 2, World.do_until, lazy=True),
    ],
    [
        ga.Terminal("CS", attrgetter("top")),
        ga.Terminal("TB", attrgetter("top_correct")),
        ga.Terminal("NN", attrgetter("next_needed")),
    ],
    max_size=50,
)


def final_stacks(tree: ga.Genes, starts: Collection[str]) -> list[str]:
    program, worlds = TREES.program(tree), [World(start) for start in starts]
    for world in worlds:
        program(world)
    return [world.stack for world in worlds]


def solved(tree: ga.Genes, starts: Collection[str]) -> int:
    return final_stacks(tree, starts).count(WORD)


def cases(rng: Generator) -> list[str]:
    """Ten correct stacks, eight with one wrong block on top, and the random ones."""
    correct = [WORD[:height] for height in range(len(WORD) + 1)]
    one_wrong = [WORD[:height] + WORD[rng.integers(height + 1, len(WORD))] for height in range(len(WORD) - 1)]
    return correct + one_wrong + random_starts(RANDOM_CASES, rng, one_wrong)


def random_starts(count: int, rng: Generator, taken: Collection[str]) -> list[str]:
    """Distinct stacks, none of them taken, empty or wholly correct."""
    starts: dict[str, None] = {}
    while len(starts) < count:
        stack = "".join(rng.permutation(list(WORD))[: rng.integers(len(WORD)) + 1])
        if not WORD.startswith(stack) and stack not in taken:
            starts[stack] = None
    return list(starts)
