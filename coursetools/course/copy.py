"""Copy the course into a learner's folder, and refresh it without touching their work."""

import json
from pathlib import Path

from coursekit.common.language import LANGUAGES, text
from coursekit.common.sources import NOTEBOOKS
from coursekit.questions.progress import COPY_RECORD as RECORD
from coursetools.course.lab_cache import practice_labs
from coursetools.course.learner import handed_out
from coursetools.manifest import Changes, Manifest


def copy_course(folder: Path, course: Path = NOTEBOOKS) -> Changes:
    """Copy the course into `folder`, and return what changed there.

    A file is replaced only if it is still, byte for byte, the one that was handed out.
    """
    if folder.resolve().is_relative_to(course.resolve()):
        raise ValueError(text("course.inside_originals", folder=folder))
    files = {
        path.relative_to(course).as_posix(): _as_handed_out(path)
        for part in (*LANGUAGES, "data")
        for path in sorted((course / part).glob("[!._]*"))
        if path.is_file()
    }
    if course == NOTEBOOKS:
        files |= practice_labs(folder)
    return Manifest(folder, RECORD).write(dict(sorted(files.items())))


def _as_handed_out(path: Path) -> str | bytes:
    content = path.read_bytes()
    return handed_out(json.loads(content), path.stem) if path.suffix == ".ipynb" else content
