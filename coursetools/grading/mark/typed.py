"""Read what the teacher typed in `grades.csv`: the cells that their window did not show."""

import math
import re
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from coursekit.common.language import text
from coursetools.grading.mark.gradebook import FORMAT, GRADES, LATE_COLUMN, OURS, VERSION, Revision
from coursetools.grading.mark.graded import Graded, page_of
from coursetools.grading.mark.journal import Changes, Journal
from coursetools.grading.mark.recovery import Recovery
from coursetools.grading.mark.rows import TOTAL, Mark, Row, confirming, removal
from coursetools.grading.spreadsheets import read_number, read_rows

_REVISION = re.compile(r"rev(\d{1,9})-([0-9a-f]{12})")
_NOT_TYPED_IN = (
    "student",
    "max",
    "members",
    LATE_COLUMN,
    "roster_id",
    "feedback",
    "revision",
    VERSION,
)
Cells = dict[str, str]


@dataclass(frozen=True)
class _Line:
    cells: Cells
    shown: Revision


@dataclass
class Typing:
    """One reading of the file. It changes nothing: `changes` is for the journal."""

    folder: Path
    graded: Graded
    journal: Journal
    rows: list[Row]
    changes: Changes = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)

    def read(self) -> "Typing":
        self.path, self.edition = self.folder / GRADES, 0
        self.by_page = {row.page: row for row in self.rows}
        self.recovery = Recovery(self.folder, self.graded, self.rows)
        lines: dict[str, _Line] = {}
        for cells in self._table():
            shown = self._shown(cells)
            if shown.page in lines:
                raise self._fault("repeated_row", cells)
            lines[shown.page] = _Line(cells, shown)
        for page, columns in self._new_typing(lines).items():
            self._apply(lines[page], columns)
        for row in self.rows:
            was_in_window = (self.journal.get("since", row.page) or math.inf) <= self.edition
            if row.entry.is_gone and row.page not in lines and was_in_window:
                self.changes |= removal(row, self.journal)
        return self

    def _table(self) -> list[Cells]:
        found, lines = read_rows(self.path)
        ours = [*OURS, VERSION, *self.graded.columns]
        headers = [header.strip() for header in found]
        respelt = {name.casefold(): name for name in ours if name not in headers}
        headers = [respelt.get(header.casefold(), header) for header in headers]
        for position, header in enumerate(headers):
            if not header or header in headers[:position]:
                fault = "repeated_column" if header else "unnamed_column"
                raise ValueError(text(f"grading.{fault}", file=self.path, column=header))
        needed = ["student", VERSION, *self.graded.columns]
        versions = set()
        if VERSION in headers:
            versions = {read_number(line[headers.index(VERSION)]) for line in lines} - {None}
        if other := versions - {1, FORMAT}:
            version = f"{other.pop():g}"
            raise ValueError(
                text("checks.other_format", file=self.path, found=version, known=FORMAT)
            )
        if versions == {1}:  # in format 1, these names were free
            headers = [f"{h} (2)" if h in ("revision", "members") else h for h in headers]
        elif versions:
            needed.append("revision")
        if missing := [name for name in needed if name not in headers]:
            columns = ", ".join(missing)
            raise ValueError(text("grading.other_gradebook", file=self.path, columns=columns))
        return [dict(zip(headers, map(str.strip, line), strict=True)) for line in lines]

    def _shown(self, cells: Cells) -> Revision:
        """What this row held when it was written."""
        if not cells.get("revision") and not cells.get("feedback"):  # the teacher's own row
            if not cells["student"]:
                raise self._fault("unnamed_row", cells)
            if read_number(cells[VERSION]) != 1:
                return Revision(page_of(cells["student"]), {}, {}, [], [])
        if found := _REVISION.fullmatch(cells.get("revision", "").lower()):
            self.edition, name = max(self.edition, int(found[1])), found[2]
        elif read_number(cells[VERSION]) == FORMAT or cells.get("revision"):
            raise self._fault("lost_revision", cells)
        else:
            name = self.recovery.page(cells)
        if stored := self.journal.get("revision", name):
            return Revision(**stored)
        shown = self.recovery.revision(cells)
        self.changes["revision", name] = vars(shown)
        return shown

    def _new_typing(self, lines: dict[str, _Line]) -> dict[str, dict[str, str | None]]:
        """By row and column. What an earlier save of this window brought is not new."""
        differing = {
            (page, column): line.cells.get(column)
            for page, line in lines.items()
            for column in {**line.shown.cells, **line.cells}
            if self._differs(line, column)
        }
        record = self.journal.get("read", str(self.edition)) or {"seen": [], "last": []}
        seen = {(page, column): cell for page, column, cell in record["seen"]}
        last = [(page, column) for page, column in record["last"]]
        new = {at: cell for at, cell in differing.items() if at not in seen or seen[at] != cell}
        # A cell that is back as it was written: the teacher's doing, or another window's save?
        is_same_window = any(seen[at] and seen[at] == differing.get(at) for at in last)
        for page, column in (at for at in last if at not in differing and at[0] in lines):
            line = lines[page]
            is_computed = column in line.shown.judged and column not in line.shown.marked
            if is_same_window and column != "status":
                new[page, column] = "" if is_computed else line.cells.get(column)
                del seen[page, column]
            elif seen[page, column] and column != "status":
                place = {"student": line.cells["student"], "column": column}
                self.notices.append(text("grading.kept", value=seen[page, column], **place))
        if differing or last:
            listed = [[*at, cell] for at, cell in (seen | differing).items()]
            self.changes["read", str(self.edition)] = {
                "seen": listed,
                "last": [list(at) for at in differing],
            }
        by_row: dict[str, dict[str, str | None]] = {}
        for (page, column), cell in new.items():
            by_row.setdefault(page, {})[column] = cell
        return by_row

    def _differs(self, line: _Line, column: str) -> bool:
        cell, shown = line.cells.get(column), line.shown.cells.get(column)
        if (
            column in ("status", "feedback", "members")
            and cell
            and not _survived(cell, shown or "")
        ):
            if column == "status" and cell.casefold() == "ok":
                return True
            raise self._fault("not_your_column", line.cells, column=column, value=cell)
        if column in _NOT_TYPED_IN or column == "status":
            return False
        if column == TOTAL or column in self.graded.columns:
            return cell is not None and cell != (shown or "") and not _equal(cell, shown)
        return cell != shown

    def _apply(self, line: _Line, typed: dict[str, str | None]) -> None:
        page, shown = line.shown.page, line.shown
        row = self.by_page.get(page)
        for column, cell in typed.items():
            if column == TOTAL or column in self.graded.columns:
                self.changes["mark", page, column] = self._mark(line, column, cell or "", typed)
            elif column != "status":
                is_new_blank = cell == "" and column not in shown.cells
                kept = self.journal.get("cell", page, column) if is_new_blank else None
                self.changes["cell", page, column] = kept or cell
        seen = self._seen(shown, TOTAL)
        if "status" in typed or self.changes.get(("mark", page, TOTAL)):
            doubts = [f"status:{word}" for word in shown.doubts]
            self.changes |= confirming(page, seen, doubts, self.journal)
        if "status" in typed and TOTAL not in typed and row and TOTAL in row.marks:
            self.changes |= confirming(page, seen, [TOTAL], self.journal)
        for name, score in row.scores.items() if row and "status" in typed else ():
            if score.is_overtaken and name not in typed and name in shown.judged:
                self.changes |= confirming(page, self._seen(shown, name), [name], self.journal)
        if row is None and any(typed.values()):
            self.changes |= {("added", page): line.cells["student"], ("removed", page): None}

    def _seen(self, shown: Revision, column: str) -> Mark:
        """What a mark typed in this window is about."""
        limit = self.graded.max_points if column == TOTAL else self.graded.columns[column].points
        return Mark(shown.judged.get(column, ""), out_of=limit, over=shown.automatic.get(column))

    def _mark(self, line: _Line, column: str, cell: str, typed: dict[str, Any]) -> Any:
        seen = self._seen(line.shown, column)
        judged, limit = seen.judged, seen.out_of or 0
        saved = self.journal.get("mark", line.shown.page, column)
        comments = saved["comments"] if saved and saved["judged"] == judged else []
        if not cell or (column == TOTAL and self._is_the_sum(line, typed)):
            return Mark(judged, comments=comments, alone=True).stored() if comments else None
        points = read_number(cell)
        if points is None or points > limit + 1e-3:
            raise self._fault("bad_mark", line.cells, column=column, value=cell, limit=limit)
        return replace(seen, points=points, comments=comments, alone=True).stored()

    def _is_the_sum(self, line: _Line, typed: dict[str, Any]) -> bool:
        """A total that was brought up to date, by hand or by a formula, overrules nothing."""
        counted = [
            name for name, question in self.graded.columns.items() if not question.is_dropped
        ]
        marks = [read_number(line.cells[name]) for name in counted]
        earned = min(sum(filter(None, marks)), self.graded.max_points)
        is_running_sum = any(name in typed for name in counted)
        follows_marks = None not in marks or (is_running_sum and "revision" in line.cells)
        return follows_marks and _equal(line.cells[TOTAL], str(earned))

    def _fault(self, name: str, cells: Cells, **values: Any) -> ValueError:
        start = [cell for cell in cells.values() if cell][:4]
        known = {"file": self.path, "student": cells["student"], "start": start}
        return ValueError(text(f"grading.{name}", **known, **values))


def _equal(cell: str, other: str | None) -> bool:
    first, second = read_number(cell), read_number(other or "")
    # A spreadsheet may save only the two decimals that it shows.
    return first is not None and second is not None and math.isclose(first, second, abs_tol=6e-3)


def _survived(cell: str, shown: str) -> bool:
    """Whether it is our text, of which a spreadsheet may have changed the accents and the signs."""
    pattern = re.sub(r"[^a-z0-9]+", "*", shown.lower())
    return fnmatchcase(cell.lower().strip(" '"), pattern)
