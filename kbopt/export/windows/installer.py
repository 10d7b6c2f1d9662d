"""Windows: a zip file with a driver for each processor, and the scripts that install and remove them."""

import base64
import hashlib
from pathlib import Path

from kbopt.export.archive import zipped
from kbopt.export.language import windows_language_name, windows_locale
from kbopt.export.names import identifier, title
from kbopt.export.parts import Step
from kbopt.export.windows.driver import MACHINES, driver
from kbopt.export.windows.keys import SCAN_CODES
from kbopt.export.windows.rows import obstacle as obstacle
from kbopt.keyboard.layout import Layout

KEYS = SCAN_CODES

_SCRIPTS = Path(__file__).parent / "scripts"


def file_name(layout: Layout) -> str:
    return f"{identifier(layout)}-windows.zip"


def write(layout: Layout) -> bytes:
    name = _driver_name(layout)
    values = {"identifier": identifier(layout), "driver": f"{name}.dll", "locale": f"{windows_locale(layout):04x}"}
    scripts = {script: _script(script, values) for script in ("install.cmd", "uninstall.cmd")}
    return zipped(scripts | {f"{folder}/{name}.dll": driver(layout, name, each) for folder, each in MACHINES.items()})


def _script(name: str, values: dict[str, str]) -> bytes:
    """cmd reads a script in the machine's own code page, so it is ASCII. The layout's title is in the driver."""
    text = (_SCRIPTS / "start.cmd").read_text("ascii").replace("<main>", (_SCRIPTS / name).read_text("ascii"))
    for field, value in values.items():
        text = text.replace(f"<{field}>", value)
    return text.replace("\n", "\r\n").encode("ascii")


def _driver_name(layout: Layout) -> str:
    """Eight characters, like MSKLC's. The scripts delete no file without this prefix, which a .klc's driver lacks.

    The rest is a hash of the drivers, so a file of this name that is in use need not be replaced.
    """
    digest = hashlib.sha256(b"".join(driver(layout, identifier(layout), each) for each in MACHINES.values())).digest()
    return "kb_" + base64.b32encode(digest).decode().lower()[:5]


def install(layout: Layout, path: str) -> list[Step]:
    return [
        Step(f"Extract all of {path}, and double-click install.cmd. It asks for administrator rights."),
        choosing(layout),
    ]


def choosing(layout: Layout) -> Step:
    return Step(
        f"Sign out and in. In Settings > Time & language > Language, open the options of "
        f'{windows_language_name(layout)} and add the keyboard "{title(layout)}". Keep your other keyboards; Win+Space '
        "switches."
    )


def removal(layout: Layout) -> list[Step]:
    return [Step("Remove the keyboard from the language's options in Settings."), Step("Double-click uninstall.cmd.")]
