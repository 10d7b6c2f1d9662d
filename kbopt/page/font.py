"""The font that the page carries."""

import base64
import io
from functools import cache
from importlib.resources import files

from kbopt.caching import cached_on_disk

_PACKAGE = "fontpkg_noto_sans_arabic"


def font_licence() -> str:
    return (files(_PACKAGE) / "LICENSE").read_text("utf-8")


@cache
@cached_on_disk(_PACKAGE, "fonttools")
def font_face() -> str:
    """The whole font, since pasted text can hold any of its letters. As WOFF it is half the size."""
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

    original = files(_PACKAGE) / "files" / "NotoSansArabic[wdth,wght].ttf"
    font, woff = TTFont(io.BytesIO(original.read_bytes()), recalcTimestamp=False), io.BytesIO()
    font.flavor = "woff"
    font.save(woff)
    address = "data:font/woff;base64," + base64.b64encode(woff.getvalue()).decode()
    axes = "font-weight: 100 900; font-stretch: 62.5% 100%;"
    return f'\n@font-face {{ font-family: "Embedded Noto"; {axes} src: url({address}); }}\n'
