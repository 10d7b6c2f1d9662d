"""How many of typists' choices between two pairs of keys a model predicts.

python benchmarks/typing_choices.py ../shared classic full my-model.toml

The choices are from Arno Klein's Bigram Typing Preference Study (doi:10.1080/10447318.2026.2665409).
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kbopt import load_model
from kbopt.cost.model import Model
from kbopt.cost.terms import ERGONOMIC, PAIR_TERMS
from kbopt.keyboard.keys import find_key

type Floats = NDArray[np.float64]

TERMS = (ERGONOMIC, *(name for name, term in PAIR_TERMS.items() if term.span == "pairs"))


def amounts(pair: str, model: Model) -> list[float]:
    """How much of each term typing the pair incurs, with both keys' effort."""
    first, second = (find_key(cap) or "" for cap in pair)
    keys = model.keyboard.keys[first], model.keyboard.keys[second]
    return [model.key_effort(first) + model.key_effort(second), *(PAIR_TERMS[name].amount(*keys) for name in TERMS[1:])]


def credit(margin: Floats) -> Floats:
    """One for a choice that was predicted, and a half where the prediction is a tie."""
    return (np.sign(margin.round(9)) + 1) / 2


def fit(extra: Floats) -> Floats:
    """Logistic regression by Newton's method. The slight ridge holds terms that never vary at zero."""
    weights, ridge = np.zeros(extra.shape[1]), 1e-6
    for _ in range(25):
        doubt = 1 / (1 + np.exp(extra @ weights))
        curvature = extra.T * (doubt * (1 - doubt)) @ extra + ridge * np.eye(len(weights))
        weights += np.linalg.solve(curvature, extra.T @ doubt - ridge * weights)
    return weights


def majority_margin(trials: pd.DataFrame) -> Floats:
    """Over the other typists' trials of the same two pairs: those that agree, less those that do not."""
    low, high = np.sort(trials[["liked", "other"]].to_numpy(), axis=1).T
    vote = pd.Series(np.where(trials["liked"] == low, 1.0, -1.0))
    others = vote.groupby([low, high]).transform("sum") - vote.groupby([low, high, trials["person"]]).transform("sum")
    return np.asarray(others * vote)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("models", nargs="*", default=["classic", "full"])
    arguments = parser.parse_args()
    trials = pd.read_csv(arguments.shared / "typing" / "pair_preferences.csv", keep_default_na=False)
    first_chosen = trials["chosen"] == 1
    trials["liked"] = trials["pair1"].where(first_chosen, trials["pair2"])
    trials["other"] = trials["pair2"].where(first_chosen, trials["pair1"])
    person = pd.factorize(trials["person"])[0]
    resamples = np.random.default_rng(0).integers(person.max() + 1, size=(2000, person.max() + 1))

    def row(name: str, margin: Floats) -> None:
        right, asked = np.bincount(person, credit(margin)), np.bincount(person)
        low, high = np.quantile(right[resamples].sum(axis=1) / asked[resamples].sum(axis=1), [0.025, 0.975])
        print(f"| {name} | {credit(margin).mean():.1%} | {low:.1%} to {high:.1%} |")

    print(f"{len(trials):,} choices by {person.max() + 1} typists\n")
    print("| Predictor | Choices predicted | 95% interval, resampling typists |\n|---|---|---|")
    notes = []
    for model in map(load_model, arguments.models):
        pairs = zip(trials["liked"], trials["other"], strict=True)
        extra = np.array([np.subtract(amounts(other, model), amounts(liked, model)) for liked, other in pairs])
        row(f"`{model.name}`", extra @ [model.weights.get(term, 0.0) for term in TERMS])
        used = np.array([term in model.weights for term in TERMS]) & extra.any(axis=0)
        extra, held_out = extra[:, used], np.zeros(len(trials))
        for typist in np.unique(person):
            held_out[person == typist] = extra[person == typist] @ fit(extra[person != typist])
        row(f"`{model.name}`'s terms, weights fitted with each typist held out", held_out)
        fitted = zip(np.array(TERMS)[used], fit(extra), strict=True)
        notes.append(f"{model.name}, fitted on all, in log-odds: " + ", ".join(f"{t} {w:.3f}" for t, w in fitted))
    row("The majority of the other typists", majority_margin(trials))
    print("", *notes, sep="\n")


if __name__ == "__main__":
    main()
