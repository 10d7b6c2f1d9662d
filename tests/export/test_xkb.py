import random
import shutil
from string import ascii_lowercase, ascii_uppercase

import pytest

from kbopt import load_layout
from kbopt.export import export, xkb
from kbopt.export.names import identifier, title
from kbopt.keyboard.keys import cap_of, find_key
from kbopt.keyboard.layout import MAIN_LEVELS, Layout, Level, Place
from tests.export.layouts import EVERY, layout_for, places_of, promised, with_keys
from tests.export.linux import SWITCH_LAYOUT, Wayland, program, x_server

SENTENCE = "آن\u200cها ۲۵ کتاب خریدند، ولی نمی\u200cخوانند."


def chord(place):
    return (*place.level.modifiers, place.key)


def chords_for(text, layout):
    places = {char: place for place, char in layout.chars.items()}
    return [chord(places[char]) for char in text]


@pytest.mark.parametrize("case", EVERY)
def test_libxkbcommon_types_every_place_alone_and_beside_english(user, capfd, case):
    layout = layout_for(case)
    exported = export(layout, "xkb")
    user.install(layout)
    for layouts in ([identifier(layout)], ["us", identifier(layout)])[case == "thumbs" :]:
        keyboard = Wayland(layouts)
        keyboard.press(*SWITCH_LAYOUT)
        places = [place for place in places_of(layout) if place.level in MAIN_LEVELS]
        typed = {place: text for place in places if (text := keyboard.press(*chord(place)))}
        assert typed == promised(layout, exported)
        assert keyboard.name(len(layouts) - 1) == title(layout)
    keyboard.press(*SWITCH_LAYOUT)
    assert keyboard.press("AC01") == "a"
    assert capfd.readouterr().err == ""


def test_only_words_and_the_ctrl_level_are_left_out():
    omitted = [str(omission.place) for omission in export("windows-legacy", "xkb").omissions]
    assert omitted == ["Ctrl+Shift+1", "Ctrl+Shift+2", "Shift+R"]
    assert not any(
        export(layout_for(case), "xkb").omissions for case in ("standard", "optimum-classic", "optimum-full")
    )


def test_shortcuts_stay_on_their_keys_even_under_ascii(user):
    layout = Layout("dot", {**layout_for("standard").chars, Place("AB03", Level.PLAIN): "."})
    user.install(layout)
    keyboard = Wayland(["us", "kbopt-dot"])
    keyboard.press(*SWITCH_LAYOUT)
    assert keyboard.press("AB03") == "."
    assert [ord(keyboard.press("Ctrl", find_key(cap))) for cap in ascii_lowercase] == list(range(1, 27))


def installed(user, layout):
    user.install(layout)
    return Wayland([identifier(layout)])


@pytest.mark.parametrize("case", ["standard", "optimum-full", "latin"])
def test_characters_have_the_keysyms_that_programs_search_for(user, case):
    keyboard = installed(user, layout := layout_for(case))
    for place, char in layout.chars.items():
        assert keyboard.press(*chord(place)) == char
        is_on_a_shortcut = char.isascii() and place.level is Level.PLAIN and cap_of(place.key) in [*ascii_uppercase]
        assert keyboard.keysym == keyboard.xkb.xkb_utf32_to_keysym(ord(char)) or (is_on_a_shortcut and case != "latin")


def test_caps_lock_and_shortcuts_go_with_latin_letters(user):
    keyboard = installed(user, layout_for("latin"))
    assert keyboard.press("Ctrl", "AC07") == "\x03"
    keyboard.press("Caps")
    chords = [["AC07"], ["Shift", "AC07"], ["AltGr", "AC07"], ["AC10"], ["AB03"], ["Shift", "AB03"], ["AE01"]]
    assert "".join(keyboard.press(*keys) for keys in chords) == "CcÇJ;:1"


