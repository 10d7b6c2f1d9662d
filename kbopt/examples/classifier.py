"""A classifier system: readable if-then rules evolve from the cases in a CSV file.

A detector turns each case into a message: bits, and a class. A rule is a condition over 0, 1 and # (either), a class,
and its counts of messages covered rightly and wrongly. Only rules of one class mate, only conditions evolve, and
offspring replace the weakest. The rules then fill in the classes of test messages, and an effector puts both in words.
With no file, the cases are the 14 PlayTennis days of Quinlan (1986) and Mitchell (1997).
"""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator
from pandas.api.types import is_float_dtype

from kbopt import ga
from kbopt.examples import Figure, Option, Outcome, Show
from kbopt.examples.common.cases import CasesFile, Classes, Ignore, Label, read_cases, to_cases
from kbopt.examples.common.validation import cross_validate
from kbopt.ga.population import Mask

ANY = 2  # In a condition, #. In a message, a missing value, which only # accepts.
CUTS = 9  # A column of numbers is cut at its deciles.
SIZE, OFFSPRING, MOST_RULES = 40, 40, 6  # For each class.
FINE = 2  # A wrong message costs as much as this many right ones earn.

TENNIS = """Outlook Temperature Humidity Wind PlayTennis
    Sunny Hot High Weak No
    Sunny Hot High Strong No
    Overcast Hot High Weak Yes
    Rain Mild High Weak Yes
    Rain Cool Normal Weak Yes
    Rain Cool Normal Strong No
    Overcast Cool Normal Strong Yes
    Sunny Mild High Weak No
    Sunny Cool Normal Weak Yes
    Rain Mild Normal Weak Yes
    Sunny Mild Normal Strong Yes
    Overcast Mild High Strong Yes
    Overcast Hot Normal Weak Yes
    Rain Mild High Strong No"""


def tennis() -> pd.DataFrame:
    names, *days = (line.split() for line in TENNIS.splitlines())
    return pd.DataFrame(days, columns=names)


class Bit(NamedTuple):
    """One question about a case: is this column above a number, or is it this category?"""

    column: str
    value: float | str
    other: str | None = None
    """The other category, where there are just two."""

    def detect(self, attributes: pd.DataFrame) -> ga.Genes:
        column = attributes[self.column]
        answers = column == self.value if isinstance(self.value, str) else column > self.value
        return np.where(column.isna(), ANY, answers)

    def describe(self, answer: int) -> str:
        if not isinstance(self.value, str):
            return f"{self.column} {'>' if answer else '≤'} {self.value:.15g}"
        return f"{self.column} is {self.value if answer else self.other or f'not {self.value}'}"


def detector(attributes: pd.DataFrame) -> list[Bit]:
    bits = []
    for name in attributes.columns:
        column = attributes[name].dropna()
        values = sorted(column.unique())
        if is_float_dtype(column):
            if len(values) > CUTS + 1:
                values = list(np.unique(np.quantile(column, np.linspace(0, 1, CUTS + 2)[1:], method="lower")))
            bits += [Bit(name, float(cut)) for cut in values[:-1] or values]
        else:
            bits += [Bit(name, *values)] if len(values) == 2 else [Bit(name, value) for value in values]
    return bits


def encode(bits: list[Bit], attributes: pd.DataFrame) -> ga.Genes:
    return np.array([bit.detect(attributes) for bit in bits], np.int8).T


def covers(conditions: ga.Genes, messages: ga.Genes) -> Mask:
    """By rule and message. A matrix product counts the bits on which the two disagree."""
    asked = np.hstack([conditions == 0, conditions == 1]).astype(np.float32)
    denied = np.hstack([messages != 0, messages != 1]).astype(np.float32)
    return np.asarray(asked @ denied.T == 0)


def assign_credit(conditions: ga.Genes, messages: ga.Genes, own: Mask) -> tuple[ga.Population, list[int]]:
    """Auction the `own` messages, those of the rules' class, and return the rules with their costs, and the winners.

    Each round's winner takes the messages that it covers, so the next round rewards a rule for the rest.
    A rule's cost is its best rank in any round, which keeps rivals alive for every winner.
    """
    covered = covers(conditions, messages)
    # Each bit that a rule asks about has a price, so that it must explain more than a stray case or two.
    price = (0.25 + len(messages) / 500) * (conditions != ANY).sum(axis=1)
    charges = FINE * covered[:, ~own].sum(axis=1) + price
    unclaimed, ranks, winners = covered[:, own], [], []
    for _ in range(MOST_RULES):
        bids = unclaimed.sum(axis=1) - charges
        order = np.argsort(-bids, kind="stable")
        ranks.append(order.argsort())
        if bids[order[0]] <= 0:
            break
        winners.append(int(order[0]))
        unclaimed = unclaimed[:, ~unclaimed[order[0]]]
    return ga.Population(conditions, np.min(ranks, axis=0).astype(np.float64)), winners


def generalize(conditions: ga.Genes, rng: Generator) -> ga.Genes:
    """Turn one 0 or 1 into #."""
    children = conditions.copy()
    children[np.arange(len(children)), (rng.random(children.shape) * (children != ANY)).argmax(axis=1)] = ANY
    return children


def specialize(examples: ga.Genes, conditions: ga.Genes, rng: Generator) -> ga.Genes:
    """Copy one bit from a message of the rules' class."""
    children, count = conditions.copy(), len(conditions)
    places = rng.integers(children.shape[1], size=count)
    children[np.arange(count), places] = examples[rng.integers(len(examples), size=count), places]
    return children


