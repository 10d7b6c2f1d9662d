"""The commands of someone who designs layouts: copy, compare and moves."""

import csv
from itertools import pairwise
from pathlib import Path

import pytest

from kbopt import load_layout, save_layout


def test_copy_a_model_edit_it_pin_optimize_and_compare(kbopt):
    assert kbopt("copy", "classic", "--out", "mine.toml").status == 0
    model = Path("mine.toml")
    model.write_text(model.read_text("utf-8").replace("little = 1.6", "little = 2.4"), "utf-8")
    assert "--force" in kbopt("copy", "classic", "--out", "mine.toml").error
    options = "--model", model, "--keyboard", "ortholinear", "--json"
    result = kbopt("optimize", *options, "--pin", "h=ا", "--pin", "AC03=ی", "--pin", ";=ک", "--no-report").json
    assert [result["keys"][key][0] for key in ("AC06", "AC03", "AC10")] == ["ا", "ی", "ک"]
    assert result["model"] == "mine.toml"
    layouts = kbopt("compare", "kbopt-result", "bita", *options).json["layouts"]
    assert layouts["kbopt-result"]["ratio"] == result["ratio"] < layouts["bita"]["ratio"] < 1


@pytest.mark.parametrize("pin", ["a", "a=", "=", ""])
def test_a_pin_needs_a_key_and_a_character(kbopt, pin):
    assert "is not KEY=CHAR" in kbopt("optimize", "--pin", pin).error


def test_compare_prints_what_its_json_holds(kbopt):
    bita = kbopt("compare", "bita", "--json").json["layouts"]["bita"]
    printed = kbopt("compare", "bita").out
    assert f"{bita['ratio']:.4f}" in printed
    assert f"{bita['metrics']['same_finger_bigrams']:.2%}" in printed
    assert "Worst pairs of bita" in printed


def test_csv_keeps_names_as_text_and_numbers_as_numbers(kbopt):
    names = ["=1+1.toml", "+a.toml", "-a.toml", "@a.toml"]
    for name in names:
        save_layout(load_layout("bita"), name)
    corpora = "--corpus", "news", "--corpus", "talk", "--each"
    printed = kbopt("compare", *corpora, "--csv", "out.csv", "--json", "--", *names).json["comparisons"]
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, quoting=csv.QUOTE_NONNUMERIC))
    assert [row["layout"] for row in rows] == ["standard", *(f"'{name}" for name in names)] * 2
    assert [row["corpus"] for row in rows] == ["news"] * 5 + ["talk"] * 5
    assert [row["ratio"] for row in rows] == [each["ratio"] for one in printed for each in one["layouts"].values()]
    assert "--force" in kbopt("compare", "--csv", "out.csv").error


def test_each_move_buys_something(kbopt):
    printed = kbopt("moves", "--max-moves", 7, "--plot", "moves.png", "--json").json
    steps = printed["steps"]
    assert [step["max_moves"] for step in steps] == [2, 4, 6, 7]
    assert all(a > b for a, b in pairwise([printed["start_ratio"], *(step["ratio"] for step in steps)]))
    assert all(step["proven_optimal"] and len(step["moves"]) <= step["max_moves"] for step in steps)
    assert steps[1]["keys"] == kbopt("optimize", "--max-moves", 4, "--no-report", "--json").json["keys"]
    assert f"{steps[0]['ratio']:.4f}" in kbopt("moves", "--max-moves", 2).out
    assert Path("moves.png").read_bytes().startswith(b"\x89PNG")


def test_moves_begin_where_the_pins_allow_and_never_get_worse(kbopt):
    steps = kbopt("moves", "--pin", "a=ب", "--pin", "s=ر", "--time-limit", "1e-9", "--json").json["steps"]
    assert steps[0]["max_moves"] == 4
    assert all(a["ratio"] >= b["ratio"] for a, b in pairwise(steps))


def test_a_result_folder_is_compared_as_it_was_found(kbopt):
    options = "--model", "full", "--keyboard", "ortholinear", "--max-moves", 2
    result = kbopt("optimize", "talk", *options, "--no-report", "--json", "--out", "mine").json
    compared = kbopt("compare", "BiTa", "mine", "--json").json
    assert (compared["model"], compared["corpus"]) == ("full", "talk")
    assert compared["layouts"]["mine"]["ratio"] == result["ratio"]
    assert kbopt("compare", "mine", "--model", "classic", "--json").json["model"] == "classic"
    assert kbopt("compare", "mine/layout.toml", "--json").json["corpus"] == "general"


@pytest.mark.parametrize(
    ("given", "remedy"),
    [("news", "--corpus news"), ("a.txt", "--corpus"), ("a.pdf", "its folder"), ("a.kmn", "made from")],
)
def test_what_is_no_layout_gets_the_right_remedy(kbopt, given, remedy):
    if "." in given:
        Path(given).touch()
    assert remedy in kbopt("compare", given).error
