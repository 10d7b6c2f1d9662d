import json
import math
import operator
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
import pytest

from kbopt import ga

FUNCTIONS = [
    ga.Function("+", 2, np.add),
    ga.Function("/", 2, np.divide),
    ga.Function("sin", 1, np.sin),
    ga.Function("clip", 3, np.clip),
]
TREES = ga.Trees(FUNCTIONS, ["x", "y"], ga.Constants(-2, 2, digits=2), max_depth=6, max_size=30)
TYPED = ga.Trees(
    [ga.Function("if", ("truth", "", "")), ga.Function("<", ("", ""), gives="truth"), ga.Function("+", 2)],
    ["x", ga.Terminal("yes", gives="truth")],
    ga.Constants(0, 9, digits=0),
    max_depth=5,
    max_size=25,
)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def walk(codes, place=0):
    """The end and the depth of a subtree, by plain recursion."""
    end, depth = place + 1, 0
    for _ in range(FUNCTIONS[codes[place]].takes if codes[place] < len(FUNCTIONS) else 0):
        end, below = walk(codes, end)
        depth = max(depth, below + 1)
    return end, depth


def texts(trees, genes):
    return [trees.to_string(tree) for tree in genes]


def test_a_tree_prints_and_evaluates():
    tree = TREES.parse(" ( + (sin x)\n(/ y -.50) ) ")
    assert TREES.to_string(tree) == "(+ (sin x) (/ y -0.5))"
    assert TREES.program(tree)({"x": 1, "y": 3}) == pytest.approx(math.sin(1) - 6)
    assert (TREES.sizes(tree), TREES.depths(tree)) == (6, 2)
    assert TREES.opcodes(tree)[:7].tolist() == [0, 2, 4, 1, 5, TREES.constant, -1]
    assert TREES.values(tree)[:7].tolist() == [0, 0, 0, 0, 0, -0.5, 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "ends before"),
        ("(+ x y", r"ends before \+"),
        ("(+ x)", "too few"),
        ("(sin x y)", "too many"),
        ("x y", "after the end"),
        ("(sin x))", "after the end"),
        ("()", "must follow"),
        ("((sin x))", "must follow"),
        ("(x)", "no function"),
        ("sin", "is a function"),
        ("(sin __import__)", "not one of"),
        ("nan", "not one of"),
        ("2.01", "not among"),
        ("0.001", "not among"),
        ("1e999", "not among"),
        ("(sin " * 7 + "x" + ")" * 7, "over 6 deep"),
        pytest.param("(sin " * 5000 + "x" + ")" * 5000, "over 30 nodes", id="huge"),
    ],
)
def test_bad_text_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        TREES.parse(text)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ga.Function("f", 0), "arguments of f"),
        (lambda: ga.Function("f", "kind"), "list of kinds"),
        (lambda: ga.Terminal("a b"), "no spaces"),
        (lambda: ga.Terminal("1.5"), "no number"),
        (lambda: ga.Constants(1, 0), "low <= high"),
        (lambda: ga.Constants(0, 1e9), "billion"),
        (lambda: ga.Trees(FUNCTIONS, ["sin"]), "named sin"),
        (lambda: ga.Trees(FUNCTIONS, []), "could not end"),
        (lambda: ga.Trees(FUNCTIONS, ["x"], max_depth=1000), "max_depth"),
        (lambda: ga.Trees(FUNCTIONS, ["x"]).jitter(1), "constants"),
        (lambda: TYPED.parse("(if x x x)"), "if needs 'truth'"),
        (lambda: TYPED.program(TYPED.parse("(+ x x)")), "cannot be run"),
        (lambda: TYPED.outputs(TYPED.from_strings(["x"]), {"x": 1}, 1), "apply"),
        (lambda: TREES.graft_at(TREES.from_strings(["x"]), 1, TREES.from_strings(["y"]), 0), "within its tree"),
    ],
)
def test_impossible_settings_are_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_ramped_trees_differ_and_half_are_full(rng):
    trees = ga.Trees([ga.Function("f", 2), ga.Function("g", 2)], ["a", "b", "c"])
    genes = trees.ramped(300, rng, depths=(3, 5))
    sizes, depths = trees.sizes(genes), trees.depths(genes)
    assert len(np.unique(genes, axis=0)) > 280
    assert set(depths) == {1, 2, 3, 4, 5}
    assert all(50 <= np.sum((depths == depth) & (sizes == 2 ** (depth + 1) - 1)) < 60 for depth in (3, 4, 5))


def test_crossover_exchanges_subtrees():
    mothers, fathers = TREES.from_strings(["(+ (sin x) y)"]), TREES.from_strings(["(/ 1 (+ y 2))"])
    children = np.concatenate(TREES.crossover_at(mothers, fathers, 1, 2))
    assert texts(TREES, children) == ["(+ (+ y 2) y)", "(/ 1 (sin x))"]


