import re
import subprocess
from itertools import combinations
from xml.etree import ElementTree

import pytest

from kbopt import InputError, load_layout
from kbopt.export import export
from kbopt.export.names import title
from kbopt.keyboard.keys import find_key
from kbopt.keyboard.layout import Layout
from tests.export.layouts import EVERY, layout_for, promised, with_keys
from tests.export.linux import User, program

SMALL = """\
<?xml version="1.1" encoding="UTF-8"?>
<!DOCTYPE keyboard SYSTEM
  "file://localhost/System/Library/DTDs/KeyboardLayout.dtd">
<keyboard group="126" id="-5" name="من &amp; تو">
<layouts><layout first="0" last="0" modifiers="m" mapSet="ansi"/></layouts>
<modifierMap id="m" defaultIndex="2">
  <keyMapSelect mapIndex="0"><modifier keys="caps?"/></keyMapSelect>
  <keyMapSelect mapIndex="1"><modifier keys="shift rightShift?"/></keyMapSelect>
</modifierMap>
<keyMapSet id="ansi">
  <keyMap index="0"><key code="0" output="ش"/><key code="1" action="seen"/></keyMap>
  <keyMap index="1" baseMapSet="ansi" baseIndex="0">
    <key code="0"><action><when state="none" output="&#x200C;"/></action></key></keyMap>
  <keyMap index="2"><key code="0" output="&#x0001;"/><key code="1" output="&#19;"/></keyMap>
</keyMapSet>
<actions><action id="seen"><when state="1" output="x"/><when state="none" output="س"/></action></actions>
</keyboard>
"""


def read(tmp_path, content):
    path = tmp_path / "mine.keylayout"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load_layout(path)


def as_xml_1_0(content):
    """Control codes become their printable pictures, U+2400 on."""
    return re.sub(rb"&#x00([01][0-9A-F]);", rb"&#x24\1;", content).replace(b'version="1.1"', b'version="1.0"', 1)


def outputs(key_map):
    return {int(key.get("code")): key.get("output") for key in key_map}


@pytest.mark.parametrize("case", EVERY)
def test_it_reads_back_equal(tmp_path, case):
    layout = layout_for(case)
    exported = export(layout, "keylayout")
    found, held = read(tmp_path, exported.content), promised(layout, exported)
    assert (found.name, found.chars) == (title(layout), held)
    keyboard = ElementTree.fromstring(as_xml_1_0(exported.content))
    assert keyboard.get("group") == "126"
    assert -(2**15) <= int(keyboard.get("id")) < -1
    assert (
        int(keyboard.get("maxout")) == max(len(k.get("output").encode("utf-16-le")) for k in keyboard.iter("key")) / 2
    )


