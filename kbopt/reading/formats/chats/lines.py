"""Chats as plain text: WhatsApp's export, and messages copied from WhatsApp or Telegram Desktop."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from kbopt.reading.formats.chats import notices
from kbopt.reading.formats.pieces import Pieces, lines
from kbopt.reading.senders import Message

_LRM, _RLM = "\u200e", "\u200f"
_MARKS = "[\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069\ufeff]*+"
# Calendars other than the Gregorian name their era, before or after the date: AP, AH, ه.ش.
_ERA = rf"{_MARKS}(?:A[PH]|ه[\u200d\u0640]?\.? ?[شق]\.?){_MARKS}"
_SHORT_DATE = rf"\d{{1,4}}{_MARKS}(?:[/-]|\. ?)\d\d?"
_NAMED_DATE = r"(?:\d\d? [^\W\d]{2,9}\.?|[^\W\d]{3,9} \d\d?)(?:[,،]? \d{4})?"
_DATE = rf"(?:(?:{_ERA}\s)?{_SHORT_DATE}{_MARKS}(?:[/-]|\. ?)\d{{1,4}}\.?(?:{_MARKS}\s{_ERA})?)"
# Only brackets make a stamp of a date that people would also type: one with no year, or with its month's name.
_ANY_DATE = rf"(?:{_DATE}|{_SHORT_DATE}\.?|{_NAMED_DATE})"
_TIME = r"\d\d?[:.]\d\d[^\]\n–-]{0,20}?"
_THEN = rf"{_MARKS}[,،]?{_MARKS}\s{_MARKS}(?:(?:at|à|um|klo|kl\.|ÖÖ|ÖS)\s)?"
_HAS_TIME = re.compile(r"[:.](?<=\d.)\d\d")
# Android writes "date, time - name: text", and its notices have no name. iOS and today's Telegram Desktop write
# "[date, time] name: text", and WhatsApp Web puts the time first.
_STAMP = re.compile(
    rf"{_MARKS}(?P<stamp>(?P<bracket>\[)?{_MARKS}"
    rf"(?(bracket)(?:{_ANY_DATE}{_THEN}{_TIME}|{_TIME}{_THEN}{_DATE})\]|{_DATE}{_THEN}{_TIME}\s[-–]))[^\S\n]"
    r"(?:(?P<name>[^:\n]{1,160}):(?:[^\S\n]|$))?"
)
_NAME_WORDS = 4
# A colon in a group's new title does not make a name of the notice's first half.
_OPEN_QUOTATION = re.compile(r'\s["“«][^"”»]*$')
# Older versions of Telegram Desktop copy "name, [date time]" on a line of its own.
_SENDER_LINE = re.compile(rf"(?P<name>[^\n]{{1,130}})[,،] {_MARKS}\[{_MARKS}{_ANY_DATE}{_THEN}{_TIME}\]:?{_MARKS}\s*$")

_LABEL = re.compile(rf"{_MARKS}\[(.*?)\]")
_MEDIA_LABEL = re.compile(rf"{_MARKS}\[ .* \]\s*$")
_ANGLED_NOTE = re.compile(rf"^{_MARKS}<[^<>]*>|[\u200e\u200f]?<[^<>]*>{_MARKS}\s*$")
_MARKED_NOTE = re.compile(r"^[^/]*\.\w{2,5} (?:• |[\u200e\u200f]).*|\s[\u200e\u200f][^\u200e\u200f]{1,40}$")
_MENTION = re.compile("@\u2068[^\u2068\u2069]*\u2069")  # The app writes the name.
_ATTACHMENT = re.compile(rf"{_MARKS}(?P<file>(?P<stem>.+)\.\w{{2,5}}){_MARKS} \((?P<note>[^()]+)\){_MARKS}\s*$")
_MEDIA_FILE = re.compile(r"[A-Z]{3}-\d{8}-WA\d+")


def is_stamped(head: str) -> bool:
    """Whether it is made of time stamps that are mostly followed by a name, which those of a diary are not."""
    rows = _rows(head)
    if not (stamps := list(filter(None, map(_STAMP.match, rows)))):
        return False
    names = Counter(_sender(stamp["name"]) for stamp in stamps)
    named = sum(number for name, number in names.items() if name and (number > 1 or len(name.split()) <= _NAME_WORDS))
    # A large group may begin with little but notices of who joined.
    is_announced = any(notices.WHATSAPP_ENCRYPTED.fits(stamp.string[stamp.end() :]) for stamp in stamps[:2])
    is_chat = is_announced or named >= max(2, len(stamps) / 3)
    return is_chat and bool(_STAMP.match(head) or 3 * len(stamps) >= len(rows))


def has_sender_lines(head: str) -> bool:
    """Whether it begins with a sender's line or is full of them, which an article that quotes a few is not."""
    rows = _rows(head)
    senders = sum("[" in row and bool(_SENDER_LINE.match(row)) for row in rows)
    return senders > 0 and bool(_SENDER_LINE.match(rows[0]) or (senders > 1 and 10 * senders >= len(rows)))


