"""Formats that people also open as plain text: subtitles and CSV."""

import csv
import re
import warnings
from collections.abc import Iterator
from html import unescape

from kbopt.reading import limits
from kbopt.reading.formats.pieces import NON_ASCII_LETTER, Pieces, lines, take
from kbopt.reading.refusals import Unreadable

_VTT_NOT_CUES = re.compile(r"^(?:NOTE|STYLE|REGION)\b.*\n(?:.+\n)*|(?<=\n\n).+\n(?=.*-->)", re.MULTILINE)
_CUE_TAG = re.compile(r"</?[a-zA-Z\d][^<>\n]*>")
_UNCLOSED = re.compile(r"<|\{(?![^{}\n]*\})")


def subtitle_text(pieces: Pieces, kind: str) -> Iterator[str]:
    import pysubs2

    whole = take(lines(pieces), limits.SUBTITLE_CHARACTERS + 1)
    if len(whole) > limits.SUBTITLE_CHARACTERS:
        raise Unreadable(f"subtitles of over {limits.SUBTITLE_CHARACTERS:,} characters; give one file a film")
    source = _UNCLOSED.sub(" ", _CUE_TAG.sub("", whole.replace("\ufeff", "").lstrip()))
    # The parser would drop text that is outside a cue.
    if kind == "srt":
        source = "00:00:00,000 --> 00:00:00,000\n" + source
    elif kind == "microdvd":
        source = re.sub(r"(?m)^(?!\{\d+\}\{\d+\})", "{0}{0}", source)
    elif kind == "ass":
        for line in source.partition("[Events]")[2].partition("\n[")[0].splitlines():
            if NON_ASCII_LETTER.search(line) and not line.lstrip().startswith(("Dialogue:", "Comment:", ";")):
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


def csv_rows(pieces: Pieces, head: str) -> Iterator[list[str]]:
    """A wrong guess of the separator loses no letter, since each of them ends a word anyway."""
    rows = [row for row in head.splitlines()[:20] if row.strip()]
    # Excel separates with ؛ where Windows is set to Persian, but so does prose: it must be the same in every row.
    is_persian = len(rows) > 1 and "؛" in rows[0] and len({row.count("؛") for row in rows}) == 1
    csv.field_size_limit(max(csv.field_size_limit(), limits.VALUE_CHARACTERS))
    try:
        yield from csv.reader(lines(pieces), delimiter="؛" if is_persian else max(",;\t|", key=head.count))
    except csv.Error as error:
        raise Unreadable(f"not valid CSV ({error}); look for a quotation mark that is never closed") from error
