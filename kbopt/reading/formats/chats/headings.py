"""How a chat in plain text names its senders: a short label that keeps recurring beside a time, or after a `>`."""

import re
from collections import Counter
from typing import NamedTuple

from kbopt.reading.formats.chats.notices import MARKS, WHATSAPP_ENCRYPTED
from kbopt.reading.typed import MESSAGES, TELEGRAM, WHATSAPP

# A stamp is a time of day, a date or a Unix time, with a few words and numbers on each side of it in any language.
_TIME = r"\d(?::\d\d|[./-]\d\d?[./-]\d|(?<![\w.].)\d?\.\d\d(?!\d)|(?<=\b[1۱])\d{9})"
_STAMP = rf"[^:\n\[\]()]{{0,40}}?{_TIME}(?:[^:\n\[\]]|:\d){{0,30}}?"
_HALF_DAY = r"(?i:[ap]\.? ?m\b\.?|[قب]\.? ?ظ\.?|(?:قبل|بعد).?از.?ظهر|(?:صبح|عصر|ص|م)\b)"
_FORMS = {
    # "date, time - name:", "date, time: name:" and "[date, time] name:". A notice has no name.
    rf"(?P<stamp>(?P<bracket>\[)?{_STAMP}(?(bracket)\](?:\s[-–]|:)?|(?:\s[-–—|]|(?:(?<=\d)|(?<![^\W\d]){_HALF_DAY}){MARKS}:)))"
    r"[^\S\n](?:(?P<name>[^:\n]{1,160}):(?:[^\S\n]|$))?": WHATSAPP,
    # "name, [date time]" on a line of its own
    rf"(?P<name>[^\n]{{1,130}})[,،] {MARKS}\[(?P<stamp>{_STAMP})\]:?{MARKS}\s*$": TELEGRAM,
    # "time name:", "time <name>", a name between tabs, and "[time] name" on a line of its own
    rf"(?P<stamp>(?P<open>[\[(])?[^:\n]{{0,40}}?{_TIME}(?:[^\w<+\n]|\d|{_HALF_DAY})*+)"
    r"<?(?P<name>[^:\t>\n]{1,60})(?:[:>]\s|\t|:$|(?(open)$|(?!)))": MESSAGES,
    # "name (time):", and "name - time" on a line of its own
    r"(?P<name>[^:\n\[(]{1,60}?)(?:[,،]?\s[\[(]|[,،]\s|\s[-–—]\s|\s\s|\t)"
    rf"(?P<stamp>{_STAMP})(?:[\])]:?\s|:\s|[\])]?:?$)": MESSAGES,
    r"(?P<stamp>>) ?(?P<name>[^:\n]{1,60}):(?:\s|$)": MESSAGES,
}
_HAS_TIME = re.compile(r"[:./1۱-](?:(?<=\d\D)\d|(?<=\b[1۱])\d{9})")
# A bare date or a section's number is weaker evidence than a time of day.
_SURE_STAMP = re.compile(rf"\d:\d\d|\d{{10}}|\d\.\d\d ?{_HALF_DAY}|(?:\d+\D+){{3}}\d|\d\W* \D*\d\d?\.\d\d")
# A timetable has spans of time and days of the week, and mail says who wrote what it quotes.
_NO_HEADING = re.compile(r"(?<![:\d])\d\d?:\d\d ?(?:[-–]|تا) ?\d\d?:\d\d|^\d+\.\d\d\.? $")
_NO_NAME = re.compile(r"(?:شنبه|^جمعه|\sنوشت|\swrote)\W*$")
_CLOCK, _NUMBER, _WORD_FIRST = re.compile(r"\d+(?::\d\d)+"), re.compile(r"\d+"), re.compile(r"\W*+[^\W\d]")
_NAME_WORDS, _SHORT_CHAT = 4, 3


class _Shape(NamedTuple):
    begins_with_word: bool
    date_parts: int
    """The numbers beside the time of day, up to 3."""


class Headings(NamedTuple):
    app: str
    pattern: re.Pattern[str]
    names: set[str | None]
    shapes: set[_Shape]

    def match(self, line: str) -> re.Match[str] | None:
        """A message may mention a time too, so a heading has a known sender, or a stamp like theirs."""
        found = self.pattern.match(line) if self.app != TELEGRAM or "[" in line else None  # That one is slow to fail.
        if not found or found["name"] in self.names:
            return found
        shape = _shape(found["stamp"])
        if found["name"]:
            return found if shape in self.shapes or (self.app != MESSAGES and "[" in found[0]) else None
        return found if shape in self.shapes and shape.date_parts else None


def find_headings(head: str, *, is_plain: bool) -> Headings | None:
    """Those of the chat that begins so, if it is one. Under a name such as .md, only the surest forms are tried."""
    if not (_HAS_TIME.search(head) or ">" in head):
        return None
    rows = [row for row in head.splitlines() if row.strip()]
    likely = [row for row in rows if _HAS_TIME.search(row, 0, 180) or ">" in row[:4]]
    for form, app in list(_FORMS.items())[: None if is_plain else 2] if likely else []:
        pattern = re.compile(MARKS + form)
        found = list(filter(None, map(pattern.match, likely)))
        found = [each for each in found if not _NO_NAME.search(each["name"] or "")]
        if found and not _NO_HEADING.search(found[0]["stamp"]) and (headings := _judge(app, pattern, found, rows)):
            return headings
    return None


def _judge(app: str, pattern: re.Pattern[str], found: list[re.Match[str]], rows: list[str]) -> Headings | None:
    is_first = found[0].string == rows[0]
    alone = sum(not each.string[each.end() :].strip() for each in found)
    # An article may quote a few messages, and a song's lines or a list of matches have no message under them.
    if not is_first and len(rows) > 3 * len(found) + 7 * alone:
        return None
    if app == MESSAGES and len(rows) < len(found) + 0.8 * alone:
        return None
    shapes = [_shape(each["stamp"]) for each in found]
    usual, total = Counter(shapes).most_common(1)[0]
    names = Counter(each["name"] for each, shape in zip(found, shapes, strict=True) if shape == usual and each["name"])
    recurring = sum(number for number in names.values() if number > 1)
    named = recurring + sum(number == 1 and len(name.split()) <= _NAME_WORDS for name, number in names.items())
    if app != MESSAGES and usual.date_parts > 1 and len(_NUMBER.findall(found[shapes.index(usual)]["stamp"])) > 3:
        # After a whole date and time, a name need not recur. A large group may begin with little but notices.
        is_announced = any(WHATSAPP_ENCRYPTED.fits(each.string[each.end() :]) for each in found[:2])
        is_chat = is_announced or named >= max(1 if app == TELEGRAM and is_first else 2, total / 3)
    else:
        # In a timetable or among verses, other rows begin with a number too.
        total = max(total, sum(row[0].isdecimal() and bool(_HAS_TIME.search(row, 0, 12)) for row in rows))
        is_short = total <= _SHORT_CHAT and is_first and (usual.date_parts or alone == total)
        is_chat = (named if is_short else recurring) > max(1, total / 2)
    if len(names) < 2 and not _SURE_STAMP.search(found[0]["stamp"]):
        is_chat = is_chat and is_first and found[0]["stamp"] == ">" and len(found) in (alone, len(rows))
    known = {shape for each, shape in zip(found, shapes, strict=True) if each["name"] in names}
    return Headings(app, pattern, set(names), known | {usual}) if is_chat else None


def _shape(stamp: str) -> _Shape:
    return _Shape(bool(_WORD_FIRST.match(stamp)), min(3, len(_NUMBER.findall(_CLOCK.sub("", stamp)))))
