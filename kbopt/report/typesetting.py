"""Running a typst template over facts."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import typst

from kbopt.keyboard.layout import DEFAULT_LANGUAGE
from kbopt.report.numbers import Facts

_TEMPLATES = Path(__file__).parent / "template"
_FONTS = {"fontpkg_noto_sans_arabic": "files", "matplotlib": "mpl-data/fonts/ttf"}
_PIXELS_PER_INCH = 220


def typeset(template: str, facts: Facts, kind: Literal["pdf", "png"], lang: str = "en") -> bytes:
    document = typst.compile(
        str(_TEMPLATES / template),
        format=kind,
        ppi=_PIXELS_PER_INCH,
        font_paths=[str(_folder_of(package) / folder) for package, folder in _FONTS.items()],
        # Persian looks the same on every machine. Another script may need one of this machine's fonts.
        ignore_system_fonts=facts.get("script", {}).get("language", DEFAULT_LANGUAGE) == DEFAULT_LANGUAGE,
        # As JSON, so that no name of the user's is ever read as markup.
        sys_inputs={"facts": json.dumps(facts, allow_nan=False), "lang": lang},
    )
    assert isinstance(document, bytes), "a picture has one page"
    return document


def _folder_of(package: str) -> Path:
    """Found without an import, which takes matplotlib longer than typst takes to set the pages."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"the report takes its fonts from {package}, which is not installed")
    return Path(spec.origin).parent
