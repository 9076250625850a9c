"""Reading the assignments, and marking one function by their cells in this process."""

import ast
import warnings
from functools import cache

import nbformat
import numpy as np

from course_content import ROOT
from teaching.homework.authoring.parts import split_cell

ASSIGNMENTS = sorted(path.parent.name for path in ROOT.glob("instructor/homework/*/hw?.ipynb"))


@cache
def notebook(assignment):
    return nbformat.read(ROOT / f"instructor/homework/{assignment}/{assignment}.ipynb", 4)


def cells(book, suffix=""):
    named = {cell.metadata.nbgrader.grade_id: cell for cell in book.cells}
    return {name: cell for name, cell in named.items() if name.endswith(suffix)}


def run(code, namespace):
    with warnings.catch_warnings(action="ignore"):  # Which also undoes the set-up's own handler.
        exec(code, namespace)
    return namespace


@cache
def setup(assignment):
    # Without the style, which would stay behind for other tests.
    lines = cells(notebook(assignment))["setup"].source.splitlines()
    return run("\n".join(line for line in lines if line != "cu.use_style()"), {})


class Question:
    """A function that students write, with its checks."""

    def __init__(self, assignment, number):
        named = cells(notebook(assignment))
        self.assignment, self.number = assignment, number
        self.code, self.visible, self.hidden = (
            named[f"{number}_{part}"] for part in ["code", "visible", "tests"]
        )
        self.name = ast.parse(self.code.source).body[0].name
        self.points = self.hidden.metadata.nbgrader.points
        self.parts = split_cell(self.hidden.source, self.hidden)

    def define(self, source):
        return run(source, dict(setup(self.assignment)))[self.name]

    @property
    def model(self):
        return self.define(self.code.source)

    def check(self, answer):
        """Run the visible checks."""
        run(self.visible.source, {**setup(self.assignment), self.name: answer})

    def failures(self, answer):
        """What each failed hidden part raised."""
        # No other answer, and not even `max` or `sum`: a student may have reassigned them.
        builtins = {"__import__": __import__, "zip": zip}
        namespace = {"__builtins__": builtins, "np": np, self.name: answer}
        failed = {}
        for part in self.parts:
            try:
                run(part.code, namespace)
            except Exception as error:
                failed[part] = error
        return failed

    def score(self, answer):
        return self.points - sum(part.points for part in self.failures(answer))


QUESTIONS = {
    question.name: question
    for assignment in ASSIGNMENTS
    for name in cells(notebook(assignment), "_code")
    for question in [Question(assignment, name.removesuffix("_code"))]
}
