"""No command writes over its own inputs, even with --force."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kbopt import InputError, load_corpus, load_layout, load_result, optimize, save_layout, save_result
from tests.disk import visible
from tests.support import SAMPLE

STORED = Path(__file__).parents[1] / "stored" / "v1"
QUICK = {"search": "ga", "generations": 1}

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs links")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(STORED / "result", "run")
    for name in ("model.toml", "keyboard.toml", "layout.toml"):
        shutil.copy(STORED / name, name)
    for name in ("chat", "linking"):
        Path(name).mkdir()
    message = {"id": 1, "type": "message", "from": "A", "text": SAMPLE.read_text("utf-8")}
    Path("chat/result.json").write_text(json.dumps({"name": "A", "type": "personal_chat", "messages": [message]}))
    shutil.copy(SAMPLE, "text.txt")
    Path("soft.png").symlink_to("text.txt")
    Path("hard.txt").hardlink_to("text.txt")
    Path("hard").hardlink_to("layout.toml")
    Path("linking/chat").symlink_to("../chat")
    Path("linking/loop").symlink_to(".")


@pytest.mark.parametrize(
    "command",
    [
        "optimize chat --out chat",
        "optimize chat/result.json --out chat",
        "optimize linking --out chat",
        "optimize chat --out linking/chat",
        "optimize . --out chat",
        "optimize run/counts.json --out run",
        "optimize --from run --out run",
        "optimize --from layout.toml --out .",
        "corpus text.txt --out text.txt",
        "corpus soft.png --out text.txt",
        "corpus text.txt --out hard.txt",
        "corpus text.txt --out missing/../text.txt",
        "compare --corpus text.txt --csv text.txt",
        "compare --model model.toml --csv model.toml",
        "compare --keyboard keyboard.toml --csv keyboard.toml",
        "moves text.txt --plot soft.png",
        "report run --out run/layout.toml",
        "report layout.toml --corpus chat --out chat/result.json",
        "export layout.toml --format xkb --out hard",
        "try run --model classic --out run/counts.json",
        "try layout.toml --out layout.toml",
    ],
)
def test_an_input_is_never_replaced(kbopt, command):
    before = visible(Path())
    for force in ([], ["--force"]):
        message = kbopt(*command.split(), *force).error
        assert "part of the input" in message
        assert "--force" not in message
    assert visible(Path()) == before


def test_nor_is_the_file_on_standard_input():
    with Path("text.txt").open("rb") as text:
        command = [sys.executable, "-m", "kbopt", "corpus", "-", "--out", "text.txt", "--force"]
        assert b"part of the input" in subprocess.run(command, stdin=text, capture_output=True).stderr


@pytest.mark.parametrize(
    ("find", "folder"),
    [
        (lambda: optimize("chat", **QUICK), "chat"),
        (lambda: optimize(load_corpus("talk", "linking"), **QUICK), "chat"),
        (lambda: optimize(from_layout="layout.toml", **QUICK), "."),
    ],
)
def test_save_result_spares_what_the_result_was_found_from(find, folder):
    before = visible(Path())
    with pytest.raises(InputError, match="part of the input"):
        save_result(find(), folder, force=True)
    assert visible(Path()) == before


def test_a_program_may_update_what_it_loaded():
    save_layout(load_layout("layout.toml"), "layout.toml", force=True)
    result = load_result("run")
    assert load_result(save_result(result, "run", force=True)) == result


def test_a_run_is_repeated_from_its_own_counts(kbopt, monkeypatch):
    monkeypatch.chdir("run")
    printed = kbopt("optimize", "counts.json", "--search", "ga", "--generations", 1, "--no-report", "--json").json
    assert printed["corpus"]["digest"] == load_result(".").corpus.counts.digest


def test_new_files_may_go_beside_the_inputs(kbopt):
    assert kbopt("corpus", "chat", "--out", "chat/counts.json").status == 0
    Path("run/page.html").touch()
    assert kbopt("compare", "run", "--csv", "run/page.html", "--force").status == 0
