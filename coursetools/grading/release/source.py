"""Read a sheet's source, and check that it can be graded."""

import ast
import re
import tempfile
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from coursekit.common.files import write_whole
from coursekit.common.language import speaking, text
from coursekit.common.sources import Cell, lesson_sources, read_cells, run, typeset
from coursekit.grading.items import working_in
from coursekit.questions import Question, load_questions
from coursekit.questions.question import OPTION
from coursetools.grading.release.data import is_beside, named_files, read_files
from coursetools.grading.release.faults import authors_code, fault

PUBLIC = {"given", "support"}
RESERVED = {"sheet", "student", "total", "max", "status", "roster_id", "feedback", "format_version"}


@dataclass(frozen=True)
class Declared:
    """A task, as its author declared it."""

    question: Question
    starter: str  # the id of its answer cell
    cells: list[str]  # the ids of those that no other task shows
    shuffled: bool  # its options


@dataclass(frozen=True)
class Source:
    path: Path
    lang: str
    code: str
    cells: list[Cell]  # without the key
    tasks: dict[str, list[Declared]]  # for each place, in the order of the starters
    files: dict[str, bytes]  # the data beside it
    public_files: list[str]  # those that students get

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def questions(self) -> dict[str, Question]:
        """The first task of each place."""
        return {name: tasks[0].question for name, tasks in self.tasks.items()}


def read_sheet(path: Path, lang: str) -> Source:
    path = path.absolute()
    with authors_code(None, "broken", file=path.name), speaking(lang):
        every = read_cells(path, lang)
    cells = [cell for cell in every if "key" not in cell.tags]
    for cell in cells:
        if far := [name for name in named_files([cell], path) if not is_beside(name)]:
            raise fault(cell.line, "data_elsewhere", file=far[0], folder=path.parent)
    public_files = named_files(cells, path)
    files = read_files(list(filter(is_beside, named_files(every, path))), path)
    questions = _questions(every, path, lang)
    public = _public(cells, {name: files[name] for name in public_files}, path)
    _refuse_untagged_key(cells, questions)
    if not questions:
        raise ValueError(text("sheets.no_question", file=path.name))
    starters = {name: _starter(question, cells) for name, question in questions.items()}
    tasks: dict[str, list[Declared]] = {}
    for name in sorted(starters, key=lambda name: starters[name].line):
        variants = [_checked(variant, public) for variant in questions[name].variants]
        at = cells.index(starters[name])
        if len(variants) > 1 or variants[0].statement:
            worded = [_worded(one, number, cells[at], lang) for number, one in enumerate(variants)]
            tasks[name] = [task for task, _ in worded]
            cells[at : at + 1] = [cell for _, own in worded for cell in own]
        else:
            tasks[name] = [
                Declared(variants[0], cells[at].id, [], _is_shuffled(variants[0], cells))
            ]
        for option in ("kind", "points", "bonus", "dropped"):
            if len({getattr(variant, option) for variant in variants}) > 1:
                raise fault(questions[name].line, "tasks_differ", name=name, option=option)
    return Source(
        path, lang, path.read_text(encoding="utf-8-sig"), cells, tasks, files, public_files
    )


def _questions(cells: list[Cell], path: Path, lang: str) -> dict[str, Question]:
    code = [cell for cell in cells if cell.is_code and {*PUBLIC, "key"} & {*cell.tags}]
    with authors_code(None, "broken", file=path.name), speaking(lang), working_in(path.parent):
        return load_questions([replace(cell, tags=("key",)) for cell in code], path.stem)


def _public(cells: list[Cell], files: dict[str, bytes], path: Path) -> dict[str, Any]:
    """What the public code defines, with no key and only the files that a student has."""
    namespace: dict[str, Any] = {"__name__": "public"}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, content in files.items():
            write_whole(Path(folder, name), content)
        with authors_code(None, "broken", file=path.name), working_in(Path(folder)):
            for cell in cells:
                if cell.is_code and PUBLIC & {*cell.tags}:
                    run(cell, namespace, path.stem)
    return namespace


def _starter(question: Question, cells: list[Cell]) -> Cell:
    found = [cell for cell in cells if question.name in _defined(cell)]
    if len(found) != 1:
        raise fault(question.line, "starters", name=question.name, count=len(found))
    return found[0]


def _worded(task: Question, number: int, place: Cell, lang: str) -> tuple[Declared, list[Cell]]:
    """A task that brings its own statement and starter, and these two cells."""
    if not task.statement or len(_defined(place)) > 1:
        raise fault(task.line, "no_statement", name=task.name)
    shuffled = task.kind == "choice" and task.shuffle and bool(OPTION.search(task.statement))
    tags = ("shuffle",) if shuffled else ()
    prose = Cell(f"{place.id}-task-{number}", False, typeset(task.statement, lang), tags, task.line)
    if shuffled:
        _require_options(task, prose)
    header_is_its_own = task.starter or task.kind == "function"
    code = without_details(task.blank()) if header_is_its_own else place.source
    starter = replace(place, id=f"{place.id}-{number}", source=code)
    return Declared(task, starter.id, [prose.id, starter.id], shuffled), [prose, starter]


def without_details(code: str) -> str:
    """A function's givens follow a `*` in its header. A student's header does not have them."""
    return re.sub(r"\A(def \w+\(.*?),? ?\*, .*\):", r"\1):", code)


def _is_shuffled(question: Question, cells: list[Cell]) -> bool:
    """Whether a cell tagged "shuffle" stands between the previous starter and this one."""
    before = cells[: cells.index(_starter(question, cells))]
    own = takewhile(lambda cell: "answer" not in cell.tags, reversed(before))
    lists = [cell for cell in own if "shuffle" in cell.tags]
    for cell in lists:
        _require_options(question, cell)
    return bool(lists)


def _require_options(question: Question, cell: Cell) -> None:
    letters = sorted(letter for letter, _ in OPTION.findall(cell.source))
    runs_on = re.search(OPTION.pattern + r"\n(?!- \*\*|\s*$)", cell.source, re.MULTILINE)
    if not letters or letters != sorted(question.options) or runs_on:
        raise fault(cell.line, "shuffle", name=question.name)


def _checked(question: Question, public: dict[Any, Any]) -> Question:
    """The question, with the `call` and `view` that the public code defines."""
    if question.name in RESERVED:
        raise fault(question.line, "reserved", name=question.name)
    if question.kind == "function" and not question.examples:
        raise fault(question.line, "no_example", name=question.name)
    if not isinstance(question.points, int | float) or not question.points >= 0:
        raise fault(question.line, "points", name=question.name, points=question.points)
    if question.lesson and question.lesson not in lesson_sources():
        known = ", ".join(lesson_sources())
        raise fault(question.line, "no_lesson", name=question.lesson, known=known)
    helpers: dict[str, Any] = {}
    for role in ("call", "view"):
        if helper := getattr(question, role):
            helpers[role] = public.get(getattr(helper, "__name__", None))
            if helpers[role] is None:
                raise fault(question.line, "not_public", name=question.name, role=role)
    return replace(question, **helpers)


def _refuse_untagged_key(cells: list[Cell], questions: dict[str, Question]) -> None:
    """A forgotten or misspelt tag would hand a solution out."""
    declarations = ("@function(", "@value(", "= choice(", "= written(")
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
        raise fault(
            cell.line + (error.lineno or 1) - 1, "broken_starter", error=error.msg
        ) from error
    names = {found.name for found in statements if isinstance(found, ast.FunctionDef)}
    assignments = [found for found in statements if isinstance(found, ast.Assign)]
    return names | {ast.unparse(target) for found in assignments for target in found.targets}
