"""What a hand-in holds for each notebook of an assignment, ready to run."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from nbformat import NotebookNode

from ..authoring.assignment import Assignment, Item, Paper, is_test, is_written
from ..authoring.parts import Part, split_cell
from ..intake.collect import clash, may_be_notebook
from ..intake.notebooks import UnreadableError, lines_of, read_cells, same_text, share
from ..intake.repair import Cell, repair
from ..nbgrader_api import is_solution
from ..record import HandIn, digest
from .execute import Program, Step

HUB_FILES = ("timestamp.txt", "submission_secret.txt")
_PREVIEW = Path(__file__).with_name("preview.py").read_text("utf-8")


@dataclass(eq=False)
class Script:
    """A student's version of one paper."""

    paper: Paper
    cells: list[Cell]
    found: bool = True
    attempted: bool = False
    files: dict[str, bytes] = field(default_factory=dict)  # What lay beside it.
    ids: dict[str, str] = field(default_factory=dict)  # Jupyter's for each of nbgrader's names.

    @cached_property
    def parts(self) -> list[tuple[Cell, Part]]:
        """The pieces of code to run, in order."""
        code = (cell for cell in self.cells if cell.kind == "code" and self.found)
        return [(cell, part) for cell in code for part in split_cell(cell.source, cell.test)]

    @property
    def program(self) -> Program:
        steps = [
            Step(part.code, "own" if cell.own else "test" if cell.test else "given", cell.index)
            for cell, part in self.parts
        ]
        return Program(steps, self.files, *self.paper.names)

    def section(self, item: Item) -> list[Cell]:
        """The cells of an item's question, added ones too, but for other written answers."""
        owners = [i for i in item.paper.items if i.column == item.column]
        owners = [i for i in owners if i is item or not is_written(i.cell)]
        found, position = [], -1
        for cell in self.cells:
            position = position if cell.index is None else cell.index
            if self.paper.owners.get(position) in owners:
                found.append(cell)
        return found


@dataclass(eq=False)
class Work:
    scripts: list[Script]
    notes: list[str]
    contents: str  # A digest of the files, whatever they are called.
    other_files: dict[str, bytes]  # A PDF, a photograph, data: all that is not its notebooks.

    @property
    def previews(self) -> Program:
        """Its first step only defines `show`. Each later one shows a file."""
        steps = [Step(f"show({name!r})") for name in self.other_files]
        return Program([Step(_PREVIEW), *steps] if steps else [], self.other_files)

    @property
    def programs(self) -> list[Program]:
        return [script.program for script in self.scripts] + [self.previews]

    @property
    def rank(self) -> tuple[bool, bool]:
        """A blank notebook never replaces work, and a file that cannot be read replaces neither."""
        return any(s.attempted for s in self.scripts), any(s.found for s in self.scripts)

    @property
    def cells(self) -> list[Cell]:
        return [cell for script in self.scripts for cell in script.cells]

    def script(self, paper: Paper) -> Script:
        return next(script for script in self.scripts if script.paper is paper)

    def cell(self, item: Item) -> Cell:
        return next(cell for cell in self.script(item.paper).cells if cell.index == item.index)

    def written(self, item: Item) -> list[Cell]:
        """What the student typed for a marker to read: the answer, added cells, untested code."""
        given = item.paper.released.cells
        tested = any(i.column == item.column and is_test(i.cell) for i in item.paper.items)
        return [
            cell
            for cell in self.script(item.paper).section(item)
            if cell.own and cell.source.strip()
            if cell.index is None or not same_text(cell, given[cell.index])
            if cell.index in (None, item.index) or not tested
        ]

    def is_blank(self, item: Item) -> bool:
        """A blank answer gets 0 unread. With other prose or files about, a marker should look."""
        cell, answers = self.cell(item), {other.index for other in item.paper.items}
        prose = (c for c in self.cells if c.own and c.kind != "code" and c.index not in answers)
        elsewhere = cell.lost or self.other_files or lines_of(prose)
        return cell.own and not (elsewhere or self.written(item))

    def basis(self, item: Item) -> str:
        """A digest of what a marker reads for this item."""
        cell = self.cell(item)
        read = [cell] if self.is_blank(item) else self.written(item)
        # A task, a lost answer and a report with its code may each depend on any file.
        if not (cell.own and read) or any(c.index not in (None, item.index) for c in read):
            return self.contents
        pictures = {name: data for c in read for name, data in c.attachments.items()}
        return digest("\n\n".join(c.source for c in read), pictures)


