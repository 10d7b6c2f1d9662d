from pathlib import Path
from string import ascii_lowercase

import pytest

from kbopt.export import export
from kbopt.export.names import identifier, title
from kbopt.keyboard.keys import find_key
from kbopt.keyboard.layout import MAIN_LEVELS, PLACES, Layout, Level, Place
from tests.export.layouts import EVERY, layout_for, promised
from tests.export.linux import SWITCH_LAYOUT, User, Wayland, program, x_server
from tests.support import require

SENTENCE = "آن\u200cها ۲۵ کتاب خریدند، ولی نمی\u200cخوانند."
MAIN_PLACES = [place for place in PLACES if place.level in MAIN_LEVELS]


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
        typed = {place: text for place in MAIN_PLACES if (text := keyboard.press(*chord(place)))}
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
