import getpass
import json
import re
import struct
import subprocess
import zlib
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_size_t, c_uint8, c_uint16, c_uint32, c_void_p
from dataclasses import replace
from itertools import starmap
from pathlib import Path

import pytest

from kbopt.export import export
from kbopt.export.archive import unzipped
from kbopt.export.keyman.source import KEYS
from kbopt.export.names import keyman_id
from kbopt.export.qwerty import US, US_KEYS
from kbopt.keyboard.characters import label
from kbopt.keyboard.key_codes import KEY_CODES
from kbopt.keyboard.layout import Level
from kbopt.keyboard.picture import fitting_board
from tests.export.layouts import EVERY, PHONES, layout_for, phone_with, places_of, promised
from tests.export.linux import library, program
from tests.support import require

TOOLS = Path(__file__).parents[2] / ".tools/node_modules/@keymanapp"
COMPILED = ["kbopt-full", "windows-legacy", "latin", "iso", "words", "name-2", "name-5", *PHONES]
PUNCTUATION_KEYS = dict(zip(";=,-./`[\\]'", (*range(0xBA, 0xC1), *range(0xDB, 0xDF)), strict=True))
EXTRA_KEYS = {"LSGT": 0xE2, "AB11": 0xC1}
MODIFIER_BITS = {"Ctrl": 1, "AltGr": 8, "Shift": 16, "Caps": 256}
CHARACTER, PASS_THROUGH = 1, 6


class Action(Structure):
    _fields_ = (("type", c_uint8), ("_padding", c_size_t * 0), ("character", c_uint32), ("_rest", c_size_t))


def node(script, *arguments):
    require((TOOLS / "kmc-package").exists(), "Keyman's compilers, which .ci/install-tools puts in .tools")
    command = [program("node", "nodejs"), Path(__file__).with_name(script), *arguments]
    return json.loads(subprocess.check_output(command, timeout=120))


def extracted(layout, format, folder):
    """The path of its files, but for their suffixes."""
    for name, content in unzipped(export(layout, format).content).items():
        (folder / name).write_bytes(content)
    return folder / keyman_id(layout)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """For each case, the project as Keyman's compilers built it, and our own package."""
    paths = {
        case: [extracted(layout_for(case), format, tmp_path_factory.mktemp(format)) for format in ("keyman", "kmp")]
        for case in COMPILED
    }
    for project, _ in paths.values():
        project.with_suffix(".kmp").unlink()
    sources = [project.with_suffix(suffix) for project, _ in paths.values() for suffix in (".kmn", ".kps")]
    assert {source: said for source, said in node("compile_keyman.mjs", TOOLS, *sources).items() if said} == {}
    return paths


@pytest.fixture(scope="module")
def scripts(built):
    found = node("run_keyman_script.mjs", *(path.with_suffix(".js") for paths in built.values() for path in paths))
    return {case: [found[str(path.with_suffix(".js"))] for path in paths] for case, paths in built.items()}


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


def test_the_source_alone_compiles_and_a_warning_would_be_seen(tmp_path):
    content, clean, mixed = export("windows-legacy", "kmn").content, tmp_path / "clean.kmn", tmp_path / "mixed.kmn"
    clean.write_bytes(content)
    mixed.write_bytes(content + b"+ [CTRL K_A] > U+0627\n")
    assert [bool(said) for said in node("compile_keyman.mjs", TOOLS, clean, mixed).values()] == [False, True]


@pytest.mark.parametrize("case", EVERY)
def test_the_engine_types_every_place_of_the_package_and_leaves_shortcuts_alone(tmp_path, case):
    layout = layout_for(case)
    press = engine_for(extracted(layout, "kmp", tmp_path).with_suffix(".kmx"))
    typed = {place: press(place.key, *place.level.modifiers) for place in places_of(layout) if place.key in KEYS}
    assert {place: text for place, text in typed.items() if text} == promised(layout, export(layout, "kmp"))
    assert all(text is not None for place, text in typed.items() if place.level in (Level.PLAIN, Level.SHIFT))
    assert all(press(key, "Ctrl") is None for key in US_KEYS)


