from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from kbopt.examples import classifier, fuzzy
from kbopt.examples.common.cases import to_cases
from kbopt.examples.common.validation import FOLDS, cross_validate

QUICK = [("classifier", "--generations", 15), ("fuzzy",)]


def parcels(count=60):
    """A parcel goes by road exactly when it is heavy."""
    rng = np.random.default_rng(0)
    weight = np.sort(rng.choice([1.5, 2.5, 8.5, 9.5], count))
    colour = rng.choice(["red", "green", "blue"], count)
    return pd.DataFrame({"weight": weight, "colour": colour, "way": np.where(weight > 5, "road", "air")})


@pytest.fixture
def on_table(example):
    def call(table, *words):
        table.to_csv("cases.csv", index=False)
        return example(*words, "cases.csv", "--json")

    return call


def test_covering_agrees_with_a_plain_loop():
    conditions, messages = np.random.default_rng(0).integers(3, size=(2, 40, 3))
    plain = [
        [all(sign in (classifier.ANY, bit) for sign, bit in zip(rule, message, strict=True)) for message in messages]
        for rule in conditions
    ]
    assert classifier.covers(conditions, messages).tolist() == plain


def test_a_rule_on_the_tennis_days_through_detector_and_effector():
    days = classifier.tennis()
    bits = classifier.detector(days[["Outlook", "Wind"]])
    rule = classifier.Rule(np.array([classifier.ANY] * 3 + [1]), 0, 3, 3)
    covered = classifier.covers(rule.condition[None], classifier.encode(bits, days))[0]
    assert days["PlayTennis"][covered].value_counts().to_dict() == {"No": 3, "Yes": 3}
    assert classifier.System(bits, [rule]).describe(rule, ["No", "Yes"]) == "if Wind is Strong then No"


def test_a_message_earns_credit_once():
    messages = np.array([[1, 0]] * 3 + [[0, 1]] * 2 + [[0, 0]] * 4)
    conditions = np.array([[1, 0], [1, classifier.ANY], [classifier.ANY, 1], [0, 0]])
    rules, winners = classifier.assign_credit(conditions, messages, messages.any(axis=1))
    assert winners == [1, 2]
    assert rules.cost.argmax() == 3


def test_the_rules_explain_the_tennis_days(example):
    runs = [example("classifier", "--seed", seed, "--json").json for seed in range(10)]
    assert (
        sum(run["goal_met"] and "if Outlook is Sunny and Humidity is High then No" in run["best"] for run in runs) >= 8
    )


@pytest.mark.parametrize(("name", "table", "least"), [("classifier", "breast_cancer", 0.92), ("fuzzy", "iris", 0.9)])
def test_accuracy_on_public_tables(example, shared, name, table, least):
    runs = [example(name, shared / "tables" / f"{table}.csv", "--seed", seed, "--json").json for seed in range(10)]
    assert sum(run["held_out_accuracy"] >= least and len(run["best"]) <= 10 for run in runs) >= 8


def test_fuzzy_sets_as_worked(example):
    run = example("fuzzy", "--json").json
    assert run["worked"] == {
        "a": [1, 0.5, 0.72, 0],
        "b": [0.3, 0.8, 0.6, 0.1],
        "complement": [0, 0.5, 0.28, 1],
        "intersection": [0.3, 0.5, 0.6, 0],
        "union": [1, 0.8, 0.72, 0.1],
    }
    assert run["notations"] == {
        "zadeh": "1/x1 + 0.5/x2 + 0.72/x3",
        "pairs": "{(x1, 1), (x2, 0.5), (x3, 0.72), (x4, 0)}",
        "vector": "(1, 0.5, 0.72, 0)",
    }


def test_fuzzy_levels_overlap_and_a_missing_value_is_undecided():
    table = pd.DataFrame({"x": [-5, 0.25, 2, 9, np.nan]})
    grades = [fuzzy.Condition("x", level, (0, 1, 3))(table).grades.tolist() for level in fuzzy.LEVELS]
    assert grades == [[1, 0.75, 0, 0, 0.5], [0, 0.25, 0.5, 0, 0.5], [0, 0, 0.5, 1, 0.5]]


