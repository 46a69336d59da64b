"""The pages of a folder of results: one for each student, and two for the teacher."""

import re
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

from markupsafe import Markup

from coursekit.common.language import language, text
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score
from coursetools.grading.mark.results import AskedQuestion
from coursetools.grading.report import wording
from coursetools.templating import document, render

SUMMARY, WRITTEN = "summary.html", "written.html"
ATTACHMENTS = "attachments"  # the folder of the pictures and files that written answers hold
# No page has a script, whatever a student wrote.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' file: data:"
_PASTED = re.compile(r"!\[[^\[\]]*\]\((attachment:[^()]*)?\)")  # the picture is a part of its own
_NO_NAMED_MISTAKE = (None, "right", "unanswered", "wrong")

Comments = tuple[tuple[str, str], ...]  # id and text


@dataclass(frozen=True)
class TaskAnswers:
    """All the class's answers to one task."""

    rows: list[Row]
    scores: list[Score]

    @property
    def question(self) -> AskedQuestion:
        return self.scores[0].question

    @property
    def mean(self) -> float | None:
        """None while a written answer waits: the blank ones would pull it down."""
        points = [score.points for score in self.scores if score.points is not None]
        waits = any(score.is_open and score.answer for score in self.scores)
        if not points or (waits and self.question.is_written):
            return None
        return round(statistics.fmean(points), 2)

    def count(self, status: str) -> int:
        return sum(score.verdict_status == status for score in self.scores)

    def mistakes(self) -> Counter[str]:
        """How many made each named mistake, or raised each error."""
        return Counter(
            wording.verdict_text(score.answer.verdict)
            for score in self.scores
            if score.answer and score.verdict_status not in _NO_NAMED_MISTAKE
        )


def feedback_pages(book: GradeBook) -> dict[str, str]:
    """Each student's page, by path. It holds no solution, hidden case, output or error message."""
    kept = book.journal.state.of_kind("comment").items()
    comments = tuple((key, words) for (_, key), words in kept)
    sheet = book.results.sheet
    return {row.page: _feedback(row, sheet, comments, language()) for row in book.rows()}


@lru_cache(2048)  # after a mark at the desk, most rows are the same objects
def _feedback(row: Row, sheet: str, comments: Comments, lang: str) -> str:
    title, found = f"{sheet} · {row.label}", {note.kind for note in row.found}
    return _page("feedback", title, row=row, found=found, comments=dict(comments))


def summary_page(book: GradeBook, warnings: list[str]) -> str:
    rows, results = book.rows(), book.results
    totals, tasks = [row.total for row in rows if row.total is not None], _by_task(rows)
    mistakes = [(count, task, words) for task in tasks for words, count in task.mistakes().items()]
    return _page(
        "summary",
        text("pages.summary", sheet=results.sheet),
        results=results,
        rows=rows,
        totals=totals,
        statistics=statistics,
        to_mark=sum("to_mark" in row.statuses for row in rows),
        warnings=warnings,
        attention=[row for row in rows if set(row.statuses) - {"ok", "to_mark"}],
        mistakes=sorted(mistakes, key=lambda mistake: -mistake[0]),
        tasks=tasks,
    )


def written_page(book: GradeBook) -> str:
    tasks = [task for task in _by_task(book.rows()) if task.question.is_written]
    return _page("written", text("pages.written", sheet=book.results.sheet), tasks=tasks)


def rendered(template: str, **values: Any) -> Markup:
    """A template of grading, with what the macros of `parts.html` need."""
    return render(
        f"grading/{template}.html",
        wording=wording,
        attachments=ATTACHMENTS,
        without_pasted=lambda words: _PASTED.sub("", words).strip(),
        extension=lambda name: PurePosixPath(name).suffix[:6],
        **values,
    )


@cache
def style() -> str:
    return (Path(__file__).parent / "templates" / "pages.css").read_text(encoding="utf-8")


def _page(template: str, title: str, **values: Any) -> str:
    body = rendered(f"report/templates/{template}", title=title, **values)
    return str(document(title, body, style=style(), policy=_POLICY))


def _by_task(rows: list[Row]) -> list[TaskAnswers]:
    """In the order of the sheet."""
    tasks = []
    for name in rows[0].scores if rows else ():
        by_task = defaultdict(list)
        for row in rows:
            by_task[row.scores[name].question.task].append(row)
        for _, theirs in sorted(by_task.items()):
            tasks.append(TaskAnswers(theirs, [row.scores[name] for row in theirs]))
    return tasks
