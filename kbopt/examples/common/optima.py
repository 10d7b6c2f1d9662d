"""How good a tour is: against the optimum where that is known, and otherwise against the nearest-neighbour tour."""

from dataclasses import dataclass

from kbopt.examples.common.tours import Cities, nearest_neighbour_tour

# By fingerprint. The tests prove the first; the others are the published optima of Gerhard Reinelt's TSPLIB.
OPTIMA = {
    "6f249ed290c480f8": 4887,  # the built-in map
    "32aac5eaabc4571a": 2579,  # a280
    "99c1fc5c866acd5b": 10628,  # att48
    "b7f40a7d9aa7b5fb": 2020,  # bays29
    "cee59c78d7942557": 7542,  # berlin52
    "63494ae374cea279": 6528,  # ch150
    "4aa91e65c53e2eda": 426,  # eil51
    "80ab1ed1026ed60c": 2085,  # gr17
    "e317003def931cbc": 1272,  # gr24
    "cbe14e7d93d611ff": 21282,  # kroA100
    "04e9de96fb77cc67": 7013,  # ulysses22
}


@dataclass(frozen=True)
class Verdict:
    line: str
    goal: str
    goal_met: bool
    optimum: int | None


def judge(cities: Cities, length: float, tolerance: float) -> Verdict:
    """`tolerance` is the share by which the goal lets a tour exceed a known optimum."""
    if (optimum := OPTIMA.get(cities.fingerprint)) is None:
        greedy = float(cities.lengths(nearest_neighbour_tour(cities)))
        line = f"The optimum is not known here. Always going to the nearest city gives {greedy:,.0f}."
        return Verdict(line, "do at least as well as always going to the nearest city", length <= greedy, None)
    excess = length - optimum
    line = f"That is {excess:,.0f} ({excess / optimum:.2%}) above the known optimum, {optimum:,}."
    goal = f"come within {tolerance:.0%} of the optimum"
    return Verdict(line if excess else "That is the known optimum.", goal, excess <= tolerance * optimum, optimum)
