"""The Windows zip under Wine, which loads drivers and runs the scripts, but does not type with a driver."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from kbopt import load_layout
from kbopt.export import export
from kbopt.export.archive import unzipped
from kbopt.export.names import identifier, title
from tests.export.drivers import Driver, typed_by
from tests.export.layouts import BUILT_IN, layout_for, promised
from tests.export.linux import program
from tests.export.namesakes import as_in_0_2, named

LAYOUTS = r"HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\Keyboard Layouts"
ENVIRONMENT = r"HKLM\SYSTEM\CurrentControlSet\Control\Session Manager\Environment"
OTHERS = {
    "00000429": {"Layout File": "KBDFA.DLL", "Layout Text": "Persian"},
    "A0000429": {"Layout File": "mine.dll", "Layout Text": 'Mine & "%PATH%" (1)', "Layout Id": "0A00"},
    "a0010409": {"Layout File": "kb_other.dll", "Layout Text": "Layout Id", "Layout Id": "a01"},
}


class Windows:
    def __init__(self, prefix):
        self.drive = prefix / "drive_c"
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(prefix.parent), "LC_ALL": "C.UTF-8"}
        self.environment |= {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}

    def call(self, *command, cwd=None):
        """The output goes to a file, because Wine's services would hold a pipe open."""
        with (self.drive.parents[1] / "output").open("w+", encoding="latin-1") as output:
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            status = subprocess.run(command, cwd=cwd, env=self.environment, timeout=200, **streams).returncode
            output.seek(0)
            return status, output.read()

    def run(self, *command, cwd=None):
        status, output = self.call("wine", *command, cwd=cwd)
        assert status == 0, output
        return output

    def extract(self, layout, name):
        for file, content in unzipped(export(layout, "windows").content).items():
            (path := self.drive / name / file).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return self.drive / name

    def script(self, folder, name):
        return self.call("wine", "cmd", "/c", f"{name}.cmd", "/quiet", cwd=folder)

    def layouts(self):
        blocks = self.run("reg", "query", LAYOUTS, "/s").split(f"{LAYOUTS}\\")[1:]
        return {block[:8]: dict(re.findall(r"    (.+?)    REG_\w+    (.*)", block)) for block in blocks}

    def files(self):
        return {path for folder in ("system32", "syswow64") for path in (self.drive / "windows" / folder).iterdir()}

    def state(self):
        return self.layouts(), self.run("reg", "query", r"HKCU\Keyboard Layout", "/s"), self.files()


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    program("wine", "wine and wine64")
    windows = Windows(prefix := tmp_path_factory.mktemp("wine") / "prefix")
    prefix.mkdir()
    try:
        windows.call("wineserver", "--persistent=60")
        windows.run("wineboot", "--init")
        (windows.drive / "windows/syswow64").mkdir(exist_ok=True)  # Wine may have no 32-bit half.
        for key, values in OTHERS.items():
            for name, value in values.items():
                windows.run("reg", "add", rf"{LAYOUTS}\{key}", "/v", name, "/d", value)
        windows.run("reg", "add", r"HKCU\Keyboard Layout\Preload", "/f", "/v", "1", "/d", "00000429")
        (windows.drive / "windows/system32/kb_other.dll").write_bytes(b"another layout")
        yield windows
    finally:
        windows.call("wineserver", "--kill")
        windows.call("wineserver", "--wait")
        shutil.rmtree(prefix)


def compile_for_windows(source, target):
    compiler = program("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32")
    subprocess.run([compiler, Path(__file__).with_name(source), "-o", target], check=True)


def test_wine_loads_every_built_in_layout_and_its_export_gives_every_place(windows):
    compile_for_windows("load_driver.c", loader := windows.drive / "load_driver.exe")
    layouts = [layout_for(case) for case in (*BUILT_IN, "latin", "iso", "random-0", "name-5")]
    files = [next(windows.extract(each, f"load-{n}").glob("amd64/*.dll")) for n, each in enumerate(layouts)]
    lines = windows.run(loader, *(file.relative_to(windows.drive) for file in files), cwd=windows.drive).splitlines()
    for layout, (name, start, descriptor, memory) in zip(layouts, map(str.split, lines), strict=True):
        driver = Driver(bytes.fromhex(memory), int(start, 16), int(descriptor, 16))
        assert typed_by(driver, layout) == promised(layout, export(layout, "windows"))
        assert bytes.fromhex(name).decode("utf-16-le") == title(layout)


def test_installing_and_removing_twice_beside_other_layouts_leaves_all_as_it_was(windows):
    before = windows.state()
    full, eight = windows.extract("kbopt-full", "چیدمان (1) & co!"), windows.extract("kbopt-full-8", "eight")
    assert windows.script(full, "install")[0] == 0
    layouts, chosen, files = once = windows.state()
    [driver] = full.glob("amd64/*.dll")
    assert layouts == OTHERS | {
        "a0010429": {
            "Installed as kbopt-full": "kbopt",
            "Layout Display Name": rf"@%SystemRoot%\system32\{driver.name},-1000",
            "Layout File": driver.name,
            "Layout Id": "0a02",
            "Layout Text": "kbopt-full",
        }
    }
    assert chosen == before[1]
    assert {path.parent.name: path.read_bytes() for path in files - before[2]} == {
        "system32": driver.read_bytes(),
        "syswow64": (full / "wow64" / driver.name).read_bytes(),
    }
    assert (windows.script(full, "install")[0], windows.state()) == (0, once)

    assert windows.script(eight, "install")[0] == 0
    assert windows.layouts()["a0020429"]["Layout Id"] == "0a03"
    assert (windows.script(eight, "uninstall")[0], windows.state()) == (0, once)
    for said in ("Deleted", "not installed"):
        status, output = windows.script(full, "uninstall")
        assert (status, said in output, windows.state()) == (0, True, before)


