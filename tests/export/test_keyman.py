import json
import subprocess
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_size_t, c_uint8, c_uint16, c_uint32, c_void_p
from pathlib import Path

import pytest

from kbopt.export import export
from kbopt.export.qwerty import US, US_KEYS
from kbopt.keyboard.layout import Level
from tests.export.layouts import EVERY, layout_for, places_of, promised
from tests.export.linux import library, program
from tests.support import require

COMPILER = Path(__file__).parents[2] / ".tools/node_modules/@keymanapp/kmc-kmn/build/src/main.js"
PUNCTUATION_KEYS = dict(zip(";=,-./`[\\]'", (*range(0xBA, 0xC1), *range(0xDB, 0xDF)), strict=True))
EXTRA_KEYS = {"LSGT": 0xE2, "AB11": 0xC1}
MODIFIER_BITS = {"Ctrl": 1, "AltGr": 8, "Shift": 16, "Caps": 256}
CHARACTER, PASS_THROUGH = 1, 6


class Action(Structure):
    _fields_ = (("type", c_uint8), ("_padding", c_size_t * 0), ("character", c_uint32), ("_rest", c_size_t))


@pytest.fixture(scope="module")
def compile_sources():
    node = program("node", "nodejs")
    require(COMPILER.exists(), "Keyman's compiler, which .ci/install-tools puts in .tools")
    script = Path(__file__).with_name("compile_keyman.mjs")
    return lambda *paths: json.loads(subprocess.check_output([node, script, COMPILER, *paths], timeout=120))


@pytest.fixture(scope="module")
def built(compile_sources, tmp_path_factory):
    """Each case's source and the compiler's messages, from one run of Node.js."""
    paths = {}
    for case in EVERY:
        exported = export(layout_for(case), "keyman")
        paths[case] = tmp_path_factory.mktemp("keyman") / exported.file_name
        paths[case].write_bytes(exported.content)
    messages = compile_sources(*paths.values())
    return {case: (path, messages[str(path)]) for case, path in paths.items()}


def engine_for(compiled):
    """A function from a key and modifiers to the text that Keyman types, or None if it leaves the key alone."""
    core = library(
        "kmnkbp0",
        "libkmnkbp0-0",
        km_kbp_keyboard_load=(c_int, c_char_p, c_void_p),
        km_kbp_state_create=(c_int, c_void_p, c_void_p, c_void_p),
        km_kbp_process_event=(c_int, c_void_p, c_uint16, c_uint16, c_uint8),
        km_kbp_state_action_items=(POINTER(Action), c_void_p, c_void_p),
    )
    keyboard, state, no_options = c_void_p(), c_void_p(), (c_void_p * 3)()
    assert core.km_kbp_keyboard_load(bytes(compiled), byref(keyboard)) == 0
    assert core.km_kbp_state_create(keyboard, no_options, byref(state)) == 0

    def press(key, *modifiers):
        virtual_key = EXTRA_KEYS.get(key) or PUNCTUATION_KEYS.get(US.get(key), ord(US.get(key).upper()))
        count = c_size_t()
        assert core.km_kbp_process_event(state, virtual_key, sum(map(MODIFIER_BITS.get, modifiers)), 1) == 0
        actions = core.km_kbp_state_action_items(state, byref(count))[: count.value]
        if any(action.type == PASS_THROUGH for action in actions):
            return None
        return "".join(chr(action.character) for action in actions if action.type == CHARACTER)

    return press


@pytest.mark.parametrize("case", EVERY)
def test_the_compiler_has_no_warning(built, case):
    source, messages = built[case]
    assert messages == []
    if not case.startswith("random"):
        assert ("this.KRTL=1" in source.with_suffix(".js").read_text("utf-8")) == (case != "latin")


def test_a_warning_would_be_seen(compile_sources, tmp_path):
    source = tmp_path / "mixed.kmn"
    source.write_bytes(export("windows-legacy", "keyman").content + b"+ [CTRL K_A] > U+0627\n")
    assert compile_sources(source)[str(source)]


@pytest.mark.parametrize("case", EVERY)
def test_the_engine_types_every_place_and_leaves_shortcuts_alone(built, case):
    layout, press = layout_for(case), engine_for(built[case][0].with_suffix(".kmx"))
    for lock in [(), ("Caps",)] if case in ("standard", "iso") else [()]:
        typed = {place: press(place.key, *place.level.modifiers, *lock) for place in places_of(layout)}
        assert {place: text for place, text in typed.items() if text} == promised(layout, export(layout, "keyman"))
        assert all(text is not None for place, text in typed.items() if place.level in (Level.PLAIN, Level.SHIFT))
    assert all(press(key, "Ctrl") is None for key in US_KEYS)


def test_caps_lock_gives_capitals(built):
    press = engine_for(built["latin"][0].with_suffix(".kmx"))
    chords = [["AC07"], ["AC07", "Shift"], ["AC07", "AltGr"], ["AB03"], ["AE01"], ["AE01", "AltGr"]]
    assert "".join(press(*keys, "Caps") for keys in chords) == "CcÇ;1É"
