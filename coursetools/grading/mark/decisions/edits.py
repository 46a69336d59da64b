"""What each decision changes in the journal, be it made at the desk or in a spreadsheet."""

from dataclasses import replace
from typing import Any

from coursetools.grading.mark.decisions.actions import Changes
from coursetools.grading.mark.decisions.marks import Mark, Penalty, SetTotal
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score
from coursetools.grading.spreadsheets import is_same_number

# One answer


def current_mark(score: Score) -> Mark:
    """The mark to build on: the one that counts, or else an empty one."""
    return score.mark or Mark(score.fingerprint, is_apart=score.is_outdated)


def marking(row: Row, score: Score, mark: Mark) -> Changes:
    """Give this mark to the answer as it now stands."""
    seen: dict[str, Any] = {"out_of": score.question.points, "automatic": score.automatic or 0}
    stored = replace(mark, judged=score.fingerprint, **seen).stored()
    return {("mark", row.page, score.question.name): stored}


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
    return replace(mark, points=None if start == automatic else max(start, 0), start=0, ticks=[])


def kept_mark(score: Score) -> Mark:
    """The saved mark, for an answer or a rubric that has changed."""
    saved = score.saved or current_mark(score)
    ticks = [item for item in saved.ticks if item in score.rubric]
    if ticks == saved.ticks:
        return saved
    return replace(saved, ticks=ticks, points=saved.points if ticks else score.worth(saved))


# A whole submission


def setting_total(row: Row, points: float) -> Changes:
    """Make the total this. It overrules the answers only if they cannot give it."""
    formula = replace(row.formula, set_total=None)
    changes = confirming(row)
    is_all_marked = not row.open_scores
    if is_all_marked and is_same_number(points, formula.points):
        return changes | {("total", row.page): None}
    if is_all_marked and is_same_number(points, formula.earned):  # the penalty is waived
        return changes | {("total", row.page): None} | taking_off(row, 0)
    return changes | _overruling(row, points + formula.penalty)


def taking_off(row: Row, points: float) -> Changes:
    return {("penalty", row.page): vars(Penalty(points, row.entry.fingerprint))}


def confirming(row: Row) -> Changes:
    """Let the total stand as it is shown, whatever was asked about the submission."""
    kinds = [note.kind for note in row.to_confirm if note.status == "confirm"]
    changes: Changes = {("confirmed", row.page, kind): row.entry.fingerprint for kind in kinds}
    if row.formula.set_total is None:
        changes["total", row.page] = None
    else:
        changes |= _overruling(row, row.formula.set_total)
    if row.penalty or row.entry.is_late or ("penalty", row.page) in row.disputed:
        changes |= taking_off(row, row.formula.penalty)
    return changes


def removing(row: Row) -> Changes:
    return dict.fromkeys(row.decided) | {("removed", row.page): row.entry.fingerprint}


def _overruling(row: Row, before_penalty: float) -> Changes:
    total = SetTotal(
        before_penalty=round(before_penalty, 4),
        work=row.entry.fingerprint,
        had_notebook=bool(row.entry.answers),
        earned=row.formula.earned,
        out_of=row.max_points,
    )
    return {("total", row.page): vars(total)}
