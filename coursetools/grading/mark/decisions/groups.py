"""Like answers share a mark, which the journal keeps under their group's name.

An answer has its group's mark and comments unless it was marked on its own, even if it arrives
later. Marking a group also gives each member a copy, so that two markers' marks on one answer meet,
and so that it is asked about if it changes.

A group is named after its diagnosis, which a corrected key may give to other answers. So each
correction starts new groups. An answer keeps the mark of a group that it was in. That mark is only
offered to the answers that are now like it: the teacher is asked.
"""

from collections.abc import Iterator

from coursetools.grading.mark.decisions.actions import State
from coursetools.grading.mark.judging.findings import Answer
from coursetools.grading.mark.results import AskedQuestion, Entry, Results


def group_of(question: AskedQuestion, answer: Answer | None, key_updates: int) -> str:
    """One name for all the answers that can share a mark, or "" if it must be read alone."""
    if answer is None or answer.hold or answer.proposal:
        return ""
    if question.is_written:
        way = answer.signature if answer.parts else "blank"
        return way and f"group/{question.task}/{way}"
    way = f"{answer.near_miss.kind} {answer.share}" if answer.near_miss else answer.signature
    return way and f"group/{question.task}/{way}/{key_updates}"


def marked_former_group(question: str, answer: Answer | None, state: State) -> str:
    """The first group that has a mark, among those that the answer was in; or ""."""
    for group in answer.former_groups if answer else []:
        if state.get("mark", group, question) or ("mark", group, question) in state.disputes:
            return group
    return ""


def offering_groups(results: Results, state: State) -> dict[str, str]:
    """For each group of today, a marked group that one of its answers was in."""
    return {
        group_of(question, answer, results.updates): former
        for entry in results.entries
        for question, answer in answers_of(entry, results)
        if (former := marked_former_group(question.name, answer, state))
    }


def answers_of(entry: Entry, results: Results) -> Iterator[tuple[AskedQuestion, Answer]]:
    for position in entry.questions:
        question = results.questions[position]
        if question.name in entry.answers:
            yield question, entry.answers[question.name]