def evolve(messages: ga.Genes, own: Mask, generations: int, rng: Generator) -> ga.Genes:
    """The winning conditions for one class."""
    narrow = partial(specialize, messages[own])
    select, vary = ga.tournament(2), ga.chain(ga.uniform(0.5), ga.up_to(2, ga.one_of(generalize, narrow)))
    first = ga.up_to(3, narrow)(np.full((SIZE, messages.shape[1]), ANY, np.int8), rng)
    rules, winners = assign_credit(first, messages, own)
    for _ in range(generations):
        survivors = rules[ga.best()(rules, min(SIZE, len(rules)), rng)]
        offspring = vary(survivors.genes[select(survivors, OFFSPRING, rng)], rng)
        distinct = {condition.tobytes(): condition for condition in (*survivors.genes, *offspring)}
        rules, winners = assign_credit(np.array(list(distinct.values())), messages, own)
    return rules.genes[winners]


class Rule(NamedTuple):
    condition: ga.Genes
    conclusion: int
    right: int
    wrong: int

    @property
    def reliability(self) -> float:
        """Laplace's estimate, which trusts 20 of 20 more than 2 of 2."""
        return (self.right + 1) / (self.right + self.wrong + 2)


@dataclass(frozen=True)
class System:
    bits: list[Bit]
    rules: list[Rule]
    """The most reliable first. The last is all #, and counts only the messages that no other covers."""

    def classify(self, attributes: pd.DataFrame) -> Classes:
        covered = covers(np.array([rule.condition for rule in self.rules]), encode(self.bits, attributes))
        return np.asarray(np.array([rule.conclusion for rule in self.rules])[covered.argmax(axis=0)])

    def describe(self, rule: Rule, class_names: list[str]) -> str:
        """The effector."""
        tests = [bit.describe(sign) for bit, sign in zip(self.bits, rule.condition, strict=True) if sign != ANY]
        opening = f"if {' and '.join(tests)} then" if tests else "otherwise" if self.rules[1:] else "always"
        return f"{opening} {class_names[rule.conclusion]}"


def learn(generations: int, rng: Generator, attributes: pd.DataFrame, classes: Classes) -> System:
    # A column whose few values are all held out leaves no question, and a message needs at least one bit.
    bits = detector(attributes) or [Bit(attributes.columns[0], "")]
    messages, rules, uncovered = encode(bits, attributes), [], np.ones(len(classes), np.bool_)
    for conclusion in map(int, np.unique(classes)):
        own = classes == conclusion
        conditions = evolve(messages, own, generations, rng)
        for condition, covered in zip(conditions, covers(conditions, messages), strict=True):
            if (condition != ANY).any():
                rules.append(Rule(condition, conclusion, int((covered & own).sum()), int((covered & ~own).sum())))
                uncovered &= ~covered
    rules.sort(key=lambda rule: -rule.reliability)
    rest = classes[uncovered]
    default = int(np.bincount(rest if rest.size else classes).argmax())
    fallback = Rule(np.full(len(bits), ANY), default, int((rest == default).sum()), int((rest != default).sum()))
    return System(bits, [*rules, fallback])


def run(
    rng: Generator,
    show: Show,
    file: CasesFile = None,
    label: Label = None,
    ignore: Ignore = "",
    generations: Annotated[int, Option("How long the rules of each class evolve.", least=1, most=10_000)] = 50,
) -> Outcome:
    cases = read_cases(file, label, ignore) if file else to_cases(tennis(), "PlayTennis", label, ignore)
    system, verdict = cross_validate(partial(learn, generations, rng), cases, rng, show)
    texts = [system.describe(rule, cases.class_names) for rule in system.rules]

    def draw(figure: Figure) -> None:
        axes, confusion = figure.subplots(1, 2, width_ratios=(3, 2))
        places, right = np.arange(1, len(texts) + 1), [rule.right for rule in system.rules]
        axes.barh(places, right, label="right")
        axes.barh(places, [rule.wrong for rule in system.rules], left=right, label="wrong", color="C3")
        names = [f"{n}. {cases.class_names[rule.conclusion][:16]}" for n, rule in enumerate(system.rules, 1)]
        axes.set_yticks(places, [*names[:-1], f"{names[-1]} (otherwise)"], size=min(10, 220 / len(names)))
        axes.set(title="The rules, as printed", xlabel="cases covered", ylim=(len(texts) + 0.6, 0.4))
        axes.locator_params(axis="x", integer=True)
        figure.legend(loc="outside lower left", ncols=2)
        verdict.draw(confusion)

    goal = "beat the commonest class on held-out cases" if file else "the rules explain all 14 days"
    return Outcome(
        lines=[
            f"Rules for {cases.label} from {len(cases.classes):,} cases, with how many each gets (right, wrong). "
            "The first that fits decides:",
            *(
                f"  {number:2}. {text}  ({rule.right}, {rule.wrong})"
                for number, (text, rule) in enumerate(zip(texts, system.rules, strict=True), 1)
            ),
            *verdict.lines(),
            *([] if file else ["With so few days, the held-out figure is mostly luck. Give a CSV file of your own."]),
        ],
        best=texts,
        fitness=verdict.training_accuracy,
        goal=goal,
        goal_met=verdict.accuracy > verdict.baseline if file else verdict.training_accuracy == 1,
        draw=draw,
        fields={
            **verdict.fields(),
            "bits": [bit.describe(1) for bit in system.bits],
            "rules": [
                {"condition": "".join("01#"[sign] for sign in condition), "class": cases.class_names[conclusion]}
                | {"right": right, "wrong": wrong}
                for condition, conclusion, right, wrong in system.rules
            ],
        },
    )
