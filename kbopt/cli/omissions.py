"""Telling the user what was left out of their text."""

from collections.abc import Iterator

from kbopt.cli.terminal import messages
from kbopt.text.changes import half_space_stand_ins, other_letters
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
    if stand_ins := half_space_stand_ins(corpus.characters):
        yield (
            f"{stand_ins:,} soft hyphens (Word's Ctrl+-) or ¬ signs are not counted as half-spaces. "
            "To count them, replace them with a half-space (U+200C); in Word's Replace (Ctrl+H), ^- finds them."
        )


def print_omissions(corpus: Corpus) -> None:
    for line in omissions(corpus):
        messages.print(line)
