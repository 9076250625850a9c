"""Class folders that releases 0.1.0 and 0.2.0 made open whole."""

import copy
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from nbgrader.api import Gradebook

from instructor.tests.homework.classroom import (
    WRONG,
    named,
    read_csv,
    tiny,
    write_csv,
    write_folder,
)
from instructor.tests.homework.test_moodle import LATE, ON_TIME, row, upload, worksheet

OLD = """
import sys
from importlib import metadata
from pathlib import Path
from unittest.mock import MagicMock
sys.modules["polars"] = MagicMock()  # 0.2.0 imports it, but reads no roster or sheet with it.
# The installed list of commands is today's, and has some that an old release lacks.
every = metadata.entry_points
def entry_points(**query):
    return every(**query, name="homework") if "regression_course" in str(query) else every(**query)
metadata.entry_points = entry_points
from {} import main
from {}.homework import release
release.SHIPPED = Path(sys.argv[1])
for line in sys.stdin:
    print("status", main(["homework", *line.strip().split("|")]), file=sys.stderr, flush=True)
"""


@contextmanager
def old_class(first_room, tmp_path, files, *packages):
    """A new class, and a way to run an old release's commands on it."""
    room = copy.copy(first_room)
    room.folder, room.root = tmp_path, tmp_path / "my class"
    shipped = write_folder(tmp_path / "shipped", {"hw1/hw1.ipynb": tiny()})
    pipes = dict.fromkeys(("stdin", "stderr"), subprocess.PIPE)
    path = [files, files / "instructor", os.environ["PYTHONPATH"]]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, path))}
    environment.pop("JUPYTER_DEFAULT_PROVISIONER_NAME", None)  # 0.1.0 has none of its own.
    program = [sys.executable, "-c", OLD.format(*packages), shipped]
    with subprocess.Popen(program, cwd=files, env=environment, text=True, **pipes) as old:

        def run(*arguments):
            print(*arguments, sep="|", file=old.stdin, flush=True)
            said = []
            for line in old.stderr:
                said.append(line)
                if line.startswith("status"):
                    break
            assert said[-1] == "status 0\n", "".join(said)

        run("release", room.root)
        yield room, run


def test_a_class_of_the_last_release(first_room, last_release, tmp_path):
    with old_class(first_room, tmp_path, last_release, "course_utils._cli", "teaching") as old:
        room, run = old
        students = [("Wei Li", "001"), ("Wei Li", "002"), ("Pat Poe", "003"), ("Eve Ek", "004")]
        roster = write_csv(tmp_path / "old.csv", [("name", "id"), *students, ("Lee Lo", "005")])
        run("roster", room.root, roster)
        run("due", room.root, "hw1", "2027-02-01 17:00", "--penalty", 10)
        right, wrong = room.hand_in(), room.hand_in(q1_code=WRONG)
        emailed = {"Wei Li.ipynb": right, "Wei Li (1).ipynb": wrong, "Patty.ipynb": right}
        run("grade", room.root, "hw1", room.download(emailed), "--received", "2027-02-02")
        for name, student in zip(emailed, ("001", "002", "003"), strict=True):
            run("match", room.root, name.replace("Patty.ipynb", "Patty"), student)
        run("extend", room.root, "hw1", "003", "2027-02-03")
        rows = [row(1, "Eve Ek", LATE), row(2, "Lee Lo", LATE, "1 day 1 hour late")]
        sheet = worksheet(room, *rows, row(3, "No One", ON_TIME))
        moodle = room.download(upload("Eve Ek", 1, right) | upload("Lee Lo", 2, right))
        run("grade", room.root, "hw1", moodle, "--worksheet", sheet)
        run("marks-out", room.root, "hw1")
        marks = read_csv(room.root / "marking/hw1-marks-1.csv")
        marks = [mark | {"mark": "2", "comment": "Say why."} for mark in marks]
        run("marks-in", room.root, "hw1", write_csv(tmp_path / "marks.csv", marks))
    before = room.rows()
    assert [row["score"] for row in before] == ["7", "7", "9", "8", "6"]

    room.grade()
    assert room.rows() == before and "have changed" not in room.output
    assert "Say why." in room.feedback("Pat Poe_003") and not (room.root / "earlier").exists()
    room.roster(("Wei Li", "1", ""), ("Pat Poe", "3", ""), ("Eve Ek", "4", ""), ("Lee Lo", "5", ""))
    assert "have changed" not in room.output and "no longer on the roster" in room.output
    # That release did not read Moodle's Status, which has Eve on time.
    assert "Eve Ek_4: 7 -> 9 (late penalty: 2 -> 0)" in room.run("export", "hw1", sheet)


def test_a_class_of_the_first_release(first_room, released, tmp_path):
    with old_class(first_room, tmp_path, released, *["course_utils.cli"] * 2) as (room, run):
        files = {
            "doejo_LATE_12_901_hw1.ipynb": room.hand_in(q1_code=WRONG),
            "Zoë Roe_56_assignsubmission_file/hw1.ipynb": room.hand_in(),
            "pat/hw1.pdf": b"%PDF",
        }
        run("grade", room.root, "hw1", download := room.download(files))
        with Gradebook(f"sqlite:///{room.root}/gradebook.db", "my-class") as book:
            for student, cell, points, extra in [
                ("doejo_12", "q3_written", 2.5, None), ("doejo_12", "q1_tests", 1, None),
                ("Zoë Roe_56", "q3_written", 3, 0.5), ("pat", "q3_written", 1, None),
            ]:  # fmt: skip
                grade = book.find_grade(cell, "hw1", "hw1", student)
                grade.manual_score, grade.extra_credit = points, extra
                grade.needs_manual_grade = student == "pat"
            for cell, comment in [("q3_written", "Say why."), ("q1_code", "Try 3.")]:
                book.find_comment(cell, "hw1", "hw1", "doejo_12").manual_comment = comment
            book.db.commit()
        run("grade", room.root, "hw1")
    before = room.sheet()
    assert [row["score"] for row in before.values()] == ["8.5", "1", "10.5"]
    stuck = shutil.copytree(room.root, tmp_path / "renamed" / "my class")

    assert room.release()[0] == 0
    assert room.grade() == before
    page = room.feedback("doejo_12")
    assert "Say why." in page and "Try 3." in page and "10.5 out of" in room.feedback("Zoë Roe")
    assert not (room.root / "feedback/Zoë Roe_56").exists()
    assert (room.root / "earlier/gradebook-1.db").exists()

    room.mark("doejo", 1)
    room.roster(("Jo Doe", "12", ""), ("Zoë Roe", "13", ""), ("Pat Poe", "14", "pat@uni.test"))
    room.grade(download)  # The same download again adds nobody, and sends no mark back.
    assert room.scores() == [("Jo Doe", 7), ("Pat Poe", 1), ("Zoë Roe", 10.5)]
    assert [row["awaiting_marking"] for row in room.rows()] == ["", "q3_written", ""]

    room.root = stuck  # That release could not grade once a cell had been renamed.
    room.mend(lambda nb: named(nb, "q3_written").metadata.nbgrader.update(grade_id="q3_why"))
    shutil.rmtree(stuck / "submitted/pat/hw1")
    room.grade()
    assert room.scores() == [("Zoë Roe", 10.5), ("doejo", 8.5)]
