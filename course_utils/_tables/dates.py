"""Read dates as days since 1970-01-01, never guessing between day and month."""

import re
import warnings
from dataclasses import replace
from datetime import date, time

import numpy as np
import pandas as pd

from .column import Column
from .errors import TableError
from .table import Floats, to_days

# Pandas reads the dates. These say which cells to give it, as it would make one of 2025 or "now".
CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9.,]+)?(?i: ?[ap]\.?m\.?)? ?(?:Z|UTC|GMT|[-+][0-9:]{2,5})?"
MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
YEAR_FIRST = r"^\d{4}[-/](0?[1-9]|1[0-2])$|^\d{4}[-/. ](0?[1-9]|1[0-2])[-/. ]\d"
COMPACT = r"^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])($|[ T])"
CLEAR = rf"{YEAR_FIRST}|{COMPACT}|^\d\d?[-/]\d{{4}}$|{MONTH}.*\d{{4}}|\d{{4}}.{MONTH}"
DAY_OR_MONTH_FIRST = r"\b(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4})"
SHORT_YEAR = rf"^(\d\d?[-/. ](\d\d?|{MONTH})|{MONTH})[-/. ]\d\d"
MONTH_DOT_YEAR = r"^(0[1-9]|1[0-2])\.((?:19|20)\d\d)$"
DATE = re.compile(rf"{CLEAR}|{DAY_OR_MONTH_FIRST}|{SHORT_YEAR}\b|{MONTH_DOT_YEAR}")


def sample(column: Column) -> list[str]:
    """Some cells that hold a digit, from all parts of the column."""
    cells = column[:: len(column.rows) // 100 + 1].text
    return [cell for cell in cells if re.search(r"\d", cell)]


def holds_dates(column: Column) -> bool:
    """Years alone are numbers, and so is 10.2024 unless the likes of 09.2024 stand with it."""
    cells = sample(column)
    if sum(bool(DATE.search(cell)) for cell in cells) <= 0.6 * len(cells):
        return False
    seasons = sum(bool(re.fullmatch(r"\d{4}[-/](1[3-9]|[2-9]\d|00)", cell)) for cell in cells)
    return seasons < 2 and not all(re.fullmatch(r"[1-9]\d\.\d+", cell) for cell in cells)


def holds_times(column: Column) -> bool:
    cells = sample(column)
    return sum(bool(re.match(f"{CLOCK}|1 day, ", cell)) for cell in cells) > len(cells) / 2


def read_dates(column: Column, day_first: bool | None, date_format: str | None) -> Floats:
    """NaN where a cell is not a date."""
    if column.is_date:
        days, typed = column.numbers.copy(), np.isnan(column.numbers)
        days[typed] = read_dates(replace(column[typed], is_date=False), day_first, date_format)
        return days
    midnight = column.matches(r"(^|[ T])24:00(:00)?($|[^:])") & ("%H" in (date_format or "%H"))
    text = [
        cell.replace("24:00", "00:00") if is_midnight else cell
        for cell, is_midnight in zip(column.text, midnight, strict=True)
    ]
    if date_format:
        dated = re.search("%[dmbByYjxc]", date_format)
        days = _parse(["" if cell in ("now", "today") else cell for cell in text], date_format)
        stored = column.typed_rows[[isinstance(cell, date | time) for cell in column.cells]]
        if len(stored):  # By a workbook.
            theirs = _parse(text, "ISO8601" if dated else "%H:%M:%S")
            days = np.where(np.isin(column.rows, stored), theirs, days)
        return days + midnight if dated else _past_midnight(days + midnight)
    # A long log has few different dates and few different times, so they are read apart.
    parts = [re.split(f"T?({CLOCK})", cell, maxsplit=1) for cell in text]
    dates = pd.Categorical(["".join(part[::2]).strip(" ,") for part in parts])
    times = pd.Categorical([part[1] if part[1:] else "00:00" for part in parts])
    hours = _parse([f"1970-01-01 {clock}" for clock in times.categories], "mixed")[times.codes]
    return _read_days(column, dates, day_first) + hours + midnight


def _parse(text: list[str], layout: str) -> Floats:
    try:
        with warnings.catch_warnings(action="ignore"):  # About time zones with names.
            moments = pd.to_datetime(np.array(text, object), "coerce", format=layout, utc=True)
    except (ValueError, re.error) as error:
        raise TableError(f"date_format={layout!r} cannot be used: {error}.") from None
    return to_days(moments.tz_localize(None).to_numpy())


def _read_days(column: Column, dates: "pd.Categorical[str]", day_first: bool | None) -> Floats:
    text = [re.sub(MONTH_DOT_YEAR, r"\2-\1", cell) for cell in dates.categories]
    short = np.array([bool(re.search(f"{SHORT_YEAR}$", cell)) for cell in text])
    way_out = "pass its layout, as in date_format='%d/%m/%y', '%m/%d/%y %H:%M' or '%d-%b-%y'"
    column.refuse(short[dates.codes], f"has no four-digit year: {way_out}")
    either = [re.search(f"{DAY_OR_MONTH_FIRST}$", cell) for cell in text]
    figures = ["/".join(match.groups()) if match else "" for match in either]
    dmy, mdy = (_parse(figures, layout)[dates.codes] for layout in ("%d/%m/%Y", "%m/%d/%Y"))
    clear = [
        t if re.search(CLEAR, t) and not re.search(DAY_OR_MONTH_FIRST, t) else "" for t in text
    ]
    stored = [cell for cell in column.cells if isinstance(cell, date)]
    if stored and max(cell.day for cell in stored) <= 12:
        problem = "is text among real dates, whose day and month the spreadsheet may have swapped"
        column.refuse(~np.isnan(np.fmax(dmy, mdy)), f"{problem}: load the CSV that it came from")
    day_first = _day_is_first(column, dmy, mdy) if day_first is None else day_first
    return np.fmax(_parse(clear, "mixed")[dates.codes], dmy if day_first else mdy)


def _day_is_first(column: Column, dmy: Floats, mdy: Floats) -> bool:
    """Two days above 12 settle it. One could be a slip, and settles at most two other dates."""
    day, month = np.isnan(mdy) & ~np.isnan(dmy), np.isnan(dmy) & ~np.isnan(mdy)
    proof, doubtful = day | month, np.abs(dmy - mdy) > 0
    way_out = "pass day_first=True or day_first=False"
    if month.any():
        column.refuse(day, f"has the day first and {column.cite(month)} the month: {way_out}")
    if not proof.any():
        column.refuse(doubtful, f"could have the day or the month first: {way_out}")
    if len(np.unique(np.fmax(dmy, mdy)[proof])) == 1 and len(np.unique(dmy[doubtful])) > 2:
        column.refuse(proof, f"alone tells day from month: correct it, or {way_out}")
    return bool(day.any())


def _past_midnight(times: Floats) -> Floats:
    """Times of day are a log if they run one way, and pass midnight in a step like the others."""
    log = np.unwrap(times[known := ~np.isnan(times)], period=1)
    steps, passing = np.diff(log), np.abs(np.diff(times[known])) > 0.5
    one_way = abs(np.sign(steps).sum()) >= np.count_nonzero(steps) / 2
    longest = min(2 * np.abs(steps[~passing]).max(initial=2 / 24), 8.1 / 24)  # Eight hours at most.
    if one_way and (np.abs(steps[passing]) <= longest).all():
        times[known] = log
    return times
