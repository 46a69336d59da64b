"""Put verdicts, notes and totals into words. Nothing reads these words back."""

from coursekit.common.language import number, text
from coursekit.questions.feedback import explain
from coursekit.questions.verdict import Verdict
from coursetools.grading.mark.decisions.reasons import (
    counted_verdict,
    lacks_a_reason,
    lost_points,
    total_lacks_a_reason,
)
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score
from coursetools.grading.mark.decisions.totals import Total
from coursetools.grading.mark.judging.findings import Answer
from coursetools.grading.mark.notes import RowNote
from coursetools.grading.mark.results import Move


def points_text(points: float | None) -> str:
    return "…" if points is None else number(points, "g")


def verdict_text(verdict: Verdict | None) -> str:
    """The verdict, as Markdown. It quotes no hidden case, so the student may read it."""
    if verdict is None:
        return ""
    if verdict.status == "unanswered":
        return text("pages.unanswered")
    if verdict.status == "error":
        return "❌ " + error_text(verdict.detail)
    return explain(verdict)


def diagnosis_text(answer: Answer) -> str:
    """All that the grader can tell the student of an answer, as Markdown."""
    if answer.near_miss:
        return text(f"pages.near_{answer.near_miss.kind}")
    sentences = [verdict_text(answer.verdict)]
    if failed := answer.failed_cases:
        sentences.append(text("pages.failed_cases", count=failed.count, out_of=failed.out_of))
        sentences.append(
            text("pages.fails_public" if failed.has_public_one else "pages.fails_hidden")
        )
    return " ".join(sentences)


def error_text(exception: str) -> str:
    if exception == "TimeoutError":
        return text("pages.was_stopped")
    return text("pages.raised", error=exception or "Exception")


def outcome_text(score: Score) -> str:
    """The grader's diagnosis, then what the teacher made of it, as Markdown for the student."""
    if score.question.is_dropped:
        return text("pages.does_not_count")
    if score.points is None:
        return ""
    paragraphs = [_diagnosis_after_marking(score)]
    if score.mark and score.mark.follows:
        names = ", ".join(f"`{name}`" for name in score.mark.follows)
        paragraphs.append(text("pages.follows", names=names))
        if lost_points(score):
            paragraphs.append(verdict_text(counted_verdict(score)))
    elif score.is_marked and score.automatic not in (None, score.points):
        paragraphs.append(text("pages.teachers_other_mark", automatic=score.automatic))
    elif score.is_marked:
        paragraphs.append(text("pages.teachers_mark"))
    return "\n\n".join(dict.fromkeys(filter(None, paragraphs)))


def _diagnosis_after_marking(score: Score) -> str:
    if score.answer is None:
        return ""
    if lost_points(score):
        return diagnosis_text(score.answer)
    if score.answer.hold:  # the grader was unsure, and full marks show that it was mistaken
        return ""
    return diagnosis_text(score.answer).replace("❌", "💡", 1)  # it cost nothing: it is advice


def hold_text(answer: Answer) -> str:
    """Why the answer is left to the teacher, or "". It may quote hidden cases."""
    sentences = []
    if answer.hold:
        sentences.append(text(f"holds.{answer.hold.reason}", **answer.hold.facts))
    if answer.proposal:
        sentences.append(text("notes.follow_through", names=", ".join(answer.proposal.follows)))
    return " ".join(sentences)


def note_text(note: RowNote, row: Row) -> str:
    """What has happened, to whom or to what, and what the teacher should do."""
    what = text(f"notes.{note.kind}")
    sentences = [f"{what} ({note.detail})." if note.detail else f"{what}."]
    if note.kind == "held":
        sentences += [hold_text(score.answer) for score in row.waiting if score.answer]
    sentences.append(text(f"notes.{note.kind}_advice"))
    return " ".join(filter(None, sentences))


def status_lines(row: Row) -> list[str]:
    """Each starts with its status, which is the same word in both languages."""
    return [f"{note.status}: {note_text(note, row)}" for note in row.notes] or ["ok"]


def formula_lines(total: Total) -> list[str]:
    """Each step from the answers to the grade."""
    lines = [text("pages.answers_sum", points=round(total.answers, 4))]
    if total.earned < round(total.answers, 4):
        lines.append(text("pages.capped", points=total.earned))
    lines += adjustment_lines(total)
    if total.adjusted != total.points:
        lines.append(text("pages.kept_in_range", max=total.maximum))
    return lines


def adjustment_lines(total: Total) -> list[str]:
    lines = []
    for one in total.adjustments:
        entry = "late_percent" if one.reason == "late" and total.percent else one.reason
        lines.append(text(f"pages.adjusted_{entry}", points=one.points, percent=total.percent))
    return lines


def offers_text(rows: list[Row]) -> list[str]:
    """What the desk has to offer even on grades that are final: one line for each kind."""
    without_set_total = [row for row in rows if row.formula.set_total is None]
    scores = [score for row in without_set_total for score in row.scores.values()]
    near_misses = sum(score.is_unjudged_near_miss for score in scores)
    unexplained = sum(map(lacks_a_reason, scores)) + sum(map(total_lacks_a_reason, rows))
    counts = {"near_misses": near_misses, "unexplained": unexplained}
    return [text(f"grading.{kind}", count=count) for kind, count in counts.items() if count]


def move_text(move: Move) -> str:
    old, new = points_text(move.old), points_text(move.new)
    students = ", ".join(move.labels)
    return text("grading.move", question=move.question, old=old, new=new, students=students)


def effect_text(before: Row, after: Row, question: str = "") -> str:
    """What an action did to the total or, if it did nothing to it, why."""
    if before.total != after.total:
        return text("effects.moved", old=points_text(before.total), new=points_text(after.total))
    if after.total is None:
        return text("effects.no_total")
    stays = text("effects.stays", total=after.total)
    reason = _why_unmoved(before, after, question)
    return f"{stays} {text(f'effects.{reason}')}" if reason else stays


def _why_unmoved(before: Row, after: Row, question: str) -> str:
    """An entry of the topic "effects", or "" if the action was not about points."""
    old, new = before.formula, after.formula
    if score := after.scores.get(question):
        earlier = before.scores[question]
        if score.question.is_dropped:
            return "dropped"
        if score.is_disputed:
            return "disputed"
        ticks = score.mark.ticks if score.mark else []
        earlier_ticks = earlier.mark.ticks if earlier.mark else []
        if ticks and ticks != earlier_ticks and score.points == earlier.points:
            return "answer_in_range"
    if old.answers != new.answers and new.set_total is not None:
        return "set_total"
    if old.answers != new.answers and old.earned == new.earned:
        return "capped"
    return "total_in_range" if old.adjusted != new.adjusted else ""
