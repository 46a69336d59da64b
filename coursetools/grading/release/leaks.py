"""Find the answers that an author tried in a sheet, and left in the cells that students get.

Code that defines a question's name is run and judged. Other text is compared with the key's.
"""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterable, Iterator

from coursekit.common.sources import Cell
from coursekit.grading.items import working_in
from coursekit.questions import Question
from coursetools.grading import TIME_LIMIT
from coursetools.grading.release.answering import marked_by_machine, papers_of_every_task
from coursetools.grading.release.faults import fault
from coursetools.grading.release.record import Release
from coursetools.grading.release.source import PUBLIC, Source
from coursetools.grading.release.starters import TooSlowError, holds_an_answer, is_bare, names_set

# A shorter text may stand in a cell by chance.
LEAST_WORDS = 5
LEAST_CODE_CHARACTERS = 8

_MAY_DEFINE_A_QUESTION = {"answer", *PUBLIC}  # a given cell may hold a version to mend
_COMMENT = re.compile(r"#.*")

Leaks = Iterator[ValueError]


def leaks_in(source: Source, release: Release) -> Leaks:
    yield from _scratch_cells(source)
    yield from copied_keys(source, source.cells)
    yield from _filled_texts(source)
    yield from _answered_code(source, release)


def copied_keys(source: Source, cells: Iterable[Cell]) -> Leaks:
    """The cells that repeat a solution's code, a model answer or an explanation."""
    questions = [task for tasks in source.tasks.values() for task in tasks]
    solutions = [_lines_of_solution(question) for question in questions]
    for cell in cells:
        idle_code = _squeezed(_idle_code(cell))
        for question, lines in zip(questions, solutions, strict=True):
            has_solution = lines and all(line in idle_code for line in lines)
            has_model = quotes(cell.source, question.model)
            if has_solution or has_model or quotes(cell.source, question.explanation):
                yield fault(cell.line, "copied_key", name=question.name)


def quotes(shown: str, private: str) -> bool:
    """Whether the private text stands in the shown one, however it is wrapped or punctuated."""
    words = _words(private)
    return len(words) >= LEAST_WORDS and " ".join(words) in " ".join(_words(shown))


def _scratch_cells(source: Source) -> Leaks:
    for cell in source.cells:
        if not _MAY_DEFINE_A_QUESTION & {*cell.tags}:
            for name in sorted(names_set(cell) & source.tasks.keys()):
                yield fault(cell.line, "scratch_cell", name=name)


def _filled_texts(source: Source) -> Leaks:
    """No key can judge a text, so one that has sentences and no `...` counts as an answer."""
    for name, tasks in source.tasks.items():
        if tasks[0].kind != "written":
            continue
        starters = [cell for cell in source.cells if cell.id in source.starters[name]]
        for cell in starters:
            for written in _strings(cell):
                has_blank = "..." in written or "…" in written
                if len(_words(written)) >= LEAST_WORDS and not has_blank:
                    yield fault(cell.line, "starter_answered", name=name)


def _answered_code(source: Source, release: Release) -> Leaks:
    cells = [cell for cell in source.cells if _MAY_DEFINE_A_QUESTION & {*cell.tags}]
    to_run = {cell: names_set(cell) & source.tasks.keys() for cell in cells if not is_bare(cell)}
    if not any(to_run.values()):  # as in most sheets, which are then spared the drawing of papers
        return
    papers = list(papers_of_every_task(source, release))
    with working_in(source.path.parent):
        for paper, name, question in marked_by_machine(source, papers):
            for cell in paper.cells:
                try:
                    if name in to_run.get(cell, ()) and holds_an_answer(cell, paper, question):
                        yield fault(cell.line, "starter_answered", name=name)
                except TooSlowError:
                    yield fault(cell.line, "starter_endless", name=name, seconds=TIME_LIMIT)


def _idle_code(cell: Cell) -> str:
    """The code that students have no use for: all of a cell with no tag, or else its comments."""
    if not cell.is_code:
        return ""
    has_a_role = {"experiment", *_MAY_DEFINE_A_QUESTION} & {*cell.tags}
    return "\n".join(_COMMENT.findall(cell.source)) if has_a_role else cell.source


def _lines_of_solution(question: Question) -> list[str]:
    """Its steps and its result, squeezed. There are none if they are too short to tell."""
    if question.kind not in ("function", "value"):
        return []
    code = textwrap.dedent(inspect.getsource(question.solution))
    definition = ast.parse(code).body[0]
    assert isinstance(definition, ast.FunctionDef)
    lines = []
    for statement in definition.body:
        match statement:
            case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):  # or a docstring
                continue
        lines += _COMMENT.sub("", ast.get_source_segment(code, statement) or "").splitlines()
    lines = [_squeezed(line) for line in lines]
    return lines if len("".join(lines)) >= LEAST_CODE_CHARACTERS else []


def _squeezed(code: str) -> str:
    """Without white space, nor the `return` that a scratch cell would lack."""
    return re.sub(r"\s+|\breturn\b", "", code)


def _strings(cell: Cell) -> list[str]:
    constants = [
        node for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Constant)
    ]
    return [node.value for node in constants if isinstance(node.value, str)]


def _words(prose: str) -> list[str]:
    return re.findall(r"\w+", prose.casefold())
