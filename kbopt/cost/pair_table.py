"""A model's own cost for each pair of keys, from a CSV file."""

from pathlib import Path

from kbopt.errors import InputError
from kbopt.keyboard.keys import is_key_name

# Far above any interval in milliseconds, and far below what would blunt the proof's allowance for rounding.
LARGEST_COST = 1_000_000
_COLUMNS = ["first", "second", "cost"]


def read_pair_table(path: Path) -> dict[str, dict[str, float]]:
    """For each first key, the cost of each second key that the file lists."""
    from kbopt.reading.spreadsheets import read_table  # Only such a model waits for pandas.

    table = read_table(path, required_numbers="cost").rename(columns=str.lower)
    if any(list(table.columns).count(name) != 1 for name in _COLUMNS):
        raise InputError(f"{path}: not a pair table; begin it with a row that names the columns first, second, cost.")
    costs: dict[str, dict[str, float]] = {}
    for line, *names, cost in table[_COLUMNS].itertuples():
        first, second = keys = [name.upper() if isinstance(name, str) else "" for name in names]
        for column, key in zip(_COLUMNS, keys, strict=False):
            if not is_key_name(key):
                raise InputError(f"{path}: line {line}: `{column}` is no key; use XKB names, such as AC01 for A.")
        if not (isinstance(cost, float) and abs(cost) <= LARGEST_COST):
            raise InputError(f"{path}: line {line}: no cost within ±{LARGEST_COST:,}; give one, or remove the line.")
        if costs.setdefault(first, {}).setdefault(second, cost) != cost:
            raise InputError(f"{path}: line {line}: {first}, {second} has another cost further up; keep one of them.")
    return costs
