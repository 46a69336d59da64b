"""Compare a run of `grade` with the last one into the same folder."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.mark.decisions.actions import Changes, State
from coursetools.grading.mark.decisions.edits import commenting
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import group_of
from coursetools.grading.mark.judging.findings import Answer
from coursetools.grading.mark.owners.submissions import Submission
from coursetools.grading.mark.results import Entry, Move, Results, page_of
from coursetools.grading.people import is_same_name
from coursetools.grading.platforms import PLATFORMS

PointsByRow = dict[str, dict[str, float | None]]  # by row's page, then by question
_WORTH_KEEPING = ("mark", "commented", "total", "remark", "cell")


def points_of(rows: list[Row]) -> PointsByRow:
    """The points of each notebook that is still among the submissions."""
    return {
        row.page: {name: score.points for name, score in row.scores.items()}
        for row in rows
        if row.entry.answers and not row.entry.is_gone
    }


def worth_keeping(rows: list[Row]) -> list[Entry]:
    """The entries that have a notebook or a decision. To leave an absence ungraded is none."""
    return [
        row.entry
        for row in rows
        if row.entry.answers or any(key[0] in _WORTH_KEEPING for key in row.decided)
    ]


def with_known_labels(submissions: list[Submission], earlier: list[Entry]) -> list[Submission]:
    """The submissions, each under the label of its earlier row if its name is spelt anew."""
    labels = {submission.label for submission in submissions}
    vacant = {entry.number: entry for entry in earlier if entry.label not in labels}
    relabelled = []
    for submission in submissions:
        sender = submission.sender
        entry = vacant.get(sender.number) if sender.number else None
        if entry:
            is_blind = not (entry.name and sender.name)
            is_persons_number = PLATFORMS[sender.platform].numbers_are_people
            if is_blind or is_persons_number or is_same_name(entry.name, sender.name):
                submission = replace(submission, label=vacant.pop(sender.number).label)
        relabelled.append(submission)
    return relabelled


def require_same_class(before: PointsByRow, submissions: list[Submission], out: Path) -> None:
    """Between two groups, a namesake would be taken for the same student with a new notebook."""
    pages = {page_of(submission.label) for submission in submissions}
    gone, newcomers = before.keys() - pages, pages - before.keys()
    most_are_gone = 2 * len(gone) > len(before)
    half_are_replaced = gone and newcomers and 2 * len(gone) == len(before)
    if most_are_gone or half_are_replaced:
        sizes = {"gone": len(gone), "before": len(before)}
        raise ValueError(text("grading.other_class", folder=out, **sizes))


def with_earlier_versions(entries: list[Entry], earlier: list[Entry]) -> list[Entry]:
    """The entries, where an answer that has changed keeps its former text, for the desk to show."""
    former = {entry.page: entry.answers for entry in earlier}

    def remembering(answer: Answer, old: Answer | None) -> Answer:
        if old is None:
            return answer
        versions = old.earlier | {old.fingerprint: old.text}
        versions.pop(answer.fingerprint, None)
        return replace(answer, earlier=versions)

    updated = []
    for entry in entries:
        old = former.get(entry.page, {})
        answers = {name: remembering(new, old.get(name)) for name, new in entry.answers.items()}
        updated.append(replace(entry, answers=answers))
    return updated


def group_names(earlier: Results, results: Results) -> dict[str, str]:
    """The journal's name for each group that a corrected key has touched, by the grader's name.

    The grader names a group after its diagnosis. If that changes, the group keeps its name in the
    journal, and so its mark. Answers that now get its former diagnosis are another group.
    """
    names = dict(earlier.group_names)
    if results.updates == earlier.updates:
        return names
    was, now = _groups(earlier), _groups(results)
    went_to, came_from = defaultdict(set), defaultdict(set)
    for answer in was.keys() & now.keys():
        went_to[was[answer]].add(now[answer])
        came_from[now[answer]].add(was[answer])
    emptied = [old for old in sorted(set(was.values())) if old and old not in went_to[old]]
    names |= {old: f"{old}/{results.updates}" for old in emptied}
    for old in emptied:
        for new in went_to[old]:
            if new and went_to[old] == {new} and came_from[new] == {old}:
                names[new] = earlier.group_names.get(old, old)
    return names


def _groups(results: Results) -> dict[tuple[str, str, str], str]:
    """The grader's name for each answer's group, by the answer's row, question and fingerprint."""
    groups = {}
    for entry in results.entries:
        for question in (results.questions[position] for position in entry.questions):
            if answer := entry.answers.get(question.name):
                groups[entry.page, question.name, answer.fingerprint] = group_of(question, answer)
    return groups


def kept_from_their_group(before: list[Row], after: list[Row], state: State) -> Changes:
    """A copy of the group's mark and comments, for each unchanged answer that leaves it."""
    changes: Changes = {}
    new_rows = {row.page: row for row in after}
    for row in before:
        for name, old in row.scores.items():
            new = new_rows[row.page].scores[name] if row.page in new_rows else old
            has_left = new.fingerprint == old.fingerprint and new.group != old.group
            if has_left and old.follows_group and not old.rivals:
                copy = old.saved and replace(old.saved, copy_of=old.group).stored()
                changes |= {("mark", row.page, name): copy} | commenting(row, old, old.comments)
    return state.only_new(changes)


def moves(before: PointsByRow, rows: list[Row]) -> list[Move]:
    """Each way in which a mark has moved, with the rows concerned."""
    moved = defaultdict(list)
    for name in rows[0].scores:
        for row in rows:
            score = row.scores[name]
            old = before[row.page].get(name) if row.page in before else score.points
            if old != score.points:
                moved[name, old, score.points].append(row.label)
    return [Move(name, old, new, labels) for (name, old, new), labels in moved.items()]
