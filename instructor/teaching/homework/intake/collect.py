"""Copy hand-ins into the class folder, and enter them in the record."""

import io
import json
from collections import deque
from dataclasses import replace
from datetime import UTC
from pathlib import Path

from ...core import CommandError
from ..authoring.assignment import Assignment
from ..course import Course, files_in, write_file
from ..lms.worksheets import Worksheet
from ..nbgrader_api import parse_utc
from ..record import HandIn, digest
from .download import MB, File, list_download, list_zip
from .senders import by_sender, safe_name, version_in

MAX_STUDENT_BYTES = 200 * MB
MAX_STUDENT_FILES = 200
_RECEIPT = "hand-in.json"  # In class folders that release 0.1.0 made.
_RECEIPT_LATE = "late, according to Canvas"


def may_be_notebook(name: str) -> bool:
    return ".ipynb" in name.lower()  # Browsers save hw1.ipynb.txt and hw1.ipynb.json too.


def take_in(
    course: Course,
    assignment: Assignment,
    source: Path,
    worksheet: Worksheet | None = None,
    received: float | None = None,
) -> None:
    if source.resolve() == course.folder("submitted"):
        return
    if course.root.is_relative_to(source.resolve()):
        raise CommandError(f"{source} holds the class folder. Give a folder of hand-ins alone.")
    titles = [assignment.name, *(paper.name for paper in assignment.papers)]
    groups = by_sender(list_download(source), source, titles)
    seen = [_hand_in(course, assignment.name, *group) for group in groups.items()]
    if not seen:
        raise CommandError(f"there are no hand-ins in {source}")
    if worksheet:
        worksheet.check(seen)
    known = course.record.all(HandIn)
    batches = {h.id: h.batch for h in known}
    seen = [replace(h, batch=batches.get(h.id, len(known))) for h in seen]
    # A folder of emailed work grows, and the date is that of what was added to it last.
    last = max(h.batch for h in seen)
    dated = [replace(h, received=received) for h in seen if received and h.batch == last]
    rows = [worksheet.describe(course.record, assignment.name, seen)] if worksheet else []
    course.record.add(*seen, *dated, *rows)
    if dated:
        print(f"The date is that of: {', '.join(h.title for h in dated)}")


def take_in_submitted(course: Course, assignment: str) -> set[str]:
    """Work in nbgrader's submitted/, from a hub or the teacher. Gives the ids of what is there."""
    seen = []
    for student, folder in course.students_in("submitted", assignment).items():
        files = files_in(folder)
        dated = max((path.stat().st_mtime for path in folder.glob("*.ipynb")), default=0)
        found = HandIn("", assignment, student, student, dated=dated, folder=student)
        try:
            if "timestamp.txt" in files:
                time = parse_utc(files["timestamp.txt"].decode().strip()).replace(tzinfo=UTC)
                found = replace(found, lms="hub", lms_id=student, time=time.timestamp())
            elif _RECEIPT in files:
                found = _with_receipt(found, files.pop(_RECEIPT))
            else:
                found = replace(found, chosen=True)
        except (ValueError, TypeError, KeyError) as error:
            raise CommandError(f"{folder} has a damaged {_RECEIPT} or timestamp.txt") from error
        found = replace(found, id=digest(assignment, student, files), files=list(files))
        seen.append(_store(course, found, files))
    known = set(course.record.all(HandIn))
    course.record.add(*(hand_in for hand_in in seen if hand_in not in known))
    return {hand_in.id for hand_in in seen}


def _with_receipt(found: HandIn, content: bytes) -> HandIn:
    receipt = json.loads(content)
    name, lms_id, notes = receipt["student"], receipt["lms_id"], receipt["notes"]
    # It does not say which LMS the id is from, but only Canvas writes names as "doejo".
    lms = "" if not lms_id else "canvas" if name.islower() and " " not in name else "moodle"
    kept = [note for note in notes if note != _RECEIPT_LATE]
    return replace(found, name=name, lms=lms, lms_id=lms_id, notes=kept, late=kept != notes)


def _store(course: Course, hand_in: HandIn, files: dict[str, bytes]) -> HandIn:
    for name, content in files.items():
        write_file(course.files_of(hand_in) / name, content)
    return hand_in


def _hand_in(course: Course, assignment: str, sender: HandIn, uploads: list[File]) -> HandIn:
    def age(file: File) -> tuple[int, int, float, tuple[str, ...]]:
        return file.upload, version_in(file.parts[-1]), file.modified, file.parts

    read, notes = _read(uploads)
    files: dict[str, bytes] = {}
    for upload, content in sorted(read, key=lambda pair: age(pair[0]), reverse=True):
        name = "/".join(map(safe_name, upload.parts[-6:]))
        if any(clash(name, other) for other in files):
            name = f"{len(files)} {safe_name(upload.parts[-1])}"
        files[name] = content
    # Canvas returns feedback under the name of one upload: the notebook's, if there is one.
    last = max(uploads, key=lambda upload: (upload.parts[-1].endswith(".ipynb"), age(upload)))
    # An id outlasts a change of name. A Gradescope folder is one hand-in for all of its group.
    source = sender.title if sender.lms == "gradescope" else sender.lms_id or sender.title
    hand_in = replace(
        sender, id=digest(assignment, source, sender.lms, last.upload, files, notes),
        assignment=assignment, files=list(files), notes=notes, upload=last.upload,
        upload_name=last.parts[-1], dated=max(upload.modified for upload in uploads),
    )  # fmt: skip
    return _store(course, hand_in, files)


def clash(a: str, b: str) -> bool:
    """Whether two paths cannot both be files, on any system."""
    a, b = f"{a.casefold()}/", f"{b.casefold()}/"
    return a.startswith(b) or b.startswith(a)


def _read(uploads: list[File]) -> tuple[list[tuple[File, bytes]], list[str]]:
    """A student's files, with any zip among them opened, and notes on those left out."""

    def order(upload: File) -> tuple[bool, tuple[str, ...]]:
        return not may_be_notebook(upload.parts[-1]), upload.parts

    read, notes = [], []
    queue = deque((upload, True) for upload in sorted(uploads, key=order))
    room, count = MAX_STUDENT_BYTES, 0
    while queue:
        file, outermost = queue.popleft()
        name = file.parts[-1]
        if file.open is None and not file.problem:
            continue
        room, count = room - file.size, count + 1
        if room < 0 or count > MAX_STUDENT_FILES:
            limit = f"{MAX_STUDENT_FILES} files or {MAX_STUDENT_BYTES // MB} MB"
            notes.append(f"files past the limit of {limit} were left out")
            break
        if file.open is None:
            notes.append(f"{name} {file.problem}")
            continue
        try:
            with file.open() as stream:
                content = stream.read(file.size + 1)
            if outermost and name.lower().endswith(".zip"):
                inner = sorted((f for f in list_zip(io.BytesIO(content)) if f.parts), key=order)
                queue.extend((replace(each, upload=file.upload), False) for each in inner)
            else:
                read.append((file, content))
        except Exception:  # zipfile has a different error for each kind of damage.
            notes.append(f"{name} is damaged or locked with a password")
    return read, notes
