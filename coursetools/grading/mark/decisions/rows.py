"""A row of the grade book: its total, what it still waits for, and so whether it is final.

It waits for questions (`waiting`), and for decisions on the whole submission (`to_decide`). With
neither, it is final. Its `notes` are these two lists, as the teacher reads them.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from coursetools.grading.mark.decisions.actions import Changes, Key
from coursetools.grading.mark.decisions.marks import Penalty, SetTotal
from coursetools.grading.mark.decisions.scores import Score
from coursetools.grading.mark.decisions.totals import Total
from coursetools.grading.mark.notes import RowNote
from coursetools.grading.mark.results import Entry


@dataclass(frozen=True, eq=False)
class Row:
    entry: Entry
    scores: dict[str, Score]
    max_points: float
    found: list[RowNote]  # by the grader, whether or not the teacher has accepted them since
    decided: Changes  # the journal's values about this row
    disputed: list[Key]  # its keys on which markers disagree
    action_ids: list[str]  # of the actions that gave those values

    @property
    def label(self) -> str:
        return self.entry.label

    @property
    def page(self) -> str:
        return self.entry.page

    @property
    def remark(self) -> str:
        """The teacher's comment on the whole submission."""
        return str(self.decided.get(("remark", self.page), ""))

    @property
    def decisions_on_the_whole(self) -> list[Key]:
        """The keys of its set total, its penalty, its remark and the notes that were accepted."""
        keys = [*self.decided, *self.disputed]
        return [key for key in keys if key[0] in ("total", "penalty", "remark", "confirmed")]

    # The total

    @cached_property
    def set_total(self) -> SetTotal | None:
        stored = self.decided.get(("total", self.page))
        return stored and SetTotal(**stored)

    @cached_property
    def penalty(self) -> Penalty | None:
        stored = self.decided.get(("penalty", self.page))
        return stored and Penalty(**stored)

    @property
    def has_set_total_lapsed(self) -> bool:
        """Whether it was given for want of work, and work has come since: it no longer counts."""
        return bool(self.set_total and not self.set_total.had_work and self.entry.has_work)

    @cached_property
    def formula(self) -> Total:
        counts = self.set_total and not self.has_set_total_lapsed
        total = Total(
            answers=sum(score.points or 0 for score in self.scores.values()),
            maximum=self.max_points,
            set_total=self.set_total.before_penalty if self.set_total and counts else None,
        )
        if self.penalty is None:
            return total
        points_off = self.penalty.points_off(total.before_penalty)
        return replace(total, penalty=points_off, percent=self.penalty.percent)

    @property
    def total(self) -> float | None:
        """None while there is no notebook, no set total, and a question with no mark."""
        has_a_basis = self.entry.answers or self.set_total or not self.open_scores
        return self.formula.points if has_a_basis else None

    # What it waits for

    @cached_property
    def is_final(self) -> bool:
        """Only a final grade is uploaded."""
        return not (self.waiting or self.to_decide)

    @cached_property
    def open_scores(self) -> list[Score]:
        return [score for score in self.scores.values() if score.is_open]

    @cached_property
    def waiting(self) -> list[Score]:
        """The questions that the teacher has yet to mark. A set total stands for the unmarked."""
        if self.set_total and not self.is_set_total_outdated:
            return [one for one in self.open_scores if one.is_disputed or one.is_offered_a_mark]
        return self.open_scores

    @cached_property
    def is_set_total_outdated(self) -> bool:
        """Whether the submission, its points or the maximum have changed since it was set."""
        given = self.set_total
        if given is None:
            return False
        has_changed = (given.work, given.earned) != (self.entry.fingerprint, self.formula.earned)
        is_on_another_scale = given.before_penalty > 0 and given.out_of != self.max_points
        return has_changed or is_on_another_scale

    @property
    def is_penalty_outdated(self) -> bool:
        penalty = self.penalty
        if penalty is None or not (penalty.points or penalty.percent):
            return False
        return penalty.work != self.entry.fingerprint

    def is_confirmed(self, kind: str) -> bool:
        """Whether the teacher has accepted that kind of note, on this very submission."""
        return self.decided.get(("confirmed", self.page, kind)) == self.entry.fingerprint

    @cached_property
    def to_decide(self) -> list[RowNote]:
        """What the teacher must decide about the submission as a whole."""
        doubts = [note for note in self.found if note.status == "confirm"]
        notes = [note for note in doubts if not self.is_confirmed(note.kind)]
        if self.is_set_total_outdated:
            notes.append(RowNote("changed_total"))
        if self.is_penalty_outdated:
            notes.append(RowNote("changed_penalty"))
        if whole := [key[0] for key in self.disputed if key[0] in ("total", "penalty")]:
            notes.append(RowNote("disputed", ", ".join(whole)))
        return notes

    @cached_property
    def notes(self) -> list[RowNote]:
        """All that the row's status tells."""
        shown = ["stopped"] if self.is_final else ["missing", "unreadable", "stopped"]
        notes = [note for note in self.found if note.status in shown] + self.to_decide
        questions = defaultdict(list)
        for score in self.waiting:
            if kind := _why_open(score):
                questions[kind].append(score.question.name)
        return notes + [RowNote(kind, ", ".join(names)) for kind, names in questions.items()]

    @property
    def statuses(self) -> list[str]:
        return list(dict.fromkeys(note.status for note in self.notes)) or ["ok"]


def _why_open(score: Score) -> str | None:
    """The kind of note. None if there is no answer: the row's own note then says why."""
    if score.is_disputed:
        return "disputed"
    if score.is_offered_a_mark:
        return "changed_group"
    if score.is_outdated:
        return "changed_answer"
    if score.is_overtaken:
        return "changed_key"
    if score.answer is None:
        return None
    return "held" if score.answer.hold or score.answer.proposal else "to_mark"
