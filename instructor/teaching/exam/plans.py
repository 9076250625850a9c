"""What an exam covers, from the command line and from a plan such as instructor/exams/final.py."""

import argparse
import re
import runpy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from course_content import ROOT, as_label, label, lessons
from course_utils.exercises import Plot, Rng, kinds

from ..core import CommandError

SHIPPED = ROOT / "instructor" / "exams"


class Part(NamedTuple):
    task: str
    scheme: Sequence[tuple[int, str]]  # Points, and the piece of the answer that earns them.

    @property
    def points(self) -> int:
        return sum(points for points, _ in self.scheme)


@dataclass(frozen=True, kw_only=True)
class LongQuestion:
    """Marked by hand. Its text is written as that of the practice questions is."""

    text: str
    parts: Sequence[Part]
    plots: Sequence[Plot] = ()
    given: Mapping[str, Any] = field(default_factory=dict)  # For the tests.


@dataclass(frozen=True)
class Plan:
    title: str
    lessons: list[str]
    minutes: int
    long_questions: Sequence[Callable[[Rng], LongQuestion]]
    left_out: Sequence[str]  # Kinds that a long question repeats or gives away.


def read(arguments: argparse.Namespace) -> Plan:
    """An option on the command line overrides the plan's setting."""
    settings: dict[str, Any] = {}
    if arguments.plan:
        shipped = SHIPPED / f"{arguments.plan}.py"
        path = shipped if shipped.is_file() else Path(arguments.plan).expanduser()
        if not path.is_file():
            raise CommandError(
                f"there is no plan {arguments.plan}. Name a file, or midterm or final."
            )
        settings = runpy.run_path(str(path))
    if not (covered := arguments.lessons or settings.get("LESSONS")):
        raise CommandError("say what it covers, with --lessons 01-07 or with --plan midterm")
    known = {kind.name for path in lessons() for kind in kinds(label(path))}
    if unknown := set(settings.get("LEAVE_OUT", [])) - known:
        raise CommandError(f'LEAVE_OUT names "{min(unknown)}", which is no kind of question')
    return Plan(
        arguments.title or settings.get("TITLE", "Problem sheet" if arguments.sheet else "Exam"),
        _lessons(covered),
        settings.get("MINUTES", 60) if arguments.minutes is None else arguments.minutes,
        settings.get("QUESTIONS", []),
        settings.get("LEAVE_OUT", []),
    )


def _lessons(text: str) -> list[str]:
    order, chosen = [label(path) for path in lessons()], set()
    for part in re.sub(r"\s*[-–]\s*", "-", text.upper()).replace(",", " ").split():
        ends = [as_label(end) for end in part.split("-")]
        if len(ends) > 2 or not set(ends) <= set(order):
            raise CommandError(f'"{part}" is no lesson or range. The lessons: {", ".join(order)}')
        first, last = sorted(map(order.index, (ends[0], ends[-1])))
        chosen.update(order[first : last + 1])
    if not (with_questions := [lesson for lesson in order if lesson in chosen and kinds(lesson)]):
        raise CommandError(f'there are no questions on "{text}"')
    return with_questions
