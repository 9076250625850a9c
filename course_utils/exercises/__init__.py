"""Exercises and practice: `check`, `hint`, `solution`, `practice` and `progress`.

This package is the mechanism. The tasks and their answers are in `course_content`. IPython is
imported only to display something, since the rest also runs in a web page.
"""

import difflib
import inspect
from collections import Counter
from functools import cache
from typing import Any

from .._figures.sketch import Plot
from .._numerics.inputs import Array
from . import _borrowed
from ._checker import judge
from ._draw import Draw
from ._exercise import Exercise, exercises_of
from ._numbers import CORRECT, MARKS, UNTOUCHED, is_attempt, judge_number, tolerance
from ._progress import Progress
from ._record import current as current_record
from ._session import Session
from .derivations import Derivation
from .questions import Choice, Kind, Number, Question, Rng, kinds, num, question, records, table

__all__ = [
    "Array",
    "Choice",
    "Derivation",
    "Draw",
    "Exercise",
    "Kind",
    "Number",
    "Plot",
    "Question",
    "Rng",
    "Session",
    "check",
    "current_record",
    "exercises",
    "exercises_of",
    "hint",
    "judge_number",
    "kinds",
    "num",
    "practice",
    "progress",
    "question",
    "records",
    "solution",
    "table",
    "tolerance",
    "worked_solution",
]

_MOST_SHOWN = 1_000
_hints_given: Counter[str] = Counter()


def check(name: str, answer: Any) -> None:
    """Say whether `answer` solves the exercise, and if not, why not."""
    exercise = _find(name)
    message, printed = judge(exercise, answer)
    is_wrong = message not in (CORRECT, UNTOUCHED)
    if is_attempt(message):
        current_record().add(name, "wrong" if is_wrong else "right")
    if printed:
        print(printed[:_MOST_SHOWN].rstrip() + (" ..." if len(printed) > _MOST_SHOWN else ""))
    if is_wrong and exercise.inputs is None and not callable(answer):
        message += _borrowed.by_cell(inspect.stack(0)[1].frame)
    print(f"{MARKS.get(message, '✗')} {name}: {message}")
    if is_wrong:
        print(f'For a nudge: cu.hint("{name}")')
    elif message == CORRECT and exercise.remark:
        print(exercise.remark)


def hint(name: str) -> None:
    """Show one more hint than last time."""
    hints = _find(name).hints
    _hints_given[name] += 1
    for position, text in enumerate(hints[: _hints_given[name]], start=1):
        print(f"Hint {position} of {len(hints)}: {text}")
    if _hints_given[name] >= len(hints):
        print(f'For the worked answer: cu.solution("{name}")')


def solution(name: str) -> None:
    """Show the worked solution."""
    from IPython.display import Markdown, display

    display(Markdown(worked_solution(name)))
    current_record().add(name, "solution")


def practice(lesson: str | int | None = None) -> None:
    """Ask questions on a lesson, such as "04" or "A", one at a time and with fresh numbers.

    With no lesson, mix those met so far, and favour what was missed or seen longest ago.
    """
    from course_content import as_label, label, lessons

    from ._practice import show_practice

    if lesson is not None:
        lesson, labels = as_label(lesson), [label(path) for path in lessons()]
        if lesson not in labels or not kinds(lesson):
            with_questions = list(filter(kinds, labels))
            raise ValueError(f'there are no questions on "{lesson}". Choose from {with_questions}')
    show_practice(Session(lesson, current_record()))


def progress() -> Progress:
    """What is solved in each lesson, what needed the solution first, and what to do next."""
    return Progress(current_record())


def worked_solution(name: str) -> str:
    """The explanation and the code, as Markdown."""
    exercise = _find(name)
    explanation = f"{exercise.explanation} {exercise.remark}".strip()
    return f"{explanation}\n\n```python\n{exercise.code()}```"


@cache
def exercises() -> dict[str, type[Exercise]]:
    """Every lesson's exercises, by name."""
    from course_content import label, lessons

    return {name: e for path in lessons() for name, e in exercises_of(label(path)).items()}


def _find(name: str) -> type[Exercise]:
    if not isinstance(name, str):
        raise TypeError('the first argument is the name of the exercise in quotes, as "line_loss"')
    if name not in exercises():
        nearest = difflib.get_close_matches(name, exercises(), n=1, cutoff=0)[0]
        raise ValueError(f'there is no exercise "{name}". Did you mean "{nearest}"?')
    return exercises()[name]
