"""Cut the rows below the header into columns. pandas reads a text, and calamine a workbook."""

import io
from collections.abc import Iterable
from itertools import islice

import numpy as np
from pandas.api.types import infer_dtype

from .column import Cells, Column
from .errors import TableError
from .files import END, Row, split
from .header import Header, is_value, tidy
from .table import Floats, Reasons, to_days
from .text import read_text

LABEL_COLUMNS = 20
TOP_ROWS = 100  # Of a text, these stay as they were typed, and so show how numbers are written.


def read_body(
    header: Header, positions: list[int], decimal: str | None, as_text: list[int]
) -> tuple[dict[int, Column], Reasons]:
    """These columns and those that may hold labels, and the rows that do not fit the header."""
    if decimal not in (None, ".", ","):
        raise TableError(f"decimal must be '.', ',' or None, not {decimal!r}.")
    grid, width = header.grid, len(header.names)
    places = sorted({*positions, *range(min(LABEL_COLUMNS, width))})
    stream, sign = io.BytesIO(grid.utf8), grid.separator
    top = list(islice(split(stream, sign), header.row + TOP_ROWS) if sign else grid.rows())
    tops = {p: [row[p] if p < len(row) else "" for row in top[header.row :]] for p in places}
    rest = grid.utf8[stream.tell() :]
    is_full = _is_full(rest, sign.encode(), width)
    misfits = _misfits(header, top if is_full else grid.rows())
    contents = {p: _sort_out(np.array(cells, object)) for p, cells in tops.items()}
    below = read_text(rest, sign, width, tops, decimal, as_text, is_full) if rest else {}
    for p, part in below.items():
        (numbers, cells), (more_numbers, more_cells) = contents[p], _sort_out(part)
        contents[p] = np.append(numbers, more_numbers), np.append(cells, more_cells)
    bare = np.logical_and.reduce([np.isnan(numbers) for numbers, _ in contents.values()])
    if is_full and rest and bare[TOP_ROWS:].any():  # A row with no number may be a blank one.
        misfits = _misfits(header, grid.rows())
    rows = np.arange(len(bare)) + header.row + 1
    fits = ~np.isin(rows, [row for listed in misfits.values() for row in listed])
    misfits.pop("blank", None)
    if sum(map(len, misfits.values())) > fits.sum():
        raise TableError(
            f"Most rows do not line up with the {len(header.names)} names in row {header.row}: "
            "give each column one name, and save decimal commas with semicolons between cells."
        )
    if not fits.any():
        raise TableError(f"There are no rows below the column names in row {header.row}.")
    columns = {}
    for p, content in contents.items():
        is_date = p in below and below[p].dtype.kind == "M"
        column = Column(tidy(header.names[p]) or f"column {p}", rows, *content, is_date)
        columns[p] = column if fits.all() else column[fits]
    return columns, misfits


def _is_full(text: bytes, sign: bytes, width: int) -> bool:
    """A quick proof that no row is short or long: every line has the same separators."""
    line = sign * (width - 1) + b"\n"
    signs = text.translate(None, bytes(set(range(256)) - set(sign + b'"\n'))).replace(b'""', b"")
    has_runs = sign == b" " and b"  " in b" " + text.replace(b"\n", b" ")  # They count as one.
    return signs == line * (len(signs) // len(line)) and not has_runs


def _misfits(header: Header, rows: Iterable[Row]) -> Reasons:
    """The rows that are blank, short or long. pandas would pad or cut them without a word."""
    width, sign, quoted = len(header.names), header.grid.separator, b'"' in header.grid.utf8
    # A row may stop short of a column of notes, but not of a column of numbers.
    top = header.below[:9]
    numeric = [p for p in range(width) if 2 * sum(is_value(row, p) for row in top) > len(top)]
    # Where empty last cells are written out, a cell too many or too few hides behind them.
    padded = sum(len(row) == width and not row[-1] for row in header.below)
    exact = padded > sum(len(row) != width for row in header.below)
    shortest = width if sign == " " or exact else 1 + max(numeric, default=0)
    misfits = Reasons()
    for number, row in enumerate(islice(rows, header.row, None), header.row + 1):
        if quoted and "\n" in (text := sign.join(row)):
            lines = (line.split(sign) for line in text.split("\n"))
            like_data = sum(all(is_value(line, p) for p in numeric or [0]) for line in lines)
            if like_data > 1 or text.endswith(END):
                raise TableError(f'A quotation mark (") in row {number} is not closed: close it.')
        if len(row) == width and row[0]:
            continue
        if not any(map(tidy, row)):
            misfits.setdefault("blank", []).append(number)
        elif len(row) < shortest or any(map(tidy, row[width:])) or (exact and row[width:]):
            reason = f"{'fewer' if len(row) < width else 'more'} cells than the header"
            misfits.setdefault(reason, []).append(number)
    return misfits


def _sort_out(part: Cells) -> tuple[Floats, Cells]:
    """The numbers, with NaN for each other cell; and those other cells."""
    if part.dtype.kind in "iufM":
        numbers = to_days(part) if part.dtype.kind == "M" else part.astype(float, copy=False)
        return numbers, np.full(np.isnan(numbers).sum(), "", object)
    if infer_dtype(part, skipna=False) == "string":
        return np.full(len(part), np.nan), part
    numbers = np.array([cell if type(cell) in (float, int) else np.nan for cell in part], float)
    return numbers, part[np.isnan(numbers)].astype(object)
