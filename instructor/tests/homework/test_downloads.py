"""Whose is each file, and what is refused."""

import io
import unicodedata
import zipfile
from pathlib import Path

import pytest

from course_utils._cli.errors import CommandError
from instructor.tests.homework.classroom import write_folder, zip_bytes
from teaching.homework.intake import download
from teaching.homework.intake.senders import by_sender, label, safe_name


def students(path):
    senders = by_sender(download.list_download(path), path, ["hw1"])
    return sorted({label(s.name, s.lms_id).lower() for s in senders})


LAYOUTS = [
    (["doejo_12_901_hw1.ipynb", "doejo_12_902_hw1-1.ipynb"], ["doejo_12"]),
    (["doejo_LATE_12_901_hw1_2_3_x.ipynb", "doejo_13_902_hw1.ipynb"], ["doejo_12", "doejo_13"]),
    (["doejo_12_text.html", "roe_al_13_link.html"], ["doejo_12", "roe_al_13"]),
    (
        ["anon_Ab3xZ_901_hw1.ipynb", "LATE_anon_12345_902_hw1.ipynb"],
        ["anonymous_anon_12345", "anonymous_anon_Ab3xZ"],
    ),
    (["Jo Doe_7_assignsubmission_file/a/hw1.ipynb"], ["Jo Doe_7"]),
    (
        ["Jo Doe_7_assignsubmission_file_/a.ipynb", "Jo Doe_7_assignsubmission_file_/b.ipynb"],
        ["Jo Doe_7"],
    ),
    (
        [
            "Jo_7_assignsubmission_file_hw1.ipynb",
            "Jo_8_assignsubmission_onlinetext_onlinetext.html",
        ],
        ["Jo_7", "Jo_8"],
    ),
    (["export/Jo_7_assignsubmission_file/hw1.ipynb"], ["Jo_7"]),
    (["export/doejo_12_901_hw1.ipynb", "__MACOSX/export/._doejo_12_901_hw1.ipynb"], ["doejo_12"]),
    (["export/jo/hw1.ipynb", "export/al/hw1.ipynb", "export/.DS_Store"], ["al", "jo"]),
    (["download/jo/hw1.ipynb"], ["jo"]),
    (["hw1/jo.ipynb", "hw1/al.ipynb"], ["al", "jo"]),
    (["jo/hw1.ipynb", "jo/hw1 (2).ipynb"], ["jo"]),
    (["jo/hw1/hw1.ipynb"], ["jo"]),
    (["jo.ipynb", "jo (2).ipynb", "Jo_hw1.ipynb", "HW1 - jo.pdf", "jo_hw1-1.ipynb.txt"], ["jo"]),
    (["student-1.ipynb", "student-2.ipynb", "hw1-4711.ipynb"], ["4711", "student-1", "student-2"]),
    (["2027_1_jo.ipynb", "2027_2_al.ipynb"], ["2027_1_jo", "2027_2_al"]),
    (["hw1_2027_01_ida.ipynb", "hw1_2027_01_ben.ipynb"], ["2027_01_ben", "2027_01_ida"]),
    (["hw1_3_7_ida.ipynb"], ["3_7_ida"]),
    (["stats_2027_1_ida.ipynb"], ["stats_2027_1_ida"]),
    (["stats_3_7_ida.ipynb", "stats_3_7_cy.ipynb"], ["stats_3_7_cy", "stats_3_7_ida"]),
    (["Kim Lee hw1.ipynb", "Kim Lee hw1 v2.ipynb", "hw1 final.ipynb"], ["", "Kim Lee"]),
    (["homework 1.ipynb", "Untitled3.ipynb", "my solutions.ipynb", "Copy of hw1.ipynb"], [""]),
    (
        ["team_1_4410_70088_hw1.ipynb", "team_2_LATE_4411_89_hw1.ipynb"],
        ["team_1_4410", "team_2_4411"],
    ),
    (
        ["शर्मादीपिका_31_901_hw1.ipynb", "ọlá̩_32_902_hw1.ipynb"],
        [unicodedata.normalize("NFC", "ọlá̩_32"), "शर्मादीपिका_31"],
    ),
    (
        [
            "Homework 1_jdoe_attempt_2027-02-01-09-30-00.txt",
            "Homework 1_jdoe_attempt_2027-02-01-09-30-00_hw1.ipynb",
            "Homework 1_aroe2_attempt_2027-02-02-10-00-00_my_hw1.ipynb",
        ],
        ["aroe2", "jdoe"],
    ),
    (["HW_1_jdoe_attempt_2027-02-01-09-30-00_hw1.ipynb"], ["jdoe"]),
    (["Problem_Set_12_jo_doe_attempt_2027-02-01-09-30-00_my_1_hw.ipynb"], ["jo_doe"]),
    (["doejo_12_98765_3_hw1.ipynb", "roeal_13_98766_2027_hw1.ipynb"], ["doejo_12", "roeal_13"]),
    (["hw1_jo_doe_attempt_2027-02-01-09-30-00_hw1.ipynb"], ["jo_doe"]),
    (
        [
            "71-900 - Jo Doe - Feb 1, 2027 1159 PM/hw1.ipynb",
            "72-900 - Al Roe-Poe - Feb 2, 2027 905 AM - hw1 - v2.ipynb",
            "index.html",
        ],
        ["Al Roe-Poe_72", "Jo Doe_71"],
    ),
    (["jo.doe.ipynb", "jo.roe.ipynb"], ["jo.doe", "jo.roe"]),
    ([unicodedata.normalize("NFD", "Zoë/hw1.ipynb")], ["Zoë"]),
]


