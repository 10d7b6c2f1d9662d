from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

import pytest

from kbopt.export import export, xkb
from kbopt.export.names import identifier, title
from kbopt.keyboard.keys import cap_of, find_key
from kbopt.keyboard.layout import MAIN_LEVELS, Layout, Level, Place
from tests.export.layouts import EVERY, layout_for, places_of, promised
from tests.export.linux import SWITCH_LAYOUT, User, Wayland, program, x_server
from tests.support import require

SENTENCE = "آن\u200cها ۲۵ کتاب خریدند، ولی نمی\u200cخوانند."


@pytest.fixture
def user(tmp_path, monkeypatch):
    require(Path("/usr/share/X11/xkb/rules/evdev").exists(), "the XKB data, from Debian's xkb-data")
    home = tmp_path / "a home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return User(home)


def chord(place):
    return (*place.level.modifiers, place.key)


def chords_for(text, layout):
    places = {char: place for place, char in layout.chars.items()}
    return [chord(places[char]) for char in text]


@pytest.mark.parametrize("case", EVERY)
def test_libxkbcommon_types_every_place_alone_and_beside_english(user, capfd, case):
    layout = layout_for(case)
    exported = export(layout, "xkb")
    user.install(exported, "Wayland")
    for layouts in ([identifier(layout)], ["us", identifier(layout)]):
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
    user.install(export(layout, "xkb"), "Wayland")
    keyboard = Wayland(["us", "kbopt-dot"])
    keyboard.press(*SWITCH_LAYOUT)
    assert keyboard.press("AB03") == "."
    assert [ord(keyboard.press("Ctrl", find_key(cap))) for cap in ascii_lowercase] == list(range(1, 27))


def installed(user, layout):
    user.install(export(layout, "xkb"), "Wayland")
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


def test_xkb_knows_every_key_in_the_table(user):
    keyboard = Wayland(["us"])
    assert [key for key in xkb.KEYS if not keyboard.has_key(key)] == []


def test_settings_list_each_layout_once_until_it_is_removed(user):
    program("xkbcli", "libxkbcommon-tools")

    def listed():
        lines = user.run("xkbcli list").splitlines()
        return sorted(line.split("'")[1] for line in lines if line.startswith("- layout: 'kbopt"))

    first, second = (export(Layout(name, {}), "xkb") for name in ("kbopt-full", "kbopt-full-8"))
    for exported in (first, second, first):
        user.install(exported, "Wayland")
    assert listed() == ["kbopt-full", "kbopt-full-8"]
    user.run(*first.removal[-1].lines)
    assert listed() == ["kbopt-full-8"]
    assert [path.name for path in (user.home / ".config/xkb/symbols").iterdir()] == ["kbopt-full-8"]


@pytest.mark.parametrize("case", ["standard", "optimum-classic", "optimum-full", "name-5"])
def test_x11_types_a_sentence_and_gives_the_old_layout_back(user, case):
    layout = layout_for(case)
    exported = export(layout, "xkb")
    with x_server(user) as type_chords:
        user.run("setxkbmap fr")
        user.install(exported, "X11")
        assert type_chords([("AC01",), SWITCH_LAYOUT, *chords_for(SENTENCE, layout)]) == "a" + SENTENCE
        assert type_chords(map(chord, layout.chars)) == "".join(layout.chars.values())
        assert type_chords([SWITCH_LAYOUT, ("AC01",)]) == "a"
        user.run(*(line for step in exported.removal for line in step.lines))
        assert type_chords([("AC01",)]) == "q"
