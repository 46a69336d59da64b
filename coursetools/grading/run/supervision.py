"""Run a notebook to its end, again without each step that hangs or crashes.

Whatever comes back was written by the student's process, and is trusted with nothing but that
student's own answers.
"""

import builtins
import contextlib
import json
import threading
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from coursekit.questions.attempt import Attempt
from coursetools.grading.run import END, SNAPSHOT, Allowed
from coursetools.grading.run.channel import START_UP_SECONDS
from coursetools.grading.run.processes import Launcher, Process

MAX_STOPS = 5  # of statements, before the riskiest kind that is left is no longer run
WAIT = 4  # a step that waits without computing gets this many time limits on the clock
WHOLE_RUN = 30  # and one run of a notebook this many
LATE_BY = 5  # seconds past that, after which the grader itself must have been suspended
MAX_REPLIES = 64 * 2**20


@dataclass(frozen=True)
class Sources:
    """Where an answer on the page comes from. Cells are numbered among the code cells."""

    cells: list[int] = field(default_factory=list)  # not counting those that only import for it
    # Those that must run for it to change: the last to set it and, for a function, its helpers'.
    defining: list[int] = field(default_factory=list)
    lines: list[list[int]] = field(default_factory=list)  # cell, first line and last line
    uses: list[str] = field(default_factory=list)  # the other questions' answers
    ambiguous: list[str] = field(default_factory=list)  # see `Provenance.ambiguous`
    failures: list[str] = field(default_factory=list)  # of its statements
    left_out: list[str] = field(default_factory=list)  # what the student had and we may lack


@dataclass(frozen=True)
class Trial:
    """What an answer gave at one moment: in its snapshot, or at some place on the page."""

    name: str
    moment: str
    attempt: Attempt | None = None  # None if it was stopped
    sources: Sources = Sources()
    digest: str = ""  # of a function, if its check recorded a digest and no snapshot

    @staticmethod
    def read(data: dict[str, Any]) -> "Trial":
        attempt = data["attempt"] and Attempt(**data["attempt"])
        return replace(Trial(**data), attempt=attempt, sources=Sources(**data["sources"]))


@dataclass(frozen=True)
class Run:
    trials: dict[str, Trial] = field(default_factory=dict)  # by step: "question@moment"
    errors: dict[int, str] = field(default_factory=dict)  # a cell, and its first exception's name
    stopped: list[str] = field(default_factory=list)  # "question@moment", and "cell.statement"

    @staticmethod
    def read(data: dict[str, Any]) -> "Run":
        trials = {step: Trial.read(trial) for step, trial in data["trials"].items()}
        errors = {int(cell): error for cell, error in data["errors"].items()}
        return Run(trials, errors, data["stopped"])

    def on_page(self, name: str) -> list[Trial]:
        """The answer's trials on the page, from top to bottom."""
        trials = [one for one in self.trials.values() if one.name == name]
        return [one for one in trials if one.moment != SNAPSHOT] or [Trial(name, END)]

    def of_snapshot(self, name: str) -> Trial:
        return self.trials.get(f"{name}@{SNAPSHOT}", Trial(name, SNAPSHOT))


def run_notebook(launcher: Launcher, job: dict[str, Any]) -> Run:
    run, suspects = Run(), set[str]()
    while len(run.stopped) < 3 * MAX_STOPS + 4 * len(job["questions"]):
        stopped = job["skipped"] + run.stopped
        progress = {
            "skipped": stopped + [step for step, one in run.trials.items() if one.attempt],
            "allowed": _allowed_after(stopped),
        }
        with (
            launcher.process(job["modules"]) as process,
            contextlib.closing(_replies(process, job | progress)) as replies,
        ):
            step, seconds = _follow(replies, run, job)
        if step is None:
            break
        if not step:
            raise launcher.failure()
        # A sudden death may come from outside, as Ctrl+Break does: it must happen twice to count.
        ran_out_of_time = 0.9 * job["time_limit"] < seconds < WAIT * job["time_limit"] + LATE_BY
        if ran_out_of_time or step in suspects or len(suspects) > 3 * MAX_STOPS:
            run.stopped.append(step)
        suspects.add(step)
    return run


