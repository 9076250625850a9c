"""The list of lessons, and a folder for each with its explorers, exercises and questions.

The folders hold the exercises' answers.
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the notebooks inside this package; a clone has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent
NOTEBOOKS = ROOT / "notebooks"
LIST = _PACKAGE / "lessons.txt"


def lessons(folder: Path = NOTEBOOKS) -> list[Path]:
    """The notebooks that lessons.txt lists, in its order."""
    lines = map(str.strip, LIST.read_text(encoding="utf-8-sig").splitlines())
    return [folder / line for line in lines if line and not line.startswith("#")]


def label(notebook: Path) -> str:
    """What a lesson is called for short: "04" or "A"."""
    return notebook.stem.partition("_")[0]


def as_label(typed: object) -> str:
    """A lesson's label from what someone typed: "04" from 4, and "A" from "a"."""
    text = str(typed).strip().upper()
    return text.zfill(2) if text.isdigit() else text


def folder_name(lesson: str) -> str:
    return f"lesson{lesson}" if lesson.isdigit() else f"primer_{lesson.lower()}"


def content(lesson: str, part: str = "") -> ModuleType | None:
    """A lesson's package, or a `part` of it such as "exercises". None if it has no such thing."""
    package = f"{__name__}.{folder_name(lesson)}"
    name = f"{package}.{part}" if part else package
    return import_module(name) if find_spec(package) and find_spec(name) else None
