import json
import subprocess
import sys
from pathlib import Path

import pytest

from kbopt import load_layout, load_result
from tests.support import SAMPLE

QUICK = ("optimize", "--search", "ga", "--generations", 1, "--no-report")


def test_the_whole_way_through(kbopt):
    outcome = kbopt("optimize", SAMPLE)
    folder = Path("kbopt-result")
    stored = json.loads((folder / "result.json").read_text("utf-8"))
    assert outcome.status == 0
    assert f"Ratio {stored['ratio']:.4f}" in outcome.out
    assert "Proved optimal" in outcome.out
    assert outcome.out.endswith("kbopt install kbopt-result\n")
    assert kbopt("export", folder).out.startswith("Wrote kbopt-full-")
    assert (folder / "report.pdf").read_bytes().startswith(b"%PDF")
    assert all(str(SAMPLE.parent).encode() not in path.read_bytes() for path in folder.iterdir())
    compared = kbopt("compare", folder / "layout.toml", "--corpus", SAMPLE, "--json").json["layouts"]
    assert list(compared) == ["standard", str(folder / "layout.toml")]
    assert [each["ratio"] for each in compared.values()] == [1, load_result("kbopt-result").own_ratio]


def test_json_is_the_result_file(kbopt):
    printed = kbopt("optimize", "--model", "classic", "--no-report", "--json", "--seed", 7, "--out", "here").json
    assert printed == json.loads(Path("here/result.json").read_text("utf-8"))
    assert (printed["model"], printed["seed"], printed["proven_optimal"]) == ("classic", 7, True)
    assert printed["cost"].keys() == printed["baseline"].keys() == {"hand", "finger", "ergonomic", "total"}
    assert printed["seconds"].keys() == {"read", "search", "proof"}
    assert printed["keys"] == load_layout("here").keys
    assert not Path("here/report.pdf").exists()


def test_a_run_cut_short_shows_its_bound_and_claims_no_proof(kbopt):
    printed = kbopt("optimize", "--no-report", "--time-limit", "1e-9").out
    assert "Not proved: the time ran out. No arrangement of these keycaps has a ratio below 0." in printed
    assert "optimal" not in printed


def test_the_drawn_keyboard_is_not_mirrored(kbopt):
    lines = kbopt(*QUICK, "--model", "classic").out.splitlines()
    layout = load_layout("kbopt-result")
    top_row = [f"\u200e{layout.get(f'AD{column:02}')}\u200e" for column in range(1, 13)]
    assert top_row in [[cell.strip() for cell in line.split("│")[1:-1]] for line in lines]


def test_repeating_the_command_picks_a_new_folder(kbopt):
    assert kbopt(*QUICK).status == kbopt(*QUICK).status == 0
    assert sorted(path.name for path in Path().iterdir()) == ["kbopt-result", "kbopt-result-2"]


def test_nothing_is_replaced_without_force(kbopt):
    Path("out").mkdir()
    Path("out/report.pdf").write_text("mine")
    assert "--force" in kbopt("optimize", "--out", "out").error
    assert [path.read_text() for path in Path("out").iterdir()] == ["mine"]
    assert kbopt(*QUICK, "--out", "out", "--force").status == 0
    assert "--force" in kbopt(*QUICK, "--out", "out").error
    assert Path("out/report.pdf").read_text() == "mine"


def test_different_layouts_have_different_names(kbopt):
    names = [kbopt(*QUICK, "--json", "--seed", seed).json["name"] for seed in (1, 1, 2)]
    assert names[0] == names[1] != names[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "missing.txt: no such file"),
        (["english.txt"], "english.txt: "),
        (["--out", "english.txt/result"], "cannot be written"),
        (["--out", "english.txt"], "cannot be written"),
        (["--model", "clasic"], "clasic: no such file; give a model file or one of classic"),
        (["--search", "best"], "--search"),
        (["--seed", "-1"], "--seed"),
        (["--seed", "x"], "--seed"),
        (["--time-limit", "0"], "--time-limit"),
        (["--time-limit", "nan"], "--time-limit"),
        (["--population", "1"], "--population"),
        (["--population", "10", "--survivors", "10"], "do not fit"),
        (["--elite", "10"], "--elite"),
        (["--swaps", "-1"], "--swaps"),
        (["--fast"], "--fast"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_nothing(kbopt, arguments, cause):
    Path("english.txt").write_text("No Persian here.")
    assert cause in kbopt("optimize", *arguments).error
    assert [path.name for path in Path().iterdir()] == ["english.txt"]


def test_help_imports_nothing_heavy():
    code = "import sys; from kbopt.cli.app import run; run(['--help']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "typer" in modules
    assert not {"numba", "hazm", "pandas", "matplotlib", "numpy"} & set(modules)
