"""kbopt experiment"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kbopt.cli import options
from kbopt.cli.groups import GaOptions, ModelOptions, TextOptions
from kbopt.cli.terminal import messages, out, print_json, printable, progress, shell_word
from kbopt.experiment import DEFAULT_RUNS

if TYPE_CHECKING:
    from kbopt.experiment.record import Experiment

INTERRUPTED = 130


def experiment(
    *,
    corpora: options.Corpora = None,
    runs: Annotated[int, typer.Option(metavar="N", help="Run each setting with seeds 0 to N - 1.")] = DEFAULT_RUNS,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="OPTION=A,B,...",
            help="Try these values of a GA option. Repeat it for all combinations, or join options that change "
            "together: swaps/elite-swaps=12/4,2/1.",
        ),
    ] = None,
    given: ModelOptions,
    blend: options.Blend = None,
    path: Annotated[
        Path | None,
        typer.Option("--out", metavar="DIR", help="The folder to fill, or to resume.", show_default="a new one"),
    ] = None,
    time_limit: Annotated[float, typer.Option(metavar="SECONDS", help="For the proof of the optimum.")] = 60.0,
    ga: GaOptions,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    text: TextOptions,
    force: Annotated[bool, typer.Option("--force", help="Replace another experiment, or edited tables.")] = False,
    json: options.Json = False,
) -> None:
    """Compare settings of the plain GA over many seeds, against the proved optimum.

    The GA's options have the defaults of `optimize --search ga`.
    """
    from kbopt.cli.inputs import choose_model, read_text
    from kbopt.executors import WorkersLost, executor_at
    from kbopt.experiment.folder import Folder
    from kbopt.experiment.problem import load_problem
    from kbopt.experiment.running import run_experiment
    from kbopt.experiment.settings import checked_settings, combinations
    from kbopt.optimizer.settings import check_time_limit

    settings = combinations(vary or [], {option: value for option, value in vars(ga).items() if value is not None})
    folder = Folder(path, force=force)
    # These would otherwise be refused only once the text has been read.
    checked_settings(settings, runs)
    check_time_limit(time_limit)
    model = choose_model(given)
    try:
        with executor_at(scheduler, workers) as executor, progress() as show:
            problem = load_problem(read_text(text, corpora, model, show), model, blend=blend)
            record = run_experiment(
                problem, settings, runs=runs, folder=folder, time_limit=time_limit, executor=executor, progress=show
            )
    except WorkersLost as error:
        raise WorkersLost(f"{error} {_how_to_resume(folder.path)}") from error

    if json:
        print_json(record.fields())
    else:
        _print_summary(record)
    assert folder.path
    (messages if json else out).print(f"\nWrote the runs, tables and plots in {printable(shell_word(folder.path))}")
    if record.interrupted:
        messages.print(f"Interrupted. {_how_to_resume(folder.path)}")
        raise typer.Exit(INTERRUPTED)


def _how_to_resume(folder: Path | None) -> str:
    if folder is None:
        return ""
    return f"The finished runs are kept; to go on, repeat the command with --out {printable(shell_word(folder))}"


def _print_summary(record: "Experiment") -> None:
    from kbopt.cli.inputs import print_inputs
    from kbopt.experiment.tables import cells

    print_inputs(record.problem.corpus, record.problem.model, record.problem.evaluator.blend)
    columns, rows = cells(record)
    headings = [column.heading for column in columns]
    # Padded here, since rich would cut figures short to fit a narrow terminal.
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    for row in (headings, *rows):
        out.print("  ".join(map(str.rjust, row, widths)).rstrip(), style="bold" if row is headings else None)
    out.print("\nMean, SD and Best are of each run's best ratio to the standard's cost.")
    if record.optimum is not None:
        out.print(f"The proved optimum is {record.optimum:.4f}. Excess is how far the mean lies above it.")
    elif not record.interrupted:
        out.print("The optimum was not proved in time. Repeat this with the same --out and a higher --time-limit.")
    if len(rows) > 1:
        out.print("A12 is the chance that a run ends lower than one of the first setting.")
        out.print("p is from a two-sided Mann-Whitney U test against that setting, with Holm's correction.")
    if record.problem.model.touch and record.finished:
        _print_best_phone(record)


def _print_best_phone(record: "Experiment") -> None:
    from kbopt.cli.drawing import draw
    from kbopt.cli.summary import grip_table
    from kbopt.cli.wording import print_advice

    problem, model = record.problem, record.problem.model
    layout = problem.layout(min(record.finished.values(), key=lambda run: run.ratio).permutation)
    out.print(f"\nThe best run's layout:\n{draw(layout, model.keyboard, set())}\n")
    out.print(grip_table(model.standard, layout, problem.evaluator))
    print_advice(model)
