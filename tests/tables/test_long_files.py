"""pandas converts numbers below the top of a text. That must equal reading cell by cell."""

import csv
import io

import numpy as np
import pytest

from course_utils import load_table, load_xy
from course_utils._tables import body

ODD_CELLS = ["", " 7 ", "nan", "0", "#2", '"3"', '"1,5"', '"a\nb"', "4,5", "Total", '6"', '"']
ODD_CELLS += [' "2"', '"2"x', "\r", "\n", ",,,", '""', "True", "inf", "1e3", "-"]


def outcome(path):
    try:
        table = load_xy(path, sigma="s")
    except ValueError as error:
        return "stopped" if "decimal" in str(error) or '(")' in str(error) else str(error)
    return table.x.tolist(), table.y.tolist(), table.sigma.tolist(), table.left_out.to_dict()


def test_same_result_as_cell_by_cell(text_file, monkeypatch):
    rng = np.random.default_rng(0)
    for _ in range(80):
        rows = [["a", *map(str, rng.uniform(1, 9, 3).round(3))] for _ in range(rng.integers(1, 6))]
        if rng.random() < 0.3:
            for day, row in enumerate(rows, 1):
                row[1] = f"2025-04-0{day}"
        rows[rng.integers(len(rows))][rng.integers(4)] = rng.choice(ODD_CELLS)
        lines = [rng.choice(["Title", "", '"Long\ntitle"']), "n,x,y,s", *map(",".join, rows), ""]
        if rng.random() < 0.2:
            lines.insert(rng.integers(len(lines)), rng.choice(["", ",,,", " , , , ", "1,2,3"]))
        path = text_file(rng.choice(["\n", "\r\n"]).join(lines).replace(",", rng.choice([*",,; "])))
        monkeypatch.setattr(body, "TOP_ROWS", 1000)
        cell_by_cell = outcome(path)
        monkeypatch.setattr(body, "TOP_ROWS", rng.integers(1, 4))
        assert outcome(path) == cell_by_cell, path.read_bytes()


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        ("2025-01-01", "9999"),
        ("2025-03-03T10:00", "2025-02-30"),
        ("1.5", "True"),
        ("2025-01-01", "now"),
    ],
)
def test_an_odd_cell_far_below_the_first_rows(text_file, usual, odd):
    table = load_xy(text_file("x,y\n" + f"{usual},2\n" * 1500 + f"{odd},4\n"))
    assert table.left_out.row.tolist() == [1502]


@pytest.mark.parametrize(("usual", "odd"), [("1,5", "2.5"), ("1.5", "2,5"), ("7", "1.234")])
def test_another_decimal_mark_far_below_the_first_rows(text_file, usual, odd):
    with pytest.raises(ValueError, match=r"row 1502 .*decimal="):
        load_xy(text_file("x;y\n" + f"{usual};2\n" * 1500 + f"{odd};4\n"))


def test_an_identifier_far_below_the_first_rows(text_file):
    table = load_table(text_file("zip,y\n" + "35004,2.5\n" * 1500 + "06001,4\n"))
    assert table.zip.tolist()[-2:] == ["35004", "06001"]


@pytest.mark.parametrize("sign", ",;\t ")
def test_the_top_and_the_rest_join_up(text_file, monkeypatch, sign):
    monkeypatch.setattr(body, "TOP_ROWS", 30)
    values = np.random.default_rng(0).normal(size=(300, 2)).tolist()
    rows = [["x", "y"], ["s", "m"], *values[:128], [], [1, 2, 3], [5, "lost"], [6], *values[128:]]
    text = io.StringIO()
    csv.writer(text, delimiter=sign).writerows(rows)
    table = load_xy(text_file(text.getvalue()))
    assert np.c_[table.x, table.y].tolist() == values
    assert table.left_out.row.tolist() == [2, 132, 133, 134]


@pytest.mark.parametrize("above", [3, 300])
def test_an_open_quotation_mark_swallows_no_row(text_file, above):
    with pytest.raises(ValueError, match=f"row {above + 2} is not closed"):
        load_table(text_file("x,y,note\n" + "1,2,ok\n" * above + '3,4,"oops\n5,,ok\n'))


@pytest.mark.parametrize("cells", [("12%", "15"), ("15", "12%")])
def test_per_cent_signs_that_stop_or_start_below_the_top(text_file, cells):
    with pytest.raises(ValueError, match="has no % sign"):
        load_xy(text_file("x,y\n" + "".join(f"1,{cell}\n" * body.TOP_ROWS for cell in cells)))


def test_a_long_column_of_dates_is_no_y(text_file):
    with pytest.raises(ValueError, match="cannot be read as numbers"):
        load_xy(text_file("x,y\n" + "1,2025-03-04\n" * 1500))


def test_dates_of_another_layout_above_iso_dates(text_file):
    table = load_xy(text_file("x,y\n13/03/2025,1\n" + "2025-03-13,2\n" * 300))
    assert len(table.x) == 301 and np.ptp(table.x) == 0


@pytest.mark.parametrize("place", [20, 150])
@pytest.mark.parametrize("odd", ["7,1,250,3.5,", "7,3.5,"])
def test_a_shifted_row_does_not_hide_behind_an_empty_last_cell(text_file, place, odd):
    rows = [f"{i},{800 + i},2.5,{'' if i % 3 else 'ok'}" for i in range(200)]
    rows[place] = odd
    table = load_xy(text_file("\n".join(["x,y,w,note", *rows])))
    assert table.left_out.row.tolist() == [place + 2]


def test_an_identifier_far_below_codes_with_a_point(text_file):
    table = load_table(text_file("n,code\n" + "1,250.01\n" * 150 + "2,0389\n"))
    assert table.code.tolist()[-2:] == ["250.01", "0389"]


def test_a_header_repeated_in_another_order(text_file):
    with pytest.raises(ValueError, match="row 5 seems to begin a second table"):
        load_xy(text_file("x,y,z\n" + "1,20,60\n" * 3 + "x,z,y\n" + "1,60,20\n" * 3))


@pytest.mark.parametrize("place", [0, 50, 147, 197])
def test_a_run_of_rows_with_words_stays_wherever_it_is(text_file, place):
    rows = [f"p{i},{i}.5,{i % 7}" for i in range(200)]
    rows[place : place + 3] = [f"q{i},dead,dead" for i in range(3)]
    assert len(load_table(text_file("\n".join(["plant,h,w", *rows])))) == 200
