"""kbopt compare"""

from typing import Annotated

import typer

from kbopt.cli.options import Encoding, Json, ModelName
from kbopt.cli.terminal import print_json, progress


def compare(
    layouts: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LAYOUT]...", help="Layout files, result folders or built-in names.", show_default="the built-ins"
        ),
    ] = None,
    corpora: Annotated[
        list[str] | None,
        typer.Option("--corpus", metavar="CORPUS", help="The text; repeat it to add more.", show_default="general"),
    ] = None,
    model: ModelName = "classic",
    encoding: Encoding = None,
    json: Json = False,
) -> None:
    """Score layouts beside the standard."""
    from kbopt.cli.comparison import print_comparison
    from kbopt.cli.omissions import print_omissions
    from kbopt.cost.comparison import compare_named, name_layouts
    from kbopt.cost.model import load_model
    from kbopt.files import builtin_names
    from kbopt.text.corpus import load_corpus

    named, cost_model = name_layouts(*layouts or builtin_names("layout")), load_model(model)
    with progress() as show:
        corpus = load_corpus(*corpora or [], encoding=encoding, progress=show)
    print_omissions(corpus)
    comparison = compare_named(named, corpus, cost_model)
    if json:
        print_json(comparison.fields())
    else:
        print_comparison(comparison)
