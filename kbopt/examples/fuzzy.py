"""Fuzzy sets, their notations and operations, and a small classifier whose rules are made of them.

Each column of numbers gets three sets: low, medium and high. A rule is an intersection of such sets or their
complements, and a class is the union of its rules. A case goes to the class that it belongs to most.
With no file, the cases are made-up days, with how each felt.
"""

from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator
from pandas.api.types import is_float_dtype

from kbopt.examples import Figure, Outcome, Reals, Show
from kbopt.examples.common.cases import CasesFile, Classes, Ignore, Label, read_cases, to_cases
from kbopt.examples.common.validation import cross_validate

LEVELS = ("low", "medium", "high")
MOST_RULES, MOST_CONDITIONS = 3, 3  # For each class, and for each rule.
LEAST_GAIN = 0.02  # The share of a class's size by which a rule or a condition must cut the squared error.
UNKNOWN = 0.5  # A missing value belongs as much to a set as to its complement.


@dataclass(frozen=True, eq=False)
class FuzzySet:
    """How much each element, x1, x2, …, belongs: from 0 to 1."""

    grades: Reals

    def __and__(self, other: "FuzzySet") -> "FuzzySet":
        return FuzzySet(np.minimum(self.grades, other.grades))

    def __or__(self, other: "FuzzySet") -> "FuzzySet":
        return FuzzySet(np.maximum(self.grades, other.grades))

    def __invert__(self) -> "FuzzySet":
        return FuzzySet(1 - self.grades)

    def zadeh(self) -> str:
        """This notation leaves out the elements that do not belong at all."""
        return " + ".join(f"{grade:g}/x{n}" for n, grade in enumerate(self.grades, 1) if grade) or "∅"

    def pairs(self) -> str:
        return "{" + ", ".join(f"(x{n}, {grade:g})" for n, grade in enumerate(self.grades, 1)) + "}"

    def vector(self) -> str:
        return "(" + ", ".join(f"{grade:g}" for grade in self.grades) + ")"


def young(ages: Reals) -> Reals:
    """A membership function: 1 up to the age of 25, falling in a line to 0 at 50."""
    return np.asarray(np.interp(ages, [25, 50], [1, 0]))


AGES = (20, 37.5, 32, 60)
A, B = FuzzySet(young(np.array(AGES))), FuzzySet(np.array([0.3, 0.8, 0.6, 0.1]))


class Condition(NamedTuple):
    """That a column is at one of the `LEVELS`, which peak at `peaks`; or, with no peaks, that it is a category."""

    column: str
    word: str
    peaks: tuple[float, ...] = ()
    negated: bool = False

    def __call__(self, attributes: pd.DataFrame) -> FuzzySet:
        column = attributes[self.column]
        if self.peaks:
            grades = np.interp(column, self.peaks, [level == self.word for level in LEVELS])
        else:
            grades = np.asarray(column == self.word, np.float64)
        members = FuzzySet(np.where(column.isna(), UNKNOWN, grades))
        return ~members if self.negated else members

    def __str__(self) -> str:
        return f"{self.column} is {'not ' * self.negated}{self.word}"


def vocabulary(attributes: pd.DataFrame) -> list[Condition]:
    conditions = []
    for name in attributes.columns:
        values = np.unique(attributes[name].dropna())
        if not is_float_dtype(attributes[name]):
            conditions += [Condition(name, value) for value in values]
        elif len(values) > 1:
            # The middle of each third of the distinct values: an outlier does not stretch them, nor do ties join them.
            peaks = tuple(np.quantile(values, [1 / 6, 3 / 6, 5 / 6]).tolist())
            conditions += [Condition(name, level, peaks) for level in LEVELS]
    return conditions + [condition._replace(negated=True) for condition in conditions]


type Rule = list[Condition]


def rules_for(members: Reals, sets: dict[Condition, FuzzySet]) -> list[Rule]:
    """Add rules, a condition at a time, while that brings their union nearer to the crisp set `members`."""

    def error(fuzzy: FuzzySet) -> float:
        return float(((fuzzy.grades - members) ** 2).sum() / members.sum())

    rules: list[Rule] = []
    union = FuzzySet(np.zeros_like(members))
    while sets and len(rules) < MOST_RULES:
        rule: Rule = []
        fired = FuzzySet(np.ones_like(members))
        while len(rule) < MOST_CONDITIONS:
            errors = {condition: error(union | (fired & fuzzy)) for condition, fuzzy in sets.items()}
            best = min(errors, key=errors.__getitem__)
            if rule and errors[best] > error(union | fired) - LEAST_GAIN:
                break
            rule.append(best)
            fired &= sets[best]
        if rules and error(union | fired) > error(union) - LEAST_GAIN:
            break
        rules.append(rule)
        union |= fired
    return rules


