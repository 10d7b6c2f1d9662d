"""Word, OpenDocument and EPUB files: zips of XML, read as streams."""

import posixpath
import re
from collections.abc import Callable, Iterator
from unicodedata import normalize
from urllib.parse import unquote
from zipfile import ZipFile

from kbopt.reading.archives import open_entry
from kbopt.reading.decoding import Text
from kbopt.reading.formats.escapes import unescaped
from kbopt.reading.formats.html import html_text
from kbopt.reading.formats.pieces import Pieces
from kbopt.reading.formats.xml import Handler, parse
from kbopt.reading.refusals import Unreadable
from kbopt.reading.streams import Meter
from kbopt.reading.typed import Typed

_WORD_BODY = re.compile(r"word/document\d*\.xml")
_WORD_PART = re.compile(r"word/(document|footnotes|endnotes|comments|header|footer)\d*\.xml")
_WORD_CHARACTERS = {
    **dict.fromkeys(("p", "tab", "ptab", "br", "cr", "sym"), "\n"),
    "noBreakHyphen": "-",
    "softHyphen": "\u00ad",
}
_OPEN_DOCUMENT = "application/vnd.oasis.opendocument."
_SPREADSHEET = "a spreadsheet, which is not read; save it as CSV UTF-8"
_SLIDES = "a presentation or a drawing, which is not read; save its text as .docx or as plain text"


class Word(Handler):
    """The text with every tracked change accepted. A text box is stored twice, the second time as a fallback."""

    unseen = frozenset({"del", "moveFrom", "Fallback"})
    _in_text = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._in_text = name == "t"
        if name in _WORD_CHARACTERS:
            self.found.append(_WORD_CHARACTERS[name])
        elif name == "altChunk":
            raise Unreadable("holds text that Word has yet to import; open it in Word and save it again")

    def end(self, name: str) -> None:
        self._in_text = False
        if name == "p":
            self.found.append("\n")

    def text(self, text: str) -> None:
        if self._in_text:
            self.found.append(text)


class OpenDocument(Handler):
    unseen = frozenset(
        {"tracked-changes", "note-citation", "creator", "creator-initials", "date", "binary-data", "table-of-content"}
    )
    _paragraphs_open = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._paragraphs_open += name in ("p", "h")
        if name in ("p", "h", "s", "tab", "line-break", "frame"):
            self.found.append("\n")

    def end(self, name: str) -> None:
        if name in ("p", "h"):
            self._paragraphs_open -= 1
            self.found.append("\n")

    def text(self, text: str) -> None:
        if self._paragraphs_open:
            self.found.append(text)


class _Elements(Handler):
    """The attributes of a book's index files, by element."""

    def __init__(self, pieces: Pieces) -> None:
        super().__init__()
        self.named: dict[str, list[dict[str, str]]] = {"rootfile": [], "item": [], "itemref": [], "CipherReference": []}
        "".join(parse(pieces, self))

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name in self.named:
            self.named[name].append(attributes)


def document_text(archive: ZipFile, meter: Meter) -> Typed | None:
    """None for an ordinary zip."""
    names = {normalize("NFC", entry.filename): entry for entry in archive.infolist()}  # macOS may take آ apart.

    def part(name: str) -> Iterator[str]:
        if not (entry := names.get(normalize("NFC", name))):
            raise Unreadable("damaged: one of its parts is missing; get a whole copy")
        with open_entry(archive, entry) as file:
            yield from Text(meter.inner(file).chunks())

    mimetype = next(part("mimetype"), "").strip() if "mimetype" in names else ""
    if any(map(_WORD_BODY.fullmatch, names)):
        return Typed(
            "Word", unescaped(text for name in filter(_WORD_PART.fullmatch, names) for text in Word.read(part(name)))
        )
    if mimetype.startswith(_OPEN_DOCUMENT + "spreadsheet") or names.keys() & {"xl/workbook.xml", "xl/workbook.bin"}:
        raise Unreadable(_SPREADSHEET)
    if mimetype.startswith(_OPEN_DOCUMENT + "text"):
        if "META-INF/manifest.xml" in names and any("encryption-data" in t for t in part("META-INF/manifest.xml")):
            raise Unreadable("locked with a password; save it without one")
        parts = ["content.xml", *(names.keys() & {"styles.xml"})]
        return Typed("OpenDocument", unescaped(text for name in parts for text in OpenDocument.read(part(name))))
    if mimetype.startswith(_OPEN_DOCUMENT) or "ppt/presentation.xml" in names:
        raise Unreadable(_SLIDES)
    if "META-INF/container.xml" in names:
        return Typed("EPUB", unescaped(_book_text(part, has_locks="META-INF/encryption.xml" in names)))
    return None


def _book_text(part: Callable[[str], Pieces], *, has_locks: bool) -> Iterator[str]:
    """The chapters, without the table of contents, which repeats their headings."""
    locks = _Elements(part("META-INF/encryption.xml")).named["CipherReference"] if has_locks else []
    locked = {unquote(lock.get("URI", "")) for lock in locks}
    for root in _Elements(part("META-INF/container.xml")).named["rootfile"][:1]:
        path = root.get("full-path", "")
        package = _Elements(part(path)).named
        items = {item.get("id"): item for item in package["item"]}
        for item_id in dict.fromkeys(reference.get("idref") for reference in package["itemref"]):
            item = items.get(item_id, {})
            name = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href", ""))))
            if name in locked:
                raise Unreadable("locked by DRM; give a copy that is not")
            if "nav" not in item.get("properties", "").split() and not item.get("media-type", "").startswith("image"):
                yield from html_text(part(name))
                yield "\n"
