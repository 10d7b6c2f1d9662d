"""Chats as HTML: Telegram Desktop's export, and Meta's for Instagram and Messenger."""

from collections.abc import Iterator
from dataclasses import dataclass

from kbopt.reading import limits
from kbopt.reading.formats.chats.records import meta_message
from kbopt.reading.formats.html import Page, read_page
from kbopt.reading.formats.pieces import Pieces, drain
from kbopt.reading.senders import Message

_BOXES = ("div", "h2")


@dataclass
class _Box:
    classes: list[str]
    place: int
    """Among the boxes that its parent holds, from 1."""
    children: int = 0


class _Chat(Page):
    """Hands each run of text to `take`, while `boxes` ends in the box that holds it."""

    def __init__(self) -> None:
        super().__init__()
        self.messages: list[Message] = []
        self.boxes = [_Box([], 1)]
        self.sender = ""
        self._parts: list[str] = []
        self._length = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        super().handle_starttag(tag, attrs)
        if tag in _BOXES:
            self._hand_over()
            self.boxes[-1].children += 1
            self.boxes.append(_Box((dict(attrs).get("class") or "").split(), self.boxes[-1].children))
            limits.check_nesting(len(self.boxes))

    def handle_endtag(self, tag: str) -> None:
        super().handle_endtag(tag)
        if tag in _BOXES and len(self.boxes) > 1:
            self._hand_over()
            self.boxes.pop()

    def _hand_over(self) -> None:
        if text := (drain(self._parts) + drain(self.found)).strip():
            self.take(text)
        self._length = 0

    def take(self, text: str) -> None: ...

    def read(self, pieces: Pieces) -> Iterator[Message]:
        for unfinished in read_page(self, pieces):
            self._parts.append(unfinished)
            self._length += len(unfinished)
            limits.check_value(self._length, "a message")
            yield from self.messages
            self.messages.clear()
        self._hand_over()
        yield from self.messages


class TelegramPage(_Chat):
    """A run of messages by one sender names them once. A forwarded post has a box of its own, and names its author."""

    _by_bot = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if ("onclick", "return ShowMentionName()") in attrs:  # The app fills in the name.
            self.unseen = tag
        super().handle_starttag(tag, attrs)

    def take(self, text: str) -> None:
        if any("forwarded" in box.classes for box in self.boxes[-2:]):
            return
        if self.boxes[-1].classes == ["from_name"]:
            self.sender, via, _ = text.partition(" via @")
            self._by_bot = bool(via)
        elif self.boxes[-1].classes == ["text"] and not self._by_bot:
            self.messages.append(Message(self.sender, text))


class MetaPage(_Chat):
    """A message's body is a row of boxes: the second is what was typed, and the rest are attachments and reactions."""

    def take(self, text: str) -> None:
        if "_a6-h" in self.boxes[-1].classes:
            self.sender = text
        elif len(self.boxes) > 3 and "_a6-p" in self.boxes[-3].classes and self.boxes[-1].place == 2:
            self.messages.append(meta_message(self.sender, text, has_attachment=False))
