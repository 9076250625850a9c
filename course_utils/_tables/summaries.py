"""Find the rows that sum up the others. A label is only a reason to check a row's numbers."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from .._numerics.inputs import Mask
from .column import Column
from .errors import TableError
from .table import Floats, Rows

REASON = "a total or other summary"
LABELS = {  # By pandas' name for the statistic.
    "sum": "total totals totale totales subtotal totaal sum summe gesamt somme suma",
    "mean": "mean avg average mittelwert moyenne",
    "std": "sd std stdev dev deviation",
    "median": "median",
    "min": "min minimum",
    "max": "max maximum",
    "count": "count",
}
STATISTIC = {word: name for name, words in LABELS.items() for word in words.split()}
LABEL = re.compile(rf"\b({'|'.join(STATISTIC)})\b")
FEWEST_SUMMED = 4  # Fewer add up by chance, as 0 + 1 + 2 = 3 does.


def summaries(
    rows: Rows,
    columns: list[Column],
    numbers: list[Floats],
    usable: Mask,
    given: Sequence[int] | None,
) -> Mask:
    """The rows whose numbers sum up other rows. Stops at any other row that may."""
    if given is not None:
        return np.isin(rows, given)
    found, unclear = np.zeros((2, len(rows)), bool)
    labels = _labels(columns)
    if numbers and 0 < len(labels) < len(rows):
        found[labels.index], unclear[labels.index] = _judge(labels, np.column_stack(numbers))
    if len(numbers) > 1 and (data := usable & ~found & ~unclear).any():
        sums = np.logical_and.reduce([_is_sum_of_others(values, data) for values in numbers])
        last = len(data) - 1 - data[::-1].argmax()
        found[last], sums[last] = sums[last], False
        unclear |= sums
    if (unclear := unclear & usable).any():
        first, listed = unclear.argmax(), rows[unclear | (found & usable)].tolist()
        sign = f"is labelled {labels.text[first]!r}" if first in labels.index else "sums the others"
        raise TableError(
            f"Row {rows[first]} {sign}, and could be a summary or data: pass "
            f"summary_rows={listed} to leave out (add any subtotals), or summary_rows=[] to keep."
        )
    return found


def _is_sum_of_others(values: Floats, data: Mask) -> Mask:
    counted = data & (values != 0) & np.isfinite(values)
    if np.count_nonzero(counted) <= FEWEST_SUMMED:
        return np.zeros_like(counted)
    half = values.sum(where=counted) / 2
    return counted & (values >= half - 1e-9 * abs(half)) & (values <= half + 1e-9 * abs(half))


def _labels(columns: list[Column]) -> pd.DataFrame:
    """The text and the statistic of each row's label, indexed by the row's position."""
    found: dict[int, tuple[str, str]] = {}
    for column in columns:
        distinct = set(column.cells)
        everything = "\n".join(map(str, distinct)).lower()
        if any(word in everything for word in STATISTIC):  # Far quicker than the search.
            hits = {cell: hit[1] for cell in distinct if (hit := LABEL.search(str(cell).lower()))}
            places = column.rows.searchsorted(column.typed_rows).tolist()
            cells = zip(places, column.cells, strict=True)
            found |= {i: (cell.strip(), STATISTIC[hits[cell]]) for i, cell in cells if cell in hits}
    return pd.DataFrame(found.values(), list(found), ["text", "statistic"])


def _judge(labels: pd.DataFrame, numbers: Floats) -> tuple[Mask, Mask]:
    """Which labelled rows are summaries, and which may be. Rows with one label go together."""
    labelled = np.isin(np.arange(len(numbers)), labels.index)
    # Each stretch of rows starts at a label.
    stretch = np.cumsum(np.diff(labelled, prepend=False) & labelled, dtype=int)
    first, last = np.flatnonzero(~labelled)[[0, -1]]
    is_sum, is_mean = (labels.statistic.to_numpy() == name for name in ("sum", "mean"))
    proven, suspect = np.zeros((2, len(labels)), bool)
    above = stretch - labelled.astype(int)
    # The whole table, the rows above, and those below. Only a sum may come before its rows,
    # since the middle one of three ratings is their mean.
    for blocks, follows in [(0 * stretch, labels.index > last), (above, True), (stretch, False)]:
        counts = _compare(numbers, labels, labelled, blocks).groupby(labels.text).transform("sum")
        agreeing, tested = counts.to_numpy().T
        proven |= (agreeing == tested) & (agreeing > 1) & (follows | is_sum)
        suspect |= 3 * agreeing > tested
    if proven.sum() == 1:  # A real row can have the largest numbers, and be called Max.
        proven &= is_sum | is_mean
    at_an_end = (labels.index < first) | (labels.index > last)
    suspect |= at_an_end & (is_sum | is_mean) & ~labels.text.duplicated(keep=False).to_numpy()
    return proven, suspect & ~proven


def _compare(numbers: Floats, labels: pd.DataFrame, labelled: Mask, blocks: Rows) -> pd.DataFrame:
    """How many numbers of each labelled row are that statistic of its block, of how many."""
    values = numbers[labels.index]
    groups = pd.DataFrame(numbers[~labelled]).groupby(blocks[~labelled])
    names = sorted({"min", "max", *labels.statistic})
    of = {name: groups.agg(name).reindex(blocks[labels.index]).to_numpy() for name in names}
    expected = np.select([labels[["statistic"]].to_numpy() == name for name in of], [*of.values()])
    places = np.arange(9)
    last_digit = np.select([values.round(n) == values for n in places], list(10.0**-places), 0)
    rounding = np.minimum(last_digit, 0.05 * (of["max"] - of["min"])) + 1e-9 * np.abs(values)
    # A number that the whole block repeats, such as its year, only says which block it is.
    tested = np.isfinite(values) & ~((of["min"] == values) & (of["max"] == values))
    agreeing = tested & (np.abs(values - expected) <= rounding)
    return pd.DataFrame({"agreeing": agreeing.sum(1), "tested": tested.sum(1)}, labels.index)
