"""Round numbers for a scale."""

import math

from kbopt.report.numbers import Facts, figure


def ticks(low: float, high: float, *, least_step: float, steps: int = 6) -> list[float]:
    """Evenly spaced round numbers that cover `low` to `high` in about `steps` steps, and in at least one."""
    rough = max((high - low) / steps, least_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next((factor * power for factor in (1, 2, 5) if factor * power >= rough), 10 * power)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return [round(index * step, 12) for index in range(first, last + 1)]


def axis(low: float, high: float, *, least_step: float, steps: int = 6) -> list[Facts]:
    """The ticks as figures, all with as many decimals as their step has."""
    values = ticks(low, high, least_step=least_step, steps=steps)
    decimals = max(0, -math.floor(math.log10(values[1] - values[0]) + 1e-6))
    return [figure(value, f".{decimals}f") for value in values]
