"""From a source to its texts, through folders and every layer that they are packed in."""

import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from kbopt.files import one_line
from kbopt.reading import archives, limits
from kbopt.reading.decoding import Text
from kbopt.reading.formats.documents import document_text
from kbopt.reading.formats.recognition import read_typed
from kbopt.reading.refusals import AlreadyRead, Hidden, TooLarge, Unreadable
from kbopt.reading.streams import Meter, Stream
from kbopt.reading.typed import Choices, Typed

_SUFFIX = re.compile(r"(\.[^./]+)(?:\.gz|\.bz2|\.xz)*$", re.IGNORECASE)
_HIDDEN = re.compile(r"(?:^|/)(?:__MACOSX(?:/|$)|\.(?!\.?/))")

type Opened = AbstractContextManager[Typed | Holder]
"""A file that is open only inside a `with`. Whatever keeps it from being read leaves that block as `Unreadable`."""


class Holder(NamedTuple):
    """A folder or an archive, and the name of each file in it. They are to be read in turn."""

    kind: str
    files: Iterable[tuple[str, Opened | Unreadable]]


class Walk:
    """Opens each file once, whatever links lead to it."""

    def __init__(self, choices: Choices, progress: Callable[[str], None]) -> None:
        self._choices, self._progress = choices, progress
        self._met: set[object] = set()

    def open(self, path: Path | None, name: str) -> Opened:
        """A source that the user named, or standard input for None."""
        if stat.S_ISDIR(self._meet(path)) and path:
            return nullcontext(Holder("folder", self._files(path, name)))
        return self._file(path, name)

    def _meet(self, path: Path | None) -> int:
        """Its mode, if it is new."""
        with archives.damage_refused():
            status = path.stat() if path else None
        # Some network drives give every file the number 0.
        identity = status and path and ((status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path))
        if identity in self._met:
            raise AlreadyRead
        self._met.add(identity)
        return status.st_mode if status else 0

    def _files(self, folder: Path, name: str) -> Iterator[tuple[str, Opened | Unreadable]]:
        waiting = [(name, folder)]
        while waiting:
            shown, path = waiting.pop()
            try:
                if path is not folder and _HIDDEN.match(path.name):
                    raise Hidden
                if path is folder or stat.S_ISDIR(mode := self._meet(path)):
                    with archives.damage_refused():
                        waiting += sorted(((f"{shown}/{each.name}", each) for each in path.iterdir()), reverse=True)
                elif stat.S_ISREG(mode):
                    yield shown, self._file(path, shown)
                else:
                    raise Unreadable("a device or a pipe, not a file")
            except Unreadable as reason:
                yield shown, reason

    @contextmanager
    def _file(self, path: Path | None, name: str) -> Iterator[Typed | Holder]:
        shown = name if name.isprintable() else one_line(name)
        # Naming the buffer's size spares each file the question whether it is a terminal.
        with archives.damage_refused(), path.open("rb", 8192) if path else nullcontext(sys.stdin.buffer) as file:
            size = os.fstat(file.fileno()).st_size if path else 0
            of_size = f" of {size / 1e6:,.1f}" if size else ""
            meter = Meter(lambda done: self._progress(f"Reading {shown}: {done / 1e6:,.1f}{of_size} MB"))
            yield from self._unpacked(meter.outermost(file), name, meter, 0)

    def _unpacked(self, stream: Stream, name: str, meter: Meter, layers: int) -> Iterator[Typed | Holder]:
        """Yields once, while the layers around it are open."""

        @contextmanager
        def member(inner_name: str, open_it: archives.Opener) -> Iterator[Typed | Holder]:
            if _HIDDEN.search(inner_name):
                raise Hidden
            with archives.damage_refused(), open_it() as file:
                yield from self._unpacked(meter.inner(file), f"{name}/{inner_name}", meter, layers + 1)

        def archive(members: archives.Members) -> Holder:
            return Holder("archive", ((f"{name}/{each}", member(each, open_it)) for each, open_it in members))

        if layers > limits.LAYERS:
            raise TooLarge(f"packed over {limits.LAYERS} layers deep; unpack it first")
        if archives.is_tar(stream.head):
            yield archive(archives.tar_members(stream, meter))
        elif decompress := archives.decompressor(stream.head):
            with decompress(stream) as file:
                yield from self._unpacked(meter.inner(file), name, meter, layers + 1)
        elif archives.is_zip(stream.head):
            with archives.open_zip(stream, meter) as zipped:
                yield document_text(zipped, meter) or archive(archives.zip_members(zipped))
        else:
            archives.refuse_other_formats(stream.head)
            suffix = found[1] if (found := _SUFFIX.search(name)) else ""
            text = Text(stream.chunks(), self._choices.encoding)
            typed = read_typed(text, suffix, self._choices)
            typed.decoded = text
            yield typed
