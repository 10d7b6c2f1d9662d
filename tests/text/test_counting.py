import itertools
import random
import sys
import tracemalloc
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbopt.reading.decoding import Text
from kbopt.text import counting
from kbopt.text.alphabet import PERSIAN
from kbopt.text.kernel import LONGEST_SEQUENCE
from kbopt.text.spelling import spelling
from kbopt.text.tokens import END
from tests.text import oracle
from tests.text.counted import count_text

# Madda, both hamzas, other marks of their two classes, one of a third, a spacing one, and things that block.
MARKS = "\u0653\u0654\u0655\u0657\u065c\u064e\U0001d165\u034f\u0640"
TRICKY = MARKS + "اآأإیيىئوهەبك \n.a\u200b\u200c\u200d\u0f73ﻵﯾﷲﷺﹰﹱ\u200f\u00ad¬-،\r﹒"


def counts_of(text):
    return count_text([text])[0]


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("ا\u0653ب", "آب"),
        ("ا\u064e\u0653ب", "آب"),
        ("اـ\u0653ب", "اب"),
        ("مسی\u0654له مسي\u0650\u0654له", "مسئله مسئله"),
        ("ﻻﯾﻪ ﺁﺏ ﷲ", "لایه آب الله"),
        ("ده﷼ﷺبه", "ده به"),
        ("كي أإٱ ؤ ۀةە ڪھے", "کی ااا و ههه کهی"),
        ("\ufeff\u200fسلـا\u200dم\u064f\u00ad", "سلام"),
        ("  یک\u200b دو, 12 abc\r\nسه ", "یک دو سه"),
        ("می\u200fروم می\u00ad\u064e¬روم می\u202fروم", "می\u200cروم می\u200cروم می\u200cروم"),
        ("رفت\u200f. رفت¬. نه\u200f\u200cها نه\u200bx", "رفت. رفت . نه\u200cها نه"),
        ("بخوان: os.path.join(a) را. 3.5\n---\nx. ب", "بخوان: را. . ب"),
        ("- 1. سلام\n(x) بله!\n...«»", "- . سلام بله! «»"),
    ],
)
def test_spelling(typed, seen):
    assert oracle.symbols(typed) == seen
    assert count_text([typed]) == oracle.count(seen)


def test_tables_derived_from_trigrams():
    counts = counts_of("آب\u200cها، ب")
    b, h = PERSIAN.chars.index("ب"), PERSIAN.chars.index("ه")
    assert (len(PERSIAN.letters), PERSIAN.gap) == (35, 47)
    assert (counts.letter_total, counts.pair_total) == (5, 2)
    assert (counts.singles[b], counts.pairs[b, h], counts.skips[b, h], counts.skips[h, b]) == (2, 0, 1, 0)
    assert counts + counts - counts == counts != counts + counts
    assert counts.digest != (counts + counts).digest
    with pytest.raises(ValueError, match="negative"):
        counts - (counts + counts)


def test_every_order_of_marks_composes_as_in_nfc():
    for letter in "اآأإیيئىب":
        text = "".join(f"{letter}{''.join(marks)}ت" for marks in itertools.product(MARKS, repeat=3))
        assert count_text([text]) == oracle.count(text), letter


def test_every_code_point_that_is_no_ideograph_or_syllable():
    assigned = (c for c in map(chr, range(sys.maxunicode + 1)) if unicodedata.name(c, ""))
    text = "".join(
        f"ا{c}\u0653" for c in assigned if unicodedata.category(c) != "Lo" or c < "\u1000" or "ﭐ" <= c <= "ﻼ"
    )
    assert count_text([text]) == oracle.count(text)


@given(st.lists(st.text(st.sampled_from(TRICKY) | st.characters(), max_size=12), max_size=12))
def test_random_text_cut_anywhere(pieces):
    assert count_text(pieces) == oracle.count("".join(pieces))


@given(
    st.text(st.sampled_from(TRICKY) | st.characters(codec="utf-8"), max_size=40),
    st.sampled_from(["utf-8", "utf-16", "utf-16-be", "utf-32"]),
    st.lists(st.integers(0, 160)),
)
def test_random_bytes_cut_inside_characters(text, encoding, cuts):
    data = text.encode(encoding)
    chunks = [data[start:end] for start, end in itertools.pairwise([0, *sorted(cuts), len(data)])]
    assert count_text(Text(chunks, encoding)) == oracle.count(text)


@pytest.mark.parametrize("step", [1, 7, 100, 10**6])
def test_held_out_part_does_not_depend_on_chunks(step):
    text = "".join(random.Random(0).choices(TRICKY + PERSIAN.letters, k=6000)) + "ب" * 700 + " پایان"
    assert count_text(text[start : start + step] for start in range(0, len(text), step)) == oracle.count(text)


@given(st.lists(st.text(st.sampled_from("..-- ،\u200fبx\n﹒") | st.sampled_from(". ،"), max_size=9), max_size=12))
def test_more_marks_before_a_lines_first_letter_than_can_wait(pieces):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "STEP", 2)
        assert count_text(pieces) == oracle.count("".join(pieces))


@pytest.mark.parametrize(("ending", "full_stops"), [("ب", 4_000_000), ("x", 0), ("\nب", 0), ("", 0)])
def test_a_giant_line_of_marks_takes_flat_memory(ending, full_stops):
    counts_of("ب")
    tracemalloc.start()
    counts = count_text([". ، " * 10_000] * 400 + [ending])[0]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [counts.singles[PERSIAN.chars.index(mark)] for mark in ".،"] == [full_stops, 4_000_000]
    assert peak < 20e6  # The line has 64 MB as code points.


def test_the_longest_ligature_fits_the_buffer():
    assert np.diff(np.flatnonzero(spelling(PERSIAN).sequences == END)).max() - 1 <= LONGEST_SEQUENCE
    assert counts_of("ﷲ" * 200_000).letter_total == 800_000
