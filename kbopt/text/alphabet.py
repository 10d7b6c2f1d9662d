"""The characters that are counted. A character's index is its position in `COUNTED`."""

ZWNJ = "\u200c"
LETTERS = "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیء"
COUNTED = LETTERS + "آئ.،" + ZWNJ + "؟!:؛«»()-"
GAP = len(COUNTED)
"""The index that stands for any run of other characters, and for both ends of a file."""

AS_LETTERS = LETTERS + "آئ"
"""What the `classic` model takes for a letter: it types the last two as ا and ی."""
