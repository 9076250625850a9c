"""List the files in a folder or zip of hand-ins, without unpacking or trusting any of them."""

import os
import re
import time
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from ...core import CommandError

MB = 1_000_000
MAX_FILE_BYTES = 50 * MB
MAX_TOTAL_BYTES = 5000 * MB
MAX_FILES = 50_000
_CLUTTER = re.compile(r"\.(?!\.$).*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$.*", re.I)


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    size: int = 0
    modified: float = 0
    open: Callable[[], IO[bytes]] | None = None  # None for clutter, and for a refused file.
    problem: str = ""  # Completes a sentence that starts with the file's name.
    upload: int = 0  # Canvas's number for it.


def list_download(path: Path) -> list[File]:
    if not path.exists():
        raise CommandError(f"{path} does not exist")
    if not (path.is_dir() or path.suffix.lower() == ".zip"):
        return [_on_disk(path, (path.name,))]
    try:
        files = list(islice(_list_folder(path) if path.is_dir() else list_zip(path), MAX_FILES + 1))
    except zipfile.BadZipFile as error:
        raise CommandError(f"{path} is cut short or not a zip. Download it again.") from error
    if len(files) > MAX_FILES or sum(file.size for file in files) > MAX_TOTAL_BYTES:
        raise CommandError(
            f"{path} is too large: it holds more than {MAX_FILES:,} files or "
            f"{MAX_TOTAL_BYTES // MB:,} MB. Nothing was graded. Split it, and grade each part."
        )
    return files


def list_zip(source: Path | IO[bytes]) -> Iterator[File]:
    """The archive closes itself when the last of these files is dropped."""
    try:  # macOS writes UTF-8 names without saying so; Windows uses the format's own code page.
        archive = zipfile.ZipFile(source, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        archive = zipfile.ZipFile(source)
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if name.endswith("/"):
            continue
        if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
            inside = tuple(part for part in parts if part != "..") or ("unnamed",)
            yield File(inside, problem="has a path that leads outside the archive")
        else:
            modified = time.mktime((*member.date_time, 0, 0, -1))
            yield _checked(parts, member.file_size, modified, partial(archive.open, member))


def _list_folder(root: Path) -> Iterator[File]:
    for folder, subfolders, names in os.walk(root):
        closed = [s for s in subfolders if _CLUTTER.fullmatch(s) or Path(folder, s).is_symlink()]
        subfolders[:] = sorted(set(subfolders) - set(closed))
        for name in sorted(names + closed):
            path = Path(folder, name)
            yield _on_disk(path, path.relative_to(root).parts)


def _on_disk(path: Path, parts: tuple[str, ...]) -> File:
    if not _CLUTTER.fullmatch(path.name) and (path.is_symlink() or not path.is_file()):
        return File(parts, problem="is a link, not a file")
    status = path.lstat()
    return _checked(parts, status.st_size, status.st_mtime, lambda: path.open("rb"))


def _checked(
    parts: tuple[str, ...], size: int, modified: float, open: Callable[[], IO[bytes]]
) -> File:
    for depth, part in enumerate(parts):
        if _CLUTTER.fullmatch(part):
            # Clutter in a folder still shows that its owner handed something in.
            return File((*parts[:depth], "") if depth else ())
    if size > MAX_FILE_BYTES:
        return File(parts, problem=f"is larger than {MAX_FILE_BYTES // MB} MB")
    return File(parts, size, modified, open)
