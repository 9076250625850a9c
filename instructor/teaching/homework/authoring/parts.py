"""Read the code of a cell: the parts that earn marks separately, and the names that it uses."""

import math
import re
import symtable
from typing import NamedTuple

from nbformat import NotebookNode

from ..intake.notebooks import grade_id

_PART = re.compile(r"### *PART\b(?: +(\d*\.?\d+) *: *(\S.*))?.*")


class Part(NamedTuple):
    name: str  # Empty for the code above the first `### PART`, or for a cell that has none.
    points: float
    code: str  # With blank lines for what came before, so that line numbers are the cell's.


def split_cell(source: str, test: NotebookNode | None) -> list[Part]:
    """Cut the source of a `test` at each line like `### PART 1.5: Uses the weights`."""
    lines, points = source.split("\n"), test.metadata.nbgrader.points if test else 0
    marks = {n: match for n, line in enumerate(lines) if (match := _PART.fullmatch(line))}
    if not (test and marks):
        return [Part("", points, source)]
    parts = [Part("", 0, "\n".join(lines[: min(marks)]))]
    for (start, match), end in zip(marks.items(), [*list(marks)[1:], len(lines)], strict=True):
        if not match[1]:
            raise ValueError(f"in {grade_id(test)}, write '{match[0]}' as '### PART points: name'")
        code = "\n" * start + "\n".join(lines[start:end])
        parts.append(Part(match[2].strip(), float(match[1]), code))
    if not math.isclose(total := sum(part.points for part in parts), points):
        raise ValueError(f"{grade_id(test)}'s parts add up to {total:g} points, not {points:g}")
    return parts


def global_names(source: str) -> list[symtable.Symbol]:
    try:
        cell = symtable.symtable(re.sub(r"(?m)^(\s*)[%!].*", r"\1pass", source), "cell", "exec")
    except SyntaxError:
        return []
    tables = [cell, *cell.get_children()]
    return [symbol for table in tables for symbol in table.get_symbols() if symbol.is_global()]
