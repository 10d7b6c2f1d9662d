"""Formats that people also open as plain text: subtitles, Markdown, CSV and WhatsApp's export."""

import csv
import re
import warnings
from collections.abc import Iterator
from html import unescape

from kbopt.text import limits
from kbopt.text.decoding import Unreadable
from kbopt.text.formats.html import html_text
from kbopt.text.formats.pieces import ARABIC_SCRIPT, Pieces, field, lines

_MARKDOWN_BATCH, _MARKDOWN_LINE = 2**16, 2**15
_VTT_NOT_CUES = re.compile(r"^(?:NOTE|STYLE|REGION)\b.*\n(?:.+\n)*|(?<=\n\n).+\n(?=.*-->)", re.MULTILINE)
_CUE_TAG = re.compile(r"</?[a-zA-Z\d][^<>\n]*>")
_UNCLOSED = re.compile(r"<|\{(?![^{}\n]*\})")
_MARKS = "[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]*+"
_DATE = rf"\d{{1,4}}{_MARKS}[./-]\d\d?{_MARKS}[./-]\d{{1,4}}"
_TIME = r"\d\d?[:.]\d\d[^\]\n-]{0,20}?"
# Android writes "date, time - name: text" and iOS "[date, time] name: text". Notices have no name.
_WHATSAPP = re.compile(
    rf"{_MARKS}(\[)?{_MARKS}{_DATE}[,،]?{_MARKS} {_MARKS}{_TIME}(?(1)\]| -) (?P<name>[^:\n]{{1,80}}:\s)?"
)
_NAME_WORDS = 4
_WHATSAPP_NOTE = re.compile(r"<[^<>]*>\s*$|\u200e<.*")


def subtitle_text(pieces: Pieces, kind: str) -> Iterator[str]:
    import pysubs2

    whole, length = [], 0
    for line in lines(pieces):
        whole.append(line)
        length += len(line)
        if length > limits.SUBTITLE_CHARACTERS:
            raise Unreadable(f"subtitles of over {limits.SUBTITLE_CHARACTERS:,} characters; give one file a film")
    source = _UNCLOSED.sub(" ", _CUE_TAG.sub("", "".join(whole).replace("\ufeff", "").lstrip()))
    # The parser would drop text that is outside a cue.
    if kind == "srt":
        source = "00:00:00,000 --> 00:00:00,000\n" + source
    elif kind == "microdvd":
        source = re.sub(r"(?m)^(?!\{\d+\}\{\d+\})", "{0}{0}", source)
    elif kind == "ass":
        for line in source.partition("[Events]")[2].partition("\n[")[0].splitlines():
            if ARABIC_SCRIPT.search(line) and not line.lstrip().startswith(("Dialogue:", "Comment:", ";")):
                raise Unreadable("subtitles with text outside a Dialogue line; save them again as .srt")
    elif kind == "vtt":
        source = _VTT_NOT_CUES.sub("", source)
    try:
        with warnings.catch_warnings(action="ignore"):
            cues = pysubs2.SSAFile.from_string(re.sub(r"\n\s+", "\n", source), kind, fps=25)
    except (pysubs2.Pysubs2Error, ValueError, LookupError, TypeError) as error:
        raise Unreadable("not valid subtitles; save them again as .srt") from error
    for cue in cues:
        if not cue.is_comment:
            yield unescape(cue.plaintext) + "\n"


def markdown_text(pieces: Pieces) -> Iterator[str]:
    return html_text(_rendered(pieces))


def _rendered(pieces: Pieces) -> Iterator[str]:
    """Markdown as HTML, some paragraphs at a time."""
    from markdown_it import MarkdownIt

    render = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render
    batch: list[str] = []
    length = 0
    for line in lines(pieces):
        # The parser takes quadratic time over one line, and one this long is an embedded picture or unwrapped prose.
        is_long = len(line) > _MARKDOWN_LINE
        if is_long or length > _MARKDOWN_BATCH * (1 if line.isspace() else 4):
            yield render("".join(batch))
            batch, length = [], 0
        if is_long:
            yield line
        else:
            batch.append(line)
            length += len(line)
    yield render("".join(batch))


def csv_text(pieces: Pieces, head: str) -> Iterator[str]:
    """A wrong guess of the separator loses no letter, since each of them ends a word anyway."""
    rows = [row for row in head.splitlines()[:20] if row.strip()]
    # Excel separates with ؛ where Windows is set to Persian, but so does prose: it must be the same in every row.
    is_persian = len(rows) > 1 and "؛" in rows[0] and len({row.count("؛") for row in rows}) == 1
    csv.field_size_limit(max(csv.field_size_limit(), limits.VALUE_CHARACTERS))
    try:
        for row in csv.reader(lines(pieces), delimiter="؛" if is_persian else max(",;\t|", key=head.count)):
            yield "".join(map(field, row))
    except csv.Error as error:
        raise Unreadable(f"not valid CSV ({error}); look for a quotation mark that is never closed") from error


def is_whatsapp(head: str) -> bool:
    """Whether it is made of time stamps that are mostly followed by a name, which those of a diary are not."""
    rows = [row for row in head.splitlines() if row.strip()]
    stamps = [stamp for row in rows if (stamp := _WHATSAPP.match(row))]
    named = sum(0 < len((stamp["name"] or "").split()) <= _NAME_WORDS for stamp in stamps)
    return named >= max(2, len(stamps) / 3) and bool(_WHATSAPP.match(head) or 3 * len(stamps) >= len(rows))


def whatsapp_text(pieces: Pieces) -> Iterator[str]:
    for line in lines(pieces):
        if not (stamp := _WHATSAPP.match(line)):
            yield line
        elif stamp["name"]:
            message = line[stamp.end() :]
            # iOS marks what it wrote itself, such as "image omitted", with a left-to-right mark.
            if not (stamp[1] and message.startswith("\u200e")):
                yield _WHATSAPP_NOTE.sub("\n", message)
