"""A corpus: the counts of files, folders, standard input, saved counts and built-in counts, added up."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from kbopt.errors import InputError
from kbopt.files import DATA, Source
from kbopt.text.counts import Counts
from kbopt.text.decoding import Text, Unreadable, check_encoding
from kbopt.text.folders import cannot_read, walk
from kbopt.text.saved import HEAD_BYTES, is_saved_counts, read_counts, write_counts

DEFAULT_CORPUS = "general"
BUILTIN_CORPORA = (DEFAULT_CORPUS, "news", "wiki", "talk", "tech", "poetry", "mixed")
STANDARD_INPUT = "-"

_NAMES_SHOWN = 4
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")

type Progress = Callable[[str], None]


class Skipped(NamedTuple):
    file: str
    """The path from the folder that was given, that folder's own name included."""
    reason: str


@dataclass(frozen=True)
class Corpus:
    name: str
    """Built-in names and base names, never a full path: it goes into files that people share."""
    counts: Counts
    held_out: Counts | None = None
    """About a fifth of `counts`, in small blocks of whole words. None if the text is too short to spare any."""
    skipped: tuple[Skipped, ...] = ()
    undecodable_bytes: int = 0
    """Bytes left out because they are not in the encoding that the user named."""


def load_corpus(*sources: Source, encoding: str | None = None, progress: Progress | None = None) -> Corpus:
    """Count and add up files, folders, "-", saved counts and built-in names; with no source, `general`.

    A built-in name wins over a file of that name, which "./name" or a `Path` still reaches. A source that gives no
    counts is an `InputError`; such a file inside a folder is listed in `skipped`.
    """
    sources = sources or (DEFAULT_CORPUS,)
    if encoding is not None:
        check_encoding(encoding)
    for source in sources:
        if source not in (*BUILTIN_CORPORA, STANDARD_INPUT) and not os.path.lexists(source):
            raise _refusal(source, f"no such file; give a file, a folder or one of {', '.join(BUILTIN_CORPORA)}")

    names = [_name(source) for source in sources]
    if len(names) > _NAMES_SHOWN:
        names[_NAMES_SHOWN - 1 :] = [f"{len(names) - _NAMES_SHOWN + 1} more"]

    def parts() -> Iterator[Corpus]:
        for source in sources:
            try:
                yield _load(source, encoding, progress or (lambda _: None))
            except Unreadable as error:
                raise _refusal(source, str(error)) from error

    return _merge(" + ".join(names), parts())


def save_corpus(corpus: Corpus, path: Source, *, force: bool = False) -> None:
    """Save the counts and their held-out part, exactly. No file's name goes with them."""
    write_counts(Path(path), corpus.counts, corpus.held_out or Counts.empty(), force=force)


def warm_up(sources: Iterable[Source]) -> None:
    """Pay for imports and kernels now, if some source is raw text, so that reading can be timed alone."""
    if any(_saved_path(source) is None and (source == STANDARD_INPUT or os.path.lexists(source)) for source in sources):
        from kbopt.text.counting import count_text

        count_text(Text(["سلام".encode()]))


def builtin_path(name: str) -> Path:
    return DATA / "counts" / f"{name}.json"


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


def _load(source: Source, encoding: str | None, progress: Progress) -> Corpus:
    if saved := _saved_path(source):
        counts, held_out = read_counts(saved)
        if counts.letter_total == 0:
            raise Unreadable("these counts hold no Persian text; count the text again")
        return Corpus(_name(source), counts, held_out)
    if source != STANDARD_INPUT and os.path.isdir(source):  # noqa: PTH112 (Path.is_dir can raise)
        return _read_folder(Path(source), encoding, progress)
    return _read_file(source, encoding, progress)


def _read_folder(folder: Path, encoding: str | None, progress: Progress) -> Corpus:
    name = _name(folder)
    skipped = []

    def files() -> Iterator[Corpus]:
        for path, reason in walk(folder):
            if reason is None:
                try:
                    yield _read_file(path, encoding, progress)
                    continue
                except Unreadable as error:
                    reason = str(error)
            skipped.append(Skipped(_printable((name / path.relative_to(folder)).as_posix()), reason))

    corpus = _merge(name, files())
    if corpus.counts.letter_total == 0:
        example = "".join(f" ({file}: {reason.split(';')[0]})" for file, reason in skipped[:1])
        raise Unreadable(f"this folder holds no Persian text{example}; give a folder of Persian text files")
    return replace(corpus, skipped=tuple(skipped))


def _read_file(source: Source, encoding: str | None, progress: Progress) -> Corpus:
    from kbopt.text.reading import read_text

    name = _name(source)
    try:
        with nullcontext(sys.stdin.buffer) if source == STANDARD_INPUT else Path(source).open("rb") as file:
            counts, held_out, undecodable_bytes = read_text(
                file, encoding, lambda done: progress(f"Reading {name}: {done / 1e6:,.1f} MB")
            )
    except OSError as error:
        raise Unreadable(cannot_read(error)) from error
    return Corpus(name, counts, held_out, undecodable_bytes=undecodable_bytes)


def _merge(name: str, parts: Iterable[Corpus]) -> Corpus:
    counts = held_out = Counts.empty()
    skipped: list[Skipped] = []
    undecodable_bytes = 0
    for part in parts:
        counts += part.counts
        if part.held_out is not None:
            held_out += part.held_out
        skipped += part.skipped
        undecodable_bytes += part.undecodable_bytes
    return Corpus(name, counts, held_out if held_out.trigrams.any() else None, tuple(skipped), undecodable_bytes)


def _name(source: Source) -> str:
    if source == STANDARD_INPUT:
        return "standard input"
    return _printable(Path(os.path.abspath(source)).name or "root")  # noqa: PTH100 (a link keeps its own name)


def _refusal(source: Source, reason: str) -> InputError:
    return InputError(f"{_name(source) if source == STANDARD_INPUT else _printable(os.fspath(source))}: {reason}.")


def _printable(name: str) -> str:
    """A file's name may hold line breaks, terminal codes, and bytes that are no text at all."""
    return _UNPRINTABLE.sub("\ufffd", name)
