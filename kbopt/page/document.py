"""Putting the page's sources, lookups and font into one file that needs nothing else."""

import base64
import hashlib
import json
from collections.abc import Sequence
from string import Template

from kbopt.cost.builtin import builtin_models
from kbopt.cost.evaluator import RARE
from kbopt.cost.model import Model
from kbopt.errors import InputError
from kbopt.keyboard.layout import Layout, Level
from kbopt.page.board_lookups import LONG_PRESS, Lookups, board_lookups, key_names, layout_lookups, spot_lookups
from kbopt.page.cost_lookups import count_lookups, model_lookups
from kbopt.page.counting_lookups import spelling_lookups
from kbopt.page.font import font_face, font_licence
from kbopt.page.modules import SOURCE, import_map
from kbopt.page.saving_lookups import compare_options, file_heads
from kbopt.page.timing_lookups import timing_lookups
from kbopt.page.words import made_up_words
from kbopt.plan.stages import Plan
from kbopt.text.corpus import BUILTIN_CORPORA, Corpus
from kbopt.text.saved import builtin_counts
from kbopt.version import __version__

_STYLES = "common/style.css", "common/board.css", "page.css", "phone.css"
# The name in the page of a text that is not built in. Its own name may be private.
_GIVEN = "given"


def page(subject: Layout | Plan, model: Model, corpus: Corpus | None = None) -> str:
    """It opens with `model` and `corpus`, and offers the built-in ones too. Any language but Persian needs a corpus."""
    layouts = subject.layouts if isinstance(subject, Plan) else [model.standard, subject]
    model.for_layout(layouts[-1])  # Refuses one for the other device.
    return _html(_lookups(layouts, model, corpus) | {"isPlan": isinstance(subject, Plan)})


def _lookups(layouts: Sequence[Layout], model: Model, corpus: Corpus | None) -> Lookups:
    """`layouts` run from the one that the typist knows to the one to learn."""
    alphabet, drawn = model.alphabet, _on_rows_of(layouts[-1], model)
    keys = key_names(layouts, drawn)
    corpora = {corpus.name if corpus.is_builtin else _GIVEN: corpus.counts} if corpus else {}
    if alphabet.is_persian:
        corpora |= {name: builtin_counts(name) for name in BUILTIN_CORPORA}
        words, sentences = _read("words.txt").split(), _read("sentences.txt").splitlines()
    elif corpus:
        words, sentences = made_up_words(corpus.counts, layouts[-1]), []
    else:
        raise InputError("`corpus`: the built-in texts are Persian; give a text in the layout's language.")

    is_default = model.has_usual_standard
    models = [model, *(each for each in builtin_models(model, must_fit=False) if each.name != model.name)]
    desks = [used.keyboard for each in models for used in (each, each.for_standard) if not each.touch]
    return board_lookups(layouts, drawn) | {
        "levels": {level: level.modifiers for level in Level} | {LONG_PRESS: ["hold"]},
        "longPressMs": model.touch.long_press if model.touch else 0,
        "layouts": [
            layout_lookups(layout, keys) | {"spots": spot_lookups(_on_rows_of(layout, model).keyboard, keys)}
            for layout in layouts
        ],
        "standard": layout_lookups(model.standard, keys) | {"isDefault": is_default},
        # Progress is kept under this, so that a page which is written anew finds it.
        "course": hashlib.sha256(json.dumps([layout.keys for layout in layouts]).encode()).hexdigest()[:16],
        "fileHeads": file_heads(layouts[-1]),
        "models": [
            model_lookups(_on_rows_of(layouts[-1], each), keys) | {"options": compare_options(each)} for each in models
        ],
        "timing": timing_lookups(desks, keys),
        "rareShare": RARE,
        "corpora": {name: count_lookups(counts, model) for name, counts in corpora.items()},
        "spelling": spelling_lookups(alphabet),
        "strings": _strings(bool(model.touch)),
        "words": words,
        "sentences": sentences,
        "fontLicence": font_licence(),
    }


def _on_rows_of(layout: Layout, model: Model) -> Model:
    """A screen is shared out among the layout's keys. A desktop's board stays as it is."""
    return model.for_layout(layout) if model.touch else model


def _strings(is_phone: bool) -> dict[str, dict[str, str]]:
    common, phones = (json.loads(_read(name)) for name in ("strings.json", "phone_strings.json"))
    return {language: common[language] | (phones[language] if is_phone else {}) for language in common}


def _html(lookups: Lookups) -> str:
    style, modules = "\n".join(map(_read, _STYLES)) + font_face(), import_map()
    # All of the user's names are in here, and without a "<" none of them can end the element.
    data = json.dumps(lookups, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    return Template(_read("page.html")).substitute(
        version=__version__,
        style=style,
        style_hash=_hash(style),
        import_map=modules,
        lookups=data,
        # Imports pass the policy by the nonce of their script. No name in the data can hold the data's own hash.
        nonce=_hash(data + modules),
    )


def _read(name: str) -> str:
    return (SOURCE / name).read_text("utf-8")


def _hash(source: str) -> str:
    """As a Content-Security-Policy writes it."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
