"""The text and the model of a command, which a result folder may bring, and what is said of them."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from kbopt.cli.drawing import isolated, print_notices
from kbopt.cli.groups import ModelOptions, TextOptions
from kbopt.cli.omissions import print_omissions
from kbopt.cli.terminal import messages, out, printable
from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.evaluator import RARE, Evaluator
from kbopt.cost.model import Model, load_model
from kbopt.files import result_folder
from kbopt.text.corpus import Corpus, load_corpus

if TYPE_CHECKING:
    from kbopt.optimizer.result import Result
    from kbopt.plan.stages import Plan


def read_text(
    text: TextOptions, sources: Sequence[str] | None, model: Model, progress: Callable[[str], None]
) -> Corpus:
    corpus = load_corpus(*sources or [], alphabet=model.alphabet, progress=progress, **text.keywords())
    print_omissions(corpus)
    return corpus


def first_result(layouts: Sequence[str]) -> "Result | None":
    """The first of the layouts that is a result folder, whose model and text are then the defaults."""
    for layout in layouts:
        if folder := result_folder(layout):
            from kbopt.optimizer.result_folder import load_result

            return load_result(folder)
    return None


def choose_model(given: ModelOptions, result: "Result | Plan | None" = None) -> Model:
    """A result's standard stays under another model, since its text and layout are in that language."""
    source, standard = (result.model, result.model.standard) if result else (DEFAULT_MODEL, None)
    chosen = load_model(given.model or source, given.keyboard, given.standard or standard)
    print_notices(chosen, chosen.standard)
    return chosen


def print_left_out(name: str, evaluator: Evaluator) -> None:
    if evaluator.left_out:
        symbols = " ".join(map(isolated, evaluator.left_out))
        notice = f"it and the standard are scored without {symbols}, which one of them lacks; that is under {RARE:.1%}"
        messages.print(printable(f"{name}: {notice} of the text."))


def print_inputs(corpus: Corpus, model: Model, blend: int = 0) -> None:
    letters = corpus.counts.letter_total
    inputs = f"Text: {corpus.name}, {letters:,} letters. Model: {model.name}. Keyboard: {model.keyboard.name}."
    if not model.has_usual_standard:
        inputs += f" Standard: {model.standard.name}."
    out.print(printable(inputs))
    if blend:
        out.print(f"Blended with {blend:,} letters of general Persian; the costs and the proof are about the blend.")
    if (board := model.for_standard.keyboard) != model.keyboard and not model.touch:
        out.print(printable(f"{model.keyboard.name} lacks keys of the standard, which is scored on {board.name}."))
    out.print()
