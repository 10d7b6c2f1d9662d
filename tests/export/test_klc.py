import codecs
import re
from dataclasses import replace

import pytest

from kbopt import InputError, load_layout
from kbopt.export import export
from kbopt.export.names import title
from kbopt.keyboard.layout import Layout, Level, Place
from tests.export.drivers import SCAN_CODES
from tests.export.layouts import EVERY, layout_for, promised, with_keys

SMALL = """\
KBD\ttiny\t"A; // name"
SHIFTSTATE
0 //Column 4
1
6
LAYOUT\t\t;a comment
10\tA\tSGCap\t0636\tq\t%%\t// AZERTY's A
-1\t-1\t0\t0041\t0042
27\tOEM_1\t0\t;\t@\t001b
LIGATURE
A\t2\t0644\t0627
ENDKBD
"""


def read(tmp_path, content):
    path = tmp_path / "mine.KLC"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load_layout(path)


def virtual_keys(content):
    return dict(re.findall(r"^(\w\w)\t(\w+)\t+0\t", content.decode("utf-16"), re.MULTILINE))


@pytest.mark.parametrize("case", EVERY)
def test_it_reads_back_equal(tmp_path, case):
    layout = layout_for(case)
    exported = export(layout, "klc")
    found = read(tmp_path, exported.content)
    held = {Place("SPCE", Level.SHIFT): " "} | promised(layout, exported)
    # Windows' own characters on the ISO key count where no other key has them.
    if "LSGT" not in layout.key_names and not set(held.values()) >= set("\\|"):
        held |= {Place("LSGT", Level.PLAIN): "\\", Place("LSGT", Level.SHIFT): "|"}
    assert (found.name, found.chars) == (title(layout), held)
    assert all(text.isspace() for place, text in found.chars.items() if place.key == "SPCE")
    assert exported.content.startswith(codecs.BOM_UTF16_LE)
    text = exported.content.decode("utf-16")
    assert re.match(r'KBD\t[a-z0-9]{8}\t"[^"\\\r\n]+"\r\n', text)
    assert text.count("\n") == text.count("\r\n")


@pytest.mark.parametrize("case", EVERY)
def test_the_scan_codes_are_those_of_the_keys(case):
    layout = layout_for(case)
    exported = export(layout, "klc")
    plain = dict(re.findall(r"^(\w\w)\t\w+\t\d\t(\w{4})\t", exported.content.decode("utf-16"), re.MULTILINE))
    for (key, level), text in promised(layout, exported).items():
        if level is Level.PLAIN and len(text.encode("utf-16-be")) == 2:
            assert plain[f"{SCAN_CODES[key]:02x}"] == f"{ord(text):04x}"


@pytest.mark.parametrize("backslash_key", [["\\", "|"], ["]", "}"]])
def test_a_backslash_of_its_own_on_the_iso_key_reads_back(tmp_path, backslash_key):
    layout = with_keys("own", LSGT=["\\", "|"], BKSL=backslash_key)
    assert read(tmp_path, export(layout, "klc").content).keys["LSGT"] == ["\\", "|"]


def test_a_reported_file_with_a_dead_key_reads_as_it_does_without(shared, tmp_path):
    text = (shared / "reported-2" / "layouts" / "dead_key.klc").read_text("utf-16")
    assert read(tmp_path, text) == read(tmp_path, text.replace("00b4@", "-1"))


def test_a_character_beyond_four_digits_is_read(tmp_path):
    assert read(tmp_path, SMALL.replace("0636", "10476")).get("AD01") == "\U00010476"


def test_a_dead_key_is_passed_over_and_named(kbopt, tmp_path):
    layout = read(tmp_path, SMALL.replace("\tq\t", "\t00b4@\t").replace("ENDKBD", "DEADKEY\t00b4\n0061\t00e1\nENDKBD"))
    assert (layout.keys["AD01"], layout.dead_keys) == (["ض", "", "لا"], (("AD01", Level.SHIFT),))
    assert "dead keys" in kbopt("export", str(tmp_path / "mine.KLC"), "--format", "kmn").err


