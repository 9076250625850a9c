"""A column of cells, from a text or a workbook alike."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._numerics.inputs import Mask
from .errors import TableError
from .header import tidy
from .table import Floats, Rows, iso_dates

Cells = NDArray[Any]  # Text, and whatever else a workbook holds.


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    rows: Rows
    numbers: Floats  # Those that the reader has converted. NaN for any other cell.
    cells: Cells  # Those other cells, in order.
    is_date: bool = False  # Whether the numbers are days since 1970-01-01.

    @cached_property
    def typed_rows(self) -> Rows:
        """The row of each of `cells`."""
        return self.rows[np.isnan(self.numbers)]

    def __getitem__(self, where: Mask | slice) -> "Column":
        rows, numbers = self.rows[where], self.numbers[where]
        cells = self.cells[self.typed_rows.searchsorted(rows[np.isnan(numbers)])]
        return Column(self.name, rows, numbers, cells, self.is_date)

    @cached_property
    def text(self) -> list[str]:
        cells, typed = np.empty(len(self.rows), object), np.isnan(self.numbers)
        numbers = self.numbers[~typed]
        cells[typed], cells[~typed] = self.cells, iso_dates(numbers) if self.is_date else numbers
        return [cell.strip() if type(cell) is str else tidy(cell) for cell in cells.tolist()]

    @classmethod
    def of_text(cls, name: str, rows: Rows, text: list[str]) -> "Column":
        return cls(name, rows, np.full(len(rows), np.nan), np.array(text, object))

    def matches(self, pattern: str) -> Mask:
        return np.fromiter(map(bool, map(re.compile(pattern).search, self.text)), bool)

    def cite(self, where: Mask) -> str:
        """The first of these cells, and its row."""
        return f"{tidy(self[where].text[0])[:60]!r} in row {self.rows[where.argmax()]}"

    def refuse(self, where: Mask, problem: str) -> None:
        """Stop at the first of these cells, if there are any."""
        if where.any():
            raise TableError(f"In column {self.name!r}, {self.cite(where)} {problem}.")