@pytest.mark.parametrize(("paths", "expected"), LAYOUTS)
def test_a_zip_and_its_unpacked_folder_have_the_same_students(tmp_path, paths, expected):
    files = dict.fromkeys(paths, b"{}")
    (tmp_path / "download.zip").write_bytes(zip_bytes(files))
    for source in (tmp_path / "download.zip", write_folder(tmp_path / "download", files)):
        assert students(source) == sorted(name.lower() for name in expected)


def test_a_folder_that_could_be_a_student_or_a_class_is_refused(tmp_path):
    write_folder(tmp_path, {"x/ridge.ipynb": b"", "x/roe.ipynb": b""})
    with pytest.raises(CommandError, match="one student's folder or the whole class"):
        students(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_accents_survive_a_zip_that_does_not_state_its_encoding(tmp_path, encoding):
    name = "Zoë".encode(encoding)
    stand_in = b"Q" * len(name)
    content = zip_bytes({f"{stand_in.decode()}/hw1.ipynb": b""}).replace(
        stand_in + b"/", name + b"/"
    )
    (tmp_path / "a.zip").write_bytes(content)
    assert students(tmp_path / "a.zip") == ["zoë"]


@pytest.mark.parametrize("name", ["../a.ipynb", "/a.ipynb", "..\\a.ipynb", "C:\\a.ipynb"])
def test_paths_outside_an_archive_are_never_opened(name):
    (file,) = download.list_zip(io.BytesIO(zip_bytes({name: b"{}"})))
    assert file.open is None and "outside" in file.problem


def test_an_archive_too_large_is_refused_from_its_index(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for number in range(101):
            archive.writestr(f"{number}/hw1.ipynb", b"")
            archive.filelist[-1].file_size = download.MAX_FILE_BYTES
    with pytest.raises(CommandError, match="too large"):
        students(tmp_path / "a.zip")


def test_safe_names_are_distinct_and_stay_in_their_folder():
    names = ["a/b", "a\\b", "a?b", "a_b", "..", ".", "NUL", "a.", "x" * 300, "x" * 301, "=2+3"]
    safe = [safe_name(name) for name in names]
    assert len(set(safe)) == len(names)
    assert all(Path(name).name == name and len(name) < 100 and name[0] != "." for name in safe)


def test_files_with_no_name_on_them_each_get_a_row(room):
    sheet = room.grade({"hw1.ipynb": room.hand_in(), "hw1 (2).ipynb": room.hand_in(q2_code="")})
    assert sorted(row["score"] for row in sheet.values()) == ["3", "7"]
    assert all("does not say whose it is" in row["status"] for row in sheet.values())


def test_one_students_excess_or_odd_files_cost_nobody_their_marks(room):
    many = {f"many/data/{number}.txt": b"" for number in range(300)}
    odd = {"odd/a": b"", "odd/a/b": b"", "odd/timestamp.txt": b"soon", "odd/hand-in.json/x": b""}
    work = {f"{name}/hw1.ipynb": room.hand_in() for name in ("many", "odd")}
    shapes = [{"cells": 1}, {"cells": [1]}, {"cells": [{"cell_type": []}]}, [], b"[" * 10**5]
    shapes.append({"cells": [{"cell_type": "raw"}] * 2001})
    broken = {f"broken{n}/hw1.ipynb": shape for n, shape in enumerate(shapes)}
    sheet = room.grade(many | odd | work | broken)
    assert sheet["many"]["score"] == sheet["odd"]["score"] == "7"
    assert "past the limit of 200 files" in sheet["many"]["status"]
    assert all(sheet[f"broken{n}"]["status"].startswith("not graded: hw1") for n in range(6))


def test_a_name_that_is_not_text_still_gets_its_row(room):
    write_folder(room.folder / "in", {"Zo\udceb.ipynb": room.hand_in()})
    assert room.grade(room.folder / "in")["Zo?"]["score"] == "7"
