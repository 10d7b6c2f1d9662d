"""Whether one file holds sound text that the standard can type.

Each test looks for the marks of one known accident, and asks for enough text to be sure. Text that is merely odd, such
as a list of names or a typing drill, passes.
"""

from collections import Counter

from kbopt.reading.refusals import NoText, Unreadable
from kbopt.text.alphabet import Alphabet
from kbopt.text.changes import untyped_letters
from kbopt.text.counts import Occurrences
from kbopt.text.persian.plausibility import are_old_forms, persian_fault

# A Persian letter is two bytes in UTF-8. Shown one by one, these are the second bytes of ا ل ن ه و ر د ب س ی ک ز.
_SECOND_BYTES = set("§„†‡ˆ±¯¨³Œ©²")
_FIRST_BYTES = {"Windows-1256": "طظغع", "Windows-1252": "ØÙÛÚ"}
_WINDOWS_1256_AS_1252 = set("ÇÑÏäåæãÈÊÓí")
_FEW_LETTERS = 50
_ORIGINAL = "go back to the original file"


def fault(
    pairs: Occurrences, characters: Counter[str], alphabet: Alphabet, *, is_guessed: bool = False
) -> Unreadable | None:
    """The cause and the remedy, if the text is not to be counted. `is_guessed`: it was taken for Windows-1256."""
    after_letters = alphabet.is_letter @ pairs
    letters, letter_pairs = sum(after_letters.tolist()), int(after_letters @ alphabet.is_letter)
    kindred, foreign = untyped_letters(characters, alphabet)
    others = foreign.total()

    if garble := _garble(characters, letters, others):
        return Unreadable(garble)
    remedy = f"give {alphabet.its_text}, or name its language's layout with `standard`"
    if letters == 0:
        return NoText(f"holds no {alphabet.its_text}; {remedy}")
    # Code and markup are ASCII, and may well hold a little real text. A file in another script holds only names.
    other_script = 0 if alphabet.is_persian else sum(n for char, n in foreign.items() if not char.isascii())
    is_drowned = (others if letters < _FEW_LETTERS else other_script) > 20 * letters
    if is_drowned or (others > letters and letter_pairs < 0.3 * letters):
        return NoText(
            f"holds no {alphabet.its_text}, only {letters:,} stray letter(s) among {others:,} others; {remedy}"
        )
    if kindred.total() >= max(10, 0.04 * letters) and not (alphabet.is_persian and are_old_forms(kindred, letters)):
        commonest = " ".join(letter for letter, _ in kindred.most_common(4))
        if not alphabet.is_persian:  # The right layout may be named already, and make these with dead keys.
            remedy = "give `standard` a layout that has these on keys of their own, without dead keys"
        return Unreadable(f"has {kindred.total():,} letters that the standard lacks, such as {commonest}; {remedy}")
    if alphabet.is_persian:
        return persian_fault(pairs, letters, letter_pairs, characters, is_guessed=is_guessed)
    if is_guessed and other_script > 0.1 * sum(n for char, n in characters.items() if not char.isascii()):
        return NoText("is in neither UTF nor Windows-1256; name its encoding with `encoding`")
    return None


def _garble(characters: Counter[str], letters: int, others: int) -> str | None:
    seconds = [characters[char] for char in characters.keys() & _SECOND_BYTES]
    for encoding, first_bytes in _FIRST_BYTES.items() if len(seconds) >= 2 else ():
        firsts = sum(characters[char] for char in first_bytes)
        wholly = firsts >= 0.6 * letters and sum(seconds) >= 0.3 * firsts
        partly = len(seconds) >= 9 and sum(seconds) >= 0.005 * letters
        if firsts >= sum(seconds) and (wholly or partly):
            remedy = f"try `encoding` utf-8, or {_ORIGINAL}" if encoding == "Windows-1256" else _ORIGINAL
            return f"garbled, most likely UTF-8 read as {encoding}; {remedy}"
    accented = [characters[char] for char in characters.keys() & _WINDOWS_1256_AS_1252]
    if len(accented) >= 9 and sum(accented) >= 0.05 * letters + 0.2 * others:
        return f"garbled, most likely Windows-1256 read as Windows-1252; {_ORIGINAL}"
    if characters["\x06"] >= max(10, 0.001 * letters):
        return "binary data, or text that is partly in UTF-16; save it in one encoding"
    if letters >= _FEW_LETTERS and characters["\ufffd"] >= max(10, 0.02 * letters):
        return f"letters were replaced by U+FFFD when it was saved; {_ORIGINAL}"
    return None
