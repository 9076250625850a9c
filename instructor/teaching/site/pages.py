"""A lesson that has been run, as the content of its page."""

import mimetypes
import re
import zlib
from base64 import b64encode
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote

from bs4 import Tag
from bs4.element import NavigableString
from markupsafe import Markup
from nbformat import NotebookNode

from course_content import label

from ..core import CommandError
from .exercises import exercise, practice
from .links import link_up
from .markup import markdown, parse, part, python
from .terms import Term, defined_in, in_bold, is_equation, plain, slug
from .variables import Variables

_ANSI = re.compile(r"\x1b\[[\d;]*m")
_HEADINGS = ("h1", "h2", "h3", "h4")


@dataclass
class Section:
    anchor: str
    heading: Markup
    level: int
    prose: list[Tag] = field(default_factory=list)
    code: list[str] = field(default_factory=list)

    @cached_property
    def terms(self) -> list[Term]:
        return list(defined_in(self.prose))


class Page:
    def __init__(self, path: Path, notebook: NotebookNode, lessons: set[str]) -> None:
        self.path, self.name, self.address = path, path.stem, f"{quote(path.stem)}.html"
        self.number = label(path)
        self.lessons = lessons
        self.explorers: list[Markup] = []
        self.sections = [Section("", Markup("{}").format(path.stem.replace("_", " ")), 1)]
        self.blocks: list[str] = []
        self.anchors = {"contents", "main", "run"}
        self.since_heading = 0  # The first block that a vote's or an exercise's box may take.
        self.variables = Variables(path.parent)
        try:
            for index, cell in enumerate(notebook.cells):
                self._add(index, cell, set(cell.metadata.get("tags", [])))
                if cell.cell_type == "code":
                    self.variables.add(index, cell)
        except CommandError as error:
            raise CommandError(f"in {path}, {error}") from error

    @property
    def title(self) -> Markup:
        return self.sections[0].heading

    @property
    def part(self) -> str:
        if self.number.isalpha():
            return "Primers"
        return "Part I" if self.number < "10" else "Part II" if self.number < "14" else "Part III"

    @property
    def question(self) -> Markup:
        opening = self.sections[0].prose[:1]
        return Markup("".join(tag.decode_contents() for tag in opening))

    @property
    def body(self) -> Markup:
        return Markup("\n".join(self.blocks))

    def _add(self, index: int, cell: NotebookNode, tags: set[str]) -> None:
        start = len(self.blocks)
        if "remove-cell" in tags or not cell.source.strip():
            return
        if cell.cell_type == "markdown":
            self._add_prose(cell, tags)
            if "vote" in tags:
                self._box("vote", max(start, self.since_heading))
        elif cell.cell_type == "code" and "exercise" in tags:
            self.blocks.append(exercise(index, cell.source))
            headed = self.sections[-1].heading.startswith("Exercise")
            self._box("exercise", self.since_heading - 1 if headed else start)
        elif cell.cell_type == "code" and (box := practice(cell.source)):
            self.blocks.append(box)
        elif cell.cell_type == "code":
            folded = "hide-input" in tags or cell.source.startswith("cu.explorers.")
            if not folded:
                self.sections[-1].code.append(cell.source)
            # A warning names folders of the computer that built the site.
            outputs = [_output(output) for output in cell.outputs if output.get("name") != "stderr"]
            self.explorers += [html for html in outputs if 'class="cu-explorer' in html[:40]]
            if any(outputs) or not folded:
                self._add_code(index, cell.source, outputs, folded)

    def _add_code(self, index: int, code: str, outputs: list[Markup], folded: bool) -> None:
        live = None
        if not folded and self.variables.can_run(code):
            # Named by its code, so that a reader's edit stays with it when the lesson changes.
            key = self._unused(f"{self.number}-{zlib.crc32(code.encode()):x}")
            live = {"cell": index, "key": key, "start": code}
        self.blocks.append(part("cell", python(code), outputs, folded, live))

    def _box(self, kind: str, start: int) -> None:
        self.blocks[start:] = [f'<div class="{kind}">{"".join(self.blocks[start:])}</div>']

    def _add_prose(self, cell: NotebookNode, tags: set[str]) -> None:
        soup = markdown(cell.source)
        link_up(soup, self.name, self.lessons)
        for image in soup.select("img[src]"):
            image["src"] = self._embedded(str(image["src"]), cell.get("attachments", {}))
        if "vote-answer" in tags and soup.details:
            soup.details["class"] = "answer"
        for block in list(soup.children):
            if isinstance(block, Tag):
                self._add_block(block, tags)
            elif type(block) is NavigableString and block.strip():
                self.blocks.append(block.output_ready())

    def _add_block(self, block: Tag, tags: set[str]) -> None:
        if block.name == "h1" and len(self.sections) == 1 and not self.blocks:
            self.sections[0].heading = Markup(block.decode_contents())
            return
        if block.name in _HEADINGS:
            block["id"] = anchor = self._unused(slug(plain(block)))
            heading = Markup(block.decode_contents())
            self.sections.append(Section(anchor, heading, int(block.name[1])))
            self.since_heading = len(self.blocks) + 1
        else:
            for term in in_bold(block):
                term.name, term["id"] = "dfn", self._unused(f"term-{slug(plain(term))}")
            if is_equation(block) and block.find(class_="boxed"):
                block["id"] = self._unused("result")
            self.sections[-1].prose.append(block)
            if "vote" in tags and block.name == "ul":
                options = [Markup(item.decode_contents()) for item in block.find_all("li")]
                block = parse(part("options", self._unused("vote"), options))
        self.blocks.append(str(block))

    def _unused(self, anchor: str) -> str:
        found, count = anchor, 1
        while found in self.anchors:
            found = f"{anchor}-{(count := count + 1)}"
        self.anchors.add(found)
        return found

    def _embedded(self, address: str, attachments: dict[str, dict[str, str]]) -> str:
        if address.startswith("data:"):
            return address
        for kind, content in attachments.get(unquote(address).partition(":")[2], {}).items():
            return f"data:{kind};base64,{content}"
        file, kind = self.path.parent / unquote(address), mimetypes.guess_type(address)[0] or ""
        if not (kind.startswith("image/") and file.is_file()):
            raise CommandError(
                f"the picture {address} is not a file on this computer. The site fetches nothing "
                "from elsewhere: save the picture beside the lesson, and give its name."
            )
        return f"data:{kind};base64,{b64encode(file.read_bytes()).decode()}"


def _output(output: NotebookNode) -> Markup:
    data = output.get("data", {})
    if "text/html" in data:
        # The link to live widgets is random, and would make every build differ.
        return Markup(re.sub(r'data-link="\w+"', 'data-link=""', data["text/html"]))
    if "image/svg+xml" in data:
        data = data | {"image/svg+xml": b64encode(data["image/svg+xml"].encode()).decode()}
    for kind in ("image/svg+xml", "image/png", "image/jpeg"):
        if kind in data:
            alt = output.metadata.get(kind, {}).get("alt", "A figure drawn by this cell")
            return Markup('<img src="data:{};base64,{}" alt="{}">').format(kind, data[kind], alt)
    if text := data.get("text/markdown") or data.get("text/latex"):
        return Markup(markdown(text))
    printed = _ANSI.sub("", output.get("text") or data.get("text/plain", "")).strip("\n")
    return part("printed", printed.splitlines()) if printed else Markup()
