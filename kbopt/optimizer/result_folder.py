"""The result folder: the layout, the counts, result.json and the report."""

import json
import re
from itertools import count
from pathlib import Path

from kbopt.files import Source, builtin_name, check_output, check_writable, write_file
from kbopt.keyboard.layout_file import save_layout
from kbopt.optimizer.result import Result
from kbopt.optimizer.result_file import read_result, result_fields
from kbopt.text.corpus import save_corpus

LAYOUT_FILE, RESULT_FILE, COUNTS_FILE, REPORT_FILE = "layout.toml", "result.json", "counts.json", "report.pdf"
_FOLDER_NAME = "kbopt-result"


def check_folder(folder: Path | None, *, force: bool = False, report: bool = False) -> None:
    """Refuse, before the search, a folder that `save_result` could not fill."""
    if folder is None:
        check_writable(Path(), "The current folder")
        return
    for name in (LAYOUT_FILE, RESULT_FILE, COUNTS_FILE, *([REPORT_FILE] if report else [])):
        check_output(folder / name, force=force)


def save_result(result: Result, folder: Source | None = None, *, force: bool = False) -> Path:
    """Write the layout, the counts and result.json. Without `folder`, into a new one in the current folder."""
    folder = None if folder is None else Path(folder)
    check_folder(folder, force=force)
    folder = folder or _new_folder()
    if (folder / RESULT_FILE).exists():
        # The reports of the result that this one replaces would describe another layout.
        for path in folder.glob("report*.pdf"):
            if re.fullmatch(r"report(-fa)?(-\d+)?", path.stem) and path.is_file():
                path.unlink()
    save_layout(result.layout, folder / LAYOUT_FILE, force=force)
    save_corpus(result.corpus, folder / COUNTS_FILE, force=force)
    lines = (
        f"{json.dumps(name)}: {json.dumps(value, ensure_ascii=False)}" for name, value in result_fields(result).items()
    )
    write_file(folder / RESULT_FILE, "{\n " + ",\n ".join(lines) + "\n}\n", force=force)
    return folder


def _new_folder() -> Path:
    """Making the folder is what claims its name, so runs side by side never share one."""
    for number in count(1):
        folder = Path(_FOLDER_NAME if number == 1 else f"{_FOLDER_NAME}-{number}")
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        break
    return folder


def load_result(folder: Source) -> Result:
    """The result in a folder. Its layout is the one that was found, even if layout.toml was edited since."""
    return read_result(Path(folder) / RESULT_FILE, Path(folder) / COUNTS_FILE)


def result_folder(source: Source) -> Path | None:
    """The result folder that `source` is, or whose result.json it is. A built-in layout's name wins over a folder."""
    if builtin_name(source, "layout"):
        return None
    path = Path(source)
    folder = path.parent if path.name == RESULT_FILE else path
    try:
        return folder if (folder / RESULT_FILE).exists() else None
    except OSError:
        return None  # Reading it as a layout reports the cause.
