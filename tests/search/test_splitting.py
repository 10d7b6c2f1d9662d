from itertools import combinations, product

import numpy as np
import pytest

from kbopt.search.dividing import alike, costly_together, divide
from kbopt.search.fares import MOST, ZONES, in_blocks
from kbopt.search.problem import Problem
from kbopt.search.splitting import Zones, new_split, split
from kbopt.search.zones import _for_split


@pytest.mark.parametrize("highest", [1000, MOST // 2])
@pytest.mark.parametrize("unseated", [0, 30])
def test_split_finds_the_cheapest_way_to_seat_the_items(highest, unseated):
    """Large costs reach the top of 16 bits, and the unseated items push the others across two blocks."""
    rng = np.random.default_rng(0)
    for _ in range(25):
        seated = int(rng.integers(1, 5))
        size, zone_of = unseated + seated, rng.integers(ZONES, size=seated + 1 + rng.integers(4))
        scale = np.where(np.arange(size) < unseated, 0.02, 1) * highest
        penalty, fare = (
            (rng.random((ZONES, ZONES, size, size)) * scale).round(),
            (rng.random((ZONES, size)) * scale).round(),
        )
        work = new_split(size)
        work.seats[:] = np.bincount(zone_of, minlength=ZONES)
        work.fare[size] = in_blocks(np.where(work.seats[:, None], fare, MOST))
        totals = [MOST]
        for way in product(*[set(zone_of)] * (seated - 1), zone_of[:1]):
            if ((left := work.seats - np.bincount(way, minlength=ZONES)) >= 0).all():
                places = list(enumerate(way, unseated))
                fares = fare + sum(penalty[zone, :, item] for item, zone in places)
                totals.append(
                    sum(fare[zone, item] for item, zone in places)
                    + sum(penalty[high, low, j, i] for (i, low), (j, high) in combinations(places, 2))
                    + fares[left > 0, :unseated].min(axis=0).sum()
                )
        zones = Zones(zone_of, 1.0, _for_split(penalty), np.zeros(size + 1, np.int64), np.zeros(size + 1))
        assert split(zones, size - 1, zone_of[0], unseated, MOST, 0, 10_000, work)[0] == min(totals)


def test_rows_and_fingers_are_read_off_the_distances():
    hand, row, finger = np.indices((2, 4, 4)).reshape(3, -1)
    distance = (hand[:, None] == hand) * (1 + abs(row[:, None] - row) * 1.5)
    one_finger = (hand[:, None] == hand) & (finger[:, None] == finger)

    def divisions(surcharge, loss):
        problem = Problem(np.zeros((32, 32)), np.ones((1, 32, 32)), (distance + surcharge * one_finger)[None])
        return [zone.tolist() for zone in divide(problem.arrays, loss)]

    assert divisions(0.5, alike) == [hand.tolist(), (4 * hand + row).tolist()]
    assert divisions(6, costly_together) == [hand.tolist(), (4 * hand + finger).tolist()]
