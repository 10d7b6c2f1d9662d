"""kbopt try"""

import re
from pathlib import Path
from typing import Annotated

import typer

from kbopt.cli import options, terminal
from kbopt.cli.groups import ScoringOptions, TextOptions
from kbopt.errors import InputError

_MAX_STEM_LENGTH = 40


def try_out(
    *,
    source: Annotated[
        str,
        typer.Argument(
            metavar="LAYOUT|PLAN_DIR", help="A layout file, a result folder, a built-in name or a plan's folder."
        ),
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Where to write the page.", show_default="try-NAME.html")
    ] = None,
    corpora: Annotated[
        list[str] | None,
        typer.Option(
            "--corpus",
            metavar="CORPUS",
            help="A text for the page to score; repeat it to add more. Its counts go into the page.",
            show_default="general; a result's or plan's text only if that is built in or not Persian",
        ),
    ] = None,
    given: ScoringOptions,
    text: TextOptions,
    force: options.Force = False,
) -> None:
    """Write a web page on which to try a layout, and to learn it."""
    from kbopt.cli.drawing import print_notices
    from kbopt.cli.inputs import choose_model, first_result, read_text
    from kbopt.files import check_output, write_file
    from kbopt.keyboard.layout_file import read_layout
    from kbopt.keyboard.rows import is_rows_file
    from kbopt.page.document import page
    from kbopt.plan.folder import load_plan, plan_folder

    plan = load_plan(folder) if (folder := plan_folder(source)) else None
    origin = plan or (None if given.model and given.standard and corpora else first_result([source]))
    if not (origin or given.model or is_rows_file(source)) and read_layout(source).is_phone:
        given.model = "phone"
    model = choose_model(given, origin)
    layout = plan.layouts[-1] if plan else model.layout(source)
    print_notices(model, layout)
    if not layout.speaks(model.standard.language):
        raise InputError(f"{source}: it is for another language; name that language's layout with --standard.")

    stem = "-".join(re.findall(r"\w+", layout.name))[:_MAX_STEM_LENGTH] or "layout"
    path = out or Path(f"try-{stem}{'-plan' if plan else ''}.html")
    if path.suffix.lower() not in ("", ".html", ".htm"):
        check_output(path, force=True)  # That it is an input matters more.
        raise InputError(f"--out: a browser would not open {path} as a page; end the name in .html.")
    check_output(path, force=force)
    # The counts of the user's own text go into a page only if they are asked for, or if there are no others.
    brought = origin.corpus if origin and (origin.corpus.is_builtin or not model.alphabet.is_persian) else None
    with terminal.progress() as show:
        corpus = brought if brought and not corpora else read_text(text, corpora, model, show)
        show("Building the page")
        write_file(path, page(plan or layout, model, corpus), force=force)
    then = "send it to your phone, and open it in a browser there" if model.touch else "open it in a browser"
    terminal.out.print(f"Wrote {terminal.printable(str(path))}; {then}.")
    if not model.alphabet.is_persian:
        terminal.out.print("Its drills are made from your text, and may repeat words of it.")
