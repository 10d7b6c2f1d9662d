"""What every command shares: results on standard output, progress and messages on standard error."""

import json
import os
import shlex
import subprocess
import threading
import unicodedata
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console

from kbopt.errors import worded

# Markup and emoji codes are off, so that a user's file name stays text.
out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
messages = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)

LOG_EVERY_SECONDS = 5.0
_FLAGS = {
    "from_layout": "--from",
    "max_loads": "--max-load",
    "pins": "--pin",
    "senders": "--sender",
    "word_lists=False": "--no-word-lists",
}


def print_json(fields: object) -> None:
    print(json.dumps(fields, ensure_ascii=False, allow_nan=False), flush=True)


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Yield a function that shows what is going on: a live line on a terminal, else a line every few seconds."""
    if messages.is_terminal:
        from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
        with Progress(*columns, console=messages, transient=True, redirect_stdout=False) as live:
            task = live.add_task("Starting")
            yield lambda text: live.update(task, description=text)
        return

    latest, done = deque([""], maxlen=1), threading.Event()

    # A thread of its own, because a step such as compiling gives no sign until it ends.
    def log() -> None:
        logged = ""
        while not done.wait(LOG_EVERY_SECONDS):
            if latest[0] != logged:
                messages.print(logged := latest[0])

    logger = threading.Thread(target=log, daemon=True)
    logger.start()
    try:
        yield latest.append
    finally:
        done.set()
        logger.join()


def printable(text: str) -> str:
    """A user's text on one line, with no code that a terminal would obey."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") else char for char in text
    )


def shell_word(path: Path) -> str:
    """A path as it must be typed in a command."""
    word = f".{os.sep}{path}" if str(path).startswith("-") else str(path)
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)


def with_flags(message: str) -> str:
    """A message from below, with the command line's names for the fields."""
    return worded(message, lambda field: _FLAGS.get(field, f"--{field.replace('_', '-')}"))
