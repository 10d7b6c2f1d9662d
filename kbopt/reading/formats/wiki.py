"""The prose of the articles in a MediaWiki dump. Templates and categories repeat the same few words on every page."""

import re
from collections.abc import Iterator
from html import unescape

from kbopt.reading import limits
from kbopt.reading.formats.pieces import Pieces, drain
from kbopt.reading.formats.xml import Handler, parse

# No pattern looks past the next opening of its own kind, so markup that is never closed costs linear time.
_NOTES = re.compile(
    r"<!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->"
    r"|<(ref|math|gallery|syntaxhighlight|timeline)\b[^<>]*+(?<!/)>(?:[^<]++|<(?!/?\1\b))*+</\1>"
)
_BRACKETS = re.compile(r"(\{\{|\}\}|\[\[|\]\])")
_CLOSING = {"{{": "}}", "[[": "]]"}
_NOT_PROSE = re.compile(r"\s*(?:رده|پرونده|تصویر|category|file|image|[a-z]{2,3})\s*:", re.IGNORECASE)
_GAPS = re.compile(r"https?://[^\s\]]*|</?[a-zA-Z][^<>]*+>|^[:*#;!]+|^\{?\|-.*|^\{\|.*|!!", re.MULTILINE)
_DEEPEST = 40  # MediaWiki itself expands templates little deeper.


class _Articles(Handler):
    def __init__(self) -> None:
        super().__init__()
        self._element, self._is_article = "", True
        self._namespace: list[str] = []
        self._source: list[str] = []
        self._length = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._element = name
        if name == "redirect":
            self._is_article = False
        elif name == "text":  # Of a page's revisions, the last one stands.
            self._source, self._length = [], 0

    def end(self, name: str) -> None:
        self._element = ""
        if name == "ns" and drain(self._namespace).strip() != "0":
            self._is_article = False
        elif name == "page":
            self.found.append(prose(drain(self._source)) + "\n")
            self._is_article = True

    def text(self, text: str) -> None:
        if self._element == "ns":
            self._namespace.append(text)
        elif self._element == "text" and self._is_article:
            self._source.append(text)
            self._length += len(text)
            limits.check_value(self._length, "a page")


def wiki_text(pieces: Pieces) -> Iterator[str]:
    return parse(pieces, _Articles())


def prose(source: str) -> str:
    """Wikitext without its templates, footnotes, pictures and categories, and with each link as it is shown."""
    parts: list[str] = []
    opened: list[tuple[str, int]] = []
    for part in _BRACKETS.split(_NOTES.sub("", source)):
        if part in _CLOSING and len(opened) < _DEEPEST:
            opened.append((_CLOSING[part], len(parts)))
        elif opened and part == opened[-1][0]:
            start = opened.pop()[1]
            inside = "".join(parts[start:])
            parts[start:] = [" " if part == "}}" or _NOT_PROSE.match(inside) else inside.rpartition("|")[2]]
        else:
            parts.append(part)
    return unescape(_GAPS.sub(" ", "".join(parts).replace("'''", "").replace("''", "")))