def exception_name(claimed: Any) -> str:
    """One of Python's own names. A message could carry a hidden case into the feedback."""
    name = str(claimed).partition(":")[0]
    found = vars(builtins).get(name)
    return name if isinstance(found, type) and issubclass(found, BaseException) else "Exception"


def _allowed_after(stopped: list[str]) -> Allowed:
    statements = sum("@" not in step for step in stopped)
    if statements < MAX_STOPS:
        return Allowed.EVERYTHING
    return Allowed.ASSIGNMENTS if statements < 2 * MAX_STOPS else Allowed.DEFINITIONS


def _follow(replies: Iterator[Any], run: Run, job: dict[str, Any]) -> tuple[str | None, float]:
    """Record the replies. Return the step that did not end, if any, and how long it lasted."""
    step, begun = "", time.monotonic()
    for reply in replies:
        match reply:
            case {"step": str(announced)} if announced:
                step, begun = announced[:100], time.monotonic()
            case {"cell": int(cell), "error": error} if 0 <= cell < len(job["cells"]):
                run.errors.setdefault(cell, exception_name(error))
            case {"name": str(name), "moment": str(moment)} if name in job["questions"]:
                trial = run.trials.get(f"{name}@{moment}", Trial(name, moment))
                run.trials[f"{name}@{moment}"] = _completed(trial, reply, job)
            case {"done": True}:
                return None, 0
    return step, time.monotonic() - begun


def _completed(trial: Trial, reply: dict[str, Any], job: dict[str, Any]) -> Trial:
    """The trial, with what the reply adds to it."""
    match reply:
        case {"attempt": {"results": list(results)} as sent}:
            error, called = sent.get("error"), sent.get("forbidden")
            is_forbidden = called in job["questions"][trial.name]["forbidden"]
            attempt = Attempt(
                results,
                error=str(error)[:500] if error else None,
                forbidden=called if is_forbidden else None,
                unwatched=bool(sent.get("unwatched")),
            )
            return replace(trial, attempt=attempt, digest=str(reply.get("digest", "")))
        case {"sources": dict(sent)}:
            return replace(trial, sources=_sources(sent, job))
    return trial


def _sources(sent: dict[str, Any], job: dict[str, Any]) -> Sources:
    """What is well formed in a reply's sources."""

    def listed(key: str, kind: type) -> list[Any]:
        items = sent.get(key)
        return [item for item in items if type(item) is kind] if isinstance(items, list) else []

    def cells(key: str) -> list[int]:
        return [cell for cell in listed(key, int) if 0 <= cell < len(job["cells"])]

    def texts(key: str) -> list[str]:
        return [item[:500] for item in listed(key, str)[:5]]

    return Sources(
        cells=cells("cells"),
        defining=cells("defining"),
        lines=[span for span in listed("lines", list) if [*map(type, span)] == [int, int, int]],
        uses=[name for name in job["names"] if name in listed("uses", str)],
        ambiguous=texts("ambiguous"),
        failures=texts("failures"),
        left_out=texts("left_out"),
    )


class _Watchdog(threading.Thread):
    """Stops a process at a deadline, which each of its replies moves."""

    def __init__(self, process: Process) -> None:
        super().__init__(daemon=True)
        self.process, self.dismissed = process, threading.Event()
        self.deadline = time.monotonic() + START_UP_SECONDS

    def run(self) -> None:
        while not self.dismissed.wait(0.1):
            if time.monotonic() > self.deadline:
                self.process.stop()
                break


def _replies(process: Process, job: dict[str, Any]) -> Generator[Any, None, None]:
    room, end, watchdog = MAX_REPLIES, None, _Watchdog(process)
    watchdog.start()
    try:
        with contextlib.suppress(OSError, ValueError, RecursionError):
            process.requests.write(json.dumps(job).encode() + b"\n")
            process.requests.flush()
            while room > 0:
                line = process.replies.readline(room)
                room -= len(line)
                end = end or time.monotonic() + WHOLE_RUN * job["time_limit"]
                watchdog.deadline = min(time.monotonic() + WAIT * job["time_limit"], end)
                yield json.loads(line)
    finally:
        watchdog.dismissed.set()
        watchdog.join()  # or it could stop the launcher's next process
