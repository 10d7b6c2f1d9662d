import json
from itertools import combinations, permutations
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader

from kbopt import InputError, compare, load_layout, load_model, load_result, optimize, save_result
from kbopt.optimizer.task import make_task
from kbopt.search.swaps import costs

STANDARD = load_layout("standard")
MOVABLE = load_model().keyboard.movable


def with_free_keys(count, **options):
    return optimize("news", from_layout="standard", pins={key: STANDARD.get(key) for key in MOVABLE[count:]}, **options)


def least_difference(layouts, keys=MOVABLE):
    return min(sum(one.get(key) != other.get(key) for key in keys) for one, other in combinations(layouts, 2))


def test_each_is_the_best_that_is_far_from_those_before_it():
    result = with_free_keys(9, alternatives=4)
    problem = make_task(result.evaluator, result.constraints).problem
    left = np.array(list(permutations(range(9))))
    cost, expected = costs(problem, left), []
    for _ in range(4):
        expected.append(cost.min() / result.baseline["total"])
        far = (left != left[cost.argmin()]).sum(axis=1) >= 8
        left, cost = left[far], cost[far]
    assert [each.ratio for each in result.alternatives] == pytest.approx(expected, abs=1e-12)
    assert least_difference([each.layout for each in result.alternatives]) >= 8


@pytest.mark.parametrize("seed", range(3))
def test_the_best_becomes_the_result_when_nothing_is_proved(seed):
    result = optimize("news", search="ga", generations=2, alternatives=5, seed=seed)
    ratios = [each.ratio for each in result.alternatives]
    assert (ratios, ratios[0], len(ratios)) == (sorted(ratios), result.ratio, 5)
    assert result.alternatives[0].layout == result.layout


def test_fewer_are_given_when_the_constraints_leave_no_more(kbopt):
    assert len(with_free_keys(7, alternatives=3).alternatives) == 1
    printed = kbopt("optimize", "--max-moves", 3, "--alternatives", 2, "--no-report").out
    assert "No further layout was found" in printed


@pytest.mark.parametrize("number", [0, 21, 2.5])
def test_their_number_is_checked(number):
    with pytest.raises(InputError, match="`alternatives`"):
        optimize(alternatives=number)


def test_from_the_command_to_the_folder_and_the_report(kbopt):
    fields = kbopt("optimize", "--model", "classic", "--alternatives", 3, "--name", "my", "--out", "r", "--json").json
    files = ["r/layout.toml", "r/layout-2.toml", "r/layout-3.toml"]
    layouts, scored = [load_layout(file) for file in files], compare(*files, model="classic").layouts
    assert [(each["name"], each["keys"]) for each in fields["alternatives"]] == [(it.name, it.keys) for it in layouts]
    assert [each["ratio"] for each in fields["alternatives"]] == pytest.approx([scored[file].ratio for file in files])
    assert ([layout.name for layout in layouts], least_difference(layouts) >= 8) == (["my", "my-2", "my-3"], True)
    assert [each.layout for each in load_result("r").alternatives] == layouts
    assert "layout-3.toml" in PdfReader("r/report.pdf").pages[4].extract_text()

    Path(files[2]).write_text(Path(files[2]).read_text("utf-8") + "# Mine now.\n", "utf-8")
    save_result(with_free_keys(2), "r", force=True)
    assert [Path(file).exists() for file in files] == [True, False, True]


def test_an_edited_ratio_is_refused(tmp_path):
    path = save_result(with_free_keys(9, alternatives=2), tmp_path) / "result.json"
    fields = json.loads(path.read_bytes())
    fields["alternatives"][1]["ratio"] -= 0.01
    path.write_text(json.dumps(fields))
    with pytest.raises(InputError, match="an alternative's ratio"):
        load_result(tmp_path)
