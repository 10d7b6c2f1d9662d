"""The result folder: the layout, the counts, result.json and the report."""

from pathlib import Path

from kbopt.files import COUNTS_FILE, LAYOUT_FILE, RESULT_FILE, Source, guarding_inputs, note_result_folder
from kbopt.files.kinds import RESULT
from kbopt.keyboard.layout_file import format_layout
from kbopt.optimizer.result import Result
from kbopt.optimizer.result_file import format_fields, read_result, result_fields
from kbopt.search.stopping import Stop
from kbopt.text.corpus import format_corpus

REPORT_FILE = "report.pdf"


def layout_file(number: int) -> str:
    """The file of an alternative. The first is the result's own layout."""
    return LAYOUT_FILE if number == 1 else f"layout-{number}.toml"


def check_folder(folder: Path | None, *, force: bool = False, report: bool = False, layouts: int = 1) -> None:
    """Refuse, before the search, a folder that `save_result` could not fill."""
    names = *map(layout_file, range(1, layouts + 1)), COUNTS_FILE, *([REPORT_FILE] if report else [])
    RESULT.check(folder, names, force=force)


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
    # The Stop absorbs a Ctrl+C, which would undo the saving.
    with guarding_inputs([*result.inputs, *result.corpus.sources]), Stop():
        return RESULT.save(None if folder is None else Path(folder), files, force=force)


def note_report(result: Result, path: Path) -> None:
    """A report that was written into its result's folder, under one of kbopt's names, will go with that result."""
    RESULT.add(path, beside={LAYOUT_FILE: format_layout(result.layout)})


def load_result(folder: Source) -> Result:
    """The result in a folder. Its layout is the one that was found, even if layout.toml was edited since."""
    note_result_folder(folder := Path(folder))
    return read_result(folder / RESULT_FILE, folder / COUNTS_FILE)
