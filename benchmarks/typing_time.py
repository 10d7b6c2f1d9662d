"""Fits the coefficients of kbopt's estimate of typing time, and says how well they and the models predict intervals.

python benchmarks/typing_time.py ../shared classic full my-model.toml [--write]
"""

import argparse
import json
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kbopt import load_model
from kbopt.cost.model import Model
from kbopt.cost.terms import ERGONOMIC, PAIR_TERMS
from kbopt.cost.timing import FITS_FILE, LANDINGS, MOVES, SIGMAS, Fit, Fits
from kbopt.keyboard.geometry import load_keyboard

type Floats = NDArray[np.float64]

CREDIT = (
    "Fitted by benchmarks/typing_time.py to the keystroke logs of Tian, Kim and Crossley (2024), "
    "github.com/terryyutian/Argumentation-Keystroke (MIT licence). docs/model.md tells of 'other typists'."
)
PRACTICE = ["log_pair_count", "log_key_count"]
MAIN = ["same_key", "same_finger", "other_finger", "bottom_row"]
# Each fit's terms, and the column that weights its rows.
RECIPES = {
    "main": (MAIN, "weight"),
    "every press alike": (MAIN, "n"),
    "hands only": (MAIN[:3], "weight"),
    "fingers and jumps": ([*MAIN, "jump", "ring", "little"], "weight"),
    "all terms": ([*MOVES, *LANDINGS], "weight"),
}
# What each term adds to an interval in a separate fit to 2,329 typists, whose data is not at hand.
# Each is good to about 5 points, and the same key to 10.
OTHER_TYPISTS = {
    "same_key": -0.11,
    "same_finger": 0.15,
    "other_finger": 0.11,
    "bottom_row": 0.15,
    "jump": 0.04,
    "ring": 0.06,
    "little": 0.02,
}
RESAMPLES, FOLDS = 2000, 10
# A typist has habits of their own for a pair, so more presses of it tell less and less. No row outweighs this many.
MOST_PRESSES = 5


def read_intervals(shared: Path) -> pd.DataFrame:
    """One row for each typist and ordered pair of keys, with the amount of each term."""
    rows = pd.read_csv(shared / "typing" / "essay_intervals.csv.gz")
    rows["typist"] = pd.factorize(rows["typist"])[0]
    rows["pair"] = rows.groupby(["a", "b"]).ngroup()
    rows["weight"] = 1 / (1 / rows["n"] + 1 / MOST_PRESSES)
    rows["log_pair_count"] = np.log(rows.groupby("pair")["n"].transform("sum"))
    rows["log_key_count"] = np.log(rows.groupby("b")["n"].transform("sum"))
    keys = load_keyboard().keys
    for name, move in MOVES.items():
        rows[name] = for_each_row(rows, lambda a, b, move=move: move(keys[a], keys[b]))
    for name, landing in LANDINGS.items():
        rows[name] = for_each_row(rows, lambda _, b, landing=landing: landing(keys[b]))
    return rows


def for_each_row(rows: pd.DataFrame, amount: Callable[[str, str], float]) -> Floats:
    pairs = rows.groupby("pair")[["a", "b"]].first().to_numpy()
    return np.array([amount(a, b) for a, b in pairs], dtype=float)[rows["pair"]]


def moments(rows: pd.DataFrame, terms: list[str], weight: str = "weight") -> Floats:
    """Each typist's weighted products of the terms and the log interval, about the typist's own means."""
    table, weights = rows[[*terms, "mean_log_ms"]].to_numpy(), rows[weight].to_numpy()
    products = []
    for own in rows.groupby("typist").indices.values():
        centred = table[own] - np.average(table[own], axis=0, weights=weights[own])
        products.append(centred.T * weights[own] @ centred)
    return np.array(products)


def least_squares(products: Floats) -> Floats:
    return np.linalg.solve(products[..., :-1, :-1], products[..., :-1, -1:])[..., 0]


def fit_all(rows: pd.DataFrame) -> Fits:
    mean_ms = np.average(np.exp(rows["mean_log_ms"]), weights=rows["n"])
    typists = rows["typist"].nunique()
    resamples = np.random.default_rng(0).multinomial(typists, np.full(typists, 1 / typists), RESAMPLES)

    def scaled(terms: list[str], coefficients: Floats, covariance: Floats) -> Fit:
        """With the base that gives these writers' presses their measured mean."""
        base_ms = mean_ms / np.average(np.exp(rows[terms] @ coefficients), weights=rows["n"])
        named = dict(zip(terms, coefficients.round(4), strict=True))
        return Fit(base_ms=round(base_ms, 1), coefficients=named, covariance=covariance.round(7).tolist())

    fits = {}
    for name, (terms, weight) in RECIPES.items():
        products, kept = moments(rows, [*terms, *PRACTICE], weight), slice(len(terms))
        resampled = least_squares(np.tensordot(resamples, products, axes=1))[:, kept]
        fits[name] = scaled(terms, least_squares(products.sum(axis=0))[kept], np.cov(resampled.T))
    margins = np.array([0.10 if term == "same_key" else 0.05 for term in OTHER_TYPISTS])
    independent = np.diag((margins / SIGMAS) ** 2)
    fits["other typists"] = scaled(list(OTHER_TYPISTS), np.log1p(list(OTHER_TYPISTS.values())), independent)
    return Fits(credit=CREDIT, mean_ms=round(mean_ms, 1), fits=fits)


