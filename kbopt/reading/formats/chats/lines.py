"""Chats as plain text, less the notices and labels that WhatsApp and Telegram write among the messages."""

import re
from collections.abc import Iterator
from functools import lru_cache

from kbopt.reading.formats.chats import notices
from kbopt.reading.formats.chats.headings import Headings
from kbopt.reading.formats.chats.notices import MARKS
from kbopt.reading.formats.pieces import Pieces, lines
from kbopt.reading.senders import Message
from kbopt.reading.typed import WHATSAPP

_LRM, _RLM = "\u200e", "\u200f"
# A colon in a group's new title does not make a name of the notice's first half.
_OPEN_QUOTATION = re.compile(r'\s["“«][^"”»]*$')
_LABEL = re.compile(rf"{MARKS}\[(.*?)\]")
_MEDIA_LABEL = re.compile(rf"{MARKS}\[ .* \]\s*$")
_ANGLED_NOTE = re.compile(rf"^{MARKS}<[^<>]*>|[\u200e\u200f]?<[^<>]*>{MARKS}\s*$")
_MARKED_NOTE = re.compile(r"^[^/]*\.\w{2,5} (?:• |[\u200e\u200f]).*|\s[\u200e\u200f][^\u200e\u200f]{1,40}$")
_MENTION = re.compile("@\u2068[^\u2068\u2069]*\u2069")  # The app writes the name.
_ATTACHMENT = re.compile(rf"{MARKS}(?P<file>(?P<stem>.+)\.\w{{2,5}}){MARKS} \((?P<note>[^()]+)\){MARKS}\s*$")
_MEDIA_FILE = re.compile(r"[A-Z]{3}-\d{8}-WA\d+")


def line_messages(pieces: Pieces, head: str, headings: Headings) -> Iterator[Message]:
    """Some versions of WhatsApp call the owner "You"."""
    senders = {message.sender for message in _messages([head], headings, None) if message.text.strip()}
    return _messages(pieces, headings, next(filter(notices.WHATSAPP_OWNER.fits, sorted(senders)), None))


def _messages(pieces: Pieces, headings: Headings, owner: str | None) -> Iterator[Message]:
    sender, is_typed, has_attachment, in_heading, may_quote = "", True, False, False, False
    file_names: tuple[str, ...] = ()
    is_whatsapp = headings.app == WHATSAPP
    for line in lines(pieces):
        if heading := headings.match(line):
            sender, text = _sender(heading["name"]), line[heading.end() :]
            is_typed = bool(sender) and not (text and (_is_forwarded(text) or notices.WHATSAPP_POLL.fits(text)))
            # On iOS, the line of a message with an attachment begins with a direction mark.
            is_ios = is_whatsapp and bool(heading["bracket"])
            has_attachment = is_ios and line.lstrip("\ufeff").startswith((_LRM, _RLM))
            in_heading, may_quote, file_names = not text.strip(), is_ios and text == "\n", _attached(text)
            if is_ios and _is_marked(heading, text):
                is_typed &= has_attachment  # Only an attachment's caption may follow.
                continue
            if file_names or in_heading or notices.WHATSAPP_NOTICE.fits(text):
                continue
        elif in_heading and "[" in line and _is_label(line):
            is_typed &= not _is_forwarded(line)
            continue
        else:
            # Telegram quotes the message that is replied to, and Android repeats a document's name.
            text = "" if (may_quote and line.startswith("> ")) or line.strip() in file_names else line
            in_heading = may_quote = False
        if is_typed and not ("[" in text and _MEDIA_LABEL.match(text)):
            text = _ANGLED_NOTE.sub("", text) if is_whatsapp and "<" in text else text
            text = _MENTION.sub(" ", text) if "@" in text else text
            yield Message(sender, _MARKED_NOTE.sub("", text) if has_attachment else text, owner not in (None, sender))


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


def _is_label(line: str) -> bool:
    """Labels such as "[In reply to name]" and "[ Photo ]" come between the sender's line and the message."""
    label = _LABEL.match(line)
    return bool(label and (_MEDIA_LABEL.match(line) or notices.IN_REPLY_TO.match(label[1]) or _is_forwarded(line)))
