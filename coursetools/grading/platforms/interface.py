"""What a platform must provide, and the plain data that it takes and gives."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from coursekit.common.language import text
from coursetools.grading.downloads import File
from coursetools.grading.people import People, sole_holders
from coursetools.grading.spreadsheets import Table, read_number

UPLOAD, FEEDBACK = "upload.csv", "feedback.zip"
KnownNames = Mapping[str, list[str]]  # by number: the person's name, and their team's
Files = dict[str, str | bytes]  # by name


@dataclass(frozen=True)
class Sender:
    """Who handed some files in, as far as the download tells."""

    label: str  # of the row in the grade book
    name: str  # a person's or a team's; empty under blind marking
    number: str | None = None
    platform: str = ""  # whose number it is; empty if a person named the files
    student_id: str = ""  # the school's number, which is not the platform's
    email: str = ""
    members: tuple["Sender", ...] = ()  # if the download names those of a team

    @property
    def has_school_identifier(self) -> bool:
        return bool(self.student_id or self.email)


@dataclass(frozen=True)
class Delivery:
    """The files of one sender."""

    sender: Sender
    files: list[File] = field(default_factory=list)  # with their folders
    is_late: bool = False
    handed_in_at: str = ""
    fault: str = ""  # what the download lacks about it: a kind of note, see `mark/notes.py`


@dataclass(frozen=True)
class Participant:
    """A row of the worksheet."""

    name: str
    cells: list[str]  # those that the platform knows them by
    grade: str = ""  # the one that they have on the platform
    team: str = ""
    is_late: bool = False
    is_draft: bool = False
    is_locked: bool = False  # their grade must not be changed
    lateness: str = ""  # how late, in the platform's own words
    handed_in_at: str = ""
    student_id: str = ""  # the school's number, which is not the platform's
    email: str = ""


@dataclass(frozen=True)
class Worksheet:
    """The platform's list of the class, which the upload is made from."""

    platform: str
    identity: list[str]  # the headers of each participant's `cells`
    grade: str  # the header of the column to fill
    maximum: float | None
    participants: dict[str, Participant]  # by number
    date: str = ""  # the header of the date of the last grade, if the platform checks it

    @cached_property
    def people(self) -> People:
        return People({number: listed.name for number, listed in self.participants.items()})

    def with_identifier(self, written: str) -> str | None:
        """The number of the one participant with this student number or email address."""
        return self._by_identifier.get(written.casefold())

    @cached_property
    def _by_identifier(self) -> dict[str, str]:
        return sole_holders(
            (held, number)
            for number, listed in self.participants.items()
            for held in (listed.student_id, listed.email)
        )

    @staticmethod
    def read(data: dict[str, Any]) -> "Worksheet":
        listed = {number: Participant(**row) for number, row in data["participants"].items()}
        return replace(Worksheet(**data), participants=listed)


@dataclass(frozen=True)
class Grade:
    """A final grade to upload."""

    number: str  # the participant's
    points: float  # on the platform's scale
    page: str  # the name of the feedback page
    has_penalty: bool


@dataclass(frozen=True)
class Platform:
    name: str
    # The files that it knows by their names, by sender. It leaves the others to the next platform.
    find_deliveries: Callable[[list[File], KnownNames], list[Delivery]]
    # From the table, the sheet's name and `--column`. None if the table is not this platform's.
    read_worksheet: Callable[[Table, str, str | None], Worksheet | None]
    # Whether the number in a team's file name is that of a member, rather than of the team.
    numbers_are_people: bool
    # The files to give back, if it takes any. The last argument holds the feedback pages, by name.
    upload_files: Callable[[Worksheet, list[Grade], Mapping[str, str]], Files] | None = None
    # The grades to check after the upload, under entries of the catalogue's topic "uploads".
    to_check: Callable[[list[Grade]], dict[str, list[Grade]]] = lambda grades: {}
    # Whether this row of one of its lists is not a student.
    is_filler: Callable[[Table, list[str]], bool] = lambda table, row: False
    # The names of the files that it puts beside the submissions, and that are nobody's work.
    own_files: tuple[str, ...] = ()


def grade_column(table: Table, chosen: list[int], offered: list[int]) -> int:
    """The one column that was chosen. Otherwise the error asks for one of those offered."""
    if len(chosen) != 1:
        headers = [table.headers[at] for at in offered] or table.headers
        listed = ", ".join(map(repr, headers))
        raise ValueError(text("grading.which_column", file=table.path.name, columns=listed))
    return chosen[0]


def maximum_in(table: Table, cells: Iterable[str]) -> float:
    """The first number above 0 in these cells. A scale is never guessed."""
    for cell in cells:
        if maximum := read_number(cell):
            return maximum
    raise ValueError(text("grading.no_maximum", file=table.path.name))


def by_number(table: Table, listed: Iterable[tuple[str, Participant]]) -> dict[str, Participant]:
    """The participants. A row with no number is left out, and a repeated number is refused."""
    participants: dict[str, Participant] = {}
    for number, participant in listed:
        if number in participants:
            raise ValueError(text("sheets.repeated_id", file=table.path.name, id=number))
        if number:
            participants[number] = participant
    return participants