def test_kbopt_install_replaces_an_edited_layout_and_uninstall_needs_only_its_name(windows, kbopt, monkeypatch):
    before = windows.state()
    assert windows.script(windows.extract(replace(load_layout("bita"), name="kbopt-full"), "old"), "install")[0] == 0
    old = windows.layouts()["a0010429"]
    (cmd := Path("cmd").absolute()).write_text('#!/bin/sh\nexec wine cmd "$@" </dev/null\n')
    cmd.chmod(0o755)
    for name, value in (windows.environment | {"COMSPEC": str(cmd)}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "platform", "win32")
    assert "Win+Space" in kbopt("install", "kbopt-full").out
    new = windows.layouts()["a0010429"]
    assert (new["Layout Id"], new["Layout File"] == old["Layout File"]) == (old["Layout Id"], False)
    assert {path.name for path in windows.files() - before[2]} == {new["Layout File"]}
    assert (kbopt("uninstall", "kbopt-full").status, windows.state()) == (0, before)


def test_the_processor_chooses_the_driver(windows):
    before, folder = windows.state(), windows.extract("standard", "arm")
    [driver] = folder.glob("arm64/*.dll")

    def install_on(processor):
        windows.run("reg", "add", ENVIRONMENT, "/f", "/v", "PROCESSOR_ARCHITECTURE", "/d", processor)
        return windows.script(folder, "install")

    try:
        status, output = install_on("x86")
        assert (status, "64-bit" in output, windows.state()) == (1, True, before)
        assert install_on("ARM64")[0] == 0
        assert (windows.drive / "windows/system32" / driver.name).read_bytes() == driver.read_bytes()
    finally:
        windows.run("reg", "add", ENVIRONMENT, "/f", "/v", "PROCESSOR_ARCHITECTURE", "/d", "AMD64")
        windows.script(folder, "uninstall")


def test_an_installation_that_cannot_go_on_leaves_nothing(windows):
    before, folder = windows.state(), windows.extract("standard", "refused")

    def assert_refused(cause):
        status, output = windows.script(folder, "install")
        assert (status, cause in output) == (1, True), output

    # Wine lets everybody write, so a file stands in the way of the script's trial folder.
    (obstacle := windows.drive / "windows/system32/kbopt-rights").touch()
    assert_refused("Run as administrator")
    obstacle.unlink()
    (obstacle := windows.drive / "windows/syswow64/kbopt.draft").symlink_to("/dev/full")
    assert_refused("was not installed")
    obstacle.unlink(missing_ok=True)
    shutil.rmtree(folder / "amd64")
    assert_refused("Extract the whole zip")
    assert windows.state() == before


def test_only_the_same_name_replaces_a_layout_that_has_a_shared_identifier(windows):
    def run(script, name, typed="a", **changes):
        folder = windows.extract(replace(named(name, typed), **changes), f"{name} {typed}")
        return windows.script(folder, script)

    before = windows.state()
    with as_in_0_2():
        assert run("install", "My Layout")[0] == 0
    windows.run("reg", "add", rf"{LAYOUTS}\a0010429", "/f", "/v", "Layout Id", "/d", "00d1")
    old = windows.state()
    status, output = run("install", "my-layout")
    assert (status, "another name" in output) == (1, True)
    assert [run(script, "my_layout")[0] for script in ("install", "uninstall")] == [0, 0]
    assert (run("uninstall", "my-layout")[0], windows.state()) == (0, old)

    assert run("install", "My Layout", "b")[0] == 0
    [(key, entry)] = [each for each in windows.layouts().items() if each[0] not in OTHERS]
    marks = [name for name in entry if name.startswith("Installed as")]
    assert (key, entry["Layout Id"], marks) == ("a0010429", "0a02", [f"Installed as {identifier(named('My Layout'))}"])
    assert run("install", "My Layout", "c", language="ar-SA")[0] == 0
    assert windows.layouts().keys() - OTHERS == {"a0000401"}
    assert (run("uninstall", "My Layout", "c", language="ar-SA")[0], windows.state()) == (0, before)


def test_it_installs_from_a_drive_that_the_administrators_window_cannot_see(windows, monkeypatch):
    before, system = windows.state(), windows.drive / "windows/system32"
    (windows.drive.parent / "dosdevices/n:").symlink_to(windows.extract("standard", "share"))
    (powershell := system / "WindowsPowerShell/v1.0/powershell.exe").rename(own := windows.drive / "powershell.exe")
    compile_for_windows("elevate.c", powershell)
    monkeypatch.setitem(windows.environment, "WINEDLLOVERRIDES", "powershell.exe=n")
    try:
        for script, said, entries in (("install", "is installed", 1), ("uninstall", "Deleted", 0)):
            (system / "kbopt-rights").touch()
            status, output = windows.call("wine", "cmd", "/c", rf"N:\{script}.cmd", "/quiet")
            assert (status, said in output, "any key" in output) == (0, True, False), output
            assert len(windows.layouts().keys() - OTHERS) == entries
    finally:
        own.replace(powershell)
    assert (windows.state(), list(windows.drive.glob("users/**/kbopt-*"))) == (before, [])


def test_a_second_script_changes_nothing_while_the_first_is_at_work(windows):
    before, folder = windows.state(), windows.extract("standard", "second")
    (folder / "first.cmd").write_text(r'cmd /c install.cmd /quiet 2>"%SystemRoot%\System32\kbopt.lock"')
    assert "Another of kbopt's scripts" in windows.script(folder, "first")[1]
    assert windows.layouts() == before[0]
    # A script that was killed leaves the file behind, but not the lock.
    assert (windows.script(folder, "uninstall")[0], windows.state()) == (0, before)
