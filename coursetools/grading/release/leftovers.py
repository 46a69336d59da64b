"""Run a cell that students get, to see whether it already answers a question."""

import ast
import inspect
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from pathlib import Path
from types import FrameType
from typing import Any

from coursekit.common.sources import Cell
from coursekit.grading.items import run_public, working_in
from coursekit.questions import Question
from coursetools.grading import TIME_LIMIT
from coursetools.grading.release.answering import verdict_on
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.source import has_a_role, without_givens
from coursetools.grading.statements import CELL_FILE, Statement, readable_statements

_BARE_BLANK = re.compile(r"\w+ = \.\.\.|def .*:\n +return \.\.\.")
_BLANK_RETURN = re.compile(r"\breturn \.\.\. *(#.*)?$", re.MULTILINE)
_COMMENTED_CODE = re.compile(
    r"""^(?P<indent>\ *)\#\ ?(?P<code>\ *(?:
        (?:return|import)\ .*                 # return total
      | (?:def|for|if|elif|else)\b.*:         # for y in labels:
      | [\w, .\[\]]+[-+*/]?=.*                # total += y
      | [\w.]+\(.*\)                          # errors.append(y)
    ))$""",
    re.MULTILINE | re.VERBOSE,
)


class TooSlowError(BaseException):
    """No `Exception`, which would be taken for an error of the answer."""


def is_worth_running(cell: Cell, question: Question) -> bool:
    """Whether the cell may define an answer, and holds more than `name = ...` or `return ...`."""
    for statements in _readings(cell):
        is_bare = all(_BARE_BLANK.fullmatch(ast.unparse(one.node)) for one in statements)
        if not is_bare and _candidates(statements, cell, question):
            return True
    return False


def sheets_variables(paper: Paper) -> dict[Any, Any]:
    """What the public and the untagged cells define, which a trial solution may use.

    They are not the key's own objects, so a starter cannot alter the data that the key reads.
    """
    with _unattended():
        variables = run_public(paper.code("given", "support"))
        untagged = [cell for cell in paper.cells if cell.is_code and not has_a_role(cell)]
        for cell in untagged:
            for statement in readable_statements(cell.source):
                if statement.sets:
                    _attempt(statement, variables)
    return variables


def holds_an_answer(cell: Cell, paper: Paper, question: Question, of_sheet: dict[Any, Any]) -> bool:
    """`of_sheet` is `sheets_variables`. Raises `TooSlowError` past the grader's time limit."""
    name = question.name
    answered = ["right", "forbidden"]
    if question.options:  # they are shuffled, so any letter is some student's right answer
        answered.append("mistake")
    of_key = question.solution.__globals__  # its imports and helpers were in the author's kernel
    for statements in _readings(cell):
        variables = of_key | of_sheet | deepcopy(paper.draws[name].givens)
        variables.pop(name, None)
        candidates = _candidates(statements, cell, question)
        with _unattended(), _deadline(TIME_LIMIT):
            for answer in _values_taken(candidates, statements, variables):
                if verdict_on(answer, paper, name).status in answered:
                    return True
    return False


def _readings(cell: Cell) -> list[list[Statement]]:
    """The cell as it stands, then as it stood if its author hid a solution in it."""
    if not cell.is_code:
        return []
    code = without_givens(cell.source)
    restored = _COMMENTED_CODE.sub(r"\g<indent>\g<code>", code)
    if re.search(r"\breturn (?!\.\.\.)", restored):  # a blank above it would end the function
        restored = _BLANK_RETURN.sub("pass", restored)
    return [readable_statements(one) for one in dict.fromkeys([code, restored])]


def _candidates(statements: list[Statement], cell: Cell, question: Question) -> set[str]:
    """The question's name if they set it. In an untagged cell, also a function like its own."""
    names = {question.name for statement in statements if question.name in statement.sets}
    if question.kind == "function" and not has_a_role(cell):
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
    with suppress(Exception, SystemExit):  # a starter may well fail until it is completed
        statement.run(variables)


@contextmanager
def _unattended() -> Iterator[None]:
    """The cells print nothing, open no window, and cannot leave us in another folder."""
    import matplotlib

    matplotlib.use("agg")
    with redirect_stdout(None), redirect_stderr(None), working_in(Path.cwd()):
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
