"""The lessons, presented with jupyterlab-deck as a teacher does it, on a small projector.

Set SLIDE_PICTURES to a folder to keep a picture of every slide.
"""

import os
import re
import shutil
import sys
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from course_content import ROOT
from tests.browser import lab, sliders
from tests.browser.chromium import new_page
from tests.browser.server import jupyter_server
from tests.lessons import LESSONS, is_exercise

DECKS = [lesson for lesson in LESSONS if lesson not in ("00", "09", "19")]
SCREEN = {"width": 1280, "height": 720}
MOST_WORDS = 60  # In a paragraph: four lines of a slide.
EXTENSION = "instructor/teaching/slides"
FAULTS = Path(__file__).with_name("slide_faults.js").read_text(encoding="utf-8")
SHOWN = """() => [...document.querySelectorAll(".jp-Deck .jp-Cell")]
    .flatMap((cell, index) => cell.matches(".jp-deck-mod-visible") ? [index] : [])"""
ARRIVED = f"""count => {lab.NOTEBOOK}.node.querySelectorAll(".jp-Cell").length === count"""
# Presses → in the page, since a thousand real key presses would double the time of this file.
STEP = f"""async count => {{
    const seen = [];
    while (count--) {{
        document.body.dispatchEvent(new KeyboardEvent("keydown", {{key: "ArrowRight"}}));
        await null;
        seen.push(({SHOWN})());
    }}
    return seen;
}}"""
# At each step, JupyterLab would measure the cursor in every cell's editor, though none has moved.
LEAVE_CURSORS = f"() => {{ ({lab.NOTEBOOK}).content._trimSelections = () => {{}}; }}"


def read(lesson):
    return nbformat.read(LESSONS[lesson], 4)


def slide_type(cell):
    """A layer is a cell that appears together with the one before it."""
    if "layer" in cell.metadata.get("jupyterlab-deck", {}):
        return "layer"
    return cell.metadata.get("slideshow", {}).get("slide_type")


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def slides(cells):
    """For each slide, the positions of the cells on the screen at each of its steps."""
    found = []
    for index, cell in enumerate(cells):
        if slide_type(cell) == "slide":
            found.append([[index]])
        elif slide_type(cell) == "fragment":
            found[-1].append([*found[-1][-1], index])
        elif slide_type(cell) == "layer":
            found[-1][-1].append(index)
    return found


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """JupyterLab from `start`, with the extension as it stands, placed as a wheel places it."""
    prefix, folder = tmp_path_factory.mktemp("prefix"), tmp_path_factory.mktemp("lectures")
    place = "share/jupyter/labextensions/regression-course-slides"
    shutil.copytree(ROOT / EXTENSION, prefix / place)
    nbformat.write(bad_slides()[0], folder / "bad.ipynb")
    start = (sys.executable, "-c", "from course_utils._cli import main; main()", "start")
    env = {"JUPYTER_PATH": str(prefix / "share/jupyter")}
    with jupyter_server(folder, ".", command=start, env=env, lab_settings={}) as server:
        yield server


@pytest.fixture(scope="module")
def page(browser, server):
    with new_page(browser, **SCREEN) as page:
        page.emulate_media(reduced_motion="reduce")
        lab.open_launcher(page, server)
        yield page


def trusted(notebook, server, name):
    """Put a notebook in the server's folder, signed as `start` signs a lesson."""
    notary = NotebookNotary(data_dir=str(server.log.parent / "data"))
    notary.sign(notebook)
    notary.store.close()
    nbformat.write(notebook, server.folder / name)
    return name


@contextmanager
def presenting(page, name, kernel=False, at_once=False):
    """Open a notebook, press Toggle Deck and give its cells. Stored outputs need no kernel.

    With `at_once`, the deck starts before the cells arrive, so they are not laid out twice.
    """
    preference = {"shouldStart": kernel, "canStart": kernel}
    lab.run_command(page, "docmanager:open", path=name, kernelPreference=preference)
    try:
        page.evaluate(f"{lab.NOTEBOOK}.context.ready")
        if at_once:
            page.evaluate(LEAVE_CURSORS)
            lab.run_command(page, "deck:start")
        cells = [nbformat.from_dict(cell) for cell in lab.cells(page)]
        page.wait_for_function(ARRIVED, arg=len(cells), polling=lab.POLLING_MS)
        if kernel:
            lab.wait_for_kernel(page)
            lab.run_all(page)
        if not at_once:
            page.locator("[data-command='deck:toggle']:visible").click()
        wait_for_step(page, [0])
        yield cells
    finally:
        page.evaluate(
            "[...jupyterapp.shell.widgets('main')].forEach(tab => tab.context && tab.dispose())"
        )
        lab.run_command(page, "deck:stop")


def wait_for_step(page, shown):
    page.wait_for_function(f"shown => `${{({SHOWN})()}}` === `${{shown}}`", arg=shown)


