"""An outcome as JSON fields."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from kbopt.examples import Outcome


def json_fields(name: str, seed: int, outcome: Outcome) -> Any:
    common = {field: getattr(outcome, field) for field in ("best", "fitness", "goal", "goal_met")}
    return _plain({"example": name, "seed": seed, **common, **outcome.fields})


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