def _rows(head: str) -> list[str]:
    """None if there is no time of day in it, which settles most texts at once."""
    return [row for row in head.splitlines() if row.strip()] if _HAS_TIME.search(head) else []


def stamped_messages(pieces: Pieces, head: str) -> Iterator[Message]:
    """Some versions of WhatsApp call the owner "You"."""
    senders = {message.sender for message in _stamped([head]) if message.text.strip()}
    owner = next(filter(notices.WHATSAPP_OWNER.fits, sorted(senders)), None)
    for sender, text, _ in _stamped(pieces):
        yield Message(sender, text, owner not in (None, sender))


def _stamped(pieces: Pieces) -> Iterator[Message]:
    sender, is_typed, has_attachment, may_quote = "", True, False, False
    file_names: tuple[str, ...] = ()
    for line in lines(pieces):
        if stamp := _STAMP.match(line):
            sender, text = _sender(stamp["name"]), line[stamp.end() :]
            is_typed = bool(sender) and not _is_forwarded(text) and not notices.WHATSAPP_POLL.fits(text)
            # On iOS, the line of a message with an attachment begins with a direction mark.
            has_attachment = bool(stamp["bracket"]) and line.lstrip("\ufeff").startswith((_LRM, _RLM))
            may_quote, file_names = bool(stamp["bracket"]) and text == "\n", _attached(text)
            if stamp["bracket"] and _is_marked(stamp, text):
                is_typed &= has_attachment  # Only an attachment's caption may follow.
                continue
            if file_names or notices.WHATSAPP_NOTICE.fits(text):
                continue
        else:
            # Telegram quotes the message that is replied to, and Android repeats a document's name.
            text = "" if (may_quote and line.startswith("> ")) or line.strip() in file_names else line
            may_quote = False
        if is_typed and not _MEDIA_LABEL.match(text):
            text = _ANGLED_NOTE.sub("", text) if "<" in text else text
            text = _MENTION.sub(" ", text) if "@" in text else text
            yield Message(sender, _MARKED_NOTE.sub("", text) if has_attachment else text)


@lru_cache(1024)
def _sender(name: str | None) -> str:
    return "" if not name or _OPEN_QUOTATION.search(name) else notices.IN_REPLY_TO.split(name)[0]


def _is_marked(stamp: re.Match[str], text: str) -> bool:
    """iOS begins its own words with the mark of its interface's direction. Right-to-left typing may begin so too."""
    if not (stamp[0].startswith(_RLM) or _RLM in stamp["stamp"] or "،" in stamp["stamp"]):
        return text.startswith(_LRM)
    is_attachment = stamp[0].lstrip("\ufeff").startswith((_LRM, _RLM))
    return text.startswith((_LRM, _RLM)) and (is_attachment or notices.WHATSAPP_TOPIC.fits(text))


def _attached(text: str) -> tuple[str, ...]:
    """The file's name, with and without its extension, if this is Android's "name (file attached)"."""
    found = _ATTACHMENT.match(text) if ")" in text else None
    if found and (_MEDIA_FILE.match(found["stem"]) or notices.WHATSAPP_ATTACHED.fits(found["note"])):
        return found["file"], found["stem"]
    return ()


def _is_forwarded(text: str) -> bool:
    return bool((label := _LABEL.match(text)) and notices.FORWARDED.fits(label[1]))


def messages_under_sender_lines(pieces: Pieces) -> Iterator[Message]:
    """Labels such as "[In reply to name]" and "[ Photo ]" come between the sender's line and the message."""
    sender, is_typed, in_heading = "", True, False
    for line in lines(pieces):
        if "[" in line and (heading := _SENDER_LINE.match(line)):
            sender, is_typed, in_heading = heading["name"], True, True
        elif in_heading and _is_forwarded(line):
            is_typed = False
        elif not (in_heading and _is_label(line)):
            in_heading = False
            if is_typed:
                yield Message(sender, line)


def _is_label(line: str) -> bool:
    return bool(_MEDIA_LABEL.match(line) or ((label := _LABEL.match(line)) and notices.IN_REPLY_TO.match(label[1])))
