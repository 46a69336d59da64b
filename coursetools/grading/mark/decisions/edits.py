"""What each decision changes in the journal, be it made at the desk or in a spreadsheet."""

from collections.abc import Iterable
from dataclasses import replace

from coursetools.grading.mark.decisions.actions import Changes
from coursetools.grading.mark.decisions.groups import Offer
from coursetools.grading.mark.decisions.marks import Mark, Penalty, SetTotal
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score
from coursetools.grading.spreadsheets import is_same_number

# One answer


def current_mark(score: Score) -> Mark:
    """The mark to build on, or an empty one. A reopened answer stays on its own card meanwhile."""
    return score.mark or Mark(score.fingerprint, is_apart=score.is_outdated)


def marking(row: Row, score: Score, mark: Mark) -> Changes:
    """Give this mark to the answer alone, as it now stands. It keeps its group's comments."""
    if (score.group_mark or score.offers) and not mark.gives_points:
        mark = replace(mark, is_apart=True)  # or else a group's mark would take its place
    changes: Changes = {("mark", row.page, score.question.name): _as_seen(score, mark).stored()}
    return changes | commenting(row, score, score.comments) | dropping_lapsed_comments(row, score)


def marking_group(rows: list[Row], question: str, mark: Mark) -> Changes:
    """Give this mark to the group of these rows, and a copy of it to each."""
    mark, first = replace(mark, is_apart=False, is_precedent=False), rows[0].scores[question]
    considered = {offer.action_id for offer in first.offers if offer.owner != first.group}
    considered.update(first.group_mark.considered if first.group_mark else [])
    of_the_group = replace(_as_seen(first, mark), judged="", considered=sorted(considered))
    changes: Changes = {("mark", first.group, question): of_the_group.stored()}
    for row in rows:
        copy = replace(_as_seen(row.scores[question], mark), copy_of=first.group)
        changes["mark", row.page, question] = copy.stored()
    return changes


def joining_group(score: Score, precedent: Offer) -> Changes:
    """Let the answer that was marked alone follow this one's group, which now has its mark."""
    copy = replace(precedent.mark, is_precedent=False, copy_of=score.group)
    return {("mark", precedent.owner, score.question.name): copy.stored()}


def commenting(row: Row, score: Score, ids: Iterable[str], is_on: bool = True) -> Changes:
    """Put these comments on the answer, or take them off even if its group has them."""
    version = score.comment_version if is_on else False
    return {("commented", row.page, score.question.name, key): version for key in ids}


def commenting_group(score: Score, comment: str, is_on: bool) -> Changes:
    return {("commented", score.group, score.question.name, comment): is_on}


def dropping_lapsed_comments(row: Row, score: Score) -> Changes:
    lapsed = score.former_comments if score.has_lapsed_comments else {}
    return commenting(row, score, lapsed, is_on=False)


def _as_seen(score: Score, mark: Mark) -> Mark:
    return replace(
        mark,
        judged=score.fingerprint,
        out_of=score.question.points,
        automatic=score.automatic or 0,
        offered=len(score.question.rubric),
        copy_of="",
        considered=[],
    )


def with_item_toggled(score: Score, item: str) -> Mark:
    """The mark with one more tick, or one fewer. Its points move by those of the item."""
    mark, automatic = current_mark(score), score.automatic or 0
    if mark.points is not None:
        start = mark.points - score.ticked(mark)
    else:
        start = mark.start if mark.ticks else automatic
    ticks = [key for key in score.rubric if (key in mark.ticks) != (key == item)]
    if ticks:
        return replace(mark, points=None, start=start, ticks=ticks)
    if start == automatic:  # with no tick left, the grader's points count again
        return replace(mark, points=None, start=0, ticks=[])
    return replace(mark, points=max(start, 0), start=0, ticks=[])  # back to the typed points


def kept_mark(score: Score, offered: Mark | None = None) -> Mark:
    """The offered mark or the saved one, without the items that the rubric has lost."""
    saved = offered or score.saved or current_mark(score)
    ticks = [item for item in saved.ticks if item in score.rubric]
    if ticks == saved.ticks:
        return saved
    return replace(saved, ticks=ticks, points=saved.points if ticks else score.worth(saved))


# A whole submission


def setting_total(row: Row, points: float) -> Changes:
    """Make the total this, and confirm the submission."""
    changes, earned = confirming(row), row.formula.earned
    penalty = row.penalty or Penalty(0, "")
    if points == 0:  # it stays 0, whatever becomes of the answers or of the penalty
        return changes | _overruling(row, 0)
    if not row.open_scores:
        if is_same_number(points, earned - penalty.points_off(earned)):  # nothing to overrule
            return changes | {("total", row.page): None}
        if is_same_number(points, earned):  # it only waives the penalty
            return changes | {("total", row.page): None} | taking_off(row, 0)
    if penalty.percent == 100:  # it would leave nothing of any total
        return changes | _overruling(row, points) | taking_off(row, 0)
    return changes | _overruling(row, penalty.total_before(points))


def taking_off(row: Row, points: float, percent: float = 0) -> Changes:
    return {("penalty", row.page): vars(Penalty(points, row.entry.fingerprint, percent))}


def confirming(row: Row) -> Changes:
    """Let the total stand as it is shown, whatever was asked about the submission."""
    kinds = [note.kind for note in row.to_decide if note.status == "confirm"]
    changes: Changes = {("confirmed", row.page, kind): row.entry.fingerprint for kind in kinds}
    if row.formula.set_total is None:
        changes["total", row.page] = None
    else:
        changes |= _overruling(row, row.formula.set_total)
    if row.penalty or row.entry.is_late or ("penalty", row.page) in row.disputed:
        penalty = row.penalty or Penalty(0, "")
        changes |= taking_off(row, penalty.points, penalty.percent)
    return changes


def removing(row: Row) -> Changes:
    return dict.fromkeys(row.decided) | {("removed", row.page): row.entry.fingerprint}


def _overruling(row: Row, before_penalty: float) -> Changes:
    total = SetTotal(
        before_penalty=round(before_penalty, 4),
        work=row.entry.fingerprint,
        had_work=row.entry.has_work,
        earned=row.formula.earned,
        out_of=row.max_points,
    )
    return {("total", row.page): vars(total)}
