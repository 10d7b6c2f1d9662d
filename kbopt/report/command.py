"""The command that repeats a run from inside its result folder."""

import shlex
from dataclasses import asdict

from kbopt.files import COUNTS_FILE
from kbopt.keyboard.characters import label
from kbopt.keyboard.layout_file import layout_source
from kbopt.optimizer.result import Result

# A result keeps its standard and the layout that it started from, but not the names of their files.
STANDARD_FILE, START_FILE = "STANDARD.toml", "START.toml"
_LINE_LENGTH = 84


def repeat_command(result: Result) -> list[str]:
    """Its lines, as a POSIX shell reads them. Every option is spelt out, so a change of defaults cannot alter it."""
    corpus, constraints, settings = result.corpus, result.constraints, asdict(result.settings)
    ga = settings.pop("ga")
    options = [
        ("model", result.model.name),
        ("keyboard", result.model.keyboard.name),
        ("standard", layout_source(result.model.standard) or STANDARD_FILE),
        ("from", constraints.start and (layout_source(constraints.start) or START_FILE)),
        ("max_moves", constraints.max_moves),
        ("blend", result.blend),
        ("alternatives", len(result.alternatives) or None),
        *(("max_load", f"{part}={share}") for part, share in constraints.max_loads.items()),
        *settings.items(),
        *ga.items(),
        *(("pin", f"{key}={label(char)}") for key, char in constraints.pins.items()),
    ]
    lines = [f"kbopt optimize {corpus.name if corpus.is_builtin else COUNTS_FILE}"]
    for name, value in options:
        if value is None:
            continue
        option = f"--{name.replace('_', '-')} {_quoted(value)}"
        # PDF readers reorder what stands beside a Persian letter, so such an option gets a line of its own.
        if len(lines[-1]) + len(option) < _LINE_LENGTH and (lines[-1] + option).isascii():
            lines[-1] += " " + option
        else:
            lines[-1] += " \\"
            lines.append("  " + option)
    return lines


def _quoted(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else shlex.quote(str(value))
