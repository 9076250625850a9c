"""Find the cells that hold no value: gaps, stray words, and codes such as -999."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._numerics.inputs import Mask
from .column import Column
from .header import NO_VALUE, tidy
from .table import Floats

Missing = float | str | Sequence[float | str] | None
NINES = [99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 9999.99, 99999, 999999, 9999999]
CODES = [*NINES, *(-code for code in NINES), -99, -32768, -1e30, 9.96921e36]


def given_codes(missing: Missing) -> list[str]:
    return [] if missing is None else [str(code).lower() for code in np.ravel([missing])]


class Reading(NamedTuple):
    """A column's values, NaN where there is none, and why."""

    values: Floats
    gaps: Mask
    words: Mask  # The cells that are neither a value nor a gap.
    codes: dict[str, Mask]


def find_missing(column: Column, values: Floats, is_date: bool, missing: Missing) -> Reading:
    unread, spellings = ~np.isfinite(values), {*NO_VALUE, *given_codes(missing)}
    gaps = unread.copy()
    gaps[unread] = [tidy(cell).lower() in spellings for cell in column[unread].text]
    if is_date:
        found = []
    elif missing is None:
        found = _usual_codes(column, values)
    else:
        found = pd.to_numeric(pd.Series(given_codes(missing)), errors="coerce").dropna().tolist()
    codes = {f"{column.name} is {code:.10g}, a code for no value": values == code for code in found}
    for cells in codes.values():
        values = np.where(cells, np.nan, values)
    return Reading(values, gaps, unread & ~gaps, codes)


def _usual_codes(column: Column, values: Floats) -> list[float]:
    """A usual code is one if it lies far beyond the rest. If it only stands out, the user says."""
    large = values.compress((values >= 99) | (values <= -99))
    present = [code for code in CODES if code in large]
    if 99 in large and not ((values > 50) & ~np.isin(values, [99, *present])).any():
        present.append(99)  # A survey's code on a short scale, but a usual mark out of 100.
    if not present:
        return []
    rest = values[np.isfinite(values) & ~np.isin(values, present)]
    repeats = np.unique(large[~np.isin(large, present)], return_counts=True)[1].max(initial=1)
    found = []
    for code in present if len(rest) else []:
        beyond = max(code - rest.max(), rest.min() - code)
        steps = np.diff(np.unique(rest)) if beyond > np.abs(rest).max() else np.array([])
        if len(steps) > 1 and beyond > 100 * steps.max():
            found.append(code)
        elif beyond > 0.05 * abs(code) or (large == code).sum() > 4 * repeats:
            listed = ", ".join(f"{each:.10g}" for each in present)
            way_out = f"missing=[{listed}] if it is a code, or missing=[] to keep every number"
            column.refuse(values == code, f"could be a code for no value: pass {way_out}")
    return found


def check_one_table(columns: list[Column], headings: Mask, data: Mask) -> None:
    """Below other column names, or the same in another order, the numbers are something else."""
    x, first, last = columns[0], data.argmax(), len(data) - data[::-1].argmax()
    seen = {own := tuple(column.name.lower() for column in columns)}
    for i in np.flatnonzero(headings[:last]).tolist():
        names = tuple(column[i : i + 1].text[0].lower() for column in columns)
        apart = x.rows[i] - x.rows[i - 1] > 1 or (not data[i - 1] and len({*names}) > 1)
        if i < first:
            seen.add(names)  # Units, which a repeated header repeats too.
        elif names not in seen and (apart or {*names} & {*own}):
            x.refuse(x.rows == x.rows[i], "seems to begin a second table: move it elsewhere")
