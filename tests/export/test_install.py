"""kbopt install and uninstall on Linux and macOS. test_wine.py has Windows."""

import errno
import os
import plistlib
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from itertools import count, product
from pathlib import Path

import pytest

from kbopt import load_layout, save_layout
from kbopt.errors import InputError
from kbopt.export import export
from kbopt.export.archive import unzipped
from kbopt.export.installing import install, uninstall
from kbopt.export.names import identifier, title
from tests.export.layouts import layout_for
from tests.export.linux import Wayland, program
from tests.export.namesakes import as_in_0_2, named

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


@pytest.fixture(params=["linux", "darwin"])
def system(request, user, monkeypatch):
    monkeypatch.setattr(sys, "platform", request.param)


def installed(user):
    """Each layout's title, and what it types on the first key of the home row."""
    if sys.platform != "darwin":
        keyboards = [Wayland([name]) for name in listed(user)]
        return sorted((each.name(0), each.press("AC01")) for each in keyboards)
    return sorted(
        (
            strings.read_text("utf-16").split('"')[3],
            load_layout(next(strings.parents[1].glob("*.keylayout"))).get("AC01"),
        )
        for strings in user.home.glob("Library/Keyboard Layouts/*/Contents/Resources/en.lproj/InfoPlist.strings")
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("</configItem>", "</configItem><variantList><variant><configItem/></variant></variantList>"),
        ("Persian (", "Farsi ("),
        (">fa<", ">zz<"),
        ("</layoutList>", "<layout><configItem><name>kbopt-standard</name></configItem></layout></layoutList>"),
    ],
)
def test_an_edited_entry_is_replaced_or_deleted_only_with_force(kbopt, user, old, new):
    kbopt("install", "standard")
    path = user.home / ".config/xkb/rules/evdev.xml"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    before = contents(user.home)
    for command in ("install", "uninstall"):
        assert "has been edited; add --force" in kbopt(command, "standard").error
        assert contents(user.home) == before
    assert (kbopt("uninstall", "standard", "--force").status, contents(user.home)) == (0, {})


def test_only_the_same_name_replaces_a_layout(user, system):
    names = sorted(["My Layout", "my_layout", "my-layout", "full", "kbopt-full"])
    for name in names:
        user.install(named(name, "a"))
    user.install(named("My Layout", "b"))
    assert installed(user) == [(name, "b" if name == "My Layout" else "a") for name in names]
    for name in names:
        uninstall(named(name))
    assert contents(user.home) == {}


def test_a_layout_under_a_shared_identifier_answers_only_to_its_own_name(user, system):
    with as_in_0_2():
        assert user.install(named("My Layout", "a")).name == "kbopt-my-layout"
    with pytest.raises(InputError, match="uninstall kbopt-my-layout first"):
        install(named("my-layout"), force=True)
    user.install(named("my_layout", "b"))
    for other in ("my-layout", "my_layout"):
        uninstall(named(other))
    assert installed(user) == [("My Layout", "a")]
    user.install(named("My Layout", "c"))
    assert installed(user) == [("My Layout", "c")]
    uninstall(named("My Layout"))
    assert contents(user.home) == {}


@pytest.mark.parametrize(
    ("sample", "source"),
    [
        ("v1/installed", "kbopt-small"),
        ("v1/installed-shared", "kbopt-my-layout"),
        ("v1/installed-shared", named("My Layout")),
        ("v2/installed", "kbopt-small"),
    ],
)
def test_each_version_of_the_record_still_uninstalls(user, sample, source):
    shutil.copytree(Path(__file__).parents[1] / "stored" / sample, user.home / ".config/xkb")
    uninstall(source)
    assert contents(user.home) == {}


def test_four_installs_at_once_can_all_be_removed(user, system):
    layouts = [named(name) for name in "abcd"]
    with ThreadPoolExecutor(len(layouts)) as pool:
        names = [outcome.name for outcome in pool.map(user.install, layouts)]
        assert [title for title, _ in installed(user)] == list("abcd")
        list(pool.map(uninstall, names))
    assert contents(user.home) == {}


@pytest.fixture(params=["first", "again", "after 0.2"])
def earlier(request, user, system):
    """What is there before "My Layout" is installed."""
    if request.param != "first":
        with as_in_0_2() if request.param == "after 0.2" else nullcontext():
            user.install(named("My Layout", "a"))


@pytest.mark.parametrize("stays_full", [False, True])
def test_a_full_disk_leaves_the_old_layout_as_kbopts_own(user, earlier, monkeypatch, stays_full):
    before, shown = contents(user.home), installed(user)
    for room in count():
        writes = count()

        def fsync(_, writes=writes, room=room):
            if (write := next(writes)) == room or (stays_full and write > room):
                raise OSError(errno.ENOSPC, "No space left on device")

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fsync)
            try:
                user.install(named("My Layout", "b"))
                break
            except InputError as error:
                said = str(error)
        assert "No space left" in said
        assert installed(user) == shown
        assert stays_full or contents(user.home) == before
    assert (room > 2, installed(user)) == (True, [("My Layout", "b")])


@pytest.mark.parametrize("command", [install, uninstall])
def test_a_run_that_is_killed_at_any_point_can_be_repeated_or_undone(user, earlier, monkeypatch, tmp_path, command):
    states, layout = [], named("My Layout", "b")

    def noting(change):
        def noted(path, *arguments, **options):
            change(path, *arguments, **options)
            if path.suffix != ".tmp" and (arguments or path.suffix != ".draft"):
                states.append(shutil.copytree(user.home, tmp_path / str(len(states))))

        return noted

    if command is uninstall and not installed(user):
        user.install(layout)
    with monkeypatch.context() as patch:
        for change in ("replace", "unlink"):
            patch.setattr(Path, change, noting(getattr(Path, change)))
        command(layout)
    assert len(states) > 2
    for state, is_repeated in product(states, (False, True)):
        shutil.rmtree(user.home)
        shutil.copytree(state, user.home)
        if is_repeated:
            user.install(layout)
            assert installed(user) == [("My Layout", "b")]
        elif sys.platform != "darwin":
            assert installed(user) in ([], [("My Layout", "a")], [("My Layout", "b")])
        uninstall(layout)
        assert not any(path.is_file() for path in contents(user.home))
