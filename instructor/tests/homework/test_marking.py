"""Written answers, marked on the page in a real browser and by sheets that go out and come back."""

import io
import json
import os
import signal
import subprocess
import sys
import threading
import urllib.error
import urllib.request

import openpyxl
import pytest
from nbformat import v4
from PIL import Image
from playwright.sync_api import expect

from instructor.tests.homework.classroom import PROGRAM, WRONG, read_csv, write_csv
from teaching.homework.course import Course
from teaching.homework.marking.server import MarkingServer
from teaching.homework.reports.feedback import feedback_notebook
from teaching.homework.reports.markup import markdown
from teaching.homework.scoring.term import Term

TRICKS = """=1+1 $\\frac{a}{b}$ <script>document.title = "ran"</script>
<img src="x" onerror="document.title = 'ran'"> [link](javascript:alert(1)) ![](missing.png)"""
SHOWY = """def double(x):
    return 4
display({"text/html": "<script>document.title = 'ran'</script>",
         "image/png": '"><script>'}, raw=True)"""


@pytest.fixture
def graded(room):
    files = {"ada": room.hand_in(), "bo": room.hand_in(q1_code=WRONG, q3_written=TRICKS)}
    room.grade({f"{name}/hw1.ipynb": work for name, work in files.items()})
    return room


@pytest.fixture
def url(graded):
    with MarkingServer(Term(Course(graded.root))) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server.url
        server.shutdown()


def marks(room):
    return [row["q3"] for row in room.grade().values()]


def enter(page, student, mark, comment=None, says=None):
    form = page.locator(f"form[data-student='{student}']")
    form.get_by_label("Mark").fill(mark)
    if comment is not None:
        form.get_by_label("Comment").fill(comment)
    page.keyboard.press("Tab")
    if says:
        expect(form.locator("output")).to_contain_text(says, timeout=60_000)
    return form


