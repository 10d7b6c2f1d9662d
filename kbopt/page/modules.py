"""The page's ES modules, as an import map that holds them all. The browser links them, so nothing is built."""

import json
import posixpath
import re
from pathlib import Path
from urllib.parse import quote

SOURCE = Path(__file__).parent / "source"

_IMPORTED = re.compile(r'(?<= from ")\.[^"]+(?=";)')
# These need no escape in a data: address, nor within JSON or a script element, and leave the source readable.
_PLAIN = " !$&'()*+,/:;=>@[]^`{|}"


def import_map() -> str:
    names = sorted(path.relative_to(SOURCE).as_posix() for path in SOURCE.rglob("*.js"))
    return json.dumps({"imports": {name: _address(name) for name in names}}, indent=0)


def _address(name: str) -> str:
    """A path cannot be relative to a data: address, so each import gets the module's name in the map."""
    folder, source = posixpath.dirname(name), (SOURCE / name).read_text("utf-8")
    source = _IMPORTED.sub(lambda path: posixpath.normpath(posixpath.join(folder, path[0])), source)
    return "data:text/javascript," + quote(f"{source}//# sourceURL={name}", safe=_PLAIN)