@pytest.mark.parametrize("name", ["us", "ara", "pk", "af", "af(ps)", "ir(ku_ara)"])
def test_a_layout_of_the_system_is_typed_whole_after_its_keys_are_shuffled(user, name):
    Wayland(["us"])  # Skips without the library.
    source = load_layout(f"xkb:{name}")
    random.Random(name).shuffle(keycaps := list(source.keys.values()))
    layout = Layout.from_keys(name, dict(zip(source.keys, keycaps, strict=True)), language=source.language)
    keyboard = installed(user, layout)
    assert {place: keyboard.press(*chord(place)) for place in layout.chars} == layout.chars


def test_thumb_keys_and_modifiers_can_type(user):
    layout = with_keys("thumbs", MUHE=["ڤ"], HENK=["ڭ", "ۆ"], LALT=["ێ"], RALT=["ڵ"])
    steps = [step.text for step in user.install(layout).steps]
    keyboard = Wayland(["us", identifier(layout)])
    keyboard.press(*SWITCH_LAYOUT)
    chords = [["MUHE"], ["HENK"], ["Shift", "HENK"], ["LALT"], ["RALT"], ["RWIN", "AE02"]]
    assert "".join(keyboard.press(*keys) for keys in chords) == "ڤڭۆێڵ@"
    assert "In first place, HENK and MUHE would not type" in steps[-2]
    assert "RWIN is AltGr" in steps[-1]


def test_every_key_in_the_table_types_or_is_named_in_the_steps(user):
    layout = Layout.from_keys("all", {key: ["ڤ"] for key in xkb.KEYS - {"RALT", "LFSH", "RTSH"}})
    steps = " ".join(step.text for step in user.install(layout).steps)
    alone, second = Wayland(["kbopt-all"]), Wayland(["us", "kbopt-all"])
    assert {second.plain_of(key, layout=1) for key in layout.key_names} == {"ڤ"}
    assert [key for key in layout.key_names if alone.plain_of(key) != "ڤ" and f" {key} " not in steps] == []


def test_the_printed_commands_make_it_the_custom_layout_that_settings_list(user):
    exported = export("kbopt-full", "xkb", saved_as="-my 'own' $file")
    (user.home / "-my 'own' $file").write_bytes(exported.content)
    user.run(*exported.install[0].lines)
    assert Wayland(["custom"]).press("AC04") == layout_for("kbopt-full").get("AC04")
    assert "description: A user-defined custom Layout" in user.run(f"{program('xkbcli', 'libxkbcommon-tools')} list")
    user.run(*exported.removal[1].lines)
    assert not any((user.home / ".config/xkb/symbols").iterdir())


def test_x11_reads_the_custom_layout_from_the_systems_folder(user):
    exported, system = export("kbopt-full", "xkb"), "/usr/share/X11/xkb"
    (user.home / exported.file_name).write_bytes(exported.content)
    shutil.copytree(system, user.home / "system", ignore=shutil.ignore_patterns("custom"))
    user.run(*(line.removeprefix("sudo ").replace(system, "system") for line in exported.install[1].lines))
    with x_server(user, "-xkbdir", user.home / "system") as type_chords:
        user.run("setxkbmap custom")
        assert type_chords(chords_for(SENTENCE, layout_for("kbopt-full"))) == SENTENCE


@pytest.mark.parametrize("case", ["standard", "optimum-full", "iso", "name-5"])
def test_x11_types_a_sentence_and_gives_the_old_layout_back(user, monkeypatch, case):
    layout = layout_for(case)
    monkeypatch.setenv("XDG_SESSION_TYPE", "x11")
    with x_server(user) as type_chords:
        user.run("setxkbmap fr")
        user.run(*user.install(layout).steps[0].lines)
        assert type_chords([("AC01",), SWITCH_LAYOUT, *chords_for(SENTENCE, layout)]) == "a" + SENTENCE
        assert type_chords(map(chord, layout.chars)) == "".join(layout.chars.values())
        assert type_chords([SWITCH_LAYOUT, ("AC01",)]) == "a"
        user.run("setxkbmap")
        assert type_chords([("AC01",)]) == "q"
