"""Numbers as they are printed. The template changes only the shapes of the digits."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import Any

type Facts = dict[str, Any]


def figure(value: float, style: str = ".4f") -> Facts:
    """A number that is both drawn and printed. The default style is that of a ratio."""
    return {"value": value, "text": format(value, "z" + style)}


def share(value: float) -> Facts:
    return figure(value, ".1%")


def change(old: float, new: float) -> str:
    return f"{(new - old) / abs(old):+z.1%}" if old else "–"


def rounded_down(value: float, decimals: int) -> str:
    return _rounded(value, decimals, ROUND_FLOOR)


def rounded_up(value: float, decimals: int) -> str:
    return _rounded(value, decimals, ROUND_CEILING)


def _rounded(value: float, decimals: int, rounding: str) -> str:
    return f"{Decimal(str(value)).quantize(Decimal(10) ** -decimals, rounding):f}"
