"""What the student's process is sent, and the runs that are kept so as not to be made again."""

import base64
import contextlib
import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from coursekit.common.files import write_whole
from coursekit.grading import storage
from coursekit.grading.items import Draw
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.record import Release
from coursetools.grading.run.processes import Launcher
from coursetools.grading.run.sandbox import PACKAGE, TOOLS
from coursetools.grading.run.supervision import Run, run_notebook

# Imported before the clock starts, and once for the whole class, if a notebook names the package.
SLOW_IMPORTS = (
    "matplotlib.pyplot",
    "pandas",
    "scipy.stats",
    "sklearn.linear_model",
    "sklearn.model_selection",
    "sklearn.neighbors",
)
_LEADING_BLANK_LINES = re.compile(r"\A\s*\n")  # a kernel does not count them


class RanCell(Protocol):
    @property
    def source(self) -> str: ...
    @property
    def count(self) -> int | None: ...
    @property
    def lines_run(self) -> int | None: ...


class Runner:
    """Keeps each run under a digest of its job. No verdict is kept, so a new key needs no run."""

    def __init__(self, release: Release, progress: Path, time_limit: float) -> None:
        self.progress, self.time_limit = progress.absolute(), time_limit
        self._written: dict[int, tuple[Draw, str]] = {}
        folder = release.data_folder or Path()
        self.files = {
            name: base64.b64encode((folder / name).read_bytes()).decode()
            for name in release.data_files
        }
        code = [*TOOLS.glob("grading/run/*.py"), *PACKAGE.glob("grading/*.py")]
        code += PACKAGE.glob("questions/*.py")
        sources = [file.read_text(encoding="utf-8") for file in sorted(code)]
        self.edition = release.digest(*sources, json.dumps(self.files))

    def job(
        self, paper: Paper, cells: Sequence[RanCell], checks: dict[str, tuple[int, bool]]
    ) -> dict[str, Any]:
        """`checks` says where each question's check passed, and if it recorded what it saw."""
        tagged = [*paper.former, *paper.shown]
        roles = {
            cell.source.strip(): role
            for cell, _ in tagged
            for role in ("experiment", "answer")
            if role in cell.tags
        }
        sources = [cell.source.strip() for cell in cells]
        code = "\n".join(source for source in sources if roles.get(source) != "experiment")
        return {
            "cells": [
                {
                    "source": _LEADING_BLANK_LINES.sub("", cell.source),
                    "count": cell.count,
                    "lines": cell.lines_run,
                    "role": roles.get(cell.source.strip(), ""),
                }
                for cell in cells
            ],
            "given": paper.code("given"),
            "public": paper.code("given", "support"),
            "starters": list(paper.starters.values()),
            "checked": {name: checks[name][0] if name in checks else None for name in paper.draws},
            "questions": {
                name: {
                    "cases": self._cases(draw) if paper.items[name].kind == "function" else None,
                    "call": paper.items[name].call,
                    "forbidden": paper.items[name].forbidden,
                    "was_seen": name in checks and checks[name][1],
                    "reading": None,  # each that differs
                }
                for name, draw in paper.draws.items()
            },
            "solutions": {},
            "modules": [module for module in SLOW_IMPORTS if module.split(".")[0] in code],
            "time_limit": self.time_limit,
        }

    def _cases(self, draw: Draw) -> str:
        if id(draw) not in self._written:  # most are the same for the whole class
            self._written[id(draw)] = draw, storage.dumps(draw.cases)
        return self._written[id(draw)][1]

    def run(self, launcher: Launcher, job: dict[str, Any]) -> Run:
        identity = self.edition + type(launcher).__name__ + json.dumps(job)
        kept = self.progress / f"{hashlib.sha256(identity.encode()).hexdigest()}.json"
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):  # not there, or damaged
            return Run.read(json.loads(kept.read_bytes()))
        run = run_notebook(launcher, job | {"files": self.files})
        written = json.dumps(run, default=vars)
        if not re.search("ImportError|ModuleNotFoundError", written):  # it may be installed next
            write_whole(kept, written)
        return run


def with_solutions(
    job: dict[str, Any], readings: dict[str, int], solutions: dict[str, str]
) -> dict[str, Any]:
    """The job for some questions, each in one reading, with solutions to some of the others."""
    assert readings.keys().isdisjoint(solutions)
    questions = {name: job["questions"][name] | {"reading": at} for name, at in readings.items()}
    return job | {"questions": questions, "solutions": solutions}
