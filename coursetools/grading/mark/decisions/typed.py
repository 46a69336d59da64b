"""Turn what was typed in a spreadsheet into one action. Nothing is saved here.

A cell counts if it differs from what its row showed. The journal keeps a receipt for it, so that
a file can be saved and imported again and again:

    the row showed     the file holds     the import
    (empty)            1.5                gives 1.5
    (empty)            1.5, again         does nothing, even if the desk has since given 2
    (empty)            1                  replaces this file's 1.5, and would dispute the desk's 2
    (empty)            (empty) again      takes the 1 back, if the file is surely the same one
"""

from dataclasses import astuple, replace
from functools import cached_property
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.digests import digest
from coursetools.grading.mark.decisions import edits
from coursetools.grading.mark.decisions.actions import Action, Changes, Key, State
from coursetools.grading.mark.decisions.assembly import make_rows
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.mark.decisions.marks import Mark, Penalty, SetTotal
from coursetools.grading.mark.decisions.revisions import ShownScore
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.spreadsheet import Cells, TypedRow
from coursetools.grading.mark.decisions.totals import Total
from coursetools.grading.spreadsheets import OUR_COLUMNS, is_same_number, read_number


class Typing:
    """What one spreadsheet would change in a grade book."""

    def __init__(self, rows: list[TypedRow], path: Path, book: GradeBook) -> None:
        self.rows, self.path, self.book = rows, path, book
        self.state, self.columns = book.journal.state, book.results.columns
        self.file = digest([str(path.resolve()), book.journal.author])
        # With the journal gone, the marks that an export shows are all that is left of it.
        self.is_recovery = not book.journal.files()
        self.revision_ids = {row.page: digest(astuple(row.shown)) for row in rows}

    def action(self) -> Action | None:
        """The action, or None if the spreadsheet changes nothing.

        It replaces only the decisions that its rows showed, and this file's earlier imports. A
        mark that somebody has changed since the export is therefore disputed, not overwritten.
        """
        typing = [(row, cells) for row in self.rows if (cells := self._new_cells(row))]
        changes = self.state.only_new(self._changes(typing)) if typing else {}
        if not changes:
            return None
        receipts: Changes = {
            self._receipt(row, column): row.cells[column]
            for row, cells in typing
            for column in cells
        }
        shown_ids = {key for row, _ in typing for key in row.shown.action_ids}
        replaces = self.state.with_those_replaced(shown_ids | self.state.ids_on(receipts))
        return self.book.journal.new_action(changes=changes | receipts, replaces=sorted(replaces))

    def kept(self) -> list[tuple[str, str, str]]:
        """The student, column and value of each earlier import that the file lacks, yet stays."""
        if self._is_the_same_file:
            return []
        return [
            (row.shown.label, column, self.state.get(*self._receipt(row, column)))
            for row in self.rows
            for column in row.cells
            if self._is_put_back(row, column)
        ]

    # Which cells count

    def _new_cells(self, row: TypedRow) -> Cells:
        """By column. An empty cell takes a decision back."""
        new = {}
        for column, cell in row.cells.items():
            if self._differs(row, column):
                if (self.revision_ids[row.page], column, cell) not in self._imported:
                    new[column] = cell
            elif self._is_put_back(row, column) and self._is_the_same_file:
                new[column] = cell if self._showed_a_decision(row, column) else ""
        return new

    def _differs(self, row: TypedRow, column: str) -> bool:
        cell = row.cells[column]
        if column == "status":
            return row.is_confirmed
        if self.is_recovery and self._showed_a_decision(row, column):
            return True
        if column == "total":
            return not is_same_number(self._number(row, column), row.shown.total)
        if column in self.columns:
            return not is_same_number(self._number(row, column), _shown(row, column).points)
        if column in OUR_COLUMNS:
            return False
        return digest(cell) != row.shown.own_cells.get(column, digest(""))

    def _showed_a_decision(self, row: TypedRow, column: str) -> bool:
        if column == "total":
            return row.shown.has_set_total or (self.is_recovery and row.shown.penalty > 0)
        return _shown(row, column).is_marked or column in row.shown.own_cells

    def _is_put_back(self, row: TypedRow, column: str) -> bool:
        """Whether this file once brought something here, and now holds what the row showed."""
        brought = self.state.get(*self._receipt(row, column))
        if column == "status" or brought in (None, row.cells[column]):
            return False
        return not self._differs(row, column)

    @cached_property
    def _is_the_same_file(self) -> bool:
        """Whether it still holds some of its earlier typing. Another copy may have its name."""
        return any(
            self.state.get(*self._receipt(row, column)) == cell and self._differs(row, column)
            for row in self.rows
            for column, cell in row.cells.items()
        )

    def _receipt(self, row: TypedRow, column: str) -> Key:
        return "typed", self.revision_ids[row.page], column, self.file

    @cached_property
    def _imported(self) -> set[tuple[str, str, str]]:
        """The revision, column and cell of every receipt, from any file."""
        receipts = self.state.of_kind("typed").items()
        return {(revision, column, cell) for (revision, column, _), cell in receipts}

    def _number(self, row: TypedRow, column: str) -> float | None:
        """The points in a cell, or None if it is empty."""
        cell, points = row.cells[column], read_number(row.cells[column])
        if column == "total":
            limit, shown = self.book.results.max_points, row.shown.total
        else:
            limit, shown = self.columns[column].points, None
        is_too_high = points and points > limit + 1e-3 and not is_same_number(points, shown)
        if (cell and points is None) or is_too_high:
            where = {"file": self.path, "student": row.shown.label, "column": column}
            raise ValueError(text("importing.bad_mark", value=cell, limit=limit, **where))
        return points

    # What they change

    def _changes(self, typing: list[tuple[TypedRow, Cells]]) -> Changes:
        """The marks first, because a total is about the answers with their new marks."""
        changes: Changes = {}
        rows = {row.page: row for row in self.book.rows()}
        for typed, cells in typing:
            changes |= self._marks(typed, cells, rows.get(typed.page))
        trial = self.book.journal.replacing(changes)
        after = make_rows(self.book.results, State([*self.state.actions.values(), trial]))
        rows = {row.page: row for row in after}
        for typed, cells in typing:
            row = rows.get(typed.page)
            if row and "status" in cells and _is_as_shown(typed, cells, row):
                changes |= _confirming_all(row)
            if row and "total" in cells:
                changes |= _total(typed, cells, row)
        return changes

    def _marks(self, typed: TypedRow, cells: Cells, row: Row | None) -> Changes:
        """The changes to single answers, and to the teacher's own columns."""
        page = typed.page
        changes: Changes = {}
        if row is None and any(cells.values()):
            changes |= {("added", page): typed.shown.label, ("removed", page): None}
        for column, cell in cells.items():
            if column in self.columns:
                changes |= _marking(typed, column, read_number(cell), row)
            elif column not in OUR_COLUMNS:
                changes["cell", page, column] = cell or None
        return changes


