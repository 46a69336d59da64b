"""Run a cell that students get, to see whether it already answers a question."""

import ast
import inspect
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from types import FrameType
from typing import Any

from coursekit.common.sources import Cell
from coursekit.grading.items import run_public, working_in
from coursekit.questions import Question
from coursekit.questions.attempt import try_value
from coursekit.questions.verdict import judge
from coursetools.grading import TIME_LIMIT
from coursetools.grading.release.answering import verdict_on
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.source import has_a_role, without_givens
from coursetools.grading.release.uncommenting import with_blanks_filled, with_lines_restored
from coursetools.grading.statements import CELL_FILE, Statement, readable_statements

_BARE_BLANK = re.compile(r"\w+ = \.\.\.|def .*:\n +(return \.\.\.|pass)")


class TooSlowError(BaseException):
    """It does not derive from `Exception`, or it would be caught as an error of the answer."""


def is_worth_running(cell: Cell, question: Question) -> bool:
    """Whether the cell may define an answer, and holds more than `name = ...` or `return ...`."""
    return any(_candidates(statements, cell, question) for statements in _readings(cell))


def sheets_variables(paper: Paper) -> dict[Any, Any]:
    """What the public and the untagged cells define, which a trial solution may use.

    They are not the key's own objects, so a starter cannot alter the data that the key reads.
    """
    untagged = [cell for cell in paper.cells if cell.is_code and not has_a_role(cell)]
    code = [statement for cell in untagged for statement in readable_statements(cell.source)]
    definitions = [statement for statement in code if statement.sets]
    with _unattended():
        variables = run_public(paper.code("given", "support"))
        for statement in definitions:
            with suppress(TooSlowError), _deadline(TIME_LIMIT):
                _attempt(statement, variables)
    return variables


def holds_an_answer(cell: Cell, paper: Paper, question: Question, known: dict[Any, Any]) -> bool:
    """`known` is `sheets_variables`. Raises `TooSlowError` past the grader's time limit."""
    for statements in _readings(cell):
        candidates = _candidates(statements, cell, question)
        if not candidates:
            continue
        variables = dict(question.solution.__globals__)  # the key's imports and helpers
        variables |= known
        variables |= deepcopy(paper.draws[question.name].givens)
        variables |= {letter: letter for letter in question.options}  # for `# answer: b`
        variables.pop(question.name, None)  # under this name, the key holds the solution
        with _unattended(), _deadline(TIME_LIMIT):
            answers = _values_taken(candidates, statements, variables)
            if any(_is_right(answer, paper, question) for answer in answers):
                return True
    return False


def _is_right(answer: Any, paper: Paper, question: Question) -> bool:
    if question.options:  # with the author's letters: those of the paper may be shuffled
        cases = [()]  # a single one, with no argument
        return judge(question.key(cases), try_value(answer), cases).status == "right"
    # A solution that calls a forbidden function is not judged, and gives the result away too.
    return verdict_on(answer, paper, question.name).status in ("right", "forbidden")


@lru_cache(maxsize=512)  # each question asks for those of every cell
def _readings(cell: Cell) -> list[list[Statement]]:
    """The cell as it is, and with its comments as code. Twins and bare blanks are left out."""
    if not cell.is_code:
        return []
    code = without_givens(cell.source)
    versions = dict.fromkeys([code, with_lines_restored(code), with_blanks_filled(code)])
    return [readable_statements(version) for version in versions if not _is_bare(version)]


def _is_bare(code: str) -> bool:
    return all(_BARE_BLANK.fullmatch(ast.unparse(one.node)) for one in readable_statements(code))


def _candidates(statements: list[Statement], cell: Cell, question: Question) -> set[str]:
    """The question's name if they set it, and any function with its solution's parameters."""
    names = {question.name for statement in statements if question.name in statement.sets}
    is_starter_or_untagged = "answer" in cell.tags or not has_a_role(cell)
    if question.kind == "function" and is_starter_or_untagged:
        parameters = inspect.getfullargspec(question.solution).args
        for node in (statement.node for statement in statements):
            if isinstance(node, ast.FunctionDef) and [a.arg for a in node.args.args] == parameters:
                names.add(node.name)
    return names


def _values_taken(
    names: set[str], statements: list[Statement], variables: dict[Any, Any]
) -> Iterator[Any]:
    """Each value that these names take in turn: an answer may stand above or below the blank."""
    for statement in statements:
        _attempt(statement, variables)
        for name in names & (statement.sets | statement.alters):
            yield variables.get(name)


def _attempt(statement: Statement, variables: dict[Any, Any]) -> None:
    """A starter may well fail until it is completed. If it changes folder, we come back."""
    with suppress(Exception, SystemExit), working_in(Path.cwd()):
        statement.run(variables)


@contextmanager
def _unattended() -> Iterator[None]:
    """The cells print nothing, and open no window."""
    import matplotlib

    matplotlib.use("agg")
    with redirect_stdout(None), redirect_stderr(None):
        yield


@contextmanager
def _deadline(seconds: float) -> Iterator[None]:
    """Stop a cell's code once the time is up. A signal would need Unix, and the main thread."""
    end = time.monotonic() + seconds

    def at_each_line(frame: FrameType, _event: str, _argument: Any) -> Any:
        if not frame.f_code.co_filename.startswith(CELL_FILE):
            return None  # Python then leaves this function's other lines alone
        if time.monotonic() > end:
            raise TooSlowError
        return at_each_line

    previous = sys.gettrace()
    sys.settrace(at_each_line)
    try:
        yield
    finally:
        sys.settrace(previous)
