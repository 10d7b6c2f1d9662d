"""kbopt install and uninstall on Linux and macOS. test_wine.py has Windows."""

import plistlib
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from kbopt import load_layout, save_layout
from kbopt.export import export
from kbopt.export.archive import unzipped
from kbopt.export.names import identifier, title
from tests.export.layouts import layout_for
from tests.export.linux import Wayland, program

OWN_LAYOUT = "<layout><configItem><name>mine</name><description>مال من</description></configItem></layout>"
OPTION = "<option><configItem><name>my:own</name><description>Own</description></configItem></option>"
OPTIONS = f"<optionList><group><configItem><name>my</name></configItem>{OPTION}</group></optionList>"
OWN_LISTS = {
    "usual": '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE xkbConfigRegistry SYSTEM "xkb.dtd">\n'
    f'<xkbConfigRegistry version="1.1">\n  <layoutList>\n    {OWN_LAYOUT}\n  </layoutList>\n</xkbConfigRegistry>\n',
    "comment, BOM and CRLF": "\ufeff<xkbConfigRegistry>\r\n<!-- <layoutList></layoutList> -->\r\n"
    f"<layoutList >{OWN_LAYOUT}</layoutList >\r\n</xkbConfigRegistry>",
    "options only": f"<xkbConfigRegistry>{OPTIONS}</xkbConfigRegistry>",
    "closed list": f"<xkbConfigRegistry><modelList/><layoutList />{OPTIONS}</xkbConfigRegistry>",
    "closed root": '<xkbConfigRegistry version="1.1"/>',
    "empty": "",
}


def contents(folder):
    return {path: (path.lstat().st_mode, path.is_file() and path.read_bytes()) for path in folder.rglob("*")}


def listed(user):
    """The names that settings programs get, with each one's description and language."""
    program("xkbcli", "libxkbcommon-tools")
    entry = r"- layout: '(kbopt.*|mine)'\n.*\n.*\n  description: (.*)\n  iso639: \[(.*)\]"
    return {name: (text, language.strip(" '")) for name, text, language in re.findall(entry, user.run("xkbcli list"))}


