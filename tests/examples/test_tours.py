"""The tsp and immune examples."""

import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from kbopt import ga
from kbopt.errors import InputError
from kbopt.examples import immune, tsp
from kbopt.examples.common.optima import OPTIMA, judge
from kbopt.examples.common.tours import built_in, canonical
from kbopt.examples.immune.memory import recall, remember

PUBLISHED = {
    "a280": 2579,
    "att48": 10628,
    "bays29": 2020,
    "berlin52": 7542,
    "ch150": 6528,
    "eil51": 426,
    "gr17": 2085,
    "gr24": 1272,
    "kroA100": 21282,
    "ulysses22": 7013,
}
CITIES = built_in()


def save_map(points, name="map"):
    head = [f"NAME: {name}", f"DIMENSION: {len(points)}", "EDGE_WEIGHT_TYPE: EUC_2D", "NODE_COORD_SECTION"]
    Path("map.tsp").write_text("\n".join([*head, *(f"{n} {x} {y}" for n, (x, y) in enumerate(points, 1))]))
    return "map.tsp"


def random_tours(count):
    return ga.permutations(count, len(CITIES), np.random.default_rng(0))


def edges(tour):
    return {frozenset((tour[place - 1], city)) for place, city in enumerate(tour)}


def one_tree(distances):
    """A shortest spanning tree of all cities but the first, and the first's two shortest edges. No tour is shorter."""
    tree, inside = [(0, city) for city in 1 + distances[0, 1:].argsort()[:2]], [1]
    outside = list(range(2, len(distances)))
    while outside:
        i, j = divmod(distances[np.ix_(inside, outside)].argmin(), len(outside))
        tree.append((inside[i], outside[j]))
        inside.append(outside.pop(j))
    return np.array(tree).T


def test_the_built_in_optimum_is_proved_by_the_held_karp_bound():
    optimum, tolls = OPTIMA[CITIES.fingerprint], np.zeros(len(CITIES))
    for _ in range(500):
        distances = CITIES.distances + tolls + tolls[:, None]
        tree = one_tree(distances)
        if (bound := distances[*tree].sum() - 2 * tolls.sum()) > optimum - 0.99:
            break
        excess = np.bincount(tree.ravel()) - 2
        tolls += excess * (optimum - bound) / (excess @ excess)
    assert optimum - 0.99 < bound < optimum + 1e-6


def test_no_reversal_shortens_a_tour_that_has_learned():
    tours = random_tours(10)
    starts, stops = np.array(list(combinations(range(len(CITIES) + 1), 2))).T
    for tour in tsp.learn(CITIES, tours.copy()):
        assert sorted(tour) == list(range(len(CITIES)))
        reversals = ga.mutation.reverse_at(np.tile(tour, (len(starts), 1)), starts, stops)
        assert CITIES.lengths(reversals).min() == CITIES.lengths(tour)


def test_a_round_trip_has_one_spelling():
    assert {tuple(canonical(np.array(tour))) for tour in ([2, 0, 3, 1], [3, 0, 2, 1], [0, 2, 1, 3])} == {(0, 2, 1, 3)}


def test_learning_finds_the_built_in_optimum(example):
    runs = [example("tsp", "--seed", seed, "--patience", 10, "--json").json for seed in range(10)]
    assert sum(run["length"] == run["optimum"] for run in runs) >= 9
    assert CITIES.lengths(np.array(runs[0]["best"]) - 1) == runs[0]["length"]
    alone = example("tsp", "--no-two-opt", "--generations", 50, "--json").json
    assert alone["best_by_generation"][0] > alone["length"] > runs[0]["length"]
    assert not alone["goal_met"]


@pytest.mark.parametrize(("name", "excess"), [("berlin52", 0), ("kroA100", 0.01)])
def test_tsp_on_the_benchmarks(example, shared, name, excess):
    runs = [example("tsp", shared / f"tsplib/{name}.tsp", "--seed", seed, "--json").json for seed in range(10)]
    assert sum(run["length"] <= PUBLISHED[name] * (1 + excess) for run in runs) >= 9


@pytest.mark.parametrize("name", PUBLISHED)
def test_every_kind_of_file_agrees_with_its_published_optimum(example, shared, name):
    run = example("tsp", shared / f"tsplib/{name}.tsp", "--patience", 20, "--json").json
    assert run["optimum"] == PUBLISHED[name] <= run["length"] <= 1.005 * PUBLISHED[name]


