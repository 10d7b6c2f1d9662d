"""Windows: a zip file with a driver for each processor, and the scripts that install and remove them."""

import base64
import hashlib
import json
from pathlib import Path

from kbopt.export.archive import zipped
from kbopt.export.language import windows_language_name, windows_locale
from kbopt.export.names import former_identifier, identifier, title
from kbopt.export.parts import Step
from kbopt.export.windows.driver import MACHINES, driver
from kbopt.export.windows.resources import description
from kbopt.export.windows.rows import obstacle as obstacle
from kbopt.keyboard.key_codes import KEY_CODES
from kbopt.keyboard.layout import Layout

KEYS = KEY_CODES

_SCRIPTS = Path(__file__).parent / "scripts"


def write(layout: Layout) -> bytes:
    name = _driver_name(layout)
    values = {
        "identifier": identifier(layout),
        "former identifier": former_identifier(layout),
        "driver": f"{name}.dll",
        "locale": f"{windows_locale(layout):04x}",
    }
    scripts = {script: _script(script, values) for script in ("install.cmd", "uninstall.cmd")}
    scripts["has-title.js"] = _filled(_read("has-title.js"), {"description": json.dumps(description(layout))})
    return zipped(scripts | {f"{folder}/{name}.dll": driver(layout, name, each) for folder, each in MACHINES.items()})


def remover(name: str) -> bytes:
    """A zip file with the script that removes whichever layout is installed under this identifier."""
    values = {"identifier": name, "former identifier": name, "driver": ""}
    return zipped({"uninstall.cmd": _script("uninstall.cmd", values)})


def _script(name: str, values: dict[str, str]) -> bytes:
    return _filled(_read("start.cmd"), {"main": _read(name), **values})


def _read(script: str) -> str:
    return (_SCRIPTS / script).read_text("ascii")


def _filled(text: str, values: dict[str, str]) -> bytes:
    """Windows reads a script in the machine's own code page, so it is ASCII. The layout's title is in the driver."""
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
        Step(
            f"Right-click {path} and choose Properties. If it shows Unblock, tick that and press OK. Windows may "
            "otherwise block a downloaded script.",
            persian=f"روی {path} راست‌کلیک کنید و Properties را بزنید. اگر گزینهٔ Unblock را دارد، آن را علامت بزنید و "
            "OK کنید؛ وگرنه شاید ویندوز جلوی اسکریپت دانلودشده را بگیرد.",
        ),
        Step(
            "Extract all of it, and double-click install.cmd. It asks for administrator rights.",
            persian="همهٔ آن را از حالت فشرده درآورید و روی install.cmd دوبار کلیک کنید. اجازهٔ مدیر سیستم را می‌خواهد.",
        ),
        *choosing(layout),
    ]


def choosing(layout: Layout) -> list[Step]:
    language, name = windows_language_name(layout), title(layout)
    return [
        Step(
            f"Sign out and in. In Settings > Time & language > Language, open the options of {language} and add the "
            f'keyboard "{name}". Keep your other keyboards; Win+Space switches.',
            persian="از حساب خود خارج و دوباره وارد شوید. در Settings > Time & language > Language گزینه‌های "
            f"{language} را باز کنید و صفحه‌کلید «{name}» را بیفزایید. صفحه‌کلیدهای دیگرتان را نگه دارید؛ با Win+Space "
            "صفحه‌کلید عوض می‌شود.",
        ),
        Step(
            "The layout's driver is unsigned. If Smart App Control or your organization refuses it, use Keyman with "
            "the layout's .kmp file instead.",
            persian="درایور چیدمان امضای دیجیتال ندارد. اگر Smart App Control یا سازمان شما آن را نپذیرفت، به‌جای آن "
            "فایل kmp چیدمان را با Keyman نصب کنید.",
        ),
    ]


def removal(layout: Layout) -> list[Step]:
    return [
        Step(
            "Remove the keyboard from the language's options in Settings.",
            persian="در Settings، صفحه‌کلید را از گزینه‌های زبان بردارید.",
        ),
        Step("Double-click uninstall.cmd.", persian="روی uninstall.cmd دوبار کلیک کنید."),
    ]
