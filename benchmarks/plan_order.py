"""How near a plan's two searches come to what much longer ones find, and how long they take.

python benchmarks/plan_order.py
"""

import time
from unittest.mock import patch

from kbopt.plan import order
from kbopt.plan.run import find_plan
from kbopt.search import staging

LONGER = 3
CASES = {
    "standard to kbopt-full": {"layout": "kbopt-full"},
    "standard to kbopt-classic": {"layout": "kbopt-classic"},
    "standard to bita": {"layout": "bita"},
    "windows-legacy to kbopt-full": {"layout": "kbopt-full", "from_layout": "windows-legacy"},
    "standard, 3 stages of 5": {},
    "windows-legacy, 3 stages of 5": {"from_layout": "windows-legacy"},
    "macos-legacy, 4 of 4, poetry": {"corpus": "poetry", "from_layout": "macos-legacy", "stage": 4, "max_moves": 16},
}


def main():
    find_plan(stage=2, max_moves=4)  # Loads the kernels.
    print(f"{'':30}{'Stages':>7}{'Setbacks':>9}{'CPU s':>7}{'Sum of ratios':>15}{f'{LONGER} times longer':>16}")
    for name, options in CASES.items():
        began = time.process_time()
        plan = find_plan(**options, time_limit=600)
        seconds = time.process_time() - began
        with (
            patch.multiple(order, WIDTH=LONGER * order.WIDTH, STEADY_WIDTH=LONGER * order.STEADY_WIDTH),
            patch.object(staging, "STEPS_PER_MOVE", LONGER * staging.STEPS_PER_MOVE),
        ):
            longer = find_plan(**options, time_limit=600)
        found, least = (sum(each.ratios[1:]) for each in (plan, longer))
        print(
            f"{name:30}{len(plan.stages):7}{len(plan.setbacks):9}{seconds:7.1f}{found:15.4f}{least:16.4f}", flush=True
        )


if __name__ == "__main__":
    main()
