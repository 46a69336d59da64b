"""What the journal holds. A row is known by the path of its feedback page.

    Key                          Value
    mark, row, question          a `Mark`
    commented, row, question, id      the `comment_version` of the answer that has this comment;
                                 True for a group; False if it was taken off
    total, row                   a `SetTotal`
    penalty, row                 a `Penalty`
    remark, row                  a comment on the whole submission
    confirmed, row, kind         the fingerprint of the work on which that note was accepted;
                                 to accept the note "missing" leaves the row ungraded
    cell, row, header            the text in a column that the teacher added to the grade book
    added, row                   the label of a row that has no submission behind it
    removed, row                 the fingerprint of the work that was removed
    item, task, id               the points or the text of a rubric item, added or changed;
                                 or that it is deleted
    comment, question, id        the text of a reusable comment
    shares                       who marks what: see `desk/shares.py`
    typed, revision, column, file     a cell that has been imported from that spreadsheet

Each decision is stored with what the teacher saw, so that it is asked again if that changes.
A group of like answers has a mark and comments too: see `groups`.
"""

from dataclasses import dataclass, field
from typing import Any

from coursetools.grading.mark.decisions.actions import State

ABOUT_A_ROW = (
    *("mark", "commented", "total", "penalty", "remark"),
    *("confirmed", "cell", "added", "removed"),
)


@dataclass(frozen=True)
class Mark:
    """What the teacher made of one answer."""

    judged: str  # the answer's fingerprint
    out_of: float | None = None  # the question's points, which an update may change
    automatic: float | None = None  # the grader's points at that time
    points: float | None = None  # typed; otherwise it is worth `start` plus the ticked items
    start: float = 0  # the points that were shown before the first tick
    offered: int | None = None  # how many items the released rubric had
    ticks: list[str] = field(default_factory=list)
    follows: list[str] = field(default_factory=list)  # the wrong answers that it rightly builds on
    is_apart: bool = False  # its answer has a card of its own, whatever others have this mark
    copy_of: str = ""  # on a row: the group that it was given to, if not to this answer alone
    is_precedent: bool = False  # its answer had no fellow yet: it is offered to those that come
    considered: list[str] = field(default_factory=list)  # on a group: the offers that it settles

    @property
    def gives_points(self) -> bool:
        return self.points is not None or bool(self.ticks)

    def stored(self) -> dict[str, Any] | None:
        """Its value in the journal. A mark that says nothing has none."""
        says_something = self.gives_points or self.is_apart or self.considered
        return dict(vars(self)) if says_something else None


def marks_under(owner: str, question: str, state: State) -> dict[str, Mark]:
    """The mark of a row or of a group, by the id of its action. A disagreement has several."""
    key = ("mark", owner, question)
    actions = state.standing().get(key, [])
    return {action.id: Mark(**action.changes[key]) for action in actions if action.changes[key]}


@dataclass(frozen=True)
class SetTotal:
    """A total that overrules the answers."""

    before_penalty: float  # the total that was typed, plus the penalty at that time
    work: str  # the submission's fingerprint
    had_work: bool  # false if it was given to an absence, or to an untouched sheet
    earned: float  # what the answers earned
    out_of: float


@dataclass(frozen=True)
class Penalty:
    """What is taken off for late work: points, a percentage, or 0 if the grade is to stand."""

    points: float
    work: str  # the submission's fingerprint
    percent: float = 0

    def points_off(self, total: float) -> float:
        if not self.percent:
            return self.points
        left = round(total * (1 - self.percent / 100) + 1e-9, 2)  # a half goes to the student
        return round(total - left, 4)

    def total_before(self, total: float) -> float:
        """The total that this penalty brings down to that one. It must be under 100 %."""
        return total / (1 - self.percent / 100) + self.points
