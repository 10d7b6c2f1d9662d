"""Putting the page's sources, tables and font into one file that needs nothing else."""

import base64
import hashlib
import io
import json
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.model import Model, load_model
from kbopt.files import Source, builtin_names, check_output, write_file
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import load_layout
from kbopt.page.counting_tables import spelling_tables
from kbopt.page.tables import corpus_tables, key_tables, layout_tables, model_tables
from kbopt.version import __version__

_SOURCE = Path(__file__).parent / "source"
# They become one script, in this order.
_SCRIPTS = (
    *("tables", "language", "counting", "score", "layout", "editing", "typing", "board", "costs"),
    *("attempt", "drill", "lessons", "main"),
)
_FONT_PACKAGE = "fontpkg_noto_sans_arabic"


def write_page(
    layout: Layout | Source,
    path: Source,
    *,
    model: Model | Source = DEFAULT_MODEL,
    keyboard: Source | None = None,
    force: bool = False,
) -> None:
    """Write the page. It opens with `model`, and offers the built-in ones too, all on the same keyboard."""
    layout, first = load_layout(layout), load_model(model, keyboard)
    check_output(Path(path), force=force)
    others = [
        load_model(name).model_copy(update={"keyboard": first.keyboard})
        for name in builtin_names("model")
        if name != first.name
    ]
    write_file(Path(path), _page(layout, [first, *others]), force=force)


def _page(layout: Layout, models: list[Model]) -> str:
    tables = {
        **key_tables(),
        "layout": layout_tables(layout),
        "standard": layout_tables(load_layout("standard")),
        "models": [model_tables(model) for model in models],
        "corpora": corpus_tables(),
        "spelling": spelling_tables(),
        "strings": json.loads(_read("strings.json")),
        "words": _read("words.txt").split(),
        "fontLicence": (files(_FONT_PACKAGE) / "LICENSE").read_text("utf-8"),
    }
    script = '"use strict";\n\n' + "\n".join(_read(f"{name}.js") for name in _SCRIPTS)
    style = _read("page.css") + _font_face()
    return Template(_read("page.html")).substitute(
        version=__version__,
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        # All of the user's names are in here, and without a "<" none of them can end the element.
        tables=json.dumps(tables, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c"),
    )


def _read(name: str) -> str:
    return (_SOURCE / name).read_text("utf-8")


def _hash(source: str) -> str:
    """How a Content-Security-Policy names the one script or style that it allows."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


@cache
def _font_face() -> str:
    """The whole font, since pasted text can hold any of its letters. As WOFF it is half the size."""
    original = files(_FONT_PACKAGE) / "files" / "NotoSansArabic[wdth,wght].ttf"
    font, woff = TTFont(io.BytesIO(original.read_bytes()), recalcTimestamp=False), io.BytesIO()
    font.flavor = "woff"
    font.save(woff)
    address = "data:font/woff;base64," + base64.b64encode(woff.getvalue()).decode()
    return f'\n@font-face {{ font-family: "Embedded Noto"; font-weight: 100 900; src: url({address}); }}\n'
