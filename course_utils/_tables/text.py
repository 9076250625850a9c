"""Read the long part of a text with pandas. It converts only the numbers that are beyond doubt."""

import re
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from .column import Cells
from .dates import DATE
from .errors import TableError

# Before 3.1, pandas rounds the last digit of a number unless it is asked not to.
EXACT: dict[str, Any] = {"float_precision": "round_trip"} if pd.__version__ < "3.1" else {}
ISO = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?)?")
GAPS = ["", "NA", "NaN", "nan"]


def read_text(
    text: bytes,
    sign: str,
    width: int,
    tops: dict[int, list[str]],
    decimal: str | None,
    as_text: list[int],
    is_full: bool,
) -> dict[int, Cells]:
    """The columns in `tops`, which holds the cells above `text`. Those say what to convert."""
    shown = {p: _shown_mark(top) for p, top in tops.items()}
    usual = "." if sign in ", " else None
    mark = decimal or min(filter(None, shown.values()), default=usual)  # A comma before a point.
    plain = [
        p
        for p, top in tops.items()
        if (decimal or mark == (shown[p] or usual or "") or not re.search("[.,]", "".join(top)))
        and not any(map(DATE.search, top[-3:]))
        and re.search(r"\d", "".join(top))
        and "%" not in "".join(top)
        and p not in as_text
    ]
    dated = [p for p in tops if p not in as_text and all(map(ISO.fullmatch, tops[p][-3:]))]
    # pandas reads on all cores only from a file, and only if it keeps every column.
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):  # Mixed types.
        with (path := Path(folder, "rows")).open("wb") as file:
            file.writelines([f"{sign.join(map(str, range(width)))}\n".encode(), text])
        try:
            frame = pd.read_csv(
                path,
                sep=sign,
                usecols=None if is_full and len(tops) == width else [*tops],
                index_col=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                decimal=mark if mark and mark != sign else "\a",  # A sign that no number has.
                dtype={str(p): object for p in tops if p not in plain + dated},
                parse_dates=[str(p) for p in dated],
                date_format="ISO8601",
                na_values={str(p): GAPS for p in plain},
                keep_default_na=False,
                **EXACT,
            )
        except pd.errors.ParserError as error:
            raise TableError(f'A quotation mark (") is not closed: close it. ({error})') from None
    columns = {p: np.asarray(frame[str(p)]) for p in tops}
    return {p: _real_dates(c, text) if c.dtype.kind == "M" else c for p, c in columns.items()}


def _real_dates(moments: Cells, text: bytes) -> Cells:
    """pandas makes a date of 9999 and of "now". Such a day is nowhere in the text."""
    days = moments.astype("datetime64[D]")
    near_today = np.abs(days - np.datetime64("today")) <= np.timedelta64(1, "D")
    doubtful = np.unique(days[near_today | (moments == days.astype("datetime64[Y]"))])
    false = [day for day in doubtful if str(day).encode() not in text]
    return np.where(np.isin(days, false), np.datetime64("NaT"), moments) if false else moments


def _shown_mark(top: list[str]) -> str | None:
    """The sign in the first number where it cannot be marking thousands."""
    clear = r"(?m)^-?(?:\d+([.,])(?:\d\d?|\d{4,})([eE].*)?|0([.,])\d+)$"
    match = re.search(clear, "\n".join(top))
    return match[1] or match[3] if match else None
