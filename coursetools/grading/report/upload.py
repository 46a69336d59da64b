"""What goes back to the platform: the final grades, and nothing else."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.mark.export import Export
from coursetools.grading.mark.rows import Row
from coursetools.grading.release.roster import could_be, labelled
from coursetools.grading.spreadsheets import csv_text

UPLOAD, FEEDBACK = "upload.csv", "feedback.zip"
# Moodle skips a student whose grade record is newer than this cell, as PHP's `strtotime` reads it.
# Its own "-" and French dates read as 1970, and any feedback file or earlier upload dates a record.
NEWER_THAN_ANY_RECORD = "2099-12-31 00:00"


@dataclass(frozen=True)
class Upload:
    export: Export
    rows: list[Row]
    max_points: float

    @cached_property
    def claims(self) -> dict[str, list[Row]]:
        """The final rows of each participant."""
        claims = defaultdict(list)
        for row in self.rows:
            for who in row.entry.recipients if row.is_final else ():
                claims[who].append(row)
        return claims

    @cached_property
    def chosen(self) -> dict[str, Row]:
        """In the platform's order. Canvas would lift an excuse to make room for a grade."""
        return {
            who: self.claims[who][0]
            for who, listed in self.export.participants.items()
            if len({row.total for row in self.claims.get(who, ())}) == 1 and not listed.is_excused
        }

    @property
    def maximum(self) -> float:
        return self.export.maximum or self.max_points

    def files(self, pages: Mapping[str, str]) -> dict[str, str | bytes]:
        """Both platforms apply every cell that they are given, so no other is written."""
        export = self.export
        dated = [NEWER_THAN_ANY_RECORD] * bool(export.date)
        lines = [[*export.identity, export.grade, *filter(None, [export.date])]]
        if export.platform == "canvas" and export.maximum:
            blanks = [""] * (len(export.identity) - 1)
            lines.append(["    Points Possible", *blanks, f"{export.maximum:g}"])
        for who, row in self.chosen.items():
            grade = round((row.total or 0) * self.maximum / (self.max_points or 1), 2)
            lines.append([*export.participants[who].cells, f"{min(grade, self.maximum):g}", *dated])
        files: dict[str, str | bytes] = {UPLOAD: csv_text(lines)}
        if export.platform == "moodle":
            files[FEEDBACK] = self._zip(pages)
        return files

    def report(self, folder: Path) -> list[str]:
        count = len(self.chosen)
        report = [text("grading.filled", file=folder / UPLOAD, count=count, maximum=self.maximum)]
        if self.export.platform == "moodle":
            report.append(text("grading.feedback_zipped", file=folder / FEEDBACK))
        if waiting := sum(not row.is_final for row in self.rows):
            report.append(text("grading.not_final", count=waiting))
        return report + self.left_to_the_teacher()

    def left_to_the_teacher(self) -> list[str]:
        """Who has a final grade, and may not get it from the upload."""
        listed = self.export.participants
        left_out = [who for who in self.claims if who not in self.chosen]
        names = {who: labelled(listed[who].name, who) for who in left_out}
        lists = {
            "not_in_worksheet": [
                r.label for r in self.rows if r.is_final and not r.entry.recipients
            ],
            "excused": [names[who] for who in left_out if listed[who].is_excused],
            "two_grades": [names[who] for who in left_out if not listed[who].is_excused],
            "perhaps_teams": [row.label for row in self.rows if self._is_canvas_group(row)],
        }
        return [
            text(f"grading.{name}", students=", ".join(found))
            for name, found in lists.items()
            if found
        ]

    def _is_canvas_group(self, row: Row) -> bool:
        who = row.entry.result.platform_id
        if self.export.platform != "canvas" or row.entry.members or who not in row.entry.recipients:
            return False
        return not could_be(row.label.rpartition(" (")[0], self.export.participants[who].name)

    def _zip(self, pages: Mapping[str, str]) -> bytes:
        """Moodle gives each file to the participant whose number is in its folder's name."""
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for who, row in self.chosen.items():
                if who.isdecimal():  # `ZipInfo` has a fixed date: the same pages give the same zip
                    name = f"Participant_{who}_assignsubmission_file_/feedback.html"
                    page = pages[row.page].encode(errors="replace")
                    archive.writestr(zipfile.ZipInfo(name), page, zipfile.ZIP_DEFLATED, 1)
        return content.getvalue()
