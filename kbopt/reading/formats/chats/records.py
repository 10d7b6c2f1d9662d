"""Chats as JSON: records that each have a sender and a text, under the keys that apps commonly give them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from kbopt.reading.formats.chats.notices import META_NOTICE
from kbopt.reading.formats.json import Events, Field, key_above, with_paths
from kbopt.reading.formats.pieces import NON_ASCII_LETTER
from kbopt.reading.formats.records import TEXT_KEY, Survey, typed_string
from kbopt.reading.senders import Message

# A name serves the user better than an id, so these are in order.
_SENDER_KEYS = (
    *("sendername", "fromname", "userprofile", "displayname", "from", "sender", "author", "creator", "username"),
    *("user", "fromid", "senderid", "userid", "role"),
)
_NAME_KEYS = ("real_name", "nickname", "displayName", "display_name", "name", "first_name", "username", "id")
_NOT_TYPING = re.compile("name|date|time|type|user|from|^to$|sender|author|creator|rec(eiver|ipient)", re.IGNORECASE)
_PASSED_ON = frozenset({"forwarded_from", "saved_from", "via_bot", "action", "call_duration"})
# Whole words, as in "phone_call" and "ThreadActivity", and not in "callout".
_EVENT = re.compile(
    r"(?:(?<![A-Za-z])|(?=[A-Z]))(?i:(?:call|(?:un)?subscribe|placeholder|system|activity)(?-i:(?![a-z]))|channel_|bot_)"
    "|^[Tt]rue$"
)
_ATTACHMENTS = ("share", "photos", "videos", "audio_files", "files", "gifs", "sticker")
_THREAD, _SENTENCE_SPACES = frozenset({"comments", "replies", "answers"}), 4
_EDITED = " (edited)"


def message_lists(survey: Survey) -> Counter[Field]:
    """How many records with a sender and a text each list holds."""
    return Counter(place for place, keys in survey.records if not any(place[-1:]) and all(_roles(keys)[:2]))


def holds_all_text(survey: Survey, place: Field, messages: int) -> bool:
    """Whether so many messages at this place are all the text. Posts with titles or comments are no chat."""
    typed = {
        text.strip()
        for field, texts in survey.strings.items()
        if TEXT_KEY.fullmatch(key_above(field))
        for text in texts
    }
    for field in survey.strings.keys() - survey.labels:
        prose = [text.strip() for text in survey.strings[field] if NON_ASCII_LETTER.search(text)]
        key, is_inside = key_above(field), field[: len(place)] == place
        if not is_inside and (len(prose) > max(2, messages) or (prose and TEXT_KEY.fullmatch(key))):
            return False
        # Objects inside a message hold what was attached or quoted, unless it is the file's only one.
        is_own = is_inside and (len(field) == len(place) + 1 or field[-1] is None or not (place or survey.is_lines))
        if key.lower() in _SENDER_KEYS:  # Data sets put a question under "user", and a sentence under "from".
            prose = [text for text in prose if text.count(" ") >= _SENTENCE_SPACES]
        elif _NOT_TYPING.search(key):
            continue
        if (is_own or not _THREAD.isdisjoint(field)) and 5 * sum(text not in typed for text in prose) > messages:
            return False
    return True


def record_messages(events: Events, places: Iterable[Field], *, is_meta: bool = False) -> Iterator[Message]:
    """Telegram's export of a whole account names its owner before the first chat."""
    owner = None
    for event, record, path in with_paths(events, [*places, ("personal_information",)]):
        if event != "object":
            continue
        sender_keys, text_keys, kind_keys = _roles(tuple(record))
        if path and path[-1]:
            owner = record.get("user_id")
        elif _PASSED_ON.isdisjoint(record) and not _is_event(record, kind_keys):
            sender, text = _first(_name, record, sender_keys), _first(_text, record, text_keys)
            if "@" in text and isinstance(mentioned := record.get("mentions"), list):
                for person in mentioned:
                    text = text.replace("@" + _name(person), " ")
            if is_meta:
                yield meta_message(sender, text, has_attachment=any(map(record.get, _ATTACHMENTS)))
            else:
                is_anothers = owner is not None and str(record.get("from_id")).removeprefix("user") != str(owner)
                yield Message(sender, text, is_anothers)


@lru_cache(1024)
def _roles(keys: tuple[str, ...]) -> tuple[list[str], list[str], list[str]]:
    """The keys that may give a record's sender, its text, and whether it is an event or was unsent."""
    plain = {key.lower().replace("_", ""): key for key in keys}
    kinds = [plain[key] for key in ("type", "subtype", "messagetype", "isunsent") if key in plain]
    return [plain[key] for key in _SENDER_KEYS if key in plain], list(filter(TEXT_KEY.fullmatch, keys)), kinds


def _first(read: Callable[[Any], str], record: dict[str, Any], keys: list[str]) -> str:
    for key in keys:
        if found := typed_string(record[key]) or read(record[key]):  # Most values are strings, which need no more.
            return found
    return ""


def _is_event(record: dict[str, Any], keys: list[str]) -> bool:
    for key in keys:  # noqa: SIM110 (a generator would slow a chat by a twentieth)
        if record[key] != "message" and _EVENT.search(str(record[key])):
            return True
    return False


def _name(value: Any) -> str:
    if isinstance(value, dict):
        value = next(filter(None, map(value.get, _NAME_KEYS)), "")
    return str(value) if isinstance(value, int) else typed_string(value)


def _text(value: Any) -> str:
    """A text is a string, or runs of formatted text."""
    return "".join(map(_run_text, value)) if isinstance(value, list) else _run_text(value)


def _run_text(run: Any) -> str:
    if not isinstance(run, dict):
        return typed_string(run)
    is_mention = run.get("type") == "mention_name"  # The app fills in the name.
    return " " if is_mention else typed_string(next(map(run.get, _roles(tuple(run))[1]), ""))


def meta_message(sender: str, text: str, *, has_attachment: bool) -> Message:
    """An attachment with no caption is given one: a sentence about its sender, in the language of the interface."""
    is_about_sender = text.endswith(".") and text.split(maxsplit=1)[:1] == sender.split()[:1]
    return Message(sender, "" if (has_attachment and is_about_sender) or META_NOTICE.fits(text) else text)


def edited_once(messages: Iterator[Message]) -> Iterator[Message]:
    """Meta keeps a message beside its edit. Of the two, the one that comes first counts."""
    latest: dict[str, str] = {}
    for message in messages:
        sender, marked = message.sender, message.text.rstrip()
        before, latest[sender], text = latest.get(sender, ""), marked, marked.removesuffix(_EDITED)
        is_pair = text != marked or before.endswith(_EDITED)
        if not (
            is_pair and SequenceMatcher(None, before.removesuffix(_EDITED).split(), text.split()).quick_ratio() > 0.6
        ):
            yield Message(sender, text) if is_pair else message
