"""Read an edited copy of `grades.csv`, and refuse one that cannot be trusted."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.mark.decisions.revisions import RowRevision, outline, unpacked
from coursetools.grading.mark.notes import listed
from coursetools.grading.mark.results import page_of
from coursetools.grading.spreadsheets import OUR_COLUMNS, guarded, read_number, read_table

FORMAT = 3
GRADES = "grades.csv"
Cells = dict[str, str]  # by header


@dataclass(frozen=True)
class TypedRow:
    cells: Cells
    shown: RowRevision  # what the row held before the teacher typed in it

    @cached_property
    def page(self) -> str:
        return page_of(self.shown.label)

    @property
    def is_confirmed(self) -> bool:
        """Whether the teacher typed `ok` over another status."""
        is_ok = self.cells.get("status", "").casefold() == "ok"
        return is_ok and self.shown.outlines.get("status") != outline("ok")


def read_export(path: Path, book: GradeBook) -> list[TypedRow]:
    lines = read_cells(path, book)
    for cells in lines:
        version = read_number(cells["format_version"])
        if version not in (None, FORMAT):
            found = cells["format_version"]
            raise ValueError(text("checks.other_format", file=path, found=found, known=FORMAT))
    rows = [TypedRow(cells, _revision(cells, path, book)) for cells in lines]
    for row in rows:
        _require_our_text(row, path)
    return checked(rows, path)


def read_cells(path: Path, book: GradeBook) -> list[Cells]:
    """Each row's cells. Known headers are recognised in any letter case."""
    if path.suffix == ".zip":
        raise ValueError(text("importing.a_zip", file=path))
    table = read_table(path)
    typed = [header.strip() for header in table.headers]
    teachers = [header for _, header in book.journal.state.of_kind("cell")]
    ours = [*teachers, *OUR_COLUMNS, *book.results.columns]
    respelt = {header.casefold(): header for header in ours if header not in typed}
    headers = [respelt.get(header.casefold(), header) for header in typed]
    for position, header in enumerate(headers):
        if not header:
            raise ValueError(text("importing.unnamed_column", file=path))
        if header in headers[:position]:
            raise ValueError(text("importing.repeated_column", file=path, column=header))
    if lost := [header for header in ("student", "format_version") if header not in headers]:
        raise ValueError(text("importing.not_an_export", file=path, columns=", ".join(lost)))
    return [dict(zip(headers, map(str.strip, row), strict=True)) for row in table.rows]


def checked(rows: list[TypedRow], path: Path) -> list[TypedRow]:
    """The same rows, if each has its own name and none comes twice."""
    labels: set[str] = set()
    for row in rows:
        if not row.shown.label:
            start = [cell for cell in row.cells.values() if cell][:4]
            raise ValueError(text("importing.unnamed_row", file=path, start=start))
        if row.shown.label in labels:
            raise ValueError(text("importing.repeated_row", file=path, student=row.shown.label))
        labels.add(row.shown.label)
    misnamed = [
        f"{row.cells['student']!r} ≠ {row.shown.label!r}"
        for row in rows
        if not _is_its_name(row.cells["student"], row.shown.label, labels)
    ]
    if misnamed:
        raise ValueError(text("importing.other_names", file=path, rows=listed(misnamed)))
    return rows


def _revision(cells: Cells, path: Path, book: GradeBook) -> RowRevision:
    """A row that the teacher added has none, and so it showed nothing."""
    student, revision = cells["student"], unpacked(cells.get("revision", ""))
    if revision is None:
        is_from_a_run = any(entry.label == student for entry in book.results.entries)
        if is_from_a_run or cells.get("revision") or cells.get("feedback"):
            raise ValueError(text("importing.lost_revision", file=path, student=student))
        return RowRevision(student, release=book.results.release)
    if revision.release != book.results.release:
        raise ValueError(text("importing.other_release", file=path, folder=book.folder))
    return revision


def _is_its_name(cell: str, label: str, every_label: set[str]) -> bool:
    """Whether the cell is the label, as a spreadsheet gives it back: 007 as 7, and Ł as L or ?."""
    if _tidy(cell) in (_tidy(label), _tidy(guarded(label))):
        return True
    if read_number(label) is not None:
        return read_number(cell) == read_number(label)
    signs = (re.escape(sign) if sign.isascii() else f"({sign}|[?A-Za-z]{{1,2}})" for sign in label)
    return cell not in every_label and re.fullmatch("".join(signs), cell) is not None


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _require_our_text(row: TypedRow, path: Path) -> None:
    """A remark that was typed in a column of ours would be lost."""
    for column in ("status", "adjustments", "feedback"):
        cell = row.cells.get(column, "")
        if column == "feedback":
            is_ours = cell.endswith(row.page.rpartition("-")[2])
        else:
            is_ours = outline(cell) == row.shown.outlines.get(column)
        if cell and not is_ours and not (column == "status" and cell.casefold() == "ok"):
            where = {"file": path, "student": row.shown.label, "column": column}
            raise ValueError(text("importing.not_your_column", value=cell, **where))