def _shown(row: TypedRow, column: str) -> ShownScore:
    return row.shown.scores.get(column, ShownScore())


def _marking(typed: TypedRow, column: str, points: float | None, row: Row | None) -> Changes:
    """A mark on the answer that the row showed. That answer keeps its comments."""
    seen, score = _shown(typed, column), row.scores[column] if row else None
    is_apart = points is not None or bool(score and score.group_mark)
    mark = Mark(seen.fingerprint, seen.out_of, seen.automatic, points, is_apart=is_apart)
    changes: Changes = {("mark", typed.page, column): mark.stored()}
    if row and score:  # those of its group become its own
        changes |= edits.commenting(row, score, score.comments)
    return changes


def _points_in_the_file(typed: TypedRow, row: Row) -> dict[str, float | None]:
    """What the teacher saw in the column of each question that counts."""
    return {
        name: read_number(typed.cells[name]) if name in typed.cells else shown.points
        for name, shown in typed.shown.scores.items()
        if not row.scores[name].question.is_dropped
    }


def _is_as_shown(typed: TypedRow, cells: Cells, row: Row) -> bool:
    """Whether the work, its points, its penalty and its doubts are those that the teacher saw."""
    shown, asked = typed.shown, {note.kind for note in row.to_decide}
    has_new_doubt = not asked <= {*shown.to_decide, "changed_total"}
    has_other_points = any(
        name not in cells and not is_same_number(points, row.scores[name].points)
        for name, points in _points_in_the_file(typed, row).items()
    )
    penalty = replace(row.penalty or Penalty(0, ""), work=row.entry.fingerprint)
    is_same_submission = _shown_penalty(typed) == penalty
    return is_same_submission and not (has_new_doubt or has_other_points)


def _shown_penalty(typed: TypedRow) -> Penalty:
    shown = typed.shown
    return Penalty(0 if shown.percent else shown.penalty, shown.work, shown.percent)


def _confirming_all(row: Row) -> Changes:
    """What `ok` does: it confirms the submission, and each mark that a new key has overtaken."""
    changes = edits.confirming(row)
    for score in row.scores.values():
        if score.is_overtaken:
            changes |= edits.marking(row, score, edits.kept_mark(score))
    return changes


def _total(typed: TypedRow, cells: Cells, row: Row) -> Changes:
    shown, total = typed.shown, read_number(cells["total"])
    if total is None:
        return {("total", row.page): None}
    points = _points_in_the_file(typed, row)
    earned = Total(sum(filter(None, points.values())), row.max_points).earned
    has_new_marks = any(cells.get(name) for name in points)
    if has_new_marks and not shown.has_set_total and is_same_number(total, earned):
        return {}  # it was only brought up to date, by hand or by a formula
    if _is_as_shown(typed, cells, row):
        return edits.setting_total(row, total)
    # It is stored with what the row showed, so it is asked about again if the answers differ.
    before = _shown_penalty(typed).total_before(total) if shown.percent < 100 else total
    earlier = SetTotal(round(before, 4), shown.work, shown.has_work, earned, row.max_points)
    return {("total", row.page): vars(earlier)}
