"""How long a plan's search takes, and how far its order is from the best where it follows only the promising ways.

python benchmarks/plan_order.py
"""

import random
import time
from unittest.mock import patch

from kbopt import load_corpus, load_layout, load_model
from kbopt.keyboard.layout import Layout, Place
from kbopt.plan import DEFAULT_STAGE_SIZE, order
from kbopt.plan.stages import make_plan

SWAPS = 13


def swapped(standard, keys):
    """With each two of the keys traded: the most cycles for their number, and so the most orders."""
    other = dict(zip(keys[::2], keys[1::2], strict=True)) | dict(zip(keys[1::2], keys[::2], strict=True))
    chars = {Place(other.get(key, key), level): char for (key, level), char in standard.chars.items()}
    return Layout(f"{len(keys) // 2} swaps", chars)


def main():
    model, corpus = load_model(), load_corpus()
    hard = swapped(model.standard, random.Random(0).sample(model.keyboard.movable, 2 * SWAPS))
    print(f"{'To':16}{'Stages':>7}{'CPU s':>8}{'Sum of ratios':>15}{'Exhaustive':>12}")
    for target in (*map(load_layout, ("kbopt-full", "kbopt-classic", "bita", "windows-legacy")), hard):
        began = time.process_time()
        plan = make_plan(model.standard, target, corpus, model, DEFAULT_STAGE_SIZE)
        seconds = time.process_time() - began
        with patch.multiple(order, _MOST_STATES=10**9, _MOST_CYCLES=10**9):
            best = make_plan(model.standard, target, corpus, model, DEFAULT_STAGE_SIZE)
        found, least = (sum(stage.ratio for stage in each.stages) for each in (plan, best))
        print(f"{target.name:16}{len(plan.stages):7}{seconds:8.2f}{found:15.4f}{least:12.4f}", flush=True)


if __name__ == "__main__":
    main()
