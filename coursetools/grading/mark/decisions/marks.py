"""What the journal holds. A row is known by the path of its feedback page.

    Key                          Value
    mark, row, question          a `Mark`
    total, row                   a `SetTotal`
    penalty, row                 a `Penalty`
    confirmed, row, kind         the fingerprint of the work on which that note was accepted;
                                 to accept the note "missing" leaves the row ungraded
    cell, row, header            the text in a column that the teacher added to the grade book
    added, row                   the label of a row that has no submission behind it
    removed, row                 the fingerprint of the work that was removed
    item, task, id               the points or the text of a rubric item, added or changed
    comment, question, id        the text of a reusable comment
    typed, revision, column, file     a cell that has been imported from that spreadsheet

Each decision is stored with what the teacher saw, so that it is asked again if that changes.
"""

from dataclasses import dataclass, field
from typing import Any

ABOUT_A_ROW = ("mark", "total", "penalty", "confirmed", "cell", "added", "removed")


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
    comments: list[str] = field(default_factory=list)
    follows: list[str] = field(default_factory=list)  # the wrong answers that it rightly builds on
    is_apart: bool = False  # not marked with those who failed in the same way

    @property
    def gives_points(self) -> bool:
        """False for a mere comment."""
        return self.points is not None or bool(self.ticks)

    def stored(self) -> dict[str, Any] | None:
        """Its value in the journal. A mark that says nothing has none."""
        return dict(vars(self)) if self.gives_points or self.comments or self.is_apart else None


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
    """The points taken off for late work. It is 0 if the teacher lets the grade stand."""

    points: float
    work: str  # the submission's fingerprint
