import json
import os
import shutil
import signal
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import psutil
import pytest
from nbformat import sign

from course_content import NOTEBOOKS, label, lessons
from course_utils._cli import main, start
from course_utils._cli.handout import fingerprint
from tests.browser import lab, sliders
from tests.browser.server import jupyter_server

COMMAND = (sys.executable, "-c", "import sys, course_utils._cli as c; sys.exit(c.main())", "start")
RIDGE = "06_ridge_regression.ipynb"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def copy_to(*folder):
    return main(["start", *map(str, folder), "--no-launch"])


@pytest.fixture(autouse=True)
def _own_signatures(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))


def test_copies_the_lessons_signed(tmp_path, capsys):
    folder = tmp_path / "Zoë's work" / "term 1"
    assert copy_to(folder) == 0
    assert contents(folder) == contents(NOTEBOOKS)
    assert capsys.readouterr().out == f"Your lessons are in {folder}\n"
    notary = sign.NotebookNotary()
    assert notary.check_signature(nbformat.read(folder / RIDGE, 4))
    notary.store.close()


def test_a_folder_from_the_first_release(tmp_path, released, capsys):
    shutil.copytree(released / "notebooks", tmp_path, dirs_exist_ok=True)
    work = (tmp_path / RIDGE).read_bytes().replace(b"return ...", b"return 1.4")
    (tmp_path / RIDGE).write_bytes(work)
    assert copy_to(tmp_path) == 0
    new = "06_ridge_regression (new version).ipynb"
    assert contents(tmp_path) == contents(NOTEBOOKS) | {
        RIDGE: work,
        new: (NOTEBOOKS / RIDGE).read_bytes(),
    }
    assert capsys.readouterr().out.splitlines()[1:] == [
        "Added: " + ", ".join(label(path) for path in lessons()[10:]),
        "Brought up to date, since you had not edited them: 00, 01, 02, 03, 04, 05, 07, 08, 09",
        f'You edited lesson 06, so its update is beside it: "{new}"',
    ]
    copy_to(tmp_path)
    assert capsys.readouterr().out == f"Your lessons are in {tmp_path}\n"


def test_a_folder_from_the_last_release(tmp_path, last_release):
    script = "import sys, course_utils._cli.start as s; s.copy_lessons(s.Path(sys.argv[1]))"
    subprocess.run([sys.executable, "-c", script, tmp_path], cwd=last_release, check=True)
    assert contents(tmp_path) == contents(last_release / "notebooks")
    work = (tmp_path / RIDGE).read_bytes().replace(b"return ...", b"return 1.4")
    (tmp_path / RIDGE).write_bytes(work)
    (tmp_path / "mine.ipynb").write_text("my own")
    assert copy_to(tmp_path) == 0
    assert [contents(tmp_path)[name] for name in (RIDGE, "mine.ipynb")] == [work, b"my own"]
    for lesson in lessons():
        if lesson.name != RIDGE:
            assert fingerprint(tmp_path / lesson.name) == fingerprint(lesson)
    is_news = fingerprint(NOTEBOOKS / RIDGE) != fingerprint(last_release / "notebooks" / RIDGE)
    assert len(list(tmp_path.glob("*(new version)*"))) == is_news


def test_a_name_that_the_pipe_cannot_spell(tmp_path):
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    output = subprocess.check_output([*COMMAND, tmp_path / "Łucja/kurs", "--no-launch"], env=env)
    assert rb"\u0141ucja" in output and contents(tmp_path / "Łucja/kurs") == contents(NOTEBOOKS)


def test_a_student_loads_nothing_of_the_teachers(tmp_path):
    script = "import sys, course_utils._cli as c; c.main(); print('teaching' in sys.modules)"
    command = [sys.executable, "-c", script, "start", tmp_path, "--no-launch"]
    assert subprocess.check_output(command, text=True).split()[-1] == "False"


