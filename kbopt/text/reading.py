"""One file to counts, through every layer that it is packed in, or to the reason why it gives none."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

from kbopt.reading import archives, limits
from kbopt.reading.decoding import Text, Unreadable
from kbopt.reading.folders import HIDDEN
from kbopt.reading.formats.documents import document_text
from kbopt.reading.formats.pieces import Pieces
from kbopt.reading.formats.recognition import typed_text
from kbopt.reading.streams import Binary, Meter, Stream, TooLarge
from kbopt.text.counting import count_characters
from kbopt.text.plausibility import fault
from kbopt.text.saved import is_saved_counts
from kbopt.text.total import Skipped, Total

_COMPRESSED = (".gz", ".bz2", ".xz")


def read_file(file: Binary, name: str, encoding: str | None, on_bytes: Callable[[int], None]) -> Total:
    """Count a file that is shown as `name`, or raise `Unreadable`. `on_bytes` hears how much of it has been read."""
    meter = Meter(on_bytes)
    with archives.damage_refused():
        return _Reader(encoding, meter).read(meter.outermost(file), name, 0)


class _Reader:
    def __init__(self, encoding: str | None, meter: Meter) -> None:
        self._encoding, self._meter = encoding, meter

    def read(self, stream: Stream, name: str, layers: int) -> Total:
        if layers > limits.LAYERS:
            raise TooLarge(f"packed over {limits.LAYERS} layers deep; unpack it first")
        if archives.is_tar(stream.head):
            return self._members(archives.tar_members(stream, self._meter), name, layers)
        if decompress := archives.decompressor(stream.head):
            with decompress(stream) as file:
                return self.read(self._meter.inner(file), name, layers + 1)
        if archives.is_zip(stream.head):
            with archives.open_zip(stream, self._meter) as archive:
                if document := document_text(archive, self._meter):
                    return _count(*document)
                return self._members(archives.zip_members(archive), name, layers)
        return self._text(stream, name)

    def _members(self, members: Iterable[archives.Member], name: str, layers: int) -> Total:
        total = Total()
        for member in members:
            shown = f"{name}/{member.name.removeprefix('./')}"
            try:
                if archives.is_hidden(member.name):
                    raise Unreadable(HIDDEN)
                with archives.damage_refused(), member.open() as file:
                    total.add(self.read(self._meter.inner(file), shown, layers + 1))
            except TooLarge:
                raise
            except Unreadable as error:
                total.skipped.append(Skipped(shown, str(error)))
        if not total.formats:
            raise Unreadable(total.why_empty("archive"))
        return total

    def _text(self, stream: Stream, name: str) -> Total:
        if not stream.head:
            raise Unreadable("holds no Persian text; it is empty")
        archives.refuse_other_formats(stream.head)
        if is_saved_counts(stream.head):
            # In a folder, they are most often that folder's own, and would count its text twice.
            raise Unreadable("holds saved counts, not text; give the file by its own name to use them")
        text = Text(stream.chunks(), self._encoding)
        suffixes = [suffix for suffix in PurePosixPath(name.lower()).suffixes if suffix not in _COMPRESSED]
        return _count(*typed_text(text, "".join(suffixes[-1:])), text)


def _count(format_name: str, pieces: Pieces, text: Text | None = None) -> Total:
    counts, held_out, characters = count_characters(pieces)
    named, detected = (text.named, text.detected) if text else (None, None)
    if reason := fault(counts, characters, guessed_1256=detected in ("cp1256", "windows-1256")):
        if named and reason.startswith("holds no"):
            reason = f"holds no Persian text; check that it is in {named}"
        raise Unreadable(reason)
    undecodable_bytes = text.undecodable_bytes if text else 0
    return Total(counts.trigrams, held_out.trigrams, characters, Counter([format_name]), [], undecodable_bytes)
