"""The sections of an XKB symbols file, and which of its includes mean the file itself."""

import re
from collections.abc import Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple

from kbopt.errors import InputError
from kbopt.keyboard.foreign import read_text

_COMMENT_OR_STRING = re.compile(r'(?://|#).*|("[^"\n]*")')
_HEADING = re.compile(r'(?<![\w\s])([\w\s]*)\bxkb_symbols\s*(?:"([^"\n]*)")?')
_INCLUDE = re.compile(r'\b(?:include|augment|override|replace)\s*"([^"\n]*)"')
# One part of an include such as "latin+ir(pes):2".
_REFERENCE = re.compile(r"([^+|():]+)(?:\(([^()]*)\))?(:\d+)?")


def read_xkb_text(path: Path) -> str:
    """Only comments and names are not ASCII, and old files have those in any encoding."""
    return read_text(path, errors="replace")


class _Section(NamedTuple):
    flags: list[str]
    body: str


class SymbolsFile:
    def __init__(self, path: Path) -> None:
        self.path, text = path, read_xkb_text(path)
        self.is_installed = path.absolute().parent.name == "symbols"
        parts = _HEADING.split(_COMMENT_OR_STRING.sub(lambda found: found[1] or "", text))
        self.sections: dict[str, _Section] = {}
        for flags, name, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            self.sections.setdefault(name or "", _Section(flags.split(), body))
        defaults = [name for name, section in self.sections.items() if "default" in section.flags]
        self.default = [*defaults, *self.sections, ""][0]

    def others(self) -> tuple[str, ...]:
        """The sections beside the default one, but for those that are only parts."""
        shown = (name for name, section in self.sections.items() if name and "hidden" not in section.flags)
        return tuple(name for name in shown if name != self.default)

    def choose(self, section: str | None) -> str:
        if section and section not in self.sections:
            remedy = f"give one of {', '.join(self.sections)}" if any(self.sections) else "give the file's name alone"
            raise InputError(f"{self.path}: has no XKB section {section!r}; {remedy}.")
        return section or self.default

    def under_name(self, name: str, folders: Sequence[Path]) -> str:
        """Its text as a file of that name, which includes its own sections. Others are looked for in `folders`."""
        own_names, included = self._own_names(folders), {section: set[str]() for section in self.sections}

        def redirect(section: str, found: re.Match[str]) -> str:
            target = found[2] or self.default
            # Away from the desktop's folders, a section that includes itself builds on the system's.
            if (
                found[1] not in own_names
                or target not in self.sections
                or (target == section and not self.is_installed)
            ):
                return found[0]
            included[section].add(target)
            return f"{name}({target}){found[3] or ''}"

        def rewrite(section: str, flags: list[str], body: str) -> str:
            def statement(found: re.Match[str]) -> str:
                return (
                    found[0].partition('"')[0] + f'"{_REFERENCE.sub(lambda each: redirect(section, each), found[1])}"'
                )

            return f'{" ".join(flags)} xkb_symbols "{section}" {_INCLUDE.sub(statement, body)}'

        text = "\n".join(rewrite(section, *parts) for section, parts in self.sections.items())
        try:
            TopologicalSorter(included).prepare()
        except CycleError as error:  # libxkbcommon would crash.
            circle = " > ".join(reversed(error.args[1]))
            raise InputError(f"{self.path}: its includes go in a circle, {circle}; remove one of them.") from error
        return text

    def _own_names(self, folders: Sequence[Path]) -> set[str]:
        """A file is often renamed, but its includes keep the name that it was meant to have."""
        references = {
            (name, file, target)
            for name, section in self.sections.items()
            for include in _INCLUDE.findall(section.body)
            for file, target, _ in _REFERENCE.findall(include)
            if target and target in self.sections
        }
        names = {file for _, file, target in references if self._stands_for(file, target, folders)}
        return names - {file for name, file, target in references if name == target} | {self.path.name, self.path.stem}

    def _stands_for(self, file: str, section: str, folders: Sequence[Path]) -> bool:
        """Whether the desktop has no such section, or this file is a copy of the one that has it."""
        for folder in folders:
            with suppress(OSError):
                path = folder / "symbols" / file
                if path.is_file() and section in (other := SymbolsFile(path)).sections:
                    shared = (other.sections.keys() & self.sections.keys()) - {"basic"}  # Most files have that one.
                    is_part = all("hidden" in each.sections[section].flags for each in (self, other))
                    is_copy = is_part or len(shared) > len(other.sections) / 2
                    return is_copy and not self.is_installed
        return True
