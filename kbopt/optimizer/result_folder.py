"""The result folder: the layout, the counts, result.json and the report."""

import json
import re
from dataclasses import replace
from pathlib import Path

from kbopt.files import (
    COUNTS_FILE,
    LAYOUT_FILE,
    MAX_STORED_BYTES,
    RESULT_FILE,
    Source,
    check_output_folder,
    check_writable,
    guarding_inputs,
    note_result_folder,
    recover,
    write_folder,
    write_new_folder,
)
from kbopt.keyboard.layout_file import format_layout
from kbopt.optimizer.result import Result
from kbopt.optimizer.result_file import StoredLayout, format_fields, read_result, result_fields
from kbopt.text.corpus import format_corpus

REPORT_FILE = "report.pdf"
_FOLDER_NAME = "kbopt-result"


def layout_file(number: int) -> str:
    """The file of an alternative. The first is the result's own layout."""
    return LAYOUT_FILE if number == 1 else f"layout-{number}.toml"


def check_folder(folder: Path | None, *, force: bool = False, report: bool = False, layouts: int = 1) -> None:
    """Refuse, before the search, a folder that `save_result` could not fill."""
    if folder is None:
        check_writable(Path(), "The current folder")
    else:
        names = *map(layout_file, range(1, layouts + 1)), RESULT_FILE, COUNTS_FILE, *([REPORT_FILE] if report else [])
        check_output_folder(folder, names, force=force)


def save_result(
    result: Result, folder: Source | None = None, *, force: bool = False, report: bytes | None = None
) -> Path:
    """Write the layout, the counts, result.json and any report as one. Without `folder`, into a new one here.

    `force` replaces a result and removes its reports, but never a file that `result` was found from.
    """
    files: dict[str, str | bytes] = {
        **{layout_file(number): format_layout(each.layout) for number, each in enumerate(result.alternatives, 1)},
        LAYOUT_FILE: format_layout(result.layout),
        COUNTS_FILE: format_corpus(result.corpus),
        RESULT_FILE: format_fields(result_fields(result)),
        **({} if report is None else {REPORT_FILE: report}),
    }
    if folder is None:
        return write_new_folder(_FOLDER_NAME, files)
    recover(folder := Path(folder))
    with guarding_inputs([*result.inputs, *result.corpus.sources]):
        write_folder(folder, files, outdated=_own_reports(folder) + _own_alternatives(folder), force=force)
    return folder


def _own_reports(folder: Path) -> list[str]:
    """The reports of the result in a folder, as kbopt named and wrote them."""
    try:
        stored = json.loads(_content(folder / RESULT_FILE))
        title_end = f": {stored['ratio']:.4f}</rdf:li></rdf:Alt></dc:title>".encode()
    except (ValueError, TypeError, KeyError, RecursionError):
        return []
    return [
        path.name
        for path in folder.glob("report*.pdf")
        if re.fullmatch(r"report(-fa)?(-\d+)?", path.stem)
        and title_end in (pdf := _content(path))
        # A viewer that saves the reader's notes either appends them, with another end mark, or signs as the producer.
        and b"/Creator(Typst" in pdf
        and b"/Producer" not in pdf
        and pdf.count(b"%%EOF") == 1
    ]


def _own_alternatives(folder: Path) -> list[str]:
    """The further layouts of the result in a folder, unless they were edited."""
    try:
        stored = json.loads(_content(folder / RESULT_FILE))
        layouts = [
            StoredLayout(name=each["name"], keys=each["keys"], ctrl_shift=each["ctrl_shift"]).layout(stored["language"])
            for each in stored["alternatives"][1:]
        ]
    except (ValueError, TypeError, KeyError, RecursionError):
        return []
    written = {layout_file(number): format_layout(layout) for number, layout in enumerate(layouts, 2)}
    return [name for name, text in written.items() if _content(folder / name) == text.encode()]


def _content(path: Path) -> bytes:
    """Nothing for what kbopt cannot have written. Unlike `read_bytes`, this does not make the file an input."""
    try:
        return path.read_bytes() if path.is_file() and path.stat().st_size <= MAX_STORED_BYTES else b""
    except OSError:
        return b""


def load_result(folder: Source) -> Result:
    """The result in a folder. Its layout is the one that was found, even if layout.toml was edited since."""
    note_result_folder(folder := Path(folder))
    result = read_result(folder / RESULT_FILE, folder / COUNTS_FILE)
    # Its counts are part of it, and no input: it may be saved where it came from.
    return replace(result, corpus=replace(result.corpus, sources=()))
