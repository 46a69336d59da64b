"""A student's page. It holds no solution, hidden case, output or error message."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from html import escape

from coursekit.common.language import number, text
from coursetools.grading.mark.rows import TOTAL, Row, Score, word_of
from coursetools.grading.report.parts import out_of, page, plain, prose, raised, said, title_of


@lru_cache(2048)  # after a mark at the desk, most rows are the same objects
def feedback_page(row: Row, sheet: str, comments: tuple[tuple[str, str], ...]) -> str:
    return page(f"{sheet} · {row.label}", _body(row, dict(comments)))


def _body(row: Row, comments: Mapping[str, str]) -> Iterator[str]:
    result, found = row.entry.result, set(map(word_of, row.found))
    if row.total is None:
        yield prose(text("grading.not_graded"))
        return
    grade = "grading.total" if row.is_final else "grading.total_so_far"
    yield f'<div class="total">{prose(text(grade, total=row.total, max=row.max_points))}</div>'
    earned = sum(score.points or 0 for score in row.scores.values())
    remarks = {
        "nothing_handed_in": "missing" in found and not row.entry.is_gone,
        "teachers_total": TOTAL in row.marks,
        "late_points": row.penalty and TOTAL not in row.marks,
        "capped": earned > row.max_points + 1e-9 and TOTAL not in row.marks,
        "not_your_copy": "other_copy" in found,
        "see_failed_cells": result.cell_errors,
    }
    for remark in filter(remarks.get, remarks):
        yield prose(text(f"grading.{remark}", points=row.penalty))
    for score in row.scores.values():
        # Under a typed total, a question with no mark awaits nothing.
        is_dropped = score.answer and score.question.is_dropped
        if score.points is not None or score.mark or is_dropped or (score.is_open and row.waiting):
            yield _question(score, _outcome(score, comments, bool(row.waiting)))
    if result.cell_errors:
        yield f"<h2>{text('grading.failed_cells')}</h2>" + prose(text("grading.rest_was_run"))
        for line, error in result.cell_errors:
            yield f"<pre>{escape(line)}</pre>{prose(raised(error))}"


def _question(score: Score, outcome: Iterator[str]) -> str:
    question, points = score.question, score.points
    kind = "" if points is None else {question.points: "full", 0: "none"}.get(points, "part")
    mark = "" if question.is_dropped else out_of(points, question.points)
    return (
        f'<section class="question {kind}"><h2><span>{title_of(question)} '
        f"<code>{escape(question.name)}</code></span><span>{mark}</span></h2>"
        f"{''.join(outcome)}</section>"
    )


def _outcome(score: Score, comments: Mapping[str, str], awaits: bool) -> Iterator[str]:
    question, mark, points = score.question, score.mark, score.points
    if question.is_dropped:
        yield prose(text("grading.does_not_count"))
        return
    if points is None:
        yield prose(text("grading.awaits")) if awaits else ""
    elif score.is_marked:
        yield prose(text("grading.teachers_mark"))
    elif score.answer:
        yield prose(said(score.answer))
    if mark and mark.ticks:
        ticked = (item for name, item in score.rubric.items() if name in mark.ticks)
        items = (
            f'<li class="{"taken" * (item.points < 0)}">{plain(item.text)} '
            f"<b>({number(item.points, '+g')})</b></li>"
            for item in ticked
        )
        yield f"<ul>{''.join(items)}</ul>"
    for comment in filter(comments.get, mark.comments if mark else ()):
        yield f"<blockquote>{plain(comments[comment])}</blockquote>"
    if question.lesson and points is not None and points < question.points:
        yield prose(text("grading.reread", number=question.lesson[:2], lesson=question.lesson))
