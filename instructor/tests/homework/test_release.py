import os
import subprocess
import sys

import pytest
from nbformat import v4

from instructor.tests.homework.classroom import (
    PROGRAM,
    cell,
    command,
    hidden,
    named,
    notebook,
    solution,
    tiny,
    write_folder,
)

SOURCE, RELEASE = "source/hw1/hw1.ipynb", "release/hw1/hw1.ipynb"


def test_students_copy_has_stubs_and_visible_checks_only(room):
    released = room.read(RELEASE)
    assert "raise NotImplementedError()" in named(released, "q1_code").source
    assert named(released, "q2_tests").source == "assert square(3) == 9"
    assert room.leaks("release") == []
    assert room.leaks("source")


def test_second_release_keeps_edited_and_added_assignments(room):
    source = room.read(SOURCE)
    source.cells[0].source = "Due on Friday."
    room.write(SOURCE, source)
    room.write("source/quiz/quiz.ipynb", tiny("Quiz"))
    assert room.release()[0] == 0
    assert room.read(SOURCE) == source
    assert room.read(RELEASE).cells[0].source == "Due on Friday."
    assert room.read("release/quiz/quiz.ipynb").cells[0].source.startswith("Quiz")


def test_an_edit_to_the_students_copy_is_not_lost(room):
    assert "up to date" in room.release()[1]
    assert not (room.root / "earlier").exists()
    released = room.read(RELEASE)
    released.cells[0].source = "Edited in the wrong place."
    room.write(RELEASE, released)
    assert "earlier" in room.release()[1]
    assert room.read("earlier/release/hw1-1/hw1.ipynb") == released


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("q1_code", "### BEGIN SOLUTION\nx = 1", "no end solution statement"),
        ("q1_tests", "### begin hidden tests\nassert 7391\n### end hidden tests", "begin hidden"),
        ("q1_tests", "### BEGIN HIDDEN TEST\nassert 7391\n### END HIDDEN TESTS", "BEGIN HIDDEN"),
        ("q1_tests", hidden("### PART 1: Half", "pass"), "q1_tests's parts add up to 1 points"),
        ("q1_tests", hidden("### PART two: All", "pass"), "### PART points: name"),
        ("q1_tests", "### PART 2: Not hidden\npass", "would still contain '### PART 2:'"),
        ("setup", solution("def f():", "return 1"), "non-solution cell"),
    ],
)
def test_a_faulty_source_is_named_and_the_last_release_stays(room, name, text, cause):
    before, source = room.read(RELEASE), room.read(SOURCE)
    named(source, name).source = text
    room.write(SOURCE, source)
    room.write("source/hw3/hw3.ipynb", tiny())
    status, output = room.release()
    assert status == 1 and cause in output and "Traceback" not in output
    assert room.read(RELEASE) == before
    assert (room.root / "release/hw3/hw3.ipynb").exists()


def test_a_backup_of_the_source_is_not_released(room):
    room.write("source/hw1/hw1.ipynb.bak", tiny())
    status, output = room.release()
    assert status == 1 and "hw1.ipynb.bak" in output
    assert room.leaks("release") == []


def test_a_picture_in_a_model_answer_is_not_released(room):
    source = room.read(SOURCE)
    answer = named(source, "q3_written")
    answer.source = "![](attachment:proof.png)"
    answer.attachments = {"proof.png": {"image/png": "MODEL"}}
    source.cells[0].source = "![](attachment:the%20task.png)"
    source.cells[0].attachments = {"the task.png": {"image/png": "AAAA"}}
    room.write(SOURCE, source)
    room.release()
    assert room.leaks("release") == []
    assert "the task.png" in room.read(RELEASE).cells[0].attachments


@pytest.mark.parametrize("name", ["hw1-Copy1", "Untitled", "old", "drafts/hw1"])
def test_a_stray_notebook_is_neither_released_nor_graded(room, name):
    scratch = notebook(v4.new_code_cell("MODEL = 7391"))
    room.write(f"source/hw1/{name}.ipynb", scratch if name == "Untitled" else room.read(SOURCE))
    assert f"{name}.ipynb is left out" in room.release()[1]
    assert [path.name for path in (room.root / "release/hw1").iterdir()] == ["hw1.ipynb"]
    row = room.grade({"ada/hw1.ipynb": room.hand_in()})["ada"]
    assert (row["max_score"], row["status"]) == ("10", "graded")
    (room.root / f"source/hw1/{name}.ipynb").unlink()
    assert room.grade()["ada"] == row


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("grade", "nowhere", "hw1", "in"), "is not a class folder"),
        (("grade", "my class", "hw9", "in"), "It has: hw1, hw2."),
        (("grade", "my class", "hw1", "missing.zip"), "does not exist"),
        (("grade", "my class", "hw1", "cut.zip"), "is cut short"),
        (("grade", "my class", "hw1", "in"), "there are no hand-ins"),
        (("grade", "my class", "hw1", "."), "holds the class folder"),
        (("grade", "my class", "hw1"), "nobody has handed in hw1"),
        (("mark", "my class"), "nothing has been handed in"),
        (("term", "my class"), "nothing has been handed in"),
        (("due", "my class", "hw1", "1/2/2027"), "like 2027-02-01"),
        (("due", "my class", "hw1", "2027-02-01", "--penalty", "200"), "from 0 to 100"),
        (("extend", "my class", "hw1", "ada", "2027-02-01"), "nobody is called ada"),
        (("match", "my class", "ada"), "--nobody"),
        (("roster", "my class", "missing.csv"), "missing.csv"),
        (("roster", "my class", "cut.zip"), "cannot be read as a sheet"),
        (("marks-out", "my class", "hw1"), "nothing in hw1 awaits marking"),
    ],
)
def test_mistaken_commands_name_the_cause(room, monkeypatch, arguments, words):
    monkeypatch.chdir(write_folder(room.folder, {"in/.DS_Store": b"", "cut.zip": b"PK\x03\x04"}))
    status, output = command(*arguments)
    assert status == 1 and words in output


def test_an_installed_package_says_that_a_clone_is_needed(room):
    room.shipped, room.root = room.folder / "absent", room.folder / "new"
    status, output = room.release()
    assert status == 1 and "from a clone" in output
    assert not room.root.exists()


def test_a_notebook_in_another_language_is_left_to_nbgrader(room):
    r = notebook(cell("answer", "x", "x <- 1"))
    r.metadata.kernelspec.language = "R"
    room.write("source/r/r.ipynb", r)
    assert "not a Python notebook" in command("grade", room.root, "r")[1]


def test_odd_names_and_a_narrow_encoding(real_room):
    room = real_room.move_to(real_room.folder, "Stats%20101 [2027]")
    room.write("source/lab+b/lab+b.ipynb", tiny("Lab"))
    assert room.release()[0] == 0
    download = room.download({"李明 lab+b.ipynb": room.hand_in("lab+b"), "李/a.pdf": b"%PDF"})
    arguments = [*PROGRAM, "homework", "grade", room.root, "lab+b", download, "--unconfined"]
    run = subprocess.run(
        arguments, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert run.returncode == 0 and b"\\u674e: not graded" in run.stdout, run.stderr
    assert room.scores("lab+b") == [("李", 0), ("李明", 7)]


def test_the_command_line_loads_without_nbgrader():
    code = "import sys, course_utils._cli; sys.exit('nbgrader' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
