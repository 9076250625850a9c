"""A file as grids of cells: one for each sheet of a workbook, or each way to split a text."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, takewhile
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from .errors import NoSuchFile, TableError

MAX_ROWS, MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES, MAX_CELLS = 2_000_000, 250, 1000, 30_000_000
END = "\0end"  # Put after a text. It turns up in a cell if a quotation mark was left open.
Row = Sequence[Any]
csv.field_size_limit(MAX_MEGABYTES * 10**6)


@dataclass(frozen=True)
class Grid:
    rows: Callable[[], Iterator[Row]]
    sheet: str = ""
    separator: str = ""
    utf8: bytes = b""


def read_grids(path: Path, sheet: str | None, encoding: str | None) -> list[Grid]:
    if not path.is_file():
        raise NoSuchFile(f"There is no file at {path.absolute()}: put it there, or give its path.")
    _check_size(path.stat().st_size / 1e6, MAX_MEGABYTES, "MB")
    data = path.read_bytes()
    try:
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return _sheets(data, sheet)
        data = _utf8(data, encoding)
    except (CalamineError, BadZipFile, KeyError) as error:
        advice = "save it again as .xlsx or CSV, without a password"
        raise TableError(f"The file cannot be opened as a workbook ({error}): {advice}.") from None
    except (UnicodeError, LookupError) as error:
        raise TableError(f"The file cannot be read with {encoding=} ({error}).") from None
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    data = data if data.endswith(b"\n") else data + b"\n"
    _check_size(int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n"))), MAX_ROWS, "rows")
    signs = [sign for sign in "\t;,| " if sign == "," or data.find(ord(sign), 0, 10**6) >= 0]
    texts = {sign: data.replace(b"\t", b" ") if sign == " " else data for sign in signs}
    return [Grid(partial(_rows, text, sign), "", sign, text) for sign, text in texts.items()]


def split(stream: io.BytesIO, sign: str) -> Iterator[Row]:
    lines: Iterator[str] = map(bytes.decode, stream)
    if sign == " ":
        lines = (line.strip(" \n") + "\n" for line in lines)
    rows = csv.reader(chain(lines, [END]), delimiter=sign, skipinitialspace=True)
    return takewhile([END].__ne__, rows)


def _rows(utf8: bytes, sign: str) -> Iterator[Row]:
    return split(io.BytesIO(utf8), sign)


def _check_size(size: float, limit: int, unit: str) -> None:
    if size > limit:
        advice = "save a copy with only the rows and columns that you need"
        raise TableError(f"The file has {size:,.0f} {unit} and the limit is {limit:,}: {advice}.")


def _utf8(data: bytes, encoding: str | None) -> bytes:
    if encoding:
        return data.decode(encoding).lstrip("\ufeff").encode()
    if data.isascii():
        return data
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"])  # Or as a BOM says.
    return text.markup if text.original_encoding == "utf-8" else str(text.unicode_markup).encode()


def _sheets(data: bytes, sheet: str | None) -> list[Grid]:
    if data.startswith(b"PK"):
        _check_extent(ZipFile(io.BytesIO(data)))
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    if sheet is not None:
        names = [n for n in book.sheet_names if n.strip().lower() == str(sheet).strip().lower()]
    if not names:
        raise TableError(f"There is no sheet {sheet!r}: the sheets are {book.sheet_names}.")
    with warnings.catch_warnings(action="ignore"):  # About merged cells.
        sheets = map(book.get_sheet_by_name, names)
        return [Grid(s.to_python(skip_empty_area=False).__iter__, s.name) for s in sheets]


def _check_extent(archive: ZipFile) -> None:
    """Calamine sets memory aside for every cell up to the farthest one that is filled."""
    unpacked = sum(part.file_size for part in archive.filelist)
    _check_size(unpacked / 1e6, MAX_UNPACKED_MEGABYTES, "MB when unpacked")
    for xml in (archive.read(name) for name in archive.namelist() if "worksheets/" in name):
        last_cell = xml.rfind(b' r="', 0, max(xml.rfind(b"v></"), xml.rfind(b"is></"), 0))
        if row := re.compile(rb' r="[A-Z]*(\d+)').match(xml, last_cell):
            far = {b"Z", *re.findall(rb' r="([A-Z]{2,3})\d+"[^>/]*><[^/]', xml)}
            width = max(sum((c - 64) * 26**n for n, c in enumerate(name[::-1])) for name in far)
            span = f"cells, counting empty ones down to row {int(row[1])} and across to {width},"
            _check_size(int(row[1]) * width, MAX_CELLS, span)
