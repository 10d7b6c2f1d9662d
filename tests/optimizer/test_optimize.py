import json
import signal
import statistics
from dataclasses import replace

import numpy as np
import pytest

from kbopt import InputError, compare, load_corpus, load_model, load_result, optimize, save_result
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.task import make_task
from kbopt.search.swaps import costs
from tests.support import SAMPLE, SHARED_CORPORA, corpus_of, evaluator_of, score


@pytest.fixture(scope="module")
def optimum():
    return optimize("news", "classic")


def test_the_kernel_costs_a_permutation_as_the_real_layout_costs():
    counts, model = load_corpus(SAMPLE).counts, load_model("classic")
    task = make_task(evaluator_of(counts, model), Constraints())
    population = np.array([np.random.default_rng(seed).permutation(33) for seed in range(10)])
    real = [score(task.layout(slots, "test")[0], counts, model)["total"] for slots in population]
    assert costs(task.problem, population) == pytest.approx(real, abs=1e-12)


@pytest.mark.parametrize("name", SHARED_CORPORA)
def test_the_optimum_agrees_with_the_reference_and_with_its_own_file(shared, expected, tmp_path, name):
    result = optimize(shared / "corpora" / f"{name}.txt", "classic")
    assert result.proven_optimal
    assert result.lower_bound == result.cost["total"] == pytest.approx(expected[name]["classic"]["optimum"], abs=1e-8)
    file = str(save_result(result, tmp_path) / "layout.toml")
    assert compare(file, corpus=result.corpus, model="classic").layouts[file].cost == result.cost


def test_the_plain_gas_median_ratio(shared):
    corpus = load_corpus(shared / "corpora" / "wiki_pquad.txt")
    assert (
        0.79 < statistics.median(optimize(corpus, "classic", search="ga", seed=seed).ratio for seed in range(5)) < 0.85
    )


def test_the_plain_ga_repeats_by_seed_and_claims_no_proof(optimum):
    first, again, other = (optimize("news", "classic", search="ga", seed=seed, generations=30) for seed in (1, 1, 2))
    assert (first.layout, first.history) == (again.layout, again.history)
    assert first.layout != other.layout
    assert not first.proven_optimal
    assert first.lower_bound <= optimum.cost["total"] < first.cost["total"]
    assert len(first.history.best) == 31
    assert first.history.best[-1] == pytest.approx(first.cost["total"])
    assert all(b <= e <= m for m, e, b in zip(first.history.mean, first.history.elite, first.history.best, strict=True))


def test_without_survivors_the_best_ever_met_is_kept():
    result = optimize("news", "classic", search="ga", survivors=0, generations=30)
    assert result.cost["total"] == pytest.approx(min(result.history.best))


@pytest.mark.parametrize("seconds", [1e-9, 0.01, 0.05])
def test_any_time_limit_gives_a_whole_layout_and_a_true_bound(optimum, seconds):
    result = optimize("news", "classic", time_limit=seconds)
    assert sorted(result.layout.chars.values()) == sorted(optimum.layout.chars.values())
    assert result.lower_bound - 1e-12 <= optimum.cost["total"] <= result.cost["total"] + 1e-12
    assert result.proven_optimal or result.stopped_by == "time limit"


def test_ctrl_c_keeps_the_best_layout(optimum):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)

    def press(text):
        if "generation 2," in text:
            signal.raise_signal(signal.SIGINT)

    result = optimize("news", "classic", progress=press)
    assert signal.signal(signal.SIGINT, previous) is signal.default_int_handler
    assert (result.stopped_by, result.proven_optimal, len(result.history.best)) == ("interrupt", False, 3)
    assert result.lower_bound <= optimum.cost["total"]


@pytest.mark.parametrize("text", ["ب", "سلام دنیا"])
def test_a_tiny_text_full_of_ties_is_proved_and_repeats(tmp_path, text):
    corpus = corpus_of(text, tmp_path)
    first, again = optimize(corpus), optimize(corpus)
    assert first.proven_optimal
    assert first.layout == again.layout


def test_a_result_folder_reads_back_whole(optimum, tmp_path):
    assert load_result(save_result(optimum, tmp_path)) == optimum


def test_other_counts_in_a_result_folder_are_noticed(optimum, tmp_path):
    save_result(optimum, tmp_path / "a")
    save_result(replace(optimum, evaluator=optimum.evaluator.on(load_corpus("talk").counts)), tmp_path / "b")
    (tmp_path / "b" / "counts.json").replace(tmp_path / "a" / "counts.json")
    with pytest.raises(InputError, match="not the counts"):
        load_result(tmp_path / "a")


@pytest.mark.parametrize(
    "edit",
    [
        lambda stored: stored["keys"].update(AC01=stored["keys"]["AD01"], AD01=stored["keys"]["AC01"]),
        lambda stored: stored.update(lower_bound=1e308, proven_optimal=False),
        lambda stored: stored.update(lower_bound=1.0),
        lambda stored: stored.update(seed=-1),
        lambda stored: stored["history"].update(best=[]),
    ],
)
def test_an_edited_result_cannot_pass_for_a_proof(optimum, tmp_path, edit):
    file = save_result(optimum, tmp_path) / "result.json"
    edit(stored := json.loads(file.read_bytes()))
    file.write_text(json.dumps(stored))
    with pytest.raises(InputError, match=r"result\.json: not as kbopt wrote it"):
        load_result(tmp_path)


@pytest.mark.parametrize(
    ("field", "entry", "fault"),
    [
        ("moves", {"char": "a", "old": "nope", "new": "AC01"}, "no such key"),
        ("moves", {"char": "\0", "old": "AC02", "new": "AC01"}, "control character"),
        ("relocations", {"char": "a", "old": ["AC02", "shift"], "new": ["nope", "shift"]}, "no such key"),
        ("relocations", {"char": "\0", "old": ["AC02", "shift"], "new": ["AC01", "shift"]}, "control character"),
    ],
)
def test_a_damaged_move_is_named(optimum, tmp_path, field, entry, fault):
    file = save_result(optimum, tmp_path) / "result.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {field: [entry]}))
    with pytest.raises(InputError, match=rf"result\.json: {field}\.1\..*{fault}"):
        load_result(tmp_path)
