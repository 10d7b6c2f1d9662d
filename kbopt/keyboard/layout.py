"""A layout: what each key types at each level."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from kbopt.keyboard.keys import KeyName, cap_of, position
from kbopt.keyboard.picture import caption, fitting_board, notebook_html, picture

DEFAULT_LANGUAGE = "fa"


class Level(StrEnum):
    PLAIN = "plain"
    SHIFT = "shift"
    ALTGR = "altgr"
    ALTGR_SHIFT = "altgr_shift"
    CTRL_SHIFT = "ctrl_shift"

    @property
    def modifiers(self) -> tuple[str, ...]:
        return _MODIFIERS[self]


_MODIFIERS = {
    Level.PLAIN: (),
    Level.SHIFT: ("Shift",),
    Level.ALTGR: ("AltGr",),
    Level.ALTGR_SHIFT: ("AltGr", "Shift"),
    Level.CTRL_SHIFT: ("Ctrl", "Shift"),
}
MAIN_LEVELS = (Level.PLAIN, Level.SHIFT, Level.ALTGR, Level.ALTGR_SHIFT)


class Place(NamedTuple):
    """A key at one level."""

    key: KeyName
    level: Level

    def __str__(self) -> str:
        return "+".join((*self.level.modifiers, cap_of(self.key)))


@cache
def _rank(place: Place) -> tuple[object, ...]:
    return *position(place.key), list(Level).index(place.level)


@dataclass(frozen=True)
class Layout:
    name: str
    chars: Mapping[Place, str]
    """What each place types: one character, or a short word. Empty places are left out."""
    description: str = field(default="", compare=False)
    language: str = DEFAULT_LANGUAGE
    """A BCP 47 tag."""
    is_phone: bool = False
    long_presses: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """On a phone: for a plain character, what else its key offers when it is held. So they go where it goes."""
    from_rows: bool = field(default=False, compare=False)
    """Whether it was read from lines of text, which an editor may have shown mirrored."""
    dead_keys: tuple[Place, ...] = field(default=(), compare=False)
    """The places that were passed over when it was read."""
    other_sections: tuple[str, ...] = field(default=(), compare=False)
    """Those of its XKB file, if none was chosen."""

    def __post_init__(self) -> None:
        object.__setattr__(
            self, "chars", {at: self.chars[at] for at in sorted(self.chars, key=_rank) if self.chars[at]}
        )
        held = {char: self.long_presses[char] for char in self.chars.values() if self.long_presses.get(char)}
        object.__setattr__(self, "long_presses", held)

    def derived(self, name: str, chars: Mapping[Place, str]) -> "Layout":
        """Another layout for the same language and device."""
        return Layout(name, chars, language=self.language, is_phone=self.is_phone, long_presses=self.long_presses)

    @property
    def hosts(self) -> dict[str, str]:
        """For each long press, the plain character whose key is held for it."""
        return {each: char for char, held in reversed([*self.long_presses.items()]) for each in held}

    def __repr__(self) -> str:
        return f"<Layout {self.name!r}: {self.language}, {len(self.key_names)} keys>"

    def _repr_html_(self) -> str:
        board = fitting_board(self.key_names, self.is_phone)
        hidden = ", ".join(key for key in self.key_names if key not in board.keys)
        return notebook_html(caption(self.name, hidden and f"(not drawn: {hidden})"), picture(self.keys, board))

    def notices(self) -> Iterator[str]:
        """What a user should be told about how its file was read."""
        if self.other_sections:
            others = ", ".join(self.other_sections)
            yield f"{self.name}: read its default section. It also has {others}; give FILE(SECTION) for one of those."
        if self.dead_keys:
            lost = "so a result will lack them and the letters that they make"
            yield f"{self.name}: passed over its dead keys, {lost}: {', '.join(map(str, self.dead_keys))}."

    @property
    def key_names(self) -> tuple[str, ...]:
        """The keys that type something."""
        return tuple(dict.fromkeys(place.key for place in self.chars))

    def speaks(self, language: str) -> bool:
        """Whether it is for that language, in whichever country."""
        return self.language.split("-")[0] == language.split("-")[0]

    def get(self, key: str, level: Level = Level.PLAIN) -> str:
        return self.chars.get(Place(key, level), "")

    @property
    def keys(self) -> dict[str, list[str]]:
        """Each key's plain, Shift, AltGr and AltGr+Shift characters, without the empty places at the end."""
        table = {key: [self.get(key, level) for level in MAIN_LEVELS] for key in self.key_names}
        for chars in table.values():
            while chars and not chars[-1]:
                chars.pop()
        return {key: chars for key, chars in table.items() if chars}

    @property
    def ctrl_shift(self) -> dict[str, str]:
        return {place.key: char for place, char in self.chars.items() if place.level is Level.CTRL_SHIFT}

    @classmethod
    def from_keys(
        cls,
        name: str,
        keys: Mapping[str, list[str]],
        ctrl_shift: Mapping[str, str] | None = None,
        language: str = DEFAULT_LANGUAGE,
    ) -> "Layout":
        """The inverse of `keys` and `ctrl_shift`."""
        chars = {Place(key, level): c for key, row in keys.items() for level, c in zip(MAIN_LEVELS, row, strict=False)}
        chars |= {Place(key, Level.CTRL_SHIFT): c for key, c in (ctrl_shift or {}).items()}
        return cls(name, chars, language=language)