def test_the_default_folder_is_never_nested(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copy_to()
    monkeypatch.chdir(tmp_path / "my-course")
    copy_to()
    assert {path.parent for path in tmp_path.rglob("*.ipynb")} == {tmp_path / "my-course"}


def test_the_default_folder_is_never_the_originals(monkeypatch):
    monkeypatch.chdir(NOTEBOOKS)
    assert start.default_folder() == NOTEBOOKS.parent / "my-course"


def test_a_file_is_refused_as_the_folder(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert copy_to(tmp_path / "notes") == 1
    assert "is a file" in capsys.readouterr().err
    assert (tmp_path / "notes").read_text() == "mine"


def started(tmp_path):
    """The real command, with no environment activated and a rival "python3" kernel registered."""
    rival = tmp_path / "rival" / "kernels" / "python3"
    rival.mkdir(parents=True, exist_ok=True)
    spec = {"argv": ["no-such-python"], "display_name": "Rival", "language": "python"}
    (rival / "kernel.json").write_text(json.dumps(spec))
    env = {"JUPYTER_PATH": str(tmp_path / "rival"), "PATH": str(rival), "VIRTUAL_ENV": ""}
    env["JUPYTER_DATA_DIR"] = str(tmp_path / "signatures")
    return jupyter_server(tmp_path, "my wörk", command=COMMAND, env=env, lab_settings={})


def open_printed_address(page, server):
    words = server.log.read_text(errors="replace").split()
    page.goto(next(word for word in words if word.startswith(server.base_url)))
    page.wait_for_function(f"{lab.NOTEBOOK}?.context !== undefined", polling=lab.POLLING_MS)
    page.evaluate("jupyterapp.restored.then(() => {})")
    return page.evaluate(f"{lab.NOTEBOOK}.context.path")


def fetch(url, data=None):
    with build_opener(ProxyHandler({})).open(Request(url, data)) as response:
        return json.load(response)


def assert_private(server):
    process = psutil.Process(server.process.pid)
    listening = {
        connection.laddr.ip
        for member in (process, *process.children())  # On Windows, python.exe is a launcher.
        for connection in member.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert listening and listening <= {"127.0.0.1", "::1"}
    with pytest.raises(HTTPError, match="403"):
        fetch(server.base_url + "api/contents")
    served = fetch(server.url("api/contents"))["content"]
    assert {entry["name"] for entry in served} == set(contents(NOTEBOOKS))


def assert_stops_cleanly(server):
    children = psutil.Process(server.process.pid).children()
    kernels = [child for child in children if "ipykernel_launcher" in child.cmdline()]
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(60) == 0
    assert kernels and not psutil.wait_procs(kernels, 60)[1]
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


def test_the_first_day_and_the_next(tmp_path, page):
    with started(tmp_path) as server:
        assert_private(server)
        assert open_printed_address(page, server) == "00_start_here.ipynb"
        lab.wait_for_kernel(page)
        lab.run_all(page)
        assert lab.complaints(page) == []
        sliders.assert_every_slider_moves(page, sliders.WIDGET)
        assert page.get_by_text("official Jupyter news").count() == 0
        lab.run_command(page, "docmanager:save")
        (server.folder / "notes.txt").touch()
        with page.expect_response(
            lambda r: "api/workspaces" in r.url and "notes.txt" in (r.request.post_data or "")
        ):
            lab.run_command(page, "docmanager:open", path="notes.txt")
        assert len(server.log.read_text(errors="replace").splitlines()) == 4
        page.goto("about:blank")
        if sys.platform != "win32":  # There Ctrl-C cannot be sent to one process.
            assert_stops_cleanly(server)

    first = "00_start_here.ipynb"
    assert (tmp_path / "my wörk" / first).read_bytes() != (NOTEBOOKS / first).read_bytes()
    assert fingerprint(tmp_path / "my wörk" / first) == fingerprint(NOTEBOOKS / first)
    with started(tmp_path) as server:
        assert open_printed_address(page, server) == "notes.txt"
        lab.run_command(page, "docmanager:open", path=first)
        lab.wait_for_kernel(page)
        sliders.assert_every_slider_moves(page, sliders.PLAIN)
        sliders.assert_no_dead_widget_shows(page)
