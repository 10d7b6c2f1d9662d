"""The textbooks' worked numbers, through the real operators."""

import numpy as np
import pytest

from kbopt import ga
from kbopt.ga import schemata
from kbopt.ga.crossover import blend_at, mask_at, one_point_at, pmx_at, two_point_at
from kbopt.ga.mutation import reverse_at, scramble_at, shift_at, swap_at

MOTHER, FATHER = ga.from_strings("11101001000"), ga.from_strings("00001010101")
TENNIS = ga.Rules({"Outlook": ["Sunny", "Overcast", "Rain"], "Wind": ["Strong", "Weak"]}, ["No", "Yes"])
# Quinlan's 14 days: outlook, wind and whether there was play.
DAYS = """Sunny Weak No, Sunny Strong No, Overcast Weak Yes, Rain Weak Yes, Rain Weak Yes, Rain Strong No,
    Overcast Strong Yes, Sunny Weak No, Sunny Weak Yes, Rain Weak Yes, Sunny Strong Yes, Overcast Strong Yes,
    Overcast Weak Yes, Rain Strong No"""


def row(text):
    return np.array([text.split()], dtype=int)


def strings(children):
    return [ga.to_string(child) for child in children]


def test_gray_code():
    assert strings(ga.to_gray(ga.from_integers([7, 8], 4))) == ["0100", "1100"]
    gray = ga.to_gray(ga.from_integers(range(256), 8))
    assert ((gray[1:] != gray[:-1]).sum(axis=1) == 1).all()
    assert ga.to_integers(ga.from_gray(gray)).tolist() == list(range(256))
    assert ga.to_reals(ga.from_strings("00", "01", "11"), -1, 2).tolist() == [-1, 0, 2]


def test_a_rule_on_the_tennis_days():
    days = [day.split() for day in DAYS.split(",")]
    rule = ga.from_strings("111 10 0")
    covered = TENNIS.covers(rule, TENNIS.encode({"Outlook": outlook, "Wind": wind} for outlook, wind, _ in days))[0]
    agrees = np.array([play for *_, play in days]) == TENNIS.classes[TENNIS.conclusions(rule)[0]]
    assert TENNIS.describe(rule[0]) == "if Wind is Strong then No"
    assert (len(days), (covered & agrees).sum(), (covered & ~agrees).sum()) == (14, 3, 3)


def test_meaningless_rules_are_repaired_or_penalized():
    rules = ga.Rules(TENNIS.attributes, ["No", "Yes", "Perhaps"])
    genes = ga.from_strings("000 10 11", "010 11 10")
    assert strings(rules.repair(genes)) == ["1111000", "0101110"]
    assert ga.penalized(ga.each(sum), rules.violations, 10)(genes).cost.tolist() == [23, 4]
    assert ga.penalized(ga.each(sum), rules.violations)(genes).cost.tolist() == [np.inf, 4]


def test_roulette_shares():
    assert 100 * ga.probabilities([3, 1, 2]) == pytest.approx([50, 16.67, 33.33], abs=0.005)


@pytest.mark.parametrize(
    ("mask", "children"),
    [
        ("11111000000", ["11101010101", "00001001000"]),
        ("00111110000", ["00101000101", "11001011000"]),
        ("10011010011", ["10001000100", "01101011001"]),
    ],
)
@pytest.mark.parametrize("dtype", [bool, int])
def test_crossover_by_mask(mask, children, dtype):
    assert strings(mask_at(MOTHER.astype(dtype), FATHER.astype(dtype), ga.from_strings(mask))) == children


def test_crossover_by_cuts():
    assert strings(one_point_at(MOTHER, FATHER, 5)) == ["11101010101", "00001001000"]
    assert strings(two_point_at(MOTHER, FATHER, 2, 7)) == ["00101000101", "11001011000"]
    assert np.ravel(blend_at(np.array([[0.0]]), np.array([[8.0]]), 0.25)).tolist() == [2, 6]


@pytest.mark.parametrize(
    ("mother", "father", "cuts", "first", "second"),
    [
        ("9 8 4 5 6 7 1 3 2 10", "8 7 1 4 10 3 2 9 6 5", (3, 6), "9 8 5 4 10 3 1 7 2 6", "8 3 1 5 6 7 2 9 10 4"),
        ("1 2 3 4 5", "3 4 2 5 1", (1, 3), "1 4 2 3 5", "4 2 3 5 1"),
    ],
)
def test_pmx(mother, father, cuts, first, second):
    assert np.array_equal(pmx_at(row(mother), row(father), *cuts), [row(first), row(second)])


def test_mutations_of_an_order():
    eight = row("1 2 3 4 5 6 7 8")
    assert np.array_equal(shift_at(eight, 2, 6), row("1 2 4 5 6 3 7 8"))
    assert np.array_equal(shift_at(eight, 2, 6, "right"), row("1 2 6 3 4 5 7 8"))
    assert np.array_equal(reverse_at(eight, 2, 6), row("1 2 6 5 4 3 7 8"))
    assert np.array_equal(scramble_at(eight, 2, 6, [0.9, 0, 0.7, 0.1, 0.9, 0.4, 0, 0]), row("1 2 4 6 3 5 7 8"))
    assert np.array_equal(swap_at(row("9 8 4 5 6 7 1 3 2 10"), row("1"), row("5")), row("9 7 4 5 6 8 1 3 2 10"))


def test_schemata():
    containing = schemata.containing("0010")
    assert len(set(containing)) == 16
    assert all(schemata.matches(schema, ga.from_strings("0010"))[0] for schema in containing)
    assert (schemata.order("*1**0"), schemata.defining_length("*1**0"), schemata.defining_length("***")) == (2, 3, 0)
    x = np.array([13, 24, 8, 19])
    bounds = [schemata.bound(schema, ga.from_integers(x, 5), x**2, 1, 0.001) for schema in ("1****", "*10**", "1***0")]
    assert bounds == pytest.approx([3.2002, 1.6377, 0], abs=5e-5)
