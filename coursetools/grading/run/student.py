"""The student's process: run the page, try the snapshots, and send back plain data.

It receives the hidden inputs, but no expected value of a question that it answers.
"""

import base64
import contextlib
import importlib
import json
import os
import random
import signal
import sys
import threading
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from coursekit.grading import checks, storage
from coursekit.grading.items import run_public
from coursekit.grading.snapshots import restored_function
from coursekit.questions.attempt import Attempt, described, notice_call, try_function, try_value
from coursetools.grading.run import SNAPSHOT
from coursetools.grading.run.page import NoSheet
from coursetools.grading.run.reporter import Reporter
from coursetools.grading.run.search import SearchRun
from coursetools.grading.run.top_to_bottom import PageRun

MEMORY = 2 * 2**30
FILE_SIZE = 64 * 2**20
MAX_RESULT = 8 * 2**20


class Notebook:
    def __init__(self, job: dict[str, Any], reporter: Reporter) -> None:
        self.job, self.reporter, self.folder = job, reporter, Path.cwd()
        checks.open_sheet = lambda *_: NoSheet()  # type: ignore[assignment]
        threading.setprofile(notice_call)  # a pool may start its threads before any trial
        self.start_afresh()
        self.public = run_public(job["public"])
        kind_of_run = SearchRun if job["searches"] else PageRun
        self.page = kind_of_run(job, reporter, self.attempt)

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
        self.page.run()
        for name, snapshot in self.job["snapshots"].items():
            self.try_snapshot(name, snapshot)
        self.reporter.finish()

    def try_snapshot(self, name: str, snapshot: dict[str, Any]) -> None:
        if not self.reporter.begin(f"{name}@{SNAPSHOT}"):
            return
        try:
            self.start_afresh()
            attempt = self.attempt(name, restored_function(snapshot))
        except BaseException as error:  # it needs a library that is missing here, or is damaged
            attempt = Attempt(error=described(error))
        self.reporter.send(name=name, moment=SNAPSHOT, attempt=vars(attempt))

    def attempt(self, name: str, answer: Any) -> Attempt:
        question = self.job["questions"][name]
        if question["cases"] is None:
            attempt = try_value(answer)
        else:
            cases, call = _cases(question["cases"]), self.public.get(question["call"])
            attempt = try_function(answer, cases, call, question["forbidden"])
        is_too_long = len(json.dumps(attempt.results)) > MAX_RESULT
        return Attempt(error="OverflowError") if is_too_long else attempt


@cache
def _cases(written: str) -> list[tuple[Any, ...]]:
    """The cases, read once for the page and the snapshot. Each call gets its own copy."""
    return list(storage.loads(written))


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
        notebook = Notebook(job, Reporter(job, channel))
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
