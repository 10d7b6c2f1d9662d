import numpy as np
import pytest

from kbopt.search.blocks import block_moves
from kbopt.search.problem import Problem
from tests.search.oracle import random_problem


def test_every_move_is_its_own_inverse():
    for seed in range(100):
        problem = random_problem(seed)
        moves, chances = block_moves(problem)
        assert (np.take_along_axis(moves, moves, axis=1) == np.arange(problem.size)).all(), seed
        assert chances.sum() == pytest.approx(min(1, len(moves))), seed


def test_hands_and_fingers_are_read_off_the_distances():
    finger, effort = np.arange(8) // 2, np.array([3, 4, 1, 2, 2, 1, 4, 3])
    distance = 0.6 * (finger[:, None] // 2 == finger // 2) + 2.5 * (finger[:, None] == finger)
    moves, _ = block_moves(Problem(np.outer(np.ones(8), effort), np.ones((1, 8, 8)), distance[None]))
    assert len(moves) == 1 + 6
    assert moves[0].tolist() == [7, 6, 5, 4, 3, 2, 1, 0]
    assert all(len(set(finger[move != np.arange(8)])) == 2 for move in moves[1:])
