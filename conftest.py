"""What keeps the tests quick, and fixtures for what a machine may lack."""

import gc
import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from xdist.scheduler import LoadFileScheduling

from course_content import ROOT
from course_utils._cli.handout import copy_lessons
from tests import stored_figures
from tests.browser import chromium, firefox

if sys.platform == "linux":  # nbval's kernels start sooner. .ci/run also uses ordinary ones.
    os.environ["JUPYTER_DEFAULT_PROVISIONER_NAME"] = "shared-libraries"
for library in ("OPENBLAS", "OMP"):  # The cores run whole tests.
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")
# Or glibc would ask the system afresh for the memory of every picture, and take 5% of a lesson.
KEEP_FREED_MEMORY = f"glibc.malloc.mmap_threshold={2**25}:glibc.malloc.trim_threshold={2**28}"
os.environ.setdefault("GLIBC_TUNABLES", KEEP_FREED_MEMORY)
LEFT_OUT = ROOT / "tests/left_out"
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(LEFT_OUT), os.getenv("PYTHONPATH")]))
collect_ignore = [str(LEFT_OUT)]

# Each group goes to one worker, which then makes only once what its files share. They start first,
# so that no worker is left to finish a long one alone.
GROUPS = [
    (  # The site, and what tests.lessons.run_lesson gives.
        "instructor/tests/site/",
        "tests/browser/test_figures.py",
        "tests/test_lessons.py",
        "tests/test_explorers.py",
        "tests/test_lesson08.py",
    ),
    ("instructor/tests/test_slides.py",),
    ("instructor/tests/homework/",),
    ("tests/browser/test_lessons.py",),
    ("instructor/tests/test_packaging.py",),
    ("tests/test_start.py",),
]


def group(nodeid):
    return next((n for n, paths in enumerate(GROUPS) if nodeid.startswith(paths)), len(GROUPS))


class ByGroupOrFile(LoadFileScheduling):
    def _split_scope(self, nodeid):
        number = group(nodeid)
        return GROUPS[number][0] if number < len(GROUPS) else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return ByGroupOrFile(config, log)


def pytest_itemcollected(item):
    if "whole_site" in getattr(item, "fixturenames", ()):
        item.add_marker("sweep")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: group(item.nodeid))
    gc.freeze()  # Or every full collection would go through all that has been imported.
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """nbval compares no pictures, so compare those of each lesson's cell that it has run."""
    yield
    if item.path.parent.name == "notebooks" and getattr(item, "test_outputs", None):
        stale = list(stored_figures.differences(item.cell.outputs, item.test_outputs))
        assert not stale, f"{stale}. Run: python -m teaching.refresh {item.path}"


# Not once a session: Playwright holds this thread's event loop, which other tests need.
@pytest.fixture(scope="module")
def browser():
    if chromium.find_chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.MISSING)
    with chromium.launch_chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with chromium.new_page(browser) as page:
        yield page


@pytest.fixture(scope="session")
def firefox_tab(tmp_path_factory):
    if firefox.find_firefox() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(firefox.MISSING)
    with firefox.firefox_tab(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@pytest.fixture(scope="session")
def whole_site(tmp_path_factory):
    """The site's folder, and the lessons' outputs as the site got them."""
    from instructor.tests.site.static import build_whole  # It needs the site's tools.

    folder = tmp_path_factory.mktemp("whole-site") / "course"
    return folder, build_whole(folder)


@pytest.fixture(scope="session")
def cs229_folder():
    folder = os.environ.get("CS229_DATA")
    if not folder:
        pytest.skip("set CS229_DATA to the folder that holds quasar_train.csv and quasar_test.csv")
    return Path(folder).resolve()


def files_at(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the full git history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The files of release 0.1.0, whose folders must keep opening."""
    return files_at("3ed5148", tmp_path_factory.mktemp("released"))


@pytest.fixture(scope="session")
def last_release(tmp_path_factory):
    """The files of release 0.2.0, whose lessons and folders must keep working."""
    return files_at("2e0b8e1", tmp_path_factory.mktemp("last-release"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A student's copy of the lessons."""
    folder = tmp_path_factory.mktemp("my-course")
    copy_lessons(folder)
    return folder
