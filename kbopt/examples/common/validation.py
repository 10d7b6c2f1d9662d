"""Judging a way of learning rules, on cases that it has not seen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd
from numpy.random import Generator

from kbopt.examples import Axes, Show
from kbopt.examples.common.cases import Cases, Classes

FOLDS, LINES_SHOWN = 5, 10


class Classifier(Protocol):
    def classify(self, attributes: pd.DataFrame) -> Classes: ...


@dataclass(frozen=True)
class Verdict:
    cases: Cases
    held_out: Classes
    """Each case's class according to rules that were learned without it."""
    training_accuracy: float
    filled_in: dict[str, str]
    """The classes given to the rows that had none, by line."""

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.held_out == self.cases.classes))

    @property
    def baseline(self) -> float:
        return float(np.bincount(self.cases.classes).max() / len(self.cases.classes))

    def lines(self) -> list[str]:
        lines = [
            f"These rules get {self.training_accuracy:.1%} of their own cases right. Learning again with each of "
            f"{FOLDS} parts held out in turn",
            f"gets {self.accuracy:.1%} of the held-out cases right; always naming the commonest class gets "
            f"{self.baseline:.1%}.",
        ]
        if left_out := self.cases.left_out:
            lines.append(f"Columns left out: {', '.join(f'{name} ({why})' for name, why in left_out.items())}.")
        if filled := [f"line {line} is {name}" for line, name in self.filled_in.items()]:
            more = f", and {len(filled) - LINES_SHOWN:,} more in --json" if filled[LINES_SHOWN:] else ""
            lines.append(f"Of the rows with no class, {', '.join(filled[:LINES_SHOWN])}{more}.")
        return lines

    def fields(self) -> dict[str, object]:
        return {
            "label": self.cases.label,
            "classes": self.cases.class_names,
            "cases": len(self.held_out),
            "left_out": self.cases.left_out,
            "folds": FOLDS,
            "held_out_accuracy": self.accuracy,
            "training_accuracy": self.training_accuracy,
            "baseline_accuracy": self.baseline,
            "confusion": self.confusion(),
            "filled_in": self.filled_in,
        }

    def confusion(self) -> Classes:
        """Held-out cases, by true class and then by the class given."""
        table = np.zeros((len(self.cases.class_names),) * 2, np.intp)
        np.add.at(table, (self.cases.classes, self.held_out), 1)
        return table

    def draw(self, axes: Axes) -> None:
        table, names = self.confusion(), [name[:16] for name in self.cases.class_names]
        axes.imshow(table, cmap="Blues", vmin=0)
        size = min(10, 50 / len(names))
        for (row, column), count in np.ndenumerate(table):
            colour = "white" if count > table.max() / 2 else "black"
            axes.text(column, row, str(count), ha="center", va="center", color=colour, size=size)
        axes.set_xticks(range(len(names)), names, rotation=30, ha="right", size=max(size, 6))
        axes.set_yticks(range(len(names)), names, size=max(size, 6))
        axes.set(title=f"Held out: {self.accuracy:.1%} right", xlabel="class given", ylabel="true class")


def folds(classes: Classes, rng: Generator) -> Classes:
    """Each case's part. Every class is dealt evenly over the parts."""
    parts = np.empty_like(classes)
    parts[np.lexsort((rng.random(len(classes)), classes))] = np.arange(len(classes)) % FOLDS
    return parts


def cross_validate[C: Classifier](
    learn: Callable[[pd.DataFrame, Classes], C], cases: Cases, rng: Generator, show: Show
) -> tuple[C, Verdict]:
    """What `learn` makes of all the cases, and how it does on each part when it sees only the others."""
    parts, held_out = folds(cases.classes, rng), np.empty_like(cases.classes)
    for part in range(FOLDS):
        show(f"learning without part {part + 1} of {FOLDS}")
        hidden = parts == part
        held_out[hidden] = learn(cases.attributes[~hidden], cases.classes[~hidden]).classify(cases.attributes[hidden])
    show("learning from all the cases")
    classifier = learn(cases.attributes, cases.classes)
    training_accuracy = float(np.mean(classifier.classify(cases.attributes) == cases.classes))
    given = zip(cases.unclassified.index, classifier.classify(cases.unclassified), strict=True)
    filled_in = {str(line): cases.class_names[place] for line, place in given}
    return classifier, Verdict(cases, held_out, training_accuracy, filled_in)
