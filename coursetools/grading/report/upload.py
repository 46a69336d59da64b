"""What goes back to the platform: the final grades that are ours to give, and nothing else."""

from collections import defaultdict
from collections.abc import Mapping

from coursekit.common.language import text
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.people import labelled
from coursetools.grading.platforms import PLATFORMS
from coursetools.grading.platforms.interface import Grade, Worksheet
from coursetools.grading.report.history import UploadHistory
from coursetools.grading.spreadsheets import is_same_number, read_number


class Upload:
    def __init__(self, worksheet: Worksheet, book: GradeBook) -> None:
        self.worksheet, self.platform = worksheet, PLATFORMS[worksheet.platform]
        self.maximum = worksheet.maximum or book.results.max_points
        self.grades: list[Grade] = []  # in the platform's order
        self.left_out: dict[str, list[str]] = defaultdict(list)  # names, by reason
        self._history = UploadHistory(book.folder)
        rows_of = defaultdict(list)
        for row in book.rows():
            if row.is_final and not row.entry.recipients:
                self.left_out["not_listed"].append(row.label)
            elif row.is_final:
                for number in row.entry.recipients:
                    rows_of[number].append(row)
        for number in worksheet.participants:
            if number in rows_of:
                self._add(number, rows_of[number])

    def files(self, pages: Mapping[str, str]) -> dict[str, str | bytes]:
        assert self.platform.upload_files  # see `upload_of`
        return self.platform.upload_files(self.worksheet, self.grades, pages)

    def note_written(self) -> None:
        """A grade that somebody else gave does not become ours by being equal to ours."""
        ours = [grade for grade in self.grades if self._is_ours(grade.number)]
        self._history.note_written({grade.number: grade.points for grade in ours})

    def warnings(self) -> list[str]:
        """Who is left out, and whose grade to check on the platform."""
        lists = dict(self.left_out)
        for reason, grades in self.platform.to_check(self.grades).items():
            lists[reason] = [self._name(grade.number) for grade in grades]
        return [
            text(f"uploads.{reason}", students=", ".join(names))
            for reason, names in lists.items()
            if names
        ]

    def _add(self, number: str, rows: list[Row]) -> None:
        listed, row = self.worksheet.participants[number], rows[0]
        points = round(row.formula.points * self.maximum / (row.max_points or 1), 2)
        is_there_already = is_same_number(read_number(listed.grade), points)
        if listed.is_locked:
            self.left_out["locked"].append(self._name(number))
        elif len({row.total for row in rows}) > 1:
            self.left_out["two_grades"].append(self._name(number))
        elif not (self._is_ours(number) or is_there_already):
            both = text("uploads.both", there=listed.grade, here=points)
            self.left_out["graded_there"].append(f"{self._name(number)} {both}")
        else:
            self.grades.append(Grade(number, points, row.page, row.formula.penalty > 0))

    def _is_ours(self, number: str) -> bool:
        return self._history.is_ours(number, self.worksheet.participants[number].grade)

    def _name(self, number: str) -> str:
        return labelled(self.worksheet.participants[number].name, number)


def upload_of(book: GradeBook) -> Upload | None:
    """None if the class was graded with no worksheet, or if its platform takes no grades back."""
    worksheet = book.results.worksheet
    if worksheet and PLATFORMS[worksheet.platform].upload_files:
        return Upload(worksheet, book)
    return None
