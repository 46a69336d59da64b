"""Work out what a row of `grades.csv` was written from, where the journal does not say.

That is so in a grade book of format 1, whose computed values stood in `.progress/computed.json`,
and in any grade book whose record was lost. A cell that may or may not be the teacher's becomes a
mark about no known answer: it is kept, and shown to them again.
"""

import json
import re
from dataclasses import dataclass, replace
from functools import cached_property
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from coursekit.common.language import text
from coursetools.grading.mark.gradebook import Revision, revision_of, shown
from coursetools.grading.mark.graded import Graded, page_of
from coursetools.grading.mark.rows import TOTAL, Row
from coursetools.grading.spreadsheets import read_number

COMPUTED = Path(".progress", "computed.json")
Points = dict[str, float | None]
_UNKNOWN = "?"
_AROUND = "r R f sheet check pt point points"


def computed_in_format_1(folder: Path, release: str) -> dict[str, Points]:
    """By row and column. The total includes the marks that were typed before that run."""
    if not (folder / COMPUTED).exists():
        return {}
    record = json.loads((folder / COMPUTED).read_bytes())
    if record["release"] != release:
        raise ValueError(text("grading.other_results", folder=folder))
    return record["rows"]


@dataclass(frozen=True)
class Recovery:
    folder: Path
    graded: Graded
    rows: list[Row]

    def page(self, cells: dict[str, str]) -> str:
        """A spreadsheet may turn "Ł" into "?", but not the digits that end a page's name."""
        page = cells.get("feedback", "")
        page = self._by_ending.get(page.rpartition("-")[2], page)
        is_page = re.fullmatch(r"feedback/[\w()]*-[0-9a-f]{8}\.html", page)
        return page if is_page else page_of(cells["student"])

    def revision(self, cells: dict[str, str]) -> Revision:
        page = self.page(cells)
        ours = {name: cells.get(name, "") for name in ("status", "feedback", "members")}
        row = self._by_page.get(page)
        today = revision_of(row, {}) if row else Revision(page, {}, {}, [], [])
        computed = self._computed.get(page) if read_number(cells["format_version"]) == 1 else None
        if computed is None:
            values, unsure = self._from_status(cells, row)
        else:
            values, unsure = computed, []
        unsure += self._replaced(computed, row)
        return replace(
            today,
            cells=ours | {name: shown(points) for name, points in values.items()},
            judged=today.judged | dict.fromkeys(unsure, _UNKNOWN),
            marked=[],
        )

    def _replaced(self, computed: Points | None, row: Row | None) -> list[str]:
        """The columns whose answer is no longer the one that the teacher had before them."""
        if row is None or not row.entry.result.answers:
            return []
        if computed and all(
            computed.get(name) is None for name in row.scores
        ):  # there was no notebook
            return [*row.scores, TOTAL]
        replaced = []
        for name, score in row.scores.items():
            parts = score.answer.parts if score.answer else []
            then = self._written.get((row.page, name), set())
            # Format 1 showed whole cells: with the statement around an answer, or its code.
            around = f"{score.question.title} {score.question.statement} {name} {_AROUND}"
            missing = then - _words(" ".join([around, *(part.text for part in parts)]))
            if any(not word.isdecimal() for word in missing):
                replaced.append(name)
        return replaced + [TOTAL] * bool(replaced)

    def _from_status(self, cells: dict[str, str], row: Row | None) -> tuple[Points, list[str]]:
        """The status lists the computed marks that were typed over, up to the last run."""
        edited = re.search(r"edited: ([^.|]*)", cells.get("status", ""))
        typed = set(re.findall(r"\w+", edited[1] if edited else ""))
        values: Points = {}
        unsure = []
        for name, question in self.graded.columns.items():
            fresh = row.scores[name].computed if row else None
            values[name] = None if name in typed else fresh
            if name not in typed and fresh is not None and not question.is_written:
                unsure.append(name)
        # A total that nobody typed is the sum of the marks, with or without the newest.
        marks = {name: read_number(cells[name]) or 0 for name in values}
        automatic = sum(marks[name] for name in marks if not self.graded.columns[name].is_written)
        total = read_number(cells.get(TOTAL, ""))
        sums = (automatic, min(sum(marks.values()), self.graded.max_points))
        if any(marks.values()) or (row and row.entry.result.answers):
            is_sum = total is not None and any(abs(total - found) < 6e-3 for found in sums)
            values[TOTAL] = total if is_sum and TOTAL not in typed else None
            unsure += [TOTAL] * (TOTAL not in typed)
        return values, unsure

    @cached_property
    def _computed(self) -> dict[str, Points]:
        return computed_in_format_1(self.folder, self.graded.release)

    @cached_property
    def _by_page(self) -> dict[str, Row]:
        return {row.page: row for row in self.rows}

    @cached_property
    def _by_ending(self) -> dict[str, str]:
        return {page.rpartition("-")[2]: page for page in (*self._computed, *self._by_page)}

    @cached_property
    def _written(self) -> dict[tuple[str, str], set[str]]:
        """The words of each answer in format 1's `written.html`, formulas apart."""
        path = self.folder / "written.html"
        page = path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
        _, *sections = re.split(r"<h2>[^<]* · <code>(\w+)</code></h2>", page)
        answer = re.compile(r'<h3><a href="([^"]*)">.*?</h3><pre>(.*?)</pre>', re.DOTALL)
        return {
            (unquote(link), name): _words(unescape(re.sub(r"(?s)<math.*?</math>|<.*?>", " ", html)))
            for name, section in zip(sections[::2], sections[1::2], strict=True)
            for link, html in answer.findall(section)
        }


def _words(prose: str) -> set[str]:
    # What follows a backslash may be an escape that was read since, and a picture's tag is gone.
    return set(re.findall(r"\w+", re.sub(r"\\\w+|!\[[^\]]*\]\([^)]*\)|<img[^>]*>", " ", prose)))
