import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbopt import InputError, load_layout, save_layout
from kbopt.keyboard.keys import QWERTY
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.keyboard.layout_file import format_layout
from tests.support import REFERENCE_LAYOUTS, edited

texts = st.text(st.characters(exclude_categories=("Cc", "Cs")), min_size=1, max_size=4)
# In a file, a short name such as ZWNJ means its character, which another test checks.
typed = texts.filter(lambda text: text.upper() not in {"NBSP", "ZWNJ", "ZWJ", "LRM", "RLM", "LRE", "RLE", "LRO", "RLO"})
places = st.builds(Place, st.sampled_from([*QWERTY, "LSGT", "THUMB1"]), st.sampled_from(Level))


@given(name=st.text(min_size=1, max_size=30), chars=st.dictionaries(places, typed, max_size=20))
def test_any_layout_reads_back_equal(tmp_path_factory, name, chars):
    layout, path = Layout(name, chars), tmp_path_factory.getbasetemp() / "any.toml"
    save_layout(layout, path, force=True)
    assert load_layout(path) == layout
    assert Layout.from_keys(name, layout.keys, layout.ctrl_shift) == layout


@pytest.mark.parametrize(("name", "file"), REFERENCE_LAYOUTS.items())
def test_builtins_hold_every_place_of_their_source(shared, name, file):
    source, layout = json.loads((shared / "layouts" / f"{file}.json").read_text("utf-8")), load_layout(name)
    assert layout.keys == source["keys"]
    assert layout.ctrl_shift == source.get("ctrl_shift", {})


def test_a_key_has_one_line_and_nothing_invisible():
    assert 'AB05 = { plain = "ذ", shift = "\\u200c", altgr = "\\u200d" }' in format_layout(load_layout("standard"))


def test_a_short_name_means_its_character(tmp_path):
    layout = load_layout(edited("layout", "standard", tmp_path, ('"ش"', '"ZWNJ"'), ('"س"', '"zwj"'), ('"ی"', '"PDF"')))
    assert [layout.get(key) for key in ("AC01", "AC02", "AC03")] == ["\u200c", "\u200d", "PDF"]


def test_a_file_saved_by_notepad_reads_the_same(tmp_path):
    path = tmp_path / "notepad.toml"
    path.write_bytes(format_layout(load_layout("bita")).replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_layout(path) == load_layout("bita")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("AC01 =", "AC99 =", r"keys\.AC99: no such key"),
        ("AC01 = { plain", "AC01 = { plian", r"keys\.AC01\.plian: unknown field"),
        ("AC01 =", "AC02 =", r"line \d+: this name is given twice"),
        ('"ش"', '"\\n"', r"keys\.AC01\.plain: .*control character"),
        ('"ش"', "5", r"keys\.AC01\.plain: .*string"),
        ("version = 2", "version = 4", "newer than this kbopt"),
        ('language = "fa"', 'language = "Persian"', "language: not a language tag"),
        ("version = 2", "", 'no valid "version"'),
        ("kbopt-layout", "kbopt-model", "not a layout file"),
    ],
)
def test_a_broken_file_names_itself_and_the_place(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=f"my-layout.toml: .*{cause}"):
        load_layout(edited("layout", "standard", tmp_path, (old, new)))
