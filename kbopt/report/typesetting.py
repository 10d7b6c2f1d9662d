"""Running a typst template over facts."""

import json
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import typst

from kbopt.errors import InputError
from kbopt.report.numbers import Facts

_TEMPLATES = Path(__file__).parent / "template"
_PIXELS_PER_INCH = 220


def typeset(template: str, facts: Facts, kind: Literal["pdf", "png"], lang: str = "en") -> bytes:
    if lang not in ("en", "fa"):
        raise InputError(f"`lang`: there is no PDF in {lang!r}; choose en or fa.")
    document = typst.compile(
        str(_TEMPLATES / template),
        format=kind,
        ppi=_PIXELS_PER_INCH,
        font_paths=_font_folders(),
        ignore_system_fonts=True,
        # As JSON, so that no name of the user's is ever read as markup.
        sys_inputs={"facts": json.dumps(facts, allow_nan=False), "lang": lang},
    )
    assert isinstance(document, bytes), "a picture has one page"
    return document


def _font_folders() -> list[str]:
    """kbopt's own fonts, and any font package that was installed for another script."""
    packages = sorted({"fontpkg_noto_sans_arabic", *(entry.module for entry in entry_points(group="fontpkg.family"))})
    folders = *(_folder_of(name) / "files" for name in packages), _folder_of("matplotlib") / "mpl-data/fonts/ttf"
    return list(map(str, folders))


def _folder_of(package: str) -> Path:
    """Found without an import, which takes matplotlib longer than typst takes to set the pages."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"the report takes its fonts from {package}, which is not installed")
    return Path(spec.origin).parent
