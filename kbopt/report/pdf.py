"""Writing the report, and the picture of one keyboard."""

from collections.abc import Callable
from pathlib import Path

from kbopt.cost.model import Model, load_model
from kbopt.errors import InputError
from kbopt.files import Source, check_output, write_file
from kbopt.keyboard.layout import Layout
from kbopt.optimizer.result import Result
from kbopt.optimizer.result_folder import note_report
from kbopt.report.facts import answer, report_facts, script
from kbopt.report.heat_maps import heat_maps
from kbopt.report.subject import Subject, load_subject
from kbopt.report.typesetting import typeset
from kbopt.text.corpus import Corpus

PROOF_SECONDS = 5.0


def write_report(
    result_or_layout: Result | Layout | Source,
    path: Source,
    *,
    lang: str = "en",
    force: bool = False,
    progress: Callable[[str], None] = lambda _: None,
    corpus: Corpus | Source | None = None,
    model: Model | Source | None = None,
) -> None:
    """Write the PDF of a result, a result folder or a bare layout. An existing file is replaced only with `force`.

    `corpus` and `model` score a bare layout, and are `general` and `full` by default. A result brings its own.
    """
    path = Path(path)
    check_output(path, force=force)
    subject = load_subject(result_or_layout, corpus, model)
    write_file(path, report_pdf(subject, lang, progress), force=force)
    if subject.result:
        note_report(subject.result, path)


def report_pdf(about: Result | Subject, lang: str = "en", progress: Callable[[str], None] = lambda _: None) -> bytes:
    subject = about if isinstance(about, Subject) else load_subject(about)
    optimum = subject.result and _quick_optimum(subject.result, progress)
    progress("Writing the report")
    return typeset("report.typ", report_facts(subject, optimum), "pdf", lang)


def _quick_optimum(result: Result, progress: Callable[[str], None]) -> Result | None:
    """The plain GA's own bound is loose, so its report looks for the optimum."""
    if result.settings.search != "ga":
        return None
    from kbopt.optimizer.run import proved_optimum  # Only this needs numba.

    try:
        return proved_optimum(result.evaluator, result.constraints, PROOF_SECONDS, progress)
    except InputError:
        return None  # A stored result still gets its report, whatever a later release makes of its constraints.


def write_picture(layout: Layout | Source, model: Model | Source, path: Source, *, force: bool = False) -> None:
    """Write a PNG of the layout: a heat map of the `general` counts, under its name and ratio."""
    path = Path(path)
    check_output(path, force=force)
    subject = load_subject(load_model(model).layout(layout), model=model)
    maps = heat_maps({"new": subject.typing})
    facts = {"answer": answer(subject), "script": script(subject.model), "heat_maps": maps}
    write_file(path, typeset("picture.typ", facts, "png"), force=force)
