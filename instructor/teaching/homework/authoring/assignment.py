"""One assignment, read afresh from source/: the students' copy, the tests and the questions."""

import copy
import fnmatch
import logging
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode
from traitlets.config import Config
from traitlets.utils.importstring import import_item

from ...core import CommandError
from ..course import Course, files_in
from ..intake.notebooks import UnreadableError, grade_id, is_automatic, lines_of, read_cells, share
from ..nbgrader_api import GenerateAssignment, SaveCells, is_grade, is_locked, is_solution, is_task
from ..record import digest
from .parts import global_names, split_cell

# Looser than nbgrader's markers, to catch a mistyped one as well.
_MARKER = re.compile(
    rb"(?:BEGIN|END) (?:SOLUTION|HIDDEN TEST|MARK SCHEME)|### PART [\d.]+:"
    rb"|(?i:(?:###|===) *(?:begin|end)[ _]+(?:solution|hidden|mark))"
)
_SCHEME = re.compile(r"(?m)^.*BEGIN MARK SCHEME.*$((?s:.*?))^.*END MARK SCHEME.*$")
_REGION_MARK = re.compile(r"(?m)^.*(?:BEGIN|END) (?:SOLUTION|HIDDEN TESTS).*\n?")
_HEADING = re.compile(r"^(#{1,6}) +(.+?)(?: *[(\[][\d.]+ \w+[)\]])?[ #]*$", re.M)
_COPY = re.compile(r"^Untitled\d*$|-Copy\d+$|\(\d+\)$|[ _-]copy( \d+)?$|^Copy of ", re.I)


@dataclass(eq=False)
class Item:
    """A cell that can be given a mark or a comment."""

    paper: "Paper"
    index: int
    cell: NotebookNode  # In the students' copy.
    column: str  # Its question, as a sheet has it: q1.
    question: str  # The same, as the student saw it.
    start: int  # The index of the question's first cell.
    name: str

    @property
    def points(self) -> float:
        return float(self.cell.metadata.nbgrader.points) if is_scored(self.cell) else 0

    @property
    def ref(self) -> str:
        """Stays the same when the cell is renamed."""
        return digest(self.paper.name, self.cell.get("id") or grade_id(self.cell))[:8]

    @property
    def asked(self) -> list[NotebookNode]:
        cells = self.paper.released.cells[self.start : self.index + 1]
        return [cell for cell in cells if cell.cell_type == "markdown" and not is_solution(cell)]

    @property
    def guidance(self) -> tuple[str, NotebookNode]:
        """The rubric, and the model answer or the tests."""
        same = (cell for cell in self.paper.source.cells if grade_id(cell) == grade_id(self.cell))
        cell = next(same, self.cell)
        model = _REGION_MARK.sub("", _SCHEME.sub("", cell.source))
        pictures = cell.get("attachments", {})
        shown = NotebookNode(kind=cell.cell_type, source=model, attachments=pictures)
        return "\n".join(_SCHEME.findall(cell.source)), shown

    @property
    def key(self) -> str:
        """Short, for a sheet. The teacher's own name for the cell, if they gave it one."""
        given = grade_id(self.cell)
        return f"{self.column}: {self.name}" if is_automatic(given) else given


@dataclass(eq=False)
class Paper:
    """One notebook of an assignment. Most assignments have just one."""

    name: str
    source: NotebookNode
    released: NotebookNode
    with_tests: NotebookNode  # The students' copy before its hidden tests were taken out.
    items: list[Item] = field(default_factory=list)

    @property
    def file(self) -> str:
        return f"{self.name}.ipynb"

    @cached_property
    def owners(self) -> dict[int, Item]:
        """For each cell, the next item if its question has begun, or else the one before."""
        owners = {}
        for index in range(len(self.released.cells)):
            if begun := [item for item in self.items if item.start <= index]:
                owners[index] = next((item for item in begun if item.index >= index), begun[-1])
        return owners

    @cached_property
    def names(self) -> tuple[list[str], ...]:
        """The `answers`, `shared`, `guarded` and `variable` names of a `Program`."""
        cells = [cell for cell in self.source.cells if cell.cell_type == "code"]
        editable = [s for cell in cells if not is_locked(cell) for s in global_names(cell.source)]
        released = [c for c in self.released.cells if c.cell_type == "code"]
        shared = editable + [s for cell in released for s in global_names(cell.source)]
        tested = any(map(is_test, cells))
        code = "\n".join(cell.source for cell in cells if tested)
        # The teacher may replace a library's function, to forbid its use.
        guarded = set(re.findall(r"\w+", code)) - set(re.findall(r"\.(\w+) *=(?!=)", code))
        answers = [symbol.get_name() for symbol in editable if symbol.is_assigned()]
        variable = [s.get_name() for s in shared if s in editable or s.is_declared_global()]
        return answers, [symbol.get_name() for symbol in shared], sorted(guarded), variable

    @cached_property
    def lines(self) -> set[str]:
        return lines_of(self.released.cells)

    @cached_property
    def content(self) -> bytes:
        return f"{nbformat.writes(self.released)}\n".encode(errors="replace")


