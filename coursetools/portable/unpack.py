"""Make the zip's `coursekit` importable, and put its data files beside the notebook.

This file travels in the zip, and runs in the student's kernel before `coursekit` is there. So it
uses the standard library alone, and takes its messages from the zip. It installs nothing.
"""

from __future__ import annotations

import atexit
import base64
import hashlib
import importlib.metadata
import importlib.util
import json
import re
import shutil
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path

PLACED = Path(".risk-course", "placed")  # an empty file for the digest of each data file we wrote


def unpack(archive: zipfile.ZipFile, lang: str, needed: dict[str, str] | None = None) -> None:
    """`needed` gives the digest of each data file that the notebook was made with.

    A sheet carries its own zip, and needs all its files. A lesson's zip is the site's of today.
    """
    about = json.loads(archive.read("about.json"))
    say, offered = about["messages"][lang], about["files"]
    _require_libraries(about["libraries"], say)
    is_up_to_date = _installed_release() >= _numbers(about["release"])
    installed_will_do = about["takes_installed"] and is_up_to_date
    if not installed_will_do:
        _use_package(archive, about["digest"])
    if needed is None:
        needed = offered
    for name, digest in needed.items():
        if _digest_of(Path(name)) == digest:
            continue
        if offered.get(name) != digest:
            raise RuntimeError(say["outdated"].format(file=name))
        _place(archive, Path(name), digest, say)


def restore_lesson(name: str, packed: str) -> None:
    """Give the unpacked package this lesson's source as it was when the notebook was downloaded."""
    if packed:
        package = Path(sys.modules["coursekit"].__path__[0])
        source = package / "content" / "notebooks" / "src" / f"{name}.ipynb"
        source.write_bytes(zlib.decompress(base64.b64decode(packed)))


def _require_libraries(libraries: dict[str, str], say: dict[str, str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        raise RuntimeError(say["old_python"])
    missing = [name for module, name in libraries.items() if not importlib.util.find_spec(module)]
    if missing:
        raise RuntimeError(say["no_library"].format(names=" ".join(missing)))


def _installed_release() -> list[int]:
    try:
        return _numbers(importlib.metadata.version("risk-course"))
    except importlib.metadata.PackageNotFoundError:
        return []


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)]


def _use_package(archive: zipfile.ZipFile, digest: str) -> None:
    """Running the cell again must keep the classes that the student's variables belong to."""
    if getattr(sys.modules.get("coursekit"), "unpacked_from", None) == digest:
        return
    folder = tempfile.mkdtemp(prefix="risk-course-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    archive.extractall(folder, [n for n in archive.namelist() if n.startswith("coursekit/")])
    for module in [name for name in sys.modules if name.partition(".")[0] == "coursekit"]:
        del sys.modules[module]  # an earlier release, or another package of that name
    sys.path.insert(0, folder)
    vars(importlib.import_module("coursekit"))["unpacked_from"] = digest


def _place(archive: zipfile.ZipFile, path: Path, digest: str, say: dict[str, str]) -> None:
    """Write a data file. It may replace another notebook's, but never the student's own."""
    found = _digest_of(path)
    is_the_students = found and not (PLACED / found).exists()
    if is_the_students:
        raise RuntimeError(say["other_file"].format(file=path))
    member, beside = f"files/{path.as_posix()}", Path(path.name)
    if member in archive.namelist():
        content = archive.read(member)
    elif _digest_of(beside) == digest:  # too large to carry, and not put in its folder
        content = beside.read_bytes()
    else:
        raise RuntimeError(say["no_file"].format(file=path))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    PLACED.mkdir(parents=True, exist_ok=True)
    (PLACED / digest).touch()


def _digest_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
