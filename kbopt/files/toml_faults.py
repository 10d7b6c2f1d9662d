"""Why a TOML file that a person typed cannot be read. tomllib says where, but seldom why."""

import re
import unicodedata

_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|#.*""")
_END = r"\s*(?:$|[,}\]])"
_BACKSLASH = r'a backslash in quotes starts a code; write "\\" for the character itself'

# By tomllib's message.
_REPORTED = {
    r"Unescaped '\\'|Invalid hex value": _BACKSLASH,
    "Cannot overwrite|Duplicate|twice": "this name is given twice; keep one",
}
# By the line, with a 1 for each string and its comment gone. The first that matches is the cause.
_TYPED = {
    r"[“”„‘’«»]": 'curly quotes; use straight ones, as in "text"',
    r"\\[\"']": _BACKSLASH,
    r"[\"']": "a quote is not closed; close it, and write '\"' for the quote itself",
    r"(?<![^\W\d])(?![0-9])\d": "Persian or Arabic digits; write numbers in Latin digits, as in 1.5",
    r"=\s*[-+]?\d+(?:[,،٫/]\d)": "a number with a comma or a slash; write it with a point, as in 1.5",
    r"[=,\[]\s*[-+]?\.\d": "a number starts with a point; put a 0 before it, as in 0.4",
    rf"\d\.{_END}": "a number ends with a point; put a 0 after it, as in 4.0",
    r"=\s*[-+]?0\d": "a number starts with a needless 0; remove it",
    r"\d\s*[%٪]": "a percent sign; write a plain number, as in 0.4",
    r"[−–—]": "a dash in place of a minus; write -",
    r"،": "a Persian comma; write a Latin one",
    r"^\s*(?://|;)|\s//": "a comment starts with #; write that",
    r"^\s*[\w.-]+\s*:": "a colon after a name; write = there",
    rf"={_END}": "no value after =; give one, or remove the name",
    rf"=\s*(?:True|False|TRUE|FALSE){_END}": "true and false are written in small letters; write them so",
    r"=\s*(?!true\b|false\b|inf\b|nan\b)[^\W\d]": 'text without quotes; put it in them, as in "text"',
    r"\d\s+\w+\s*=": "two entries with nothing between them; add a comma, or a new line outside { }",
    r",\s*}": "a comma before }; remove it",
    r"^[^=\[\]{}]*\w[^=\[\]{}]*$": "no = on this line; write name = value, or start a comment with #",
}


def explain(text: str, error: Exception) -> str | None:
    """The line, the cause and the remedy, for the mistakes that people make most."""
    lines = text.split("\n")
    if place := re.search(r"\(at line (\d+), column \d+\)$", str(error)):
        number = int(place[1])
    else:  # At the end of the text, where a string that three quotes opened also ends up.
        number = text.count("\n", 0, text.rfind('"""') if text.count('"""') % 2 else len(text.rstrip())) + 1
    # No line that a person typed is longer, and the patterns must not spend hours on one that is.
    line = lines[number - 1].rstrip("\r")[:1000]
    bare = _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else "1", line)
    causes = [
        *(cause for pattern, cause in _REPORTED.items() if re.search(pattern, str(error))),
        *(_unseen(char) for char in bare if char != " " and unicodedata.category(char) in ("Zs", "Cf")),
        *(cause for pattern, cause in _TYPED.items() if re.search(pattern, bare)),
    ]
    return f"line {number}: {causes[0]}" if causes else None


def _unseen(char: str) -> str:
    name = unicodedata.name(char).lower()
    return f"an invisible character outside quotes, the {name} (U+{ord(char):04X}); remove it, or type the line anew"
