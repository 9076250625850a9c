"""Runs in a lesson's kernel, and notices when the lesson reads what the course does not publish."""

import os
import sysconfig
import traceback
from pathlib import Path
from typing import Any

import matplotlib as mpl

import course_content
import course_utils
from course_content import published
from course_utils.datasets import DATA

# Python's audit events for the ways in that are not files.
_OUTSIDE = {
    "socket.connect": "uses the network",
    "sqlite3.connect": "opens a database",
    **dict.fromkeys(["subprocess.Popen", "os.system", "os.fork", "os.forkpty"], "runs a program"),
}
_LIBRARIES = {"site-packages", "dist-packages"}
_FONTS = (".ttf", ".otf", ".ttc")
_SYSTEM = ("/dev", "/etc", "/proc", "/sys", "/usr/lib", "/usr/share")


class Watch:
    """An audit hook. `cause` says what the lesson first did that may bring in private data."""

    def __init__(self) -> None:
        self.cause = ""
        self.files = {(DATA.parent / name).resolve() for name in published.listed_in()}
        folders = [sysconfig.get_path("stdlib"), mpl.get_cachedir(), mpl.get_configdir(), *_SYSTEM]
        self.folders = [Path(folder).resolve() for folder in folders]
        packages = [*course_utils.__path__, *course_content.__path__]
        self.packages = [Path(folder).resolve() for folder in packages]

    def __call__(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _OUTSIDE and not _is_counting_cores():
            self.cause = self.cause or _OUTSIDE[event]
        elif event == "open" and not self.cause and not isinstance(arguments[0], int):
            path = Path(os.path.realpath(os.fsdecode(arguments[0])))
            is_read = not arguments[2] & (os.O_WRONLY | os.O_TRUNC)
            if arguments[2] & os.O_CREAT and not path.exists():  # It holds what the lesson has.
                self.files.add(path)
            elif is_read and path.is_file() and not self._is_public(path):
                self.cause = f"reads {path}"

    def _is_public(self, path: Path) -> bool:
        folders = self.folders + self.packages if path.suffix in (".py", ".pyc") else self.folders
        return (
            path in self.files
            or path.suffix.lower() in _FONTS
            or not _LIBRARIES.isdisjoint(path.parts)
            or any(map(path.is_relative_to, folders))
        )


def _is_counting_cores() -> bool:
    """For which scikit-learn runs a program."""
    return any(frame.f_code.co_name == "cpu_count" for frame, _ in traceback.walk_stack(None))
