import ctypes.util
from pathlib import Path

import pytest

from kbopt import InputError, load_layout
from kbopt.export import export
from kbopt.keyboard.layout import Level
from tests.support import require

SYMBOLS = Path("/usr/share/X11/xkb/symbols")


@pytest.fixture(autouse=True)
def libxkbcommon():
    require(ctypes.util.find_library("xkbcommon") and SYMBOLS.is_dir(), "libxkbcommon0 and xkb-data")


@pytest.mark.parametrize("source", ["xkb:ir", "xkb:ir(pes)", SYMBOLS / "ir"])
def test_the_systems_persian_layout_is_the_standard(source):
    layout, standard = load_layout(source), load_layout("standard")
    assert layout.language == "fa"
    assert {key: chars[:2] for key, chars in layout.keys.items() if key in standard.keys} == {
        key: chars[:2] for key, chars in standard.keys.items()
    }


@pytest.mark.parametrize(
    ("name", "language"),
    [("af", "fa"), ("af(ps)", "ps"), ("af(uz)", "uz"), ("ir(ku_ara)", "ku"), ("ara", "ar"), ("us(colemak)", "en")],
)
def test_the_language_is_the_one_that_the_desktop_files_it_under(name, language):
    assert load_layout(f"xkb:{name}").language == language


def test_an_export_reads_back(tmp_path):
    (path := tmp_path / "my (own).xkb").write_bytes(export("kbopt-full", "xkb").content)
    layout = load_layout(path)
    assert (layout.chars, layout.language) == (load_layout("kbopt-full").chars, "fa")


def test_dead_keys_are_passed_over_with_a_notice(kbopt):
    layout = load_layout("xkb:af")
    assert layout.dead_keys == (("TLDE", Level.ALTGR),)
    assert not layout.get("TLDE", Level.ALTGR)
    assert "letters that they make: AltGr+`" in kbopt("compare", "xkb:af").err


@pytest.mark.parametrize("source", ["xkb:nowhere", "xkb:ir(none)", 'xkb:ir"};', "xkb:../ir", "xkb:"])
def test_a_name_that_the_system_lacks_is_refused(source, capfd):
    with pytest.raises(InputError, match="give xkb:NAME"):
        load_layout(source)
    assert capfd.readouterr().err == ""


def test_a_broken_symbols_file_is_refused(tmp_path):
    (path := tmp_path / "mine").write_text('xkb_symbols "basic" { key <AC01> { [ a ; };')
    with pytest.raises(InputError, match="cannot compile"):
        load_layout(path)
