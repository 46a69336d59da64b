"""List the files of a folder or of a zip of submissions. Nothing is unpacked."""

import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from coursekit.common.language import text

MAX_FILES = 50_000
MAX_TOTAL = 4 * 2**30

# What systems and editors leave. A name with a space may start with a dot and be a student's.
_CLUTTER = re.compile(r"\.\S*|\.[_~].*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # of its path
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None  # None for a folder or a link
    is_folder: bool = False

    @property
    def is_notebook(self) -> bool:
        return ".ipynb" in self.parts[-1].lower()

    @property
    def is_loose(self) -> bool:
        """Whether it is a file that stands in no folder."""
        return len(self.parts) == 1 and not self.is_folder


@contextmanager
def open_download(path: Path, ignored: Iterable[Path] = ()) -> Iterator[list[File]]:
    """Every file and folder in it. They can be opened until the `with` block ends."""
    if path.is_dir():
        yield _files_of_folder(path, {other.resolve() for other in ignored})
        return
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, FileNotFoundError, NotImplementedError) as error:
        raise ValueError(text("grading.not_submissions", path=path)) from error
    with archive:
        yield _files_of_zip(archive, path)


def _files_of_folder(folder: Path, ignored: set[Path]) -> list[File]:
    files, root = [], folder.resolve()
    for parent, folders, names in os.walk(root):
        for entries in (folders, names):
            entries[:] = [
                name
                for name in entries
                if not _CLUTTER.fullmatch(name) and Path(parent, name) not in ignored
            ]
        for name in (*folders, *names):
            path = Path(parent, name)
            file = File(path.relative_to(root).parts, is_folder=name in folders)
            if path.is_file() and not path.is_symlink():  # a link could lead to the solution
                file = replace(file, size=path.stat().st_size, open=partial(_open, path))
            files.append(file)
        if len(files) > MAX_FILES:
            raise ValueError(text("grading.too_many_files", path=folder, limit=MAX_FILES))
    return files


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _files_of_zip(archive: zipfile.ZipFile, path: Path) -> list[File]:
    entries = archive.infolist()
    if len(entries) > MAX_FILES:
        raise ValueError(text("grading.too_many_files", path=path, limit=MAX_FILES))
    if (total := sum(entry.file_size for entry in entries)) > MAX_TOTAL:
        sizes = {"size": total / 2**30, "limit": MAX_TOTAL / 2**30}
        raise ValueError(text("grading.zip_too_large", path=path, **sizes))
    files = []
    for entry in entries:
        name = entry.filename.replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
            raise ValueError(text("grading.zip_escapes", path=path, name=entry.filename))
        if parts and not any(map(_CLUTTER.fullmatch, parts)):
            opener = None if name.endswith("/") else partial(archive.open, entry)
            files.append(File(parts, entry.file_size, opener, opener is None))
    return files
