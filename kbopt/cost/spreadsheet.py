"""Comparisons and other tables as CSV."""

import csv
from collections.abc import Sequence

import pandas as pd

from kbopt.cost.comparison import Comparison
from kbopt.keyboard.characters import label

_FORMULA_STARTS = ("=", "+", "-", "@")


def to_csv(comparisons: Sequence[Comparison]) -> bytes:
    """One row for each corpus and layout."""
    tables = []
    for comparison in comparisons:
        table = comparison.table().reset_index()
        table.insert(1, "corpus", comparison.corpus.name)
        table.insert(2, "model", comparison.model.name)
        worst = [
            {
                f"worst_{metric}": " | ".join(f"{label(first)} {label(second)}" for first, second, _ in pairs)
                for metric, pairs in assessment.worst_pairs.items()
            }
            for assessment in comparison.layouts.values()
        ]
        tables.append(table.join(pd.DataFrame(worst)))
    return csv_bytes(pd.concat(tables))


def csv_bytes(table: pd.DataFrame) -> bytes:
    """The byte order mark makes Excel read it as UTF-8."""
    # Text is quoted, so that a spreadsheet that splits at semicolons finds no second cell in a name.
    text = table.map(_as_text).to_csv(index=False, lineterminator="\r\n", quoting=csv.QUOTE_NONNUMERIC)
    return text.encode("utf-8-sig", errors="replace")


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