def test_grafts_agree_with_plain_recursion(rng):
    hosts, donors = TREES.ramped(400, rng), TREES.ramped(400, rng)
    here, there = rng.integers(TREES.sizes(hosts)), rng.integers(TREES.sizes(donors))
    outcomes = set()
    for host, a, donor, b, child in zip(
        hosts, here, donors, there, TREES.graft_at(hosts, here, donors, there), strict=True
    ):
        codes = [*host[:a], *donor[b : walk(donor, b)[0]], *host[walk(host, a)[0] : walk(host)[0]]]
        outcomes.add(broken := (len(codes) > 30, walk(codes)[1] > 6))
        assert child.tolist() == (host.tolist() if any(broken) else codes + [-1] * (30 - len(codes)))
    assert len(outcomes) == 4
    assert TREES.depths(hosts).tolist() == [walk(host)[1] for host in hosts]


@pytest.mark.parametrize("trees", [TREES, TYPED])
@pytest.mark.parametrize("name", ["crossover", "mutation", "jitter"])
def test_operators_keep_to_limits_and_kinds(trees, name, rng):
    vary = pickle.loads(pickle.dumps(trees.jitter(3) if name == "jitter" else getattr(trees, name)()))
    genes = trees.ramped(101, rng)
    for _ in range(8):
        genes.flags.writeable = False
        children = vary(genes, rng)
        assert (children != genes).any(axis=1).mean() > 0.3
        # The parser checks the arguments, kinds, constants, depth and size.
        assert np.array_equal(trees.from_strings(texts(trees, children)), children)
        genes = children


@pytest.mark.parametrize(("inner", "children"), [(1, {"(sin x)", "(+ y y)"}), (0, {"(sin y)", "(+ x y)", "(+ y x)"})])
def test_cuts_fall_on_functions_or_on_leaves(inner, children, rng):
    parents = TREES.from_strings(["(sin x)", "(+ y y)"] * 30)
    assert set(texts(TREES, TREES.crossover(inner=inner)(parents, rng))) == children


def test_jitter_moves_only_constants(rng):
    genes = TREES.from_strings(["(clip x 0 0.5)", "(sin x)"])
    children = TREES.jitter(1)(genes, rng)
    assert (children != genes).sum(axis=1).tolist() == [1, 0]
    assert np.array_equal(TREES.opcodes(children), TREES.opcodes(genes))


def test_outputs_agree_with_the_interpreter(rng):
    genes, state = TREES.ramped(300, rng, (0, 5)), {"x": rng.normal(size=7), "y": rng.normal(size=7)}
    for tree, found in zip(genes, TREES.outputs(genes, state, 7), strict=True):
        with np.errstate(divide="raise", invalid="raise"):
            try:
                assert found == pytest.approx(np.broadcast_to(TREES.program(tree)(state), 7))
            except FloatingPointError:
                assert np.isnan(found).any()


def test_a_division_by_zero_stays_undefined():
    trees = ga.Trees([ga.Function("/", 2, np.divide), ga.Function("pow", 2, np.power)], ["x"], ga.Constants(0, 1))
    found = trees.outputs(trees.from_strings(["(/ 1 (/ 1 x))", "(pow (/ 1 x) 0)"]), {"x": np.array([0, 2])}, 2)
    assert np.array_equal(found, [[np.nan, 2], [np.nan, 1]], equal_nan=True)


def forever(state, body):
    while True:
        body(state)


@pytest.mark.filterwarnings("error")
def test_failed_programs_only_cost_fitness():
    functions = {"/": operator.truediv, "pow": math.pow, "log": math.log, "divide": np.divide}
    trees = ga.Trees(
        [*(ga.Function(name, 2, apply) for name, apply in functions.items()), ga.Function("loop", 1, forever, True)],
        [],
        ga.Constants(-999, 999),
    )
    failing = ["(/ 1 0)", "(pow 999 999)", "(log 0 2)", "(divide -1 0)", "(divide 0 0)", "(loop (loop 1))"]
    costs = trees.each(lambda program: program(None))(trees.from_strings([*failing, "(/ 1 2)", "(/ 1 2)"]))
    assert costs.tolist() == [math.inf] * 6 + [0.5, 0.5]
    with pytest.raises(ValueError, match="typo"):
        trees.each(lambda program: float("typo"))(trees.from_strings(["1"]))


def test_each_call_has_its_own_steps():
    trees = ga.Trees([ga.Function("loop", 1, forever, lazy=True)], [ga.Terminal("tick", lambda log: log.append(1))])
    program = trees.program(trees.parse("(loop tick)"), steps=5)
    for log in [], []:
        with pytest.raises(ga.OutOfSteps):
            program(log)
        assert len(log) == 5


def test_the_deepest_tree_runs():
    trees = ga.Trees(
        [ga.Function("f", 1, lambda state, inner: inner(state) + 1, True)], ["x"], max_depth=200, max_size=201
    )
    assert trees.program(trees.parse("(f " * 200 + "x" + ")" * 200))({"x": 0}) == 200


def test_islands_of_trees_resume_in_another_process(rng):
    cost = TREES.each(operator.methodcaller("__call__", {"x": 1.0, "y": 2.0}))
    step = ga.generation(ga.Brood(20, ga.tournament(2), ga.chain(TREES.crossover(), TREES.mutation())))
    islands = ga.Islands(cost, step, interval=2)
    state = islands.advance(islands.start(map(partial(TREES.ramped, rng=rng), (20, 20)), seed=1))
    saved = ga.Archipelago.from_plain(json.loads(json.dumps(state.to_plain(), allow_nan=False)))
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        assert islands.advance(saved, executor).to_plain() == islands.advance(state).to_plain()
