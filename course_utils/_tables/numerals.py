"""Read numbers written with a decimal point or a decimal comma, never guessing which."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from .column import Column
from .table import Floats

Readings = dict[str, Floats]  # With each decimal mark. NaN where a cell cannot be read so.
OTHER = {".": ",", ",": "."}
LOOKALIKES = str.maketrans(
    "−–’\xa0\u202f\u2009\u200b０１２３４５６７８９．－％￥", "--'    0123456789.-%¥"
)
CURRENCY = re.compile(r"[$€£¥] ?| ?[$€£¥%]$")
WAY_OUT = "correct one, or pass decimal= to leave out one kind"
ACCOUNTANTS_NEGATIVE = r"^[$€£¥ ]*\([$€£¥ ]*[0-9][0-9.,' %$€£¥]*\)[ €]*$|^[0-9][0-9., ]*-$"


def read_numbers(columns: list[Column], decimal: str | None, separator: str) -> list[Floats]:
    """NaN where a cell is not a number. A column that shows no mark takes its neighbours'."""
    columns = [Column.of_text(c.name, c.rows, c.text) if c.is_date else c for c in columns]
    typed = [column[np.isnan(column.numbers)] for column in columns]
    both = [_both_readings(column, separator) for column in typed]
    proven = [decimal or _proven_mark(*each) for each in zip(typed, both, strict=True)]
    marks = set(proven) - {None}
    shared = marks.pop() if len(marks) == 1 else None
    usual = "." if separator in (",", " ") else None  # There, 1.234 is a little over one.
    values = [column.numbers.copy() for column in columns]
    for numbers, column, readings, own in zip(values, typed, both, proven, strict=True):
        read = readings[decimal] if decimal else _choose(column, readings, own, shared, usual)
        numbers[np.isnan(numbers)] = read
    return values


def _both_readings(column: Column, separator: str) -> Readings:
    # Each different cell is read once, and cited by the first row that has it.
    codes, distinct = pd.factorize(np.array(column.text, object))
    text = [cell if cell.isascii() else cell.translate(LOOKALIKES).strip() for cell in distinct]
    column = replace(column[~pd.Index(codes).duplicated()], cells=np.array(text, object))
    # To leave these out would bias the fit.
    problem = "may be a negative number: write it with a minus sign first"
    column.refuse(column.matches(ACCOUNTANTS_NEGATIVE), problem)
    bare = [CURRENCY.sub("", cell) for cell in text]
    point, comma = _reading(bare, "."), _reading(bare, ",")
    if separator == ",":  # Nobody writes "$22,085" there for twenty-two dollars.
        comma[column.matches("^-?[$£¥].*,[0-9]{3}$")] = np.nan
    percent, nonzero = column.matches("%$"), np.abs(np.fmax(point, comma)) > 0
    if (nonzero & percent).any():
        problem = f"has no % sign, but {column.cite(nonzero & percent)} has"
        column.refuse(nonzero & ~percent, f"{problem}: write them all one way")
    scale = np.where(percent, 100, 1)
    return {".": (point / scale)[codes], ",": (comma / scale)[codes]}


def _reading(text: list[str], mark: str) -> Floats:
    """Any sign but the mark must stand between groups of three digits."""
    whole = rf"[-+]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{OTHER[mark]}' ]\d{{3}})+)"
    is_number = re.compile(rf"{whole}([{mark}]\d*)?([eE][-+]?\d+)?").fullmatch
    digits = "\n".join(cell if is_number(cell) else "nan" for cell in text)
    return np.array(digits.translate(str.maketrans(mark, ".", f"{OTHER[mark]}' ")).split(), float)


def _proven_mark(column: Column, readings: Readings) -> str | None:
    """The mark of the numbers that can be read in only one way."""
    point, comma = (~np.isnan(readings[a]) & np.isnan(readings[b]) for a, b in OTHER.items())
    if comma.any():
        problem = f"and {column.cite(comma)} have different decimal marks"
        column.refuse(point, f"{problem}: {WAY_OUT}")
    return "." if point.any() else "," if comma.any() else None


def _choose(
    column: Column, readings: Readings, own: str | None, shared: str | None, usual: str | None
) -> Floats:
    """One of the readings, unless a cell such as 1,234 is left in doubt."""
    mark = own or shared or usual
    numbers = readings[mark or "."]
    either = (readings["."] < readings[","]) | (readings["."] > readings[","])
    for sign in [sign for sign in ",." if either.any() and not sign == usual == mark]:
        written = np.array([type(cell) is str and sign in cell for cell in column.cells])
        if own:  # 4.125 below 3,5 may be a slip, unless another number shows what the point does.
            settled = bool((written & ~either & ~np.isnan(numbers)).any())
        else:  # The neighbours' 0,5 does not make a decimal of the 1,500 that follows 300.
            largest = np.nanargmax(np.abs(numbers))
            settled = bool(shared) and sign != usual and (sign != mark or either[largest])
        if not settled:
            way_out = f"decimal={sign!r} for the decimal, or decimal={OTHER[sign]!r} for the other"
            column.refuse(written & either, f"could be a decimal or a whole number: pass {way_out}")
    return numbers