def test_fuzzy_rules_learn_the_made_up_days(example):
    runs = [example("fuzzy", "--seed", seed, "--json").json for seed in range(10)]
    assert (
        sum(run["held_out_accuracy"] > 0.85 and "if temperature is low then cold" in run["best"] for run in runs) >= 8
    )


def test_every_case_is_judged_by_a_learner_that_never_saw_it():
    class Memory:
        """Right about the cases that it saw, and wrong about all others."""

        def __init__(self, attributes, classes):
            self.seen = attributes.index
            sizes.append(np.bincount(classes))

        def classify(self, attributes):
            return cases.classes[attributes.index] ^ ~attributes.index.isin(self.seen)

    cases, sizes = to_cases(parcels(), "parcels"), []
    _, verdict = cross_validate(Memory, cases, np.random.default_rng(0), lambda line: None)
    assert (verdict.accuracy, verdict.training_accuracy) == (0, 1)
    assert np.ptp(sizes[:FOLDS], axis=0).max() <= 1


@pytest.mark.parametrize("words", QUICK)
def test_ids_are_left_out_and_missing_classes_are_filled_in(on_table, words):
    table = parcels()
    table.insert(0, "", range(60))
    table.insert(1, "parcelID", range(500, 920, 7))
    table.insert(2, "sender", [f"shop {number}" for number in range(60)])
    table.loc[[0, 59], "way"] = None
    table.loc[[3, 40], "colour"] = None
    run = on_table(table, *words).json
    assert run["left_out"] == {"column1": "an id", "parcelID": "an id", "sender": "an id or free text"}
    assert (run["cases"], run["held_out_accuracy"], run["filled_in"]) == (58, 1, {"2": "air", "61": "road"})


@pytest.mark.parametrize("words", QUICK)
def test_sparse_columns_and_a_class_of_one(on_table, words):
    table = pd.DataFrame({"x": [1, 2] + [None] * 10, "kind": ["rare"] + ["usual"] * 11})
    assert on_table(table, *words).json["goal_met"] is False


@pytest.mark.parametrize(
    ("names", "options", "label"),
    [
        (["weight", "colour", "way"], [], "way"),
        (["weight", "Class", "way"], [], "Class"),
        (["weight", "colour", "way"], ["--label", "COLOUR"], "colour"),
        (["weight", "colour", "way"], ["--label", "۲"], "colour"),
        (["weight", "colour", "way"], ["--ignore", "way"], "colour"),
    ],
)
def test_choosing_the_label(on_table, names, options, label):
    assert on_table(parcels().set_axis(names, axis=1), "fuzzy", *options).json["label"] == label


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (parcels(9), [], "9 rows"),
        (parcels(10_001), [], "10,001 rows"),
        (parcels(), ["--label", "wya"], "--label: no column 'wya'"),
        (parcels(), ["--label", "way", "--ignore", "3"], "is the column of classes"),
        (parcels().assign(price=np.arange(60) / 7), [], "column 'price' has 60 different values"),
        (parcels().assign(way=None), [], "column 'way' has 0 different values"),
        (parcels().assign(weight=1, colour="red"), [], "nothing to learn from"),
        (parcels().assign(label=1, target=2), [], "'label' or 'target' could be the class"),
        (
            parcels().assign(way=["Air"] + ["air", "road"] * 29 + ["road"]),
            [],
            "line 2: 'Air' in column 'way' is nearly",
        ),
    ],
)
def test_unusable_cases_are_refused(on_table, table, options, cause):
    assert cause in on_table(table, "classifier", *options).error


@pytest.mark.parametrize("words", QUICK)
def test_a_missing_file_is_refused_and_no_file_is_plotted(example, words):
    assert "absent.csv: cannot be read" in example(*words, "absent.csv").error
    assert example(*words, "--plot", "plot.png").status == 0
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
