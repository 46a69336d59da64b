"""Compare a run with the last one into the same folder."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from coursekit.common.language import number, text
from coursetools.grading.mark.book import Book
from coursetools.grading.mark.recovery import Points, computed_in_format_1
from coursetools.grading.mark.rows import SEEN, TOTAL, Row
from coursetools.grading.mark.submissions import Submission
from coursetools.grading.release.roster import could_be


def last_computed(book: Book) -> dict[str, Points]:
    """The automatic marks of each notebook that the last run graded."""
    if not book.graded.entries:
        rows = computed_in_format_1(book.folder, book.graded.release)
        return {
            page: points
            for page, points in rows.items()
            if any(points[name] is not None for name in points.keys() - {TOTAL})
        }
    return {
        row.page: {name: score.computed for name, score in row.scores.items()}
        for row in book.rows()
        if row.entry.result.answers and not row.entry.is_gone
    }


def with_known_labels(found: list[Submission], book: Book) -> list[Submission]:
    """A participant keeps their row if their name is spelt anew, as when blind marking ends."""
    labels, marked = {submission.label for submission in found}, rows_with_marks(book)
    earlier = {
        entry.result.platform_id: entry.result.label
        for entry in book.graded.entries
        if entry.result.label not in labels and (entry.result.answers or entry.page in marked)
    }

    def relabelled(submission: Submission) -> Submission:
        number = submission.platform_id
        if number is None or number not in earlier or submission.members:
            return submission
        name = earlier[number].rpartition(" (")[0]
        is_same = submission.platform == "canvas" or could_be(submission.name, name)
        return replace(submission, label=earlier.pop(number)) if is_same else submission

    return list(map(relabelled, found))


def rows_with_marks(book: Book) -> set[str]:
    """To leave an absence ungraded is no mark."""
    typed = book.journal.kinds["mark"] | book.journal.kinds["cell"]
    return {page for (page, column), found in typed.items() if found and column != SEEN}


def require_same_class(before: dict[str, Points], pages: list[str], folder: Path) -> None:
    """Between two groups, a namesake would be taken for the same student with a new notebook."""
    gone, has_newcomers = before.keys() - pages, not before.keys() >= set(pages)
    if gone and 2 * len(gone) + has_newcomers > len(before):
        sizes = {"gone": len(gone), "before": len(before)}
        raise ValueError(text("grading.other_class", folder=folder, **sizes))


def changed_marks(before: dict[str, Points], rows: list[Row]) -> list[str]:
    """One line for those whose mark moved in the same way, unless the teacher's mark stands."""
    moved = defaultdict(list)
    for name in rows[0].scores if rows else ():
        for row in (row for row in rows if row.page in before):
            old, score = before[row.page].get(name), row.scores[name]
            if old != score.computed and not score.is_marked:
                moved[name, _shown(old), _shown(score.computed)].append(row.label)
    return [
        text("grading.change", question=name, old=old, new=new, students=", ".join(labels))
        for (name, old, new), labels in moved.items()
    ]


def _shown(points: float | None) -> str:
    return text("grading.no_mark") if points is None else number(points, "g")
