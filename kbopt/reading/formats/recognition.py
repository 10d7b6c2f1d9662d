"""Which reader a text needs. Content decides; the name matters only where content cannot tell."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from kbopt.reading.formats.chats.lines import (
    has_sender_lines,
    is_stamped,
    messages_under_sender_lines,
    stamped_messages,
)
from kbopt.reading.formats.chats.pages import meta_page_messages, telegram_page_messages
from kbopt.reading.formats.chats.records import meta_messages, telegram_messages
from kbopt.reading.formats.documents import open_document_text, word_text
from kbopt.reading.formats.escapes import unescaped
from kbopt.reading.formats.html import html_text
from kbopt.reading.formats.json import begins_as_json, json_text
from kbopt.reading.formats.line_based import csv_text, subtitle_text
from kbopt.reading.formats.pieces import Pieces
from kbopt.reading.formats.prose_markup import markdown_text, restructured_text
from kbopt.reading.formats.wiki import wiki_text
from kbopt.reading.formats.word_lists import repeated_words, word_list_shape
from kbopt.reading.formats.xml import xml_text
from kbopt.reading.refusals import Unreadable
from kbopt.reading.senders import Message, Senders
from kbopt.reading.typed import UNCLEAR_LIST, WORD_LIST, Choices, Typed

type Format = tuple[str, Callable[[Pieces], Pieces]]
type Chat = tuple[str, Callable[[Pieces], Iterator[Message]]]

_HEAD_CHARACTERS = 2**16
_OWN_FILE = re.compile(
    r"""^[\s{]*+["']?format["']?\s*[:=]\s*["']kbopt-(\w+)|<meta name="generator" content="kbopt""", re.M
)
_MAIL = re.compile(r"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*+)*?MIME-Version:", re.IGNORECASE)
_SUBTITLES = {
    "srt": re.compile(r"(?:\d+\s+)?\d\d?:\d\d:\d\d[,.]\d{1,3} *--> *\d\d?:\d\d:\d\d[,.]\d"),
    "vtt": re.compile(r"WEBVTT\b"),
    "ass": re.compile(r"\[Script Info\]", re.IGNORECASE),
    "microdvd": re.compile(r"\{\d+\}\{\d+\}"),
}
_ROOT = re.compile(r"(?:\s|<\?[^>]*>|<!--.*?-->|<!doctype[^>\[]*(?:\[.*?\]\s*)?>)*+<([a-z][\w:.-]*)[\s/>]", re.I | re.S)
_PAGE = re.compile(r"<(?:!doctype html|html|body)[\s>]", re.IGNORECASE)
_TAG = re.compile(r"</[a-z][\w:.-]*>|/>|<(?:br|p)>|&(?:#\w+|zwnj|nbsp);", re.IGNORECASE)
_OBJECT = re.compile(r'[\[\s]*+\{\s*"[^"\n]*"\s*:')
_TELEGRAM_JSON = re.compile(
    r'"(?:text_entities|date_unixtime)"\s*:|"type"\s*:\s*"message",[^{}]*"from_id"\s*:'
    r'|"personal_information"\s*:\s*\{\s*"user_id"|"contacts"\s*:\s*\{\s*"about"\s*:\s*"[^"]*",\s*"list"'
)
_META_JSON_KEYS = (('"sender_name"', '"timestamp_ms"'), ('"senderName"', '"participants"', '"messages"'))
_META_PAGE = re.compile(r'_a6-h[^<>]*>[^<>]*</\w+>\s*<div class="[^"]*_a6-p">\s*<div>\s*<div>\s*</div>\s*<div>')
_TELEGRAM, _META = "Telegram messages", "Instagram or Messenger messages"
_XML_FORMATS: dict[str, Format] = {
    "mediawiki": ("MediaWiki articles", wiki_text),
    "office:document": ("OpenDocument", open_document_text),
    **dict.fromkeys(("w:document", "w:wordDocument", "pkg:package"), ("Word", word_text)),
}


