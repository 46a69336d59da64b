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
    """The steps that a written answer lacks. Only a mark that is made of ticks tells them.

    So a bare 0 lists none: a line of nonsense must not earn the outline of the whole proof.
    """
    mark = score.mark
    if mark is None or not score.question.is_written or not lost_points(score):
        return {}
    has_ticked_a_step = any(score.rubric[key].points > 0 for key in mark.ticks)
    ticks_add_to_typed_points = mark.points is None and mark.start > 0
    if not has_ticked_a_step or ticks_add_to_typed_points:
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
    if not row.entry.answers:
        return total.set_total > 0  # the page explains a 0: there was no notebook
    if total.set_total < total.earned:
        return True  # it takes off more than the answers lost
    return bool(row.open_scores) or any(map(lacks_a_reason, row.scores.values()))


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
    if not score.answer.near_miss:
        if verdict.status == "wrong":
            return 0  # "not the expected result" names no cause
        if verdict.status == "unanswered" and score.points:
            return 0  # the teacher gave points, so it was not blank after all
    return score.question.points - score.points_for(verdict.share)
