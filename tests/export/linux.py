"""A Linux user with an empty home folder, and the two systems that read layouts from it."""

import ctypes
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from ctypes import c_char_p, c_int, c_size_t, c_uint, c_ulong, c_void_p
from ctypes.util import find_library
from functools import cache
from pathlib import Path

from kbopt.export.installing import install
from tests.export.drivers import SCAN_CODES
from tests.support import require

# X keycodes, which are the kernel's plus 8.
KEYCODES = {
    **{key: code + 8 for key, code in SCAN_CODES.items() if code < 0x59},
    "AB11": 97,
    "AE13": 132,
    "HENK": 100,
    "MUHE": 102,
    "RALT": 108,
    "LALT": 64,
    "RWIN": 134,
    "Shift": 50,
    "AltGr": 108,
    "Ctrl": 37,
    "Alt": 64,
    "Caps": 66,
    "Escape": 9,
}
SWITCH_LAYOUT = ("Alt", "Shift")


def program(name, package):
    return require(shutil.which(name), f"{name}, from Debian's {package}")


def library(name, package, **signatures):
    loaded = ctypes.CDLL(require(_find_library(name), f"lib{name}, from Debian's {package}"))
    for function, (result, *arguments) in signatures.items():
        getattr(loaded, function).restype, getattr(loaded, function).argtypes = result, arguments
    return loaded


_find_library = cache(find_library)


class User:
    def __init__(self, home):
        self.home, self.environment = home, {"HOME": str(home), "PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"}

    def run(self, *lines):
        """The output of commands that must succeed without a complaint."""
        command = [program("sh", "dash"), "-ec", "\n".join(lines)]
        done = subprocess.run(command, cwd=self.home, env=self.environment, capture_output=True, text=True, timeout=90)
        assert (done.returncode, done.stderr) == (0, ""), done.stderr or done.stdout
        return done.stdout

    def install(self, layout):
        assert Path.home() == self.home
        return install(layout)


class Wayland:
    """A keymap that a compositor has looked up by name, written out, and sent to a program."""

    def __init__(self, layouts):
        self.xkb = xkb = library(
            "xkbcommon",
            "libxkbcommon0",
            xkb_context_new=(c_void_p, c_int),
            xkb_keymap_new_from_names=(c_void_p, c_void_p, c_void_p, c_int),
            xkb_keymap_get_as_string=(c_char_p, c_void_p, c_int),
            xkb_keymap_new_from_string=(c_void_p, c_void_p, c_char_p, c_int, c_int),
            xkb_keymap_layout_get_name=(c_char_p, c_void_p, c_uint),
            xkb_keymap_key_by_name=(c_uint, c_void_p, c_char_p),
            xkb_state_key_get_one_sym=(c_uint, c_void_p, c_uint),
            xkb_utf32_to_keysym=(c_uint, c_uint),
            xkb_state_update_mask=(c_int, c_void_p, *[c_uint] * 6),
            xkb_state_new=(c_void_p, c_void_p),
            xkb_state_update_key=(c_int, c_void_p, c_uint, c_int),
            xkb_state_key_get_utf8=(c_int, c_void_p, c_uint, c_char_p, c_size_t),
        )
        context = xkb.xkb_context_new(0)
        names = (c_char_p * 5)(b"evdev", b"pc105", ",".join(layouts).encode(), b"", b"grp:alt_shift_toggle")
        compiled = xkb.xkb_keymap_new_from_names(context, names, 0)
        assert compiled
        self.keymap = xkb.xkb_keymap_new_from_string(context, xkb.xkb_keymap_get_as_string(compiled, 1), 1, 0)
        assert self.keymap
        self.state = xkb.xkb_state_new(self.keymap)

    def name(self, index):
        return self.xkb.xkb_keymap_layout_get_name(self.keymap, index).decode()

    def plain_of(self, key, layout=0):
        self.xkb.xkb_state_update_mask(self.state, 0, 0, 0, 0, 0, layout)
        code, text = self.xkb.xkb_keymap_key_by_name(self.keymap, key.encode()), ctypes.create_string_buffer(64)
        self.xkb.xkb_state_key_get_utf8(self.state, code, text, len(text))
        return text.value.decode()

    def press(self, *keys):
        text = ctypes.create_string_buffer(64)
        for key in keys:
            self.keysym = self.xkb.xkb_state_key_get_one_sym(self.state, KEYCODES[key])
            self.xkb.xkb_state_key_get_utf8(self.state, KEYCODES[key], text, len(text))
            self.xkb.xkb_state_update_key(self.state, KEYCODES[key], 1)
        for key in reversed(keys):
            self.xkb.xkb_state_update_key(self.state, KEYCODES[key], 0)
        return text.value.decode()


@contextmanager
def x_server(user, *options):
    """Give the user an X server of their own. Yields a function from chords of keys to the text that they type."""
    for name in ("setxkbmap", "xkbcomp"):
        program(name, "x11-xkb-utils")
    x = library(
        "Xtst",
        "libxtst6",
        XOpenDisplay=(c_void_p, c_char_p),
        XCloseDisplay=(c_int, c_void_p),
        XTestFakeKeyEvent=(c_int, c_void_p, c_uint, c_int, c_ulong),
    )
    listen = [program("timeout", "coreutils"), "60", program("xev", "x11-utils"), "-geometry", "640x480+0+0"]
    serve = [program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "640x480x24", "-noreset", "-nolisten", "tcp"]

    def type_chords(chords):
        with _running(listen, user) as window:
            assert any(line.startswith("Expose") for line in window.stdout)
            display = x.XOpenDisplay(user.environment["DISPLAY"].encode())
            for chord in [*chords, ("Escape",)]:
                for key, down in [*((key, 1) for key in chord), *((key, 0) for key in reversed(chord))]:
                    x.XTestFakeKeyEvent(display, KEYCODES[key], down, 0)
            x.XCloseDisplay(display)
            typed = b""
            for line in window.stdout:
                if found := re.search(r"XmbLookupString gives \d+ bytes: \(([0-9a-f ]+)\)", line):
                    if found[1] == "1b":
                        return typed.decode()
                    typed += bytes.fromhex(found[1])
        raise AssertionError("the window never got the closing Escape")

    with _running([*serve, *options], user) as server:
        user.environment["DISPLAY"] = f":{int(server.stdout.readline())}"
        yield type_chords


@contextmanager
def _running(command, user):
    with subprocess.Popen(command, env=user.environment, stdout=subprocess.PIPE, encoding="latin-1") as process:
        try:
            yield process
        finally:
            process.terminate()