def test_a_name_does_not_make_an_optimum_known(example):
    file = save_map([(0, 0), (3771, 0), (1000, 0)], name="berlin52")
    run = example("tsp", file, "--json").json
    assert (run["length"], run["optimum"]) == (7542, None)
    assert "The optimum is not known" in example("tsp", file).out
    assert "1 (0.02%) above the known optimum" in judge(CITIES, OPTIMA[CITIES.fingerprint] + 1, 0.01).line


@pytest.mark.parametrize("name", ["tsp", "immune"])
def test_cities_all_in_one_place(example, name):
    run = example(name, save_map([(5, 5)] * 3), "--generations", 3, "--json").json
    assert (run["best"], run["length"]) == ([1, 2, 3], 0)


@pytest.mark.parametrize("name", ["tsp", "immune"])
def test_a_matrix_without_places_is_plotted(example, name):
    head = "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n"
    Path("map.tsp").write_text(head + "3 5 4 4 5 3")
    assert example(name, "map.tsp", "--generations", 3, "--plot", "plot.png", "--json").json["length"] == 14
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")


def test_likeness_counts_shared_edges():
    tours = random_tours(6)
    tours[1] = np.roll(tours[0][::-1], 7)
    assert immune.likeness(tours) == pytest.approx(
        np.array([[len(edges(a) & edges(b)) / len(a) for b in tours] for a in tours])
    )
    assert immune.concentration(tours) * 6 == pytest.approx([2, 2, 1, 1, 1, 1])
    assert immune.stimulation(ga.Population(tours, np.ones(6))) == pytest.approx([3, 3, 6, 6, 6, 6])
    assert immune.diversity(tours[:2]) == 0


def test_a_vaccine_brings_its_edge_or_changes_nothing():
    tours, here = random_tours(200), np.arange(200) % len(CITIES)
    there = CITIES.nearest[here, 0]
    treated = immune.vaccinate_at(CITIES, tours, here, there)
    changed = (treated != tours).any(axis=1)
    assert changed.mean() > 0.5
    assert (np.sort(treated) == np.arange(len(CITIES))).all()
    assert (CITIES.lengths(treated) < CITIES.lengths(tours))[changed].all()
    assert all({here[row], there[row]} in edges(treated[row]) for row in np.flatnonzero(changed))


def test_immune_on_berlin52(example, shared):
    runs = [example("immune", shared / "tsplib/berlin52.tsp", "--seed", seed, "--json").json for seed in range(10)]
    assert sum(run["length"] <= 1.05 * 7542 for run in runs) >= 9
    assert sum(run["diversity"] > run["plain"]["diversity"] for run in runs) >= 9


def short_run(example, *words):
    return example("immune", "--generations", 3, "--memory", "cells.json", "--json", *words)


def test_each_run_starts_where_the_last_one_ended(example):
    runs = [short_run(example, "--seed", seed).json for seed in range(10)]
    assert [run["recalled_cells"] for run in runs] == [0] + [10] * 9
    assert [run["first_length"] for run in runs[1:]] == [run["length"] for run in runs[:-1]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda stored: "my notes", "not valid JSON"),
        (lambda stored: "", "name a file that does not exist"),
        (lambda stored: json.dumps(stored | {"format": "kbopt-result"}), "not a memory file"),
        (lambda stored: json.dumps(stored | {"version": 2}), "upgrade kbopt"),
        (lambda stored: json.dumps(stored | {"cells": [[1] * len(CITIES)]}), "damaged"),
        (lambda stored: json.dumps(stored | {"cells": []}), "damaged"),
    ],
)
def test_no_other_file_is_overwritten(example, change, message):
    remember(path := Path("cells.json"), CITIES, random_tours(2))
    path.write_text(content := change(json.loads(path.read_text())))
    assert message in short_run(example, "--force").error
    with pytest.raises(InputError):
        remember(path, CITIES, random_tours(2))
    assert path.read_text() == content


def test_memory_belongs_to_one_problem(example):
    remember(path := Path("cells.json"), CITIES, random_tours(2))
    content = path.read_bytes()
    assert "its own memory file" in short_run(example, save_map(CITIES.points * 2, CITIES.name), "--force").error
    assert path.read_bytes() == content


def test_cells_that_another_run_stored_meanwhile_are_kept(tmp_path):
    (link := tmp_path / "link.json").symlink_to(path := tmp_path / "cells.json")
    tours = random_tours(4)
    remember(path, CITIES, tours[:3])
    remember(link, CITIES, tours[2:])
    assert CITIES.lengths(recall(path, CITIES)).tolist() == sorted(CITIES.lengths(tours))