@dataclass(eq=False)
class Assignment:
    name: str
    papers: list[Paper]
    data_files: dict[str, bytes]
    others: list[tuple[str, set[str]]]  # The assignment and signature of each other notebook.
    left_out: list[str]

    @property
    def items(self) -> list[Item]:
        return [item for paper in self.papers for item in paper.items]

    @property
    def points(self) -> float:
        return sum(item.points for item in self.items)

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(i.column for i in self.items if is_scored(i.cell)))


def is_test(cell: NotebookNode) -> bool:
    return bool(is_grade(cell) and not is_solution(cell) and not is_task(cell))


def is_written(cell: NotebookNode) -> bool:
    """Whether the teacher marks this cell by reading it."""
    return bool(is_task(cell) or (is_grade(cell) and is_solution(cell)))


def is_scored(cell: NotebookNode) -> bool:
    return is_test(cell) or is_written(cell)


def load_assignment(course: Course, name: str) -> Assignment:
    if name not in course.assignments():
        known = ", ".join(course.assignments()) or "none"
        raise CommandError(f"{course.root} has no assignment called {name}. It has: {known}.")
    folder = course.folder("source", name)
    files = {
        file: content
        for file, content in files_in(folder).items()
        if not any(fnmatch.filter(file.split("/"), ignored) for ignored in course.layout.ignore)
    }
    notebooks = {file: files.pop(file) for file in list(files) if file.endswith(".ipynb")}
    papers: list[Paper] = []
    left_out = []
    # The likeliest original comes first, so that its copies are known for copies.
    for file in sorted(notebooks, key=lambda file: (file != f"{name}.ipynb", len(file), file)):
        try:
            stem = file.removesuffix(".ipynb")
            if why := _why_stray(stem, read_cells(notebooks[file]), papers):
                left_out.append(f"{name}: {file} is left out: {why}.")
                continue
            source = nbformat.reads(notebooks[file].decode("utf-8-sig"), as_version=4)
            with chdir(course.root):  # A header's path is relative to the class folder.
                papers.append(make_paper(stem, source, course.config, folder))
        except Exception as error:  # nbgrader and nbformat have an error for each mistake.
            cause = str(error if isinstance(error, UnreadableError) else error.__context__ or error)
            raise CommandError(f"{folder / file}: {cause.strip().splitlines()[0]}") from error
    if not papers:
        raise CommandError("\n".join(left_out))
    for file, content in (files | {paper.file: paper.content for paper in papers}).items():
        if marker := _MARKER.search(content):
            raise CommandError(
                f"{name}: the students' copy of {file} would still contain "
                f"'{marker[0].decode()}'. Correct that marker, or move the file out of {folder}."
            )
    papers.sort(key=lambda paper: paper.name)
    for item in (item for paper in papers for item in paper.items if len(papers) > 1):
        item.column = f"{item.paper.name} {item.column}"
        item.question = f"{item.paper.name}: {item.question}"
    others = []
    for other in set(course.assignments()) - {name}:
        for path in course.folder("release", other).glob("*.ipynb"):
            with suppress(UnreadableError):
                others.append((other, lines_of(read_cells(path.read_bytes()))))
    return Assignment(name, papers, files, sorted(others, key=lambda pair: pair[0]), left_out)


