import json
from itertools import permutations
from pathlib import Path

import pytest
from pypdf import PdfReader

from kbopt import load_layout, load_model, save_layout
from kbopt.files import stamp
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.plan.folder import load_plan
from tests.plan.models import with_trigrams_and_a_table
from tests.support import SAMPLE


def test_the_folder_has_each_stage_and_its_sheet(kbopt):
    fields, folder = kbopt("plan", "kbopt-full-8", "--stage", 3, "--corpus", SAMPLE, "--json").json, Path("kbopt-plan")
    stages, pages = fields["stages"], PdfReader(folder / "plan.pdf").pages
    assert {path.name for path in folder.iterdir()} == {
        *("plan.json", "plan.pdf", "counts.json"),
        *(stage["layout"] for stage in stages),
    }
    files = [str(folder / stage["layout"]) for stage in stages]
    compared, before = kbopt("compare", *files, "--corpus", SAMPLE, "--json").json["layouts"], load_layout("standard")
    for stage, file, page in zip(stages, files, pages[1:], strict=True):
        layout = load_layout(file)
        assert (stage["keys"], stage["ratio"]) == (layout.keys, pytest.approx(compared[file]["ratio"]))
        changed = {key: layout.get(key) for key in layout.keys if layout.get(key) != before.get(key)}
        assert {move["new"]: move["char"] for move in stage["moves"]} == changed
        assert layout.name in page.extract_text()
        assert f"{stage['ratio']:.4f}" in pages[0].extract_text()
        before = layout
    assert before == load_layout("kbopt-full-8")
    assert load_plan(folder).layouts == [load_layout("standard"), *map(load_layout, files)]


def test_force_replaces_a_plan_with_all_its_stages_and_nothing_else(kbopt):
    assert "kbopt try way" in kbopt("plan", "kbopt-full-8", "--stage", 2, "--out", "way", "--corpus", SAMPLE).out
    Path("way/stage-99.toml").write_text("mine")
    edited = Path("way/stage-3.toml")
    edited.write_bytes(edited.read_bytes() + b"# My note\n")
    assert "--force" in kbopt("plan", "kbopt-full-8", "--out", "way").error
    assert kbopt("plan", "kbopt-full-8", "--stage", 40, "--out", "way", "--force", "--lang", "fa").status == 0
    left = {"plan.json", "plan.pdf", "stage-1.toml", "stage-99.toml", edited.name}
    assert {path.name for path in Path("way").iterdir()} == left


@pytest.mark.parametrize(("held", "written"), list(permutations(["result", "plan", "experiment"], 2)))
def test_a_folder_of_another_kind_is_left_alone(kbopt, held, written):
    commands = {"result": ["optimize", SAMPLE], "plan": ["plan", "bita"], "experiment": ["experiment", SAMPLE]}
    Path("held").mkdir()
    Path(f"held/{held}.json").write_text(json.dumps(stamp(held, 1)))
    Path("held/counts.json").write_text("its own")
    before = {path: path.read_bytes() for path in Path("held").iterdir()}
    assert f"holds a kbopt {held}" in kbopt(*commands[written], "--out", "held", "--force").error
    assert {path: path.read_bytes() for path in Path("held").iterdir()} == before


def test_another_programs_result_json_is_no_obstacle(kbopt):
    Path("result.json").write_text('{"messages": []}')
    assert kbopt("plan", "kbopt-full-8", "--out", ".").status == 0


def test_a_plan_keeps_its_models_pair_table(kbopt, tmp_path):
    path = with_trigrams_and_a_table(tmp_path)
    assert kbopt("plan", "kbopt-full-8", "--model", path).status == 0
    model = load_model(path)
    (tmp_path / "pairs.csv").unlink()
    assert load_plan(Path("kbopt-plan")).model == model


def test_a_change_on_shift_alone_is_one_stage(kbopt):
    chars, (a, b) = load_layout("standard").chars, (Place(key, Level.SHIFT) for key in ("AC01", "AC02"))
    save_layout(Layout("mine", {**chars, a: chars[b], b: chars[a]}), "mine.toml")
    (stage,) = kbopt("plan", "mine.toml", "--json").json["stages"]
    assert (stage["moves"], len(stage["relocations"])) == ([], 2)


def test_mistakes_are_named_and_write_nothing(kbopt, tmp_path):
    assert "--stage" in kbopt("plan", "bita", "--stage", 1).error
    assert "--from" in kbopt("plan", "standard").error
    assert "nope" in kbopt("plan", "bita", "--from", "nope").error
    assert not list(tmp_path.iterdir())


def test_a_damaged_plan_is_named(kbopt):
    kbopt("plan", "kbopt-full-8")
    path = Path("kbopt-plan/plan.json")
    fields = json.loads(path.read_text("utf-8"))
    Path("kbopt-plan/stage-1.toml").unlink()
    assert "stage-1.toml" in kbopt("try", path.parent).error
    fields["stages"][0]["layout"] = "../other.toml"
    path.write_text(json.dumps(fields))
    assert "stages.1.layout" in kbopt("try", path.parent).error
