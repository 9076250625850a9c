import copy
import os
import sqlite3
import threading
from functools import cache, lru_cache
from importlib.util import find_spec

import pytest

from course_utils import _cli
from course_utils._cli.errors import CommandError

if not find_spec("nbgrader"):
    if os.environ.get("CI"):
        raise pytest.UsageError("the homework's tests need the instructor extra")
    collect_ignore_glob = ["*.py"]


@pytest.fixture(scope="session")
def why_unconfined():
    """Empty where hand-ins can be confined."""
    from teaching.homework.running.execute import Limits, Program, Step, execute
    from teaching.homework.running.sandbox import Sandbox

    try:
        Sandbox().check()
        execute(Program([Step("")]), Sandbox(), Limits(), threading.Event())
    except CommandError as error:
        return str(error)
    return ""


@pytest.fixture(scope="session")
def confinement(why_unconfined):
    """For a test of the sandbox itself, or one that runs code which only a sandbox makes safe."""
    if why_unconfined:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(why_unconfined)


@pytest.fixture(scope="session", autouse=True)
def confined_where_possible(why_unconfined):
    """The other tests grade only their own harmless code, so they can do without."""
    from teaching.homework import commands
    from teaching.homework.running.sandbox import Sandbox

    with pytest.MonkeyPatch.context() as patch:
        if why_unconfined:
            patch.setattr(commands, "Sandbox", lambda *_: Sandbox(confined=False))
        yield


@pytest.fixture(scope="module", autouse=True)
def less_waiting():
    """Spare each of a thousand commands what the libraries would do again for it."""
    from jsonschema import Draft4Validator
    from nbgrader import api

    def connect(*arguments, really=sqlite3.connect, **options):
        database = really(*arguments, **options)
        database.execute("PRAGMA synchronous = OFF")
        return database

    with pytest.MonkeyPatch.context() as patch:
        for module in (sqlite3, sqlite3.dbapi2):
            patch.setattr(module, "connect", connect)
        patch.setattr(os, "fsync", lambda file: None)  # It matters only if the power fails.
        # An engine keeps the queries that it has compiled.
        patch.setattr(api, "create_engine", lru_cache(4)(api.create_engine))
        # nbgrader would check its own schema for every cell, before it checks the cell.
        patch.setattr(Draft4Validator, "check_schema", lambda schema: None)
        patch.setattr(_cli, "entry_points", cache(_cli.entry_points))
        yield


@pytest.fixture(scope="session")
def first_room(tmp_path_factory):
    from instructor.tests.homework.classroom import Classroom, tiny

    return Classroom(tmp_path_factory.mktemp("first"), {"hw1": tiny(), "hw2": tiny("Algebra")})


@pytest.fixture
def real_room(first_room, tmp_path):
    """A class with two tiny assignments released. It is a copy, as a new gradebook is slow."""
    return copy.copy(first_room).move_to(tmp_path)


@pytest.fixture(scope="session")
def already_run():
    return {}


@pytest.fixture
def room(real_room, already_run, monkeypatch):
    """The same, for tests that are not about running: code runs once in a whole session."""
    from teaching.homework.running import runs

    def execute(program, sandbox, limits, cancelled, really=runs.execute):
        if (key := repr((program, limits))) not in already_run:
            already_run[key] = really(program, sandbox, limits, cancelled)
        return already_run[key]

    monkeypatch.setattr(runs, "execute", execute)
    return real_room
