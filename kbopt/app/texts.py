"""The counts of the texts that were chosen, and what the page says of them."""

from functools import lru_cache
from pathlib import Path

from kbopt.app.refusals import Facts, blaming, pieces
from kbopt.app.shelf import Shelf
from kbopt.cost.blend import blend_size
from kbopt.reading.typed import LABELLED, UNCLEAR_LIST, WORD_LIST
from kbopt.text.by_sender import BySender, load_by_sender
from kbopt.text.changes import changes
from kbopt.text.corpus import BUILTIN_CORPORA, Corpus, Progress, load_corpus

_TEXTS_KEPT, _SKIPPED_SHOWN = 16, 100
_NOTES = {WORD_LIST: "wordList", UNCLEAR_LIST: "unclearList", LABELLED: "labelled"}


class Texts:
    def __init__(self) -> None:
        self._shelf = Shelf[BySender](_TEXTS_KEPT, "`corpus`: the app no longer holds this text; choose it again.")
        # So that the results of one text share its tables.
        self.corpus = lru_cache(4)(self._corpus)

    def count(self, source: Path, encoding: str | None, progress: Progress) -> str:
        """The id of its counts."""
        with blaming("corpus", source.parent):
            return self._shelf.add(load_by_sender(source, encoding=encoding, progress=progress))

    def _corpus(self, text: str, senders: tuple[str, ...]) -> Corpus:
        return load_corpus(text) if text in BUILTIN_CORPORA else self._shelf[text].of(senders)


def summary(corpus: Corpus) -> Facts:
    folded, ignored, uncounted = changes(corpus.characters, corpus.stand_ins, corpus.counts.alphabet)
    return {
        "letters": corpus.counts.letter_total,
        "blend": blend_size(corpus.counts),
        "formats": dict(corpus.formats.most_common()),
        "senders": [{"name": name, "share": share, "isCounted": n} for name, share, n in corpus.senders.shares()],
        "folded": folded.total(),
        "leftOut": {
            kind: number
            for kind, number in {**uncounted, "marks": ignored.total(), "bytes": corpus.undecodable_bytes}.items()
            if number
        },
        "notes": [note for format, note in _NOTES.items() if corpus.formats[format]],
        "skipped": [
            {"file": file.removeprefix(f"{corpus.name}/"), "pieces": pieces(reason)}
            for file, reason in corpus.skipped[:_SKIPPED_SHOWN]
        ],
        "skippedCount": len(corpus.skipped),
    }
