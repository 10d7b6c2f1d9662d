"""A corpus: the counts of files, folders, standard input, saved counts and built-in counts, added up."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from kbopt.errors import InputError
from kbopt.files import Source, one_line, write_file
from kbopt.reading.refusals import AlreadyRead, NoText, Unreadable
from kbopt.reading.senders import Senders
from kbopt.reading.typed import Choices, Typed
from kbopt.text.alphabet import PERSIAN, Alphabet
from kbopt.text.counts import Counts
from kbopt.text.loading import Loader
from kbopt.text.saved import (
    HEAD_BYTES,
    MAX_TOTAL,
    builtin_counts,
    format_counts,
    is_saved_counts,
    read_builtin,
    read_counts,
)
from kbopt.text.saved import builtin_path as builtin_path
from kbopt.text.tally import Tally
from kbopt.text.total import Total

DEFAULT_CORPUS = "general"
BUILTIN_CORPORA = (DEFAULT_CORPUS, "news", "wiki", "talk", "tech", "poetry", "mixed")
STANDARD_INPUT = "-"
TRUSTED_LETTERS = 40_000
"""With fewer, chance alone can move the count of a letter with a share of 1% by more than a tenth."""

_NAMES_SHOWN = 4

type Progress = Callable[[str], None]


class Skipped(NamedTuple):
    file: str
    """The path from the folder or archive that was given, its own name included."""
    reason: str


@dataclass(frozen=True)
class Corpus:
    name: str
    """Built-in names and base names, never a full path: it goes into files that people share."""
    counts: Counts
    folds: tuple[Counts, ...] = ()
    """About a fifth of `counts`, in up to five parts that share no run of text. A very short text has none."""
    skipped: tuple[Skipped, ...] = ()
    undecodable_bytes: int = 0
    """Bytes left out because they are not in the encoding that the user named."""
    characters: Counter[str] = field(default_factory=Counter, compare=False, repr=False)
    """The characters of the raw text, before any folding. Saved counts bring none."""
    stand_ins: Counter[str] = field(default_factory=Counter, compare=False, repr=False)
    """How many of those characters were counted as half-spaces."""
    formats: Counter[str] = field(default_factory=Counter, compare=False, repr=False)
    """How many files of each format were counted."""
    senders: Senders = field(default_factory=Senders, compare=False, repr=False)
    sources: tuple[Path, ...] = field(default=(), compare=False, repr=False)
    """The files and folders that were named, which no output may replace."""

    @cached_property
    def held_out(self) -> Counts | None:
        return sum(self.folds[1:], self.folds[0]) if self.folds else None

    @property
    def is_builtin(self) -> bool:
        return self.name in BUILTIN_CORPORA and self.counts == builtin_counts(self.name)

    @property
    def is_too_small(self) -> bool:
        return self.counts.letter_total < TRUSTED_LETTERS


def load_corpus(
    *sources: Source,
    alphabet: Alphabet = PERSIAN,
    encoding: str | None = None,
    senders: Iterable[str] = (),
    word_lists: bool = True,
    progress: Progress | None = None,
) -> Corpus:
    """Count and add up files, folders, "-", saved counts and built-in names; with no source, `general`.

    A built-in name wins over a file of that name, which "./name" or a `Path` still reaches. A source that gives no
    counts is an `InputError`; such a file inside a folder or an archive is listed in `skipped`. Text that is reached
    twice is counted once, while saved and built-in counts are added as often as they are named. `senders` says whose
    messages count in a chat, and `word_lists` whether the words of a frequency list count as often as it says.
    """
    choices = Choices((senders,) if isinstance(senders, str) else tuple(senders), word_lists, encoding)
    return read_corpus(sources or (DEFAULT_CORPUS,), Loader(alphabet, choices, progress))


def read_corpus(sources: Sequence[Source], loader: Loader) -> Corpus:
    paths = [source for source in sources if source not in (*BUILTIN_CORPORA, STANDARD_INPUT)]
    for source in paths:
        if not os.path.lexists(source):
            raise _refusal(source, f"no such file; give a file, a folder or one of {', '.join(BUILTIN_CORPORA)}")

    names = [_name(source) for source in sources]
    if len(names) > _NAMES_SHOWN:
        names[_NAMES_SHOWN - 1 :] = [f"{len(names) - _NAMES_SHOWN + 1} more"]

    alphabet, total = loader.alphabet, Total(Tally(loader.alphabet))
    for source in sources:
        try:
            if saved := _saved_path(source):
                is_builtin = source in BUILTIN_CORPORA
                counts, folds = read_builtin(str(source), alphabet) if is_builtin else read_counts(saved, alphabet)
                if counts.letter_total == 0:
                    raise NoText(f"these counts hold no {alphabet.its_text}; count the text again")
                total.tally.add_counts(counts, folds)
                total.formats["built-in counts" if is_builtin else "saved counts"] += 1
            else:
                path = None if source == STANDARD_INPUT else Path(source)
                total.add(loader.count(loader.walk.open(path, _name(source)), total.symbols))
        except AlreadyRead as reason:
            total.skipped.append((_name(source), reason))
        except Unreadable as error:
            raise _refusal(source, str(error)) from error
    total.senders.check(loader.choices.senders)

    name, (counts, folds) = " + ".join(names), total.tally.counts()
    if counts.letter_total == 0:
        raise InputError(f"{name}: the messages that count hold no {alphabet.its_text}; choose others with `senders`.")
    if counts.trigrams.sum(dtype=float) > MAX_TOTAL:
        raise InputError(f"{name}: the counts add up to more than any text's; give fewer or smaller ones.")
    skipped = tuple(Skipped(one_line(file), one_line(str(reason))) for file, reason in total.skipped)
    return Corpus(
        name,
        counts,
        folds,
        skipped,
        total.undecodable_bytes,
        total.characters,
        total.stand_ins,
        total.formats,
        total.senders,
        tuple(Path(path).absolute() for path in paths),
    )


def format_corpus(corpus: Corpus) -> str:
    """The counts and their held-out folds, exactly. No file's name and no sender's goes with them."""
    return format_counts(corpus.counts, corpus.folds)


def save_corpus(corpus: Corpus, path: Source, *, force: bool = False) -> None:
    write_file(Path(path), format_corpus(corpus), force=force)


def warm_up(sources: Iterable[Source], alphabet: Alphabet = PERSIAN) -> None:
    """Pay for imports and kernels now, if some source is raw text, so that reading can be timed alone."""
    if any(_saved_path(source) is None and (source == STANDARD_INPUT or os.path.lexists(source)) for source in sources):
        with suppress(Unreadable):
            Loader(alphabet, Choices()).count_typed(Typed("", [alphabet.letters[-1]]), 0).tally.counts()


def _saved_path(source: Source) -> Path | None:
    """Where the source's counts lie ready, if they do. A pipe is never opened, since looking would use it up."""
    if source in BUILTIN_CORPORA:
        return builtin_path(str(source))
    path = Path(source)
    try:
        if source == STANDARD_INPUT or not path.is_file():
            return None
        with path.open("rb") as file:
            return path if is_saved_counts(file.read(HEAD_BYTES)) else None
    except OSError:
        return None  # Reading it as text reports the cause.


def _name(source: Source) -> str:
    if source == STANDARD_INPUT:
        return "standard input"
    return one_line(Path(os.path.abspath(source)).name or "root")  # noqa: PTH100 (a link keeps its own name)


def _refusal(source: Source, reason: str) -> InputError:
    return InputError(one_line(f"{_name(source) if source == STANDARD_INPUT else os.fspath(source)}: {reason}."))
