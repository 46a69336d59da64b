"""`grades.csv` of formats 1 and 2, where typing counted without an import.

Format 2 pointed to a record of each row in the journal, and format 1 had a file of automatic marks.
Without these, a cell that may or may not be the teacher's is kept, and shown to them again.
"""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from coursekit.common.files import write_whole
from coursetools.grading.digests import digest
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.mark.decisions.revisions import (
    RowRevision,
    ShownScore,
    outline,
    revision_of,
)
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.spreadsheet import (
    GRADES,
    Cells,
    TypedRow,
    checked,
    read_cells,
)
from coursetools.grading.mark.decisions.typed import Typing
from coursetools.grading.migrations import KEPT
from coursetools.grading.migrations.old_grader import old_points
from coursetools.grading.migrations.old_journal import old_values
from coursetools.grading.report.pages import WRITTEN
from coursetools.grading.spreadsheets import OUR_COLUMNS, is_same_number, read_number

_UNKNOWN = "?"  # the fingerprint of no answer
_NOT_OURS_IN = {1: ("revision", "members", "adjustments"), 2: ("adjustments",)}
_AROUND_AN_ANSWER = "r R f sheet check pt point points"  # format 1 showed whole cells


def take_typing(book: GradeBook) -> None:
    """Once, take in what was typed in an old `grades.csv`, and move that file aside."""
    path, kept = book.folder / GRADES, book.folder / KEPT / GRADES
    is_due = kept.parent.exists() and path.exists() and not kept.exists()
    if not (is_due and book.results.entries):
        return
    with suppress(ValueError):  # the file then stays, and importing it will say what is wrong
        if rows := read_old_export(path, book):
            if action := Typing(rows, path, book).action():
                book.journal.add(action)
            write_whole(kept, path.read_bytes())
            path.unlink()


def read_old_export(path: Path, book: GradeBook) -> list[TypedRow] | None:
    """Its rows, or None if it is not of format 1 or 2."""
    lines = read_cells(path, book)
    versions = {read_number(cells["format_version"]) for cells in lines} - {None}
    if versions not in ({1}, {2}):
        return None
    version = 1 if versions == {1} else 2
    reader = _ExportReader(book, version)
    return checked([reader.row(_renamed(cells, version)) for cells in lines], path)


def _renamed(cells: Cells, version: int) -> Cells:
    """A column of the teacher's may have a name that has since become ours."""
    taken = _NOT_OURS_IN[version]
    return {f"{name} (2)" if name in taken else name: cell for name, cell in cells.items()}


