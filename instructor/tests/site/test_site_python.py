"""Python in the site's pages: exercises, cells, practice, and the work that a reader keeps."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from course_content import label, lessons
from course_utils import exercises as bank
from course_utils.exercises._progress import Progress
from course_utils.exercises._record import Record, Status
from instructor.tests.site.static import ANSWER, PHONE, SETTLE, findings
from teaching.site.recording import CAUSE
from tests.browser import firefox
from tests.browser.chromium import TIMEOUT_MS, new_page

LOCAL = "04_locally_weighted_regression.html"
expect.set_options(timeout=TIMEOUT_MS)

# One Python serves every lesson here, since starting one for each page would take a minute.
ASK = """async requests => {
    const imports = JSON.parse(document.querySelector("[type=importmap]").text).imports;
    const load = name => import(new URL(imports[`./static/${name}.js`], location));
    const [{ ask }, { source }] = await Promise.all(["python", "box"].map(load)), replies = [];
    for (const { box, text, ...rest } of requests) {
        const request = box ? { ...rest, cell: box.cell, code: source(box, text), kept: [] } : rest;
        replies.push(await ask(request, document.createElement("p")));
    }
    return replies;
}"""


def boxes(html, selector):
    """Each box of the site, with the start of a request to run it."""
    for page in html.values():
        for tag in page.select(selector):
            variables = json.loads(page.find(id="settings").string)["variables"]
            yield tag, {"box": json.loads(tag["data-box"]), "variables": variables}


def right_answer(exercise):
    if exercise.derivation:
        return "\n".join(line for line, _ in exercise.derivation.steps)
    return exercise.code() if exercise.inputs else f"{exercise.answer():.6g}"


def type_into(box, text):
    box.scroll_into_view_if_needed()
    box.locator(".cm-content").click()
    box.page.keyboard.press("ControlOrMeta+a")
    box.page.keyboard.insert_text(text)


def run(box, text=None):
    if text is not None:
        type_into(box, text)
    box.locator(".go").click()
    expect(box.locator("output")).not_to_be_empty()
    return box.locator("output").inner_text()


def opened(page, code):
    index = page.locator(".cell", has_text=code).first.evaluate(
        "c => JSON.parse(c.dataset.box).cell"
    )
    page.locator(".cell", has_text=code).first.get_by_role("button").click()
    return page.locator(f".box:has(#box-{index})")


@pytest.fixture(scope="module")
def lesson(browser, address):
    """One page for several tests, so that Python starts once."""
    with new_page(browser, 390, 800) as page:
        page.route(re.compile(f"^(?!{re.escape(address)})"), lambda route: route.abort())
        page.goto(address + LOCAL)
        yield page


def test_every_exercise_can_be_solved_and_none_is_solved_to_begin_with(lesson, html):
    requests = [request for _, request in boxes(html, ".task")]
    assert {request["box"]["key"] for request in requests} == set(bank.exercises())
    for request in requests:
        name = request["box"]["key"]
        texts = request["box"]["start"], right_answer(bank.exercises()[name])
        before, after = lesson.evaluate(ASK, [request | {"text": text} for text in texts])
        assert before["printed"] == f"○ {name}: not attempted yet.", before
        assert f"✓ {name}: correct." in after["printed"], after


def test_every_cell_that_offers_to_run_prints_what_the_lesson_shows(lesson, html):
    cells = list(boxes(html, ".cell[data-box]"))
    assert len(cells) > 100
    replies = lesson.evaluate(ASK, [r | {"text": r["box"]["start"]} for _, r in cells])
    differing = [
        (request["box"], reply)
        for (tag, request), reply in zip(cells, replies, strict=True)
        for shown in ["".join(output.get_text() for output in tag.select(".printed"))]
        if reply.keys() & {"error", "lacks"} or _firm(reply["printed"]) != _firm(shown)
    ]
    assert differing == []


def test_no_lesson_of_the_course_is_taken_for_one_with_private_data(site):
    cached = [path.read_text("utf-8") for path in site.with_name("cache").iterdir()]
    causes = {cause for text in cached for cause in re.findall(f'"{CAUSE}": "(.*?)"', text)}
    assert causes == {""}


def _firm(printed):
    """Without what is only rounding error, which differs from one processor to another."""
    return re.sub(r"-?[\d.]+e-\d\d", "small", printed).split()


def test_every_kind_of_question_is_the_notebooks(lesson):
    for number in map(label, lessons()):
        for kind in bank.kinds(number):
            session = bank.Session(number, Record(None))
            session.kind, session.question = kind, kind.draw(7)
            asked = [{"action": "show"}, {"action": "check", "answer": "1"}, {"action": "solution"}]
            base = {"lesson": number, "state": [number, kind.name, 7, True]}
            replies = lesson.evaluate(ASK, [base | {"practice": request} for request in asked])
            for request, reply in zip(asked, replies, strict=True):
                assert session.reply(request).items() <= reply.items(), kind.name


@pytest.mark.parametrize("tab", ["lesson", "firefox_tab"], ids=["chromium", "firefox"])
def test_each_kind_of_exercise_in_each_browser(request, address, tab):
    tab = request.getfixturevalue(tab)
    if isinstance(tab, firefox.Tab):
        tab.open(address + LOCAL, *PHONE)
    for name in ("local_slope", "local_curve", "local_constant_gradient"):
        verdict = tab.evaluate(ANSWER, [name, right_answer(bank.exercises()[name])])
        assert verdict.startswith(f"✓ {name}: correct.")
    typed = {
        "5 sqrt(2 ln 2)": "correct.",
        "5√(2 log 2)": "correct.",
        "np.hypot(5.887, np.float64(0))": "correct.",
        "ceil(5.2)": "6 is too high",
        "5.89 Å": "with no unit",
        '"\\': "cannot be read",
        "007": "7 is too high",
    }
    for text, verdict in typed.items():
        assert verdict in tab.evaluate(ANSWER, ["half_weight_distance", text])
    assert "Line 1" in tab.evaluate(ANSWER, ["local_constant_gradient", '""" + \\'])
    loop = "def local_slope(x, y, query, tau):\n    while True: print('<b>')"
    assert "<b>" in tab.evaluate(ANSWER, ["local_slope", loop])
    editor = """async () => {
        document.querySelector("textarea.code").scrollIntoView();
        while (!document.querySelector(".cm-line span")) await new Promise(requestAnimationFrame);
        return document.querySelector(".cm-line span").textContent;
    }"""
    assert tab.evaluate(editor) == "def"


