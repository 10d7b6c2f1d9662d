"""One file to counts, through every layer that it is packed in, or to the reason why it gives none."""

import re
from collections.abc import Callable, Iterable

from kbopt.reading import archives, limits
from kbopt.reading.decoding import Text
from kbopt.reading.formats.documents import document_text
from kbopt.reading.formats.recognition import read_typed
from kbopt.reading.refusals import Hidden, NoText, TooLarge, Unreadable
from kbopt.reading.streams import Binary, Meter, Stream
from kbopt.reading.typed import Typed
from kbopt.text.counting import count_pieces
from kbopt.text.plausibility import fault
from kbopt.text.saved import is_saved_counts
from kbopt.text.tally import Tally
from kbopt.text.total import Reading, Total, left_out, why_empty

_SUFFIX = re.compile(r"(\.[^./]+)(?:\.gz|\.bz2|\.xz)*$", re.IGNORECASE)


def read_file(file: Binary, name: str, reading: Reading, position: int, on_bytes: Callable[[int], None]) -> Total:
    """Count a file that is shown as `name` and comes after `position` symbols, or raise `Unreadable`.

    `on_bytes` hears how much of it has been read.
    """
    meter = Meter(on_bytes)
    with archives.damage_refused():
        return _Reader(reading, meter).read(meter.outermost(file), name, position, 0)


class _Reader:
    def __init__(self, reading: Reading, meter: Meter) -> None:
        self._alphabet, self._encoding, self._choices = reading
        self._meter = meter

    def read(self, stream: Stream, name: str, position: int, layers: int) -> Total:
        if layers > limits.LAYERS:
            raise TooLarge(f"packed over {limits.LAYERS} layers deep; unpack it first")
        if archives.is_tar(stream.head):
            return self._members(archives.tar_members(stream, self._meter), name, position, layers)
        if decompress := archives.decompressor(stream.head):
            with decompress(stream) as file:
                return self.read(self._meter.inner(file), name, position, layers + 1)
        if archives.is_zip(stream.head):
            with archives.open_zip(stream, self._meter) as archive:
                if document := document_text(archive, self._meter):
                    return self._count(Typed(*document), position)
                return self._members(archives.zip_members(archive), name, position, layers)
        return self._text(stream, name, position)

    def _members(self, members: Iterable[archives.Member], name: str, position: int, layers: int) -> Total:
        total = Total(Tally(self._alphabet))
        for member in members:
            shown = f"{name}/{member.name.removeprefix('./')}"
            try:
                if archives.is_hidden(member.name):
                    raise Hidden
                with archives.damage_refused(), member.open() as file:
                    total.add(self.read(self._meter.inner(file), shown, position + total.symbols, layers + 1))
            except TooLarge:
                raise
            except Unreadable as error:
                total.skipped.append(left_out(shown, error))
        if not total.formats:
            raise why_empty("archive", total.skipped, self._alphabet)
        return total

    def _text(self, stream: Stream, name: str, position: int) -> Total:
        if not stream.head:
            raise NoText(f"holds no {self._alphabet.its_text}; it is empty")
        archives.refuse_other_formats(stream.head)
        if is_saved_counts(stream.head):
            # In a folder, they are most often that folder's own, and would count its text twice.
            raise Unreadable("holds saved counts, not text; give the file by its own name to use them")
        text = Text(stream.chunks(), self._encoding)
        suffix = found[1].lower() if (found := _SUFFIX.search(name)) else ""
        total = self._count(read_typed(text, suffix, self._choices), position, text)
        total.undecodable_bytes = text.undecodable_bytes
        return total

    def _count(self, typed: Typed, position: int, text: Text | None = None) -> Total:
        total = count_pieces(typed.pieces, self._alphabet, position)
        total.formats[typed.format], total.senders = 1, typed.senders
        reason = fault(total.tally.pairs(), total.characters, self._alphabet, is_guessed=bool(text and text.is_guessed))
        if isinstance(reason, NoText) and typed.senders.left_out:
            # A chat is sound even if the chosen senders have little or no part in it.
            return Total(Tally(self._alphabet), formats=total.formats, senders=total.senders)
        if isinstance(reason, NoText) and text and text.named:
            raise NoText(f"holds no {self._alphabet.its_text}; check that it is in {text.named}, and check `standard`")
        if reason:
            raise reason
        return total
