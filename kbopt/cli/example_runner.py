"""Makes a command of one example: the parameters of its `run` become the options."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, get_args

import typer
from numpy.random import default_rng
from pydantic_core import to_jsonable_python

from kbopt.cli.options import ExampleSeed, Force, Json, Plot, Scheduler, Workers
from kbopt.cli.plots import check_plot, save_plot
from kbopt.cli.terminal import messages, out, print_json, printable, progress
from kbopt.errors import InputError
from kbopt.examples import Option, Outcome
from kbopt.examples.common import catalogue
from kbopt.executors import executor_at
from kbopt.files import check_output, write_file

_COMMON = {"seed": ExampleSeed, "json": Json, "plot": Plot, "force": Force}
_SUPPLIED = ("seed", "rng", "show", "executor")


def run_example(name: str, words: Sequence[str], common: Mapping[str, Any]) -> None:
    """`common` holds the values that the options of every example have unless `words` sets them."""
    run = catalogue.load(name)
    wanted = signature(run, eval_str=True).parameters
    own = {key: parameter for key, parameter in wanted.items() if key not in _SUPPLIED}
    declared = [(key, _annotation(parameter), parameter.default) for key, parameter in own.items()]
    if "executor" in wanted:
        declared += [("scheduler", Scheduler, None), ("workers", Workers, None)]
    declared += [(key, annotation, common[key]) for key, annotation in _COMMON.items()]

    def command(**given: Any) -> None:
        _check_given({key: get_args(parameter.annotation)[1] for key, parameter in own.items()}, given)
        with ExitStack() as stack:
            values = given | {"rng": default_rng(given["seed"])}
            if "executor" in wanted:
                values["executor"] = stack.enter_context(executor_at(given["scheduler"], given["workers"]))
            values["show"] = stack.enter_context(progress())
            outcome = run(**{key: values[key] for key in wanted})
        _deliver(name, outcome, **{key: given[key] for key in _COMMON})

    _parse_and_call(name, command, declared, words)


def _annotation(parameter: Parameter) -> Any:
    """Its `Option`, as typer takes it."""
    kind, option = get_args(parameter.annotation)
    if option.file == "input":
        return Annotated[kind, typer.Argument(metavar="[FILE]", help=option.help)]
    flag = f"--{parameter.name.replace('_', '-')}"
    if kind is bool and parameter.default:
        flag += f"/--no-{flag[2:]}"
    metavar = "FILE" if option.file else "N" if kind in (int, int | None) else None
    return Annotated[kind, typer.Option(flag, metavar=metavar, help=option.help, min=option.least, max=option.most)]


def _parse_and_call(
    name: str, command: Callable[..., None], declared: list[tuple[str, Any, Any]], words: Sequence[str]
) -> None:
    parameters = [
        Parameter(key, Parameter.KEYWORD_ONLY, default=value, annotation=kind) for key, kind, value in declared
    ]
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command(help=catalogue.description(name))(command)
    if status := app(args=list(words), prog_name=f"kbopt example {name}", standalone_mode=False):
        raise typer.Exit(status)


def _check_given(options: Mapping[str, Option], given: Mapping[str, Any]) -> None:
    if given["plot"]:
        check_plot(given["plot"], force=given["force"])
    seen = set()
    for key, role in ({key: option.file for key, option in options.items()} | {"plot": "output"}).items():
        if isinstance(value := given[key], float) and value != value:
            raise InputError(f"--{key.replace('_', '-')}: nan is not a number; give one.")
        if role and value:
            if (real := os.path.realpath(value)) in seen:
                raise InputError(f"{value}: named for two purposes; give each its own file.")
            seen.add(real)
            if role != "input":
                check_output(value, force=given["force"] or role == "state")


def _deliver(name: str, outcome: Outcome, *, seed: int, json: bool, plot: Path | None, force: bool) -> None:
    # The result is printed first, so that a full disk does not cost a long run.
    if json:
        common = {field: getattr(outcome, field) for field in ("best", "fitness", "goal", "goal_met")}
        fields = {"example": name, "seed": seed, **common, **outcome.fields}
        print_json(to_jsonable_python(fields, inf_nan_mode="null", fallback=lambda array: array.tolist()))
    else:
        for line in (*outcome.lines, f"Goal {'met' if outcome.goal_met else 'missed'}: {outcome.goal}."):
            out.print(printable(line))

    for path, content in outcome.files.items():
        write_file(path, content, force=force)
        messages.print(f"Wrote {printable(str(path))}")
    if plot:
        save_plot(plot, outcome.draw, force=force)
