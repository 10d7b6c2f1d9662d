import re
import shutil
import subprocess

import numpy as np
import pytest

from kbopt.examples.filter.circuit import GROUND, INPUT, OUTPUT, Circuit, Part, response
from kbopt.examples.filter.growth import TREES, grow, well_formed
from kbopt.examples.filter.kernel import responses
from kbopt.examples.filter.search import Search
from kbopt.examples.filter.specification import HERTZ, error, worst
from kbopt.examples.filter.spice import netlist
from kbopt.examples.filter.tidying import tidied
from tests.examples.evolved_filters import EVOLVED
from tests.examples.plain_growth import plain_grow
from tests.support import require

FLOATING = "(SERIES CUT (SERIES (L 0 END) CUT))"
CORNERS = {
    "END": 1,
    "CUT": 0,
    "(L 0 WIRE)": 1,
    "(TO-GROUND END END)": 0,
    "(TO-GROUND (L 0 END) END)": 0,
    "(FLIP (TO-GROUND (L 0 END) END))": 0,
    "(SERIES (C 0 END) CUT)": 0,
    "(TO-INPUT (C 0 END) END)": 1,
}


@pytest.fixture(scope="module")
def programs():
    """Random ones, a whole population in the course of evolution, and finished filters."""
    midway = Search.start(seed=1, demes=1, size=100, executor=None).advanced(None)
    written = TREES.from_strings([*EVOLVED.values(), *CORNERS, FLOATING])
    return np.concatenate([TREES.ramped(300, np.random.default_rng(0), (2, 9)), midway.state.demes[0].genes, written])


@pytest.fixture
def ngspice(tmp_path):
    program = require(shutil.which("ngspice"), "ngspice (apt install ngspice)")

    def simulate(circuit):
        (tmp_path / "filter.cir").write_text(netlist(circuit, "A test"))
        done = subprocess.run([program, "-b", "filter.cir"], cwd=tmp_path, capture_output=True, text=True, check=True)
        assert not re.search("warning|error", done.stdout + done.stderr, re.IGNORECASE)
        hertz, volts = np.array(re.findall(r"^\d+\t(\S+)\t(\S+)", done.stdout, re.MULTILINE), float).T
        np.testing.assert_allclose(hertz, HERTZ, rtol=1e-6)
        return volts

    return simulate


def assert_agree(volts, others):
    np.testing.assert_allclose(volts, others, rtol=1e-5, atol=1e-9)  # ngspice prints seven digits.


def test_one_inductor_gives_the_textbook_response():
    expected = 2 * 1000 / np.hypot(2000, 2 * np.pi * HERTZ * 0.1)
    np.testing.assert_allclose(response(grow(TREES.parse("(L (+ 0.5 -0.5) END)"))), expected)


@pytest.mark.parametrize(("text", "volts"), CORNERS.items())
def test_wires_and_cuts(text, volts):
    assert response(grow(TREES.parse(text))) == pytest.approx(volts)


def test_a_program_can_grow_a_bridge():
    text = "(C 0 (PARALLEL (SERIES (TO-GROUND END (L 1 END)) END) (L -1 END)))"
    bridged_t = [("C", INPUT, 3, 100), ("L", 3, GROUND, 1000), ("C", 3, OUTPUT, 100), ("L", INPUT, OUTPUT, 10)]
    assert list(grow(TREES.parse(text)).parts) == bridged_t


def test_a_floating_piece_cannot_be_simulated():
    volts = response(grow(TREES.parse(FLOATING)))
    assert np.isnan(volts).all()
    assert error(volts) == np.inf


def test_the_kernel_agrees_with_plain_nodal_analysis(programs):
    extreme = TREES.parse("(L (+ (+ -1 -1) (+ (+ -1 -1) (+ -1 -1))) END)")
    genes = np.vstack([programs, extreme])
    plain = np.array([response(plain_grow(tree)) for tree in genes])
    assert np.isnan(plain[:, 0]).sum() > 1
    np.testing.assert_allclose(responses(genes), plain, rtol=1e-7, atol=1e-12)
    np.testing.assert_allclose([response(grow(tree)) for tree in genes], plain, rtol=1e-7, atol=1e-12)


def test_tidying_keeps_the_response(programs):
    circuits = [grow(tree) for tree in programs[::2]]
    tidy = [tidied(circuit) for circuit in circuits]
    np.testing.assert_allclose([*map(response, tidy)], [*map(response, circuits)], rtol=1e-7, atol=1e-12)
    pieces = grow(TREES.parse("(L 0 (SERIES (PARALLEL END END) (PARALLEL END (SERIES (C 0 END) CUT))))"))
    assert tidied(pieces).parts == (("L", INPUT, OUTPUT, 150),)


def test_ngspice_agrees_on_random_networks(ngspice):
    rng = np.random.default_rng(0)
    for nodes in range(3, 23):
        # A tree, so that nothing floats, and as many parts again between any two nodes.
        ends = [(node, rng.integers(node)) for node in range(1, nodes)]
        ends += [rng.choice(nodes, 2, replace=False) for _ in range(nodes)]
        circuit = Circuit(tuple(Part(rng.choice(["L", "C"]), *pair, 10 ** rng.uniform(0, 4)) for pair in ends))
        assert_agree(response(circuit), ngspice(circuit))


def test_ngspice_agrees_on_random_and_evolved_programs(programs, ngspice):
    volts = responses(programs)
    varied = np.flatnonzero(np.ptp(volts, axis=1) > 0.1)
    assert min((varied < 300).sum(), (varied >= 300).sum()) >= 15
    for row in varied:
        assert_agree(volts[row], ngspice(grow(programs[row])))


@pytest.mark.parametrize(("text", "volts"), CORNERS.items())
def test_ngspice_agrees_on_wires_and_cuts(ngspice, text, volts):
    assert_agree(ngspice(grow(TREES.parse(text))), volts)


@pytest.mark.parametrize("command", EVOLVED)
def test_ngspice_confirms_an_evolved_filter(ngspice, command):
    circuit = tidied(grow(TREES.parse(EVOLVED[command])))
    volts = ngspice(circuit)
    assert_agree(response(circuit), volts)
    assert (abs(volts[:61] - 1) < 0.03).all()
    assert (volts[66:] < 0.001).all()


def test_the_error_is_zero_just_within_the_specification():
    assert HERTZ[[0, 60, 66, 100]] == pytest.approx([1, 1000, 1995.26, 100_000], abs=0.01)
    volts = np.repeat([0.971, 5, 0.00099], [61, 5, 35])
    assert (error(volts), worst(volts).shortfall) == (0, (0, 0))
    volts[[60, 66]] = 0.94, 0.003
    assert error(volts) == pytest.approx(np.log(2) + np.log(3))
    assert worst(volts).shortfall == pytest.approx((0.03, 0.002))


def test_well_formed_accepts_just_what_parses(programs):
    def parses(tree):
        try:
            return np.array_equal(TREES.parse(TREES.to_string(tree)), tree)
        except (ValueError, IndexError):
            return False

    assert well_formed(programs)
    rng, verdicts = np.random.default_rng(0), []
    for tree in programs.copy():
        tree[rng.integers(min(TREES.sizes(tree) + 2, len(tree)))] = rng.choice([*range(-2, 14), 9999])
        verdicts.append(well_formed(tree[None]))
        assert verdicts[-1] == parses(tree)
    assert 20 < sum(verdicts) < len(verdicts) - 20
