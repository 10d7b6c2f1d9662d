"""Keyman: a zip file with a project to change and build, and the package that it gives."""

import json
from xml.sax.saxutils import escape

from kbopt.export.archive import zipped
from kbopt.export.keyman import package, source
from kbopt.export.keyman.source import KEYBOARD_VERSION
from kbopt.export.keyman.source import KEYS as KEYS
from kbopt.export.keyman.source import obstacle as obstacle
from kbopt.export.keyman.source import removal as removal
from kbopt.export.keyman.touch import touch_layout
from kbopt.export.language import is_right_to_left, language_name
from kbopt.export.names import keyman_id, title
from kbopt.export.parts import Step
from kbopt.keyboard.layout import Layout

_PACKAGE = """\
<?xml version="1.0" encoding="utf-8"?>
<Package>
  <System><FileVersion>{format}</FileVersion></System>
  <Info><Name>{title}</Name><Version>{version}</Version><Description>{language} layout</Description></Info>
  <Files>
    <File><Name>{id}.kmx</Name></File>
    <File><Name>{id}.js</Name></File>
  </Files>
  <Keyboards>
    <Keyboard>
      <Name>{title}</Name><ID>{id}</ID><Version>{version}</Version><RTL>{rtl}</RTL>
      <Languages><Language ID="{tag}">{language}</Language></Languages>
    </Keyboard>
  </Keyboards>
</Package>
"""


def write(layout: Layout) -> bytes:
    name = keyman_id(layout)
    touch_file = f"{name}.keyman-touch-layout"
    description = _PACKAGE.format(
        format=package.PACKAGE_VERSION,
        title=title(layout),
        id=name,
        version=KEYBOARD_VERSION,
        rtl=is_right_to_left(layout),
        tag=layout.language,
        language=escape(language_name(layout)),
    )
    return zipped(
        {
            f"{name}.kmn": source.write(layout, touch_file),
            touch_file: json.dumps(touch_layout(layout), indent=1, ensure_ascii=False).encode(),
            f"{name}.kps": description.encode(),
            f"{name}.kmp": package.write(layout),
        }
    )


def install(layout: Layout, path: str) -> list[Step]:
    name = keyman_id(layout)
    return [
        Step(
            f"Extract {path}. Only if you change the sources, build the package again, which needs Node.js:",
            (f"npx @keymanapp/kmc build {name}.kmn", f"npx @keymanapp/kmc build {name}.kps"),
            persian=f"فایل {path} را از حالت فشرده درآورید. تنها اگر کد آن را تغییر دادید، بسته را دوباره بسازید. این "
            "کار Node.js می‌خواهد:",
        ),
        *package.install(layout, f"{name}.kmp"),
    ]