def test_the_half_space_leaves_the_space_bar_and_the_export_says_where_it_is():
    [twin] = export("standard", "klc").omissions
    assert str(twin).endswith("ZWNJ (U+200C): MSKLC takes only white space on the space bar. Type it with Shift+B")
    [alone] = export(with_keys("alone", AB05=["ذ", "x"]), "klc").omissions
    assert str(alone.instead) == "AltGr+A"


@pytest.mark.parametrize(
    ("language", "case", "locale"),
    [
        ("fa", "standard", "fa-IR 00000429 Persian (Iran)"),
        ("fa-AF", "standard", "fa-IR 00000429 Persian (Iran)"),
        ("ps", "standard", "ps-AF 00000463 Pashto (Afghanistan)"),
        ("ar", "standard", "ar-SA 00000401 Arabic (Saudi Arabia)"),
        ("en-GB", "latin", "en-GB 00000809 English (United Kingdom)"),
        ("glk", "standard", "fa-IR 00000429 Persian (Iran)"),
        ("und", "latin", "en-US 00000409 English (United States)"),
    ],
)
def test_the_locale_is_the_nearest_that_windows_has(language, case, locale):
    text = export(replace(layout_for(case), language=language), "klc").content.decode("utf-16")
    found = re.search(r'LOCALENAME\t"(.*)"\s+LOCALEID\t"(.*)"(?s:.*)LANGUAGENAMES\s+0409\t(.*)\r', text)
    assert " ".join(found.groups()) == locale


def test_only_what_windows_cannot_type_is_left_out():
    layout = Layout.from_keys("words", {"AC01": ["ریال", "تومان", "😀😀", "😀😀ن"], "AC02": ["\uf001"]})
    assert [omission.text for omission in export(layout, "klc").omissions] == ["تومان", "😀😀ن", "\uf001"]


def test_virtual_keys_are_those_of_a_file_from_msklc(shared):
    real = virtual_keys((shared / "formats" / "bita.klc").read_bytes())
    assert len(real) == 50
    assert virtual_keys(export(layout_for("optimum-full"), "klc").content) == real


def test_a_file_from_msklc_is_read(shared):
    own = {Place("SPCE", Level.SHIFT): " ", Place("LSGT", Level.PLAIN): "ژ"}
    expected = Layout("Persian (Bita)", load_layout("bita").chars | own, language="fa-IR")
    assert load_layout(shared / "formats" / "bita.klc") == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_written_by_hand_is_read_by_scan_code(tmp_path, encoding, line_end):
    layout = read(tmp_path, SMALL.replace("\n", line_end).encode(encoding))
    assert (layout.name, layout.keys) == ("A; // name", {"AD01": ["ض", "q", "لا"], "AC10": [";", "@"]})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0636", "063", "7: '063' is not a character"),
        ("0636", "d83d", "7: half of a surrogate pair"),
        ("0636", "0636\t0637", "7: expected a scan code"),
        ("A\t2", "A\t1", r"7: AltGr\+Q has no line under LIGATURE"),
        ("\t2\t0644\t0627", "", "11: expected a virtual key"),
        ("0644", "000a", "7: a key types text together with a control"),
        ("27\t", "10\t", "9: line 7 has the same scan code"),
        ("27\t", "2g\t", "9: '2g' is not a scan code"),
        ("\n6\n", "\nsix\n", "5: 'six' is not a shift state"),
        ("SHIFTSTATE", "SHIFTS", "2: 'SHIFTS' is no KLC keyword"),
        ("LAYOUT", "KEYNAME", "12: the file ends without a LAYOUT"),
        ("ENDKBD\n", "", "11: the file ends without ENDKBD"),
        (SMALL, "", "1: the file ends without ENDKBD"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_refused_with_its_line(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=f"mine.KLC: line {cause}"):
        read(tmp_path, SMALL.replace(old, new, 1))


def test_bytes_that_are_no_text_are_refused_with_their_line(tmp_path):
    with pytest.raises(InputError, match="line 7: not UTF-8 or UTF-16"):
        read(tmp_path, SMALL.replace("0636", "ض").encode("cp1256"))
