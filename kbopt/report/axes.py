"""Round numbers for a scale."""

import math


def ticks(low: float, high: float, *, least_step: float, steps: int = 6) -> list[float]:
    """Evenly spaced round numbers that cover `low` to `high` in about `steps` steps, and in at least one."""
    rough = max((high - low) / steps, least_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next((factor * power for factor in (1, 2, 5) if factor * power >= rough), 10 * power)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return [round(index * step, 12) for index in range(first, last + 1)]
