"""Small inputs that many tests share."""

import os
import random
from pathlib import Path

import pytest

from kbopt import load_corpus
from kbopt.cost.evaluator import Evaluator
from kbopt.files import DATA
from kbopt.keyboard.keys import QWERTY
from kbopt.text.corpus import Corpus

SAMPLE = Path(__file__).parents[1] / "corpus" / "sample.txt"
SHARED_CORPORA = [
    "mixed_perdt",
    "news_ntrex",
    "news_seraji",
    "poetry_ganjoor",
    "talk_commonvoice",
    "tech_gofarsi",
    "tech_linuxandlife",
    "wiki_pquad",
]
REFERENCE_LAYOUTS = {
    "standard": "isiri9147",
    "windows-legacy": "windows_legacy",
    "macos-legacy": "macos_legacy",
    "bita": "bita",
}


def corpus_of(text, folder):
    path = folder / "text.txt"
    path.write_text(text, encoding="utf-8")
    return load_corpus(path, encoding="utf-8")


def evaluator_of(counts, model):
    return Evaluator(Corpus("text", counts), model)


def score(layout, counts, model):
    return evaluator_of(counts, model).cost(layout)


def edited(kind, name, folder, *replacements):
    """A copy of a built-in file, with each (old, new) replaced once."""
    text = (DATA / f"{kind}s" / f"{name}.toml").read_text("utf-8")
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new, 1)
    path = folder / f"my-{kind}.toml"
    path.write_text(text, encoding="utf-8")
    return path


def write_pair_table(folder):
    """pairs.csv, with costs of both signs for most pairs of keys."""
    rng = random.Random(0)
    costs = {(a, b): round(rng.uniform(-0.5, 1), 3) for a in QWERTY for b in QWERTY if rng.random() < 0.9}
    rows = "".join(f"{first},{second},{cost}\n" for (first, second), cost in costs.items())
    (folder / "pairs.csv").write_text("first,second,cost\n" + rows)
    return costs


def require(found, what):
    """Skip when an outside program is missing. Where all of them were installed, as in CI, fail instead."""
    if not found:
        (pytest.fail if os.environ.get("KBOPT_REQUIRE_TOOLS") == "1" else pytest.skip)(f"needs {what}")
    return found
