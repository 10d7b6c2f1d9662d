"""What `force` does to the files that only the folder's last content had."""

import json
import os
import shutil
from pathlib import Path

import pytest

from kbopt import InputError, load_result, save_result
from kbopt.files import guarding_inputs, stamp
from kbopt.files.kinds import PLAN, RECORD_FILE, RESULT, digest
from kbopt.optimizer.result_folder import note_report
from tests.disk import visible

STORED = Path(__file__).parents[1] / "stored"
OLD = {"result.json": json.dumps(stamp("result", 2)), "layout-2.toml": "two", "layout-3.toml": "3", "report.pdf": "pdf"}
NEW = {"result.json": json.dumps(stamp("result", 3))}


@pytest.fixture
def old(tmp_path):
    return RESULT.save(tmp_path, OLD, force=False)


def left(folder):
    return {name: content.decode() for name, content in visible(folder).items() if name != "result.json"}


def test_unedited_files_go_and_the_users_stay(old):
    mine = {"layout-3.toml": "edited", "report-2.pdf": "mine", "notes.txt": "mine"}
    for name, text in mine.items():
        (old / name).write_text(text)
    RESULT.save(old, NEW, force=True)
    assert left(old) == mine


@pytest.mark.parametrize("record", [None, "not JSON", "[1]", json.dumps(stamp("written", 1) | {"digests": {}})])
def test_without_a_record_nothing_is_lost_and_nothing_passes_for_current(old, record):
    (old / RECORD_FILE).unlink() if record is None else (old / RECORD_FILE).write_text(record)
    mine = {"old-report.pdf": "older", "report-1403.pdf": "mine"}
    for name, text in mine.items():
        (old / name).write_text(text)
    (old / "report.pdf").chmod(0o600)
    RESULT.save(old, NEW | {"layout-2.toml": "new"}, force=True)
    assert left(old) == mine | {"layout-2.toml": "new", "old-layout-3.toml": "3", "old-old-report.pdf": "pdf"}
    assert os.name != "posix" or (old / "old-old-report.pdf").stat().st_mode & 0o777 == 0o600


def test_a_record_does_not_outlive_its_result(old):
    """As after a kbopt that keeps no record has replaced the result."""
    (old / "result.json").write_text(json.dumps(stamp("result", 1)))
    (old / "report.pdf").write_text("of that result")
    RESULT.save(old, NEW, force=True)
    assert left(old)["old-report.pdf"] == "of that result"


def test_a_record_reaches_nothing_outside_its_folder(tmp_path):
    (tmp_path / "mine").write_text("mine")
    folder = RESULT.save(tmp_path / "result", OLD, force=False)
    record = json.loads((folder / RECORD_FILE).read_text())
    record["digests"]["../mine"] = digest("mine")
    (folder / RECORD_FILE).write_text(json.dumps(record))
    RESULT.save(folder, NEW, force=True)
    assert visible(tmp_path).keys() == {"mine", "result/result.json", f"result/{RECORD_FILE}"}


def test_a_folder_that_looks_empty_needs_no_force(old):
    for name in OLD:
        (old / name).unlink()
    assert visible(RESULT.save(old, NEW, force=False)).keys() == NEW.keys()


def test_an_input_does_not_go(old):
    with guarding_inputs([old / "layout-2.toml"]), pytest.raises(InputError, match="part of the input"):
        RESULT.save(old, NEW, force=True)
    assert visible(old).keys() == OLD.keys()


def test_a_later_report_goes_only_with_its_own_result(tmp_path):
    result, other = load_result(STORED / "v1/result"), load_result(STORED / "v2/result")
    folder = save_result(result, tmp_path)
    for name, about in {"report-fa.pdf": result, "to-boss.pdf": result, "report-2.pdf": other}.items():
        (folder / name).write_text(name)
        note_report(about, folder / name)
    save_result(other, folder, force=True)
    assert {path.name for path in folder.glob("*.pdf")} == {"to-boss.pdf", "report-2.pdf"}


def test_a_plan_that_holds_its_own_record(tmp_path):
    stages = {"stage-1.toml": "1", "stage-2.toml": "2", "counts.json": "counts"}
    stored = stamp("plan", 1) | {"digests": {name: digest(text) for name, text in stages.items()}}
    for name, text in (stages | {"stage-2.toml": "edited", "plan.json": json.dumps(stored)}).items():
        (tmp_path / name).write_text(text)
    assert left(PLAN.save(tmp_path, {"plan.json": "{}"}, force=True)) == {"plan.json": "{}", "stage-2.toml": "edited"}


def test_a_stored_results_alternative_is_set_aside(tmp_path):
    folder = shutil.copytree(STORED / "v2/result", tmp_path / "result")
    save_result(load_result(STORED / "v1/result"), folder, force=True)
    assert visible(folder).keys() == {"result.json", "layout.toml", "counts.json", "old-layout-2.toml"}
