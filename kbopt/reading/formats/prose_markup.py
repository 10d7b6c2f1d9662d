"""Markdown and reStructuredText: prose with a little markup, and often with code."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from kbopt.reading.formats.html import html_text
from kbopt.reading.formats.pieces import Pieces, lines

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BATCH, _LONG_LINE = 2**16, 2**15
# Words in code were typed too, but of its marks only one that ends a word of a comment or a string is punctuation.
_CODE_MARK = re.compile(r"(?<![^\x00-\x7f])[.!:()-]")
# Each of these swallows all up to its end, which a sentence that only mentions it never gives.
_OPENER = re.compile(
    r"(?P<first>^[ \t]*+)?<(?:!--|\?|!\[CDATA\[|(?P<tag>script|style|template|noscript|title|textarea|pre|xmp|iframe"
    r"|noembed|noframes|plaintext)(?:\s[^<>]*+)?>(?=(?P<after>[^<\n]*+)(?P<closed></(?P=tag)>)?))",
    re.IGNORECASE | re.MULTILINE,
)
_HALF_A_TAG = re.compile(r"<(?=[!/]?[a-zA-Z]+[ \t]+[^\W\d\x00-\x7f])")
# Obsidian and wikis show [[target|these words]] alone, and a picture for ![[target]].
_WIKI_LINK = re.compile(r"!\[\[[^\[\]\n]*+\]\]|\[\[(?:[^\[\]|\n]*+\|)?([^\[\]\n]*+)\]\](?!\()")
_CLOSERS = {"<!--": "-->", "<?": "?>", "<![cdata[": "]]>"}

_REST_CODE_FOLLOWS = re.compile(r"\s*\.\. (?:code|code-block|sourcecode|math|raw)::|(?!\s*\.\. ).*::\s*$")
_REST_LITERAL = re.compile(r"``.+?``")
_REST_MARKUP = re.compile(
    r"^\s*+(?:\.\. (?:_.*|(?:\|[^|]*\| )?[\w:-]+::|\[[^\]]*\])?|(?:[-*+]|#\.|\(?\d+[.)]) )"  # What begins a block
    r"|:[a-z][a-z:+-]{0,40}:(?=`)|<[^<>]*>(?=`)"  # A role, and a link's target
    r"|(?<=\S):(?<=::)$|(?<!\S)::$"  # What announces code shows one colon, or none after a space
)


def without_code_marks(code: str) -> str:
    return _CODE_MARK.sub(" ", code)


def markdown_text(pieces: Pieces) -> Iterator[str]:
    return html_text(_rendered(pieces))


def _rendered(pieces: Pieces) -> Iterator[str]:
    """Markdown as HTML, some paragraphs at a time."""
    batch: list[str] = []
    length = 0
    for line in lines(pieces):
        # The parser takes quadratic time over one line, and one this long is an embedded picture or unwrapped prose.
        is_long = len(line) > _LONG_LINE
        if is_long or length > _BATCH * (1 if line.isspace() else 4):
            yield _render("".join(batch))
            batch, length = [], 0
        if is_long:
            yield _without_mentions(line)
        else:
            batch.append(line)
            length += len(line)
    yield _render("".join(batch))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def _render(source: str) -> str:
    parser = _parser()
    blocks = parser.parse(_without_mentions(_WIKI_LINK.sub(r"\1", source) if "[[" in source else source))
    for block in blocks:
        for token in block.children or [block]:
            if token.type in ("fence", "code_inline"):
                token.content = without_code_marks(token.content)
    return str(parser.renderer.render(blocks, parser.options, {}))


def _without_mentions(source: str) -> str:
    """An element is real if it hugs its content, or opens a block that is closed later. The rest become a space."""
    last_place = cache(source.lower().rfind)

    def judged(opener: re.Match[str]) -> str:
        if tag := opener["tag"]:
            hugs = opener["closed"] and not opener["after"].startswith(" ")
            opens_block = opener["first"] is not None and opener["after"].isascii()
            is_real = hugs or (opens_block and last_place(f"</{tag.lower()}") > opener.start())
        else:
            is_real = last_place(_CLOSERS[opener[0].lstrip().lower()]) > opener.start()
        return opener[0] if is_real else (opener["first"] or "") + " "

    return _HALF_A_TAG.sub(" ", _OPENER.sub(judged, source)) if "<" in source else source


def restructured_text(pieces: Pieces) -> Iterator[str]:
    """Line by line, since a parser would drop the text of every directive that only Sphinx knows."""
    code_beyond = None
    for line in lines(pieces):
        indent = len(line) - len(line.lstrip())
        if code_beyond is not None and (indent > code_beyond or line.isspace()):
            yield without_code_marks(line)
        else:
            code_beyond = indent if _REST_CODE_FOLLOWS.match(line) else None
            yield _REST_MARKUP.sub(" ", _REST_LITERAL.sub(lambda code: without_code_marks(code[0]), line))
