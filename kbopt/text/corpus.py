"""A corpus: the counts of files, folders, standard input, saved counts and built-in counts, added up."""

import io
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from kbopt.errors import InputError
from kbopt.files import Source, one_line
from kbopt.reading.decoding import Unreadable, check_encoding
from kbopt.reading.folders import REPEATED, Seen, cannot_read, walk
from kbopt.text.counts import Counts
from kbopt.text.saved import HEAD_BYTES, is_saved_counts, read_counts, write_counts
from kbopt.text.saved import builtin_path as builtin_path
from kbopt.text.total import Skipped as Skipped
from kbopt.text.total import Total

DEFAULT_CORPUS = "general"
BUILTIN_CORPORA = (DEFAULT_CORPUS, "news", "wiki", "talk", "tech", "poetry", "mixed")
STANDARD_INPUT = "-"
TRUSTED_LETTERS = 40_000
"""With fewer, chance alone can move the count of a letter with a share of 1% by more than a tenth."""

_NAMES_SHOWN = 4

type Progress = Callable[[str], None]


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
    characters: Counter[str] = field(default_factory=Counter, compare=False, repr=False)
    """The characters of the raw text, before any folding. Saved counts bring none."""
    formats: Counter[str] = field(default_factory=Counter, compare=False, repr=False)
    """How many files of each format were counted."""

    @property
    def is_too_small(self) -> bool:
        return self.counts.letter_total < TRUSTED_LETTERS


def load_corpus(*sources: Source, encoding: str | None = None, progress: Progress | None = None) -> Corpus:
    """Count and add up files, folders, "-", saved counts and built-in names; with no source, `general`.

    A built-in name wins over a file of that name, which "./name" or a `Path` still reaches. A source that gives no
    counts is an `InputError`; such a file inside a folder or an archive is listed in `skipped`. Text that is reached
    twice is counted once, while saved and built-in counts are added as often as they are named.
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

    total, seen = Total(), Seen()
    for number, source in enumerate(sources):
        try:
            if source == STANDARD_INPUT and source in sources[:number]:
                total.skipped.append(Skipped(_name(source), REPEATED))
            else:
                total.add(_load(source, encoding, progress or (lambda _: None), seen))
        except Unreadable as error:
            raise _refusal(source, str(error)) from error
    return Corpus(
        " + ".join(names),
        Counts(total.trigrams),
        Counts(total.held_out) if total.held_out.any() else None,
        tuple(Skipped(one_line(file), one_line(reason)) for file, reason in total.skipped),
        total.undecodable_bytes,
        total.characters,
        total.formats,
    )


def save_corpus(corpus: Corpus, path: Source, *, force: bool = False) -> None:
    """Save the counts and their held-out part, exactly. No file's name goes with them."""
    write_counts(Path(path), corpus.counts, corpus.held_out or Counts.empty(), force=force)


def warm_up(sources: Iterable[Source]) -> None:
    """Pay for imports and kernels now, if some source is raw text, so that reading can be timed alone."""
    if any(_saved_path(source) is None and (source == STANDARD_INPUT or os.path.lexists(source)) for source in sources):
        from kbopt.text.reading import read_file

        read_file(io.BytesIO("سلام".encode()), "", None, lambda _: None)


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


def _load(source: Source, encoding: str | None, progress: Progress, seen: Seen) -> Total:
    name = _name(source)
    if saved := _saved_path(source):
        counts, held_out = read_counts(saved)
        if counts.letter_total == 0:
            raise Unreadable("these counts hold no Persian text; count the text again")
        kind = "built-in counts" if source in BUILTIN_CORPORA else "saved counts"
        return Total(counts.trigrams, held_out.trigrams, formats=Counter([kind]))
    if source == STANDARD_INPUT:
        return _read_file(source, name, encoding, progress)
    try:
        if not seen.is_new(Path(source)):
            return Total(skipped=[Skipped(name, REPEATED)])
    except OSError as error:
        raise Unreadable(cannot_read(error)) from error
    if Path(source).is_dir():
        return _read_folder(Path(source), encoding, progress, seen)
    return _read_file(source, name, encoding, progress)


def _read_folder(folder: Path, encoding: str | None, progress: Progress, seen: Seen) -> Total:
    name, total = _name(folder), Total()
    follows_others = len(seen) > 1
    for path, reason in walk(folder, seen):
        shown = (name / path.relative_to(folder)).as_posix()
        if reason is None:
            try:
                total.add(_read_file(path, shown, encoding, progress))
                continue
            except Unreadable as error:
                reason = str(error)
        total.skipped.append(Skipped(shown, reason))
    if not total.formats and not (follows_others and any(reason == REPEATED for _, reason in total.skipped)):
        raise Unreadable(total.why_empty("folder"))
    return total


def _read_file(source: Source, name: str, encoding: str | None, progress: Progress) -> Total:
    from kbopt.text.reading import read_file

    shown = one_line(name)
    try:
        size = 0 if source == STANDARD_INPUT else Path(source).stat().st_size
        of_size = f" of {size / 1e6:,.1f}" if size else ""
        with nullcontext(sys.stdin.buffer) if source == STANDARD_INPUT else Path(source).open("rb") as file:
            return read_file(
                file, name, encoding, lambda done: progress(f"Reading {shown}: {done / 1e6:,.1f}{of_size} MB")
            )
    except OSError as error:
        raise Unreadable(cannot_read(error)) from error


def _name(source: Source) -> str:
    if source == STANDARD_INPUT:
        return "standard input"
    return one_line(Path(os.path.abspath(source)).name or "root")  # noqa: PTH100 (a link keeps its own name)


def _refusal(source: Source, reason: str) -> InputError:
    return InputError(one_line(f"{_name(source) if source == STANDARD_INPUT else os.fspath(source)}: {reason}."))
