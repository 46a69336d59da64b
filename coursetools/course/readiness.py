"""What must not be handed out: a graded sheet, a stale notebook, a merge's conflict markers.

`start.py bundle` runs this before anything is installed, so it uses the standard library alone.
"""

import io
import json
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from coursekit.common.language import LANGUAGES, text
from coursekit.common.outline import changes, companion_sources, course_folder, lesson_sources
from coursekit.common.sources import source_digest

_CONFLICT = re.compile(rb"\n(<{7}|>{7}) ")
_RELEASED = (b"open_sheet(globals()", b'"secret":')  # a student's copy or the solution; the record
_DECLARES_QUESTIONS = (b"from coursekit.questions import", b'tags=["key"]')


def has_conflict(content: bytes) -> bool:
    return bool(_CONFLICT.search(b"\n" + content))


def built_notebook(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_bytes()))
    except (FileNotFoundError, ValueError):  # a conflict's markers make it invalid
        raise ValueError(text("adapting.not_built", file=file, name=file.stem)) from None


def require_built() -> None:
    """Raise unless each notebook was built from its source as it now stands."""
    for name, source in (lesson_sources() | companion_sources()).items():
        if has_conflict(source.read_bytes()):
            raise ValueError(text("adapting.conflict", file=source))
        for lang in changes().get("languages", LANGUAGES):
            file = course_folder() / lang / f"{name}.ipynb"
            stored = built_notebook(file)["metadata"].get("coursekit", {})
            if stored.get("source") != source_digest(source):
                raise ValueError(text("adapting.not_built", file=file, name=name))


def require_fit_for_students(files: Mapping[str, bytes]) -> None:
    """`files` are named by their paths in a checkout."""
    for name, content in files.items():
        if has_conflict(content):
            raise ValueError(text("adapting.conflict", file=name))
        if name.startswith("notebooks/") and is_graded(content, name.startswith("notebooks/src/")):
            raise ValueError(text("adapting.graded", file=name))


def is_graded(content: bytes, may_be_a_lesson: bool = False) -> bool:
    """Whether it is a sheet's source, a file of a release, or a zip that holds either."""
    if content.startswith(b"PK") and zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return any(is_graded(archive.read(name)) for name in archive.namelist())
    if any(sign in content for sign in _RELEASED):
        return True
    is_lesson = may_be_a_lesson and b"Practice(" in content
    return not is_lesson and any(sign in content for sign in _DECLARES_QUESTIONS)
