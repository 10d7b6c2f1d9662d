"""From a source to its texts, through folders and every layer that they are packed in."""

import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Literal, NamedTuple

from kbopt.files import one_line
from kbopt.reading import archives, limits
from kbopt.reading.decoding import Text
from kbopt.reading.formats.documents import document_text
from kbopt.reading.formats.recognition import read_typed
from kbopt.reading.refusals import AlreadyRead, Hidden, TooLarge, Unreadable
from kbopt.reading.streams import Meter, Stream
from kbopt.reading.typed import EMPTY, Choices, Typed

_SUFFIX = re.compile(r"(\.[^./]+)(?:\.gz|\.bz2|\.xz)*$", re.IGNORECASE)
_HIDDEN = re.compile(r"(?:^|/)(?:__MACOSX(?:/|$)|\.(?!\.?/))")

type Opened = AbstractContextManager[Typed | Holder]
"""A file that is open only inside a `with`. Whatever keeps it from being read leaves that block as `Unreadable`."""
type Files = Iterator[tuple[str, Opened | Unreadable]]
"""Each name, and the file or the reason why it is left out. They are to be read in turn."""


class Holder(NamedTuple):
    kind: Literal["folder", "archive"]
    files: Files


class Walk:
    """Opens each file once, whatever links lead to it."""

    def __init__(self, choices: Choices, progress: Callable[[str], None]) -> None:
        self._choices, self._progress = choices, progress
        self._met: set[object] = set()

    def open(self, path: Path | None, name: str) -> Opened:
        """A source that the user named, or standard input for None."""
        with archives.damage_refused():
            is_folder = stat.S_ISDIR(self._meet(path))
        return nullcontext(Holder("folder", self._files(path, name))) if path and is_folder else self._file(path, name)

    def _meet(self, path: Path | None) -> int:
        """Its mode, if it is new."""
        mode, number, device, *_ = path.stat() if path else (0, -1, -1)
        identity = (device, number) if number else os.path.realpath(str(path))  # Some network drives number no file.
        if identity in self._met:
            raise AlreadyRead
        self._met.add(identity)
        return mode

    def _files(self, folder: Path, name: str) -> Files:
        waiting = [(name, folder)]
        while waiting:
            shown, path = waiting.pop()
            try:
                if path is not folder and _HIDDEN.match(path.name):
                    raise Hidden
                if path is folder or stat.S_ISDIR(mode := self._meet(path)):
                    waiting += sorted(((f"{shown}/{each.name}", each) for each in path.iterdir()), reverse=True)
                elif stat.S_ISREG(mode):
                    yield shown, self._file(path, shown)
                else:
                    raise Unreadable("a device or a pipe, not a file")
            except OSError as error:
                yield shown, archives.cannot_read(error)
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
        if layers > limits.LAYERS:
            raise TooLarge(f"packed over {limits.LAYERS} layers deep; unpack it first")
        if not stream.head:
            yield Typed(EMPTY)
        elif archives.is_tar(stream.head):
            yield Holder("archive", self._members(archives.tar_members(stream, meter), name, meter, layers))
        elif decompress := archives.decompressor(stream.head):
            with decompress(stream) as file:
                yield from self._unpacked(meter.inner(file), name, meter, layers + 1)
        elif archives.is_zip(stream.head):
            with archives.open_zip(stream, meter) as zipped:
                members = self._members(archives.zip_members(zipped), name, meter, layers)
                yield document_text(zipped, meter) or Holder("archive", members)
        else:
            archives.refuse_other_formats(stream.head)
            suffix = found[1] if (found := _SUFFIX.search(name)) else ""
            text = Text(stream.chunks(), self._choices.encoding)
            typed = read_typed(text, suffix, self._choices)
            typed.decoded = text
            yield typed

    def _members(self, members: archives.Members, name: str, meter: Meter, layers: int) -> Files:
        @contextmanager
        def opened(open_member: archives.Opener, shown: str) -> Iterator[Typed | Holder]:
            with archives.damage_refused(), open_member() as file:
                yield from self._unpacked(meter.inner(file), shown, meter, layers + 1)

        for member, open_member in members:
            shown = f"{name}/{member}"
            yield shown, Hidden() if _HIDDEN.search(member) else opened(open_member, shown)
