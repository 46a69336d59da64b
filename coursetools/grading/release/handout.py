"""The notebook that a student receives."""

import base64
import zlib
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from coursekit.common.language import speaking, text
from coursekit.common.sources import Cell, to_notebook
from coursekit.grading import checks, storage
from coursekit.questions.feedback import verbatim
from coursetools.grading.release.keys import answer_code
from coursetools.grading.release.record import COMMON, Release
from coursetools.grading.release.source import Source

OWNER, SET_UP = "owner", "set-up"  # the ids of the cells that a release adds


def handout(release: Release, student: str, answers: Mapping[str, str] | None = None) -> str:
    """The notebook's text. `answers` holds code to put in place of some questions' starters."""
    import nbformat  # slow to import, and grading does not need it

    paper = release.paper(student)
    cells = [cell for cell, _ in paper.shown]
    typed: dict[str, list[str]] = {}  # by the id of an answer cell
    for name, code in (answers or {}).items():
        typed.setdefault(paper.items[name].starter, []).append(code)
    cells = [replace(cell, source="\n".join(typed.get(cell.id, [cell.source]))) for cell in cells]
    first_code = next(position for position, cell in enumerate(cells) if cell.is_code)
    cells[first_code:first_code] = _opening(release, student)
    notebook = to_notebook(cells, release.lang)
    (set_up,) = (cell for cell in notebook.cells if cell.id == SET_UP)
    set_up.metadata.update(jupyter={"source_hidden": True}, deletable=False)
    set_up.metadata.cellView = "form"  # Colab then shows only the line "@title"
    notebook.metadata.coursekit.stamp = release.stamp(student)
    return nbformat.writes(notebook) + "\n"


def solved(release: Release, source: Source) -> str:
    """For the teacher: the first student's copy, with its solutions, model answers and rubrics."""
    student = next(iter(release.copies))
    paper, answers = release.paper(student), {}
    for name, variant in paper.variants.items():
        question = source.tasks[name][variant.task]
        if variant.draw:
            answers[name] = answer_code(question, question.solution, variant)
        else:
            prose = f"{paper.models[name]}\n\n{paper.rubrics[name]}".strip()
            answers[name] = f'{name} = r"""\n{prose}\n"""'
    return handout(release, student, answers)


def pack(release: Release, student: str = COMMON) -> str:
    """The public code and checks, packed into the text that `open_sheet` reads."""
    paper = release.paper(student if student in release.copies else None)
    has_select_all = any(item.kind == "select_all" for item in paper.items.values())
    public = {
        "format": checks.SELECT_ALL_FORMAT if has_select_all else checks.FORMAT,
        "lang": release.lang,
        "code": paper.code("given", "support"),
        "items": {name: asdict(item, dict_factory=_fields) for name, item in paper.items.items()},
    }
    return base64.b64encode(zlib.compress(storage.dumps(public).encode())).decode()


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A dataclass's fields, but for unused ones that a student's release 2.0.0 would refuse."""
    return {
        name: value for name, value in pairs if value or name not in ("label_orders", "reasons")
    }


def _opening(release: Release, student: str) -> list[Cell]:
    """A cell that names the student, if there is one, then the cell that loads the checks."""
    with speaking(release.lang):
        advice, owner = text("sheets.run_first"), text("sheets.owner")
    named = Cell(OWNER, False, f"{owner}\n\n{verbatim(release.label(student))}")
    code = (
        f"# @title {advice}\n{release.carrying_lines}"
        "from coursekit.grading.checks import open_sheet\n\n"
        f'sheet = open_sheet(globals(), "{release.stamp(student)}", "{pack(release, student)}")'
    )
    set_up = Cell(SET_UP, True, code)
    return [named, set_up] if student else [set_up]
