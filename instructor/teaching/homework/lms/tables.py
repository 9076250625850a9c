"""Read a sheet that an LMS or a person saved, and the marks that are typed in one."""

import csv
import re
from pathlib import Path

from ...core import CommandError, read_grids


def read_rows(path: Path) -> list[list[str]]:
    """The rows that are not blank, as text and all of one length. The header comes first."""
    try:
        grids = [grid for grid in read_grids(path) if grid.separator != " "]
        grid = max(grids, key=lambda grid: len(next(filter(any, grid.rows()), ())))
        rows = list(filter(any, ([_text(cell) for cell in row] for row in grid.rows())))
    except (ValueError, csv.Error) as error:
        raise CommandError(f"{path} cannot be read as a sheet: {error}") from error
    if not rows:
        raise CommandError(f"{path} is empty")
    if "\0" in rows[-1][-1]:  # The reader's mark for the end of the file has landed in a cell.
        raise CommandError(f'{path}: a quotation mark (") is not closed. Close or remove it.')
    width = len(rows[0])
    if long := next((row for row in rows if any(row[width:])), None):
        raise CommandError(
            f"{path}: the row that starts with {long[0]} has more cells than there are headings. "
            "Put quotation marks round any cell that holds a comma."
        )
    return [(row + [""] * width)[:width] for row in rows]


def _text(cell: object) -> str:
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()
    return re.sub(r"^'(?=\s*[=+@-])", "", text)  # The mark that keeps text from being a formula.


def read_number(text: str) -> float | None:
    """2.5 or 2,5. Anything else is None, so that no part of it is taken for the whole."""
    return float(text.replace(",", ".")) if re.fullmatch(r"[0-9]*[.,]?[0-9]+", text) else None


def number(points: float) -> float:
    """For showing: 2 and not 2.0, and no rounding error."""
    rounded = round(float(points), 4)
    return int(rounded) if rounded.is_integer() else rounded
