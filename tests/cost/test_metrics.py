"""Each metric on a text that is short enough to work out. The texts are given by their QWERTY keys."""

import math

import pytest

from kbopt import compare, load_layout
from kbopt.cost.metrics import FINGER_LOADS, ROW_LOADS
from kbopt.cost.trigrams import TRIGRAM_CLASSES
from kbopt.keyboard.keys import find_key
from kbopt.keyboard.layout import Level
from tests.support import corpus_of

STANDARD = load_layout("standard")


def persian(keys):
    return "".join(STANDARD.get(find_key(cap), Level.SHIFT if cap.isupper() else Level.PLAIN) for cap in keys)


@pytest.fixture
def assess(tmp_path):
    return lambda keys: compare(corpus=corpus_of(persian(keys), tmp_path), model="full").layouts["standard"]


def test_loads(assess):
    # Ten symbols. Shift+B is the half-space, which a typist takes on Shift+Space; Shift+C is ژ.
    metrics = assess("aaef jjjo BC").metrics
    loads = {"left_hand": 5, "right_hand": 4, "with_modifier": 2, "thumbs": 1}
    loads |= {"left_little": 2, "left_middle": 2, "left_index": 1, "right_index": 3, "right_ring": 1}
    loads |= {"top_row": 2, "home_row": 6, "bottom_row": 1, "space_row": 1}
    for name in {*loads, *FINGER_LOADS, *ROW_LOADS}:
        assert metrics[name] == pytest.approx(loads.get(name, 0) / 10), name


@pytest.mark.parametrize(
    ("metric", "keys", "share"),
    [
        ("same_hand_bigrams", "ffdj j", 2 / 3),  # ff and fd, of ff fd dj
        ("same_finger_bigrams", "ffrjf", 1 / 4),  # fr; ff repeats a key
        ("same_finger_bigrams", "cC", 0),  # one key, with and without Shift
        ("same_finger_skipgrams", "fjr v", 2 / 2),  # f_r and, across the gap, r_v
        ("same_finger_skipgrams", "fjrkr", 1 / 3),  # f_r, of f_r j_k r_r
        ("lateral_stretches", "dgsfd", 1 / 4),  # dg; gs is wide but is not index and middle
        ("scissors", "evqxe", 3 / 4),  # ev qx xe; v and q are not on neighbouring fingers
        ("alternation", "fjfd", 1 / 2),
        ("inward_roll", "sdj jsd dsj", 2 / 3),
        ("outward_roll", "jkf fkl kjf", 2 / 3),
        ("one_hand_run", "asd lkj dsa sda", 3 / 4),
        ("redirect", "sda dad asd", 2 / 3),
        ("other_trigrams", "frj fBj fjf", 2 / 3),  # one finger twice, and the thumb
    ],
)
def test_worked_shares(assess, metric, keys, share):
    metrics = assess(keys).metrics
    assert metrics[metric] == pytest.approx(share)
    assert round(sum(metrics[name] for name in TRIGRAM_CLASSES), 9) in (0, 1)


def test_the_full_models_terms(assess):
    # dg stretches; gc jumps a row; ce is one finger over two rows; d_c is a skip of one finger.
    terms = {"hand": 3, "finger": 2 * math.hypot(0.75, 2), "jump": 1.5, "stretch": 1, "skip": 0.4 * math.hypot(0.5, 1)}
    terms["ergonomic"] = 1.1 + 2.0 + 2.8 + 2.2
    assert assess("dgce").cost == pytest.approx({k: v / 4 for k, v in (terms | {"total": sum(terms.values())}).items()})


def test_worst_pairs_come_in_order(assess):
    worst = assess("fr fr fr rv jk").worst_pairs
    assert worst["same_finger_bigrams"] == [(*persian("fr"), pytest.approx(0.6)), (*persian("rv"), pytest.approx(0.2))]
    assert [first + second for first, second, _ in worst["cost"]][:2] == [persian("fr"), persian("rv")]
    assert worst["scissors"] == []
