"""Keyman: a package that is ready to install, on a phone or a computer."""

import json

from kbopt.export.archive import zipped
from kbopt.export.keyman.compiled import kmx, script
from kbopt.export.keyman.source import KEYBOARD_VERSION, keyman_version, renaming
from kbopt.export.keyman.source import KEYS as KEYS
from kbopt.export.keyman.source import obstacle as obstacle
from kbopt.export.keyman.source import removal as removal
from kbopt.export.language import is_right_to_left, language_name
from kbopt.export.names import keyman_id, title
from kbopt.export.parts import Step
from kbopt.export.phone.screen import UNTRIED
from kbopt.keyboard.layout import Layout

PACKAGE_VERSION = "7.0"


def write(layout: Layout) -> bytes:
    name = keyman_id(layout)
    files = {f"{name}.kmx": kmx(layout), f"{name}.js": script(layout)}
    listed = [*files, "kmp.inf", "kmp.json"]
    keyboard = {
        "name": title(layout),
        "id": name,
        "version": KEYBOARD_VERSION,
        **({"rtl": True} if is_right_to_left(layout) else {}),
        "languages": [{"name": language_name(layout), "id": layout.language}],
    }
    version = f"{keyman_version(layout)}.0" if layout.is_phone else PACKAGE_VERSION
    contents = {
        "system": {"fileVersion": version, "keymanDeveloperVersion": "17.0.0"},  # The one that it follows.
        "options": {},
        "info": {"name": {"description": title(layout)}, "version": {"description": KEYBOARD_VERSION}},
        "files": [{"name": file, "description": ""} for file in listed],
        "keyboards": [keyboard],
    }
    return zipped(files | {"kmp.inf": _inf(layout, listed), "kmp.json": json.dumps(contents, indent=2).encode()})


def _inf(layout: Layout, files: list[str]) -> bytes:
    """Keyman for Windows installs by kmp.json, but uninstalls by this older form of it, which has no Unicode."""
    sections: dict[str, dict[str, str]] = {
        "Package": {"Version": PACKAGE_VERSION, "ExecuteProgram": ""},
        "StartMenu": {"Path": "", "Create": "0", "AddUninstallEntry": "0"},
        "Info": {"Name": f'"{title(layout)}",""', "Version": f'"{KEYBOARD_VERSION}",""'},
        "Files": {str(number): f'"","{file}",0' for number, file in enumerate(files)},
        "Keyboard0": {
            "Name": title(layout),
            "ID": keyman_id(layout),
            "Version": KEYBOARD_VERSION,
            **({"RTL": "1"} if is_right_to_left(layout) else {}),
            "Language0": f"{layout.language},{language_name(layout)}",
        },
    }
    lines = []
    for section, fields in sections.items():
        lines += [f"[{section}]", *(f"{field}={value}" for field, value in fields.items())]
    return "\r\n".join([*lines, ""]).encode("cp1252", "replace")


def install(layout: Layout, path: str) -> list[Step]:
    name = f"{keyman_id(layout)}.kmp"
    return [
        *renaming(path, name),
        Step(
            f"Install Keyman from keyman.com, and open {name} with it. Keep your other keyboards beside it.",
            persian=f"برنامهٔ Keyman را از keyman.com نصب کنید و {name} را با آن باز کنید. صفحه‌کلیدهای دیگرتان را نگه "
            "دارید.",
        ),
        *([UNTRIED] if layout.is_phone else []),
    ]
