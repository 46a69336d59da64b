"""Check and build the lessons that a teacher wrote or edited."""

import ast
import json
import re
from pathlib import Path
from typing import Any

import nbformat

from coursekit.common.language import language, speaking, text
from coursekit.common.outline import lesson_sources
from coursekit.common.sources import (
    Cell,
    line_of,
    read_cells,
    source_digest,
    statements_of,
    written_cells,
)
from coursekit.questions.syllabus import unit
from coursetools.cache import computed
from coursetools.course.build import executed
from coursetools.course.readiness import has_conflict, is_graded
from coursetools.lines import naming_cells


def require_lesson(file: Path) -> None:
    """Raise unless the file is a lesson's source. Students get all of it, keys included."""
    content = file.read_bytes()
    if has_conflict(content):
        raise ValueError(text("adapting.conflict", file=file))
    if is_graded(content, may_be_a_lesson=True):
        raise ValueError(text("adapting.sheet_as_lesson", file=file))
    cells = written_cells(file)
    if not cells or cells[0].is_code or not cells[0].source.startswith("# "):
        raise ValueError(text("adapting.no_title", file=file, number=file.stem[:2]))
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    for name in re.findall(r"""Practice\(["'](\w+)""", code):
        if name != file.stem:
            raise ValueError(text("adapting.other_name", file=file, found=name, name=file.stem))


def built(file: Path, lang: str) -> nbformat.NotebookNode:
    """The notebook of one of the course's lessons, from the cache unless it has changed."""
    request = {"name": file.stem, "lang": lang, "source": source_digest(file), "say": language()}
    result = computed(lesson, file.stem, request)
    if "fault" in result:
        with naming_cells(file):
            raise ValueError(text("adapting.in_file", file=file, error=result["fault"]))
    return nbformat.v4.reads(json.dumps(result))


def lesson(request: dict[str, str]) -> dict[str, Any]:
    """The executed notebook, or its "fault". This runs the teacher's code, in its own process."""
    import matplotlib

    matplotlib.use("agg")  # or `plt.show()` would open a window and wait
    name, lang = request["name"], request["lang"]
    with speaking(request["say"]):
        try:
            source = lesson_sources()[name]
            _require_keys(read_cells(source, lang), unit(name, lang).questions)
            return executed(source, lang, claims=True)
        except Exception as error:
            return {"fault": _explained(error)}


def _require_keys(cells: list[Cell], questions: dict[str, Any]) -> None:
    """Each answer cell ends on the check of a question that a key cell declares."""
    for cell in cells:
        if "answer" in cell.tags:
            statements = [ast.unparse(one) for one in statements_of(cell)] or [""]
            check = re.match(r"exercises\.(?:check|predict)\('(\w+)'", statements[-1])
            if not check:
                raise ValueError(text("adapting.no_check", line=cell.line))
            if check[1] not in questions:
                raise ValueError(text("adapting.no_key", line=cell.line, name=check[1]))


def _explained(error: Exception) -> str:
    line = line_of(error)
    if line is None:
        return str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}"
    what = f"{type(error).__name__}: {error}"
    if isinstance(error, AssertionError):
        what = f"{text('adapting.false_claim')} {error}"
    elif isinstance(error, FileNotFoundError):
        what += " " + text("adapting.data_advice")
    return text("sheets.at_line", line=line, what=what.strip())
