"""Which reader a text needs. Content decides; the name matters only where content cannot tell."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

from kbopt.reading.formats.chats.headings import find_headings
from kbopt.reading.formats.chats.lines import line_messages
from kbopt.reading.formats.chats.pages import MetaPage, TelegramPage
from kbopt.reading.formats.chats.records import edited_once, holds_all_text, message_lists, record_messages
from kbopt.reading.formats.documents import OpenDocument, Word
from kbopt.reading.formats.escapes import unescaped
from kbopt.reading.formats.html import html_text
from kbopt.reading.formats.json import begins_as_json, json_events
from kbopt.reading.formats.labels import Table
from kbopt.reading.formats.line_based import csv_rows, subtitle_text
from kbopt.reading.formats.pieces import NON_ASCII_LETTER, Pieces, take
from kbopt.reading.formats.prose_markup import markdown_text, restructured_text
from kbopt.reading.formats.records import Survey, json_lists, json_rows, json_text, notebook_text
from kbopt.reading.formats.wiki import Articles
from kbopt.reading.formats.word_lists import repeated_words, word_list_shape
from kbopt.reading.formats.xml import Fields
from kbopt.reading.refusals import Unreadable
from kbopt.reading.senders import Message, Senders
from kbopt.reading.typed import LABELLED, MESSAGES, META, TELEGRAM, UNCLEAR_LIST, WORD_LIST, Choices, Typed

type Format = tuple[str, Callable[[Pieces], Pieces]]

_HEAD_CHARACTERS, _HEAD_ROWS = 2**16, 500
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
# Messages that have no key above them are read at all of these places, since files may be joined end to end.
_KEYLESS = ((), (None,), (None, None))
_XML_FORMATS: dict[str, Format] = {
    "mediawiki": ("MediaWiki articles", Articles.read),
    "office:document": ("OpenDocument", OpenDocument.read),
    **dict.fromkeys(("w:document", "w:wordDocument", "pkg:package"), ("Word", Word.read)),
}


def read_typed(text: Pieces, suffix: str, choices: Choices) -> Typed:
    """What a person typed in the text of a file whose name ends in `suffix`."""
    head, is_whole, pieces = _look_ahead(text)
    name, reader = _recognise(head, suffix := suffix.lower())
    is_csv = name == "CSV"
    if name == "JSON":
        return _read_json(head, suffix, pieces, choices)
    if name == "HTML" and '<div class="page_wrap">' in head and '<div class="history">' in head:
        return _chat(TELEGRAM, TelegramPage().read(pieces), choices)
    if name == "HTML" and _META_PAGE.search(head):
        return _chat(META, edited_once(MetaPage().read(pieces)), choices)
    if name in ("plain text", "Markdown", "CSV"):
        if headings := find_headings(head, is_plain=name == "plain text"):
            return _chat(headings.app, line_messages(pieces, head, headings), choices)
        if choices.word_lists and (shape := word_list_shape(head, is_whole=is_whole)):
            if shape.is_clear and (name != "Markdown" or shape.separator == "|"):
                return Typed(WORD_LIST, words=repeated_words(pieces, shape))
            name = name if name == "Markdown" and shape.separator != "|" else UNCLEAR_LIST
    if is_csv:
        table = Table(list(filter(None, islice(csv_rows([head], head), _HEAD_ROWS))))
        return Typed(LABELLED if table.labels else name, unescaped(table.text(csv_rows(pieces, head))))
    return Typed(name, unescaped(reader(pieces)))


def _read_json(head: str, suffix: str, pieces: Pieces, choices: Choices) -> Typed:
    first, events = json_events(pieces)
    if suffix == ".ipynb" or ('"cells"' in head and '"cell_type"' in head):
        return Typed("notebook", unescaped(notebook_text(events)))
    survey = Survey(head, first)
    rows = survey.rows
    # A record with a long text may show nothing in the head but its id.
    if rows.count("\n") > 1 and NON_ASCII_LETTER.search(rows) and (shape := word_list_shape(rows, is_whole=True)):
        if shape.is_clear and choices.word_lists:
            return Typed(WORD_LIST, words=repeated_words(json_rows(events), shape))
        return Typed(UNCLEAR_LIST if choices.word_lists else "JSON", unescaped(json_rows(events)))
    lists = message_lists(survey)
    keyless = () if all(map(any, lists)) else _KEYLESS
    known = keyless or [("messages", None)]  # The head may hold none, since a whole account begins with its contacts.
    if _TELEGRAM_JSON.search(head):
        return _chat(TELEGRAM, record_messages(events, known), choices)
    if any(all(each in head for each in keys) for keys in _META_JSON_KEYS):
        return _chat(META, edited_once(record_messages(events, known, is_meta=True)), choices)
    if len(lists) == 1 and holds_all_text(survey, *lists.most_common()[0]):
        return _chat(MESSAGES, record_messages(events, keyless or lists), choices)
    is_labelled = any(NON_ASCII_LETTER.search(survey.strings[field][0]) for field in survey.labels)
    if survey.lists and not is_labelled and (table := Table(survey.lists)).labels:
        return Typed(LABELLED, unescaped(table.text(json_lists(events))))
    return Typed(LABELLED if is_labelled else "JSON", unescaped(json_text(events, survey)))


def _chat(app: str, messages: Iterator[Message], choices: Choices) -> Typed:
    senders = Senders()
    return Typed(app, unescaped(senders.choose(messages, choices.senders, choices.on_message)), senders)


def _look_ahead(text: Pieces) -> tuple[str, bool, Pieces]:
    """The text's head, whether that is all of it, and the whole text without its BOM, with the head as a piece."""
    pieces = iter(text)
    start = take(pieces, _HEAD_CHARACTERS)
    head, rest = start[:_HEAD_CHARACTERS].lstrip("\ufeff"), start[_HEAD_CHARACTERS:]
    return head.lstrip("\ufeff \t\r\n"), len(start) < _HEAD_CHARACTERS, chain([head, rest], pieces)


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
    openings = '[{"/' if suffix in (".json", ".jsonl", ".ndjson", ".ipynb") else "[{"
    if _OBJECT.match(head) or (head.startswith(tuple(openings)) and begins_as_json(head)):
        return "JSON", iter
    if suffix in (".md", ".markdown", ".mdx"):
        return "Markdown", markdown_text
    if suffix == ".rst":
        return "reStructuredText", restructured_text
    if found := _markup(head, suffix):
        return found
    if suffix in (".csv", ".tsv"):
        return "CSV", iter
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
        return "XML", Fields.read
    if (root or suffix in (".html", ".htm", ".xhtml")) and (_TAG.search(head) or root.lower() in ("script", "style")):
        return "HTML", html_text
    return None
