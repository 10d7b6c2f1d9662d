"""Telling the user what was left out of their text."""

from collections.abc import Iterator

from kbopt.cli.terminal import messages
from kbopt.text.changes import other_letters
from kbopt.text.corpus import TRUSTED_LETTERS, Corpus

TOO_SMALL = (
    f"This text is too small to trust: under {TRUSTED_LETTERS:,} letters, a layout is fitted to chance. "
    "Add more text, or use a built-in corpus such as general instead."
)


def omissions(corpus: Corpus) -> Iterator[str]:
    for file, reason in corpus.skipped:
        yield f"Skipped {file}: {reason}."
    if corpus.undecodable_bytes:
        yield f"Left out {corpus.undecodable_bytes:,} undecodable byte(s)."
    if (others := other_letters(corpus.characters)) > corpus.counts.letter_total:
        yield f"Most of the text is not Persian: {others:,} other letters were left out, but not their punctuation."


def print_omissions(corpus: Corpus) -> None:
    for line in omissions(corpus):
        messages.print(line)
