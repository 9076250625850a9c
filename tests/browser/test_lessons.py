"""Lessons and explorers in a real JupyterLab: run, save, stop the kernel, and open again."""

import os
import re
import time
from ast import literal_eval
from contextlib import contextmanager

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from course_content import ROOT
from course_utils.exercises._record import Record
from tests.browser import lab, sliders
from tests.browser.chromium import TIMEOUT_MS, new_page
from tests.browser.server import AS_A_STUDENT, NO_NEWS, jupyter_server
from tests.browser.sliders import assert_every_slider_moves, assert_no_dead_widget_shows
from tests.lessons import LESSONS, cells, is_exercise

# Kernels start as conftest.py has them start. The tests of `start` use ordinary ones.
QUICK = AS_A_STUDENT | {k: v for k, v in os.environ.items() if k.endswith("_PROVISIONER_NAME")}
SHOWN = ".jp-NotebookPanel:not(.lm-mod-hidden)"
STRIP = f"getComputedStyle({lab.NOTEBOOK}.node, '::after').content"
ONLY_EXPLORERS = """
import course_utils as cu, tests.lessons
from IPython.utils.capture import capture_output
cu.use_style()
def explorer(lesson, sliders):
    with capture_output():
        found = tests.lessons.run_lesson(lesson)["explorers"]
    return [one for one in found if len(one.controls) == sliders][-1]
"""
SMALL = [
    "import course_utils as cu, ipywidgets\n"
    "(ours := cu.explorers.bandwidth(range(110), range(110)))",
    "def draw(k):\n    cu.show(cu.plots.scatter([0, 1], [0, k]), f'k is {k}')\n"
    "cu.interact(draw, k=ipywidgets.IntSlider(2))",
]

# MathJax marks bad syntax with <mjx-merror>, but only colours an unknown command red.
BAD_MATHEMATICS = """() => {
    const found = [];
    const notebook = jupyterapp.shell.currentWidget.node;
    for (const text of notebook.querySelectorAll(".jp-RenderedMarkdown")) {
        for (const error of text.querySelectorAll("mjx-merror, mjx-mtext[style*='color: red']"))
            found.push(error.title || `unknown command: ${text.textContent.trim().slice(0, 60)}`);
        const prose = text.cloneNode(true);
        prose.querySelectorAll("mjx-container, code").forEach(element => element.remove());
        found.push(...prose.textContent.match(/(\\$|\\\\[a-zA-Z]+).{0,30}/g) ?? []);
    }
    return found;
}"""


@pytest.fixture(scope="module")
def server(browser, folder):
    env = QUICK | {"PYTHONPATH": os.pathsep.join([str(ROOT), os.environ["PYTHONPATH"]])}
    with jupyter_server(folder, env=env, lab_settings=NO_NEWS) as server:
        yield server


@pytest.fixture(scope="module")
def tab(browser, server):
    """One JupyterLab for all the tests, since loading it takes as long as running a lesson."""
    with new_page(browser) as page:
        lab.open_launcher(page, server)
        yield page


@contextmanager
def opened(page, name):
    """Open a notebook; afterwards save it, stop its kernel and close it."""
    lab.run_command(page, "docmanager:open", path=name)
    lab.wait_for_kernel(page)
    try:
        yield
    finally:
        lab.run_command(page, "docmanager:save")
        lab.run_command(page, "kernelmenu:shutdown")
        page.evaluate(f"{lab.NOTEBOOK}.dispose()")


def write(path, sources, new_cell=nbformat.v4.new_code_cell):
    metadata = nbformat.read(LESSONS["00"], as_version=4).metadata
    content = [new_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=content, metadata=metadata), path)
    return path.name


def test_each_shape_of_explorer_is_still_there_tomorrow(tab, folder):
    """All explorers share this link to their widgets. The site's tests move every one's sliders."""
    shapes = ["explorer('02', sliders=1)", "explorer('07', sliders=2)", "explorer('08', sliders=3)"]
    name = write(folder / "explorers.ipynb", [ONLY_EXPLORERS, *shapes])
    with opened(tab, name):
        lab.run_all(tab)
        assert lab.complaints(tab) == []
        assert_every_slider_moves(tab, sliders.WIDGET)
    with opened(tab, name):
        assert_every_slider_moves(tab, sliders.PLAIN)
        assert_no_dead_widget_shows(tab)
        assert len(sliders.find_explorers(tab)) == len(shapes)


@pytest.fixture
def small(tab, folder, request):
    """A notebook with the τ explorer and a slider of the student's own, after Run All."""
    path = folder / f"{request.node.name}.ipynb"
    with opened(tab, write(path, SMALL)):
        lab.run_all(tab)
        (explorer,) = sliders.find_explorers(tab, live=True)
        yield explorer


