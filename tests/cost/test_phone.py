"""The phone's model, against the reference and from the command line."""

import importlib
import random
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from kbopt import compare, load_corpus, load_layout, load_model, load_result, optimize
from kbopt.keyboard.rows import plain_rows

STOCK = "ضصثقفغعهخحج شسیبلاتنمکگ ظطژزرذدپوچ"
WIDE = "صض ق ف غ ع ه خ ح ج چ\nش س ی ب ل ا تث ن م ک\nطظ زژ ر ذ د و گپ\n"


@pytest.fixture
def oracle(shared, monkeypatch):
    monkeypatch.syspath_prepend(shared / "reference")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return importlib.import_module("phone")


def rows_of(layout):
    return " ".join(map("".join, plain_rows(layout)))


def test_costs_agree_with_the_reference(oracle, shared, tmp_path):
    path, rng = shared / "corpora" / "news_seraji.txt", random.Random(0)
    letters = "".join(rng.sample(STOCK.replace(" ", ""), 32))
    files = {"wide.txt": WIDE, "long.txt": f"{letters[:15]}\n{letters[15:24]}\n{letters[24:]}\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    stream = oracle.presses(path.read_text("utf-8"))
    layouts = compare(*(tmp_path / name for name in files), corpus=path, model="phone").layouts.values()
    for each in layouts:
        wanted = oracle.cost(stream, rows_of(each.layout))
        assert each.typing.grip_times | {"total": each.cost["total"]} == pytest.approx(wanted, rel=1e-4)
    assert [round(each.cost["total"], 2) for each in layouts][:2] == [221.15, 217.32]


@pytest.mark.parametrize(("corpus", "ratio"), [("talk_commonvoice", 0.9599), ("news_seraji", 0.9543)])
def test_the_optimum_for_six_moves(shared, corpus, ratio):
    text = replace(load_corpus(shared / "corpora" / f"{corpus}.txt"), folds=())
    result = optimize(text, "phone", max_moves=6, blend=0)
    assert (result.proven_optimal, round(result.ratio, 4)) == (True, ratio)


def test_a_result_keeps_its_long_presses_and_opens_again(kbopt):
    fields = kbopt(
        "optimize", "--model=phone", "--max-moves=3", "--pin=AD01=ا", "--no-report", "--json", "--out=r"
    ).json
    assert list(fields["cost"]) == ["one_finger", "two_thumbs", "total"] and fields["proven_optimal"]
    assert fields["rows"][0][0] == "ا" and sorted("".join(fields["rows"])) == sorted(STOCK.replace(" ", ""))
    result = load_result("r")
    assert result.layout == load_layout("r") and result.ratio == fields["ratio"]
    assert result.layout.long_presses == load_layout("phone-stock").long_presses


def test_a_run_from_other_rows_keeps_them(tmp_path):
    (tmp_path / "wide.txt").write_text(WIDE, "utf-8")
    result = optimize("news", "phone", from_layout=tmp_path / "wide.txt", max_moves=2)
    assert list(map(len, plain_rows(result.layout))) == [10, 10, 7] and result.layout.hosts["ژ"] == "ز"
    assert result.proven_optimal and result.ratio < result.start_ratio


def test_a_heliboard_file_is_read_as_its_rows(kbopt):
    Path("rows.txt").write_text(WIDE, "utf-8")
    blocks = ("\n".join(" ".join(key) for key in line.split()) for line in WIDE.splitlines())
    Path("heli.txt").write_text("\n\n".join(blocks).replace("ق", "ق % !fixedColumnOrder!2") + "\n", "utf-8")
    assert load_layout("heli.txt", "phone") == replace(load_layout("rows.txt", "phone"), name="heli")
    assert "--model phone" in kbopt("compare", "heli.txt").error
    assert "--model phone" in kbopt("compare", "rows.txt").error


def test_layouts_models_and_keyboards_must_be_for_one_device(kbopt):
    assert "--model phone" in kbopt("compare", "phone-stock").error
    assert "phone-stock, or --model full" in kbopt("compare", "bita", "--model", "phone").error
    assert "--model phone" in kbopt("optimize", "--keyboard", "phone").error
    assert "a screen" in kbopt("optimize", "--model", "phone", "--keyboard", "iso").error
    assert "phone" in kbopt("optimize", "--model", "phone", "--from", "bita").error
    for model in ("phone", "full"):
        names = kbopt("compare", "--model", model, "--json").json["layouts"]
        assert {load_layout(name).is_phone for name in names} == {model == "phone"}


def test_a_copy_takes_the_users_grip_and_screen(kbopt):
    kbopt("copy", "phone")
    model, screen = Path("my-phone.toml"), Path("my-phone-keyboard.toml")
    model.write_text(model.read_text("utf-8").replace("0.26", "1").replace("0.74", "0"), "utf-8")
    usual = compare(model="phone").layouts["phone-stock"].typing.grip_times["one_finger"]
    assert compare(model=model).layouts["phone-stock"].cost["total"] == pytest.approx(usual)
    screen.write_text(screen.read_text("utf-8").replace("row_height = 9", "row_height = 12"), "utf-8")
    assert compare(model=load_model(model)).layouts["phone-stock"].cost["total"] > usual
    screen.write_text(screen.read_text("utf-8").replace("[11, 11, 10]", "[11, 0, 10]"), "utf-8")
    assert "screen.rows.2" in kbopt("compare", "--model", model).error


def test_a_pinned_long_press_names_its_key(kbopt):
    for start in ([], ["--from", "phone-stock"]):
        assert "long press of ا" in kbopt("optimize", "--model", "phone", "--pin", "AC01=آ", *start).error


def test_a_standard_of_ones_own_is_not_called_stock(kbopt):
    printed = kbopt("optimize", "--model=phone", "--standard=kbopt-phone-6", "--max-moves=0", "--no-report").out
    assert "stock" not in printed and "nothing that we measure" not in printed
