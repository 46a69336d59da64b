"""`grades.csv`. It is an export: what is typed in it counts only once it has been imported."""

from functools import lru_cache

from coursekit.common.language import language
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.mark.decisions.revisions import own_cells, packed, revision_of
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.spreadsheet import FORMAT, Cells
from coursetools.grading.report.wording import adjustment_lines, status_lines
from coursetools.grading.spreadsheets import csv_text

_IF_ANY_ROW_HAS_ONE = ("adjustments", "handed_in_late", "members")


def grades_csv(book: GradeBook) -> str:
    rows, results = book.rows(), book.results
    ours = [_cells(row, results.release, language()) for row in rows]
    unused = [header for header in _IF_ANY_ROW_HAS_ONE if not any(row[header] for row in ours)]
    if not results.has_roster:
        unused.append("roster_id")
    headers = [header for header in ours[0] if header not in unused] if ours else []
    headers += dict.fromkeys(header for _, header in book.journal.state.of_kind("cell"))
    table = [own_cells(row) | cells for row, cells in zip(rows, ours, strict=True)]
    return csv_text([headers, *([cells.get(header, "") for header in headers] for cells in table)])


@lru_cache(2048)  # after a mark at the desk, most rows are the same objects
def _cells(row: Row, release: str, lang: str) -> Cells:
    status, adjustments = " | ".join(status_lines(row)), " | ".join(adjustment_lines(row.formula))
    revision = revision_of(row, release, {"status": status, "adjustments": adjustments})
    return {
        "student": row.label,
        "total": _cell(row.total),
        "max": _cell(row.max_points),
        "status": status,
        **{name: _cell(score.points) for name, score in row.scores.items()},
        "adjustments": adjustments,
        "handed_in_late": row.entry.lateness or ("x" if row.entry.is_late else ""),
        "members": " + ".join(row.entry.members),
        "roster_id": " + ".join(row.entry.students),
        "feedback": row.page,
        "revision": packed(revision),
        "format_version": str(FORMAT),
    }


def _cell(points: float | None) -> str:
    return "" if points is None else f"{points:g}"
