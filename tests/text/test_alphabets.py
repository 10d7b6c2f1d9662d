import ctypes.util
import json
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbopt import load_layout
from kbopt.cost.symbols import alphabet_of
from kbopt.errors import InputError
from kbopt.text.alphabet import MAX_CHARACTERS, PERSIAN, ZWNJ, alphabet_for
from kbopt.text.corpus import load_corpus, save_corpus
from tests.support import require
from tests.text import oracle
from tests.text.counted import count_text
from tests.text.samples import TEXT

LATIN = alphabet_for(string.printable + "äÄâç", "de-CH")
DOTTED_YEH = alphabet_for([*"ابتلمنهويىكةأإآئؤ.،!ـ\u064e٣", "ﻻ", "لا"], "ar")
BARE_YEH = alphabet_for("ابتلمنہھویکئےں۔.-" + ZWNJ, "ur")
IDEOGRAPHS = [chr(0x4E00 + number) for number in range(MAX_CHARACTERS + 1)]
LAYOUTS = {"english": "us", "arabic": "ara", "urdu": "pk", "pashto": "af(ps)", "kurdish": "ir(ku_ara)"}


def test_an_alphabet_is_the_standards_letters_punctuation_and_half_space():
    assert alphabet_for(["b", "A", "1", "=", " ", "!", ZWNJ, "ab", "e\u0301", "\u0301", "ﬁ", ""], "EN-gb").chars == (
        "Abé!" + ZWNJ
    )
    assert not set("ـ\u064e٣ﻻ") & set(DOTTED_YEH.chars)
    assert {alphabet_for("ab.", "en-GB"), alphabet_for(".bba", "en")} == {alphabet_for("ab.", "en")}
    assert alphabet_for("abc", "fa-AF") == PERSIAN != alphabet_for(PERSIAN.chars, "fan")


@pytest.mark.parametrize(("typed", "cause"), [(IDEOGRAPHS, f"at most {MAX_CHARACTERS}"), ("123.", "no letter")])
def test_an_alphabet_that_cannot_be_counted_is_refused(typed, cause):
    with pytest.raises(InputError, match=f"`standard`: .*{cause}"):
        alphabet_for(typed, "zh")


def test_the_largest_alphabet():
    alphabet = alphabet_for(IDEOGRAPHS[:-1], "zh")
    counts = count_text(["".join(IDEOGRAPHS)], alphabet)[0]
    assert (counts.letter_total, counts.pairs[-3, -2], counts.pairs[-2, -1]) == (MAX_CHARACTERS, 1, 1)


@pytest.mark.parametrize(
    ("alphabet", "typed", "seen"),
    [
        (LATIN, "Ba\u0308r, BÄR, café ấ", "Bär, BÄR, cafe â"),
        (LATIN, "soft\u00adware a\u200cb a\u200bb", "software a b a b"),
        (LATIN, '"Yes." да. No?\n***', '"Yes." No?'),
        (DOTTED_YEH, "ا\u0654 إ ة ى ﻷ مَـن کی", "أ إ ة ى لأ من كي"),
        (BARE_YEH, "ہھےں كي ي\u0654 ی\u0654 ۂ ه ب\u200fت۔ a.b", "ہھےں کی ئ ئ ہ ب\u200cت۔"),
    ],
)
def test_a_letter_that_the_standard_types_is_never_folded(alphabet, typed, seen):
    assert oracle.symbols(typed, alphabet) == seen
    assert count_text([typed], alphabet) == oracle.count(seen, alphabet=alphabet)


@pytest.mark.parametrize("alphabet", [LATIN, DOTTED_YEH, BARE_YEH], ids=["latin", "dotted", "bare"])
@settings(max_examples=25)
@given(
    st.text("aäâcçeéЖ\u0308\u0302\u0301\u0323\u0327" + "اأيیىكکوہۂ\u0653\u0654\u0655ﻷ" + ".-۔ \n\u200f¬", min_size=300)
)
def test_random_text(alphabet, text):
    assert count_text([text], alphabet) == oracle.count(text, alphabet=alphabet)


def test_saved_counts_carry_their_alphabet_and_must_fit(write, tmp_path):
    corpus, path = load_corpus(write("text", "Zehn Bären, " * 200), alphabet=LATIN), tmp_path / "saved"
    save_corpus(corpus, path)
    again = load_corpus(path, alphabet=LATIN)
    assert (again.counts, again.folds, again.counts.alphabet) == (corpus.counts, corpus.folds, LATIN)
    assert load_corpus(path, alphabet=alphabet_for(LATIN.chars, "und")).counts.digest == corpus.counts.digest
    for source, alphabet, cause in [
        (path, PERSIAN, "for the language 'de', and the standard is Persian"),
        (path, alphabet_for(string.printable, "en"), r"other characters than the standard's \(Ä â ä ç\)"),
        ("general", LATIN, "general: these counts are of Persian text"),
    ]:
        with pytest.raises(InputError, match=f"{cause}.*`standard`"):
            load_corpus(source, alphabet=alphabet)
    with pytest.raises(ValueError, match="different alphabets"):
        corpus.counts + load_corpus().counts
    with pytest.raises(InputError, match="each once"):
        load_corpus(write("edited", json.dumps(json.loads(path.read_bytes()) | {"alphabet": "aa"})), alphabet=LATIN)


@pytest.mark.parametrize(
    ("content", "alphabet", "cause"),
    [
        (TEXT, LATIN, "holds no text in the standard's letters.*`standard`"),
        (TEXT * 2 + "with a few words in another script " * 4, LATIN, "only 112 stray.*`standard`"),
        (
            "بہت ہی " * 20 + "بات " * 200,
            DOTTED_YEH,
            "has 40 letters that the standard lacks, such as ہ.*`standard`.*dead",
        ),
        (("Die Bären wären später gezählt. " * 9).encode("cp1252"), LATIN, "`encoding`"),
    ],
    ids=["another script", "stray words", "missing letters", "another encoding"],
)
def test_text_that_the_standard_cannot_type_is_refused(write, content, alphabet, cause):
    with pytest.raises(InputError, match=cause):
        load_corpus(write("text", content), alphabet=alphabet)


@pytest.mark.parametrize("language", LAYOUTS)
def test_each_language_is_counted_under_its_own_layout_and_refused_under_persian(shared, kbopt, language):
    require(ctypes.util.find_library("xkbcommon"), "libxkbcommon")
    standard, path = f"xkb:{LAYOUTS[language]}", shared / "languages" / f"{language}.txt"
    alphabet, text = alphabet_of(load_layout(standard)), path.read_text("utf-8")
    fields = kbopt("corpus", path, "--standard", standard, "--json").json
    assert fields["letters"] > 0.97 * sum(map(str.isalpha, text))
    assert fields["full_stops"] > 1000
    assert count_text([text[:20_000]], alphabet) == oracle.count(text[:20_000], alphabet=alphabet)
    assert "--standard" in kbopt("corpus", path).err


def test_dari_is_persian(shared, kbopt):
    path = shared / "languages" / "dari.txt"
    assert kbopt("corpus", path, "--json").json == kbopt("corpus", path, "--standard", "standard", "--json").json
