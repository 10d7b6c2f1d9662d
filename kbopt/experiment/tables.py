"""The summary as people read it, in a terminal or in a paper."""

import re
from typing import Any, NamedTuple

from kbopt.experiment.algorithm import Algorithm
from kbopt.experiment.record import Experiment
from kbopt.experiment.settings import flag, varied
from kbopt.files import one_line


class Column(NamedTuple):
    field: str
    heading: str
    latex: str
    style: str


_COLUMNS = (
    Column("runs", "Runs", "Runs", "d"),
    Column("mean", "Mean", "Mean", ".4f"),
    Column("sd", "SD", "SD", ".4f"),
    Column("best", "Best", "Best", ".4f"),
    Column("evaluations", "Evaluations", "Evaluations", ",d"),
    Column("excess", "Excess", "Excess", ".2%"),
    Column("a12", "A12", "$A_{12}$", ".2f"),
    Column("p_holm", "p (Holm)", "$p$ (Holm)", "#.2g"),
)


def cells(experiment: Experiment) -> tuple[list[Column], list[list[str]]]:
    """The columns that hold anything, the varied options or the names first, and a row for each setting."""
    rows: list[dict[str, Any]] = [row["options"] | row for row in experiment.figures()]
    if any(isinstance(setting, Algorithm) for setting in experiment.settings):
        columns = [Column("name", "Setting", "Setting", "")]
    else:
        columns = [Column(option, flag(option), flag(option), "") for option in varied(experiment.settings)]
    columns += [column for column in _COLUMNS if any(row[column.field] is not None for row in rows)]
    return columns, [
        ["" if row[column.field] is None else format(row[column.field], column.style) for column in columns]
        for row in rows
    ]


def latex(experiment: Experiment) -> str:
    """A `tabular` that needs no package. A name outside ASCII goes in a comment, since pdfTeX cannot set it."""
    problem, (columns, rows) = experiment.problem, cells(experiment)
    foreign = {number: row[0] for number, row in enumerate(rows, 1) if not row[0].isascii()}
    for number in foreign:
        rows[number - 1][0] = f"setting {number}"
    table = dict(zip(columns, zip(*rows, strict=True), strict=True))
    # Counts that all settings share go below the table, which then fits the width of a page.
    shared = [column for column in columns if column.field in ("runs", "evaluations") and len({*table[column]}) == 1]
    counts = " ".join(f"{column.latex}: {table.pop(column)[0]}." for column in shared)
    optimum = "was not proved" if experiment.optimum is None else f"is {experiment.optimum:.4f}"
    notes = filter(None, [f"Ratios to the standard layout's cost. The optimum {optimum}.", counts])
    about = f"Text: {problem.corpus.name}. Model: {problem.model.name}. Keyboard: {problem.model.keyboard.name}."
    width = max(1, len(table))  # With no run yet, there may be nothing but counts.
    lines = [
        f"% {one_line(about)}",
        *(f"% Setting {number}: {one_line(name)}" for number, name in foreign.items()),
        "% Each setting is tested against the first, by a two-sided Mann-Whitney U test with Holm's correction.",
        r"{\small\setlength{\tabcolsep}{4pt}\renewcommand{\arraystretch}{1.15}%",
        rf"\begin{{tabular}}{{{'r' * width}}}",
        r"\hline",
        " & ".join(column.latex for column in table) + r" \\",
        r"\hline",
        *(" & ".join(map(_typeset, row)) + r" \\" for row in zip(*table.values(), strict=True)),
        r"\hline",
        *(rf"\multicolumn{{{width}}}{{l}}{{\rlap{{{note}}}}} \\" for note in notes),
        r"\end{tabular}}",
    ]
    return "\n".join(lines) + "\n"


def _typeset(cell: str) -> str:
    if small := re.fullmatch(r"([\d.]+)e-(\d+)", cell):
        return rf"${small[1]} \times 10^{{-{int(small[2])}}}$"
    # The default font lacks these signs, and a row that began with [ or * would continue the \\ before it.
    cell = re.sub(r"[\\{}^~<>|\"\[*]", lambda sign: rf"\texttt{{\char{ord(sign[0])}}}", cell)
    return re.sub("[%&#_$]", r"\\\g<0>", cell)
