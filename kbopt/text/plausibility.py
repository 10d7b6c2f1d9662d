"""Whether one file's counts are those of Persian text.

Each test looks for the marks of one known accident, and asks for enough text to be sure. Text that is merely odd, such
as a list of names or a typing drill, passes.
"""

from collections import Counter
from functools import cache

import numpy as np
from numpy.typing import NDArray

from kbopt.text.alphabet import AS_LETTERS, COUNTED, GAP
from kbopt.text.changes import other_letters
from kbopt.text.counts import Counts, Table
from kbopt.text.saved import builtin_path, read_counts

# A Persian letter is two bytes in UTF-8. Shown one by one, these are the second bytes of ا ل ن ه و ر د ب س ی ک ز.
_SECOND_BYTES = "§„†‡ˆ±¯¨³Œ©²"
_FIRST_BYTES = {"Windows-1256": "طظغع", "Windows-1252": "ØÙÛÚ"}
_WINDOWS_1256_AS_1252 = "ÇÑÏäåæãÈÊÓí"
_FRENCH = "àâçèéêëîïôùûü"
_OTHER_LANGUAGES = "ٹڈڑںے" + "ټډړږښګڼۍېڅځ" + "ڕڵێۆ" + "ۇۈۋڭ" + "ٺٽٿڀڄڃڇڌڍڏڙڦڳڱڻ"
_FEW_LETTERS = 50
_VARIED = 80  # Different pairs, about those of 150 letters of prose. Fewer say little, however often they repeat.
_CLASSES = np.array([AS_LETTERS.index(c) if c in AS_LETTERS else len(AS_LETTERS) for c in COUNTED + " "])
_FOLD = np.eye(len(AS_LETTERS) + 1)[_CLASSES]
_ORIGINAL = "go back to the original file"


def fault(counts: Counts, characters: Counter[str], *, guessed_1256: bool = False) -> str | None:
    """The cause and the remedy, if these are not counts of Persian text."""
    return (
        _garble(counts, characters)
        or _foreign(counts, characters)
        or _reversed(counts)
        or (_other_encoding(counts, characters) if guessed_1256 else None)
    )


def _garble(counts: Counts, characters: Counter[str]) -> str | None:
    letters = counts.letter_total
    seconds, kinds = _among(characters, _SECOND_BYTES)
    for encoding, first_bytes in _FIRST_BYTES.items():
        firsts = _among(characters, first_bytes)[0]
        wholly = kinds >= 2 and firsts >= 0.6 * letters and seconds >= 0.3 * firsts
        partly = kinds >= 9 and seconds >= 0.005 * letters
        if firsts >= seconds and (wholly or partly):
            remedy = f"try --encoding utf-8, or {_ORIGINAL}" if encoding == "Windows-1256" else _ORIGINAL
            return f"garbled, most likely UTF-8 read as {encoding}; {remedy}"
    accented, kinds = _among(characters, _WINDOWS_1256_AS_1252)
    if kinds >= 9 and accented >= 0.05 * letters + 0.2 * other_letters(characters):
        return f"garbled, most likely Windows-1256 read as Windows-1252; {_ORIGINAL}"
    if characters["\x06"] >= max(10, 0.001 * letters):
        return "binary data, or text that is partly in UTF-16; save it in one encoding"
    # Windows-1256 has no Persian yeh, and some programs write ? for it.
    lost_yeh = counts.singles[COUNTED.index("ی")] < 0.01 * letters and characters["?"] >= max(10, 0.05 * letters)
    if letters >= _FEW_LETTERS and (lost_yeh or characters["\ufffd"] >= max(10, 0.02 * letters)):
        return f"letters were replaced by {'?' if lost_yeh else 'U+FFFD'} when it was saved; {_ORIGINAL}"
    return None


def _foreign(counts: Counts, characters: Counter[str]) -> str | None:
    letters, others = counts.letter_total, other_letters(characters)
    if letters == 0:
        return "holds no Persian text; give a file with Persian text in it"
    if (letters < _FEW_LETTERS and others > 20 * letters) or (others > letters and counts.pair_total < 0.3 * letters):
        return f"holds no Persian text, only {letters:,} stray letter(s) among {others:,} others; give Persian text"
    strange, kinds = _among(characters, _OTHER_LANGUAGES)
    if kinds >= 3 and strange >= max(10, 0.04 * letters):
        return "not Persian, most likely Urdu, Pashto or Kurdish; give Persian text"

    pairs = _letter_pairs(counts.pairs)
    articles = counts.trigrams[GAP, COUNTED.index("ا"), COUNTED.index("ل")]
    only_persian = counts.singles[[COUNTED.index(letter) for letter in "پچژگ"]].sum()
    is_varied = np.count_nonzero(pairs) >= _VARIED
    if is_varied and articles >= 0.08 * pairs[-1, :-1].sum() and only_persian < 0.003 * letters:
        return "not Persian, most likely Arabic; give Persian text"
    return None


def _reversed(counts: Counts) -> str | None:
    # The root keeps one repeated word from deciding. Persian scores about -0.6, random letters 0, reversed Persian 0.6.
    weights, surprise = np.sqrt(_letter_pairs(counts.pairs)), _surprise()
    if np.count_nonzero(weights) >= _VARIED and np.average(surprise - surprise.T, weights=weights) > 0.3:
        return "its words are reversed, as in text copied from a PDF; give the document that it was made from"
    return None


def _other_encoding(counts: Counts, characters: Counter[str]) -> str | None:
    """Any bytes at all are valid Windows-1256, so Russian or Chinese comes out as Persian letters and French ones."""
    letters, weights = counts.letter_total, np.sqrt(_letter_pairs(counts.pairs))
    kinds = np.count_nonzero(weights)
    # Persian has about 0.73 pairs a letter, and its pairs a surprise of 5 to 6.7.
    is_broken_up = counts.pair_total < 0.65 * letters and _among(characters, _FRENCH)[0] >= max(3, 0.05 * letters)
    is_scattered = letters >= _FEW_LETTERS and counts.pair_total < 0.45 * letters
    is_unlikely = kinds >= 20 and np.average(_surprise(), weights=weights) > 7 + 3 / kinds**0.5
    if is_broken_up or is_scattered or is_unlikely:
        return "holds no Persian text in UTF or Windows-1256; if it has another encoding, name it with --encoding"
    return None


def _among(characters: Counter[str], wanted: str) -> tuple[int, int]:
    """How often the wanted characters occur, and how many of them do."""
    found = [characters[character] for character in wanted]
    return sum(found), len(found) - found.count(0)


def _letter_pairs(pairs: Table) -> NDArray[np.float64]:
    """Pairs of letters, with a last row and column for the ends of a word."""
    folded: NDArray[np.float64] = _FOLD.T @ pairs @ _FOLD
    folded[-1, -1] = 0
    return folded


@cache
def _surprise() -> NDArray[np.float64]:
    pairs = _letter_pairs(read_counts(builtin_path("general"))[0].pairs) + 10
    surprise: NDArray[np.float64] = -np.log(pairs / pairs.sum())
    return surprise
