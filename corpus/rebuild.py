"""Rebuild the built-in counts: python corpus/rebuild.py FOLDER"""

import argparse
from itertools import zip_longest
from pathlib import Path

import numpy as np

from kbopt.errors import InputError
from kbopt.text.corpus import BUILTIN_CORPORA, DEFAULT_CORPUS, Corpus, builtin_path, load_corpus, save_corpus
from kbopt.text.counts import Counts

GENERAL_GENRES = ("news", "wiki", "talk", "tech")


def build(folder: Path) -> dict[str, Corpus]:
    """Each genre is made of the files whose names begin with it."""
    corpora = {}
    for genre in BUILTIN_CORPORA:
        if genre != DEFAULT_CORPUS:
            files = sorted(folder.glob(f"{genre}*"))
            if not files:
                raise InputError(f"{folder}: no file's name begins with {genre}; see corpus/README.md for the list.")
            corpora[genre] = load_corpus(*files)
    return corpora | {DEFAULT_CORPUS: mix([corpora[genre] for genre in GENERAL_GENRES])}


def mix(corpora: list[Corpus]) -> Corpus:
    """Give each corpus an equal share of the letters that they have together."""
    share = sum(corpus.counts.letter_total for corpus in corpora) // len(corpora)
    scaled = []
    for corpus in corpora:
        parts = corpus.counts - (corpus.held_out or Counts.empty()), *corpus.folds
        scaled.append([scale(part, share, corpus.counts.letter_total) for part in parts])
    kept, *folds = (sum(parts, Counts.empty()) for parts in zip_longest(*scaled, fillvalue=Counts.empty()))
    return Corpus(DEFAULT_CORPUS, sum(folds, kept), tuple(folds))


def scale(counts: Counts, numerator: int, denominator: int) -> Counts:
    """Round the running total, not each cell: rare trigrams keep their share, and each pair is right to within one."""
    running = np.cumsum(counts.trigrams.transpose(1, 2, 0)).astype(object)
    rounded = ((running * numerator + denominator // 2) // denominator).astype(np.int64)
    return Counts(np.diff(rounded, prepend=0).reshape(counts.alphabet.shape).transpose(2, 0, 1))


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the built-in counts from a folder of text files.")
    parser.add_argument("folder", type=Path)
    try:
        for name, corpus in build(parser.parse_args().folder).items():
            save_corpus(corpus, builtin_path(name), force=True)
            print(f"{name:8} {corpus.counts.letter_total:>9,} letters  {corpus.counts.digest}")
    except InputError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
