"""--max-load, against real layouts and the figures that `compare` gives."""

import random
from itertools import permutations

import pytest

from kbopt import InputError, compare, load_corpus, load_layout, load_model, optimize
from kbopt.cost.metrics import metrics
from kbopt.optimizer.constraints import make_constraints
from kbopt.optimizer.task import make_task
from tests.support import evaluator_of

STANDARD, FULL = load_layout("standard"), load_model()
MOVABLE = FULL.keyboard.movable


@pytest.mark.parametrize("seed", range(6))
def test_a_proof_with_limits_equals_brute_force_over_real_layouts(seed):
    rng, corpus = random.Random(seed), load_corpus("talk")
    free, evaluator = rng.sample(MOVABLE, 5), evaluator_of(corpus.counts, FULL)
    pins = {key: STANDARD.get(key) for key in MOVABLE if key not in free}
    task = make_task(evaluator_of(corpus.counts, FULL), make_constraints(FULL, STANDARD, pins=pins))
    layouts = [task.layout(order, "test")[0] for order in permutations(range(5))]
    scored = [(evaluator.cost(layout)["total"], metrics(evaluator.typing(layout))) for layout in layouts]
    # Limits that some layout meets exactly, and that the best one breaks.
    best, other = min(scored, key=lambda each: each[0])[1], max(scored, key=lambda each: each[0])[1]
    parts = [part for part in best if part.startswith(("left", "right")) or part.endswith("row")]
    limits = {part: other[part] for part in rng.sample([part for part in parts if other[part] < best[part] - 1e-9], 2)}
    least = min(cost for cost, loads in scored if all(loads[part] <= most + 1e-12 for part, most in limits.items()))
    result = optimize(corpus, from_layout=STANDARD, pins=pins, max_loads=limits, blend=0, generations=0)
    assert (result.proven_optimal, result.cost["total"]) == (True, pytest.approx(least, abs=1e-12))


def test_full_is_proved_with_both_little_fingers_at_the_standards_load():
    standard = compare("standard").layouts["standard"].metrics
    limits = {part: standard[part] for part in ("left_little", "right_little")}
    result = optimize(max_loads=limits)
    loads = compare(result.layout).layouts[result.layout.name].metrics
    assert result.proven_optimal
    assert all(loads[part] <= most + 1e-9 for part, most in limits.items())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--max-load left_ring=0.3 --max-load left_little=0", "meets left_little=0; raise this limit"),
        ("--max-load left_hand=40% --max-load right_hand=40%", "left_hand=0.4 and right_hand=0.4; raise one"),
        ("--max-load thumbs=0.001", "meets thumbs=0.001"),
        ("--max-load right_index=0.05 --max-moves 2", "right_index=0.05, given --max-moves 2"),
        ("--max-load left_little=0.05 --pin a=ا", "left_little=0.05, given the pins"),
    ],
)
def test_limits_that_cannot_be_met_are_named(kbopt, options, cause):
    assert cause in kbopt("optimize", *options.split()).error


def test_limits_hold_when_every_keycap_is_pinned():
    pinned = {"from_layout": STANDARD, "pins": {key: STANDARD.get(key) for key in MOVABLE}}
    assert optimize(**pinned, max_loads={"left_hand": 0.9}).ratio == 1
    with pytest.raises(InputError, match=r"left_hand=0\.1, given the pins"):
        optimize(**pinned, max_loads={"left_hand": 0.1})
