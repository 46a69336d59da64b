"""Run a cell that defines a question's name, to see whether it already answers the question."""

import ast
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from types import FrameType
from typing import Any

from coursekit.common.sources import Cell
from coursekit.grading.items import run_public
from coursekit.questions import Question
from coursetools.grading import TIME_LIMIT
from coursetools.grading.release.answering import verdict_on
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.source import without_givens
from coursetools.grading.statements import CELL_FILE, Statement, split, statements_of

_BARE = re.compile(r"\w+ = \.\.\.|def .*:\n +return \.\.\.")
_BLANK_RETURN = re.compile(r"\breturn \.\.\. *(#.*)?$", re.MULTILINE)


class TooSlowError(BaseException):
    """No `Exception`, which would be taken for an error of the answer."""


def is_bare(cell: Cell) -> bool:
    """Whether its code is only `name = ...`, or a function that only returns `...`."""
    statements, _ = split(cell.source)
    return all(_BARE.fullmatch(ast.unparse(statement)) for statement in statements)


def names_set(cell: Cell) -> set[str]:
    statements = _statements(cell.source) if cell.is_code else []
    return {name for statement in statements for name in statement.sets}


def holds_an_answer(cell: Cell, paper: Paper, question: Question) -> bool:
    """Raises `TooSlowError` if the cell takes longer than the grader allows."""
    name = question.name
    # Once the options are shuffled, the author's right letter may be a wrong one on this paper.
    answered = ("right", "mistake") if question.options else ("right",)
    with redirect_stdout(None):
        variables = _authors_variables(paper, question)
        with _deadline(TIME_LIMIT):
            answers = _values_taken(name, cell, variables, paper.draws[name].givens)
            return any(verdict_on(answer, paper, name).status in answered for answer in answers)


def _authors_variables(paper: Paper, question: Question) -> dict[Any, Any]:
    """What the author had at hand: the key's imports and helpers, and the public cells.

    Those cells are run again, so that a starter cannot alter the data that the key reads.
    """
    variables = question.solution.__globals__ | run_public(paper.code("given", "support"))
    variables.pop(question.name, None)
    return variables


def _values_taken(
    name: str, cell: Cell, variables: dict[Any, Any], givens: dict[str, Any]
) -> Iterator[Any]:
    """Each value that the cell gives to the name: an answer may stand above or below the blank."""
    statements = _statements(_BLANK_RETURN.sub("pass", without_givens(cell.source)))
    while statements and name not in statements[-1].sets | statements[-1].alters:
        statements.pop()  # such as a plot of the answer
    variables.update(givens)
    for statement in statements:
        # To try a solution, the author typed numbers in place of the student's.
        sets_own_numbers = statement.sets & givens.keys() and not statement.reads & givens.keys()
        if sets_own_numbers:
            continue
        with suppress(Exception):
            statement.run(variables)
        if name in statement.sets | statement.alters:
            yield variables.get(name)


def _statements(code: str) -> list[Statement]:
    readable, _ = split(code)
    return statements_of(0, readable)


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
