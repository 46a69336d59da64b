"""The teacher's two pages: the summary of the class, and all its written answers."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from urllib.parse import quote

from coursekit.common.language import number, text
from coursetools.grading.mark.graded import Graded, Question
from coursetools.grading.mark.rows import Row, Score
from coursetools.grading.report.parts import (
    out_of,
    page,
    plain,
    prose,
    said,
    task_of,
    title_of,
    written_work,
)
from coursetools.grading.report.upload import Upload

SUMMARY = "summary.html"
WRITTEN = "written.html"


def summary_page(rows: list[Row], graded: Graded) -> str:
    return page(text("grading.summary", sheet=graded.sheet), _summary(rows, graded))


def written_page(rows: list[Row], graded: Graded) -> str:
    return page(text("grading.written", sheet=graded.sheet), _written(rows))


def _summary(rows: list[Row], graded: Graded) -> Iterator[str]:
    totals = [row.total for row in rows if row.total is not None]
    if totals:
        middle = {"mean": statistics.fmean(totals), "median": statistics.median(totals)}
        sizes = {"graded": len(totals), "rows": len(rows), "max": graded.max_points}
        yield prose(text("grading.overview", **middle, **sizes))
    if waiting := sum("to_mark" in row.statuses for row in rows):
        yield prose(text("grading.still_to_mark", count=waiting, page=WRITTEN))
    if graded.export:
        left = Upload(graded.export, rows, graded.max_points).left_to_the_teacher()
        yield from (f"<p><b>{escape(line)}</b></p>" for line in left)
    if attention := [row for row in rows if set(row.statuses) - {"to_mark"}]:
        lines = [[_link(row), "<br>".join(map(escape, row.notes))] for row in attention]
        yield _heading("attention") + _table(["student", "status"], lines)
    if graded.changes:
        changes = "".join(f"<li>{escape(change)}</li>" for change in graded.changes)
        yield f"{_heading('last_changes')}<ul>{changes}</ul>"
    tasks = _by_task(rows)
    faults = Counter(
        (task, said(score.answer))
        for task, scores in tasks.items()
        for _, score in scores
        if score.answer and _status(score) not in ("", "right", "unanswered", "wrong")
    )
    titles = {task: _title(scores[0][1].question) for task, scores in tasks.items()}
    lines = [[str(n), titles[task], prose(words)] for (task, words), n in faults.most_common()]
    yield _heading("commonest") + _table(["students", "question", "comment"], lines)
    lines = []
    for task, pairs in tasks.items():
        scores = [score for _, score in pairs]
        marks = [score.points for score in scores if score.points is not None]
        is_known = marks and not (waiting and scores[0].question.is_written)
        mean = round(statistics.fmean(marks), 2) if is_known else None
        counts = Counter(map(_status, scores))
        blank, wrong = str(counts["unanswered"]), str(counts["wrong"])
        lines.append([titles[task], out_of(mean, scores[0].question.points), blank, wrong])
    yield _heading("by_question") + _table(["question", "mean", "blank", "other_wrong"], lines)


def _written(rows: list[Row]) -> Iterator[str]:
    yield prose(text("grading.how_to_mark"))
    for pairs in _by_task(rows).values():
        question, rubric = pairs[0][1].question, pairs[0][1].rubric
        if not question.is_written:
            continue
        items = (f"<li>{number(it.points, 'g')} · {plain(it.text)}</li>" for it in rubric.values())
        yield f"<h2>{_title(question)}</h2>{prose(question.statement)}"
        yield f"<h3>{text('grading.rubric')}</h3><ul>{''.join(items)}</ul>"
        for row, score in pairs:
            if score.answer and score.answer.parts:
                yield f"<h3>{_link(row)} · {out_of(score.points, question.points)}</h3>"
                if score.question.statement != question.statement:
                    yield prose(score.question.statement)
                yield written_work(score.answer.parts)


def _by_task(rows: list[Row]) -> dict[str, list[tuple[Row, Score]]]:
    """In the order of the sheet."""
    tasks = defaultdict(list)
    for name in rows[0].scores if rows else ():
        for row in sorted(rows, key=lambda row: row.scores[name].question.task):
            tasks[row.scores[name].question.task].append((row, row.scores[name]))
    return tasks


def _status(score: Score) -> str:
    return score.answer.verdict.status if score.answer and score.answer.verdict else ""


def _title(question: Question) -> str:
    return f"<code>{escape(question.name)}</code><br>{title_of(question)}{task_of(question)}"


def _heading(name: str) -> str:
    return f"<h2>{text(f'grading.{name}')}</h2>"


def _link(row: Row) -> str:
    return f'<a href="{quote(row.page)}">{escape(row.label)}</a>'


def _table(headers: Sequence[str], lines: Sequence[Sequence[str]]) -> str:
    if not lines:
        return prose(text("grading.none"))
    head = "".join(f"<th>{text(f'grading.column_{header}')}</th>" for header in headers)
    body = "".join(f"<tr><td>{'</td><td>'.join(line)}</td></tr>\n" for line in lines)
    return f"<table><tr>{head}</tr>\n{body}</table>"
