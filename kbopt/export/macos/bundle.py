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


def file_name(layout: Layout) -> str:
    return f"{identifier(layout)}-macos.zip"


def write(layout: Layout) -> bytes:
    # macOS ties the parts together by the layout's name, so that is the plain one, and the title is its translation.
    name = identifier(layout)
    bundle_id = f"kbopt.keyboardlayout.{name}"
    info = {
        "CFBundleIdentifier": bundle_id,
        "CFBundleName": name,
        "CFBundleVersion": "1.0",
        f"KLInfo_{name}": {"TISInputSourceID": f"{bundle_id}.{name}", "TISIntendedLanguage": layout.language},
    }
    files = {
        "Info.plist": plistlib.dumps(info),
        f"Resources/{name}.keylayout": keylayout.write(replace(layout, name=name)),
        "Resources/en.lproj/InfoPlist.strings": f'\ufeff"{name}" = "{title(layout)}";\n'.encode("utf-16-le"),
    }
    return zipped({f"{name}.bundle/Contents/{path}": content for path, content in files.items()})


def install(layout: Layout, path: str) -> list[Step]:
    return [
        Step(
            f"Open {path}. In Finder, choose Go > Go to Folder, go to ~/Library/Keyboard Layouts, and move "
            f"{identifier(layout)}.bundle there."
        ),
        choosing(layout),
    ]


def choosing(layout: Layout) -> Step:
    return Step(
        f'Log out and in. In System Settings > Keyboard > Input Sources, press + and add "{title(layout)}" from '
        f"{language_name(layout)}. Keep ABC or U.S. there; Control+Space switches."
    )


def removal(layout: Layout) -> list[Step]:
    return [
        Step("Remove it from Input Sources."),
        Step(f"Delete {identifier(layout)}.bundle from ~/Library/Keyboard Layouts."),
    ]
