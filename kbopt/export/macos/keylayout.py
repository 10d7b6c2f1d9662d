"""macOS: an XML keyboard layout, as in Apple's Technical Note TN2056. Option is AltGr."""

from kbopt.export.caps_lock import locked
from kbopt.export.names import fingerprint, identifier, shell_path, title
from kbopt.export.parts import Step
from kbopt.export.qwerty import US, shortcut_keys
from kbopt.keyboard.foreign import OWN_ISO_KEY
from kbopt.keyboard.key_codes import KEY_CODES
from kbopt.keyboard.keys import ISO_KEY
from kbopt.keyboard.layout import MAIN_LEVELS, Layout, Level, Place

SHARED_FOLDER = "/Library/Keyboard Layouts"
_FOLDER = f"$HOME{SHARED_FOLDER}"
UNLISTING = Step("Remove it from Input Sources.", persian="چیدمان را از Input Sources بردارید.")

KEYS = {key: codes.macos for key, codes in KEY_CODES.items() if codes.macos is not None}
_HELD = {Level.PLAIN: "", Level.SHIFT: "anyShift ", Level.ALTGR: "anyOption ", Level.ALTGR_SHIFT: "anyOption anyShift "}

# On macOS even Return and the arrows do nothing unless the layout lists them.
_OTHER_KEYS = {
    36: "\r", 48: "\t", 51: "\b", 52: "\x03", 53: "\x1b",  # Return, Tab, Delete, Enter, Escape
    114: "\x05", 115: "\x01", 116: "\x0b", 117: "\x7f", 119: "\x04", 121: "\x0c",  # Help to Page Down
    123: "\x1c", 124: "\x1d", 125: "\x1f", 126: "\x1e",  # Arrows
    65: ".", 67: "*", 69: "+", 71: "\x1b", 75: "/", 76: "\x03", 78: "-", 81: "=",  # Keypad
    **dict(zip((*range(82, 90), 91, 92), "0123456789", strict=True)),
    **dict.fromkeys((64, 79, 80, *range(96, 102), 103, 105, 106, 107, 109, 111, 113, 118, 120, 122), "\x10"),  # F keys
}  # fmt: skip


def obstacle(place: Place, text: str) -> str | None:
    return "macOS takes it for a shortcut" if place.level is Level.CTRL_SHIFT and text.isascii() else None


def write(layout: Layout) -> bytes:
    key_maps = _key_maps(layout)
    number = -2 - int.from_bytes(fingerprint(layout)) % 32766  # A Unicode layout's id is negative and has 16 bits.
    longest = max((len(text.encode("utf-16-le")) // 2 for text in layout.chars.values()), default=1)
    lines = [
        '<?xml version="1.1" encoding="UTF-8"?>',
        '<!DOCTYPE keyboard SYSTEM "file://localhost/System/Library/DTDs/KeyboardLayout.dtd">',
        "<!-- Written by kbopt. -->",
        *([f"<!-- {OWN_ISO_KEY} -->"] if ISO_KEY in layout.key_names else []),
        f'<keyboard group="126" id="{number}" name="{title(layout)}" maxout="{longest}">',
        "  <layouts>",
        '    <layout first="0" last="255" modifiers="modifiers" mapSet="keys"/>',
        "  </layouts>",
        '  <modifierMap id="modifiers" defaultIndex="0">',
    ]
    for index, (combinations, _) in enumerate(key_maps):
        modifiers = (f'      <modifier keys="{keys}"/>' for keys in combinations)
        lines += [f'    <keyMapSelect mapIndex="{index}">', *modifiers, "    </keyMapSelect>"]
    lines += ["  </modifierMap>", '  <keyMapSet id="keys">']
    for index, (_, chars) in enumerate(key_maps):
        outputs = {KEYS[key]: text for key, text in chars.items()} | _OTHER_KEYS
        if ISO_KEY not in layout.key_names:
            outputs[KEYS[ISO_KEY]] = chars["TLDE"]
        keys = (
            f'      <key code="{code}" output="{_escape(text)}"/>' for code, text in sorted(outputs.items()) if text
        )
        lines += [f'    <keyMap index="{index}">', *keys, "    </keyMap>"]
    return "\n".join([*lines, "  </keyMapSet>", "</keyboard>", ""]).encode()


def _key_maps(layout: Layout) -> list[tuple[list[str], dict[str, str]]]:
    """Each key map with the modifiers that select it. No two of them overlap."""

    def at(source: Layout, level: Level) -> dict[str, str]:
        return {key: source.get(key, level) for key in KEYS}

    def shortcuts(level: Level) -> dict[str, str]:
        return {key: US.get(role, level) for key, role in shortcut_keys(layout, tuple(KEYS)).items()}

    control = {
        key: chr(ord(cap) & 0x1F) if cap.isalpha() or cap in ("[", "\\", "]") else cap
        for key, cap in shortcuts(Level.PLAIN).items()
    }
    capitals = locked(layout)
    locks = {"caps?": layout} if capitals.chars == layout.chars else {"": layout, "caps": capitals}
    return [
        *(([(_HELD[level] + lock).strip()], at(each, level)) for lock, each in locks.items() for level in MAIN_LEVELS),
        (["command anyOption? anyControl? caps?"], shortcuts(Level.PLAIN)),
        (["command anyShift anyOption? anyControl? caps?"], shortcuts(Level.SHIFT)),
        (["anyControl caps?", "anyControl anyOption anyShift? caps?"], control),
        (["anyControl anyShift caps?"], control | layout.ctrl_shift),
    ]


def _escape(text: str) -> str:
    return "".join(char if " " <= char <= "~" and char not in "\"&'<>" else f"&#x{ord(char):04X};" for char in text)


def install(layout: Layout, path: str) -> list[Step]:
    file = f"{identifier(layout)}.keylayout"
    return [
        Step(
            "Copy the file into your own library:",
            (f'mkdir -p "{_FOLDER}"', f'cp {shell_path(path)} "{_FOLDER}/{file}"'),
            persian="فایل را در پوشهٔ Library خودتان کپی کنید:",
        ),
        *choosing_in("Others", title(layout), file),
    ]


def choosing_in(group: str, name: str, file: str) -> list[Step]:
    """The steps once the file, or a bundle, is in the user's library."""
    return [
        Step(
            f'Log out and in. In System Settings > Keyboard > Input Sources, press + and add "{name}" from {group}. '
            "Keep ABC or U.S. there; Control+Space switches.",
            persian="از حساب خود خارج و دوباره وارد شوید. در System Settings > Keyboard > Input Sources دکمهٔ + را "
            f"بزنید و «{name}» را از گروه {group} بیفزایید. چیدمان ABC را نگه دارید؛ با Control+Space چیدمان عوض "
            "می‌شود.",
        ),
        Step(
            f"If an app keeps switching to another layout, move {file} into the folder for all users, and restart:",
            (SHARED_FOLDER,),
            persian=f"اگر برنامه‌ای مدام به چیدمان دیگری برمی‌گردد، {file} را به پوشهٔ همهٔ کاربران ببرید و رایانه را "
            "دوباره راه بیندازید:",
        ),
    ]


def removal(layout: Layout) -> list[Step]:
    return [
        UNLISTING,
        Step(
            f"Delete the file from {SHARED_FOLDER} if you moved it there, or else:",
            (f'rm "{_FOLDER}/{identifier(layout)}.keylayout"',),
            persian="اگر فایل را به پوشهٔ همهٔ کاربران برده‌اید، از همان‌جا پاکش کنید؛ وگرنه:",
        ),
    ]