@pytest.mark.parametrize(("case", "expected"), [("latin", "CcÇ;1É"), ("standard", "تةز۱`")])
def test_caps_lock_gives_capitals_and_nothing_else(tmp_path, case, expected):
    press = engine_for(extracted(layout_for(case), "kmp", tmp_path).with_suffix(".kmx"))
    chords = [["AC07"], ["AC07", "Shift"], ["AC07", "AltGr"], ["AB03"], ["AE01"], ["AE01", "AltGr"]]
    assert "".join(press(*keys, "Caps") or "" for keys in chords) == expected


@pytest.mark.parametrize("case", COMPILED)
def test_the_package_is_what_the_compilers_make_of_the_project(built, scripts, case):
    theirs, ours = (path.with_suffix(".kmx") for path in built[case])
    places = [place for place in places_of(layout_for(case)) if place.key in KEYS]
    chords = [(key, *level.modifiers, *lock) for key, level in places for lock in ((), ("Caps",))]
    assert [*starmap(engine_for(ours), chords)] == [*starmap(engine_for(theirs), chords)]
    for content in (ours.read_bytes(), theirs.read_bytes()):
        assert struct.unpack_from("<I", content, 8)[0] == ~zlib.crc32(content[:8] + bytes(4) + content[12:]) % 2**32

    theirs, ours = scripts[case]
    assert ours["keys"] == theirs["keys"] != {}
    assert ours["fields"] == {
        name: value for name, value in theirs["fields"].items() if name not in ("_v", "KVER", "KVS")
    }

    theirs = json.loads(unzipped(built[case][0].with_suffix(".kmp").read_bytes())["kmp.json"])
    ours = json.loads(built[case][1].with_name("kmp.json").read_bytes())
    assert ours["keyboards"] == theirs["keyboards"]
    assert ours["system"]["fileVersion"] == theirs["system"]["fileVersion"]
    assert ours["info"].items() <= theirs["info"].items()
    assert [file["name"] for file in ours["files"]] == [file["name"] for file in theirs["files"]]


@pytest.mark.parametrize("case", COMPILED)
def test_the_file_that_keyman_for_windows_uninstalls_by_is_the_compilers(built, case):
    theirs = unzipped(built[case][0].with_suffix(".kmp").read_bytes())["kmp.inf"]
    assert built[case][1].with_name("kmp.inf").read_bytes() == re.sub(rb'="Package information.*?"', b'=""', theirs)


def test_a_package_under_another_file_name_is_renamed_first():
    assert "to kbopt_full.kmp" in export("kbopt-full", "kmp", saved_as="layout.kmp").install[0].text
    assert len(export("kbopt-full", "kmp", saved_as="a/kbopt_full.kmp").install) == 1


@pytest.mark.parametrize("case", ["kbopt-full", "windows-legacy", "latin", "iso"])
def test_a_phone_has_every_character_on_a_cap_that_types_it(scripts, case):
    script, typed = scripts[case][0], set()
    codes = {key.keyman: key.virtual_key for key in KEY_CODES.values()}
    bits = {"default": 0, "shift": 0x10, "rightalt": 0x8, "leftctrl": 0x1}
    for layer in script["fields"]["KVKL"]["phone"]["layer"]:
        keys = [key for row in layer["row"] for key in row["key"]]
        assert {key["id"] for key in keys if "sp" in key} == {"K_SHIFT", "K_BKSP", "K_LOPT", "K_ENTER"}
        for cap in (cap for key in keys if "sp" not in key for cap in (key, *key.get("sk", ()))):
            held = sum(map(bits.get, cap.get("layer", layer["id"]).split("-")))
            text = "".join(call[-1] for call in script["keys"][f"{codes[cap['id']]} {held} 512"] if call[0] == "KO")
            assert cap.get("text", "") == label(text.strip(" "))
            typed.add(text)
    assert typed - {""} == set(layout_for(case).chars.values())
    assert ("KRTL" in script["fields"]) == (case != "latin")


