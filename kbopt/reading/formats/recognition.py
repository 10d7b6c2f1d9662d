"""Which reader a text needs. Content decides; the name matters only where content cannot tell."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from kbopt.reading.formats.chats import copied_telegram_text, is_copied_telegram, is_whatsapp, whatsapp_text
from kbopt.reading.formats.documents import open_document_text, word_text
from kbopt.reading.formats.html import html_text, telegram_html_text
from kbopt.reading.formats.json import begins_as_json, json_text, meta_json_text, telegram_json_text
from kbopt.reading.formats.line_based import csv_text, markdown_text, subtitle_text
from kbopt.reading.formats.pieces import Pieces
from kbopt.reading.formats.wiki import wiki_text
from kbopt.reading.formats.xml import xml_text
from kbopt.reading.refusals import Unreadable
from kbopt.reading.typed import Choices, Typed

type Format = tuple[str, Callable[[Pieces], Pieces]]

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
_TELEGRAM = re.compile(r'"text_entities"\s*:|"date_unixtime"\s*:|"type"\s*:\s*"message",[^{}]*"from_id"\s*:')
_XML_FORMATS: dict[str, Format] = {
    "mediawiki": ("MediaWiki articles", wiki_text),
    "office:document": ("OpenDocument", open_document_text),
    **dict.fromkeys(("w:document", "w:wordDocument", "pkg:package"), ("Word", word_text)),
}


def read_typed(text: Pieces, suffix: str, choices: Choices) -> Typed:
    """What a person typed in the text of a file whose name ends in `suffix`."""
    return Typed(*typed_text(text, suffix))


def typed_text(text: Pieces, suffix: str) -> tuple[str, Pieces]:
    """The name of the text's format, and what a person typed in it."""
    pieces, first, length = iter(text), [], 0
    for piece in pieces:
        first.append(piece)
        if (length := length + len(piece)) >= _HEAD_CHARACTERS:
            break
    name, reader = recognise("".join(first)[:_HEAD_CHARACTERS].lstrip("\ufeff \t\r\n"), suffix.lower())
    return name, reader(_without_bom(chain(first, pieces)))


def _without_bom(pieces: Iterator[str]) -> Iterator[str]:
    yield next(pieces, "").lstrip("\ufeff")
    yield from pieces


def recognise(head: str, suffix: str) -> Format:
    if own := _OWN_FILE.search(head, 0, 1024):
        raise Unreadable(f"a kbopt {own[1] or 'page'} file, not text; give the text itself")
    if _MAIL.match(head):
        raise Unreadable("mail or a web archive (.eml, .mbox, .mht), which is not read; save it as text or HTML")
    for kind, pattern in _SUBTITLES.items():
        if pattern.match(head):
            return "subtitles", partial(subtitle_text, kind=kind)
    if is_whatsapp(head):
        return "WhatsApp messages", whatsapp_text
    if found := _json(head, suffix):
        return found
    if suffix in (".md", ".markdown", ".mdx"):
        return "Markdown", markdown_text
    if found := _markup(head, suffix):
        return found
    if suffix in (".csv", ".tsv"):
        return "CSV", partial(csv_text, head=head)
    if is_copied_telegram(head):
        return "Telegram messages", copied_telegram_text
    if suffix in (".srt", ".vtt") and "-->" in head:
        return "subtitles", partial(subtitle_text, kind=suffix[1:])
    return "plain text", iter


def _json(head: str, suffix: str) -> Format | None:
    is_named = suffix in (".json", ".jsonl", ".ndjson")
    # Broken JSON is refused. Read as plain text, it would lose every letter that is written as \u0633.
    if not _OBJECT.match(head) and not (head.startswith(tuple('[{"/' if is_named else "[{")) and begins_as_json(head)):
        return ("JSON", json_text) if is_named and "\\u06" in head else None
    if _TELEGRAM.search(head):
        return "Telegram messages", telegram_json_text
    if '"sender_name"' in head and '"timestamp_ms"' in head:
        return "Instagram or Messenger messages", meta_json_text
    return "JSON", json_text


def _markup(head: str, suffix: str) -> Format | None:
    root = found[1] if (found := _ROOT.match(head)) else ""
    if root in _XML_FORMATS:
        return _XML_FORMATS[root]
    if root.lower() == "html" or _PAGE.match(head):
        is_telegram = '<div class="page_wrap">' in head and '<div class="history">' in head
        return ("Telegram messages", telegram_html_text) if is_telegram else ("HTML", html_text)
    if head.startswith("<?xml") or (root and suffix == ".xml"):
        return "XML", xml_text
    if (root or suffix in (".html", ".htm", ".xhtml")) and (_TAG.search(head) or root.lower() in ("script", "style")):
        return "HTML", html_text
    return None
