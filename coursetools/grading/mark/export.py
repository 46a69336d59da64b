"""The platform's export: Moodle's grading worksheet, or Canvas's grade book."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.release.roster import (
    NAMES,
    TEAM,
    People,
    columns,
    fold,
    identifier,
    is_points_row,
    is_test_student,
    joined,
    squeezed,
)
from coursetools.grading.spreadsheets import read_number, read_rows

_IDENTITY = {  # Canvas reads these by position
    "canvas": (
        *("student", "last ?name", "first ?name", "id", "sis user id", "sis login id"),
        *("integration id", "root account", "section"),
    ),
    "moodle": ("identifier|identifiant", "full name|nom complet"),
}
_MOODLE_DATE = "last modified grade|derniere modification note"
_ASSIGNMENT = re.compile(r"(.*)\(\d+\)\s*")


@dataclass(frozen=True)
class Participant:
    name: str
    cells: list[str]  # those that the platform knows them by
    team: str = ""
    is_late: bool = False
    is_excused: bool = False
    is_real: bool = True  # Canvas lists a test student


@dataclass(frozen=True)
class Export:
    platform: str  # "moodle" or "canvas"
    identity: list[str]  # the headers of each participant's `cells`
    grade: str  # the header of the column to fill
    date: str  # the header of Moodle's date of the last grade
    maximum: float | None
    participants: dict[str, Participant] = field(default_factory=dict)

    @cached_property
    def people(self) -> People:
        return People({who: found.name for who, found in self.participants.items()})


def read_export(path: Path, sheet: str, column: str | None) -> Export:
    headers, rows = read_rows(path)
    if found := columns(headers, "identifier|identifiant"):
        platform = "moodle"
        offered = chosen = columns(headers, "grade|note")
    elif found := columns(headers, "id"):
        platform = "canvas"
        offered = [at for at, header in enumerate(headers) if _ASSIGNMENT.fullmatch(header)]
        chosen = _titled(headers, sheet)
    else:
        raise ValueError(text("grading.not_worksheet", file=path.name, found=headers[:6]))
    if column:
        chosen = columns(headers, fold(column)) or _titled(headers, column)
    if len(chosen) != 1:
        listed = ", ".join(repr(headers[at]) for at in offered or range(len(headers)))
        raise ValueError(text("grading.which_column", file=path.name, columns=listed))
    (grade,) = chosen
    maxima = [row[grade] for row in rows if is_points_row(row)]
    maxima += [row[at] for at in columns(headers, "maximum grade|note maximale") for row in rows]
    maximum = next(filter(None, map(read_number, maxima)), None)
    if maximum is None and (platform == "moodle" or maxima):
        raise ValueError(text("grading.no_maximum", file=path.name))

    identity = [at for kind in _IDENTITY[platform] for at in columns(headers, kind)]
    names, status = columns(headers, NAMES), columns(headers, "status|statut")
    team = columns(headers, TEAM) if platform == "moodle" else []
    participants: dict[str, Participant] = {}
    for row in rows:
        if not (who := identifier(row[found[0]])).isdecimal():
            continue
        if who in participants:
            raise ValueError(text("sheets.repeated_id", file=path.name, id=who))
        name = joined(row, names)
        # Moodle cuts the number out of "Participant 12" by its position; Canvas wants it bare.
        cells = [who if platform == "canvas" and at == found[0] else row[at] for at in identity]
        participants[who] = Participant(
            name,
            [cell.strip() for cell in cells],
            team=joined(row, team),
            is_late=not {"late", "retard"}.isdisjoint(fold(joined(row, status)).split()),
            is_excused=fold(row[grade]) in ("ex", "excused"),
            is_real=not (platform == "canvas" and is_test_student(name)),
        )
    date = joined(headers, columns(headers, _MOODLE_DATE))
    known_by = [headers[at].strip() for at in identity]
    return Export(platform, known_by, headers[grade].strip(), date, maximum, participants)


def _titled(headers: list[str], title: str) -> list[int]:
    """Canvas's assignments of that very title: "Lab 2 (71)" is lab2, "Lab 2 quiz (72)" is not."""
    titles = [_ASSIGNMENT.fullmatch(header) for header in headers]
    return [
        at for at, found in enumerate(titles) if found and squeezed(found[1]) == squeezed(title)
    ]
