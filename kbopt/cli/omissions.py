"""Telling the user what was left out of their text."""

from kbopt.cli.terminal import messages
from kbopt.text.corpus import Corpus


def print_omissions(corpus: Corpus) -> None:
    for file, reason in corpus.skipped:
        messages.print(f"Skipped {file}: {reason}.")
    if corpus.undecodable_bytes:
        messages.print(f"Left out {corpus.undecodable_bytes:,} undecodable byte(s).")