def text_of(cap):
    """As Keyman types a key that no rule names."""
    return " " if cap["id"] == "K_SPACE" else "".join(chr(int(code, 16)) for code in cap["id"].split("_")[1:])


@pytest.mark.parametrize("case", PHONES)
def test_a_phones_layout_is_drawn_where_the_screen_has_its_keys(scripts, case):
    layout, letters = layout_for(case), scripts[case][0]["fields"]["KVKL"]["phone"]["layer"][0]
    drawn, widths = [], []
    for number, row in enumerate(letters["row"]):
        end = 0
        for key in row["key"]:
            left, end = end, end + int(key.get("pad", 15)) + int(key["width"])
            if "sp" not in key:
                drawn.append((number, left, end, [*map(text_of, [key, *key.get("sk", ())])]))
        widths.append(end)
    assert max(widths) < 1.01 * min(widths)
    spans = fitting_board(layout.key_names, True).screen.spans()
    for (key, *span), (number, left, right, texts) in zip(spans, drawn, strict=True):
        assert [number, left / max(widths), right / max(widths)] == pytest.approx(span, abs=0.005)
        own = [layout.get(key), *layout.long_presses.get(layout.get(key), ())]
        assert texts[: len(own)] == own


def test_a_phone_has_digits_and_punctuation_and_a_keyboard_beside_it_types_the_standard(scripts, built):
    layers = {layer["id"]: layer for layer in scripts["phone-stock"][0]["fields"]["KVKL"]["phone"]["layer"]}
    keys = {name: [key for row in layer["row"] for key in row["key"]] for name, layer in layers.items()}
    for name, other in (("default", "numeric"), ("numeric", "default")):
        assert [key["nextlayer"] for key in keys[name] if "nextlayer" in key] == [other]
        assert {"K_BKSP", "K_LOPT", "K_ENTER", "K_SPACE", "U_200C"} <= {key["id"] for key in keys[name]}
    assert "".join(text_of(key["sk"][-1]) for key in keys["default"][:10]) == "۱۲۳۴۵۶۷۸۹۰"
    assert {text_of(key) for key in keys["numeric"] if "sp" not in key} >= {*"۰۱۲۳۴۵۶۷۸۹.،؛:؟!«»()٪٫٬﷼"}
    press, standard = engine_for(built["phone-shuffled"][1].with_suffix(".kmx")), layout_for("standard")
    assert {place: press(place.key, *place.level.modifiers) for place in standard.chars} == standard.chars


def test_an_empty_key_and_another_language_compile(tmp_path):
    layout = replace(phone_with(AD01=["x"], AD02=[""]), language="en")
    project = extracted(layout, "keyman", tmp_path)
    assert not any(node("compile_keyman.mjs", TOOLS, project.with_suffix(".kmn")).values())
    assert engine_for(project.with_suffix(".kmx"))("AD01") == "x"


def test_debians_keyman_installs_and_lists_the_package(user):
    program("km-package-install", "keyman")
    exported = export("kbopt-full", "kmp")
    (user.home / exported.file_name).write_bytes(exported.content)
    for folder in (".cache", ".local/share"):
        (user.home / folder).mkdir(parents=True)
    # It would leave an input method running, and report to its makers.
    (user.home / "ibus-daemon").symlink_to(program("true", "coreutils"))
    user.environment |= {"PATH": f"{user.home}:/usr/bin", "KEYMAN_NOSENTRY": "1", "USER": getpass.getuser()}
    user.run(f"dbus-run-session km-package-install --file {exported.file_name} 2>&1")
    assert "kbopt-full, version: 1.0, id: kbopt_full" in user.run("km-package-list-installed --user 2>&1")
    press = engine_for(user.home / ".local/share/keyman/kbopt_full/kbopt_full.kmx")
    assert press("SPCE", "Shift") == "\u200c"
