"""Run a notebook's page once from top to bottom, in the student's process."""

import ast
import contextlib
import linecache
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from coursekit.grading.items import run_public
from coursekit.grading.snapshots import Pickled, pickled_function
from coursekit.questions.attempt import Attempt, described
from coursetools.grading.migrations.checks import function_digest
from coursetools.grading.run import CHECK, END, ERROR, Allowed, is_the_graders_doing
from coursetools.grading.run.missing import Missing
from coursetools.grading.run.page import KERNEL_HISTORY, NoSheet, NoShell, ignore, statements_to_run
from coursetools.grading.run.provenance import Origin, Provenance
from coursetools.grading.run.reporter import Reporter
from coursetools.grading.run.stand_in import stand_in
from coursetools.grading.statements import CELL_FILE, Statement, split, statements_of


class PageRun:
    def __init__(
        self, job: dict[str, Any], reporter: Reporter, attempt: Callable[[str, Any], Attempt]
    ) -> None:
        """`attempt(name, answer)` tries an answer on the cases of that question."""
        self.job, self.reporter, self.attempt = job, reporter, attempt
        self.missing = Missing()
        self.shell = NoShell(self.missing)
        self.namespace: dict[str, Any] = {
            "__name__": "__main__",
            "display": ignore,
            "get_ipython": lambda: self.shell,
            "sheet": NoSheet(),
            "exit": sys.exit,
            "quit": sys.exit,
        }
        self.provenance = Provenance([])
        self.broken_cells: set[int] = set()  # with a syntax error
        self.run_all_has_stopped = False
        self.at_check: dict[str, tuple[Pickled, object]] = {}  # a function, and its sources
        # A function whose trial changed its own data, with the statements behind that data.
        self.disturbed: dict[str, set[Origin]] = {}
        self.forbidden_calls: dict[tuple[object, ...], str] = {}  # by name and origins
        _remember("<given>", job["given"])
        exec(compile(job["given"], "<given>", "exec"), self.namespace)

    def run(self) -> None:
        """Try each answer at its checks, where Run All would stop, and at the end."""
        cells, starters = self.job["cells"], self.job["starters"]
        page = statements_to_run(list(self.read_cells()), cells, starters, set(self.job["names"]))
        self.provenance = Provenance(page)
        self.missing.watch()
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
            _remember(f"{CELL_FILE}{number}>", cell["source"])
            yield from statements_of(number, nodes)

    def run_cell(self, cell: int, statements: list[Statement]) -> None:
        """Run a cell. Unlike a kernel, go on after an error, to find the answers below it."""
        first_error = ""
        set_before_error: set[str] = set()
        if cell in self.broken_cells:  # a kernel runs none of it
            first_error, set_before_error = "SyntaxError", set(self.namespace)
            self.try_where_run_all_may_stop(f"{cell}", first_error)
        for statement in statements:
            if statement.checks in self.job["questions"]:
                self.try_answer(statement.checks, f"{CHECK} {statement.step}")
            elif statement.sets & set_before_error and not statement.is_import:
                # A kernel that stopped at the error keeps the old value, and so do we.
                if is_the_graders_doing(first_error):  # the student's kernel may have gone on
                    self.run_statement(statement)
                self.provenance.record(statement, first_error)
            elif failure := self.run_statement(statement):
                self.try_where_run_all_may_stop(statement.step, failure)
                if not first_error:
                    first_error, set_before_error = failure, set(self.namespace) - statement.sets

    def try_where_run_all_may_stop(self, step: str, error: str) -> None:
        """Try the answers that are set so far, unless Run All has surely stopped higher up.

        It surely stops at the student's first error. It may or may not stop at an error that the
        sandbox could have caused, so the answers are tried at each of those until then.
        """
        if self.run_all_has_stopped:
            return
        if not is_the_graders_doing(error):
            self.run_all_has_stopped = True
        for name in self.job["questions"]:
            if name in self.namespace:
                self.try_answer(name, f"{ERROR} {step}")

    def run_statement(self, statement: Statement) -> str:
        """The exception that it raised, or ""."""
        failure = ""
        if _may_run(statement, self.job["allowed"]) and self.reporter.begin(statement.step):
            try:
                statement.run(self.namespace)
            except MemoryError:
                raise  # what was filled stays full: start again without this statement
            except BaseException as error:
                failure = described(error)
        else:
            failure = "TimeoutError"
        self.provenance.record(statement, failure, self.missing.take())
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
        """Report where the answer comes from, and what it gives as it now stands."""
        question, origins = self.job["questions"][name], self.provenance.origins(name)
        sources = self.sources(name, origins)
        is_function = question["cases"] is not None
        if is_function and self.is_as_last_tried(name, moment, sources):
            return
        self.reporter.send(name=name, moment=moment, sources=sources)
        if not self.reporter.begin(f"{name}@{moment}"):
            return
        digest = function_digest(name, self.namespace) if question["wants_digest"] else ""
        if is_function:
            attempt = self.attempt_function(name, origins, moment, sources)
        else:
            attempt = self.attempt(name, self.namespace.get(name))
        self.reporter.send(name=name, moment=moment, attempt=vars(attempt), digest=digest)
        if missing := self.missing.take():
            with_missing = sources | {"left_out": sources["left_out"] + missing}
            self.reporter.send(name=name, moment=moment, sources=with_missing)

    def is_as_last_tried(self, name: str, moment: str, sources: dict[str, list[Any]]) -> bool:
        """Whether a function ends the page with the code and the data that it had at its check.

        It is then not tried again, since its cases take time.
        """
        if moment != END or name not in self.at_check:
            return False
        if not self.reporter.begin(f"{name}@comparison"):
            return False
        return self.at_check[name] == (self.pickled(name), sources)

    def pickled(self, name: str) -> Pickled | None:
        return pickled_function(self.namespace.get(name), self.namespace)

    def attempt_function(
        self, name: str, origins: list[Origin], moment: str, sources: dict[str, list[Any]]
    ) -> Attempt:
        """What a function gives. Our hidden calls may leave traces that no kernel would hold."""
        before = self.pickled(name) if moment != END else None
        attempt = self.attempt(name, self.namespace.get(name))
        if moment != END and attempt.results:  # with none, only a public example was tried
            self.note_disturbance(name, origins, before)
        # An error may come from what no pickle holds, such as a file that a later cell writes.
        if moment.startswith(CHECK) and before and not attempt.error:
            self.at_check[name] = before, sources
        if attempt.forbidden:  # a function that caches its results will not call it again
            self.forbidden_calls[name, *origins] = attempt.forbidden
        return replace(attempt, forbidden=self.forbidden_calls.get((name, *origins)))

    def note_disturbance(self, name: str, origins: list[Origin], before: Pickled | None) -> None:
        """Note the statements whose variables a trial may have changed since `before`."""
        changed = [origin for origin in origins if not origin.statement.is_import]
        if not before:  # there is nothing to compare, so any of its data may have changed
            changed = [origin for origin in changed if not origin.statement.is_definition]
        elif before == self.pickled(name):
            return
        self.disturbed.setdefault(name, set()).update(changed)

    def sources(self, name: str, origins: list[Origin]) -> dict[str, list[Any]]:
        """The fields of `supervision.Sources`."""
        statements = [origin.statement for origin in origins]
        failures = [origin.failure for origin in origins if origin.failure]
        set_names = {found for statement in statements for found in statement.sets}
        whole = [statement for statement in statements if statement.cell not in self.broken_cells]
        latest = self.provenance.latest(name)
        defining = [latest.statement] if latest else []
        if self.job["questions"][name]["cases"] is not None:
            defining += [statement for statement in statements if statement.is_definition]
        return {
            "defining": sorted({statement.cell for statement in defining}),
            "cells": sorted({one.cell for one in statements if not one.is_import}),
            "lines": [[one.cell, *one.lines] for one in whole],
            "uses": [other for other in self.job["names"] if other in set_names - {name}],
            "ambiguous": self.provenance.ambiguous(name),
            "failures": failures,
            "left_out": self.left_out(name, origins),
        }

    def left_out(self, name: str, origins: list[Origin]) -> list[str]:
        """All that may have made the answer differ from what Run All gives the student."""
        unset = {read for one in origins for read, source in one.inputs.items() if source is None}
        causes = [one.failure for one in origins if is_the_graders_doing(one.failure)]
        causes += [what for one in origins for what in one.missing]
        causes += self.shell.magics_behind(name, is_blank=not origins)
        causes += sorted(filter(KERNEL_HISTORY.fullmatch, unset))
        for function, disturbed in self.disturbed.items():
            if function != name and not disturbed.isdisjoint(origins):
                causes.append(f'sheet.check("{function}")')
        return list(dict.fromkeys(causes))


def _remember(file: str, source: str) -> None:
    """Keep a cell's text where Python looks for source code, as a kernel does."""
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)


def _may_run(statement: Statement, allowed: Allowed) -> bool:
    if statement.is_import or statement.is_definition:
        return True
    if isinstance(statement.node, ast.Assign):
        calls = any(isinstance(node, ast.Call) for node in ast.walk(statement.node))
        return allowed >= Allowed.ASSIGNMENTS or not calls
    return allowed == Allowed.EVERYTHING