def test_one_question_is_marked_across_the_class(graded, url, page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(url)
    page.get_by_role("link", name="hw1").click()
    page.get_by_role("link", name="Explain").click()
    expect(page.locator("aside")).to_contain_text("RUBRIC")
    expect(page.locator("aside")).to_contain_text("MODEL answer")
    expect(page.locator("form mfrac")).to_be_visible()
    assert page.title() == "Marking hw1" and not page.get_by_role("button").count()

    enter(page, "ada", "2,5", says="Saved. Marks are taken off, with no comment.")
    enter(page, "bo", "4", says="Not saved")
    assert marks(graded) == ["2.5", ""] and "no comment:\n  ada: q3_written" in graded.output
    enter(page, "bo", "1", says="Saved").get_by_label("Comment").fill("Why <b>?")
    page.reload()  # At once, with the cursor still in the comment.
    expect(page.locator("output").last).to_contain_text("Saved", timeout=60_000)
    expect(page.get_by_role("status").first).to_have_text("0 of 2 left")
    assert marks(graded) == ["2.5", "1"]
    assert "Why <b>?" in graded.feedback("bo") and "Because it is linear." in graded.feedback("ada")
    assert all(address.startswith(url) for address in fetched)

    graded.mark("ada", 1)  # A colleague, in another tab.
    enter(page, "ada", "3", says="it has been given 1 since you saw it")
    assert marks(graded) == ["1", "1"]


def test_an_overridden_test_has_not_failed_and_no_output_can_act(graded, url, page):
    graded.grade({"bo/hw1.ipynb": graded.hand_in(q1_code=SHOWY, q3_written=TRICKS)})
    assert "large numbers" in graded.feedback("bo")
    page.goto(f"{url}hw1/")
    page.get_by_role("row", name="Tests 2").get_by_role("link").click()
    form = enter(page, "bo", "2", says="Saved")
    assert graded.grade()["bo"]["q1"] == "3"
    feedback = graded.feedback("bo")
    assert (
        "2 / 2, set by your teacher" in feedback
        and "large" not in feedback
        and "lost" not in feedback
    )
    form.get_by_role("link", name="whole hand-in").click()
    expect(page.get_by_text("return 4")).to_be_visible()
    assert page.title() == "bo" and not page.locator("script, [onerror], a[href^=java]").count()


def test_no_part_of_a_refused_mark_is_saved(graded, url, page):
    page.goto(f"{url}hw1/")
    page.get_by_role("link", name="Explain").click()
    page.get_by_label("Mark").first.press_sequentially("25", delay=800)
    page.keyboard.press("Enter")
    expect(page.locator("output").first).to_contain_text("'25' is not a mark", timeout=60_000)
    assert marks(graded) == ["", ""]


def test_a_second_marker_sees_working_plots_and_files_and_none_can_act(room, page):
    work = room.hand_in(q1_code=SHOWY, q3_written=TRICKS)
    saved = v4.new_output("stream", text="<b>saved 77</b>")
    work.cells[-1:-1] = [
        v4.new_markdown_cell("And the second half."),
        v4.new_code_cell("import matplotlib.pyplot as plt\nplt.plot([1, 2])\nprint(111 * 111)"),
        v4.new_code_cell("open('C:/mine.csv')", outputs=[saved]),
    ]
    Image.new("RGB", (30, 20)).save(pdf := io.BytesIO(), "PDF")
    files = {"hw1.ipynb": work, "scan.pdf": pdf.getvalue(), "<i>.csv": b"x,<script>\n1,2"}
    room.grade({f"bo/{name}": content for name, content in files.items()})
    room.run("marks-out", "hw1")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(address := (room.root / "marking/hw1-marks-1.html").as_uri())
    for text in ("And the second half.", "12321", "FileNotFoundError", "<b>saved 77</b>"):
        expect(page.locator("form")).to_contain_text(text)
    page.get_by_role("button", name="scan.pdf").click()
    expect(page.get_by_text("x,<script>")).to_be_visible()
    for picture in ("form img", ".file img"):
        assert page.locator(picture).evaluate("img => img.naturalWidth") > 300
    assert page.title() == "Marking hw1" and fetched == [address]
    assert page.locator("script, [onerror], b, i, embed, iframe").count() == 1  # The page's script.


def test_formulas_survive_in_both_kinds_of_feedback(room):
    answer, comment = "So\n$$\na > b\n$$", "Use $x_1 < \\theta^*$, not 2*x*y <b>"
    room.grade({"ada/hw1.ipynb": room.hand_in(q3_written=answer)})
    room.mark("ada", 1, comment)
    room.grade()
    assert "<msub>" in room.feedback("ada") and "not 2*x*y <b>" in room.feedback("ada")
    term = Term(Course(room.root))
    (result,) = term.results(assignment := term.assignment("hw1"))
    cells = [cell["source"] for cell in json.loads(feedback_notebook(assignment, result))["cells"]]
    assert cells[-2:] == [answer, "*Comment:* Use $x_1 < \\theta^*$, not 2\\*x\\*y &lt;b&gt;"]


def test_a_test_that_is_given_part_marks_keeps_its_reason(graded):
    graded.mark("bo", 1, cell="q1_tests")
    graded.grade()
    assert all(text in graded.feedback("bo") for text in ("1 / 2, set by", "large numbers"))


def test_the_pages_need_their_address(url):
    for data in (None, b"{}"):
        with pytest.raises(urllib.error.HTTPError, match="403") as refusal:
            urllib.request.urlopen(f"{url[:-2]}/hw1/", data)
        refusal.value.close()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("how", ["SIGINT", "SIGHUP"])
def test_the_sheet_is_updated_by_ctrl_c_and_by_closing_the_terminal(graded, how):
    window, terminal = os.openpty()
    with open(window) as screen, subprocess.Popen(  # noqa: PTH123
        [*PROGRAM, "homework", "mark", graded.root, "--no-browser"], stdout=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:  # fmt: skip
        try:
            os.close(terminal)
            with urllib.request.urlopen(screen.readline().split()[-1]) as page:
                assert b"hw1" in page.read()
            graded.mark("ada", 3)
            if how == "SIGHUP":
                screen.close()
        finally:
            process.send_signal(getattr(signal, how))
        assert process.wait(60) == 0
    assert graded.sheet()["ada"]["score"] == "10" and "10 out of 10" in graded.feedback("ada")


def test_two_assistants_one_with_the_page_and_one_with_a_spreadsheet(graded, page):
    graded.run("marks-out", "hw1", "--markers", "2")
    page.goto((graded.root / "marking/hw1-marks-1.html").as_uri())
    enter(page, "ada", "1,5", '- "Zoë", see\nabove')
    page, address = page.context.new_page(), page.url
    page.goto(address)
    # A file's storage reaches another page a moment after it is written.
    page.wait_for_function("Object.values(localStorage).some(draft => draft.includes('above'))")
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(first := graded.folder / "first.json")

    (row,) = read_csv(graded.root / "marking/hw1-marks-2.csv")
    assert row["answer"].startswith("'=1+1")
    book = openpyxl.Workbook()
    for values in (row, (row | {"mark": 3, "comment": "Good"}).values()):
        book.active.append(list(values))
    book.save(second := graded.folder / "second.xlsx")
    graded.run("marks-in", "hw1", first, second)
    assert graded.scores() == [("ada", 8.5), ("bo", 8)]
    assert '</em> - "Zoë", see\nabove' in graded.feedback("ada")
    assert "0 marks taken" in graded.run("marks-in", "hw1", first)


@pytest.fixture
def send_back(graded):
    graded.run("marks-out", "hw1")
    rows = read_csv(graded.root / "marking/hw1-marks-1.csv")

    def send_back(ada, bo, *options, status=0, **form):
        filled = [row | {"mark": mark} for row, mark in zip(rows, (ada, bo), strict=True)]
        sheet = write_csv(graded.folder / "back.csv", filled[::-1], **form)
        return graded.run("marks-in", "hw1", sheet, *options, status=status)

    return send_back


def test_a_mark_that_cannot_be_read_is_named_and_the_rest_are_taken(graded, send_back):
    for typed in ("2 5", "4", "-1", "nan", "1/2", "2,5,1", "²"):
        output = send_back(typed, "1,5", status=1, encoding="cp1252", delimiter=";")
        assert f"ada: '{typed}' is not a mark from 0 to 3" in output
    assert marks(graded) == ["", "1.5"]


def test_a_sheet_never_undoes_what_happened_while_it_was_out(graded, send_back):
    graded.mark("ada", 1)
    send_back("", "")
    graded.grade({"bo/hw1.ipynb": graded.hand_in(q3_written="Thought again.")})
    output = send_back("2", "2", status=1)
    assert "ada: it has been given 1" in output and "bo: the student's answer has changed" in output
    assert marks(graded) == ["1", ""]
    send_back("2", "2", "--overwrite", status=1)
    assert marks(graded) == ["2", ""]


def test_a_sheet_is_for_one_assignment(graded, send_back):
    sheet = graded.root / "marking/hw1-marks-1.csv"
    assert "not that of any answer to hw2" in graded.run("marks-in", "hw2", sheet, status=1)
    assert "no comment column" in graded.run(
        "marks-in", "hw1", graded.root / "grades/hw1.csv", status=1
    )


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("$a_1 * b_1 * c$", "<msub>"),
        ("So\n$$\nx^2\n$$\nis", 'display="block"'),
        ("\\begin{align}a &= b\\\\ &= c\\end{align}", "<mtable"),
        ("$\\nonsense{<b>}$", "<code>\\nonsense{&lt;b&gt;}</code>"),
        ("$" + "{" * 50_000 + "$", "<code>{{{"),
        ('<img src="attachment:a b.png" width=9>', 'src="data:image/png;base64,AAAA"'),
        ("![](plot.png)", 'src="data:image/png;base64,UE5H"'),
        ("![](http://localhost/a.png)", "[picture: "),
    ],
    ids=range(8),
)
def test_what_students_write_is_drawn(text, shown):
    assert shown in markdown(text, {"a b.png": {"image/png": "AAAA"}}, {"plot.png": b"PNG"})