def test_a_cell_is_edited_run_and_reset(lesson):
    cell, later = opened(lesson, "def local_fit"), opened(lesson, "curves = {")
    start = cell.locator("textarea").input_value()
    assert "no error" in run(cell)
    failure = run(cell, start.replace("theta[0]", "theta[1]"))
    assert failure.startswith("AssertionError") and "line 9: assert" in failure
    slope = run(later, "x[:] = 0\nround(local_fit(x + np.arange(450), y, 9, 1e9), 1)")
    assert slope == "np.float64(-0.0)"
    assert run(later, "float(x[0])") == "1150.0"
    cell.get_by_role("button", name="Reset").click()
    assert cell.locator("textarea").input_value() == start
    cell.get_by_role("button", name="Undo reset").click()
    assert "theta[1]" in cell.locator(".cm-content").inner_text()
    cell.get_by_role("button", name="Reset", exact=True).click()
    assert run(later, "bool(local_fit(x, y, x[9], 5) - curve[9] > -1e-9)") == "True"
    assert "NameError" in run(later, "careful")  # The lesson sets it further down.
    assert "pandas, which is only in the notebook" in run(later, "import pandas")
    assert "variable ax, which is only in" in run(later, "ax")
    assert "IPython, which is only in" in run(later, "%timeit 1")
    assert "No module named 'nupmy'" in run(later, "import nupmy")
    assert run(later, "class A:\n    size = len(y)\ndel x\nA.size") == "450"
    assert "line 1: def (" in run(later, "def (")
    assert "<img src=x>" in run(later, "print('<img src=x>')") and not later.locator("img").count()
    assert "printed over" in run(later, "while True: print(1)")
    assert later.locator("output").bounding_box()["height"] < 800


@pytest.mark.parametrize("line", ["from scipy import stats", "cu.load_engel()", "ax", "display(x)"])
def test_an_answer_that_needs_the_notebook_is_not_called_wrong(lesson, html, line):
    request = next(r for _, r in boxes(html, ".task") if r["box"]["key"] == "local_slope")
    text = f"def local_slope(x, y, query, tau):\n    {line}"
    (reply,) = lesson.evaluate(ASK, [request | {"text": text}])
    assert reply["lacks"] and reply["printed"] == reply["progress"] == ""


