from pathlib import Path

import numpy as np
import pytest

from kbopt.examples.blocks import WORKED
from kbopt.examples.blocks.world import REPEATS, TREES, TURNS, WORD, cases, moves_left, random_starts, solved
from tests.examples.plain_blocks import INTERPRETED, World, final_stacks


@pytest.mark.parametrize("seed", range(10))
def test_the_cases_and_the_worked_programs(seed):
    starts = cases(np.random.default_rng(seed))
    assert len(starts) == len(set(starts)) == 166
    assert all(len(start) == len(set(start) & set(WORD)) for start in starts)
    assert [WORD.startswith(start) for start in starts] == [True] * 10 + [False] * 156
    assert [start[:-1] for start in starts[10:18]] == [WORD[:height] for height in range(8)]
    assert [solved(TREES.parse(text), starts) for text in WORKED] == [0, 1, 4, 10, 166]


def test_fresh_starts_are_new():
    rng = np.random.default_rng(0)
    starts = cases(rng)
    assert len({*random_starts(1000, rng, starts), *starts}) == 1166


@pytest.mark.parametrize(
    ("text", "start", "value", "stack"),
    [
        ("CS", "UNL", "L", "UNL"),
        ("TB", "UNL", "N", "UNL"),
        ("NN", "UNL", "I", "UNL"),
        ("NN", WORD, False, WORD),
        ("(MS NN)", "UNL", True, "UNLI"),
        ("(MS NN)", "UIN", False, "UIN"),
        ("(MT TB)", "UNL", True, "UN"),
        ("(MT NN)", "UNL", False, "UNL"),
        ("(DU (MT CS) CS)", "UNL", True, "UN"),
    ],
)
def test_sensors_and_moves(text, start, value, stack):
    world = World(start)
    assert (INTERPRETED.program(TREES.parse(text))(world), world.stack) == (value, stack)


@pytest.mark.parametrize(("loops", "repeats"), [(1, TURNS - 1), (16, REPEATS)])
def test_loops_give_up(loops, repeats):
    world = World("")
    assert INTERPRETED.program(TREES.parse("(DU " * loops + "CS" + " CS)" * loops))(world) is False
    assert world.repeats == repeats


def test_the_kernel_agrees_with_the_interpreter():
    rng = np.random.default_rng(0)
    starts, genes = cases(rng)[::7], np.concatenate([TREES.ramped(200, rng), TREES.from_strings(WORKED)])
    ends = [[World(stack) for stack in final_stacks(tree, starts)] for tree in genes]
    expected = [[len(world.stack) + len(WORD) - 2 * world.correct for world in row] for row in ends]
    assert moves_left(genes, starts).tolist() == expected


@pytest.mark.parametrize("seed", range(3))
def test_a_run_solves_every_case(example, seed):
    run = example("blocks", "--seed", seed, "--json").json
    assert [row["solved"] for row in run["worked"]] == [0, 1, 4, 10, 166]
    assert (run["goal_met"], run["fitness"]) == (True, 166)
    assert run["fresh"]["solved"] >= 990
    assert final_stacks(TREES.parse(run["best"]), cases(np.random.default_rng(seed))) == [WORD] * 166


def test_a_short_run_says_that_it_missed(example):
    outcome = example("blocks", "--population", 10, "--generations", 1, "--no-partial-credit", "--plot", "plot.png")
    assert (outcome.status, "Goal missed" in outcome.out) == (0, True)
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
