"""Check and build the lessons that a teacher wrote or edited."""

import json
import os
from pathlib import Path
from typing import Any

import nbformat

from coursekit.common.files import sha256
from coursekit.common.language import text
from coursekit.common.outline import course_folder, lesson_sources
from coursekit.common.sources import (
    languages_of,
    line_of,
    read_cells,
    source_digest,
    written_cells,
)
from coursekit.questions.syllabus import unit
from coursetools.archives import files_in
from coursetools.cache import computed
from coursetools.course.build import executed, rehearse
from coursetools.course.proofreading import require_no_slip
from coursetools.course.readiness import is_graded, require_sound_source
from coursetools.lines import AuthorsError, naming_cells, with_advice


def require_lesson(file: Path) -> None:
    """Raise unless the file is a lesson's source. Students get all of it, keys included."""
    require_sound_source(file)
    if is_graded(file.read_bytes(), may_be_a_lesson=True):
        raise ValueError(text("adapting.sheet_as_lesson", file=file))
    cells = written_cells(file)
    if not cells or cells[0].is_code or not cells[0].source.startswith("# "):
        raise ValueError(text("adapting.no_title", file=file, number=file.stem[:2]))


def built(file: Path, lang: str) -> nbformat.NotebookNode:
    """The notebook of one of the course's lessons, from the cache unless it has changed."""
    # With all the data: some libraries read a file without Python's knowing.
    data = {
        name: sha256(content) for name, content in files_in(course_folder() / "data", "").items()
    }
    request = {"name": file.stem, "lang": lang, "source": source_digest(file), "data": data}
    with naming_cells(file):
        try:
            return nbformat.v4.reads(json.dumps(computed(lesson, file.stem, request)))
        except AuthorsError as error:
            raise ValueError(text("adapting.in_file", file=file, error=error)) from None


def lesson(request: dict[str, Any]) -> dict[str, Any]:
    """The executed notebook. This runs the teacher's code, in a process of its own."""
    import matplotlib

    matplotlib.use("agg")  # or `plt.show()` would open a window and wait
    name, lang = request["name"], request["lang"]
    os.chdir(course_folder() / lang)  # a key may read data too
    try:
        source = lesson_sources()[name]
        require_no_slip(read_cells(source, lang), unit(name, lang).questions)
        if lang == "en" or "en" not in languages_of(written_cells(source)):
            return executed(source, lang, claims=True)
        # A claim may read a figure's title, and those of our lessons expect it in English.
        rehearse(source, "en")
        return executed(source, lang, claims=False)
    except Exception as error:
        raise AuthorsError(_explained(error)) from error


def _explained(error: Exception) -> str:
    line = line_of(error)
    if line is None:
        return str(error) if isinstance(error, ValueError) else with_advice(error)
    what = with_advice(error)
    if isinstance(error, AssertionError):
        what = f"{text('adapting.false_claim')} {error}"
    elif isinstance(error, FileNotFoundError):
        what += ". " + text("adapting.data_advice")
    return text("sheets.at_line", line=line, what=what.strip())
