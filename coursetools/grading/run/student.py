"""The student's process: try the snapshots, run the page, and send back plain data.

It receives the hidden inputs, but no expected value of a question that it answers. It announces
each step before taking it, so that the grader can end a step that hangs or crashes, and run the
notebook again without it.
"""

import base64
import contextlib
import importlib
import json
import linecache
import os
import random
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from coursekit.grading import checks, storage
from coursekit.grading.items import run_public
from coursekit.grading.snapshots import restored_function
from coursekit.questions.attempt import Attempt, try_function, try_value
from coursetools.grading.migrations.checks import function_digest
from coursetools.grading.run import CHECK, END, ERROR, SNAPSHOT, is_the_graders_doing
from coursetools.grading.run.follow_through import stand_in
from coursetools.grading.run.page import KERNEL_HISTORY, NoShell, ignore, statements_to_run
from coursetools.grading.run.provenance import Origin, Provenance
from coursetools.grading.run.statements import Statement, split, statements_of

MEMORY = 2 * 2**30
FILE_SIZE = 64 * 2**20
MAX_RESULT = 8 * 2**20


class Supervisor:
    """The grader, as this process sees it."""

    def __init__(self, job: dict[str, Any], channel: BinaryIO) -> None:
        self.job, self.channel = job, channel

    def begin(self, step: str) -> bool:
        """Start the clock for a step. False if an earlier run finished it, or was stopped in it."""
        if step in self.job["skipped"]:
            return False
        self.send(step=step)
        self.channel.flush()
        if sys.platform != "win32":
            # The signal ends the process. It counts CPU time, so a busy machine costs no points.
            signal.setitimer(signal.ITIMER_PROF, self.job["time_limit"])
        return True

    def send(self, **message: Any) -> None:
        """It leaves with the next step, before anything that could hang or crash."""
        self.channel.write(json.dumps(message).encode() + b"\n")

    def finish(self) -> None:
        self.send(done=True)
        self.channel.flush()


class Notebook:
    def __init__(self, job: dict[str, Any], supervisor: Supervisor) -> None:
        self.job, self.supervisor, self.folder = job, supervisor, Path.cwd()
        checks.open_sheet = lambda *_: NoShell()  # type: ignore[assignment]
        self.start_afresh()
        self.public = run_public(job["public"])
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

    def start_afresh(self) -> None:
        """Put the sheet's data files in place, and draw the same random numbers on every run."""
        os.chdir(self.folder)
        for name, encoded in self.job["files"].items():
            path, content = Path(name), base64.b64decode(encoded)
            if not path.is_file() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002

    def run(self) -> None:
        self.run_page()
        for name, snapshot in self.job["snapshots"].items():
            self.try_snapshot(name, snapshot)
        self.supervisor.finish()

    def try_snapshot(self, name: str, snapshot: dict[str, Any]) -> None:
        if not self.supervisor.begin(f"{name}@{SNAPSHOT}"):
            return
        try:
            self.start_afresh()
            attempt = self.attempt(name, restored_function(snapshot))
        except BaseException as error:  # it needs a library that is missing here, or is damaged
            attempt = Attempt(error=_described(error))
        self.supervisor.send(name=name, moment=SNAPSHOT, attempt=vars(attempt))

    def run_page(self) -> None:
        """Run it once, trying each answer at its checks, where Run All stops, and at the end."""
        cells, starters = self.job["cells"], self.job["starters"]
        page = statements_to_run(list(self.read_cells()), cells, starters, set(self.job["names"]))
        self.provenance = Provenance(page)
        for cell in range(len(cells)):
            self.run_cell(cell, [statement for statement in page if statement.cell == cell])
        for name in self.job["questions"]:
            self.try_answer(name, END)

    def read_cells(self) -> Iterator[Statement]:
        for number, cell in enumerate(self.job["cells"]):
            if not self.supervisor.begin(f"{number}"):
                continue
            nodes, is_whole = split(cell["source"])
            if not is_whole:
                self.broken_cells.add(number)
                self.supervisor.send(cell=number, error="SyntaxError")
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
        """Returns the exception that it raised, or ""."""
        failure = ""
        is_allowed = not statement.is_riskier_than(self.job["danger"])
        if is_allowed and self.supervisor.begin(statement.step):
            try:
                statement.run(self.namespace)
            except MemoryError:
                raise  # what was filled stays full: start again without this statement
            except BaseException as error:
                failure = _described(error)
        else:
            failure = "TimeoutError"
        self.provenance.record(statement, failure)
        if failure:
            self.supervisor.send(cell=statement.cell, error=failure)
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
        self.supervisor.send(name=name, moment=moment, sources=self.sources(name, origins))
        if self.supervisor.begin(f"{name}@{moment}"):
            digest = function_digest(name, self.namespace) if question["wants_digest"] else ""
            attempt = self.attempt(name, self.namespace.get(name))
            self.supervisor.send(name=name, moment=moment, attempt=vars(attempt), digest=digest)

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

    def attempt(self, name: str, answer: Any) -> Attempt:
        question = self.job["questions"][name]
        if question["cases"] is None:
            attempt = try_value(answer)
        else:
            cases, call = storage.loads(question["cases"]), self.public.get(question["call"])
            attempt = try_function(answer, cases, call, question["forbidden"])
        try:
            is_too_long = len(json.dumps(attempt.results)) > MAX_RESULT
        except ValueError:  # an integer of thousands of digits
            is_too_long = True
        return Attempt(error="OverflowError") if is_too_long else attempt


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"[:500]


def _remember(file: str, source: str) -> None:
    """Keep a cell's text where Python looks for source code, as a kernel does."""
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)


def preload(modules: list[str]) -> None:
    for module in modules:
        with contextlib.suppress(ImportError):
            importlib.import_module(module)


def serve(requests: BinaryIO, channel: BinaryIO) -> None:
    """Run one job and end the process."""
    try:
        # The teacher's Ctrl+C is for the grader: here it would pass for the student's own error.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        job = json.loads(requests.readline())
        preload(job["modules"])
        notebook = Notebook(job, Supervisor(job, channel))
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        _limit_resources()
        notebook.run()
    except Exception:
        sys.excepthook(*sys.exc_info())  # heard only if the set-up itself failed
    finally:
        os._exit(0)


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_AS: MEMORY, resource.RLIMIT_FSIZE: FILE_SIZE}
        for kind, limit in (limits | {resource.RLIMIT_CORE: 0}).items():
            with contextlib.suppress(ValueError, OSError):  # lower already, or not on this system
                resource.setrlimit(kind, (limit, limit))


def main() -> None:
    requests, channel = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not reach the channel
    serve(requests, channel)
