"""Crossover in the elite/normal GA."""

from dataclasses import replace

import numpy as np
import pytest

from kbopt import load_result
from kbopt.ga import Population, permutations
from kbopt.report.command import repeat_command
from kbopt.search.recipe import elite_normal
from kbopt.search.settings import CROSSOVERS, GaSettings

NO_SWAPS = GaSettings(population=21, elite=0.25, survivors=2, elite_swaps=0, swaps=0)


def bred(settings):
    """The parents, best first, and the next generation, as sets of rows."""
    rng = np.random.default_rng(0)
    parents = Population(permutations(settings.population, 30, rng), np.arange(float(settings.population)))
    children = elite_normal(settings)(parents, lambda genes: np.zeros(len(genes)), rng)
    return parents.genes, children.genes


@pytest.mark.parametrize("crossover", CROSSOVERS)
def test_only_crossover_makes_new_permutations_without_swaps(crossover):
    parents, children = bred(replace(NO_SWAPS, crossover=crossover))
    known = set(map(tuple, parents))
    assert (np.sort(children) == np.arange(30)).all() and len(children) == 21
    assert set(map(tuple, parents[:2])) <= set(map(tuple, children))
    assert (set(map(tuple, children)) <= known) == (crossover == "none")


def test_the_elite_mates_within_itself():
    parents, children = bred(replace(NO_SWAPS, crossover="cycle"))
    elite, their_children = parents[: NO_SWAPS.elite_size], children[2 : 2 + NO_SWAPS.elite_size]
    assert (their_children[:, None] == elite).any(axis=1).all()


@pytest.mark.parametrize(
    "options", ["--search ga --generations 9 --islands 2", "--max-moves 4", "--search ga --population 4 --elite 0"]
)
def test_a_result_keeps_its_crossover(kbopt, options):
    arguments = f"optimize news --model classic --crossover pmx --no-report --out run {options}".split()
    assert kbopt(*arguments).status == 0
    assert "--crossover pmx" in " ".join(repeat_command(load_result("run")))


def test_an_unknown_crossover(kbopt):
    assert "choose none, pmx, order, cycle" in kbopt("optimize", "--crossover", "uniform").error
