"""An exercise on the page: a box for the answer, the hints and the solution. Also practice."""

import re
from functools import partial

from markupsafe import Markup

from course_content import as_label, published
from course_utils.exercises import Exercise, exercises, judge_number, tolerance, worked_solution

from ..core import CommandError
from .markup import markdown, part, python

_CHECK = re.compile(r"""^cu\.check\(\s*["'](\w+).*""", re.MULTILINE)
_PRACTICE = re.compile(r"""cu\.practice\((?:["']?(\w+)["']?)?\)""")


def exercise(index: int, code: str) -> Markup:
    """In place of the notebook's cell at `index`, whose source is `code`."""
    names = _CHECK.findall(code)
    if not names:
        return part("cell", python(code), [], False, None)
    chosen = list(map(_published, names))
    cut = next(_CHECK.finditer(code)).start()
    start = code[:cut].strip()
    box = {"cell": index, "key": names[0], "kind": "code", "start": start, "checks": code[cut:]}
    blank = re.fullmatch(rf'{names[0]} = (?:"""\s*)?\.\.\.(?:\s*""")?', start)
    if blank and len(chosen) == 1 and chosen[0].derivation:
        answer = part("derivation", box | {"kind": "lines", "start": ""}, chosen[0].derivation)
    elif blank and len(chosen) == 1 and chosen[0].inputs is None:
        answer = part("number", box | {"kind": "number", "start": ""}, _verdicts(chosen[0]))
    else:
        answer = part("function", box, python(start))
    solutions = [Markup(markdown(worked_solution(name))) for name in names]
    return answer + Markup("").join(map(partial(part, "help"), chosen, solutions))


def practice(code: str) -> Markup | None:
    """In place of a cell that only calls `cu.practice`."""
    if found := _PRACTICE.fullmatch(code.strip()):
        return part("practice", as_label(found[1] or ""))
    return None


def _published(name: str) -> type[Exercise]:
    if name not in exercises():
        raise CommandError(f'there is no exercise "{name}"')
    file = f"{exercises()[name].__module__.replace('.', '/')}.py"
    if file not in published.listed_in():
        raise CommandError(f'the exercise "{name}" is in {file}. Add that to {published.FILES}.')
    return exercises()[name]


def _verdicts(exercise: type[Exercise]) -> list[dict[str, object]]:
    """For number.js. The first entry whose `value` is `within` reach says what `cu.check` would.

    The right answer comes first, and a near miss last.
    """
    right, mistakes = float(exercise.answer()), exercise.mistakes
    verdicts = [
        (value, tolerance(value), judge_number(value, right, mistakes))
        for value in (right, *(float(value) for value, _ in mistakes))
    ]
    reach = tolerance(right)
    verdicts.append((right, 10 * reach, judge_number(right + 5 * reach, right, [])))
    return [dict(zip(("value", "within", "message"), entry, strict=True)) for entry in verdicts]
