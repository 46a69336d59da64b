"""Turn what was typed in a spreadsheet into one action. Nothing is saved here."""

from dataclasses import astuple, replace
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.digests import digest
from coursetools.grading.mark.decisions import edits
from coursetools.grading.mark.decisions.actions import Action, Changes, State
from coursetools.grading.mark.decisions.assembly import make_rows
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.mark.decisions.marks import Mark, SetTotal
from coursetools.grading.mark.decisions.revisions import RowRevision, ShownScore
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.spreadsheet import Cells, TypedRow
from coursetools.grading.mark.results import page_of
from coursetools.grading.spreadsheets import OUR_COLUMNS, is_same_number, read_number


def action_from(rows: list[TypedRow], path: Path, book: GradeBook) -> Action | None:
    """The action that the typed cells make, or None if they change nothing.

    It replaces only the decisions that its rows showed, and this file's earlier imports. A mark
    that somebody has changed since the export is therefore disputed, not overwritten.
    """
    return _Import(path, book).action(rows)


class _Import:
    def __init__(self, path: Path, book: GradeBook) -> None:
        self.path, self.book, self.state = path, book, book.journal.state
        self.columns = book.results.columns
        self.file = digest([str(path.resolve()), book.journal.author])
        self.has_journal = bool(book.journal.files())
        self.imported = {(*key[:2], cell) for key, cell in self.state.of_kind("typed").items()}

    def action(self, rows: list[TypedRow]) -> Action | None:
        typing = [(row, cells) for row in rows if (cells := self._new_cells(row))]
        known = {row.page: row for row in self.book.rows()}
        changes: Changes = {}
        for row, cells in typing:
            changes |= self._marks(row.shown, cells, known.get(page_of(row.shown.label)))
        # A total is about the answers with their new marks.
        marked = {row.page: row for row in self._rows_after(changes)} if typing else {}
        for row, cells in typing:
            if page_of(row.shown.label) in marked:
                changes |= self._whole(row, cells, marked[page_of(row.shown.label)])
        changes = self.state.only_new(changes)
        if not changes:
            return None
        receipts: Changes = {
            ("typed", _id_of(row.shown), column, self.file): cell
            for row, cells in typing
            for column, cell in cells.items()
        }
        seen = {key for row, _ in typing for key in row.shown.action_ids}
        seen |= self.state.ids_on(receipts)
        known_actions = (self.state.actions[key] for key in seen if key in self.state.actions)
        replaces = seen.union(*(action.replaces for action in known_actions))
        return self.book.journal.new_action(changes=changes | receipts, replaces=sorted(replaces))

    def _rows_after(self, changes: Changes) -> list[Row]:
        trial = self.book.journal.new_action(
            changes=changes, replaces=list(self.state.ids_on(changes))
        )
        return make_rows(self.book.results, State([*self.state.actions.values(), trial]))

    def _new_cells(self, row: TypedRow) -> Cells:
        """Those that differ from what the row showed, and have not been imported before."""
        typed = {column: cell for column, cell in row.cells.items() if self._differs(row, column)}
        return {
            column: cell
            for column, cell in typed.items()
            if (_id_of(row.shown), column, cell) not in self.imported
        }

    def _differs(self, row: TypedRow, column: str) -> bool:
        cell, shown = row.cells[column], row.shown
        if column == "status":
            return row.is_confirmed
        if column == "total":
            points, is_a_decision = shown.total, shown.is_adjusted
        elif column in self.columns:
            score = shown.scores.get(column, ShownScore())
            points, is_a_decision = score.points, score.is_marked
        elif column in OUR_COLUMNS:
            return False
        elif self.has_journal:
            return digest(cell) != shown.own_cells.get(column, digest(""))
        else:
            return bool(cell)
        if is_a_decision and not self.has_journal:  # the export is all that is left of it
            return True
        return not is_same_number(self._number(row, column), points)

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

    def _marks(self, shown: RowRevision, cells: Cells, row: Row | None) -> Changes:
        """The changes to single answers, and to the teacher's own columns."""
        page = page_of(shown.label)
        changes: Changes = {}
        if row is None and any(cells.values()):
            changes |= {("added", page): shown.label, ("removed", page): None}
        for column, cell in cells.items():
            if column in self.columns:
                seen = shown.scores.get(column, ShownScore())
                saved = row.scores[column].saved if row else None
                changes["mark", page, column] = _mark(seen, read_number(cell), saved).stored()
            elif column not in OUR_COLUMNS:
                changes["cell", page, column] = cell or None
        return changes

    def _whole(self, typed: TypedRow, cells: Cells, row: Row) -> Changes:
        """The changes to the submission as a whole: its total, and `ok` as its status."""
        shown = typed.shown
        changes: Changes = {}
        points = {
            name: read_number(typed.cells[name]) if name in typed.cells else score.points
            for name, score in shown.scores.items()
            if not self.columns[name].is_dropped
        }
        earned = min(sum(filter(None, points.values())), row.max_points)
        is_as_shown = (
            shown.work == row.entry.fingerprint
            and {note.kind for note in row.to_confirm} <= {*shown.to_confirm, "changed_total"}
            and all(
                name in cells or is_same_number(seen, row.scores[name].points)
                for name, seen in points.items()
            )
        )
        if "status" in cells and is_as_shown:
            changes |= edits.confirming(row)
            for score in row.scores.values():
                if score.is_overtaken:
                    changes |= edits.marking(row, score, edits.kept_mark(score))
        if "total" not in cells:
            return changes
        total = read_number(cells["total"])
        if total is None:
            return changes | {("total", row.page): None}
        has_new_marks = any(cells.get(name) for name in self.columns)
        if has_new_marks and not shown.is_adjusted and is_same_number(total, earned):
            return changes  # it was only brought up to date, by hand or by a formula
        if is_as_shown:
            return changes | edits.setting_total(row, total)
        # It is stored as a total for what the row showed, and so it will be asked about again.
        before_penalty = total + row.formula.penalty
        outdated = SetTotal(before_penalty, shown.work, shown.has_notebook, earned, row.max_points)
        return changes | {("total", row.page): vars(outdated)}


def _mark(seen: ShownScore, points: float | None, saved: Mark | None) -> Mark:
    """A mark on the answer that the row showed. It keeps the comments on that answer."""
    comments = saved.comments if saved and saved.judged == seen.fingerprint else []
    mark = Mark(seen.fingerprint, seen.out_of, seen.automatic, points, comments=comments)
    return replace(mark, is_apart=points is not None or bool(comments))


def _id_of(revision: RowRevision) -> str:
    return digest(astuple(revision))