@dataclass(frozen=True)
class RuleBase:
    rules: dict[int, list[Rule]]
    """By class. The commonest is first, and so wins a tie."""

    def classify(self, attributes: pd.DataFrame) -> Classes:
        nothing = FuzzySet(np.zeros(len(attributes)))
        unions = [
            reduce(or_, (reduce(and_, (condition(attributes) for condition in rule)) for rule in rules), nothing)
            for rules in self.rules.values()
        ]
        return np.asarray(np.array(list(self.rules))[np.argmax([union.grades for union in unions], axis=0)])


def learn(attributes: pd.DataFrame, classes: Classes) -> RuleBase:
    sets = {condition: condition(attributes) for condition in vocabulary(attributes)}
    present, counts = np.unique(classes, return_counts=True)
    commonest_first = present[np.argsort(-counts, kind="stable")]
    return RuleBase({int(one): rules_for((classes == one).astype(np.float64), sets) for one in commonest_first})


def made_up_days(rng: Generator, count: int = 200) -> pd.DataFrame:
    temperature, humidity = rng.uniform(0, 40, count).round(1), rng.uniform(10, 90, count).round()
    felt = temperature + rng.normal(0, 1.5, count)
    feeling = np.select([felt < 13, felt < 27, humidity < 37], ["cold", "mild", "hot"], "muggy")
    return pd.DataFrame({"temperature": temperature, "humidity": humidity, "feeling": feeling})


def run(rng: Generator, show: Show, file: CasesFile = None, label: Label = None, ignore: Ignore = "") -> Outcome:
    cases = read_cases(file, label, ignore) if file else to_cases(made_up_days(rng), "made-up days", label, ignore)
    base, verdict = cross_validate(learn, cases, rng, show)
    rules = [(rule, cases.class_names[one]) for one, rules in base.rules.items() for rule in rules]
    texts = [f"if {' and '.join(map(str, rule))} then {name}" for rule, name in rules]
    peaks = {condition.column: condition.peaks for rule, _ in rules for condition in rule if condition.peaks}
    worked = {"a": A, "b": B, "complement": ~A, "intersection": A & B, "union": A | B}

    def draw(figure: Figure) -> None:
        shown = list(peaks)[:2]
        panels = figure.subplot_mosaic([[row, "confusion"] for row in ("sets", *map(str, range(len(shown))))])
        for place, (name, members) in enumerate({"A": A, "B": B, "A ∩ B": A & B, "A ∪ B": A | B, "not A": ~A}.items()):
            panels["sets"].bar(np.arange(len(AGES)) + 0.16 * (place - 2), members.grades, 0.16, label=name)
        panels["sets"].set_xticks(range(len(AGES)), [f"x{n + 1}" for n in range(len(AGES))])
        for place, name in enumerate(shown):
            x = np.sort([cases.attributes[name].min(), *peaks[name], cases.attributes[name].max()])
            for level, style in zip(LEVELS, ("k:", "k-", "k--"), strict=True):
                grades = Condition(name, level, peaks[name])(pd.DataFrame({name: x})).grades
                panels[str(place)].plot(x, grades, style, label=level)
            panels[str(place)].set_xlabel(name[:40])
        verdict.draw(panels.pop("confusion"))
        for axes in panels.values():
            axes.set_ylabel("grade")
            axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), fontsize="small", frameon=False)

    return Outcome(
        lines=[
            f"The membership function of “young” makes a set of four people, aged {', '.join(map(str, AGES))}:",
            f"  A = {A.zadeh()} = {A.pairs()} = {A.vector()}",
            f"  not A = {(~A).vector()}, by 1 − grade. With B = {B.vector()},",
            f"  A ∩ B = {(A & B).vector()}, by the least, and A ∪ B = {(A | B).vector()}, by the greatest.",
            f"Rules for {cases.label} from {len(cases.classes):,} {'cases' if file else 'made-up days'}. "
            "The one that holds most decides:",
            *(f"  {text}" for text in texts),
            *(
                f"  {name} is low at {low:g}, medium at {mid:g}, high at {high:g}"
                for name, (low, mid, high) in peaks.items()
            ),
            *verdict.lines(),
        ],
        best=texts,
        fitness=verdict.training_accuracy,
        goal="beat the commonest class on held-out cases",
        goal_met=verdict.accuracy > verdict.baseline,
        draw=draw,
        fields={
            "worked": {name: members.grades.round(12) for name, members in worked.items()},
            "notations": {"zadeh": A.zadeh(), "pairs": A.pairs(), "vector": A.vector()},
            "peaks": peaks,
            **verdict.fields(),
        },
    )
