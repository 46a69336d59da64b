"""Like answers share a mark and comments, which the journal keeps under their group's name.

1. An answer has its group's mark, even if it arrives later, unless it has a mark of its own.
2. No other mark reaches it unasked. These are *offered* to the teacher instead:
   - that of a former group, when a corrected key has changed a diagnosis;
   - that of a group with this diagnosis, which had no member left when the key was corrected;
   - that of a like answer, which had no fellow when it was marked.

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
    """How one answer stands to the groups."""

    group: str  # the name of the answers that are like this one; "" if it must be read alone
    former_groups: list[str]
    is_on_its_own: bool  # it has a mark of its own, or there is no answer

    @property
    def follows_group(self) -> bool:
        return bool(self.group) and not self.is_on_its_own


_WITHOUT_AN_ANSWER = Membership("", [], is_on_its_own=True)


@dataclass(frozen=True)
class Offer:
    """A mark that the teacher can keep."""

    action_id: str
    owner: str  # the name of a group, or the page of a row
    mark: Mark


class Groups:
    def __init__(self, results: Results, state: State) -> None:
        self.state = state
        self._memberships: dict[tuple[str, str], Membership] = {}
        # For each group: whose marks to offer.
        self._sources: dict[str, set[str]] = defaultdict(set)
        for entry in results.entries:
            for question, answer in results.answers_of(entry):
                self._add(entry.page, question, answer)
        self._add_empty_groups({entry.page for entry in results.entries if entry.is_gone})
        self.followed = {one.group for one in self._memberships.values() if one.follows_group}

    def membership(self, page: str, question: str) -> Membership:
        return self._memberships.get((page, question), _WITHOUT_AN_ANSWER)

    def offers(self, membership: Membership, question: str) -> list[Offer]:
        """The marks to choose from, oldest first, with the group's present one. Often none."""
        group = membership.group
        sources = self._sources[group] if group else membership.former_groups
        if membership.is_on_its_own or not sources:
            return []
        present = self._marks_of(group, question)
        others = [offer for owner in sources for offer in self._marks_of(owner, question)]
        settled = {action_id for one in present + others for action_id in one.mark.considered}
        others = [one for one in others if one.mark.gives_points and one.action_id not in settled]
        if not others:
            return []
        offers = others + [one for one in present if one.mark.gives_points]
        return sorted(offers, key=lambda offer: self.state.actions[offer.action_id].time)

    def _marks_of(self, owner: str, question: str) -> list[Offer]:
        marks = marks_under(owner, question, self.state)
        return [Offer(action_id, owner, mark) for action_id, mark in marks.items()]

    def _add(self, page: str, question: AskedQuestion, answer: Answer) -> None:
        marks = list(marks_under(page, question.name, self.state).values())
        membership = self._memberships[page, question.name] = _membership(question, answer, marks)
        if not membership.group:
            return
        sources = self._sources[membership.group]
        sources.update(membership.former_groups)
        has_a_precedent = any(
            one.is_precedent and one.judged == answer.fingerprint for one in marks
        )
        if has_a_precedent and ("mark", page, question.name) not in self.state.disputes:
            sources.add(page)

    def _add_empty_groups(self, withdrawn: set[str]) -> None:
        """Offer the mark of a group that has no member left to a later group of its likeness."""
        empty = {owner for owner, _ in self.state.of_kind("mark") if owner.startswith("group/")}
        for (page, _), membership in self._memberships.items():
            if page not in withdrawn:
                empty.difference_update(membership.former_groups, [membership.group])
        for old in empty:
            for group, sources in self._sources.items():
                if group != old and _without_its_start(group) == _without_its_start(old):
                    sources.add(old)


def _membership(question: AskedQuestion, answer: Answer, marks: list[Mark]) -> Membership:
    """`marks` are those that the journal holds under its row."""
    group = group_of(question, answer)
    on_this_version = [mark for mark in marks if mark.judged == answer.fingerprint]
    # A copy tells of a group that the answer had in another marker's folder.
    copied_from = [mark.copy_of for mark in on_this_version]
    its_groups = {group, *answer.former_groups, *copied_from} - {""}
    own_marks = [mark for mark in marks if mark.copy_of not in its_groups]
    # A mark on an earlier version matters only if it gave points: it then reopens the answer.
    is_on_its_own = any(mark in on_this_version or mark.gives_points for mark in own_marks)
    return Membership(group, sorted(its_groups - {group}), is_on_its_own)


def group_of(question: AskedQuestion, answer: Answer) -> str:
    """One name for all the answers that can share a mark, or "" if it must be read alone."""
    likeness = likeness_of(question, answer)
    return f"group/{likeness}/{answer.group_since}" if likeness else ""


def _without_its_start(group: str) -> str:
    return group.rpartition("/")[0]


def likeness_of(question: AskedQuestion, answer: Answer) -> str:
    """Equal for answers that are written alike or fail alike, under one key. "" for none."""
    if answer.hold or answer.proposal:
        return ""
    if question.is_written and not answer.parts:
        return f"{question.task}/blank"
    if answer.near_miss:
        return f"{question.task}/{answer.near_miss.kind} {answer.share}"
    return f"{question.task}/{answer.signature}" if answer.signature else ""
