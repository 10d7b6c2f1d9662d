"""Putting the page's sources, lookups and font into one file that needs nothing else."""

import base64
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from string import Template

from kbopt.cost import DEFAULT_MODEL
from kbopt.cost.model import Model, load_model
from kbopt.errors import InputError
from kbopt.files import Source, builtin_names, check_output, write_file
from kbopt.keyboard.characters import is_right_to_left
from kbopt.keyboard.keys import SPACE
from kbopt.keyboard.layout import Layout, Level
from kbopt.keyboard.layout_file import DEFAULT_STANDARD, load_layout
from kbopt.keyboard.xkb import XKB_PREFIX
from kbopt.page.counting_lookups import spelling_lookups
from kbopt.page.font import font_face, font_licence
from kbopt.page.lookups import (
    Lookups,
    count_lookups,
    file_heads,
    key_lookups,
    key_names,
    labels,
    layout_lookups,
    model_lookups,
)
from kbopt.page.words import made_up_words
from kbopt.plan.stages import Plan
from kbopt.text.corpus import BUILTIN_CORPORA, Corpus
from kbopt.text.saved import builtin_counts
from kbopt.version import __version__

_SOURCE = Path(__file__).parent / "source"
# They become one script, in this order.
_SCRIPTS = (
    *("lookups", "language", "counting", "score", "layout", "editing", "typing", "board", "costs"),
    *("attempt", "drill", "progress", "lessons", "chart", "progress_card", "tutor", "main"),
)
# The name in the page of a text that is not built in. Its own name may be private.
_GIVEN = "given"


def write_page(
    subject: Layout | Plan | Source,
    path: Source,
    *,
    model: Model | Source = DEFAULT_MODEL,
    keyboard: Source | None = None,
    corpus: Corpus | None = None,
    force: bool = False,
) -> None:
    """Write the page of a layout or a plan.

    It opens with `model` and `corpus`, and offers the built-in ones too. Any language but Persian needs a `corpus`.
    """
    first = load_model(model, keyboard)
    layouts = subject.layouts if isinstance(subject, Plan) else [first.standard, load_layout(subject)]
    check_output(Path(path), force=force)
    lookups = _lookups(layouts, first, corpus) | {"isPlan": isinstance(subject, Plan)}
    write_file(Path(path), _page(lookups), force=force)


def _lookups(layouts: Sequence[Layout], model: Model, corpus: Corpus | None) -> Lookups:
    """`layouts` run from the one that the typist knows to the one to learn."""
    alphabet, keys = model.alphabet, key_names(layouts, model)
    corpora = {corpus.name if corpus.is_builtin else _GIVEN: corpus.counts} if corpus else {}
    if alphabet.is_persian:
        corpora |= {name: builtin_counts(name) for name in BUILTIN_CORPORA}
        words, sentences = _read("words.txt").split(), _read("sentences.txt").splitlines()
    elif corpus:
        words, sentences = made_up_words(corpus.counts, layouts[-1]), []
    else:
        raise InputError("`corpus`: the built-in texts are Persian; give a text in the layout's language.")

    is_default = model.standard == load_layout(DEFAULT_STANDARD)
    # A file's path stays out of the page.
    source = model.standard.name if model.standard.name.startswith(XKB_PREFIX) else "YOUR-STANDARD.toml"
    options = [] if is_default else ["--standard", source]
    return {
        "keys": key_lookups(keys, model.keyboard),
        "space": keys.index(SPACE),
        "levels": {level: level.modifiers for level in Level},
        "layouts": [layout_lookups(layout, keys) for layout in layouts],
        "standard": layout_lookups(model.standard, keys) | {"isDefault": is_default},
        # Progress is kept under this, so that a page which is written anew finds it.
        "course": hashlib.sha256(json.dumps([layout.keys for layout in layouts]).encode()).hexdigest()[:16],
        "fileHeads": file_heads(layouts[-1]),
        "labels": labels(layouts, model),
        "writing": {"lang": alphabet.language, "dir": "rtl" if is_right_to_left(alphabet.letters) else "ltr"},
        "models": [model_lookups(each, keys, options) for each in (model, *_other_models(model))],
        "corpora": {name: count_lookups(counts, model) for name, counts in corpora.items()},
        "spelling": spelling_lookups(alphabet),
        "strings": json.loads(_read("strings.json")),
        "words": words,
        "sentences": sentences,
        "fontLicence": font_licence(),
    }


def _other_models(model: Model) -> list[Model]:
    """The page only scores, so their keycaps need not fit the board."""
    names = [name for name in builtin_names("model") if name != model.name]
    others = [load_model(name, standard=model.standard) for name in names]
    return [other.model_copy(update={"keyboard": model.keyboard}) for other in others]


def _page(lookups: Lookups) -> str:
    script = '"use strict";\n\n' + "\n".join(_read(f"{name}.js") for name in _SCRIPTS)
    style = _read("page.css") + font_face()
    return Template(_read("page.html")).substitute(
        version=__version__,
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        # All of the user's names are in here, and without a "<" none of them can end the element.
        lookups=json.dumps(lookups, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c"),
    )


def _read(name: str) -> str:
    return (_SOURCE / name).read_text("utf-8")


def _hash(source: str) -> str:
    """How a Content-Security-Policy names the one script or style that it allows."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
