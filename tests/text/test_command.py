from pathlib import Path

import pytest

from kbopt.text.corpus import load_corpus


@pytest.fixture
def text(kbopt):
    Path("text.txt").write_text("سلام، دنیا", "utf-8")
    return "text.txt"


def test_prints_and_saves_counts(kbopt, text):
    assert "Letters  8\nPairs    6\n" in kbopt("corpus", text, "--out", "counts.json").out
    fields = kbopt("corpus", "counts.json", text, "--json").json
    assert (fields["letters"], fields["pairs"], fields["skipped"]) == (16, 12, [])


def test_lists_skipped_files(kbopt, text):
    Path("empty.txt").touch()
    assert "empty.txt: holds no Persian text" in kbopt("corpus", ".").out
    [skipped] = kbopt("corpus", ".", "--json").json["skipped"]
    assert skipped["file"] == f"{Path.cwd().name}/empty.txt"


def test_replaces_a_file_only_by_force(kbopt, text):
    Path("counts.json").write_text("precious")
    assert "--force" in kbopt("corpus", text, "--out", "counts.json").error
    assert Path("counts.json").read_text() == "precious"
    assert kbopt("corpus", text, "--out", "counts.json", "--force").status == 0
    assert load_corpus("counts.json").counts.letter_total == 8


def test_refusals(kbopt, text):
    Path("folder").mkdir()
    assert "missing.txt: no such file" in kbopt("corpus", text, "missing.txt", "--out", "counts.json").error
    assert "folder: this folder holds no Persian text" in kbopt("corpus", "folder").error
    assert "--encoding" in kbopt("corpus", text, "--encoding", "klingon").error
    assert not Path("counts.json").exists()
