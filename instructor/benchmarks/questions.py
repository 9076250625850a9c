"""Checking an exercise, practice, progress and exams. None has a peer that runs in Python."""

import contextlib
import io
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from timeit import timeit

import numpy as np

from course_content import label, lessons
from course_utils import check, progress
from course_utils.exercises import Choice, Number, Session, current_record, exercises, kinds
from instructor.benchmarks.report import best_time, duration, header, row

KINDS = [kind for path in lessons() for kind in kinds(label(path))]


def spread(name, calls):
    with contextlib.redirect_stdout(io.StringIO()):
        times = [best_time(call, 0) for call in calls]
    row(name, len(times), duration(np.median(times)), duration(max(times)))


def right_answer(exercise):
    if exercise.derivation:
        return typed(exercise.derivation)
    return exercise.answer if exercise.inputs else exercise.answer()


def typed(question):
    if isinstance(question, Number | Choice):
        return str(question.answer)
    return "\n".join(line for line, _ in question.steps)


def answers():
    header("work", "kinds", "median", "slowest")
    every = exercises().items()
    spread("`cu.check`", [partial(check, name, right_answer(each)) for name, each in every])
    seed = int(np.random.default_rng().integers(2**31))
    spread("draw a question", [partial(kind.draw, seed) for kind in KINDS])
    drawn = [kind.draw(seed) for kind in KINDS]
    spread("judge its answer", [partial(each.judge, typed(each)) for each in drawn])


def records():
    header("answers on record", "next question, mixed", "`cu.progress()`")
    record = current_record()
    for size in (1000, 10_000):
        for seed in range(size - len(record.events())):
            record.add(KINDS[seed % len(KINDS)].name, "right", seed)
        another = partial(Session(None, record).reply, {"action": "another"})
        row(f"{size:,}", duration(best_time(another)), duration(best_time(progress)))


def exams():
    header("`exam`", "2 versions", "20 versions")
    for options in ("--lessons 01-07 --minutes 60", "--plan final"):
        times = []
        for versions in ("2", "20"):
            folder = tempfile.mkdtemp(dir=".")
            command = ["regression-course", "exam", folder, "--versions", versions]
            times.append(
                timeit(partial(subprocess.check_output, command + options.split()), number=1)
            )
        row(f"`{options}`", *map(duration, times))


def main():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path(lessons()[0].name).touch()  # That makes it a course folder, where progress is saved.
        for table in (answers, records, exams):
            table()


if __name__ == "__main__":
    main()
