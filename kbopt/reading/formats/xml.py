"""XML as a stream of events, and the text of XML whose vocabulary is unknown."""

from collections.abc import Iterator
from html import unescape
from xml.parsers import expat

from kbopt.reading import limits
from kbopt.reading.formats.pieces import Pieces, batches, drain
from kbopt.reading.refusals import Unreadable

_INLINE = {"a", "b", "em", "emphasis", "font", "hi", "i", "span", "strong", "u"}


class Handler:
    """Gathers text in `found`. Elements are named without their prefix, and those in `unseen` are left out whole."""

    unseen: frozenset[str] = frozenset()

    def __init__(self) -> None:
        self.found: list[str] = []

    @classmethod
    def read(cls, pieces: Pieces) -> Iterator[str]:
        return parse(pieces, cls())

    def start(self, name: str, attributes: dict[str, str]) -> None: ...

    def end(self, name: str) -> None: ...

    def text(self, text: str) -> None: ...


def parse(pieces: Pieces, handler: Handler) -> Iterator[str]:
    depth = unseen_from = fed = 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth, unseen_from
        depth += 1
        limits.check_nesting(depth)
        if not unseen_from:
            name = name.rpartition(":")[2]
            if name in handler.unseen:
                unseen_from = depth
            else:
                handler.start(name, attributes)

    def end(name: str) -> None:
        nonlocal depth, unseen_from
        if not unseen_from:
            handler.end(name.rpartition(":")[2])
        elif unseen_from == depth:
            unseen_from = 0
        depth -= 1

    def text(text: str) -> None:
        if not unseen_from:
            handler.text(text)

    def held() -> int:
        return fed - max(0, parser.CurrentByteIndex)

    # The text is decoded already, so the encoding that it declares no longer holds. Nothing outside it is ever opened.
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text
    # People write HTML's &zwnj; and &nbsp; in XML without declaring them.
    parser.UseForeignDTD(True)
    parser.SkippedEntityHandler = lambda name, _: text(unescape(f"&{name};"))
    try:
        for batch in batches(pieces, held, "a tag or comment"):
            data = (batch if fed else batch.lstrip("\ufeff \t\r\n")).encode()
            parser.Parse(data)
            fed += len(data)
            yield drain(handler.found)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise Unreadable(f"not valid XML ({error}); mend it, or save its text as plain text") from error
    yield drain(handler.found)


class Fields(Handler):
    unseen = frozenset({"script", "style", "stylesheet", "binary"})
    _after_end = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        # Two elements side by side are two fields, even if they are called a and b.
        if name not in _INLINE or self._after_end:
            self.found.append("\n")

    def end(self, name: str) -> None:
        self._after_end = True
        if name not in _INLINE:
            self.found.append("\n")

    def text(self, text: str) -> None:
        self._after_end = False
        self.found.append(text)