def test_the_editor_indents_and_lets_the_keyboard_out(lesson):
    box = lesson.locator(".box", has_text="Your answer to careful_fit")
    type_into(box, "def f():")
    lesson.keyboard.press("Enter")
    lesson.keyboard.type("pass")
    assert lesson.get_by_role("textbox", name="careful_fit").inner_text() == "def f():\n    pass"
    for key in ("Escape", "Tab"):
        lesson.keyboard.press(key)
    expect(box.get_by_role("button", name="Check")).to_be_focused()


def test_an_endless_loop_is_stopped_and_the_question_on_the_page_still_stands(lesson):
    lesson.get_by_role("button", name="Start practising").click()
    practice = lesson.locator(".practice")
    practice.get_by_role("button", name="Show the solution").click()
    expect(practice.locator(".cu-solution")).not_to_be_empty()
    solution = practice.locator(".cu-solution").inner_text()
    practice.locator(".cu-solution").evaluate("box => box.replaceChildren()")

    cell = opened(lesson, "tau=1e7")
    type_into(cell, "while True: pass")
    lesson.clock.install()
    lesson.keyboard.press("Shift+Enter")
    expect(cell.get_by_role("button", name="Stop")).to_be_visible()
    lesson.clock.fast_forward(30_000)
    expect(cell.locator("output")).to_contain_text("Stopped after 30 seconds")
    practice.get_by_role("button", name="Show the solution").click()
    expect(practice.locator(".cu-solution")).to_have_text(solution, use_inner_text=True)

    cell.locator(".go").click()
    cell.get_by_role("button", name="Stop").click()
    expect(cell.locator("output")).to_have_text("Stopped.")
    lesson.emulate_media(color_scheme="dark")
    lesson.evaluate(SETTLE)
    assert findings(lesson, contrast=True) == []


def test_work_is_kept_and_goes_to_and_from_files(page, address, site, tmp_path):
    answers = {"half_weight_distance": "5√(2 log 2)"}
    for name in ("local_slope", "local_constant_gradient"):
        answers[name] = right_answer(bank.exercises()[name])
    page.goto(address + LOCAL)
    page.route("**/*.wasm", lambda route: route.fulfill(status=404), times=1)
    assert "could not load" in page.evaluate(ANSWER, ["local_slope", "1"])
    page.locator("[data-solution=local_slope] > summary").click()
    for answer in answers.items():
        assert page.evaluate(ANSWER, list(answer)).startswith("✓")

    page.reload()
    expect(page.get_by_label("half_weight_distance")).to_have_value("5√(2 log 2)")
    page.locator("#run summary").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    original = nbformat.read(site / "notebooks" / download.value.suggested_filename, 4)
    changed = [
        new.source for new, old in zip(notebook.cells, original.cells, strict=True) if new != old
    ]
    verdicts = []

    class Checker:
        def check(self, name, answer):
            verdicts.append(bank.judge(bank.exercises()[name], answer).message)

    exec("\n".join(["import numpy as np", *changed]), {"cu": Checker()})
    assert verdicts == ["correct."] * 3

    page.goto(f"{address}progress.html")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    record = Record(tmp_path)
    assert record.statuses() == dict.fromkeys(answers, Status.SOLVED) | {
        "local_slope": Status.AFTER_SOLUTION
    }

    # The same files at another address on the host are another site.
    other = address.replace("/course/", "/other/")
    page.route("**/other/**", lambda r: r.continue_(url=r.request.url.replace(other, address)))
    page.goto(f"{other}progress.html")
    expect(page.locator("#progress")).to_contain_text("not checked an answer")
    record.add("line_loss", "right")
    for path, said in [
        (Path(__file__), "holds no progress"),
        (file, "Answers: 3"),
        (tmp_path / "progress.jsonl", "Results: 1."),
    ]:
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Load a file").click()
        chooser.value.set_files(path)
        expect(page.locator("#loaded")).to_contain_text(said)
    cells = [cell for row in Progress(record).rows for cell in row[1:]]
    expect(page.locator("#progress td + td")).to_have_text(cells)
    page.locator("#progress").get_by_role("link", name="04").click()
    expect(page.get_by_label("half_weight_distance")).to_have_value("5√(2 log 2)")


def test_a_browser_that_keeps_nothing_says_so(page, address):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.route("**/*.wasm", lambda route: route.abort())
    page.goto(address + LOCAL)
    page.get_by_role("textbox", name="half_weight_distance").and_(page.locator(".box *")).fill("1")
    expect(page.get_by_role("alert")).to_contain_text("your work is lost")
