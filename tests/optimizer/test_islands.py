import pytest

from kbopt import load_result, optimize
from kbopt.search.solver import STAGNANT_BEFORE_PROOF
from tests.examples.cluster import local_cluster

RUN = (
    "optimize",
    "news",
    "--model=classic",
    "--no-report",
    "--json",
    "--generations",
    25,
    "--max-moves",
    12,
    "--seed",
    3,
)


@pytest.mark.parametrize("search", ["ga", "auto"])
def test_islands_keep_the_constraints_and_draw_their_curves(search):
    result = optimize("news", "classic", search=search, islands=3, generations=25, max_moves=6, pins={"f": "ا"})
    assert result.layout.get("AC04") == "ا"
    # Before a proof, the search ends when it stagnates.
    assert len(result.history.best) in (range(STAGNANT_BEFORE_PROOF + 1, 27) if search == "auto" else [26])
    assert len(result.moves) <= 6
    assert result.cost["total"] <= min(result.history.best) + 1e-12 < result.history.best[0]
    assert result.proven_optimal == (search == "auto")


def test_the_search_is_the_same_here_in_a_pool_and_on_dask(kbopt, tmp_path):
    here = kbopt(*RUN, "--islands", 8).json
    pooled = kbopt(*RUN, "--workers", 2).json
    with local_cluster(tmp_path) as cluster:
        cluster.add_workers(2)
        spread = kbopt(*RUN, "--scheduler", cluster.address).json
    assert here | {"seconds": 0} == pooled | {"seconds": 0} == spread | {"seconds": 0}
    assert load_result("kbopt-result").settings.islands == 8


@pytest.mark.parametrize(
    "options", [["--islands", 0], ["--islands", 1, "--workers", 2], ["--islands", 2, "--population", 60_000]]
)
def test_impossible_islands_are_refused(kbopt, options):
    assert "--islands" in kbopt("optimize", *options).error
