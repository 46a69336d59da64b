"""Read a sheet's source, and check that it can be graded."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from coursekit.common.language import speaking, text
from coursekit.common.outline import lesson_sources
from coursekit.common.sources import Cell, read_cells, run, typeset
from coursekit.grading.items import working_in
from coursekit.questions import Question, load_questions
from coursekit.questions.question import KINDS_WITH_OPTIONS, OPTION
from coursetools.course.course_file import lessons_beside
from coursetools.grading.release.data import (
    in_a_folder_with,
    is_beside,
    named_files,
    picture_files,
    read_files,
    with_pictures_inside,
)
from coursetools.grading.release.faults import authors_code, fault
from coursetools.grading.spreadsheets import OUR_COLUMNS

PUBLIC = {"given", "support"}
RESERVED = {"sheet", *OUR_COLUMNS}


@dataclass(frozen=True)
class Source:
    """A sheet as its author wrote it, in one language."""

    path: Path
    lang: str
    code: str
    cells: list[Cell]  # without the key
    tasks: dict[str, list[Question]]  # those of each question, in the order of the sheet
    starters: dict[str, list[str]]  # the id of each task's answer cell
    files: dict[str, bytes]  # the data, the pictures and the lessons that it names, beside it
    public_files: list[str]  # those that students get

    @property
    def name(self) -> str:
        return self.path.stem

    def own_cells(self, name: str, task: int) -> list[str]:
        """The ids of a task's statement and answer cell, if it brings its own."""
        if not self.tasks[name][task].statement:
            return []
        ids = [cell.id for cell in self.cells]
        position = ids.index(self.starters[name][task])
        return ids[position - 1 : position + 1]


def read_sheet(path: Path, lang: str) -> Source:
    """The sheet in one language. A fault in it is a `ValueError` that names its line."""
    path = path.absolute()
    with authors_code(None, "broken", file=path.name), speaking(lang):
        every_cell = read_cells(path, lang)
    if (
        any("exercises = Practice(" in cell.source for cell in every_cell)
        and path.stem[0].isdigit()
    ):
        raise ValueError(text("sheets.is_a_lesson", file=path.name))
    cells = [cell for cell in every_cell if "key" not in cell.tags]
    _require_data_beside(cells, path)
    public_files = named_files(cells, path)
    files = read_files(list(filter(is_beside, named_files(every_cell, path))), path)
    questions = _questions(every_cell, path, lang)
    public = _public(cells, {name: files[name] for name in public_files}, path)
    _refuse_untagged_key(cells, questions)
    if not questions:
        raise ValueError(text("sheets.no_question", file=path.name))

    answer_cells = {name: _starter(question, cells) for name, question in questions.items()}
    tasks, starters = {}, {}
    for name, answer_cell in sorted(answer_cells.items(), key=lambda pair: pair[1].line):
        declared = [_checked(task, public) for task in questions[name].variants]
        for task in declared:
            files |= _own_lesson(task, path)
        if len(declared) > 1 or declared[0].statement:
            tasks[name] = [
                replace(task, shuffle=_shuffles_its_statement(task)) for task in declared
            ]
            own_cells = _cells_of_tasks(tasks[name], answer_cell, lang)
            starters[name] = [cell.id for cell in own_cells if cell.is_code]
            position = cells.index(answer_cell)
            cells[position : position + 1] = own_cells
        else:
            (task,) = declared
            tasks[name] = [replace(task, shuffle=_follows_a_shuffle_cell(task, cells))]
            starters[name] = [answer_cell.id]
        _require_alike(declared, questions[name].line)
    files |= _pictures(cells, path)
    cells = [with_pictures_inside(cell, files) for cell in cells]
    code = path.read_text(encoding="utf-8-sig")
    return Source(path, lang, code, cells, tasks, starters, files, public_files)


def has_a_role(cell: Cell) -> bool:
    """Whether a tag says why students get this code."""
    return bool({"answer", "experiment", *PUBLIC} & {*cell.tags})


def lost_pictures(cells: Iterable[Cell]) -> Iterator[ValueError]:
    """`read_sheet` has put inside its cells every picture that it found."""
    for cell in cells:
        for address in picture_files(cell):
            yield fault(cell.line, "no_picture", file=address)


def _pictures(cells: list[Cell], sheet: Path) -> dict[str, bytes]:
    names = {name for cell in cells for name in picture_files(cell).values()}
    found = [name for name in sorted(names) if is_beside(name) and (sheet.parent / name).is_file()]
    return read_files(found, sheet)


def _require_data_beside(cells: list[Cell], path: Path) -> None:
    for cell in cells:
        for name in named_files([cell], path):
            if not is_beside(name):
                raise fault(cell.line, "data_elsewhere", file=name, folder=path.parent)


def _own_lesson(question: Question, sheet: Path) -> dict[str, bytes]:
    """The teacher's own lesson that the question names, if any. A release keeps it too."""
    if not question.lesson or question.lesson in lesson_sources():
        return {}
    if lesson := lessons_beside(sheet).get(question.lesson):
        return {lesson.name: lesson.read_bytes()}
    known = ", ".join(lesson_sources())
    raise fault(question.line, "no_lesson", name=question.lesson, known=known)


