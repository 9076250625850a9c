"""From a file to a `Table`, accounting for every row."""

import os
import re
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

import numpy as np

from .._numerics.inputs import Mask
from .body import read_body
from .column import Column
from .dates import holds_dates, holds_times, read_dates
from .errors import TableError
from .files import read_grids
from .gaps import Missing, check_one_table, find_missing
from .header import find_header
from .numerals import read_numbers
from .summaries import REASON, summaries
from .table import Floats, Table, Variable, account, describe


def load_xy(
    path: str | os.PathLike[str],
    x: str | int | Sequence[str | int] = "x",
    y: str | int = "y",
    sigma: str | int | None = None,
    *,
    missing: Missing = None,
    summary_rows: Sequence[int] | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    date_format: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read the columns `x`, `y` and `sigma`, by name or position, from a CSV, TSV or Excel file.

    `x` may list several predictors, or a date and a time. `missing` lists the codes for no value,
    and `summary_rows` the rows of totals, in place of a search for them. Prints what was read and
    which rows were left out. If a file can be read in two ways, the error names the option to pass.
    """
    predictors = [x] if isinstance(x, str | int) else list(x)
    if not predictors:
        raise TableError("x must name at least one column.")
    file = Path(path).expanduser()
    wanted = [name for name in (*predictors, y, sigma) if name is not None]
    header, positions = find_header(read_grids(file, sheet, encoding), wanted)
    every, misfits = read_body(header, positions, decimal, positions if date_format else [])
    others = [column for p, column in every.items() if p not in positions]
    xs, dated = _predictors([every[p] for p in positions[: len(predictors)]], date_format)
    columns = xs + [every[p] for p in positions[len(predictors) :]]
    numeric = [column for column, is_date in zip_longest(columns, dated) if not is_date]
    numbers = iter(read_numbers(numeric, decimal, header.grid.separator))
    variables, reasons, words = [], dict[str, Mask](), []
    roles = [*(("x", is_date) for is_date in dated), ("y", False), ("sigma", False)]
    for column, (role, is_date) in zip(columns, roles, strict=False):
        values = read_dates(column, day_first, date_format) if is_date else next(numbers)
        values, gaps, unread, codes = find_missing(column, values, is_date, missing)
        kind = "date" if is_date else "number"
        _check_mostly_read(column, kind, values, unread)
        reasons |= codes | {f"{column.name} is not a {kind}": unread}
        reasons[f"{column.name} has no value"] = gaps
        variables.append(Variable(role, column.name, values, is_date))
        words.append(unread)
    if sigma is not None:
        reasons[f"{columns[-1].name} is zero or negative"] = variables[-1].values <= 0

    rows, summed = xs[0].rows, [v.values for v in variables if v.role != "sigma" and not v.is_date]
    labelled = [column for column, unread in zip(columns, words, strict=True) if unread.any()]
    totals = summaries(rows, others + labelled, summed, account(rows, reasons)[0], summary_rows)
    usable, left_out = account(rows, {REASON: totals} | reasons)
    if not usable.any():
        raise TableError(f"No row can be used:\n{describe(left_out | misfits)}")
    check_one_table(columns, np.all(words, axis=0), usable)
    if dated[0] and isinstance(x, str | int):
        _check_no_times_beside(x, variables[0].values[usable], others)
    variables = [variable._replace(values=variable.values[usable]) for variable in variables]
    table = Table(file.name, variables, rows[usable], left_out | misfits)
    print(table)
    return table


def _predictors(columns: list[Column], date_format: str | None) -> tuple[list[Column], list[bool]]:
    """The columns, with a time joined to the date before it, and which of them hold dates."""
    dated = [holds_dates(column) for column in columns]
    dated[0] |= date_format is not None and not any(dated)
    if not (dated[0] and len(columns) > 1 and holds_times(columns[1])):
        return columns, dated
    date, time, *rest = columns
    clocks = [clock.replace("1 day, 0:00:00", "24:00") for clock in time.text]  # As Excel has it.
    days = [re.sub("[ T]0?0:00[:.0]*$", "", day) for day in date.text]
    text = [f"{day} {clock}" if clock else "" for day, clock in zip(days, clocks, strict=True)]
    joined = Column.of_text(f"{date.name} {time.name}", date.rows, text)
    return [joined, *rest], [True, *dated[2:]]


def _check_mostly_read(column: Column, kind: str, values: Floats, words: Mask) -> None:
    if words.sum() > np.isfinite(values).sum():
        advice = "choose another column, or leave only the number in each cell"
        if kind == "date" or holds_times(column):
            advice = "pass their layout, as in date_format='%d %b %Y' or '%H:%M'"
        typical = words & (words.cumsum() > words.sum() // 2)
        column.refuse(typical, f"and most others cannot be read as {kind}s: {advice}")


def _check_no_times_beside(x: str | int, days: Floats, others: list[Column]) -> None:
    if (days == np.floor(days)).all() and len(np.unique(days)) < len(days):
        for time in filter(holds_times, others):
            raise TableError(
                f"Rows share a date, and column {time.name!r} has their times: choose "
                f"x={[x, time.name]} to join the two, or x={[x]} for the date alone."
            )
