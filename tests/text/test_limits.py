"""Each limit, lowered so that a small file passes it. benchmarks/reading_limits.py tries them at their real sizes."""

import gzip

import pytest

from kbopt.errors import InputError
from kbopt.reading import limits
from kbopt.text.corpus import load_corpus
from tests.text.samples import SRT, TEXT, zipped

LONG = "سلام " * 200_000


def layered(layers):
    return gzip.compress(layered(layers - 1)) if layers else TEXT.encode()


def chat(attached):
    """The survey of the first records stops short of the last."""
    message = '{"from": "a", "text": "سلام", "files": %s}'
    return f"[{', '.join([message % 0] * 2000)}, {message % attached}]"


CASES = {
    "string.json": (f'["{LONG}"]', "VALUE_CHARACTERS", 1000, "a value of over"),
    "row.csv": (LONG, "VALUE_CHARACTERS", 1000, "a line of over"),
    "script.html": (f"<html>سلام<script>{LONG}</script>{TEXT}", "VALUE_CHARACTERS", 1000, "script of over"),
    "tag.xml": (f'<a b="{LONG}">{TEXT}</a>', "VALUE_CHARACTERS", 1000, "a tag or comment of over"),
    "page.xml": (f"<mediawiki><page><text>{TEXT}</text></page></mediawiki>", "VALUE_CHARACTERS", 1000, "a page of"),
    "film.srt": (SRT, "SUBTITLE_CHARACTERS", 1000, "subtitles of over"),
    "deep.json": ("[" * 50 + '"سلام"' + "]" * 50, "NESTING", 49, "levels deep"),
    "deep-message.json": (chat("[" * 50 + "]" * 50), "NESTING", 49, "levels deep"),
    "long-message.json": (chat("[" + "0," * 100 + "0]"), "VALUE_CHARACTERS", 1000, "a message of over"),
    "deep.xml": ("<a>" * 50 + "سلام" + "</a>" * 50, "NESTING", 49, "levels deep"),
    "layers.gz": (layered(limits.LAYERS), "LAYERS", limits.LAYERS - 1, "layers deep"),
    "members.zip": (zipped({"a": TEXT, "b.zip": zipped({"c": TEXT})}), "MEMBERS", 2, "over 2 files"),
    "bomb.gz": (gzip.compress(LONG.encode()), "FREE_BYTES", 0, "times its size"),
    "bomb.zip": (zipped({"a": TEXT, "b": LONG * 2}), "FREE_BYTES", 0, "times its size"),
    "inner.zip": (zipped({"a.zip": zipped({"b": TEXT})}), "PIPED_ZIP_BYTES", 100, "in a pipe or an archive"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_file_is_read_within_a_limit_and_refused_past_it(write, monkeypatch, name):
    content, limit, lowered, cause = CASES[name]
    path = write(name, content)
    assert load_corpus(path).counts.letter_total > 0
    monkeypatch.setattr(limits, limit, lowered)
    with pytest.raises(InputError, match=cause):
        load_corpus(path)
