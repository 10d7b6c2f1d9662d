"""What a file's first bytes say that it is, and the files inside those that hold others."""

import bz2
import gzip
import io
import lzma
import re
import stat
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from itertools import chain
from typing import Any

import filetype  # type: ignore[import-untyped]

from kbopt.reading import limits
from kbopt.reading.decoding import CHUNK_BYTES
from kbopt.reading.refusals import TooLarge, Unreadable
from kbopt.reading.streams import Binary, Meter, Stream

_DECOMPRESSORS: dict[re.Pattern[bytes], Callable[[Stream], Binary]] = {
    re.compile(rb"\x1f\x8b\x08"): lambda stream: gzip.GzipFile(fileobj=stream),
    re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)"): lambda stream: io.BufferedReader(_Streams(stream, bz2.BZ2Decompressor)),
    re.compile(rb"\xfd7zXZ\0"): lambda stream: io.BufferedReader(_Streams(stream, lzma.LZMADecompressor)),
}
_REFUSED = {
    b"%PDF-": "a PDF, whose Persian often comes out reversed; give the document that it was made from",
    b"{\\rtf": "an RTF document, which is not read; save it as .docx or as plain text",
    b"BEGIN:VCARD": "a contact card, which a program wrote; give text that was typed",
    b"\xd0\xcf\x11\xe0": "an old or locked Office file (.doc, .xls, .ppt); save it as .docx or CSV with no password",
}
_OTHER_ARCHIVES = {"7z", "rar", "zst", "lz", "lz4", "Z", "cab"}
_DAMAGE = (OSError, EOFError, UnicodeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
_LINK = "a link or a device, not a file"
_SPOOL_BYTES = 2**22

type Opener = Callable[[], AbstractContextManager[Binary]]
type Members = Iterator[tuple[str, Opener]]


class _Streams(io.RawIOBase):
    """Compressed streams end to end, as in a Wikipedia dump. `bz2.open` would stop in silence at a damaged one."""

    def __init__(self, source: Stream, new: Callable[[], bz2.BZ2Decompressor | lzma.LZMADecompressor]) -> None:
        self._chunks, self._new, self._current = source.chunks(), new, new()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = b""
        while not data:
            packed = b""
            if self._current.eof:
                rest = (chunk.lstrip(b"\0") for chunk in chain([self._current.unused_data], self._chunks))
                if not (packed := next(filter(None, rest), b"")):
                    return 0
                self._current = self._new()
            elif self._current.needs_input and not (packed := next(self._chunks, b"")):
                raise EOFError
            data = self._current.decompress(packed, len(buffer))
        buffer[: len(data)] = data
        return len(data)


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\3\4", b"PK\5\6"))


def is_tar(head: bytes) -> bool:
    return head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head[:257]


def decompressor(head: bytes) -> Callable[[Stream], Binary] | None:
    return next((decompress for signature, decompress in _DECOMPRESSORS.items() if signature.match(head)), None)


def refuse_other_formats(head: bytes) -> None:
    if signature := next(filter(head.lstrip().startswith, _REFUSED), None):
        raise Unreadable(_REFUSED[signature])
    # Some signatures are short enough to begin a text, as BM does, but such a text has no zero byte.
    if b"\0" in head and (kind := filetype.guess(head)):
        if kind.extension in _OTHER_ARCHIVES:
            raise Unreadable(f"a .{kind.extension} archive, which is not read; unpack it first")
        raise Unreadable(f"not text but {kind.mime}; give a text file")


def cannot_read(error: OSError) -> Unreadable:
    return Unreadable(f"cannot be read ({error.strerror}); check its name, its permissions and the disk")


@contextmanager
def damage_refused() -> Iterator[None]:
    try:
        yield
    except NotImplementedError as error:
        raise Unreadable("packed by a method that is not read; unpack it first") from error
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.errno is not None:
            raise cannot_read(error) from error
        raise Unreadable("damaged or cut short; get a whole copy") from error


@contextmanager
def open_zip(stream: Stream, meter: Meter) -> Iterator[zipfile.ZipFile]:
    with ExitStack() as stack:
        file: Binary = stream
        if not stream.seekable():
            file = stack.enter_context(tempfile.SpooledTemporaryFile(_SPOOL_BYTES))
            for chunk in stream.chunks():
                file.write(chunk)
                if file.tell() > limits.PIPED_ZIP_BYTES:
                    raise TooLarge(
                        f"a zip of over {limits.PIPED_ZIP_BYTES / 1e9:g} GB in a pipe or an archive; give it as a file"
                    )
        try:  # Linux and macOS write names in UTF-8 without saying so.
            archive = stack.enter_context(zipfile.ZipFile(file, metadata_encoding="utf-8"))
        except UnicodeError:
            archive = stack.enter_context(zipfile.ZipFile(file))
        entries = archive.infolist()
        meter.add_members(len(entries))
        meter.expect(sum(entry.compress_size for entry in entries), sum(entry.file_size for entry in entries))
        yield archive


def open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Binary:
    if entry.flag_bits & 1:
        raise Unreadable("locked with a password; unpack it first")
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise Unreadable(_LINK)
    return archive.open(entry)


def zip_members(archive: zipfile.ZipFile) -> Members:
    for entry in archive.infolist():
        if not entry.filename.endswith("/"):
            yield entry.filename.removeprefix("./"), partial(open_entry, archive, entry)


def tar_members(stream: Stream, meter: Meter) -> Members:
    def open_member(entry: tarfile.TarInfo) -> AbstractContextManager[Binary]:
        if not entry.isfile() or (file := archive.extractfile(entry)) is None:
            raise Unreadable(_LINK)
        return nullcontext(file)

    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for entry in archive:
            meter.add_members(1)
            if not entry.isdir():
                yield entry.name.removeprefix("./"), partial(open_member, entry)
        # tarfile takes a damaged header for the end, after which there should be only padding.
        while chunk := archive.fileobj.read(CHUNK_BYTES):
            if chunk.strip(b"\0"):
                raise tarfile.ReadError
