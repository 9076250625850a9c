"""`regression-course homework`: hand out, grade and return assignments in nbgrader's format.

A command adds facts to the class's `record`. From those, `people` says who is who and `results`
what each has earned, and every sheet and page is written afresh from the results.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from ..core import require_instructor_extra

_EXTRA = ("nbgrader", "psutil", "tqdm", "filelock", "math_core", "mdit_py_plugins", "dateparser")
_DATE = "such as 2027-02-01 or '2027-02-01 17:00', in this computer's time zone; or none"


def add_parser(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    homework = commands.add_parser("homework", help="hand out, grade and return assignments")
    steps = homework.add_subparsers(required=True, metavar="STEP")

    def step(name: str, text: str, of_one: bool = True) -> argparse.ArgumentParser:
        parser = steps.add_parser(name, help=text, description=text)
        parser.add_argument("class_dir", type=Path, metavar="CLASS_DIR")
        if of_one:
            parser.add_argument("assignment", metavar="ASSIGNMENT", help="for example hw1")
        parser.set_defaults(run=_run, step={"term": "totals"}.get(name, name.replace("-", "_")))
        return parser

    step("release", "make the class folder, and the students' copies in its release/", of_one=False)

    add = step("roster", "say who is in the class", of_one=False).add_argument
    add("file", type=Path, metavar="FILE", help="the LMS's gradebook, or name with id or email")

    add = step("due", "set an assignment's due date").add_argument
    add("date", metavar="DATE", help=_DATE)
    add("--penalty", type=float, metavar="PERCENT", help="of the points, for each late day begun")

    add = step("extend", "give one student a later date").add_argument
    add("student", metavar="STUDENT", help="a name, id or email")
    add("date", metavar="DATE", help=_DATE)

    add = step("grade", "grade hand-ins and write the sheet and the feedback").add_argument
    add("submissions", type=Path, nargs="?", metavar="SUBMISSIONS", help="a zip, folder or file")
    add("--worksheet", type=Path, metavar="FILE", help="Moodle's, which says when work came in")
    add("--received", metavar="DATE", help="when SUBMISSIONS came in, by email say")
    add("--rerun", action="store_true", help="run unchanged hand-ins again too")
    add("--unconfined", action="store_true", help="run students' code as you, with your files")

    add = step("match", "say whose a hand-in is", of_one=False).add_argument
    add("name", metavar="NAME", help="as `grade` listed it, or a file's name")
    add("students", nargs="*", metavar="STUDENT", help="a name, id or email; several for a group")
    add("--assignment", help="for this assignment alone, and not for the whole term")
    add("--nobody", action="store_true", help="leave this work out")

    add = step("mark", "mark written answers in the browser", of_one=False).add_argument
    add("--port", type=int, default=0, help="by default, any that is free")
    add("--no-browser", action="store_true", help="only print the address")

    add = step("marks-out", "share out the marking, for markers' own computers").add_argument
    add("--markers", type=int, default=1, metavar="N", help="how many shares to make")

    add = step("marks-in", "take back the markers' sheets").add_argument
    add("sheets", type=Path, nargs="+", metavar="SHEET")
    add("--overwrite", action="store_true", help="replace marks given since the sheet went out")

    add = step("export", "write grades and feedback for Canvas or Moodle to import").add_argument
    add("file", type=Path, metavar="FILE", help="Canvas's gradebook, or Moodle's grading worksheet")
    add("--column", metavar="TITLE", help="the assignment's name in Canvas")
    add("--overwrite", nargs="*", metavar="STUDENT", help="replace grades entered in the LMS")

    step("term", "write one sheet of every assignment's scores", of_one=False)


def _run(arguments: argparse.Namespace) -> int | None:
    require_instructor_extra(*_EXTRA)
    from . import commands  # Only here: students do not have nbgrader, and it is slow to load.

    return commands.run(**{name: value for name, value in vars(arguments).items() if name != "run"})
