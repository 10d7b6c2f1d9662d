"""kbopt report"""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kbopt.cli import options
from kbopt.cli.groups import ScoringOptions, TextOptions
from kbopt.cli.terminal import messages, out, printable, progress
from kbopt.errors import InputError

if TYPE_CHECKING:
    from kbopt.keyboard.layout import Layout


def report(
    *,
    source: Annotated[
        str, typer.Argument(metavar="RESULT_DIR|LAYOUT", help="A result folder, a layout file or a built-in layout.")
    ],
    lang: options.Lang = "en",
    path: Annotated[
        Path | None, typer.Option("--out", metavar="FILE.pdf", help="The PDF.", show_default="an unused name")
    ] = None,
    corpora: Annotated[
        list[str] | None,
        typer.Option(
            "--corpus", metavar="CORPUS", help="For a layout: the text; repeat it to add more.", show_default="general"
        ),
    ] = None,
    given: ScoringOptions,
    text: TextOptions,
    force: options.Force = False,
) -> None:
    """Write the PDF report of a result or a layout, in English or Persian."""
    from kbopt.cli.drawing import print_notices
    from kbopt.cli.inputs import choose_model, read_text
    from kbopt.files import check_output, result_folder
    from kbopt.optimizer.result_folder import load_result
    from kbopt.report.pdf import write_report
    from kbopt.report.subject import own_inputs_error

    if folder := result_folder(source):
        ignored = {"corpus": corpora, **vars(given), **vars(text)}
        if field := next(filter(ignored.get, ignored), None):
            raise own_inputs_error(field.replace("no_word_lists", "word_lists=False"))
        result = load_result(folder)
        path = path or _default_path(folder / "report", lang, force)
        with progress() as show:
            write_report(result, path, lang=lang, force=force, progress=show)
        _warn_if_edited(folder, result.layout)
    else:
        model = choose_model(given)
        print_notices(model, layout := model.layout(source))
        path = path or _default_path(Path(f"{_file_stem(source)}-report"), lang, force)
        check_output(path, force=force)
        with progress() as show:
            corpus = read_text(text, corpora, model, show)
            write_report(layout, path, lang=lang, force=force, progress=show, corpus=corpus, model=model)
    out.print(f"Wrote {printable(str(path))}")


def _file_stem(source: str) -> str:
    return re.sub("[:()]+", "-", Path(source).stem).strip("-") or "layout"


def _default_path(stem: Path, lang: str, force: bool) -> Path:
    """report.pdf or report-fa.pdf, numbered if that name is taken and may not be replaced."""
    name = stem.name if lang == "en" else f"{stem.name}-{lang}"
    paths = (stem.with_name(f"{name}.pdf" if number == 1 else f"{name}-{number}.pdf") for number in count(1))
    return next(path for path in paths if force or not os.path.lexists(path))


def _warn_if_edited(folder: Path, found: "Layout") -> None:
    from kbopt.files import LAYOUT_FILE
    from kbopt.keyboard.layout_file import read_layout

    file = folder / LAYOUT_FILE
    with suppress(InputError):  # The report does not need the file.
        if read_layout(file) != found:
            messages.print(
                f"{printable(str(file))} was edited: this report is of the layout that the run found. "
                "Give that file itself for a report of the edited one."
            )
