import random
from itertools import permutations

import numpy as np
import pytest

from kbopt import InputError, load_corpus, load_layout, load_model, load_result, optimize, save_result
from kbopt.keyboard.layout import Level
from kbopt.optimizer.constraints import Constraints, make_constraints
from kbopt.optimizer.task import make_task
from kbopt.search.swaps import costs
from tests.support import SAMPLE, SHARED_CORPORA, corpus_of, edited, evaluator_of, score, write_pair_table

STANDARD = load_layout("standard")
MOVABLE = load_model().keyboard.movable

# Each of the users' models breaks a premise that a simpler bound or simpler tables would rest on.
MODELS = {
    "classic": ("classic", [], []),
    "full": ("full", [], []),
    "negative weights": ("full", [("hand = 1.0", "hand = -0.7"), ("jump = 1.5", "jump = -0.4")], []),
    "keys in neither hand": ("full", [], [('"top", hand = "left"', '"top", hand = "neither"')] * 4),
    "the half-space is easier off Space": ("full", [("thumb = 1.0", "thumb = 2.5")], []),
    "trigrams and a table": (
        "full",
        [
            ("# redirect = 1.0", "redirect = 1.0\ninward_roll = -0.6\nother_trigrams = 0.3\nalternation = -0.1"),
            ("# table", "table"),
            ("# pair_table", "pair_table"),
            ("thumb = 1.0", "thumb = 2.5"),
        ],
        [],
    ),
    "fixed symbols": ("classic", [("fixed = []", 'fixed = ["؟", ".", "«", "»", ":", "ZWNJ", "،"]')], []),
}


@pytest.fixture(scope="module")
def sample():
    return load_corpus(SAMPLE)


@pytest.fixture(params=MODELS)
def model(request, tmp_path):
    name, changes, keyboard_changes = MODELS[request.param]
    write_pair_table(tmp_path)
    keyboard = edited("keyboard", "staggered", tmp_path, *keyboard_changes)
    return load_model(edited("model", name, tmp_path, *changes), keyboard)


def moved(layout, start=STANDARD):
    return sum(layout.get(key) != start.get(key) for key in MOVABLE)


@pytest.mark.parametrize("start", [None, "standard", "bita", "windows-legacy"])
def test_the_tables_cost_what_the_real_layout_costs(sample, model, start):
    task = make_task(evaluator_of(sample.counts, model), make_constraints(model, start, pins={"j": "ن", "x": "ر"}))
    rng = np.random.default_rng(0)
    population = np.array([rng.permutation(31) for _ in range(20)])
    allowed = population[task.problem.allows(population)][:6]
    real = [score(task.layout(slots, "test")[0], sample.counts, model)["total"] for slots in allowed]
    assert len(real) == 6
    assert costs(task.problem, allowed) == pytest.approx(real, abs=1e-12)


@pytest.mark.parametrize("max_moves", [None, 2, 3])
def test_a_constrained_proof_equals_brute_force_over_real_layouts(sample, model, max_moves):
    rng = random.Random(f"{model.weights}{max_moves}")
    if max_moves:
        home = dict(zip(MOVABLE, model.keycaps_of(STANDARD), strict=True))
    else:
        home = dict(zip(MOVABLE, model.keycaps, strict=True))
        home["AD02"], home["AB09"] = home["AB09"], home["AD02"]
    frame = make_task(evaluator_of(sample.counts, model), Constraints(STANDARD if max_moves else None)).frame
    free = ["AD03", "AB05", *rng.sample([key for key in MOVABLE if key not in ("AD03", "AB05")], 3)]
    layouts = [
        frame.assemble(home | dict(zip(free, order, strict=True)), "test")
        for order in permutations(home[key] for key in free)
    ]
    least = min(
        score(layout, sample.counts, model)["total"]
        for layout, _ in layouts
        if (not max_moves or moved(layout) <= max_moves) and frame.anchored.items() <= layout.chars.items()
    )
    pins = {key: keycap.plain for key, keycap in home.items() if key not in free}
    result = optimize(sample, model, pins=pins, max_moves=max_moves, blend=0, population=3, survivors=1, generations=0)
    assert result.proven_optimal
    assert result.cost["total"] == pytest.approx(least, abs=1e-12)


@pytest.mark.parametrize(("moves", "ratio"), {2: 0.949678, 4: 0.894559, 8: 0.84875, 12: 0.813448, 16: 0.794194}.items())
def test_few_moves_reach_the_best_known_ratios(shared, moves, ratio):
    result = optimize(shared / "corpora" / "news_seraji.txt", "classic", from_layout="standard", max_moves=moves)
    assert result.proven_optimal
    assert result.ratio == pytest.approx(ratio, abs=5e-7)
    assert moved(result.layout) == len(result.moves) <= moves