def read_typed(text: Pieces, suffix: str, choices: Choices) -> Typed:
    """What a person typed in the text of a file whose name ends in `suffix`."""
    head, is_whole, pieces = _look_ahead(text)
    name, reader = _recognise(head, suffix.lower())
    if chat := _chat(head, name):
        senders = Senders()
        return Typed(chat[0], unescaped(senders.choose(chat[1](pieces), choices.senders, choices.on_message)), senders)
    if choices.word_lists and name in ("plain text", "CSV") and (shape := word_list_shape(head, is_whole=is_whole)):
        if shape.is_clear:
            return Typed(WORD_LIST, repeated_words(pieces, shape))
        name = UNCLEAR_LIST
    return Typed(name, unescaped(reader(pieces)))


def _look_ahead(text: Pieces) -> tuple[str, bool, Pieces]:
    """The text's head, whether that is all of it, and the whole text without its BOM."""
    pieces, first, length = iter(text), [], 0
    for piece in pieces:
        first.append(piece)
        if (length := length + len(piece)) >= _HEAD_CHARACTERS:
            break
    start = "".join(first)
    head = start[:_HEAD_CHARACTERS].lstrip("\ufeff \t\r\n")
    return head, length < _HEAD_CHARACTERS, chain([start.lstrip("\ufeff")], pieces)


def _recognise(head: str, suffix: str) -> Format:
    if "kbopt" in head and (own := _OWN_FILE.search(head, 0, 1024)):
        if own[1] == "counts":  # In a folder, they are most often that folder's own, and would count its text twice.
            raise Unreadable("holds saved counts, not text; give the file by its own name to use them")
        raise Unreadable(f"a kbopt {own[1] or 'page'} file, not text; give the text itself")
    if _MAIL.match(head):
        raise Unreadable("mail or a web archive (.eml, .mbox, .mht), which is not read; save it as text or HTML")
    for kind, pattern in _SUBTITLES.items():
        if pattern.match(head):
            return "subtitles", partial(subtitle_text, kind=kind)
    # What begins as an object is JSON even if it is broken, and is refused then: its keys would be counted as text.
    openings = '[{"/' if suffix in (".json", ".jsonl", ".ndjson") else "[{"
    if _OBJECT.match(head) or (head.startswith(tuple(openings)) and begins_as_json(head)):
        return "JSON", json_text
    if suffix in (".md", ".markdown", ".mdx"):
        return "Markdown", markdown_text
    if suffix == ".rst":
        return "reStructuredText", restructured_text
    if found := _markup(head, suffix):
        return found
    if suffix in (".csv", ".tsv"):
        return "CSV", partial(csv_text, head=head)
    if suffix in (".srt", ".vtt") and "-->" in head:
        return "subtitles", partial(subtitle_text, kind=suffix[1:])
    return "plain text", iter


def _markup(head: str, suffix: str) -> Format | None:
    root = found[1] if (found := _ROOT.match(head)) else ""
    if root in _XML_FORMATS:
        return _XML_FORMATS[root]
    if root.lower() == "html" or _PAGE.match(head):
        return "HTML", html_text
    if head.startswith("<?xml") or (root and suffix == ".xml"):
        return "XML", xml_text
    if (root or suffix in (".html", ".htm", ".xhtml")) and (_TAG.search(head) or root.lower() in ("script", "style")):
        return "HTML", html_text
    return None


def _chat(head: str, format_name: str) -> Chat | None:
    """The app that wrote a text of this format, if one did."""
    if format_name == "JSON":
        if _TELEGRAM_JSON.search(head):
            return _TELEGRAM, telegram_messages
        if any(all(key in head for key in keys) for keys in _META_JSON_KEYS):
            return _META, meta_messages
    elif format_name == "HTML":
        if '<div class="page_wrap">' in head and '<div class="history">' in head:
            return _TELEGRAM, telegram_page_messages
        if _META_PAGE.search(head):
            return _META, meta_page_messages
    elif format_name in ("plain text", "Markdown", "CSV") and is_stamped(head):
        return "WhatsApp messages", partial(stamped_messages, head=head)
    elif format_name == "plain text" and has_sender_lines(head):
        return _TELEGRAM, messages_under_sender_lines
    return None
