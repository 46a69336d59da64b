"""Run a notebook's page once from top to bottom, in the student's process."""

import contextlib
import linecache
import sys
from collections.abc import Callable, Iterator
from typing import Any

from coursekit.grading.items import run_public
from coursekit.questions.attempt import Attempt
from coursetools.grading.migrations.checks import function_digest
from coursetools.grading.run import CHECK, END, ERROR, is_the_graders_doing
from coursetools.grading.run.follow_through import stand_in
from coursetools.grading.run.page import KERNEL_HISTORY, NoShell, ignore, statements_to_run
from coursetools.grading.run.provenance import Origin, Provenance
from coursetools.grading.run.reporter import Reporter, described
from coursetools.grading.run.statements import Statement, split, statements_of


class PageRun:
    def __init__(
        self, job: dict[str, Any], reporter: Reporter, attempt: Callable[[str, Any], Attempt]
    ) -> None:
        """`attempt(name, answer)` tries an answer on the cases of that question."""
        self.job, self.reporter, self.attempt = job, reporter, attempt
        self.shell = NoShell()
        self.namespace: dict[str, Any] = {
            "__name__": "__main__",
            "display": ignore,
            "get_ipython": lambda: self.shell,
            "sheet": NoShell(),
            "exit": sys.exit,
            "quit": sys.exit,
        }
        self.provenance = Provenance([])
        self.broken_cells: set[int] = set()  # with a syntax error
        self.run_all_has_stopped = False
        self.state_at_check: dict[str, list[Origin | str]] = {}
        _remember("<given>", job["given"])
        exec(compile(job["given"], "<given>", "exec"), self.namespace)

    def run(self) -> None:
        """Try each answer at its checks, where Run All would stop, and at the end."""
        cells, starters = self.job["cells"], self.job["starters"]
        page = statements_to_run(list(self.read_cells()), cells, starters, set(self.job["names"]))
        self.provenance = Provenance(page)
        for cell in range(len(cells)):
            self.run_cell(cell, [statement for statement in page if statement.cell == cell])
        for name in self.job["questions"]:
            self.try_answer(name, END)

    def read_cells(self) -> Iterator[Statement]:
        for number, cell in enumerate(self.job["cells"]):
            if not self.reporter.begin(f"{number}"):
                continue
            nodes, is_whole = split(cell["source"])
            if not is_whole:
                self.broken_cells.add(number)
                self.reporter.send(cell=number, error="SyntaxError")
            _remember(f"<cell {number}>", cell["source"])
            yield from statements_of(number, nodes)

    def run_cell(self, cell: int, statements: list[Statement]) -> None:
        """A kernel stops at an error. We go on, but replace no variable that it would keep."""
        error, kept = "", set[str]()
        if cell in self.broken_cells:
            error, kept = "SyntaxError", set(self.namespace)
            self.try_before_run_all_stops(f"{cell}", error)
        for statement in statements:
            replaces_a_variable = statement.sets & kept and not statement.is_import
            if statement.checks in self.job["questions"]:
                self.try_answer(statement.checks, f"{CHECK} {statement.step}")
            elif replaces_a_variable:
                if is_the_graders_doing(error):  # the student's kernel may well have gone on
                    self.run_statement(statement)
                self.provenance.record(statement, error)
            elif failure := self.run_statement(statement):
                self.try_before_run_all_stops(statement.step, failure)
                if not error:
                    error, kept = failure, set(self.namespace) - statement.sets

    def try_before_run_all_stops(self, step: str, error: str) -> None:
        """Try the answers that are set so far. A kernel may not meet an error of the sandbox."""
        if not self.run_all_has_stopped:
            self.run_all_has_stopped = not is_the_graders_doing(error)
            for name in self.job["questions"]:
                if name in self.namespace:
                    self.try_answer(name, f"{ERROR} {step}")

    def run_statement(self, statement: Statement) -> str:
        """The exception that it raised, or ""."""
        failure = ""
        is_allowed = not statement.is_riskier_than(self.job["danger"])
        if is_allowed and self.reporter.begin(statement.step):
            try:
                statement.run(self.namespace)
            except MemoryError:
                raise  # what was filled stays full: start again without this statement
            except BaseException as error:
                failure = described(error)
        else:
            failure = "TimeoutError"
        self.provenance.record(statement, failure)
        if failure:
            self.reporter.send(cell=statement.cell, error=failure)
        else:
            self.put_solutions(statement.sets)
        return failure

    def put_solutions(self, names: set[str]) -> None:
        """In a run for follow-through, replace each of the wrong answers as soon as it is set."""
        for name in names & self.job["solutions"].keys() & self.namespace.keys():
            with contextlib.suppress(Exception):  # a solution may need what only the key defines
                solution = run_public(self.job["given"] + "\n" + self.job["solutions"][name])[name]
                self.namespace[name] = stand_in(self.namespace[name], solution)

    def try_answer(self, name: str, moment: str) -> None:
        question, origins = self.job["questions"][name], self.provenance.origins(name)
        is_function = question["cases"] is not None
        state: list[Origin | str] = [*origins, *self.shell.left_out]
        if is_function and origins and state == self.state_at_check.get(name):
            return  # it has not changed since its check, and its cases take time
        if moment.startswith(CHECK):
            self.state_at_check[name] = state
        self.reporter.send(name=name, moment=moment, sources=self.sources(name, origins))
        if self.reporter.begin(f"{name}@{moment}"):
            digest = function_digest(name, self.namespace) if question["wants_digest"] else ""
            attempt = self.attempt(name, self.namespace.get(name))
            self.reporter.send(name=name, moment=moment, attempt=vars(attempt), digest=digest)

    def sources(self, name: str, origins: list[Origin]) -> dict[str, list[Any]]:
        """The fields of `supervision.Sources`."""
        statements = [origin.statement for origin in origins]
        failures = [origin.failure for origin in origins if origin.failure]
        set_names = {found for statement in statements for found in statement.sets}
        whole = [statement for statement in statements if statement.cell not in self.broken_cells]
        unset = {read for one in origins for read, source in one.inputs.items() if source is None}
        history = sorted(filter(KERNEL_HISTORY.fullmatch, unset))
        return {
            "cells": sorted({one.cell for one in statements if not one.is_import}),
            "lines": [[one.cell, *one.lines] for one in whole],
            "uses": [other for other in self.job["names"] if other in set_names - {name}],
            "ambiguous": self.provenance.ambiguous(name),
            "failures": failures,
            "left_out": [*filter(is_the_graders_doing, failures), *self.shell.left_out, *history],
        }


def _remember(file: str, source: str) -> None:
    """Keep a cell's text where Python looks for source code, as a kernel does."""
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
