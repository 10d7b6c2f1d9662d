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
from kbopt.export.names import title
from kbopt.files import builtin_names
from tests.export.drivers import Driver, typed_by
from tests.export.layouts import layout_for, promised
from tests.export.linux import program

LAYOUTS = r"HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\Keyboard Layouts"
ENVIRONMENT = r"HKLM\SYSTEM\CurrentControlSet\Control\Session Manager\Environment"
OTHERS = {
    "00000429": {"Layout File": "KBDFA.DLL", "Layout Text": "Persian"},
    "A0000429": {"Layout File": "mine.dll", "Layout Text": 'Mine & "%PATH%" (1)', "Layout Id": "00C0"},
    "a0010409": {"Layout File": "kb_other.dll", "Layout Text": "Layout Id", "Layout Id": "c1"},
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


def test_wine_loads_every_built_in_layout_and_its_export_gives_every_place(windows):
    loader, source = windows.drive / "load_driver.exe", Path(__file__).with_name("load_driver.c")
    subprocess.run([program("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32"), source, "-o", loader], check=True)
    layouts = [layout_for(case) for case in (*builtin_names("layout"), "latin", "iso", "random-0", "name-5")]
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
            "Layout Id": "00c2",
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
    assert windows.layouts()["a0020429"]["Layout Id"] == "00c3"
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
    (obstacle := windows.drive / "windows/syswow64" / next(folder.glob("wow64/*")).name).symlink_to("nowhere/file")
    assert_refused("was not installed")
    obstacle.unlink(missing_ok=True)
    shutil.rmtree(folder / "amd64")
    assert_refused("Extract the whole zip")
    assert windows.state() == before
