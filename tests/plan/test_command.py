import json
from itertools import permutations
from pathlib import Path

import pytest
from pypdf import PdfReader

from kbopt import InputError, load_layout, load_model, save_layout
from kbopt.files import stamp
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.plan.folder import load_plan, plan_fields
from kbopt.plan.run import find_plan
from tests.disk import visible
from tests.plan.models import with_trigrams_and_a_table
from tests.support import SAMPLE


def test_the_folder_has_each_stage_and_its_sheet(kbopt):
    fields, folder = kbopt("plan", "kbopt-full-8", "--stage", 3, "--corpus", SAMPLE, "--json").json, Path("kbopt-plan")
    stages, pages = fields["stages"], PdfReader(folder / "plan.pdf").pages
    assert visible(folder).keys() == {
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
    assert visible(Path("way")).keys() == left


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
    assert "--max-moves" in kbopt("plan", "bita", "--max-moves", 8).error
    assert "--max-moves" in kbopt("plan", "--max-moves", 1).error
    assert "--pin" in kbopt("plan", "bita", "--pin", "a=ا").error
    assert "raise --stage" in kbopt("plan", "--stage", 3, "--pin", "a=ا", "--pin", "s=ر").error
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


def test_a_result_is_reached_from_the_layout_that_it_was_made_from(kbopt):
    kbopt("optimize", "--from", "windows-legacy", "--max-moves", 8, "--no-report", "--out", "mine")
    lines, plan = kbopt("plan", "mine", "--out", "way").out, load_plan("way")
    assert plan.start.layout == load_layout("windows-legacy") == find_plan("mine").start.layout
    assert len(plan.stages) == 2 and not plan.setbacks
    headline = f"{1 - plan.ratios[-1] / plan.ratios[0]:.1%} less effort than on windows-legacy"
    assert headline in lines and headline in " ".join(PdfReader("way/plan.pdf").pages[0].extract_text().split())
    assert kbopt("plan", "mine", "--from", "standard", "--stage", 40, "--json").json["start_ratio"] == 1


def test_without_a_layout_it_finds_one_and_stores_its_bounds(kbopt):
    fields = kbopt("plan", "--stage", 2, "--max-moves", 4, "--corpus", SAMPLE, "--name", "mine", "--json").json
    best = kbopt("optimize", SAMPLE, "--max-moves", 4, "--pin", ".=.", "--pin", "/=/", "--no-report", "--json").json
    assert [stage["name"] for stage in fields["stages"]] == ["mine stage 1 of 2", "mine"]
    assert (fields["blend"], fields["stages"][1]["best_ratio"]) == (best["blend"], pytest.approx(best["ratio"]))
    assert json.loads(json.dumps(plan_fields(load_plan(fields["folder"])))) | {"folder": "kbopt-plan"} == fields


def test_a_start_that_has_little_to_gain_writes_nothing(kbopt, tmp_path):
    assert "little more to gain" in kbopt("plan", "--from", "kbopt-full", "--max-moves", 4).out
    assert not list(tmp_path.iterdir())


def test_a_stage_that_costs_more_is_named_with_the_reason(kbopt):
    lines = kbopt("plan", "standard", "--from", "kbopt-full-8", "--stage", 8).out
    assert "more effort than on kbopt-full-8" in lines
    assert "Stage 1 costs more than the one before: the last layout itself" in lines
    assert "Stage 1 costs more" in PdfReader("kbopt-plan/plan.pdf").pages[0].extract_text()


def test_a_phones_stages_keep_its_long_presses_and_name_no_qwerty_cap(kbopt):
    lines, stock = kbopt("plan", "--model", "phone", "--stage", 2, "--max-moves", 4).out, load_layout("phone-stock")
    stages = load_plan("kbopt-plan").layouts[1:]
    assert len(stages) == 2 and all((each.is_phone, each.long_presses) == (True, stock.long_presses) for each in stages)
    assert "less time" in lines and "QWERTY" not in lines + PdfReader("kbopt-plan/plan.pdf").pages[0].extract_text()
    assert find_plan(stages[1], model="phone", stage=2).layouts[1].chars == stages[0].chars
    Path("short.txt").write_text("ض ص ث ق ف غ ع ه خ ح ج\nش س ی ب ل ا ت ن م ک گ\nظ ط زژ ر ذ د پ و چ\n", "utf-8")
    with pytest.raises(InputError, match="other rows"):
        find_plan("short.txt", model="phone")


def test_a_stored_plan_that_chose_its_layout_opens_whole():
    folder = Path(__file__).parents[1] / "stored/v2/plan"
    stored, again = (
        json.loads((folder / "plan.json").read_bytes()),
        json.loads(json.dumps(plan_fields(load_plan(folder)))),
    )
    for field in ("stages", "start_ratio", "gain", "blend", "pins", "proven_optimal", "little_more_to_gain"):
        assert again[field] == stored[field]
