"""Whether the student can see why a point is lost.

A reason is a rubric item, a mistake that the grader has named, or a comment. Where there is none,
the desk asks for one. The grade does not wait for it.
"""

from coursekit.questions.verdict import Verdict
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score
from coursetools.grading.mark.results import Rubric

NOTHING = 1e-3  # of a point


def lost_points(score: Score) -> float:
    """0 while the answer has no mark."""
    return 0 if score.points is None else round(score.question.points - score.points, 4)


def missing_items(score: Score) -> Rubric:
    """What a written answer lacks, as far as its mark tells. Typed points alone do not."""
    mark = score.mark
    if mark is None or not score.question.is_written or not lost_points(score):
        return {}
    has_ticked_a_step = any(score.rubric[key].points > 0 for key in mark.ticks)
    starts_from_typed_points = mark.points is None and mark.start > 0
    was_read = score.answer is not None and bool(score.answer.parts)
    # A 0 with a comment may have another cause than the rubric, such as copying.
    has_no_step = was_read and score.points == 0 and not score.comments
    if not (has_no_step or (has_ticked_a_step and not starts_from_typed_points)):
        return {}
    return {key: score.rubric[key] for key in score.full_ticks if key not in mark.ticks}


def deductions(score: Score) -> Rubric:
    """The ticked items that take points off."""
    ticks = score.mark.ticks if score.mark else []
    return {key: score.rubric[key] for key in ticks if score.rubric[key].points < 0}


def lacks_a_reason(score: Score) -> bool:
    if not lost_points(score) or score.comments:
        return False
    items = missing_items(score) | deductions(score)
    explained = sum(abs(item.points) for item in items.values()) + diagnosed_points(score)
    return lost_points(score) > explained + NOTHING


def asks_for_a_reason(row: Row, score: Score) -> bool:
    """Not under a set total, which has one reason for all its answers."""
    return lacks_a_reason(score) and row.formula.set_total is None


def total_lacks_a_reason(row: Row) -> bool:
    """Whether a set total loses points that neither the answers nor a remark explain."""
    total = row.formula
    if total.set_total is None or row.remark or total.set_total >= total.maximum:
        return False
    if not row.entry.answers:  # the page says that there was no notebook, which explains a 0
        return total.set_total > 0
    has_unexplained_answer = row.open_scores or any(map(lacks_a_reason, row.scores.values()))
    return total.set_total < total.earned or bool(has_unexplained_answer)


def counted_verdict(score: Score) -> Verdict | None:
    """The grader's verdict or, once follow-through is accepted, that of the second try."""
    answer = score.answer
    if answer and answer.proposal and score.mark and score.mark.follows:
        return answer.proposal.verdict
    return answer.verdict if answer else None


def diagnosed_points(score: Score) -> float:
    """The points that the grader takes off for a cause that it has named."""
    verdict = counted_verdict(score)
    if verdict is None or score.answer is None:
        return 0
    is_unexplained = verdict.status == "wrong"
    was_found_by_the_teacher = verdict.status == "unanswered" and bool(score.points)
    if (is_unexplained or was_found_by_the_teacher) and not score.answer.near_miss:
        return 0
    return score.question.points - score.points_for(verdict.share)
