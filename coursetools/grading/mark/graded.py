"""`answers.json`: what the last run of `grade` found, with all that the desk and the pages need."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from coursekit.common.files import write_whole
from coursekit.common.language import text
from coursetools.grading.mark.export import Export, Participant
from coursetools.grading.mark.result import Result

FORMAT = 2
ANSWERS = "answers.json"


@dataclass(frozen=True)
class Question:
    """A column of the grade book, as it was put to one student or more."""

    name: str
    task: str  # in an exam, the students of one column have different tasks and rubrics
    title: str
    statement: str
    points: float
    is_written: bool
    is_bonus: bool
    is_dropped: bool
    lesson: str
    criteria: list[tuple[float, str]]  # the release's rubric
    model: str
    task_number: int = 0  # from 1, if the column has several


@dataclass(frozen=True)
class Entry:
    """A row of the grade book, before the teacher's marks."""

    result: Result
    questions: list[int]  # positions in `Graded.questions`
    fingerprint: str = ""  # of all that was handed in
    students: list[str] = field(default_factory=list)  # in the roster
    recipients: list[str] = field(default_factory=list)  # on the platform
    members: list[str] = field(default_factory=list)  # the names, if it is a team's
    is_late: bool = False
    is_gone: bool = False  # no submission, roster or worksheet has it: it can be removed

    @cached_property
    def page(self) -> str:
        return page_of(self.result.label)


@dataclass(frozen=True)
class Graded:
    sheet: str
    lang: str
    release: str  # its stamp
    max_points: float
    has_roster: bool
    questions: list[Question]  # it starts with one for each column, in order
    entries: list[Entry]
    export: Export | None
    changes: list[str]  # the marks that moved, the last time that any did
    updates: int = 0  # how many times the release had been corrected

    @cached_property
    def columns(self) -> dict[str, Question]:
        count = len({question.name for question in self.questions})
        return {question.name: question for question in self.questions[:count]}

    def save(self, folder: Path) -> None:
        write_whole(
            folder / ANSWERS, json.dumps({"format": FORMAT} | _fields(self), default=_fields)
        )


def _fields(record: Any) -> dict[str, Any]:
    """One level of `asdict`, which would copy everything first."""
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def load_graded(folder: Path) -> Graded | None:
    path = folder / ANSWERS
    if not path.exists():
        return None
    try:
        data = json.loads(path.read_bytes())
        if (version := data.pop("format")) == FORMAT:
            data["questions"] = [Question(**question) for question in data["questions"]]
            data["entries"] = [
                Entry(**entry | {"result": Result.read(entry["result"])})
                for entry in data["entries"]
            ]
            if export := data["export"]:
                listed = {who: Participant(**row) for who, row in export["participants"].items()}
                data["export"] = Export(**export | {"participants": listed})
            return Graded(**data)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(text("grading.damaged_answers", file=path)) from error
    raise ValueError(text("checks.other_format", file=path, found=version, known=FORMAT))


def page_of(label: str) -> str:
    """A row's feedback page, which also names the row: a spreadsheet would turn "007" into 7."""
    readable = re.sub(r"[^\w()]+", "_", label).strip("_")[:50]
    return f"feedback/{readable}-{hashlib.sha256(label.encode()).hexdigest()[:8]}.html"


def digest(data: Any, length: int = 12) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:length]