def go_to(page, cells, wanted):
    """Step on to the first screen that shows a cell for which `wanted` is true.

    Return that screen and those that follow it.
    """
    screens = [screen for slide in slides(cells) for screen in slide]
    place = next(i for i, screen in enumerate(screens) if wanted(cells[screen[-1]]))
    page.evaluate(STEP, place - screens.index(page.evaluate(SHOWN)))
    wait_for_step(page, screens[place])
    return screens[place:]


def faults(page, cells, name):
    """Walk the deck. A step only adds to the foot of its slide, so judge each slide when whole."""
    found = {}
    for number, slide in enumerate(slides(cells), start=1):
        steps = slide[1:] if number == 1 else slide
        assert page.evaluate(STEP, len(steps)) == steps
        if seen := page.evaluate(FAULTS):
            found[f"slide {number}, {cells[slide[0][0]].source[:50]!r}"] = seen
        if pictures := os.environ.get("SLIDE_PICTURES"):
            page.screenshot(path=Path(pictures, f"{name}-{number:02}.png"), animations="disabled")
    return found


def is_explorer(cell):
    return cell.cell_type == "code" and "cu.explorers." in cell.source


@pytest.mark.parametrize("lesson", DECKS)
def test_slide_metadata(lesson):
    cells = read(lesson).cells
    # jupyterlab-deck loses its place at a cell of type "-", and shows nothing on a skipped last
    # cell, which is where Run All ends.
    assert {slide_type(cell) for cell in cells} <= {"slide", "fragment", "layer", "skip"}
    assert "skip" not in (slide_type(cells[0]), slide_type(cells[-1]))

    shown = [cell for cell in cells if slide_type(cell) != "skip"]
    assert not any(map(is_exercise, shown))
    assert any(map(is_explorer, shown))
    for cell in shown:
        if cell.cell_type == "markdown":
            prose = re.sub(r"\$+[^$]+\$+", "", cell.source)
            paragraphs = re.split(r"\n\n|\n[-|]|\n\d\. ", prose)
            assert max(len(part.split()) for part in paragraphs) <= MOST_WORDS, cell.source

    votes = [place for place, cell in enumerate(cells) if tagged(cell, "vote")]
    assert len(votes) >= 2
    for question, answer in (cells[place : place + 2] for place in votes):
        assert (slide_type(question), slide_type(answer)) == ("slide", "fragment")
        assert tagged(answer, "vote-answer") and answer.source.startswith("<details>")


def without_skipped_cells(notebook):
    """They are a third of a lesson. One stays before a layer, which could lose its slide there."""
    cells = notebook.cells
    notebook.cells = [
        cell
        for cell, following in zip(cells, [*cells[1:], cells[-1]], strict=True)
        if slide_type(cell) != "skip" or slide_type(following) == "layer"
    ]
    return notebook


@pytest.mark.sweep
@pytest.mark.parametrize("lesson", DECKS)
def test_every_slide_fits(page, server, lesson):
    notebook = without_skipped_cells(read(lesson))
    with presenting(page, trusted(notebook, server, f"{lesson}.ipynb"), at_once=True) as cells:
        found = faults(page, cells, lesson)
    if found:
        lines = [f"{slide}: {'; '.join(seen)}" for slide, seen in found.items()]
        pytest.fail("\n".join(lines), pytrace=False)


def test_the_keys_turn_slides_and_edit_nothing(page):
    with presenting(page, "bad.ipynb"):
        before = lab.cells(page)
        for on, back in (
            ("ArrowRight", "ArrowLeft"),
            ("Space", "Shift+Space"),
            ("PageDown", "PageUp"),
        ):
            page.keyboard.press(on)
            wait_for_step(page, [1])
            page.keyboard.press(back)
            wait_for_step(page, [0])
        page.keyboard.type("bxdd")
        assert lab.cells(page) == before
        page.keyboard.press("Escape")
        page.locator(".jp-Deck").wait_for(state="detached")


def test_an_answer_waits_for_its_step_and_next_is_a_link(page):
    with presenting(page, LESSONS["01"].name) as cells:
        go_to(page, cells, lambda cell: tagged(cell, "vote"))
        answer = page.locator(".jp-deck-mod-onscreen details p").first
        assert page.evaluate(FAULTS) == []
        expect(answer).to_be_hidden()
        page.keyboard.press("ArrowRight")
        expect(answer).to_be_visible()

        page.keyboard.press("ArrowLeft")
        vote = page.evaluate(SHOWN)
        page.keyboard.press("Escape")
        expect(page.locator(".jp-Notebook details[open]")).to_have_count(0)
        expect(page.locator(".jp-Cell").nth(vote[-1])).to_be_in_viewport()
        page.locator("[data-command='deck:toggle']:visible").click()
        wait_for_step(page, vote)

        go_to(page, cells, lambda cell: "**Next:**" in cell.source)
        page.locator(".jp-deck-mod-visible a").last.click()
        page.locator(".jp-Deck .jp-deck-mod-visible h1", has_text="02 ·").wait_for()
        assert page.evaluate(FAULTS) == []
        page.keyboard.press("ArrowRight")
        wait_for_step(page, [step for slide in slides(read("02").cells) for step in slide][1])


