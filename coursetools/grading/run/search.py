"""A second run of the page, for answers that were printed or set under another name.

It reports every result that the student's code ends in, and knows nothing of which is right.
"""

import ast
from collections.abc import Callable
from dataclasses import replace
from numbers import Number
from typing import Any

import numpy as np

from coursekit.questions.attempt import Attempt, try_value
from coursekit.questions.verdict import same
from coursetools.grading.run import OTHER_NAME, PRINTED, SEARCH
from coursetools.grading.run.printed import Printed
from coursetools.grading.run.reporter import Reporter
from coursetools.grading.run.spelling import NumberReader
from coursetools.grading.run.top_to_bottom import PageRun
from coursetools.grading.statements import Statement, split, statements_of

MAX_CANDIDATES = 4
COPY_TOLERANCE = 5e-3  # a number that is copied to three digits is still a copy


class SearchRun(PageRun):
    def __init__(
        self, job: dict[str, Any], reporter: Reporter, attempt: Callable[[str, Any], Attempt]
    ) -> None:
        super().__init__(job, reporter, attempt)
        nodes = [node for source in job["handed_out"] for node in split(source)[0]]
        self.handed_out = {ast.dump(node) for node in nodes}
        self.sheets_names = {name for one in statements_of(0, nodes) for name in one.sets}
        self.own: dict[Statement, Printed] = {}  # the student's statements so far
        self.last_of_cell: list[Statement] = []

    def try_answer(self, name: str, moment: str) -> None:
        """The first run did that."""

    def run_cell(self, cell: int, statements: list[Statement]) -> None:
        self.last_of_cell = statements[-1:]
        super().run_cell(cell, statements)
        for name, cells in self.job["searches"].items():
            # Not at the end of the page: the next question may use the same names again.
            if cell == cells[-1] and self.reporter.begin(f"{name}@{SEARCH}"):
                is_function = self.job["questions"][name]["cases"] is not None
                search = self.search_functions if is_function else self.search_values
                search(name, [one for one in self.own if one.cell in cells])

    def run_statement(self, statement: Statement) -> str:
        printed = self.listen()
        if ast.dump(statement.node) not in self.handed_out:
            self.own[statement] = printed
        if statement in self.last_of_cell and isinstance(statement.node, ast.Expr):
            statement = _displaying(statement, statement.node)
        return super().run_statement(statement)

    def listen(self) -> Printed:
        printed = Printed()
        self.namespace["print"] = self.namespace["display"] = printed.print
        return printed

    def search_functions(self, name: str, statements: list[Statement]) -> None:
        candidates = _last_functions(statements) - self.other_answers(name)
        if len(candidates) <= MAX_CANDIDATES and not self.takes_a_sheets_name(name, candidates):
            for found in sorted(candidates & self.namespace.keys()):
                self.try_function(name, found)

    def search_values(self, name: str, statements: list[Statement]) -> None:
        candidates = _last_values(statements) - self.other_answers(name)
        printing = [one for one in statements if self.own[one].result() is not None]
        is_guessing = len(candidates) + len(printing) > MAX_CANDIDATES
        if is_guessing or self.takes_a_sheets_name(name, candidates):
            return
        # A name of the sheet that the student set again here holds their own work.
        set_here = {found for one in statements for found in one.sets}
        foreign = (self.sheets_names - set_here) | self.other_answers(name)
        for found in sorted(candidates):
            attempt = self.value_unless_copied(self.namespace.get(found), foreign)
            self.report(name, f"{OTHER_NAME} {found}", attempt, {found})
        for one in printing:
            attempt = self.value_unless_copied(self.own[one].result(), foreign)
            self.report(name, f"{PRINTED} {one.step}", attempt, one.reads)

    def other_answers(self, name: str) -> set[str]:
        return set(self.job["names"]) - {name}

    def takes_a_sheets_name(self, name: str, candidates: set[str]) -> bool:
        """Whether a result has a name that the sheet uses for something else."""
        return bool(candidates & (self.sheets_names - {name}))

    def try_function(self, name: str, found: str) -> None:
        function, kind = self.namespace[found], OTHER_NAME

        def returning_what_it_prints(*args: Any, **kwargs: Any) -> Any:
            nonlocal kind
            printed = self.listen()
            result = function(*args, **kwargs)
            if result is not None and result is not ...:
                return result
            if printed.values:
                kind = PRINTED
            return printed.result()

        attempt = self.attempt(name, returning_what_it_prints)
        self.report(name, f"{kind} {found}", attempt, {found})

    def value_unless_copied(self, value: Any, foreign: set[str]) -> Attempt:
        """The value, or an error if one of these variables holds it too."""
        attempt = try_value(value)
        # Without the key, a printed "1,250" may be 1.25 or 1250.
        readers = NumberReader(is_in_thousands=False), NumberReader(is_in_thousands=True)
        readings = [reader.unquoted(attempt.results) for reader in readers]
        theirs = [self.namespace.get(name) for name in foreign]
        # Not the other answers: a question may well ask for one of them in percent.
        givens = [self.namespace.get(name) for name in foreign.difference(self.job["names"])]
        theirs += [100 * one for one in givens if isinstance(one, float)]
        for one in theirs:
            if isinstance(one, Number | list | tuple | dict | np.ndarray):
                held = try_value(one).results
                if any(same(reading, held, COPY_TOLERANCE) for reading in readings):
                    return Attempt(error="ValueError")
        return attempt

    def report(self, name: str, moment: str, attempt: Attempt, reads: set[str]) -> None:
        origins = [origin for read in reads for origin in self.provenance.origins(read)]
        self.reporter.send(name=name, moment=moment, sources=self.sources(name, origins))
        self.reporter.send(name=name, moment=moment, attempt=vars(attempt))


def _last_functions(statements: list[Statement]) -> set[str]:
    """The functions that these statements define, without the helpers of other ones."""
    definitions = [one for one in statements if _defines_a_function(one)]
    helpers = {name for one in definitions for name in one.reads_when_called - one.sets}
    return {name for one in definitions for name in one.sets} - helpers


def _last_values(statements: list[Statement]) -> set[str]:
    """The variables that these statements assign, without the steps towards other results."""
    variables: set[str] = set()  # unlike a loop's counter or an import, they had an `=`
    unread: set[str] = set()
    for one in statements:
        if isinstance(one.node, ast.Assign | ast.AnnAssign) and not _defines_a_function(one):
            variables |= one.sets
        unread -= one.reads
        unread |= one.sets & variables
    read_by_functions = {name for one in statements for name in one.reads_when_called}
    return unread - read_by_functions


def _defines_a_function(statement: Statement) -> bool:
    node = statement.node
    is_lambda = isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
    return is_lambda or isinstance(node, ast.FunctionDef)


def _displaying(statement: Statement, node: ast.Expr) -> Statement:
    """The statement as a kernel runs it at the end of a cell: it shows its value."""
    call = ast.Expr(ast.Call(ast.Name("display", ast.Load()), [node.value], []))
    (shown,) = statements_of(statement.cell, [ast.fix_missing_locations(call)])
    return replace(statement, code=shown.code)
