"""The example in docs/proof.md, read from its tables."""

from pathlib import Path

import numpy as np
import pytest

from kbopt.search.planning import bounds, plan
from kbopt.search.problem import Problem
from kbopt.search.proof import prove
from kbopt.search.tree import Tree
from tests.search.oracle import plain_costs

PAGE = Path(__file__).parents[2] / "docs" / "proof.md"


def numbers_of(*labels):
    example = PAGE.read_text(encoding="utf-8").partition("## An example")[2].partition("\n## ")[0]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in example.splitlines() if line.startswith("|")]
    cells = {label: [cell.replace("−", "-") for cell in rest if cell] for label, *rest in rows}
    return np.array([cells[label] for label in labels], float)


def test_the_code_takes_the_steps_that_the_page_describes():
    linear, price = np.hsplit(numbers_of("A", "B", "C"), [3])
    row_price, pending, least = numbers_of("Dual value", "By its reduced cost", "By zones")
    flows = np.array([[[0, 4, 1], [0, 0, 2], [0, 0, 0]]], float)
    problem = Problem(linear, flows, np.array([[[0, 1, 0], [1, 0, 0], [0, 0, 0]]], float))
    start, prepared = np.arange(3), plan(problem)
    assert plain_costs(problem, start[None]) == [21]
    bound = next(bounds(prepared))
    assert (bound.zones.base[3], bound.zones.floor[3] * bound.zones.unit) == (0, 1)

    def root(best):
        return Tree(prepared, bound, best).lanes[0]

    assert root(100).stack.price[3, :3].tolist() == price.ravel()[prepared.items].tolist()
    assert root(100).scratch.assignment.row_price.tolist() == row_price.tolist()
    assert root(100).stack.pending[3].tolist() == pending.tolist()
    for slot, cost in enumerate(least):
        assert root(cost).stack.pending[3, slot] >= cost
        assert root(cost + 0.01).stack.pending[3, slot] == pending[slot]
    assert np.flatnonzero(root(21).stack.pending[3] < 21).tolist() == [0]
    proof = prove(problem, start, should_stop=lambda: False)
    assert (proof.slots.tolist(), proof.cost, proof.nodes) == ([0, 2, 1], pytest.approx(19), 4)
