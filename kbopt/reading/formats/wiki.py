"""The prose of the articles in a MediaWiki dump. Templates and categories repeat the same few words on every page."""

import re
from collections.abc import Container
from html import unescape

from kbopt.reading import limits
from kbopt.reading.formats.pieces import drain
from kbopt.reading.formats.xml import Handler

# No pattern looks past the next opening of its own kind, so markup that is never closed costs linear time.
_NOTES = re.compile(
    r"<!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->"
    r"|<(ref|math|gallery|syntaxhighlight|timeline)\b[^<>]*+(?<!/)>(?:[^<]++|<(?!/?\1\b))*+</\1>"
)
_BRACKETS = re.compile(r"(\{\{|\}\}|\[\[|\]\])")
_CLOSING = {"{{": "}}", "[[": "]]"}
# A dump gives its own names for files and categories, under these keys, but not their aliases.
_NOT_PROSE_KEYS = ("6", "14")
_NOT_PROSE = frozenset({"category", "file", "image", "رده", "پرونده", "تصویر", "صورة"})
_PREFIX = re.compile(r"\s*+(?:[a-z]{2,3}\s*+|(?P<namespace>[^:]{1,40})):", re.IGNORECASE)  # Or else a language.
_GAPS = re.compile(r"https?://[^\s\]]*|</?[a-zA-Z][^<>]*+>|^[:*#;!]+|^\{?\|-.*|^\{\|.*|!!", re.MULTILINE)
_DEEPEST = 40  # MediaWiki itself expands templates little deeper.


class Articles(Handler):
    def __init__(self) -> None:
        super().__init__()
        self._element, self._is_article = "", True
        self._namespace: list[str] = []
        self._source: list[str] = []
        self._length = 0
        self._not_prose = set(_NOT_PROSE)

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._element = "" if name == "namespace" and attributes.get("key") not in _NOT_PROSE_KEYS else name
        if name == "redirect":
            self._is_article = False
        elif name == "text":  # Of a page's revisions, the last one stands.
            self._source, self._length = [], 0

    def end(self, name: str) -> None:
        self._element = ""
        if name == "ns" and drain(self._namespace).strip() != "0":
            self._is_article = False
        elif name == "namespace" and self._namespace:
            self._not_prose.add(drain(self._namespace).lower())
        elif name == "page":
            self.found.append(prose(drain(self._source), self._not_prose) + "\n")
            self._is_article = True

    def text(self, text: str) -> None:
        if self._element in ("ns", "namespace"):
            self._namespace.append(text)
        elif self._element == "text" and self._is_article:
            self._source.append(text)
            self._length += len(text)
            limits.check_value(self._length, "a page")


def prose(source: str, not_prose: Container[str]) -> str:
    """Wikitext without its templates, footnotes, pictures and categories, and with each link as it is shown."""
    parts: list[str] = []
    opened: list[tuple[str, int]] = []
    for part in _BRACKETS.split(_NOTES.sub("", source)):
        if part in _CLOSING and len(opened) < _DEEPEST:
            opened.append((_CLOSING[part], len(parts)))
        elif opened and part == opened[-1][0]:
            start = opened.pop()[1]
            inside = "".join(parts[start:])
            prefix = _PREFIX.match(inside)
            is_hidden = prefix and (not prefix["namespace"] or prefix["namespace"].strip().lower() in not_prose)
            parts[start:] = [" " if part == "}}" or is_hidden else inside.rpartition("|")[2]]
        else:
            parts.append(part)
    return unescape(_GAPS.sub(" ", "".join(parts).replace("'''", "").replace("''", "")))