class _ExportReader:
    def __init__(self, book: GradeBook, version: int) -> None:
        self.book, self.version, self.folder = book, version, book.folder
        # A spreadsheet may turn "Ł" into "?", but not the digits that end a page's name.
        self.rows = {_ending(row.page): row for row in book.rows()}
        self.records = old_values(self.folder, "revision")
        self.already_read = old_values(self.folder, "read")
        self.computed = {_ending(page): found for page, found in old_points(self.folder).items()}

    def row(self, cells: Cells) -> TypedRow:
        row = self.rows.get(_ending(cells.get("feedback", "")))
        edition, _, name = cells.get("revision", "").lower().removeprefix("rev").partition("-")
        if record := self.records.get((name,)):
            return self._recorded(cells, record, edition, row)
        if row is None:
            return TypedRow(cells, RowRevision(cells["student"]))
        shown = self._recovered(cells, row)
        return TypedRow(cells | {"status": ""} if self.version == 1 else cells, shown)

    def _recorded(
        self, cells: Cells, record: dict[str, Any], edition: str, row: Row | None
    ) -> TypedRow:
        read = self.already_read.get((edition,), {"seen": []})["seen"]
        shown = record["cells"] | {
            column: cell or "" for page, column, cell in read if page == record["page"]
        }
        columns, automatic = self.book.results.columns, record.get("automatic", {})
        scores = {
            name: ShownScore(
                read_number(shown[name]), record["judged"][name], q.points, automatic.get(name, 0)
            )
            for name, q in columns.items()
        }
        today = self._as_upgraded(row) if row else RowRevision(record["cells"]["student"])
        own = [header for header in shown if header not in (*OUR_COLUMNS, *columns)]
        revision = replace(
            today,
            scores=scores,
            total=read_number(shown["total"]),
            work=record["judged"]["total"],
            outlines={"status": outline(shown["status"].casefold())},
            own_cells={header: digest(shown[header]) for header in own},
        )
        return TypedRow(cells, revision)

    def _as_upgraded(self, row: Row) -> RowRevision:
        """Today's row, with none of the decisions made since the upgrade: the file lacks those."""
        actions = self.book.journal.state.actions.values()
        old_ids = [action.id for action in actions if not action.is_dated]
        return replace(revision_of(row, "", {}), action_ids=old_ids)

    def _recovered(self, cells: Cells, row: Row) -> RowRevision:
        """What the row must have shown before any typing, as far as can be told."""
        today, status = self._as_upgraded(row), cells.get("status", "")
        had_no_notebook = status.startswith("missing") and bool(row.entry.answers)
        computed = self.computed.get(_ending(row.page)) if self.version == 1 else None
        if computed:
            points, unsure = computed, set[str]()
        else:
            points, unsure = self._from_status(cells, row, had_no_notebook)
        replaced = {name for name in row.scores if self._is_another_text(row, name)}
        if had_no_notebook:
            replaced = set(row.scores)
        if replaced:
            unsure |= {*replaced, "total"}
        scores = {
            name: replace(
                shown,
                points=points.get(name),
                fingerprint=_UNKNOWN if name in unsure else shown.fingerprint,
                is_marked=False,
            )
            for name, shown in today.scores.items()
        }
        return replace(
            today,
            scores=scores,
            total=points["total"],
            has_set_total=False,
            work=_UNKNOWN if "total" in unsure else today.work,
            has_work=today.has_work and not had_no_notebook,
            outlines={"status": outline(status)},
            own_cells={},
        )

    def _from_status(
        self, cells: Cells, row: Row, had_no_notebook: bool
    ) -> tuple[dict[str, float | None], set[str]]:
        """The points before any typing, and the columns where a difference may not be typing.

        The status lists the columns that were typed over, up to the last run.
        """
        edited = re.search(r"edited: ([^.|]*)", cells.get("status", ""))
        typed = set(re.findall(r"\w+", edited[1] if edited else ""))
        points = {"total": self._untyped_total(cells, row, typed)}
        unsure = {"total"} if row.entry.answers else set()
        for name, score in row.scores.items():
            points[name] = None if name in typed or had_no_notebook else score.automatic
            if score.automatic is not None and not score.question.is_written:
                unsure.add(name)
        return points, unsure - typed

    def _untyped_total(self, cells: Cells, row: Row, known_typed: set[str]) -> float | None:
        """The cell's total if nobody typed it: it is then the sum, with or without the proofs."""
        marks = {name: read_number(cells.get(name, "")) or 0 for name in row.scores}
        automatic = [marks[name] for name in marks if not row.scores[name].question.is_written]
        sums = (sum(automatic), min(sum(marks.values()), row.max_points))
        total = read_number(cells.get("total", ""))
        is_a_sum = any(is_same_number(total, found) for found in sums)
        has_marks = row.entry.answers or any(marks.values())
        return total if is_a_sum and has_marks and "total" not in known_typed else None

    def _is_another_text(self, row: Row, name: str) -> bool:
        """Whether the written answer lacks words of the one that the teacher read."""
        score = row.scores[name]
        now = [score.question.title, score.question.statement, name, _AROUND_AN_ANSWER]
        now += [part.text for part in score.answer.parts] if score.answer else []
        lost = self._written.get((row.page, name), set()) - _words(" ".join(now))
        return bool(row.entry.answers) and any(not word.isdecimal() for word in lost)

    @cached_property
    def _written(self) -> dict[tuple[str, str], set[str]]:
        """The words of each answer in format 1's `written.html`, formulas apart."""
        path = self.folder / KEPT / WRITTEN
        page = path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
        _, *sections = re.split(r"<h2>[^<]* · <code>(\w+)</code></h2>", page)
        answer = re.compile(r'<h3><a href="([^"]*)">.*?</h3><pre>(.*?)</pre>', re.DOTALL)
        return {
            (unquote(link), name): _words(unescape(re.sub(r"(?s)<math.*?</math>|<.*?>", " ", html)))
            for name, section in zip(sections[::2], sections[1::2], strict=True)
            for link, html in answer.findall(section)
        }


def _ending(page: str) -> str:
    return page.rpartition("-")[2]


def _words(prose: str) -> set[str]:
    # What follows a backslash may be an escape that was read since, and a picture's tag is gone.
    return set(re.findall(r"\w+", re.sub(r"\\\w+|!\[[^\]]*\]\([^)]*\)|<img[^>]*>", " ", prose)))
