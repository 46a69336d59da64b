"""`answers.json`: what the last run of `grade` found. The desk and the pages need nothing else."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from coursekit.common.files import sha256, write_whole
from coursekit.common.language import text
from coursetools.grading.mark.judging.findings import Answer
from coursetools.grading.mark.notes import RowNote
from coursetools.grading.platforms.interface import Worksheet

FORMAT = 3
ANSWERS = "answers.json"


@dataclass(frozen=True)
class RubricItem:
    points: float
    text: str


Rubric = dict[str, RubricItem]  # by id, in order


@dataclass(frozen=True)
class AskedQuestion:
    """A question of the sheet, as it was put to one student or more."""

    name: str
    task: str  # in an exam, the students of one question have different tasks and rubrics
    title: str
    statement: str
    points: float
    is_written: bool
    is_bonus: bool
    is_dropped: bool
    lesson: str
    rubric: Rubric  # as it was released
    model: str
    task_number: int = 0  # from 1, if the question has several


@dataclass(frozen=True)
class Entry:
    """A row of the grade book, before the teacher's decisions."""

    label: str
    questions: list[int]  # positions in `Results.questions`
    name: str = ""  # the sender's
    number: str | None = None  # the sender's, on the platform
    copy: str | None = None  # the student on whose numbers it was graded
    students: list[str] = field(default_factory=list)  # in the roster
    recipients: list[str] = field(default_factory=list)  # on the platform
    members: list[str] = field(default_factory=list)  # their names, if it is a team's
    fingerprint: str = ""  # of all that was handed in; empty if nothing was
    answers: dict[str, Answer] = field(default_factory=dict)  # empty if no notebook was run
    cell_errors: list[tuple[str, str]] = field(default_factory=list)  # first line, exception
    notes: list[RowNote] = field(default_factory=list)
    is_late: bool = False
    lateness: str = ""  # how late, in the platform's own words
    handed_in_at: str = ""  # as the platform writes it
    is_gone: bool = False  # no submission, roster or worksheet has it, so it can be removed

    @property
    def has_work(self) -> bool:
        """Whether a notebook was run, and is more than the sheet as it was handed out."""
        return bool(self.answers) and all(note.kind != "untouched" for note in self.notes)

    @cached_property
    def page(self) -> str:
        return page_of(self.label)


@dataclass(frozen=True)
class Move:
    """A mark that changed between two runs, in the same way for these rows."""

    question: str
    old: float | None
    new: float | None
    labels: list[str]


@dataclass(frozen=True)
class Results:
    sheet: str
    lang: str
    release: str  # its stamp
    updates: int  # how many times the release had been corrected
    max_points: float
    has_roster: bool
    questions: list[AskedQuestion]  # it starts with one for each column, in order
    entries: list[Entry]
    worksheet: Worksheet | None
    moves: list[Move] = field(default_factory=list)  # the last time that any mark moved
    shows_solutions: bool = False  # whether the students' pages have them, and the failing cases

    @cached_property
    def columns(self) -> dict[str, AskedQuestion]:
        count = len({question.name for question in self.questions})
        return {question.name: question for question in self.questions[:count]}

    def answers_of(self, entry: Entry) -> Iterator[tuple[AskedQuestion, Answer]]:
        """Each answer that was judged, with the question as it was put to that student."""
        for position in entry.questions:
            question = self.questions[position]
            if answer := entry.answers.get(question.name):
                yield question, answer

    def save(self, folder: Path) -> None:
        content = json.dumps({"format": FORMAT} | _fields(self), default=_fields)
        write_whole(folder / ANSWERS, content, private=True)  # it holds expected values


def load_results(folder: Path) -> Results | None:
    """None if the folder has none yet."""
    path = folder / ANSWERS
    if not path.exists():
        return None
    try:
        version, results = _parsed(path.read_bytes())
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(text("grading.damaged_answers", file=path)) from error
    if results is None:
        raise ValueError(text("checks.other_format", file=path, found=version, known=FORMAT))
    return results


@lru_cache(1)  # each copy that comes back from a marker holds the same file
def _parsed(content: bytes) -> tuple[object, Results | None]:
    """The file's format and, if that is today's, its results."""
    data = json.loads(content)
    version = data.pop("format")
    return version, read_results(data) if version == FORMAT else None


def read_results(data: dict[str, Any]) -> Results:
    for question in data["questions"]:
        question["rubric"] = {key: RubricItem(**item) for key, item in question["rubric"].items()}
    for entry in data["entries"]:
        entry["answers"] = {name: Answer.read(found) for name, found in entry["answers"].items()}
        entry["notes"] = [RowNote(**note) for note in entry["notes"]]
    data["questions"] = [AskedQuestion(**question) for question in data["questions"]]
    data["entries"] = [Entry(**entry) for entry in data["entries"]]
    data["moves"] = [Move(**move) for move in data["moves"]]
    data["worksheet"] = data["worksheet"] and Worksheet.read(data["worksheet"])
    return Results(**data)


def page_of(label: str) -> str:
    """The path of a row's feedback page. The journal knows the row by it."""
    readable = re.sub(r"[^\w()]+", "_", label).strip("_")[:50]
    return f"feedback/{readable}-{sha256(label)[:8]}.html"


def _fields(record: Any) -> dict[str, Any]:
    """One level of `asdict`, which would copy everything first."""
    return {name: getattr(record, name) for name in record.__dataclass_fields__}
