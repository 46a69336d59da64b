"""Like answers share a mark and comments, which the journal keeps under their group's name.

1. An answer has its group's mark, even if it arrives later, unless it has a mark of its own.
2. A mark never passes to another group unasked. When a corrected key changes a diagnosis, the
   answers change groups, and the marks of their former groups are *offered* to the teacher.

Each member on the card also gets a *copy* of the mark. A copy gives no points. It is there to
disagree with a mark on that answer alone, and to reopen the answer if the student changes it.
"""

from collections import defaultdict
from dataclasses import dataclass

from coursetools.grading.mark.decisions.actions import State
from coursetools.grading.mark.decisions.marks import Mark, marks_under
from coursetools.grading.mark.judging.findings import Answer
from coursetools.grading.mark.results import AskedQuestion, Results


@dataclass(frozen=True)
class Membership:
    """Where the mark of one answer comes from."""

    group: str  # the name of the answers that are like this one; "" if it must be read alone
    has_own_mark: bool
    former: list[str]  # the groups that it has been in: it keeps their comments
    origins: list[str]  # those that it or a like answer has been in: their marks are offered

    @property
    def follows_group(self) -> bool:
        return bool(self.group) and not self.has_own_mark


@dataclass(frozen=True)
class Offer:
    """A group's mark, which the teacher can keep."""

    action_id: str
    group: str
    mark: Mark


class Groups:
    def __init__(self, results: Results, state: State) -> None:
        self.state = state
        self._origins: dict[str, set[str]] = defaultdict(set)
        for entry in results.entries:
            for question in (results.questions[position] for position in entry.questions):
                answer = entry.answers.get(question.name)
                if answer and (group := group_of(question, answer)):
                    self._origins[group] |= self._former(entry.page, question, answer)

    def membership(self, page: str, question: AskedQuestion, answer: Answer | None) -> Membership:
        if answer is None:
            return Membership("", True, former=[], origins=[])
        group, former = group_of(question, answer), self._former(page, question, answer)
        for mark in marks_under(page, question.name, self.state).values():
            is_just_a_copy = mark.copy_of and mark.copy_of in {group, *former}
            still_matters = mark.judged == answer.fingerprint or mark.gives_points
            if still_matters and not is_just_a_copy:
                return Membership(group, True, former=[], origins=[])
        origins = self._origins[group] if group else former
        return Membership(group, False, sorted(former), sorted(origins))

    def offers(self, membership: Membership, question: str) -> list[Offer]:
        """The marks to choose from, oldest first. None if the teacher has already chosen."""
        if not membership.origins:
            return []
        offers = [
            Offer(action_id, group, mark)
            for group in [membership.group, *membership.origins]
            for action_id, mark in marks_under(group, question, self.state).items()
        ]
        considered = {action_id for offer in offers for action_id in offer.mark.considered}
        left = [
            offer
            for offer in offers
            if offer.mark.gives_points
            and (offer.group == membership.group or offer.action_id not in considered)
        ]
        if all(offer.group == membership.group for offer in left):
            return []
        return sorted(left, key=lambda offer: self.state.actions[offer.action_id].time)

    def _former(self, page: str, question: AskedQuestion, answer: Answer) -> set[str]:
        """Those that `grade` recorded, and those in which another marker's folder had it."""
        marks = marks_under(page, question.name, self.state).values()
        copied = {mark.copy_of for mark in marks if mark.judged == answer.fingerprint}
        return {*answer.former_groups, *copied} - {"", group_of(question, answer)}


def group_of(question: AskedQuestion, answer: Answer) -> str:
    """One name for all the answers that can share a mark, or "" if it must be read alone."""
    likeness = likeness_of(question, answer)
    return f"group/{likeness}/{answer.group_since}" if likeness else ""


def likeness_of(question: AskedQuestion, answer: Answer) -> str:
    """Equal for answers that are written alike or fail alike, under one key. "" for none."""
    if answer.hold or answer.proposal:
        return ""
    if question.is_written and not answer.parts:
        return f"{question.task}/blank"
    if answer.near_miss:
        return f"{question.task}/{answer.near_miss.kind} {answer.share}"
    return f"{question.task}/{answer.signature}" if answer.signature else ""
