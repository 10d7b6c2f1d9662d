"""What an export is made of."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kbopt.keyboard.characters import describe

if TYPE_CHECKING:
    from kbopt.keyboard.layout import Place


@dataclass(frozen=True)
class Omission:
    """A place that the format cannot hold."""

    place: "Place"
    text: str
    reason: str
    instead: "Place | None" = None
    """Where the file types this text."""

    def __str__(self) -> str:
        remedy = f". Type it with {self.instead}" if self.instead else ""
        return f"{self.place}, {describe(self.text)}: {self.reason}{remedy}"


@dataclass(frozen=True)
class Step:
    text: str
    lines: tuple[str, ...] = ()
    """Commands to run or text to save, exactly as they stand."""
    persian: str = field(kw_only=True)
    """The text in Persian. Labels of menus and buttons stay in English, as most screens show them."""


@dataclass(frozen=True)
class Export:
    content: bytes
    file_name: str
    """The default name, which is safe in any file system and shell."""
    omissions: tuple[Omission, ...]
    install: tuple[Step, ...]
    removal: tuple[Step, ...]