def read_work(assignment: Assignment, hand_in: HandIn, files: dict[str, bytes]) -> Work:
    notes, scripts, others = [], [], {}
    candidates: dict[Paper, dict[str, list[NotebookNode]]] = {p: {} for p in assignment.papers}
    for name, content in files.items():
        if hand_in.folder and "/" in name and may_be_notebook(name):  # Ours is at the top.
            continue
        try:
            cells = read_cells(content)
            candidates[_which_paper(assignment, lines_of(cells))][name] = cells
        except UnreadableError as error:
            if may_be_notebook(name):
                notes.append(f"{PurePosixPath(name).name} {error}")
            if name not in HUB_FILES and content not in assignment.data_files.values():
                others[name] = content
    for paper, found in candidates.items():
        if not found:
            scripts.append(Script(paper, repair(paper, [])[0], found=False))
            if any(candidates.values()):
                notes.append(f"{paper.file} is missing")
            continue
        lines = {name: lines_of(cells) for name, cells in found.items()}
        repaired = {name: repair(paper, cells) for name, cells in found.items()}
        rank = {
            name: (_attempted(paper, repaired[name][0]), share(paper.lines, lines[name]) >= 0.5)
            for name in found
        }
        name = max(rank, key=rank.__getitem__)  # Of equals, the first is the latest.
        if len({files[other] for other in found}) > 1:
            notes.append(f"{len(found)} notebooks handed in: {PurePosixPath(name).name} was graded")
        notes += repaired[name][1]
        if not rank[name][0]:
            notes.append(f"no answer has been typed in {PurePosixPath(name).name}")
        ids = {cell.grade_id: cell.id for cell in found[name]}
        beside = _beside(name, files, assignment.data_files)
        scripts.append(Script(paper, repaired[name][0], True, rank[name][0], beside, ids))
    if not (any(candidates.values()) or notes or hand_in.notes):
        names = ", ".join(list(files)[:3]) or "hidden or system files"
        notes.append(f"no notebook was handed in, only {names}")
    return Work(scripts, hand_in.notes + notes, digest(sorted(files.values())), others)


def _attempted(paper: Paper, cells: list[Cell]) -> bool:
    """Other cells may differ only because the teacher has mended them since."""
    answers = {item.index for item in paper.items if is_solution(item.cell)}
    own = (c for c in cells if c.own and (c.index is None or c.index in answers or not answers))
    return bool(lines_of(own) - paper.lines)


def _which_paper(assignment: Assignment, lines: set[str]) -> Paper:
    paper = max(assignment.papers, key=lambda paper: share(paper.lines, lines))
    for other, released in assignment.others:
        if share(released, lines) >= 0.5 and len(released & lines) > len(paper.lines & lines):
            raise UnreadableError(f"is the wrong assignment ({other})")
    return paper


def _beside(notebook: str, files: dict[str, bytes], given: dict[str, bytes]) -> dict[str, bytes]:
    """The working folder: the assignment's data, and the student's other files."""
    home = notebook.removesuffix(PurePosixPath(notebook).name)
    own = {
        name.removeprefix(home): content
        for name, content in files.items()
        if name.startswith(home) and not may_be_notebook(name)
    }
    # Canvas and browsers number a file that they have seen before: helpers-1.py, helpers (1).py.
    plain = [(re.sub(r"(-\d+| ?\(\d+\))(?=\.\w+$)", "", name), own[name]) for name in own]
    folder = dict(given)
    for name, content in [*own.items(), *plain]:
        if not any(clash(name, taken) for taken in folder):
            folder[name] = content
    return folder
