"""The command on small lessons: what it runs again, what it refuses, and what a page says."""

import base64
import io
import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from PIL import Image

import course_content
import teaching.site
from course_content import ROOT
from course_utils._cli.errors import CommandError
from course_utils.exercises import exercises
from instructor.tests.site.static import REPOSITORY, build_site
from teaching import running
from teaching.destination import read_files
from teaching.site import build, recording, results, runtime
from teaching.site.repository import Repository
from teaching.site.variables import Variables
from teaching.site.watching import Watch
from teaching.student_copy.contents import SITE_BUILDER

code, prose = v4.new_code_cell, v4.new_markdown_cell


@pytest.fixture
def course(tmp_path, monkeypatch):
    """Two lessons, a package and data. `ran` lists the lessons that the last build ran."""
    exercises()  # It is cached, so read the real list of lessons before that is replaced.
    for name in ("notebooks", "data", "package"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(teaching.site, "NOTEBOOKS", tmp_path / "notebooks")
    monkeypatch.setattr(course_content, "LIST", tmp_path / "lessons.txt")
    monkeypatch.setattr(results, "DATA", tmp_path / "data")
    monkeypatch.setattr(results, "PACKAGE", tmp_path / "package")
    monkeypatch.setattr(results, "distributions", lambda: course.libraries)
    monkeypatch.setattr(build, "math_font", lambda text: b"")
    monkeypatch.setattr(runtime, "files", lambda: {"runtime/0/editor/modules.json": b"{}"})

    def write(name, *cells):
        nbformat.write(v4.new_notebook(cells=list(cells)), tmp_path / f"notebooks/{name}.ipynb")
        names = sorted(path.name for path in (tmp_path / "notebooks").glob("*.ipynb"))
        course_content.LIST.write_text("\n".join(names), "utf-8")

    def run_command(*options):
        course.ran.clear()
        return build_site(course.site, tmp_path / "cache", *options)

    def page(name):
        return BeautifulSoup((course.site / f"{name}.html").read_text("utf-8"), "html.parser").main

    def pretend(notebook, path):
        course.ran.append(path.stem)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs = [v4.new_output("stream", text=f"ran {cell.source}")]

    course = SimpleNamespace(site=tmp_path / "site", write=write, build=run_command, page=page)
    course.ran, course.libraries, course.really_run = [], [], running.run
    monkeypatch.setattr(running, "run", pretend)
    write("01_one", prose("# 01 · One"), code("1"))
    write("A_two", prose("# A · Two"), code(f"open({str(tmp_path / 'far.csv')!r})"))
    return course


def test_only_lessons_whose_results_may_have_changed_run_again(course, tmp_path, capsys):
    def reruns(*options):
        assert course.build(*options) == 0
        return sorted(course.ran)

    assert reruns() == ["01_one", "A_two"]
    assert " 2/2 " in capsys.readouterr().out
    first = read_files(course.site)
    assert reruns() == [] and read_files(course.site) == first
    course.write("01_one", prose("# 01 · One"), prose("New words"), code("1"))
    assert reruns() == []
    assert course.page("01_one").select_one("p + .cell .printed").get_text().strip() == "ran 1"
    course.write("01_one", code("2"))
    assert reruns() == ["01_one"]
    (tmp_path / "far.csv").write_text("1")
    assert reruns() == ["A_two"]
    for name in ("package/linear.py", "data/co2.csv", "notebooks/mine.csv"):
        (tmp_path / name).write_text("1")
        assert reruns() == ["01_one", "A_two"]
    course.libraries.append(SimpleNamespace(name="numpy", version="9"))
    assert reruns() == reruns("--rerun") == ["01_one", "A_two"]
    course_content.LIST.write_text("01_one.ipynb")
    assert reruns() == [] and not (course.site / "A_two.html").exists()


@pytest.mark.parametrize("name", ["index.html", "A_two.html", "pictures", "static/course.css"])
def test_a_file_in_the_way_is_named_before_any_lesson_runs(course, capsys, name):
    course.build()
    (course.site / name).write_text("mine")
    before = read_files(course.site)
    assert course.build("--rerun") == 1
    assert str(course.site / name) in capsys.readouterr().err
    assert course.ran == [] and read_files(course.site) == before


def test_the_teachers_own_dot_files_stay(course):
    course.site.mkdir()
    (course.site / ".nojekyll").write_text("mine")
    assert course.build() == course.build() == 0
    assert (course.site / ".nojekyll").read_text() == "mine"


def test_a_site_of_the_first_release_is_updated_in_place(course, released, tmp_path):
    stale = ["_static/mathjax/tex-chtml-full.js", "pictures/0a.webp", "objects.inv", ".buildinfo"]
    for name in [*stale, "index.html", "search.html", "01_one.html", "notebooks/01_one.ipynb"]:
        (tmp_path / "old" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "old" / name).write_text("old")
    (tmp_path / "old/.nojekyll").touch()
    script = (
        "import sys, pathlib; from course_utils.cli.site.destination import install;"
        "install(*map(pathlib.Path, sys.argv[1:]))"
    )
    environment = os.environ | {"PYTHONPATH": str(released)}
    command = [sys.executable, "-c", script, tmp_path / "old", course.site]
    subprocess.run(command, cwd=released, env=environment, check=True)
    mine = dict.fromkeys(["CNAME", "_static/logo.png", "pictures/me.png", "objects.inv"], b"mine")
    for name, content in mine.items():
        (course.site / name).write_bytes(content)

    assert course.build() == 0
    assert not (course.site / "_static/mathjax").exists()
    updated, course.site = read_files(course.site), tmp_path / "fresh"
    assert course.build() == 0
    assert updated == read_files(course.site) | mine


def test_a_site_of_the_last_release_is_updated_in_place(course, last_release, tmp_path):
    script = (
        "import sys, pathlib, nbformat; from teaching import site; from teaching.site import build;"
        "from teaching.destination import Destination; build.math_font = lambda text: b'old';"
        "folder, *paths = map(pathlib.Path, sys.argv[1:]); assert 'last-release' in site.__file__;"
        "files = build.build({path: nbformat.read(path, 4) for path in paths}, None);"
        "site.install(files, Destination(folder, site.RECORD))"
    )
    lessons = [*(tmp_path / "notebooks").iterdir(), *last_release.glob("notebooks/00_*.ipynb")]
    folders = [last_release, last_release / "instructor", os.environ["PYTHONPATH"]]
    path = os.pathsep.join(map(str, folders))
    command = [sys.executable, "-c", script, course.site, *lessons]
    subprocess.run(command, cwd=last_release, env=os.environ | {"PYTHONPATH": path}, check=True)
    assert (course.site / "00_start_here.html").exists()
    mine = dict.fromkeys(["CNAME", "pictures/me.png", "runtime/notes.txt"], b"mine")
    (course.site / "runtime").mkdir()
    for name, content in mine.items():
        (course.site / name).write_bytes(content)

    assert course.build() == 0
    updated, course.site = read_files(course.site), tmp_path / "fresh"
    assert course.build() == 0
    assert updated == read_files(course.site) | mine


def test_which_cells_a_page_can_run_and_a_teachers_data_stay_private(course, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "run", course.really_run)
    (tmp_path / "notebooks/A_two.ipynb").unlink()
    (tmp_path / "notebooks/marks.csv").write_text("Zebedee")
    cells = {
        "import numpy as np; import course_utils as cu; x = np.arange(3.0)": True,
        "from scipy.special import erf; table = cu.load_engel(); y = erf(x)": False,
        "def f(): return erf(x)": False,
        "f()": False,
        "print(table)": False,
        "print(y, cu.design_matrix(x))": True,
        "table = x + 1; print(table)": True,
        "big = np.zeros(10**6)": True,
        "big.sum()": False,
        "%time 1": False,
        "names = open('marks.csv').read().split()": False,
        "first = names[0]": False,
        "print(x)": True,
    }
    course.write("01_one", *map(code, cells))
    assert course.build() == 0
    shown = course.page("01_one").select(".cell")
    assert {cell.pre.get_text(): cell.has_attr("data-box") for cell in shown} == cells
    assert all(("only in the notebook" in c.text) != c.has_attr("data-box") for c in shown)
    (listing,) = (course.site / "variables").iterdir()
    recipes = {k: v for cell in json.loads(listing.read_bytes()).values() for k, v in cell.items()}
    assert recipes["names"] == recipes["first"] == {} and "pickle" in recipes["y"]


def test_data_read_by_a_name_that_is_never_quoted_stay_private(
    course, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(running, "run", course.really_run)
    (tmp_path / "notebooks/A_two.ipynb").unlink()
    (tmp_path / "notebooks/marks.csv").write_text("Zebedee")
    cells = [
        "import pathlib, course_utils as cu; before = len(cu.load_engel())",
        "after = next(pathlib.Path().glob('m*')).read_text()",
    ]
    course.write("01_one", *map(code, cells))
    assert course.build() == 0
    (listing,) = (course.site / "variables").iterdir()
    recipes = {k: v for cell in json.loads(listing.read_bytes()).values() for k, v in cell.items()}
    assert recipes["after"] == {} and "pickle" in recipes["before"]
    assert re.search(r"01_one.ipynb reads \S*marks.csv", capsys.readouterr().out)


@pytest.mark.parametrize("event", ["socket.connect", "sqlite3.connect", "subprocess.Popen"])
def test_a_way_in_that_is_no_file_is_noticed_too(event):
    watch = Watch()
    watch("open", (nbformat.__file__, "r", os.O_RDONLY))
    watch("open", (__file__, "w", os.O_WRONLY))
    assert not watch.cause
    watch(event, ())
    assert watch.cause


def test_a_file_that_the_lesson_made_is_not_private_but_one_that_it_added_to_is(tmp_path):
    watch = Watch()
    (tmp_path / "marks").touch()
    for name, cause in [("scratch", ""), ("marks", f"reads {tmp_path.resolve() / 'marks'}")]:
        watch("open", (tmp_path / name, "a", os.O_WRONLY | os.O_CREAT | os.O_APPEND))
        (tmp_path / name).write_text("1")
        watch("open", (tmp_path / name, "r", os.O_RDONLY))
        assert watch.cause == cause


@pytest.mark.parametrize(
    ("source", "is_private"),
    [
        ('pd.read_csv(Path.home() / "Year 2.CSV")', True),
        ('cu.load_quasars("https://example.invalid/data")', True),
        ('cu.load_quasars("notebooks")', True),
        ('cu.data_path("marks.xlsx")', True),
        ('token = os.environ["KEY"]', True),
        ('print("np.linalg.inv")  # Or "marks.csv".', False),
        ('cu.data_path("co2.csv")', False),
        ('print("A fit, e.g. 1.25", "y ~ np.log(x)")', False),
    ],
)
def test_values_are_held_back_after_any_mention_of_unlisted_data(source, is_private):
    output = v4.new_output("display_data", {recording.KIND: {"x": {"pickle": "AA=="}}})
    variables = Variables(ROOT)
    variables.add(0, code(source, outputs=[output]))
    assert variables.can_run("x") != is_private


def test_a_notebook_that_is_not_listed_is_named_and_left_out(course, tmp_path, capsys):
    nbformat.write(v4.new_notebook(cells=[code("1")]), tmp_path / "notebooks/01_solutions.ipynb")
    assert course.build() == 0
    assert not list(course.site.rglob("*solutions*"))
    assert "does not list them: 01_solutions.ipynb" in capsys.readouterr().out


def test_the_students_copy_holds_all_of_the_builder():
    shipped = read_files(ROOT / "instructor", SITE_BUILDER)
    code = b"".join(shipped[name] for name in shipped if re.match(r"teaching/site/.*py$", name))
    beside = re.findall(r"from \.\.(?: import )?(\w+)", code.decode())
    assert beside and {f"teaching/{name}.py" for name in beside} <= shipped.keys()


def test_without_an_address_the_pages_still_say_how_to_get_the_course(course):
    course.build()
    for name in ("index", "01_one"):
        text = course.page(name).get_text()
        assert "uv run regression-course start" in text and "Ask whoever" in text
        assert not [word for word in ("Binder", "Colab", "git clone", "None") if word in text]


def test_binder_and_colab_are_linked_only_for_github(course):
    course.build("--repository", "https://git.example.edu/stats/year-2/course.git")
    page = course.page("01_one")
    assert [link["href"] for link in page.select("a[href^=http]")] == [
        "https://git.example.edu/stats/year-2/course"
    ]
    assert "\ncd course\n" in page.get_text()


@pytest.mark.parametrize(
    "typed",
    [
        f" {REPOSITORY}/",
        f"{REPOSITORY}.git",
        f"{REPOSITORY}/tree/main/notebooks",
        "git@github.com:example/least-squares.git",
        "www.GitHub.com/example/least-squares",
    ],
)
def test_an_address_is_read_as_people_copy_it(typed):
    assert Repository.at(typed).address == REPOSITORY


@pytest.mark.parametrize(
    "typed",
    [
        "https://me:secret@github.com/example/course",
        f"{REPOSITORY}?token=secret",
        f"{REPOSITORY}; echo",
        f"{REPOSITORY}/blob/main/README.md",
        "https://github.com/example",
        "../students",
    ],
)
def test_any_other_address_is_refused_without_being_repeated(typed):
    with pytest.raises(CommandError, match="public address") as error:
        Repository.at(typed)
    assert "secret" not in str(error.value)


def test_a_teachers_own_lesson(course, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "run", course.really_run)
    (tmp_path / "notebooks/A_two.ipynb").unlink()
    png = io.BytesIO()
    Image.new("RGB", (3, 2)).save(png, "png")
    (tmp_path / "notebooks/my board.png").write_bytes(png.getvalue())
    pasted = {"a.png": {"image/png": base64.b64encode(png.getvalue()).decode()}}
    course.write(
        "02_my café",
        prose("## Main\n![pasted](attachment:a.png) ![beside](my%20board.png)", attachments=pasted),
        code("secret = '<b>&'", metadata={"tags": ["remove-cell"]}),
        code("import warnings; warnings.warn('see ' + 'my folder'); print(secret)"),
        code("import matplotlib.pyplot as plt\nplt.plot([0, 1]);"),
        prose("See [one](01_one.ipynb#Some-Part)."),
        prose(r"As lesson 01 said, not lesson 77, it costs \$5, or $$x$$"),
    )
    assert course.build() == 0
    page = course.page("02_my café")
    assert page.h1.get_text() == "02 my café" and page.h2["id"] != "main"
    assert "secret =" not in page.get_text() and page.samp.get_text().strip() == "<b>&"
    assert "secret =" in (course.site / "notebooks/02_my café.ipynb").read_text("utf-8")
    assert "see my folder" not in page.get_text()
    assert b"secret =" not in (course.site / "static/sections.js").read_bytes()
    pictures = [(course.site / image["src"]).read_bytes() for image in page.select("img")]
    assert pictures[:2] == [png.getvalue()] * 2 and pictures[2].startswith(b"\x89PNG")
    assert page.find("a", string="one")["href"] == "01_one.html#some-part"
    assert [link.get_text() for link in page.select(".mention")] == ["lesson 01"]
    assert "As lesson 01 said, not lesson 77, it costs $5" in page.get_text()


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (code("1 / 0"), "stops with ZeroDivisionError"),
        (prose(r"$\frak{$"), r"the formula \frak{"),
        (prose("![a](https://example.invalid/a.png)"), "save the picture beside the lesson"),
        (code('cu.check("nope", 1)', metadata={"tags": ["exercise"]}), 'no exercise "nope"'),
        (None, "is not a readable notebook"),
    ],
)
def test_a_faulty_lesson_is_named_and_the_site_stays_as_it_was(
    course, tmp_path, monkeypatch, capsys, cell, cause
):
    course.build()
    before = read_files(course.site)
    if cell is None:
        (tmp_path / "notebooks/01_one.ipynb").write_text("<<<<<<< HEAD")
    else:
        course.write("01_one", cell)
        if cause.startswith("stops"):
            monkeypatch.setattr(running, "run", course.really_run)
    assert course.build() == 1
    error = capsys.readouterr().err
    assert "01_one.ipynb" in error and cause in error
    assert read_files(course.site) == before