def test_practice_works_by_keyboard_is_recorded_and_leaves_no_error_for_tomorrow(tab, folder):
    recording = "import os, course_utils as cu; os.environ.pop('COURSE_PROGRESS', None)"
    name = write(folder / "practice.ipynb", [recording, "cu.practice(2)"])
    box = tab.locator(".cu-practice")

    def go_to(field):
        while not box.locator(field).count():
            title = box.locator(".cu-title").inner_text()
            box.get_by_role("button", name="Another").press("Enter")
            expect(box.locator(".cu-title")).not_to_have_text(title)
        return box.locator(field).first

    with opened(tab, name):
        lab.run_all(tab)
        box.locator(".cu-answer > *").wait_for()
        go_to("textarea").focus()
        for key in ("?", "Enter", "!", "Shift+Enter"):
            tab.keyboard.press(key)
        expect(box.get_by_role("status")).to_contain_text("Line 1 cannot be read")
        expect(box.locator("textarea")).to_have_value("?\n!")
        go_to("input:not([type=radio])").press_sequentially("?\n")
        expect(box.get_by_role("status")).to_contain_text("cannot be read")
        go_to("[type=radio]").focus()
        for key in ("ArrowDown", "Tab", "Enter"):
            tab.keyboard.press(key)
        expect(box.get_by_role("radio").nth(1)).to_be_checked()
        expect(box.get_by_role("status")).to_have_text(re.compile("^[✓✗]"))
        for key in ("Tab", "Space"):
            tab.keyboard.press(key)
        expect(box.locator(".cu-solution")).not_to_be_empty()
        assert len(Record(folder).events()) == 2
    with opened(tab, name):
        expect(tab.get_by_text("Run this cell to practise")).to_be_visible()
        assert_no_dead_widget_shows(tab)


def test_shortcuts_work_after_a_click_on_a_reopened_slider(tab, folder):
    sources = ["import course_utils as cu; cu.explorers.bowl()", "1"]
    name = write(folder / "shortcuts.ipynb", sources)
    with opened(tab, name):
        lab.run_all(tab)
    with opened(tab, name):
        (explorer,) = sliders.find_explorers(tab)
        sliders.first_handle(explorer).click()
        sliders.step(explorer, +1)
        tab.evaluate(f"({lab.NOTEBOOK}).context.model.dirty = true")
        tab.keyboard.press("Control+s")
        tab.wait_for_function(f"!{lab.NOTEBOOK}.context.model.dirty", timeout=20_000)
        tab.keyboard.press("Shift+Enter")
        tab.wait_for_function(f"{lab.NOTEBOOK}.content.activeCellIndex === 1", timeout=20_000)


def in_kernel(page, expression, after=""):
    reply = page.evaluate(
        f"""([it, code]) => {lab.NOTEBOOK}.sessionContext.session.kernel.requestExecute({{
            code, silent: true, user_expressions: {{it}},
        }}).done""",
        [expression, after],
    )
    return literal_eval(reply["content"]["user_expressions"]["it"]["data"]["text/plain"])


def kernel_process(page):
    return psutil.Process(in_kernel(page, "os.getpid()", after="import os"))


def test_the_kernel_hears_only_where_a_slider_comes_to_rest(small, tab):
    explorer = small
    listen = "heard = []; ours.sliders[1].observe(lambda change: heard.append(change.new), 'index')"
    start = in_kernel(tab, "ours.sliders[1].index", after=listen)
    press = "new KeyboardEvent('keydown', {key: 'ArrowRight', bubbles: true})"
    handle = sliders.handles(explorer).nth(1)
    handle.evaluate(f"handle => {{ for (let i = 0; i < 9; i++) handle.dispatchEvent({press}); }}")
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while not (heard := in_kernel(tab, "heard")) and time.monotonic() < deadline:
        tab.wait_for_timeout(200)
    assert heard == [start + 9]


def test_no_move_waits_for_the_kernel(small, tab):
    explorer = small
    kernel = kernel_process(tab)
    kernel.suspend()
    try:
        seen = {sliders.pixels(explorer)}
        sliders.first_handle(explorer).hover()
        tab.mouse.down()
        for _ in range(2):
            box, before = sliders.first_handle(explorer).bounding_box(), sliders.caption(explorer)
            tab.mouse.move(box["x"] + 90, box["y"])
            expect(explorer.locator(".cu-caption")).not_to_have_text(before)
            seen.add(sliders.pixels(explorer))
        tab.mouse.up()
        assert len(seen) == 3
        explorer.locator(".cu-drag").click(position={"x": 2, "y": 20})
        expect(explorer.locator(".widget-slider .widget-readout").last).to_have_text("0.0")
    finally:
        kernel.resume()


