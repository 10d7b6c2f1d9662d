"""Which letters count as which."""

from itertools import chain

ORDINARY_VARIANTS = "يىكأإٱؤۀةە"
"""Letters outside the alphabet that Persian typists do type, so that they are no sign of another language."""
AS_CLASSIC = str.maketrans("آئ", "ای")
"""The `classic` model, by which the summary names letters, folds these too."""

# أ إ ؤ ۀ are a letter and a mark that vanishes. These are the look-alikes that remain, whatever hazm does.
_LOOK_ALIKES = {"ي": "ی", "ى": "ی", "ك": "ک", "ٱ": "ا", "ة": "ه", "ە": "ه"}


def look_alikes() -> dict[str, str]:
    """Ours, and hazm's letter mapping alone. Its other steps rewrite what was typed, by adding half-spaces for one."""
    from hazm import Normalizer

    normalizer = Normalizer(
        correct_spacing=False,
        remove_diacritics=False,
        remove_specials_chars=False,
        decrease_repeated_chars=False,
        persian_style=False,
        persian_numbers=False,
        unicodes_replacement=False,
        seperate_mi=False,
    )
    letters = "".join(filter(str.isalpha, map(chr, chain(range(0x600, 0x900), range(0xFB50, 0xFEFD)))))
    mapped = zip(letters, normalizer.normalize(letters), strict=True)
    return {letter: folded for letter, folded in mapped if folded != letter} | _LOOK_ALIKES
