"""The Windows drivers, read without Windows, and held against those that MSKLC built."""

import re
from dataclasses import replace

import pefile
import pytest

from kbopt import load_layout
from kbopt.export import export
from kbopt.export.archive import unzipped
from kbopt.export.qwerty import US
from kbopt.keyboard.layout import Layout, Level, Place
from tests.export.drivers import SCAN_CODES, read_file, typed_by
from tests.export.layouts import BUILT_IN, layout_for, promised, with_keys

MACHINES = ["amd64", "arm64", "wow64"]


def drivers_of(layout):
    files = unzipped(export(layout, "windows").content)
    return {name.partition("/")[0]: content for name, content in files.items() if name.endswith(".dll")}


@pytest.fixture(params=MACHINES)
def pair(request, shared):
    """Our driver for Workman's keys, and MSKLC's. It builds none for ARM64, so that is held against its amd64 one."""
    folder, machine = shared / "formats" / "workman", request.param
    layout = replace(load_layout(folder / "wm-uk.klc"), language="en-GB")
    theirs = (folder / f"wm-uk.{machine.replace('arm', 'amd')}.dll").read_bytes()
    return machine, drivers_of(layout)[machine], theirs


@pytest.mark.parametrize("case", [*BUILT_IN, "latin", "iso", "thumbs", "words", "random-0"])
def test_each_driver_types_every_place_after_it_has_been_moved(case):
    layout = layout_for(case)
    drivers = drivers_of(layout)
    assert list(drivers) == MACHINES
    for content in drivers.values():
        assert typed_by(read_file(content), layout) == promised(layout, export(layout, "windows"))


def test_the_half_space_is_on_shift_space_and_shortcuts_are_qwertys():
    assert not export("kbopt-full", "windows").omissions
    driver = read_file(drivers_of("kbopt-full")["amd64"])
    assert driver.press("SPCE", "Shift") == "\u200c"
    assert "".join(chr(driver.virtual_key(f"AB{column:02}")) for column in range(1, 8)) == "ZXCVBNM"


def test_caps_lock_and_shortcuts_go_with_latin_letters():
    driver = read_file(drivers_of(layout_for("latin"))["amd64"])
    chords = [["AC07"], ["AC07", "Shift"], ["AC07", "AltGr"], ["AB03"], ["AE01"], ["AE01", "AltGr"]]
    assert "".join(driver.press(*keys, "Caps") for keys in chords) == "CcÇ;1É"
    assert [driver.virtual_key(key) for key in ("AC07", "AC10", "AB03")] == [ord("C"), ord("J"), 0xBA]


def test_a_letter_that_had_to_move_to_altgr_leaves_every_shortcut_a_key():
    driver = read_file(drivers_of(Layout.from_keys("own", US.keys | {"AB03": ["é", "É"], "THUMB1": ["c"]}))["amd64"])
    assert (driver.press("AC01", "AltGr"), driver.virtual_key("AB03")) == ("c", ord("C"))


@pytest.mark.parametrize("case", ["standard", "latin"])
def test_no_two_keys_share_a_virtual_key(case):
    layout = layout_for(case)
    extra = {Place(key, Level.PLAIN): "=" for key in SCAN_CODES if key not in layout.keys}
    driver = read_file(drivers_of(replace(layout, chars={**layout.chars, **extra}))["amd64"])
    assert len({driver.virtual_key(key) for key in SCAN_CODES} - {0xFF}) == len(SCAN_CODES)
    assert {driver.press(*place[:1]) for place in extra} == {"="}


def test_right_alt_stays_alt_in_a_layout_without_altgr():
    assert [read_file(drivers_of(name)["amd64"]).flags & 1 for name in ("standard", "windows-legacy")] == [1, 0]


def test_even_an_empty_layout_keeps_enter_and_the_keypad():
    empty, full = (read_file(drivers_of(each)["amd64"]) for each in (Layout("empty", {}), with_keys("full")))
    assert (empty.virtual_keys, empty.characters[0], empty.characters[2:]) == (
        full.virtual_keys,
        full.characters[0],
        full.characters[2:],
    )


def test_the_tables_are_msklcs(pair):
    ours, theirs = map(read_file, pair[1:])
    # Workman's source gives four punctuation keys British virtual keys, where ours has the US ones.
    british = {ours.virtual_key(key): theirs.virtual_key(key) for key in ("TLDE", "AC11", "BKSL", "LSGT")}
    assert tuple(british.get(key, key) for key in ours.virtual_keys) == theirs.virtual_keys
    renamed = [(width, [(british.get(key, key), *rest) for key, *rest in rows]) for width, rows in ours.characters]
    assert renamed == theirs.characters
    for table in vars(theirs).keys() - {"memory", "start", "virtual_keys", "characters"}:
        assert getattr(ours, table) == getattr(theirs, table), table


def test_the_headers_and_sections_are_msklcs(pair):
    machine, *contents = pair
    ours, theirs = (pefile.PE(data=content) for content in contents)

    def differences(one, other):
        return {name for names in one.__keys__ for name in names if getattr(one, name) != getattr(other, name)}

    found = set()
    for header in ("DOS_HEADER", "FILE_HEADER", "OPTIONAL_HEADER"):
        found |= differences(getattr(ours, header), getattr(theirs, header))
    for sections in zip(ours.sections, theirs.sections, strict=True):
        found |= differences(*sections)
    sizes = {name for name in found if name.endswith(("RawData", "InitializedData")) or name.startswith("Misc")}
    for_arm = {"Machine", "MajorSubsystemVersion", "DllCharacteristics"} if machine == "arm64" else set()
    assert found - sizes == {"TimeDateStamp", "CheckSum", *for_arm}
    assert [[bool(entry.Size) for entry in file.OPTIONAL_HEADER.DATA_DIRECTORY] for file in (ours, theirs)] == 2 * [
        [index in (0, 2, 5) for index in range(16)]
    ]
    assert ours.verify_checksum()


def test_the_resources_are_msklcs(pair):
    def resources(content):
        file = pefile.PE(data=content)
        kinds = file.DIRECTORY_ENTRY_RESOURCE.entries
        tree = [(k.id, n.id, each.id) for k in kinds for n in k.directory.entries for each in n.directory.entries]
        strings = {id: text for block in kinds[0].directory.entries for id, text in block.directory.strings.items()}
        [[properties, languages]], [fixed] = file.FileInfo, file.VS_FIXEDFILEINFO
        [table] = properties.StringTable
        kind = fixed.Signature, fixed.FileFlagsMask, fixed.FileOS, fixed.FileType, fixed.FileSubtype
        described = table.LangID, set(table.entries), table.entries[b"FileDescription"], languages.Var[0].entry
        return tree, list(strings), strings[1100], strings[1200], kind, described

    assert resources(pair[1]) == resources(pair[2])


def test_pefile_has_no_warning_that_msklc_does_not_get(pair):
    def warnings(content):
        return {re.sub(r"[\d.]+%", "", warning) for warning in pefile.PE(data=content).get_warnings()}

    machine, ours, theirs = pair
    for content in (ours, *(drivers_of(layout_for(case))[machine] for case in ("windows-legacy", "random-0"))):
        assert warnings(content) <= warnings(theirs)