@pytest.mark.parametrize("case", EVERY)
def test_it_is_valid_against_the_dtd(shared, case):
    command = [program("xmllint", "libxml2-utils"), "--noout", "--nonet", "--dtdvalid", "KeyboardLayout.dtd", "-"]
    content = re.sub(rb"<!DOCTYPE.*>", b"", as_xml_1_0(export(layout_for(case), "keylayout").content))
    done = subprocess.run(command, input=content, cwd=shared / "formats", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(("case", "c"), [("optimum-full", 8), ("latin", 38)])
def test_each_set_of_modifiers_has_one_map_and_shortcuts_are_latin(case, c):
    keyboard = ElementTree.fromstring(as_xml_1_0(export(layout_for(case), "keylayout").content))
    key_maps = {key_map.get("index"): outputs(key_map) for key_map in keyboard.iter("keyMap")}
    modifiers = ("anyShift", "anyOption", "anyControl", "command", "caps")
    for held in (set(held) for size in range(6) for held in combinations(modifiers, size)):
        [key_map] = [
            key_maps[select.get("mapIndex")]
            for select in keyboard.iter("keyMapSelect")
            for keys in (modifier.get("keys") for modifier in select)
            if {key for key in keys.split() if "?" not in key} <= held <= set(keys.replace("?", "").split())
        ]
        assert (key_map[36], key_map[123]) == ("␍", "␜")
        if "command" in held:
            assert key_map[c] == ("C" if "anyShift" in held else "c")
        elif "anyControl" in held:
            assert key_map[c] == "␃"
        elif case == "latin":
            is_capital = ("anyShift" in held) != ("caps" in held)
            assert key_map[c] == ("çÇ" if "anyOption" in held else "cC")[is_capital]


def test_command_and_the_other_keys_match_a_file_from_ukelele(shared):
    real = ElementTree.fromstring(as_xml_1_0((shared / "formats" / "ukelele_belarusian.keylayout").read_bytes()))
    ours = ElementTree.fromstring(as_xml_1_0(export("standard", "keylayout").content))
    theirs, command = outputs(real.find(".//keyMap[@index='0']")), outputs(ours.find(".//keyMap[@index='4']"))
    # The ISO key and the keypad's decimal mark differ by language, and that file has no F17 to F19.
    assert {code for code in command if command[code] != theirs.get(code)} == {10, 65, 64, 79, 80}


def test_each_key_has_apples_code():
    """The codes are those of Events.h, in the HIToolbox framework. The stars are the ISO key, Return and Tab."""
    codes = {find_key(cap): code for code, cap in enumerate("asdfhgzxcv*bqweryt123465=97-80]ou[ip*lj'k;\\,/nm.* `")}
    del codes[None]
    codes |= {"LSGT": 10, "AE13": 93, "AB11": 94}
    layout = Layout.from_keys("names", {key: [key] for key in codes})
    plain = outputs(ElementTree.fromstring(as_xml_1_0(export(layout, "keylayout").content)).find(".//keyMap"))
    assert [plain[code] for code in codes.values()] == list(codes)


def test_an_iso_key_that_repeats_the_top_left_one_reads_back(tmp_path):
    layout = with_keys("own", LSGT=["ڤ"], TLDE=["ڤ"])
    assert read(tmp_path, export(layout, "keylayout").content).chars == layout.chars


def test_a_comment_may_come_first(tmp_path):
    assert read(tmp_path, f"<!-- Mine -->\n{SMALL}") == read(tmp_path, SMALL)


def test_a_dead_key_is_passed_over_and_named(tmp_path):
    layout = read(tmp_path, SMALL.replace('output="س"', 'next="1"'))
    assert (layout.key_names, list(map(str, layout.dead_keys))) == (("AC01",), ["S", "Shift+S"])


def test_a_file_from_ukelele_is_read(shared):
    layout = load_layout(shared / "formats" / "ukelele_belarusian.keylayout")
    assert (layout.name, len(layout.keys), layout.ctrl_shift) == ("Belarusian Cyrillic", 51, {})
    assert "".join(layout.get(f"AD{column:02}") for column in range(1, 12)) == "йцукенгшўзх"
    assert layout.keys["AB05"] == ["і", "І", "и", "И"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_actions_and_base_maps_are_followed(tmp_path, encoding):
    layout = read(tmp_path, SMALL.replace("\n", "\r\n").encode(encoding))
    assert layout == Layout.from_keys("من & تو", {"AC01": ["ش", "\u200c"], "AC02": ["س", "س"]}, language="und")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('output="ش"', 'output="<"', "11: not valid XML"),
        ('output="ش"', 'output="&zwnj;"', r"11: not valid XML \(undefined entity"),
        ('output="ش"', 'outptu="ش"', '11: <key> has no "output"'),
        ('output="ش"', f'output="{"ش" * 17}"', "11: a key types at most 16"),
        ('code="0"', 'code="a"', '11: "code" of <key> is not a number'),
        ("<key code", "<kye code", "11: expected <key>"),
        ('action="seen"', 'action="sad"', "11: there is no <action> whose id is 'sad'"),
        ('baseIndex="0"', 'baseIndex="1"', "12: the key map is its own base"),
        ('mapSet="ansi"', 'mapSet="iso"', "5: there is no <keyMapSet>"),
        ("caps?", "cap?", r"7: 'cap\?' is not a modifier"),
        ('.dtd">', '.dtd" [<!ENTITY a "b">]>', "3: the DOCTYPE has definitions"),
        ("</keyboard>\n", "", "17: not valid XML"),
        (SMALL, "<plist/>", "1: expected a <keyboard>"),
        (SMALL, "", "1: not valid XML"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_refused_with_its_line(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=f"mine.keylayout: line {cause}"):
        read(tmp_path, SMALL.replace(old, new, 1))


def test_the_commands_copy_and_delete_the_file(tmp_path):
    user, name = User(tmp_path), "-my 'own' $file"
    exported = export("standard", "keylayout", saved_as=name)
    (tmp_path / name).write_bytes(exported.content)
    installed = tmp_path / "Library" / "Keyboard Layouts" / "kbopt-standard.keylayout"
    user.run(*exported.install[0].lines)
    assert installed.read_bytes() == exported.content
    user.run(*(line for step in exported.removal for line in step.lines))
    assert not installed.exists()
