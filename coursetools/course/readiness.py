"""What must not be handed out: a graded sheet, a stale notebook, a merge's conflict markers.

`start.py bundle` runs this before anything is installed, so it uses the standard library alone.
"""

import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from coursekit.common.language import text
from coursekit.common.outline import companion_sources, course_folder, lesson_sources, outline
from coursekit.common.sources import source_digest

_CONFLICT = re.compile(rb"\n(<{7}|>{7}) ")
_PRACTISED = re.compile(rb"""exercises = Practice\(\\?["'](\w+)""")  # a notebook escapes the quote
_KEY_CELL = re.compile(rb'\n# %%.*"key"')
_IN_A_RELEASED_NOTEBOOK = b"open_sheet(globals()"
_IN_A_RELEASES_RECORD = re.compile(rb'"secret":\s*"[0-9a-f]{64}",\s*"cells":')
_IN_A_KEY = b"from coursekit.questions import"
_EXAMPLES = "coursetools/course/examples/"
_GZIP = b"\x1f\x8b\x08"
_ARCHIVE_ERRORS = (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile)


def has_conflict(content: bytes) -> bool:
    return bool(_CONFLICT.search(b"\n" + content))


def built_notebook(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_bytes()))
    except (FileNotFoundError, ValueError):  # a conflict's markers make it invalid
        raise ValueError(text("adapting.not_built", file=file, name=file.stem)) from None


def require_sound_source(source: Path) -> None:
    """Raise on a conflict's markers, and on a lesson that was renamed but for its exercises."""
    content = source.read_bytes()
    if has_conflict(content):
        raise ValueError(text("adapting.conflict", file=source))
    for name in map(bytes.decode, _PRACTISED.findall(content)):
        if name != source.stem:
            raise ValueError(text("adapting.other_name", file=source, found=name, name=source.stem))


def require_built() -> None:
    """Raise unless each notebook was built from its source as it now stands."""
    languages = outline().languages
    for name, source in (lesson_sources() | companion_sources()).items():
        require_sound_source(source)
        for lang in languages:
            file = course_folder() / lang / f"{name}.ipynb"
            stored = built_notebook(file)["metadata"].get("coursekit", {})
            if stored.get("source") != source_digest(source):
                raise ValueError(text("adapting.not_built", file=file, name=name))


def require_fit_for_students(files: Mapping[str, bytes]) -> None:
    """`files` are named by their paths in a checkout."""
    for name, content in files.items():
        if has_conflict(content):
            raise ValueError(text("adapting.conflict", file=name))
        try:
            if _holds_a_key(name, content):
                raise ValueError(text("adapting.graded", file=name))
        except _ARCHIVE_ERRORS as error:
            raise ValueError(text("adapting.closed_archive", file=name, error=error)) from None


def is_graded(content: bytes, *, may_be_a_lesson: bool = False) -> bool:
    """Whether it is a sheet's source, a file of a release, or an archive that holds either."""
    if content.startswith(_GZIP):
        return is_graded(gzip.decompress(content))
    if content.startswith(b"PK") and zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return any(is_graded(archive.read(name)) for name in archive.namelist())
    if _IN_A_RELEASED_NOTEBOOK in content or _IN_A_RELEASES_RECORD.search(content):
        return True
    if may_be_a_lesson and b"Practice(" in content:
        return False
    return _IN_A_KEY in content or bool(_KEY_CELL.search(content))


def _holds_a_key(name: str, content: bytes) -> bool:
    if name.startswith("notebooks/"):
        return is_graded(content, may_be_a_lesson=name.startswith("notebooks/src/"))
    # Our own code quotes the other signs of a sheet.
    return bool(_KEY_CELL.search(content)) and not name.startswith(_EXAMPLES)
