"""Chats as plain text: WhatsApp's export, and messages copied from Telegram Desktop."""

import re
from collections.abc import Iterator

from kbopt.reading.formats.pieces import Pieces, lines

_MARKS = "[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]*+"
# Calendars other than the Gregorian name their era, before or after the date: AP, AH, ه.ش.
_ERA = rf"{_MARKS}(?:A[PH]|ه[\u200d\u0640]?\.? ?[شق]\.?){_MARKS}"
_DATE = rf"(?:{_ERA}\s)?\d{{1,4}}{_MARKS}[./-]\d\d?{_MARKS}[./-]\d{{1,4}}(?:{_MARKS}\s{_ERA})?"
_TIME = r"\d\d?[:.]\d\d[^\]\n-]{0,20}?"
# Android writes "date, time - name: text" and iOS "[date, time] name: text". Notices have no name.
_WHATSAPP = re.compile(
    rf"{_MARKS}(\[)?{_MARKS}{_DATE}[,،]?{_MARKS} {_MARKS}{_TIME}(?(1)\]| -) (?P<name>[^:\n]{{1,80}}:\s)?"
)
_NAME_WORDS = 4
_WHATSAPP_NOTE = re.compile(r"<[^<>]*>\s*$|\u200e<.*")
# Telegram Desktop copies "name, [date time]" on a line of its own, and then the message.
_TELEGRAM = re.compile(rf"[^\n]{{1,130}}[,،] {_MARKS}\[{_MARKS}{_DATE}{_MARKS}[,،]? {_MARKS}{_TIME}\]{_MARKS}\s*$")
_TELEGRAM_NOTE = re.compile(r"\[(?:In reply to |Forwarded from | ).*\]\s*$")


def is_whatsapp(head: str) -> bool:
    """Whether it is made of time stamps that are mostly followed by a name, which those of a diary are not."""
    rows = [row for row in head.splitlines() if row.strip()]
    stamps = [stamp for row in rows if (stamp := _WHATSAPP.match(row))]
    named = sum(0 < len((stamp["name"] or "").split()) <= _NAME_WORDS for stamp in stamps)
    return named >= max(2, len(stamps) / 3) and bool(_WHATSAPP.match(head) or 3 * len(stamps) >= len(rows))


def whatsapp_text(pieces: Pieces) -> Iterator[str]:
    for line in lines(pieces):
        if not (stamp := _WHATSAPP.match(line)):
            yield line
        elif stamp["name"]:
            message = line[stamp.end() :]
            # iOS marks what it wrote itself, such as "image omitted", with a left-to-right mark.
            if not (stamp[1] and message.startswith("\u200e")):
                yield _WHATSAPP_NOTE.sub("\n", message)


def is_copied_telegram(head: str) -> bool:
    """Whether it begins with a sender's line or is full of them, which an article that quotes a few is not."""
    rows = [row for row in head.splitlines() if row.strip()]
    senders = sum(bool(_TELEGRAM.match(row)) for row in rows)
    return senders > 0 and bool(_TELEGRAM.match(rows[0]) or (senders > 1 and 10 * senders >= len(rows)))


def copied_telegram_text(pieces: Pieces) -> Iterator[str]:
    in_heading = False
    for line in lines(pieces):
        # Notes such as "[In reply to name]" and "[ Photo ]" come between the sender's line and the message.
        in_heading = bool(_TELEGRAM.match(line) or (in_heading and _TELEGRAM_NOTE.match(line)))
        if not in_heading:
            yield line