def own_list(user, text):
    (path := user.home / ".config/xkb/rules/evdev.xml").parent.mkdir(parents=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


@pytest.mark.parametrize("own", [None, *OWN_LISTS])
def test_libxkbcommon_lists_and_types_it_until_all_is_as_it_was(kbopt, user, own):
    if own:
        own_list(user, OWN_LISTS[own]).chmod(0o600)
    before = contents(user.home)
    for name in ("kbopt-full", "standard", "kbopt-full"):
        outcome = kbopt("install", name)
        assert (outcome.status, outcome.err) == (0, "")
    assert all(f"{user.home}/.config/xkb/{file}\n" in outcome.out for file in ("symbols/kbopt-full", "rules/evdev.xml"))
    mine = {"mine": ("مال من", "")} if OWN_LAYOUT in OWN_LISTS.get(own, "") else {}
    ours = {name: (f"Persian ({name})", "fas") for name in ("kbopt-full", "kbopt-standard")}
    assert listed(user) == mine | ours
    assert Wayland(["kbopt-full"]).press("AC04") == load_layout("kbopt-full").get("AC04")
    assert kbopt("uninstall", "kbopt-full").status == 0
    assert listed(user).keys() == {*mine, "kbopt-standard"}
    for said in ("Deleted", "nothing was changed"):
        assert said in kbopt("uninstall", "kbopt-standard").out
        assert contents(user.home) == before


def test_it_is_filed_under_its_own_language_wherever_the_folder_is(user, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(user.home / "a/b"))
    user.environment["XDG_CONFIG_HOME"] = str(user.home / "a/b")
    user.install(replace(load_layout("standard"), language="ps-AF"))
    assert listed(user) == {"kbopt-standard": ("Pashto (kbopt-standard)", "pus")}


def test_what_the_user_adds_later_stays(kbopt, user):
    kbopt("install", "standard")
    path = user.home / ".config/xkb/rules/evdev.xml"
    path.write_text(path.read_text("utf-8").replace("<layoutList>", f"<layoutList>{OWN_LAYOUT}"), "utf-8")
    assert kbopt("uninstall", "standard").status == 0
    assert list(listed(user)) == ["mine"]
    assert [each for each in contents(user.home) if each.is_file()] == [path]


def test_a_list_that_is_a_link_stays_one(kbopt, user):
    path = own_list(user, OWN_LISTS["usual"])
    path.symlink_to(path.rename(user.home / "dotfile.xml"))
    before = contents(user.home)
    kbopt("install", "standard")
    assert (path.is_symlink(), len(listed(user))) == (True, 2)
    kbopt("uninstall", "standard")
    assert contents(user.home) == before


@pytest.mark.parametrize("text", ["<xkbConfigRegistry>", "<html/>", OWN_LISTS["closed root"].encode("utf-16"), b"\xff"])
def test_a_list_that_cannot_be_read_is_refused_before_any_change(kbopt, user, text):
    own_list(user, text)
    before = contents(user.home)
    assert "evdev.xml: " in kbopt("install", "standard").error
    assert contents(user.home) == before


def test_the_users_own_work_is_replaced_or_deleted_only_with_force(kbopt, user):
    own_list(user, OWN_LISTS["usual"].replace("mine", "kbopt-standard"))
    assert "entry kbopt-standard of your own" in kbopt("install", "standard").error
    assert kbopt("install", "standard", "--force").status == 0
    (user.home / ".config/xkb/symbols/kbopt-standard").write_text("// edited")
    before = contents(user.home)
    for command in ("install", "uninstall"):
        assert "--force" in kbopt(command, "standard").error
        assert contents(user.home) == before
    assert (kbopt("uninstall", "standard", "--force").status, listed(user)) == (0, {})


def test_an_edited_layout_replaces_its_old_self_and_goes_by_its_printed_name(kbopt, user):
    for source in ("standard", "bita"):
        save_layout(replace(load_layout(source), name="چیدمان من"), "layout.toml", force=True)
        name = kbopt("install", "layout.toml").out.split()[-1]
    assert (list(listed(user)), Wayland([name]).press("AC01")) == ([name], load_layout("bita").get("AC01"))
    Path("layout.toml").unlink()
    assert (kbopt("uninstall", name).status, contents(user.home)) == (0, {})


def test_the_first_version_of_the_record_still_uninstalls(kbopt, user):
    shutil.copytree(Path(__file__).parents[1] / "stored/v1/installed", user.home / ".config/xkb")
    assert (kbopt("uninstall", "kbopt-small").status, contents(user.home)) == (0, {})


@pytest.mark.parametrize("case", ["kbopt-full", "latin", "name-0", "name-5"])
def test_on_macos_the_bundle_is_installed_under_its_language_and_removed(user, kbopt, monkeypatch, case):
    (folder := user.home / "Library/Keyboard Layouts").mkdir(parents=True)
    before, layout = contents(user.home), layout_for(case)
    monkeypatch.setattr(sys, "platform", "darwin")
    user.install(layout)
    files, name = unzipped(export(layout, "macos").content), identifier(layout)
    assert {file: (folder / file).read_bytes() for file in files} == files
    info = plistlib.loads((folder / f"{name}.bundle/Contents/Info.plist").read_bytes())
    [source] = folder.glob("*.bundle/Contents/Resources/*.keylayout")
    found = load_layout(source)
    assert (found.name, found.chars) == (source.stem, layout.chars)
    assert info[f"KLInfo_{found.name}"] == {
        "TISInputSourceID": f"{info['CFBundleIdentifier']}.keylayout.{found.name}",
        "TISIntendedLanguage": layout.language,
    }
    assert ".keyboardlayout." in info["CFBundleIdentifier"]
    assert (source.parent / "en.lproj/InfoPlist.strings").read_text("utf-16") == f'"{name}" = "{title(layout)}";\n'
    assert (kbopt("uninstall", name).status, contents(user.home)) == (0, before)
