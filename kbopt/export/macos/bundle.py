"""macOS: a zip file with a bundle, which unlike a bare keyboard layout is filed under its language."""

import plistlib
from dataclasses import replace

from kbopt.export.archive import zipped
from kbopt.export.language import language_name
from kbopt.export.macos import keylayout
from kbopt.export.macos.keylayout import KEYS as KEYS
from kbopt.export.macos.keylayout import obstacle as obstacle
from kbopt.export.names import identifier, title
from kbopt.export.parts import Step
from kbopt.keyboard.layout import Layout

_OWN_FOLDER = f"~{keylayout.SHARED_FOLDER}"


def write(layout: Layout) -> bytes:
    # macOS ties the parts together by the layout's name, so that is the plain one, and the title is its translation.
    name = identifier(layout)
    bundle_id = f"kbopt.keyboardlayout.{name}"
    # macOS derives this id by itself too, and lists the layout twice if the two differ.
    source_id = f"{bundle_id}.keylayout.{name}"
    info = {
        "CFBundleIdentifier": bundle_id,
        "CFBundleName": name,
        "CFBundleVersion": "1.0",
        f"KLInfo_{name}": {"TISInputSourceID": source_id, "TISIntendedLanguage": layout.language},
    }
    files = {
        "Info.plist": plistlib.dumps(info),
        f"Resources/{name}.keylayout": keylayout.write(replace(layout, name=name)),
        "Resources/en.lproj/InfoPlist.strings": f'\ufeff"{name}" = "{title(layout)}";\n'.encode("utf-16-le"),
    }
    return zipped({f"{_bundle_name(layout)}/Contents/{path}": content for path, content in files.items()})


def install(layout: Layout, path: str) -> list[Step]:
    bundle = _bundle_name(layout)
    return [
        Step(
            f"Open {path}. In Finder, choose Go > Go to Folder, and move {bundle} into this folder:",
            (_OWN_FOLDER,),
            persian=f"فایل {path} را باز کنید. در Finder گزینهٔ Go > Go to Folder را بزنید و {bundle} را در این پوشه "
            "بگذارید:",
        ),
        *choosing(layout),
    ]


def choosing(layout: Layout) -> list[Step]:
    return keylayout.choosing_in(language_name(layout), title(layout), _bundle_name(layout))


def removal(layout: Layout) -> list[Step]:
    bundle = _bundle_name(layout)
    return [
        keylayout.UNLISTING,
        Step(
            f"Delete {bundle} from whichever of these folders holds it:",
            (_OWN_FOLDER, keylayout.SHARED_FOLDER),
            persian=f"فایل {bundle} را از هر کدام از این دو پوشه که در آن است پاک کنید:",
        ),
    ]


def _bundle_name(layout: Layout) -> str:
    return f"{identifier(layout)}.bundle"