def held_out_errors(rows: pd.DataFrame, terms: list[str], unit: str) -> Floats:
    """Each row's error, from a fit without its typist or its pair.

    A typist's overall speed is not predicted. It comes from their rows in the fit or, if none is, from those held out.
    """
    fold = np.random.default_rng(0).permutation(rows[unit].nunique())[rows[unit]] % FOLDS
    errors = np.zeros(len(rows))
    for held in (fold == number for number in range(FOLDS)):
        coefficients = least_squares(moments(rows[~held], terms).sum(axis=0))
        error = (rows["mean_log_ms"] - rows[terms].to_numpy() @ coefficients).to_numpy()
        weights = rows["weight"] * (~held | (unit == "typist"))
        speed = np.bincount(rows["typist"], weights * error) / np.bincount(rows["typist"], weights)
        errors[held] = (error - speed[rows["typist"]])[held]
    return errors


def squared_errors(rows: pd.DataFrame, terms: list[str]) -> Floats:
    """With typists held out; with pairs held out; and the latter for each pair's mean over its typists."""
    by_typist, by_pair = (held_out_errors(rows, terms, unit) for unit in ("typist", "pair"))
    weights = rows["weight"].to_numpy()
    of_means = np.bincount(rows["pair"], weights * by_pair) ** 2 / np.bincount(rows["pair"], weights)
    return np.array([weights @ by_typist**2, weights @ by_pair**2, of_means.sum()])


def press_cost(a: str, b: str, model: Model) -> float:
    """What the model charges for pressing `b` after `a`."""
    keys, weights = model.keyboard.keys, model.weights
    moves = (
        weights.get(n, 0) * term.amount(keys[a], keys[b]) for n, term in PAIR_TERMS.items() if term.span == "pairs"
    )
    return weights.get(ERGONOMIC, 0) * model.key_effort(b) + sum(moves)


def print_accuracy(rows: pd.DataFrame, models: list[Model]) -> None:
    costs = {f"`{m.name}`'s cost": for_each_row(rows, lambda a, b, m=m: press_cost(a, b, m)) for m in models}
    rows = rows.assign(**costs)
    predictors = {"Practice alone": []} | {f"Practice and {name}": [name] for name in costs}
    predictors |= {f"Practice and the fit '{name}'": terms for name, (terms, by) in RECIPES.items() if by == "weight"}
    # With nothing but each typist's speed known.
    whole = squared_errors(rows, [])
    print(
        "| Variance explained by | Typists held out | Pairs held out | The same, of pairs' means |\n|---|---|---|---|"
    )
    for name, terms in predictors.items():
        explained = 1 - squared_errors(rows, [*terms, *PRACTICE]) / whole
        print(f"| {name} |", *(f"{share:.1%} |" for share in explained))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("models", nargs="*", default=["classic", "full"])
    parser.add_argument("--write", action="store_true", help="replace the built-in coefficients")
    arguments = parser.parse_args()
    rows = read_intervals(arguments.shared)
    fits = fit_all(rows)
    if arguments.write:
        text = json.dumps(fits.model_dump(), indent=1)
        # A row of numbers goes on one line.
        text = re.sub(r"\[[^][{]*\]", lambda row: json.dumps(json.loads(row[0])), text)
        FITS_FILE.write_text(text + "\n", encoding="utf-8")
    print(f"{rows['n'].sum():,} intervals of {rows['pair'].nunique()} pairs by {rows['typist'].nunique()} typists\n")
    for name, fit in fits.fits.items():
        print(f"{name}: {fit.base_ms:.0f} ms")
        for (term, value), margin in zip(
            fit.coefficients.items(), SIGMAS * np.diag(fit.covariance) ** 0.5, strict=True
        ):
            print(
                "  {:14}{:+5.0%} ({:+.0%} to {:+.0%})".format(term, *np.expm1([value, value - margin, value + margin]))
            )
    print()
    print_accuracy(rows, [load_model(name) for name in arguments.models])


if __name__ == "__main__":
    main()
