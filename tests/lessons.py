"""Reading the lessons, and running their cells in this process."""

import ast
from contextlib import nullcontext
from functools import cache
from unittest.mock import patch

import matplotlib as mpl
import nbformat

import course_utils as cu
from course_content import label, lessons
from course_utils.explorers import Explorer

LESSONS = {label(path): path for path in lessons()}


@cache
def cells(lesson, kind="code"):
    """Tests share them, and must not change them."""
    return [cell for cell in nbformat.read(LESSONS[lesson], 4).cells if cell.cell_type == kind]


def is_exercise(cell):
    return "exercise" in cell.metadata.get("tags", [])


@cache
def run_lesson(lesson, **settings):
    """The lesson's variables, with its explorers under "explorers". Exercises are skipped.

    Each of `settings` replaces the value that the lesson assigns to that name. Tests share the
    result, and must not change it. Figures are drawn only with `settings`: nbval draws the others.
    """
    variables = {"explorers": []}
    drawing = nullcontext() if settings else patch.object(cu, "show", lambda ax, alt: None)
    with mpl.rc_context(), drawing:
        for cell in cells(lesson):
            is_skipped = is_exercise(cell) or cell.source.startswith("cu.practice(")
            for statement in [] if is_skipped else ast.parse(cell.source).body:
                if isinstance(statement, ast.Expr):
                    value = eval(ast.unparse(statement), variables)
                    variables["explorers"] += [value] * isinstance(value, Explorer)
                else:
                    exec(ast.unparse(statement), variables)
                    variables.update({name: settings[name] for name in settings.keys() & variables})
    return variables
