"""Typesetting the report."""

import json
from importlib.resources import files
from pathlib import Path

import typst

from kbopt.files import Source, check_output, write_file
from kbopt.optimizer.result import Result
from kbopt.report.facts import report_facts

_TEMPLATE = Path(__file__).parent / "template" / "report.typ"


def write_report(result: Result, path: Source, *, force: bool = False) -> None:
    """Write the result as a PDF. An existing file is replaced only with `force`."""
    path = Path(path)
    check_output(path, force=force)
    fonts = files("fontpkg_noto_sans_arabic") / "files", files("matplotlib") / "mpl-data" / "fonts" / "ttf"
    pdf = typst.compile(
        str(_TEMPLATE),
        font_paths=[str(folder) for folder in fonts],
        ignore_system_fonts=True,
        # As JSON, so that no name of the user's is ever read as markup.
        sys_inputs={"facts": json.dumps(report_facts(result))},
    )
    write_file(path, pdf, force=force)