def _why_stray(stem: str, cells: list[NotebookNode], papers: list[Paper]) -> str:
    """A scratch notebook or a backup may hold answers that no marker hides."""
    if "/" in stem:
        return "it is in a folder"
    if not any(cell.tags for cell in cells):
        return "none of its cells is marked as an answer, a test or read-only"
    for paper in papers:
        lines, theirs = lines_of(cells), lines_of(paper.source.cells)
        if _COPY.search(stem) or min(share(lines, theirs), share(theirs, lines)) > 0.6:
            return f"it looks like a copy of {paper.file}"
    return ""


def make_paper(name: str, source: NotebookNode, config: Config, folder: Path) -> Paper:
    """Apply nbgrader's own steps in memory, so that the gradebook can never forbid a change."""
    if source.metadata.get("kernelspec", {}).get("language", "python") != "python":
        raise ValueError("it is not a Python notebook. Use nbgrader's own commands for it.")
    log = logging.Logger("nbgrader", logging.CRITICAL)
    notebook = with_tests = copy.deepcopy(source)
    names = {"notebook": name, "assignment": folder.name}
    resources = {"nbgrader": names, "metadata": {"path": str(folder)}}
    for step in GenerateAssignment(config=config, log=log).preprocessors:
        kind = import_item(step) if isinstance(step, str) else step
        if kind is SaveCells:
            with_tests = copy.deepcopy(notebook)
        else:
            notebook, resources = kind(config=config, log=log)(notebook, resources)
    # What nbgrader leaves of a model answer: its pasted pictures and its widgets' outputs.
    notebook.metadata.pop("widgets", None)
    for cell, full in zip(notebook.cells, with_tests.cells, strict=True):
        for picture in list(cell.get("attachments", ())):
            if picture not in unquote(cell.source):
                del cell.attachments[picture]
        split_cell(full.source, cell if is_test(cell) else None)  # Fails early if it is wrong.
    paper = Paper(name, source, notebook, with_tests)
    paper.items = _items(paper)
    return paper


def _items(paper: Paper) -> list[Item]:
    """q1_code and q1_tests make up q1. Cells that nobody named go by the heading above them."""
    items: list[Item] = []
    headings, heading, start, count = _headings(paper.released.cells), "", 0, 0
    for index, cell in enumerate(paper.released.cells):
        if index in headings:
            heading, start = headings[index], index
        if not (is_scored(cell) or is_solution(cell)):
            continue
        count += not is_test(cell) or not items
        column, prefix = grade_id(cell), grade_id(cell).partition("_")[0]
        if is_automatic(column):
            column = heading or f"Question {count}"
        elif re.search(r"\d", prefix):
            column = prefix
        comment = re.match(r"\s*# +(.+?)\.?$", cell.source, re.M) if is_test(cell) else None
        comment = None if comment and "hidden tests" in comment[1].lower() else comment
        kind = "Tests" if is_test(cell) else "Your code" if cell.cell_type == "code" else "Answer"
        first = start if heading or not items else items[-1].index + 1
        name = comment[1] if comment else kind
        items.append(Item(paper, index, cell, column, heading, first, name))
    names = _numbered([(item.column, item.name) for item in items])
    columns = Counter(heading for heading, _ in {(i.question, i.column) for i in items})
    for item, name in zip(items, names, strict=True):
        item.name = name
        if not item.question or (columns[item.question] > 1 and item.question != item.column):
            item.question = ": ".join(filter(None, [item.question, item.column]))
    return items


def _headings(cells: list[NotebookNode]) -> dict[int, str]:
    found = {}
    for index, cell in enumerate(cells):
        if cell.cell_type == "markdown" and not is_solution(cell):
            for level, text in _HEADING.findall(re.sub(r"(?s)```.*?```", "", cell.source)):
                if index or level != "#":  # That one is the notebook's title.
                    found[index] = "", text
    return dict(zip(found, _numbered(list(found.values())), strict=True))


def _numbered(keys: list[tuple[str, str]]) -> Iterator[str]:
    """Each key is a group and a name. Equal names in one group get " 1", " 2" and so on."""
    for index, key in enumerate(keys):
        yield f"{key[1]} {keys[: index + 1].count(key)}" if keys.count(key) > 1 else key[1]
