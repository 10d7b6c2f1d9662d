"""What moves when a format cannot hold it. Each format's own tests check that its file types what is promised."""

import random
from itertools import count

import pytest

from kbopt import InputError, load_layout
from kbopt.export import export
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.text.alphabet import PERSIAN, ZWNJ
from tests.export.layouts import PLACES, SYSTEM_FORMATS, layout_for, promised, with_keys
from tests.export.linux import Wayland

THUMB = Place("THUMB1", Level.PLAIN)


def moves(layout, format):
    return {str(each.place): each.instead and str(each.instead) for each in export(layout, format).omissions}


@pytest.mark.parametrize("format", SYSTEM_FORMATS)
@pytest.mark.parametrize("case", ["windows-legacy", "bita", "macos-legacy", "scattered", "crowded"])
def test_no_counted_character_is_lost(case, format):
    layout = layout_for(case)
    assert set(promised(layout, export(layout, format)).values()) >= set(layout.chars.values()) & set(PERSIAN.chars)


def test_an_installed_result_from_windows_legacy_has_the_half_space_on_shift_space(kbopt, user, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    assert kbopt("optimize", "--from", "windows-legacy", "--max-moves", "1", "--out", "mine").status == 0
    assert "Type it with Shift+Space." in kbopt("install", "mine").err
    [installed] = (user.home / ".config/xkb/symbols").iterdir()
    keyboard = Wayland([installed.name])
    assert (keyboard.press("Shift", "SPCE"), keyboard.press("SPCE")) == (ZWNJ, " ")
    assert kbopt("compare", str(installed)).status == 0


def test_ctrl_shift_goes_to_the_same_places_wherever_the_letters_are():
    legacy = load_layout("windows-legacy")
    keys = legacy.keys | {"AC01": ["", "", "ش"], "AE01": ["1", "!", "ژ"]}
    expected = {"Ctrl+Shift+1": "AltGr+Shift+1", "Ctrl+Shift+2": "Shift+Space", "Shift+R": None}
    assert moves(legacy, "xkb") == moves(Layout.from_keys("stage", keys, legacy.ctrl_shift), "xkb") == expected


def test_the_half_space_takes_shift_space_only_from_a_plain_space_and_never_in_a_klc():
    def layout(on_shift_space):
        return with_keys("own", AB05=["ذ", "x"], SPCE=[" ", on_shift_space], THUMB1=[ZWNJ])

    for format in SYSTEM_FORMATS:
        assert moves(layout(" "), format) == {"THUMB1": "AltGr+A" if format == "klc" else "Shift+Space"}
        assert moves(layout("\u00a0"), format) == {"THUMB1": "AltGr+A"}


def test_a_letter_with_its_mark_becomes_one_character_where_it_must():
    exported = export(with_keys("own", AC06=["ا", "ا\u0653", "ٱ"]), "xkb")
    assert (exported.content, exported.omissions) == (export(with_keys("own"), "xkb").content, ())


def test_a_key_that_most_keyboards_lack_is_no_substitute():
    assert moves(with_keys("own", AB11=["ڤ"], THUMB1=["ڤ"]), "xkb") == {"THUMB1": "AltGr+A"}


def test_a_key_under_two_names_loses_nothing():
    assert moves(with_keys("own", BKSL=["ڭ"], AC12=["ڤ"]), "xkb") == {"\\": "AltGr+A"}


def test_on_a_full_keyboard_a_repeated_character_yields_first_and_then_an_uncounted_one():
    chars = dict(zip(PLACES, map(chr, count(0x4E00)), strict=False))
    random.Random(0).shuffle(places := [at for at in PLACES if at.key[:2] == "AC" and at.level != Level.CTRL_SHIFT])
    with pytest.raises(InputError, match="no place left for ش"):
        export(Layout("full", chars | {THUMB: "ش"}), "kmn")
    chars[places[0]] = "€"
    assert moves(Layout("full", chars | {THUMB: "ش"}), "kmn") == {str(places[0]): None, "THUMB1": str(places[0])}
    assert moves(Layout("full", chars | {THUMB: "$"}), "kmn") == {"THUMB1": None}
    chars[places[1]] = chars[Place("AD01", Level.PLAIN)]
    assert moves(Layout("full", chars | {THUMB: "ش"}), "kmn") == {str(places[1]): "Q", "THUMB1": str(places[1])}
