"""The bounds on what must be held whole, and on how far a file may unpack. Plain text has none."""

from kbopt.reading.refusals import Unreadable

VALUE_CHARACTERS = 32_000_000
"""One JSON string, message, CSV row, line, tag, script or wiki page. Pages with embedded pictures have the longest."""
SUBTITLE_CHARACTERS = 16_000_000
WORD_LIST_CHARACTERS = 10**15
"""The text that a word-frequency list stands for. Thousands of such lists still add up within 64 bits."""
NESTING = 10_000
"""JSON values or XML elements inside one another."""
LAYERS = 8
"""Archives and compression inside one another."""
MEMBERS = 200_000
"""The files in one archive, those in its inner archives included."""
FREE_BYTES, EXPANSION = 300_000_000, 200
"""A file may unpack to this many bytes, and so many more for each byte of its own."""
PIPED_ZIP_BYTES = 1_000_000_000
"""A zip's index is at its end, so one from a pipe or another archive is first copied to a temporary file."""


def check_value(characters: int, what: str) -> None:
    if characters > VALUE_CHARACTERS:
        raise Unreadable(f"holds {what} of over {VALUE_CHARACTERS:,} characters; save its text as plain text")


def check_nesting(depth: int) -> None:
    if depth > NESTING:
        raise Unreadable(f"is nested over {NESTING:,} levels deep; save its text as plain text")
