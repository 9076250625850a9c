"""From a file to a DataFrame of all its columns."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from .._numerics.inputs import Mask
from .body import read_body
from .column import Column
from .dates import holds_dates, read_dates
from .errors import TableError
from .files import Grid, read_grids
from .gaps import Missing, Reading, check_one_table, find_missing, given_codes
from .header import NO_VALUE, find_header, tidy
from .numerals import read_numbers
from .summaries import REASON, summaries
from .table import Floats, account, count_rows, describe

NUMBER = re.compile(r"\W*\d[\d.,'’\s]*([eE]\W?\d+)?\W*")
IDENTIFIER = r"(?:0\d+|\+\d{9,}|-?\d{16,})"  # 007, a telephone number, or too long a number.
NO_TEXT = ["na", "n/a", "#n/a", "nan", "null"]  # "None" and "-" may well be categories.


def load_table(
    path: str | os.PathLike[str],
    *,
    missing: Missing = None,
    summary_rows: Sequence[int] | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    date_format: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file, each column as numbers, dates or text. A gap becomes NaN.

    The index holds the file's row numbers. Prints the table's size, and anything that was left
    out. The options are those of `load_xy`.
    """
    file = Path(path).expanduser()
    header, positions = find_header(read_grids(file, sheet, encoding), [])
    as_text = positions if date_format or _may_hold_identifiers(header.grid) else []
    every, misfits = read_body(header, positions, decimal, as_text)
    if misfits and not any(header.names):  # The true names may be among those that do not fit.
        raise TableError(
            f"The rows do not line up, and none names the columns:\n{describe(misfits)}\n"
            "If cells hold spaces, save the file with commas or tabs between the cells."
        )
    columns = [c for c in every.values() if not c.name.startswith("column ") or any(c.text)]
    for name, count in Counter(column.name for column in columns).most_common(1):
        if count > 1:
            raise TableError(f"{count} columns are each called {name!r}: rename all but one.")
    dated = [column for column in columns if column.is_date or holds_dates(column)]
    numeric = [c for c in columns if c not in dated and _holds_numbers(c, missing)]
    identifiers = {c: where for c in numeric if (where := _identifiers(c)).any()}
    numeric = [column for column in numeric if column not in identifiers]
    values = read_numbers(numeric, decimal, header.grid.separator)
    values += [read_dates(column, day_first, date_format) for column in dated]
    read = {
        c: find_missing(c, v, c in dated, missing)
        for c, v in zip(numeric + dated, values, strict=True)
    }

    rows, remarks = columns[0].rows, _remarks(columns, read)
    totals = summaries(rows, columns, [read[c].values for c in numeric], ~remarks, summary_rows)
    keep, left_out = account(rows, {REASON: totals, "a remark with no number": remarks})
    notes = {f"left out, {reason}": listed for reason, listed in (left_out | misfits).items()}
    for column, where in identifiers.items():
        notes[f"{column.name} stays text, to keep every digit"] = rows[where].tolist()
    series = {}
    for column in columns:
        if column in read and (stray := read[column].words & keep).any():
            example = tidy(column[stray].text[0])[:60]
            note = f"{column.name} stays text, unless you pass missing=[{example!r}]"
            notes[note] = rows[stray].tolist()
            del read[column]
        if column in read:
            notes |= account(rows, read[column].codes)[1]
            kept = read[column].values[keep]
            series[column.name] = _dates(kept) if column in dated else pd.Series(kept)
        else:
            series[column.name] = _text(column, keep, missing)
    frame = pd.DataFrame(series).set_axis(pd.Index(rows[keep], name="row")).dropna(how="all")
    frame = frame.astype({name: np.int64 for name in frame if _is_whole(frame[name].to_numpy())})
    size = f"{count_rows(len(frame))}, {len(series)} columns"
    print(f"{file.name}: {size}\n{describe(notes)}".strip())
    return frame


def _may_hold_identifiers(grid: Grid) -> bool:
    """If so, every cell must be read as it is written."""
    edge = f'["\n{grid.separator}]'
    return bool(re.search(f"{edge} *{IDENTIFIER} *{edge}".encode(), grid.utf8))


def _remarks(columns: list[Column], read: dict[Column, Reading]) -> Mask:
    """Rows with no number that are units, a repeated header, or a footnote."""
    rows = columns[0].rows
    bare = np.logical_and.reduce([np.isnan(reading.values) for reading in read.values()])
    if len(read) < 2 or bare.all() or not bare.any():
        return np.zeros(len(rows), bool)
    words = np.array([reading.words for reading in read.values()])
    check_one_table(list(read), np.logical_and.reduce(words), ~bare)
    first, last = np.flatnonzero(~bare)[[0, -1]]
    cells = list(zip(*(column[bare].text for column in columns), strict=True))
    units = cells[:first] if first <= 2 else []  # More such rows are data.
    headings = {tuple(column.name for column in columns), *units}
    remarks = bare & words.any(axis=0)
    remarks[bare] &= [row in headings or sum(map(bool, row)) == 1 for row in cells]
    blank_rows_above = rows - np.arange(len(rows))
    return remarks | (bare & (blank_rows_above > blank_rows_above[last]))


def _holds_numbers(column: Column, missing: Missing) -> bool:
    if 2 * len(column.cells) <= len(column.rows):  # The reader has converted most of it.
        return True
    gaps = {*NO_VALUE, *given_codes(missing)}
    top = column[~np.isin(column.rows, column.typed_rows[column.cells == ""])][:1000]
    cells = [cell for cell in top.text if cell.lower() not in gaps]
    return 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in cells) >= len(cells)


def _identifiers(column: Column) -> Mask:
    """The cells that would lose a digit or a sign as numbers."""
    where = np.isnan(column.numbers)
    where[where] = column[where].matches(f"^{IDENTIFIER}$")
    return where


def _dates(days: Floats) -> pd.Series:
    return pd.Series(np.rint(days * 86_400_000).astype("datetime64[ms]"))


def _is_whole(values: Floats) -> bool:
    return values.dtype == float and bool(((values % 1 == 0) & (np.abs(values) < 2**53)).all())


def _text(column: Column, keep: Mask, missing: Missing) -> pd.Series:
    gaps = {"", *(NO_TEXT if missing is None else given_codes(missing))}
    text = pd.Series(column.text)[keep].reset_index(drop=True)
    return text.mask(text.isin([cell for cell in text.unique() if cell.lower() in gaps]))