def work_the_explorer(page, cells, live):
    """Its slide fits, its slider takes the arrow keys and the mouse, and Space goes on."""
    here, following, *_ = go_to(page, cells, is_explorer)
    explorer = sliders.find_explorers(page, live)[0]
    assert page.evaluate(FAULTS) == []
    before = sliders.caption(explorer)
    sliders.step(explorer, +1)
    assert sliders.caption(explorer) != before
    sliders.step(explorer, -1)
    assert sliders.caption(explorer) == before
    track = explorer.locator(".slider-container:visible").first.bounding_box()
    page.mouse.click(track["x"] + 0.8 * track["width"], track["y"] + track["height"] / 2)
    expect(explorer.locator(".cu-caption")).not_to_have_text(before)
    assert page.evaluate(SHOWN) == here
    page.keyboard.press("Space")
    wait_for_step(page, following)


def test_an_explorer_works_live_on_a_larger_screen_and_after_a_reload(page, server):
    notebook = read("04")
    cells, kept = notebook.cells, {0}
    for slide, following in pairwise(slide[-1] for slide in slides(cells)):
        if any(re.search(r"cu\.(explorers|interact)", cells[place].source) for place in slide):
            kept.update(slide, following)
    notebook.cells = []
    for place, cell in enumerate(cells[: max(kept) + 1]):  # The other code must still run.
        if place not in kept:
            cell.metadata = {"slideshow": {"slide_type": "skip"}}
        if place in kept or cell.cell_type == "code":
            notebook.cells.append(cell)
    with presenting(page, trusted(notebook, server, "live.ipynb"), kernel=True) as cells:
        page.set_viewport_size({"width": 1920, "height": 1080})
        work_the_explorer(page, cells, live=True)
        go_to(page, cells, lambda cell: "cu.interact(" in cell.source)
        page.locator(".jp-deck-mod-visible .noUi-handle").wait_for()
        assert page.evaluate(FAULTS) == []

        place = page.evaluate(SHOWN)
        lab.run_command(page, "kernelmenu:shutdown")
        lab.run_command(page, "docmanager:save")
        page.set_viewport_size(SCREEN)
        page.reload()
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        wait_for_step(page, place)
        page.evaluate(f"({lab.NOTEBOOK}).content.activeCellIndex = 0")
        work_the_explorer(page, cells, live=False)


def bad_slides():
    markdown, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    bad = [
        (markdown("A line.\n\n" * 30), "too tall"),
        (markdown(r"$$\boxed{" + "x + " * 60 + "x}$$"), "too wide"),
        (code("# " + "wide " * 40), "too wide"),
        (markdown("<span style='font-size: 12px'>A footnote.</span>"), "small"),
        (code("x = 1", metadata={"tags": ["hide-input"]}), "a step that shows nothing"),
    ]
    notebook = read(DECKS[0])
    notebook.cells = [markdown("# This one fits"), *(cell for cell, _ in bad)]
    for cell in notebook.cells:
        cell.metadata.slideshow = {"slide_type": "slide"}
    return notebook, [kind for _, kind in bad]


def test_bad_slides_would_be_noticed(page):
    notebook, kinds = bad_slides()
    with presenting(page, "bad.ipynb", at_once=True):
        found = faults(page, notebook.cells, "bad")
    for seen, kind in zip(found.values(), kinds, strict=True):
        assert any(fault.startswith(kind) for fault in seen)


def test_the_style_has_no_rule_that_slows_the_sliders():
    style = (ROOT / EXTENSION / "slides.css").read_text(encoding="utf-8")
    assert ":has(" not in re.sub(r"/\*.*?\*/", "", style, flags=re.DOTALL)


def test_the_teaching_manual_is_true_of_the_lessons():
    manual = (ROOT / "instructor/README.md").read_text(encoding="utf-8")
    texts = {lesson: "\n".join(cell.source for cell in read(lesson).cells) for lesson in LESSONS}
    for lesson, path in LESSONS.items():
        minutes = re.search(r"In about (\d+) minutes", texts[lesson])[1]
        assert f"(guide/{path.stem}.md) | {minutes} |" in manual
    # A section is named in italics, after its lesson's number.
    rows = re.findall(r"^\| \d+ \| (.*)", manual.replace("**", ""), re.MULTILINE)
    cited = [
        (lesson, section)
        for row in rows
        for lesson, words in re.findall(r"\b(\d\d)(?:,| \|) (?=([^|]*))", row)
        for section in re.findall(r"\*([^*]+)\*", words)
    ]
    assert len(cited) == sum(row.count("*") for row in rows) / 2
    assert [(n, section) for n, section in cited if f"## {section}\n" not in texts[n]] == []
