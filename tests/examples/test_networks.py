"""The perceptron, backprop, kohonen and neuro examples."""

import math
from pathlib import Path

import numpy as np
import pytest

from kbopt.examples import backprop, kohonen, neuro
from kbopt.examples.common import network
from kbopt.examples.common.network import CASES, SIGMOID, TANH, XOR


def ten_runs(example, *words):
    return [example(*words, "--seed", seed, "--json").json for seed in range(10)]


def plain_sigmoid(total):
    return 1 / (1 + math.exp(-total))


def plain_tanh(total):
    return 1.7 * math.tanh(0.7 * total)


def plain_error(neurons, activation):
    """A printed network's sum of squared errors on XOR."""
    error = 0
    for x1, x2 in CASES:
        sent = {"bias": 1, "x1": x1, "x2": x2}
        for name, links in neurons.items():
            sent[name] = activation(sum(weight * sent.get(source, 0) for source, weight in links.items()))
        error += (sent["y"] - (x1 != x2)) ** 2
    return error


def test_the_perceptron_replays_or(example):
    steps = example("perceptron", "--json").json["worked"]
    assert [step["epoch"] for step in steps] == [1] * 4 + [2] * 4 + [3] * 4
    assert [step["weights"] for step in steps[3::4]] == [[0, 0.4], [0.2, 0.4], [0.2, 0.4]]
    assert [step["target"] - step["output"] for step in steps] == [0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0]
    assert "2 1 0 1 0.0 0 1 0.2 0.4" in " ".join(example("perceptron").out.split())


def test_the_perceptron_learns_and_but_never_xor(example):
    for run in ten_runs(example, "perceptron"):
        assert list(run["epochs"]["AND"]) == ["step", "sigmoid", "linear threshold"]
        assert None not in (*run["epochs"]["OR"].values(), *run["epochs"]["AND"].values())
        assert set(run["epochs"]["XOR"].values()) == {None}


@pytest.mark.parametrize("links", [network.layered_links(2, 3), network.all_links(2, 5)])
@pytest.mark.parametrize(("activation", "plain"), [(SIGMOID, plain_sigmoid), (TANH, plain_tanh)])
def test_gradients_agree_with_finite_differences(links, activation, plain):
    stack = np.random.default_rng(0).normal(size=(3, *links.shape)) * links
    for weights, error, gradient in zip(stack, *backprop.backpropagate(stack, CASES, XOR, activation), strict=True):
        assert error == pytest.approx(plain_error(network.readable(weights), plain))
        for link in np.argwhere(links):
            nudge = np.zeros(links.shape)
            nudge[*link] = 1e-5
            up, down = (plain_error(network.readable(weights + by), plain) / 2 for by in (nudge, -nudge))
            assert gradient[*link] == pytest.approx((up - down) / 2e-5, abs=1e-7)


def test_backprop_solves_xor_and_its_variants_differ(example):
    for run in ten_runs(example, "backprop", "--epochs", 400):
        epochs = {name: variant["median_epochs"] or math.inf for name, variant in run["variants"].items()}
        assert epochs.pop("sigmoid, fixed rate") > max(epochs.values())
        assert run["gradient_gap"] < 1e-8
        plain = plain_tanh if "tanh" in run["best"]["variant"] else plain_sigmoid
        assert plain_error(run["best"]["weights"], plain) < 0.001


def test_the_slowest_variant_gets_there_too():
    links = network.layered_links(2, 3)
    starts = np.concatenate([np.random.default_rng(seed).uniform(-1, 1, (15, *links.shape)) for seed in range(10)])
    epochs = backprop.train(starts, links, SIGMOID, 4000).epochs.reshape(10, 15)
    assert (np.median(epochs, axis=1) <= 4000).sum() >= 9


def test_one_hidden_neuron_cannot_learn_xor(example):
    assert "Goal missed" in example("backprop", "--hidden", 1, "--epochs", 200).out


def test_grid_order_allows_only_turns_and_mirrors():
    assert kohonen.in_grid_order(np.array([2, 5, 8, 1, 4, 7, 0, 3, 6]))
    assert not kohonen.in_grid_order(np.array([0, 1, 2, 3, 4, 5, 8, 7, 6]))
    assert not kohonen.in_grid_order(np.array([0, 0, 2, 3, 4, 5, 6, 7, 8]))


def test_the_map_unfolds(example):
    runs = ten_runs(example, "kohonen")
    assert sum(run["goal_met"] and run["mean_distance"]["after"] < 0.01 for run in runs) >= 9


def test_a_rule_teaches_as_its_terms_say():
    rng = np.random.default_rng(0)
    tasks, rules = neuro.separable_tasks(5, rng), rng.uniform(-0.2, 0.2, (3, 10))
    for rule, share in zip(rules, neuro.mistakes(tasks, rules), strict=True):
        wrong = []
        for cases, targets in zip(*tasks, strict=True):
            w = np.zeros(cases.shape[1])
            for x, t in zip(cases[: neuro.TAUGHT], targets, strict=False):
                values = {"w": w, "x": x, "y": math.tanh(w @ x), "t": t}
                terms = [math.prod(values[name] for name in term.split("·")) for term in neuro.TERMS]
                w = np.clip(w + sum(k * term for k, term in zip(rule, terms, strict=True)), -20, 20)
            wrong.extend((np.sign(cases @ w) != targets)[neuro.TAUGHT :])
        assert share == pytest.approx(np.mean(wrong))


def test_neuro_solves_xor_twice_and_its_rule_generalizes(example):
    runs = ten_runs(example, "neuro")
    for way in ("weights", "connections"):
        assert sum(plain_error(run["best"][way], plain_tanh) < 0.001 for run in runs) >= 9
    assert sum(run["backpropagation"]["error"] < 0.001 for run in runs) >= 8
    assert sum(run["connections"]["links"] < neuro.LAYERED.sum() for run in runs) >= 9
    # Tasks that no run has seen.
    tasks = neuro.separable_tasks(200, np.random.default_rng(2**40))
    rules = np.array([[run["best"]["rule"][term] for term in neuro.TERMS] for run in runs])
    assert (neuro.mistakes(tasks, rules) <= 0.15).sum() >= 8


@pytest.mark.parametrize("words", [["perceptron"], ["backprop", "--epochs", 5], ["kohonen"], ["neuro"]])
def test_plots(example, words):
    assert example(*words, "--plot", "plot.png").status == 0
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