@pytest.mark.parametrize("name", SHARED_CORPORA)
def test_the_full_model_reaches_the_best_known_cost(shared, expected, name):
    result = optimize(shared / "corpora" / f"{name}.txt")
    assert result.proven_optimal
    assert result.cost["total"] <= expected[name]["full"]["best_known"] + 1e-8


@pytest.mark.parametrize("options", [{}, {"search": "ga", "generations": 20}, {"time_limit": 1e-9}])
def test_pins_and_the_budget_hold_in_every_search(sample, options, tmp_path):
    result = optimize(sample, "full", from_layout="bita", max_moves=5, pins={"A": "ي", "ac02": "ر"}, **options)
    assert [result.layout.get(key) for key in ("AC01", "AC02")] == ["ی", "ر"]
    assert moved(result.layout, load_layout("bita")) == len(result.moves) <= 5
    assert result.layout.get("BKSL") == "ث"
    stored = load_result(save_result(result, tmp_path))
    assert (stored.constraints, stored.moves, stored.layout) == (result.constraints, result.moves, result.layout)


@pytest.mark.parametrize("seed", range(8))
def test_a_fixed_symbol_keeps_its_place_even_in_a_search_cut_short(sample, tmp_path, seed):
    model = edited("model", "full", tmp_path, ('"ZWNJ"]', '"ZWNJ", "؟", "«", "»", ":"]'))
    layout = optimize(sample, model, search="ga", population=2, survivors=1, generations=0, seed=seed).layout
    assert [layout.get(key, Level.SHIFT) for key in ("AB10", "AC09", "AC08", "AC10")] == ["؟", "«", "»", ":"]


def test_no_keycap_moves_for_nothing(tmp_path):
    result = optimize(corpus_of("چ", tmp_path), from_layout="standard", blend=0)
    assert (len(result.moves), result.cost["total"]) == (2, 1.0)


@pytest.mark.parametrize("max_moves", [0, 1])
def test_fewer_than_two_moves_leave_the_layout(sample, max_moves):
    result = optimize(sample, max_moves=max_moves)
    assert (result.layout.chars, result.ratio, result.proven_optimal) == (STANDARD.chars, 1.0, True)


def test_every_keycap_may_be_pinned(sample):
    result = optimize(sample, from_layout="standard", pins={key: STANDARD.get(key) for key in MOVABLE})
    assert (result.layout.chars, result.proven_optimal) == (STANDARD.chars, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pins": [("a", "ب"), ("AC01", "پ")]}, r"ب .* and پ .* both pinned to AC01"),
        ({"pins": {"a": "ب", "s": "ب"}}, r"ب .* pinned to both AC01 \(A\) and AC02 \(S\)"),
        ({"pins": {"a": "ب", "s": "ر"}, "max_moves": 3}, "`pins` and `max_moves` 3 contradict.*move 4"),
        ({"pins": {"1": "ب"}}, "AE01 .* not one of the movable keys"),
        ({"pins": {"home": "ب"}}, "'home' is not a key"),
        ({"pins": {"a": "x"}}, "on no keycap"),
        ({"pins": {"a": "آ"}}, "rides on Shift of ا"),
        ({"max_moves": -1}, "`max_moves`"),
    ],
)
def test_impossible_constraints_are_named(sample, options, cause):
    with pytest.raises(InputError, match=cause):
        optimize(sample, **options)


@pytest.mark.parametrize("options", [{"search": "ga", "generations": 5}, {"time_limit": 1e-9}])
def test_a_result_is_never_worse_than_where_it_started(options):
    result = optimize(model="classic", from_layout="kbopt-classic", **options)
    assert (result.layout.chars, result.moves) == (load_layout("kbopt-classic").chars, ())


@pytest.mark.parametrize("max_moves", [None, 8])
def test_the_scale_of_the_weights_does_not_matter(tmp_path, max_moves):
    model = load_model(edited("model", "classic", tmp_path, ("fixed = []", 'fixed = ["؟"]')))
    tiny = model.model_copy(update={"weights": {term: weight * 1e-14 for term, weight in model.weights.items()}})
    usual, scaled = (optimize("news", each, max_moves=max_moves) for each in (model, tiny))
    assert scaled.proven_optimal
    assert scaled.ratio == pytest.approx(usual.ratio, abs=1e-10)


@pytest.mark.parametrize("islands", [1, 3])
def test_a_large_population_that_is_cut_short_keeps_the_budget(sample, islands):
    result = optimize(sample, search="ga", population=2000, max_moves=4, time_limit=1e-9, islands=islands)
    assert moved(result.layout) <= 4
    assert len(result.history.best) == 1
