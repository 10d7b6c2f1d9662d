"""Variants of the built-in models, written as a designer would write them."""

import csv
import re
from itertools import product
from pathlib import Path

import numpy as np

from kbopt.cost.model import load_model
from kbopt.cost.score import amounts
from kbopt.files import locate

IN_THE_TABLE = ("hand", "finger", "jump", "stretch")


def with_weights(path: Path, heading: str = "", model: str = "full", **weights: float | None) -> Path:
    """The model with these weights, and without those that are None."""
    given = load_model(model).weights | weights
    lines = "".join(f"{term} = {weight}\n" for term, weight in given.items() if weight is not None)
    text = locate(model, "model").read_text(encoding="utf-8")
    path.write_text(re.sub(r"\[weights\]\n(.+\n)+", f"{heading}\n[weights]\n{lines}", text), encoding="utf-8")
    return path


def as_pair_table(path: Path, noise: float = 0.0, offset: float = 0.0) -> Path:
    """`full` as one table, with each key's effort charged to the pairs that end on it. Only `skip` stays a term."""
    model = load_model("full")
    keys = list(model.keyboard.keys)
    table = np.sum([model.weights[term] * amounts(term, keys, model) for term in IN_THE_TABLE], axis=0)
    table += [model.key_effort(key) for key in keys] + np.random.default_rng(0).normal(offset, noise, table.shape)
    with path.with_suffix(".csv").open("w", newline="", encoding="utf-8") as file:
        rows = ((*pair, round(cost, 6)) for pair, cost in zip(product(keys, keys), table.flat, strict=True))
        csv.writer(file).writerows([("first", "second", "cost"), *rows])
    gone = dict.fromkeys((*IN_THE_TABLE, "ergonomic"))
    return with_weights(path, f'pair_table = "{path.stem}.csv"', table=1.0, **gone)
