"""Like answers share a mark and comments, which the journal keeps under their group's name.

An answer follows its group, even if it arrives later, unless it was marked on its own. Each member
on the card also gets a copy, which becomes its own if it leaves the group.

A group is named after its diagnosis, which a corrected key may give to other answers. So each
correction starts new groups. The old members keep their copies, and the teacher is asked about the
like answers that have none.
"""

from coursetools.grading.mark.decisions.actions import State
from coursetools.grading.mark.decisions.marks import Mark
from coursetools.grading.mark.judging.findings import Answer
from coursetools.grading.mark.results import AskedQuestion, Results


def group_of(question: AskedQuestion, answer: Answer | None, key_updates: int) -> str:
    """One name for all the answers that can share a mark, or "" if it must be read alone."""
    if answer is None or answer.hold or answer.proposal:
        return ""
    if question.is_written:
        way = answer.signature if answer.parts else "blank"
        return way and f"group/{question.task}/{way}"
    way = f"{answer.near_miss.kind} {answer.share}" if answer.near_miss else answer.signature
    return way and f"group/{question.task}/{way}/{key_updates}"


def precedents(results: Results, state: State) -> dict[str, str]:
    """For each group, the page of a member that got its mark in an earlier group."""
    pages: dict[str, str] = {}
    for entry in results.entries:
        for question in (results.questions[position] for position in entry.questions):
            answer = entry.answers.get(question.name)
            stored = state.get("mark", entry.page, question.name)
            if answer is None or stored is None:
                continue
            mark, group = Mark(**stored), group_of(question, answer, results.updates)
            is_from_an_earlier_group = group and mark.copy_of not in ("", group)
            if is_from_an_earlier_group and mark.judged == answer.fingerprint and mark.gives_points:
                pages.setdefault(group, entry.page)
    return pages
