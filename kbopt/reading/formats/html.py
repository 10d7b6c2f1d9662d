"""The text of a web page, as a reader sees it."""

import re
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser

from kbopt.reading.formats.pieces import NON_ASCII_LETTER, Pieces, batches, drain
from kbopt.reading.refusals import Unreadable

# These can stand inside a word. Every other tag ends one.
_INLINE = {
    *("a", "abbr", "b", "bdi", "bdo", "big", "cite", "code", "data", "del", "dfn", "em", "font", "i", "ins", "kbd"),
    *("mark", "nobr", "s", "samp", "small", "span", "strike", "strong", "time", "tt", "u", "var", "wbr"),
}
_UNSEEN = {"script", "style", "template", "noscript", "title"}
# Messages hold a quotation, and the name of one who is mentioned, in elements of their own.
_TAG = re.compile(r"<(quote|mx-reply|at|script|style)\b(?:[^<]++|<(?!/?\1\b))*+</\1>|</?([a-zA-Z][\w:-]*+)[^<>]*+>")


class Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []
        self.unseen: str | None = None
        self._depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self.unseen is None and tag in _UNSEEN:
            self.unseen = tag
        if tag == self.unseen:
            self._depth += 1
        elif self.unseen is None and tag not in _INLINE:
            self.found.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag == self.unseen:
            self._depth -= 1
            self.unseen = tag if self._depth else None
        elif self.unseen is None and tag not in _INLINE:
            self.found.append("\n")

    def handle_data(self, data: str) -> None:
        if self.unseen is None:
            self.found.append(data)

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.handle_data(data.removeprefix("CDATA["))


def without_tags(fragment: str) -> str:
    """For a string among other data, which need not be sound HTML and is too short to be worth a parser."""
    return unescape(_TAG.sub(lambda tag: "" if (tag[2] or "").lower() in _INLINE else "\n", fragment))


def html_text(pieces: Pieces) -> Iterator[str]:
    return read_page(Page(), pieces)


def read_page(page: Page, pieces: Pieces) -> Iterator[str]:
    try:
        for batch in batches(pieces, lambda: len(page.rawdata), "a tag, comment or script"):
            page.feed(batch)
            yield drain(page.found)
        # Not `close`, which takes quadratic time over an unfinished tag and gives it out as text.
        page.feed("\n")
    except AssertionError as error:
        raise Unreadable(f"not valid HTML at line {page.getpos()[0]}; save its text as plain text") from error
    if page.unseen or NON_ASCII_LETTER.search(page.rawdata):
        raise Unreadable(f"ends inside a {page.unseen or 'tag or comment'} that is never closed; get a whole copy")
    yield drain(page.found)
