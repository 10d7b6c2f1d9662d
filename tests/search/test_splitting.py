from itertools import combinations, product

import numpy as np
import pytest

from kbopt.search.problem import Problem
from kbopt.search.splitting import ZONES, Zones, new_split, split
from kbopt.search.zones import _for_split, derive_zones


def test_split_finds_the_cheapest_way_to_seat_the_items():
    rng = np.random.default_rng(0)
    for _ in range(100):
        size = int(rng.integers(1, 6))
        first, zone_of = size - 1, rng.integers(ZONES, size=size + rng.integers(4))
        penalty, fare = rng.random((ZONES, ZONES, size, size)), rng.random((ZONES, size))
        work = new_split(size)
        work.seats[:] = np.bincount(zone_of, minlength=ZONES)
        work.fare[first, :, :size] = np.where(work.seats[:, None], fare, np.inf)
        work.least[first] = work.fare[first].min(axis=0)
        totals = [
            (fare[way[:-1], range(first)] - work.least[first, :first]).sum()
            + sum(penalty[way[high], way[low], high, low] for low, high in combinations(range(size), 2))
            for way in product(*[set(zone_of)] * first, zone_of[:1])
            if (np.bincount(way, minlength=ZONES) <= work.seats).all()
        ]
        zones = Zones(zone_of, _for_split(penalty), *np.zeros((3, size + 1)))
        least, _ = split(zones, first, zone_of[0], 0, np.inf, 0.0, 10_000, work)
        assert least == pytest.approx(min(totals))
        rough, _ = split(zones, first, zone_of[0], first // 2, np.inf, 0.0, 10_000, work)
        assert rough <= least + 1e-12


def test_rows_of_two_hands_are_read_off_the_distances():
    hand, row, finger = np.indices((2, 3, 4)).reshape(3, -1)
    distance = (hand[:, None] == hand) * (1 + abs(row[:, None] - row) * np.where(finger[:, None] == finger, 2, 1.5))
    zone = derive_zones(Problem(np.zeros((24, 24)), np.ones((1, 24, 24)), distance[None]).arrays).zone
    assert zone.tolist() == (3 * hand + row).tolist()
