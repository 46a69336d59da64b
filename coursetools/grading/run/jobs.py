"""What the student's process is sent, and the runs that are kept so as not to be made again."""

import base64
import contextlib
import json
import re
from collections.abc import Container
from pathlib import Path
from typing import Any

from coursekit.common.files import sha256, write_whole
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
        self,
        paper: Paper,
        cells: list[str],
        snapshots: dict[str, dict[str, Any]],
        wants_digest: Container[str],
    ) -> dict[str, Any]:
        """What the student's process needs to run these code cells and these functions."""
        roles = {
            cell.source.strip(): role
            for cell, _ in (*paper.former, *paper.shown)
            for role in ("experiment", "answer")
            if role in cell.tags
        }
        page = [{"source": source, "role": roles.get(source.strip(), "")} for source in cells]
        code = "\n".join(cell["source"] for cell in page if cell["role"] != "experiment")
        return {
            "cells": page,
            "given": paper.code("given"),
            "public": paper.code("given", "support"),
            "starters": list(paper.starters.values()),
            "names": list(paper.draws),
            "questions": {
                name: {
                    "cases": self._cases(draw) if paper.items[name].kind == "function" else None,
                    "call": paper.items[name].call,
                    "forbidden": paper.items[name].forbidden,
                    "wants_digest": name in wants_digest,
                }
                for name, draw in paper.draws.items()
            },
            "snapshots": snapshots,
            "solutions": {},
            "searches": {},
            "skipped": [],
            "modules": [module for module in SLOW_IMPORTS if module.split(".")[0] in code],
            "time_limit": self.time_limit,
        }

    def _cases(self, draw: Draw) -> str:
        if id(draw) not in self._written:  # most are the same for the whole class
            self._written[id(draw)] = draw, storage.dumps(draw.cases)
        return self._written[id(draw)][1]

    def run(self, launcher: Launcher, job: dict[str, Any]) -> Run:
        identity = self.edition + type(launcher).__name__ + json.dumps(job)
        kept = self.progress / f"{sha256(identity)}.json"
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):  # not there, or damaged
            return Run.read(json.loads(kept.read_bytes()))
        run = run_notebook(launcher, job | {"files": self.files})
        written = json.dumps(run, default=vars)
        if not re.search("ImportError|ModuleNotFoundError", written):  # it may be installed next
            write_whole(kept, written)
        return run


def with_solutions(
    job: dict[str, Any], names: list[str], solutions: dict[str, str]
) -> dict[str, Any]:
    """The job for some questions alone, on the page, with the solutions to some of the others."""
    assert solutions.keys().isdisjoint(names)
    questions = {name: job["questions"][name] for name in names}
    return job | {"questions": questions, "solutions": solutions, "snapshots": {}}


def with_searches(
    job: dict[str, Any], searches: dict[str, list[int]], paper: Paper, first_run: Run
) -> dict[str, Any]:
    """The job that looks in these cells for each of these blank answers, and goes no further."""
    last = max(cells[-1] for cells in searches.values())
    return job | {
        "cells": job["cells"][: last + 1],
        "questions": {name: job["questions"][name] for name in searches},
        "snapshots": {},
        "searches": searches,
        "handed_out": [cell.source for cell, _ in (*paper.former, *paper.shown) if cell.is_code],
        "skipped": first_run.stopped,
    }
