"""Chats as JSON: Telegram Desktop's export, and Meta's for Instagram and Messenger."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from kbopt.reading.formats.chats.notices import META_NOTICE
from kbopt.reading.formats.json import json_objects
from kbopt.reading.formats.pieces import Pieces
from kbopt.reading.senders import Message

_TELEGRAM_NOT_TYPED = frozenset({"forwarded_from", "saved_from", "via_bot", "action"})
_META_EVENTS = ("Call", "Subscribe", "Unsubscribe", "placeholder")
_META_ATTACHMENTS = ("share", "photos", "videos", "audio_files", "files", "gifs", "sticker")


def telegram_messages(pieces: Pieces) -> Iterator[Message]:
    """The export of a whole account names its owner before the first chat."""
    owner = None
    for key, record in json_objects(pieces, ("personal_information", "messages")):
        if key == "personal_information":
            owner = record.get("user_id")
        elif _TELEGRAM_NOT_TYPED.isdisjoint(record):
            # A text is a string or a list of formatted runs. `text_entities` holds it all a second time.
            runs = text if isinstance(text := record.get("text"), list) else [text]
            text = "".join(_string(run.get("text") if isinstance(run, dict) else run) for run in runs)
            sender_id = str(record.get("from_id", ""))
            is_anothers = owner is not None and sender_id.removeprefix("user") != str(owner)
            yield Message(_string(record.get("from")) or sender_id, text, is_anothers)


def meta_messages(pieces: Pieces) -> Iterator[Message]:
    """Messenger's encrypted chats have the same fields under other names."""
    for _, record in json_objects(pieces, ("messages",)):
        is_event = "call_duration" in record or record.get("type") in _META_EVENTS
        if not (is_event or record.get("is_unsent") or record.get("isUnsent")):
            sender = _meta_string(record.get("sender_name") or record.get("senderName"))
            text = _meta_string(record.get("content") or record.get("text"))
            yield meta_message(sender, text, has_attachment=any(map(record.get, _META_ATTACHMENTS)))


def meta_message(sender: str, text: str, *, has_attachment: bool) -> Message:
    """An attachment with no caption is given one: a sentence about its sender, in the language of the interface."""
    is_about_sender = text.endswith(".") and text.split(maxsplit=1)[:1] == sender.split()[:1]
    is_notice = (has_attachment and is_about_sender) or META_NOTICE.fits(text)
    return Message(sender, "" if is_notice else text.removesuffix(" (edited)"))


def _string(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _meta_string(value: Any) -> str:
    """Meta writes each byte of UTF-8 as a character of its own."""
    with suppress(UnicodeError):
        return _string(value).encode("latin-1").decode()
    return _string(value)