def test_the_students_slider_redraws_and_a_restart_leaves_no_error(small, tab):
    shown = tab.locator(f"{SHOWN} .jp-Cell").last.get_by_role("img", name="k is")
    tab.locator(sliders.WIDGET).last.press("ArrowRight")
    expect(shown).to_have_attribute("alt", "k is 3")
    tab.evaluate(f"{lab.NOTEBOOK}.sessionContext.restartKernel()")
    assert_every_slider_moves(tab, sliders.PLAIN)
    assert_no_dead_widget_shows(tab)
    expect(shown).to_have_attribute("alt", "k is 2")


def test_a_notebook_that_lacks_trust_shows_the_pictures(tab, folder):
    path = folder / "foreign.ipynb"
    with opened(tab, write(path, SMALL)):
        lab.run_all(tab)
        sliders.find_explorers(tab, live=True)
    path.write_text(path.read_text("utf-8").replace("def draw", "def  draw"), "utf-8")
    with opened(tab, path.name):
        images = tab.locator(f"{SHOWN} .jp-OutputArea img")
        expect(images).to_have_count(2)
        assert all(
            image.evaluate("i => i.decode().then(() => i.width)") > 500 for image in images.all()
        )
        assert sliders.handles(tab).count() == 0
        assert_no_dead_widget_shows(tab)


def test_a_fault_in_the_students_file_is_seen_after_run_all(tab, folder):
    heading = '"</style><b>é\\'
    (folder / "mine.csv").write_text(f"date,a {heading}\n1,2\n", encoding="utf-8")
    with opened(tab, LESSONS["09"].name):
        tab.evaluate(
            f"""() => {{
                const cell = {lab.NOTEBOOK}.content.model.cells.get(1).sharedModel;
                cell.setSource(cell.getSource().replace("FILE = None", "FILE = 'mine.csv'"));
            }}"""
        )
        lab.run_all(tab)
        tab.locator(".jp-NotebookPanel:has(.cu-failed-1)").wait_for()
        strip = tab.evaluate(STRIP)
        outputs = [cell["outputs"] for cell in lab.cells(tab) if cell["cell_type"] == "code"]
    assert "There is no column 'co2'" in strip and "</style><b>é" in strip
    [error] = [output for output in outputs[0] if output["output_type"] == "error"]
    assert error["traceback"] == [error["evalue"]]
    assert not any(outputs[1:])  # The stored results for CO₂ have gone.


def test_a_typo_stops_nothing_and_is_announced_until_it_is_mended(tab, folder):
    notebook, code = nbformat.read(LESSONS["02"], 4), nbformat.v4.new_code_cell
    exercise = next(filter(is_exercise, notebook.cells))
    exercise.source += "("
    notebook.cells = [cells("02")[0], exercise, code("1")]
    nbformat.write(notebook, folder / "typo.ipynb")
    with opened(tab, "typo.ipynb"):
        lab.run_all(tab)
        tab.wait_for_function(f"{STRIP}.includes('Cell [2] failed')")
        lab.wait_for_kernel(tab)
        assert all(c["execution_count"] for c in lab.cells(tab) if c["cell_type"] == "code")

        tab.evaluate(f"({lab.NOTEBOOK}).content.activeCellIndex = 1")
        tab.evaluate(f"{lab.NOTEBOOK}.content.activeCell.model.sharedModel.setSource('1')")
        lab.run_command(tab, "notebook:run-cell")
        tab.wait_for_function(f"{STRIP} === 'none'")


def without_repeated_formulas(texts):
    seen = set()

    def once(formula):
        is_new = formula[0] not in seen
        seen.add(formula[0])
        return formula[0] if is_new else "x"

    return (re.sub(r"\$\$[^$]+\$\$|\$[^$\n]+\$", once, text) for text in texts)


def test_all_mathematics_renders_but_for_three_planted_faults(tab, folder):
    texts = ["\n\n".join(c.source for c in cells(name, "markdown")) for name in LESSONS]
    texts = list(without_repeated_formulas(texts))
    texts += [r"$x^2$ and `$HOME`", r"$\frac{1}$", r"$\nosuch$", r"$x + 1"]
    unseen = tab.add_style_tag(content=".jp-MarkdownCell { display: none }")  # Layout is slow.
    with opened(tab, write(folder / "text.ipynb", texts, nbformat.v4.new_markdown_cell)):
        last_formula = tab.locator(f"{SHOWN} .jp-Cell").nth(len(texts) - 2)
        expect(last_formula.locator("mjx-container")).to_be_attached()
        expect(tab.locator(f"{SHOWN} .jp-RenderedMarkdown")).to_have_count(len(texts))
        found = tab.evaluate(BAD_MATHEMATICS)
    unseen.evaluate("style => style.remove()")
    assert re.fullmatch(
        r"Missing argument[^|]*\|unknown command[^|]*\|\$x \+ 1\s*", "|".join(found)
    )
