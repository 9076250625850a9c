"""`load_xy` and `load_table` beside pandas, which is told each file's layout and checks nothing."""

import contextlib
import csv
import io
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd

from course_utils import load_table, load_xy
from instructor.benchmarks.report import best_time, duration, header, row, versus


def measurements(rows):
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "x": rng.uniform(0, 100, rows).round(4),
            "y": rng.normal(0, 50, rows).round(4),
            "sigma": rng.uniform(0.5, 2, rows).round(2),
            "site": rng.choice(["Nice", "Orléans"], rows),
        }
    )


def iso_dates(frame, path):
    frame.assign(x=pd.date_range("2020", periods=len(frame), freq="min")).to_csv(path, index=False)
    return partial(pd.read_csv, path, parse_dates=["x"])


def messy(frame, path):
    """A title, Windows-1252, semicolons, decimal commas, day-first dates and gaps."""
    layout = "%d.%m.%Y %H:%M"
    when = pd.date_range("2020-01-20", periods=len(frame), freq="min").strftime(layout)
    frame = frame.assign(x=when, y=frame.y.mask(frame.index % 50 == 7))
    text = frame.to_csv(sep=";", decimal=",", index=False)
    path.write_bytes(("Relevés\n\n" + text).encode("cp1252"))
    options = {"sep": ";", "decimal": ",", "skiprows": 2, "encoding": "cp1252"}
    return partial(pd.read_csv, path, parse_dates=["x"], date_format=layout, **options)


def workbook(frame, path):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(list(frame))
    for cells in frame.itertuples(index=False):
        sheet.append(cells)
    book.save(path)
    return partial(pd.read_excel, path, engine="calamine")


def plain(**options):
    def write(frame, path):
        frame.to_csv(path, index=False, **options)
        return partial(pd.read_csv, path, sep=options.get("sep", ","))

    return write


def with_units(frame, path):
    names, rows = frame.to_csv(index=False).split("\n", 1)
    path.write_text(f"{names}\ns,m,m,\n\n{rows}", "utf-8")
    return partial(pd.read_csv, path, skiprows=[1])


def wide(frame, path):
    names, *lines = frame.to_csv(index=False).splitlines()
    rows = [",".join([*(f"c{n}" for n in range(9_996)), names])]
    path.write_text("\n".join(rows + ["0.1234," * 9_996 + line for line in lines]), "utf-8")
    return partial(pd.read_csv, path, usecols=["x", "y", "sigma"])


CASES = [
    ("clean CSV", plain(), "csv", [1000, 30_000, 1_000_000]),
    ("tabs, with text in quotes", plain(sep="\t", quoting=csv.QUOTE_NONNUMERIC), "tsv", [200_000]),
    ("CSV with a row of units and a blank line", with_units, "csv", [200_000]),
    ("CSV with ISO dates", iso_dates, "csv", [1000, 200_000]),
    ("messy CSV", messy, "csv", [1000, 200_000]),
    ("CSV of 10,000 columns", wide, "csv", [500]),
    ("xlsx", workbook, "xlsx", [1000, 30_000]),
]


def quietly(load, *arguments):
    with contextlib.redirect_stdout(io.StringIO()):
        return load(*arguments)


def main():
    header("file", "rows", "`load_xy`", "pandas", "`load_table`")
    with tempfile.TemporaryDirectory() as folder:
        for name, write, suffix, sizes in CASES:
            for rows in sizes:
                path = Path(folder, f"table.{suffix}")
                peer = write(measurements(rows), path)
                load = partial(quietly, load_xy, path, "x", "y", "sigma")
                np.testing.assert_allclose(load().y, peer().y.dropna())
                ours, whole = best_time(load), best_time(partial(quietly, load_table, path), 0)
                row(
                    name,
                    f"{rows:,}",
                    duration(ours),
                    versus(best_time(peer), ours),
                    duration(whole),
                )


if __name__ == "__main__":
    main()
