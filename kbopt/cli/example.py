"""kbopt example"""

from typing import Annotated

import typer

from kbopt.cli.options import ExampleSeed, Force, Json, Plot
from kbopt.cli.terminal import out, print_json
from kbopt.errors import InputError

# Register the command with these, so that all that follows NAME is left for that example's own parser.
CONTEXT_SETTINGS = {"allow_interspersed_args": False}


def example(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]", help="Without it, list the examples. NAME --help shows its own options."),
    ] = None,
    seed: ExampleSeed = 0,
    json: Json = False,
    plot: Plot = None,
    force: Force = False,
) -> None:
    """Run a textbook example of evolution or learning."""
    from kbopt.examples.common.catalogue import summaries

    if words:
        from kbopt.cli.example_runner import run_example

        run_example(words[0], words[1:], {"seed": seed, "json": json, "plot": plot, "force": force})
    elif plot:
        raise InputError("--plot: there is no example to draw; name one, as in `kbopt example square --plot FILE`.")
    elif json:
        print_json({"examples": summaries()})
    else:
        listed = summaries()
        for name, summary in listed.items():
            out.print(f"{name:{max(map(len, listed))}}  {summary}")
        out.print("\nRun one with `kbopt example NAME`; add --help for its options.")
