"""The pages of a folder of results: one for each student, and two for the teacher."""

import re
import statistics
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

from markupsafe import Markup

from coursekit.common.language import language, text
from coursetools.grading.mark.decisions import reasons
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.report import wording
from coursetools.grading.report.tally import by_lesson, by_task, commonest_causes
from coursetools.templating import document, render

SUMMARY, WRITTEN = "summary.html", "written.html"
ATTACHMENTS = "attachments"  # the folder of the pictures and files that written answers hold
# No page has a script, whatever a student wrote.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' file: data:"
_PASTED = re.compile(r"!\[[^\[\]]*\]\((attachment:[^()]*)?\)")  # the picture is a part of its own


def feedback_pages(book: GradeBook) -> dict[str, str]:
    """Each student's page, by path.

    It holds no solution, hidden case, output or error message, unless `--solutions` was given.
    """
    sheet, shows_solutions = book.results.sheet, book.results.shows_solutions
    return {row.page: _feedback(row, sheet, shows_solutions, language()) for row in book.rows()}


@lru_cache(2048)  # after a mark at the desk, most rows are the same objects
def _feedback(row: Row, sheet: str, shows_solutions: bool, lang: str) -> str:
    title, found = f"{sheet} · {row.label}", {note.kind for note in row.found}
    return _page("feedback", title, row=row, found=found, shows_solutions=shows_solutions)


def summary_page(book: GradeBook, warnings: list[str]) -> str:
    rows, results = book.rows(), book.results
    totals, tasks = [row.total for row in rows if row.total is not None], by_task(rows)
    return _page(
        "summary",
        text("pages.summary", sheet=results.sheet),
        results=results,
        rows=rows,
        totals=totals,
        statistics=statistics,
        to_mark=sum("to_mark" in row.statuses for row in rows),
        warnings=warnings,
        offers=wording.offers_text(rows),
        attention=[row for row in rows if set(row.statuses) - {"ok", "to_mark"}],
        lessons=by_lesson(tasks),
        causes=commonest_causes(tasks),
        tasks=tasks,
    )


def written_page(book: GradeBook) -> str:
    tasks = [task for task in by_task(book.rows()) if task.question.is_written]
    return _page("written", text("pages.written", sheet=book.results.sheet), tasks=tasks)


def rendered(template: str, **values: Any) -> Markup:
    """A template of grading, with what the macros of `parts.html` need."""
    return render(
        f"grading/{template}.html",
        wording=wording,
        reasons=reasons,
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
