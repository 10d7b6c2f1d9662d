import json
import random
import sys
import unicodedata

import numpy as np
import pytest

from kbopt import load_corpus
from kbopt.cost.model import load_model
from kbopt.page.counting_lookups import spelling_lookups
from kbopt.text.alphabet import PERSIAN, alphabet_for
from tests.page.actions import MAY_IMPORT, assert_scores
from tests.text import oracle
from tests.text.counted import count_text


def test_one_text_costs_the_same_however_it_was_saved(visit, shared):
    page = visit("windows-legacy", model="full")
    clean = load_corpus(shared / "inputs" / "clean.txt").counts
    names = "arabic_yeh_kaf decomposed direction_marks presentation_forms vowel_marks_and_tatweel notepad_utf8_bom_crlf"
    for name in ("clean", *names.split()):
        page.fill("#pasted", (shared / "inputs" / f"{name}.txt").read_bytes().decode())
        assert page.inner_text("#symbols").endswith(" 376")
        assert_scores(page, "windows-legacy", clean, load_model("full"))


def test_any_unicode_is_counted_as_kbopt_counts_it(visit):
    generator = random.Random(0)
    # Later planes hold only ideographs, private use and the tags, which are added here.
    everything = [chr(point) for point in (*range(0x20000), *range(0xE0000, 0xE0200), sys.maxunicode)]
    marks = [char for char in everything if unicodedata.category(char) in ("Mn", "Mc", "Cf")]
    composing = "اایيآأإئ\u0653\u0653\u0654\u0654\u0655\u0656\u064e\u0651\u0657\u0640\u200d\U0001d165 "
    pools = [
        everything,
        marks,
        everything[0x600:0x700],
        everything[0xFB50:0xFF00],
        PERSIAN.chars,
        "\n\r.-xب\u200f\u00ad\u200b¬",
        *[composing] * 8,
    ]
    texts = [
        "ا".join(everything),
        "".join(generator.choice(generator.choice(pools)) for _ in range(100_000)),
        *("", "ا", "\u0653", "x", ". ب", ". x", ".\nب", "ب\u200f", "ب¬"),
    ]
    page = visit(device=MAY_IMPORT)
    for text in texts:
        # As hex, since lone surrogates do not survive the way to the browser.
        found = page.evaluate(
            """async (hex) => {
                const [{ countText }, { LOOKUPS }] = [await import("counting.js"), await import("lookups.js")];
                const text = hex.replace(/..../g, (unit) => String.fromCharCode(parseInt(unit, 16)));
                return countText(text, LOOKUPS.spelling);
            }""",
            text.encode("utf-16-be", "surrogatepass").hex(),
        )
        counts = count_text([text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")])[0]
        assert np.array_equal(found["singles"][:-1], counts.singles[:-1])
        assert np.array_equal(np.array(found["pairs"])[:-1, :-1], counts.pairs[:-1, :-1])
        assert np.array_equal(np.array(found["skips"])[:-1, :-1], counts.skips[:-1, :-1])


@pytest.mark.parametrize("typed", ["aäâbB.,'", "اأآبيئ.،\u200c"])
def test_another_alphabet_is_counted_as_the_oracle_counts_it(visit, typed):
    alphabet = alphabet_for(typed, "und")
    text = "".join(random.Random(0).choices(typed + "éیﻷЖ \n\u0308\u0302\u0323\u0653\u0654\u0655\u200f¬", k=20_000))
    found = visit(device=MAY_IMPORT).evaluate(
        "async ([text, spelling]) => (await import('counting.js')).symbolStream(text, JSON.parse(spelling))",
        [text, json.dumps(spelling_lookups(alphabet))],
    )
    assert "".join((alphabet.chars + " ")[symbol] for symbol in found).strip() == oracle.symbols(text, alphabet)
