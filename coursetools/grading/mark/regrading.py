"""Compare a run of `grade` with the last one into the same folder."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.owners.submissions import Submission
from coursetools.grading.mark.results import Entry, Move, page_of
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
