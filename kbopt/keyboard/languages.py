"""The language of a layout, as a BCP 47 tag."""

import re
from typing import Annotated

from pydantic import AfterValidator

from kbopt.keyboard.layout import DEFAULT_LANGUAGE, Layout, Level

UNKNOWN_LANGUAGE = "und"
# A language, a script and a region. Extensions could hold any text, and the tag goes into other programs' files.
_TAG = re.compile("[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,4}){0,2}")


def standard_tag(text: str) -> str | None:
    """The usual spelling of a tag, such as fa for FAS; None if it is no tag."""
    if text == DEFAULT_LANGUAGE:
        return text  # Spares most runs the import.
    import langcodes

    return langcodes.standardize_tag(text) if _TAG.fullmatch(text) and langcodes.tag_is_valid(text) else None


def _valid(text: str) -> str:
    if (tag := standard_tag(text)) is None:
        raise ValueError("not a language tag; give one such as fa or fa-AF")
    return tag


Language = Annotated[str, AfterValidator(_valid)]


def has_letters_of(layout: Layout, known: Layout) -> bool:
    """Whether it is for the same alphabet. An older layout may have two of the letters in other forms."""

    def letters(of: Layout, *levels: Level) -> set[str]:
        return {char for place, char in of.chars.items() if place.level in levels and char.isalpha()}

    missing = letters(known, Level.PLAIN) - letters(layout, Level.PLAIN, Level.SHIFT)
    return len(missing) <= 2 and letters(layout, Level.PLAIN) <= letters(known, *Level)
