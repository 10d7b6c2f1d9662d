"""Telling the user what was left out of their text."""

from collections.abc import Iterator

from kbopt.cli.terminal import messages, with_flags
from kbopt.reading.typed import LABELLED, UNCLEAR_LIST, WORD_LIST
from kbopt.text.changes import untyped_letters
from kbopt.text.corpus import TRUSTED_LETTERS, Corpus

TOO_SMALL = (
    f"This text is too small to trust: under {TRUSTED_LETTERS:,} letters, a layout is fitted to chance. "
    "Add more text, or, for Persian, use a built-in corpus such as general."
)


def omissions(corpus: Corpus) -> Iterator[str]:
    for file, reason in corpus.skipped:
        yield f"Skipped {file}: {with_flags(reason)}."
    if corpus.undecodable_bytes:
        yield f"Left out {corpus.undecodable_bytes:,} undecodable byte(s)."
    others = untyped_letters(corpus.characters, corpus.counts.alphabet)[1].total()
    if others > corpus.counts.letter_total:
        yield f"Most of the text is in another script: {others:,} letters were left out. See --standard."
    if lists := corpus.formats[WORD_LIST]:
        yield (
            f"Read {lists:,} file(s) as a word list, so each word counts as often as its row says. "
            "--no-word-lists counts each row once."
        )
    if tables := corpus.formats[UNCLEAR_LIST]:
        yield (
            f"Read {tables:,} file(s) of words and numbers as text, so each row counts once. "
            "If the numbers are frequencies, leave one word and one whole number in each row."
        )
    if records := corpus.formats[LABELLED]:
        yield f"In {records:,} file(s) of JSON or CSV, left out the fields with few distinct values, such as names."
    if (senders := len(corpus.senders.counted)) > 1:
        yield f"Counted the messages of {senders:,} senders. `kbopt corpus` lists them, and --sender NAME chooses."


def print_omissions(corpus: Corpus) -> None:
    for line in omissions(corpus):
        messages.print(line)
