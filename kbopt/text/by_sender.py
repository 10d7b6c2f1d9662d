"""One reading of a chat, from which the counts of any of its senders can be had once its text is gone."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from kbopt.errors import InputError
from kbopt.files import Source
from kbopt.reading.formats.escapes import unescaped
from kbopt.reading.senders import sender_key
from kbopt.reading.typed import Choices, Typed
from kbopt.text.alphabet import PERSIAN, Alphabet
from kbopt.text.corpus import Corpus, Progress, read_corpus
from kbopt.text.counting import count_pieces
from kbopt.text.loading import Loader
from kbopt.text.tally import Tally
from kbopt.text.total import Total


@dataclass(frozen=True)
class BySender:
    corpus: Corpus
    """As `load_corpus` gives it with no sender chosen. Its `senders` lists the names."""
    _other_files: Tally
    _tables: dict[str, tuple[NDArray[np.intp], NDArray[np.int64]]]
    """For each sender, the cells that are not 0, and their counts. Whole tables would take 5 MB each."""

    def of(self, names: Iterable[str]) -> Corpus:
        """As `load_corpus` gives it for these `senders`, save that no trigram joins the messages of two of them."""
        if not (names := tuple(names)):
            return self.corpus
        senders, tally = self.corpus.senders.choosing(names), Tally(self.corpus.counts.alphabet)
        tally.add(self._other_files)
        for key in set(map(sender_key, names)):
            cells, numbers = self._tables[key]
            tally.tables().flat[cells] += numbers
        counts, folds = tally.counts()
        if counts.letter_total == 0:
            raise InputError(f"`senders`: their messages hold no {counts.alphabet.its_text}; choose others.")
        return replace(
            self.corpus, counts=counts, folds=folds, senders=senders, characters=Counter(), stand_ins=Counter()
        )


def load_by_sender(
    source: Source, *, alphabet: Alphabet = PERSIAN, encoding: str | None = None, progress: Progress | None = None
) -> BySender:
    """Read a file or a folder. Its messages wait in a database with no name, which leaves nothing on the disk."""
    other_files, tables, files = Tally(alphabet), {}, 0

    def keep(sender: str, text: str) -> None:
        spool.execute("INSERT INTO messages VALUES (?, ?, ?)", (sender, files, text))

    class Spooling(Loader):
        def count_typed(self, typed: Typed, position: int) -> Total:
            nonlocal files
            files += 1
            with spool:  # A file that is refused takes its messages back.
                total = super().count_typed(typed, position)
            if not (total.senders.counted or total.senders.left_out):
                other_files.add(total.tally)
            return total

    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE messages (sender, file, text)")
        corpus = read_corpus([source], Spooling(alphabet, Choices(encoding=encoding, on_message=keep), progress))
        for sender, rows in groupby(spool.execute("SELECT * FROM messages ORDER BY sender, rowid"), itemgetter(0)):
            total = Total(Tally(alphabet))
            for _, messages in groupby(rows, itemgetter(1)):
                total.add(count_pieces(unescaped(text for _, _, text in messages), alphabet, total.symbols))
            cells = np.flatnonzero(total.tally.tables() != 0)
            tables[sender] = cells, total.tally.tables().flat[cells]
    return BySender(corpus, other_files, tables)
