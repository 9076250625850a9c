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
from .table import Floats, Rows

Cells = NDArray[Any]  # Text, and whatever else a workbook holds.


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    rows: Rows
    numbers: Floats  # Those that the reader has converted. NaN for any other cell.
    cells: Cells  # Those other cells, in order.

    @cached_property
    def typed_rows(self) -> Rows:
        """The row of each of `cells`."""
        return self.rows[np.isnan(self.numbers)]

    def __getitem__(self, where: Mask | slice) -> "Column":
        rows, numbers = self.rows[where], self.numbers[where]
        cells = self.cells[self.typed_rows.searchsorted(rows[np.isnan(numbers)])]
        return Column(self.name, rows, numbers, cells)

    @cached_property
    def text(self) -> list[str]:
        cells, typed = np.empty(len(self.rows), object), np.isnan(self.numbers)
        cells[typed], cells[~typed] = self.cells, self.numbers[~typed]
        return [cell.strip() if type(cell) is str else tidy(cell) for cell in cells.tolist()]

    def matches(self, pattern: str) -> Mask:
        return np.fromiter(map(bool, map(re.compile(pattern).search, self.text)), bool)

    def cite(self, where: Mask) -> str:
        """The first of these cells, and its row."""
        return f"{tidy(self[where].text[0])[:60]!r} in row {self.rows[where.argmax()]}"

    def refuse(self, where: Mask, problem: str) -> None:
        """Stop at the first of these cells, if there are any."""
        if where.any():
            raise TableError(f"In column {self.name!r}, {self.cite(where)} {problem}.")