def _require_alike(tasks: list[Question], line: int) -> None:
    """The tasks of a question share one column of the grades."""
    for option in ("kind", "points", "bonus", "dropped"):
        if len({getattr(task, option) for task in tasks}) > 1:
            raise fault(line, "tasks_differ", name=tasks[0].name, option=option)


def _questions(cells: list[Cell], path: Path, lang: str) -> dict[str, Question]:
    code = [cell for cell in cells if cell.is_code and {*PUBLIC, "key"} & {*cell.tags}]
    with authors_code(None, "broken", file=path.name), speaking(lang), working_in(path.parent):
        return load_questions([replace(cell, tags=("key",)) for cell in code], path.stem)


def _public(cells: list[Cell], files: dict[str, bytes], path: Path) -> dict[str, Any]:
    """What the public code defines, with no key and only the files that a student has."""
    namespace: dict[str, Any] = {"__name__": "public"}
    with in_a_folder_with(files), authors_code(None, "broken", file=path.name):
        for cell in cells:
            if cell.is_code and PUBLIC & {*cell.tags}:
                run(cell, namespace, path.stem)
    return namespace


def _starter(question: Question, cells: list[Cell]) -> Cell:
    """The one answer cell that defines the question's name."""
    found = [cell for cell in cells if question.name in _defined(cell)]
    if len(found) != 1:
        raise fault(question.line, "starters", name=question.name, count=len(found))
    return found[0]


def _cells_of_tasks(tasks: list[Question], answer_cell: Cell, lang: str) -> list[Cell]:
    """Each task's statement, then its starter. They replace the question's answer cell."""
    cells = []
    for number, task in enumerate(tasks):
        if not task.statement or len(_defined(answer_cell)) > 1:
            raise fault(task.line, "no_statement", name=task.name)
        statement = Cell(
            id=f"{answer_cell.id}-task-{number}",
            is_code=False,
            source=typeset(task.statement, lang),
            tags=("shuffle",) if task.shuffle else (),
            line=task.line,
        )
        if task.shuffle:
            _require_options(task, statement)
        if task.starter or task.kind == "function":
            code = without_givens(task.blank())
        else:
            code = answer_cell.source
        cells += [statement, replace(answer_cell, id=f"{answer_cell.id}-{number}", source=code)]
    return cells


def _shuffles_its_statement(task: Question) -> bool:
    return task.kind in KINDS_WITH_OPTIONS and task.shuffle and bool(OPTION.search(task.statement))


def without_givens(code: str) -> str:
    """The code with a student's header: without the givens that follow the solution's `*`."""
    return re.sub(r"\A(def \w+\(.*?),? ?\*, .*\):", r"\1):", code)


def _follows_a_shuffle_cell(question: Question, cells: list[Cell]) -> bool:
    """Whether a cell tagged "shuffle" stands between the previous starter and this one."""
    before = cells[: cells.index(_starter(question, cells))]
    own = takewhile(lambda cell: "answer" not in cell.tags, reversed(before))
    lists = [cell for cell in own if "shuffle" in cell.tags]
    for cell in lists:
        _require_options(question, cell)
    return bool(lists)


def _require_options(question: Question, cell: Cell) -> None:
    letters = sorted(letter for letter, _ in OPTION.findall(cell.source))
    has_wrapped_option = re.search(OPTION.pattern + r"\n(?!- \*\*|\s*$)", cell.source, re.MULTILINE)
    if not letters or letters != sorted(question.options) or has_wrapped_option:
        raise fault(cell.line, "shuffle", name=question.name, options=", ".join(question.options))


def _checked(question: Question, public: dict[Any, Any]) -> Question:
    """The question, with the `call` and `view` that the public code defines."""
    if question.name in RESERVED:
        raise fault(question.line, "reserved", name=question.name)
    if question.kind == "function" and not question.examples:
        raise fault(question.line, "no_example", name=question.name)
    if not isinstance(question.points, int | float) or not question.points >= 0:
        raise fault(question.line, "points", name=question.name, points=question.points)
    helpers: dict[str, Any] = {}
    for role in ("call", "view"):
        if helper := getattr(question, role):
            helpers[role] = public.get(getattr(helper, "__name__", None))
            if helpers[role] is None:
                raise fault(question.line, "not_public", name=question.name, role=role)
    return replace(question, **helpers)


def _refuse_untagged_key(cells: list[Cell], questions: dict[str, Question]) -> None:
    """A forgotten or misspelt tag would hand a solution out."""
    declarations = ("@function(", "@value(", "= choice(", "= select_all(", "= written(")
    signs = [*declarations, *(f"{name}.mistake(" for name in questions)]
    for cell in cells:
        misspelt = {tag.casefold().removesuffix("s") for tag in cell.tags} & {"key", "solution"}
        if misspelt or (cell.is_code and any(sign in cell.source for sign in signs)):
            raise fault(cell.line, "untagged_key", start=cell.source[:60])


def _defined(cell: Cell) -> set[str]:
    """The names that a starter defines."""
    if not (cell.is_code and "answer" in cell.tags):
        return set()
    try:
        statements = ast.parse(cell.source).body
    except SyntaxError as error:
        line = cell.line + (error.lineno or 1) - 1
        raise fault(line, "broken_starter", error=error.msg) from error
    names = {found.name for found in statements if isinstance(found, ast.FunctionDef)}
    assignments = [found for found in statements if isinstance(found, ast.Assign)]
    return names | {ast.unparse(target) for found in assignments for target in found.targets}
