"""The blocks' world for the library's interpreter: what the compiled one is checked against."""

from dataclasses import dataclass
from operator import attrgetter, eq, not_

from kbopt import ga
from kbopt.examples.blocks.world import REPEATS, TURNS, WORD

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


INTERPRETED = ga.Trees(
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


def final_stacks(tree, starts):
    program, worlds = INTERPRETED.program(tree), [World(start) for start in starts]
    for world in worlds:
        program(world)
    return [world.stack for world in worlds]
