"""Canvas: its zip of submissions, its exported grade book, and the file that it imports."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from coursetools.grading.downloads import File
from coursetools.grading.people import fold, identifier, is_same_name, labelled, squeezed
from coursetools.grading.platforms.interface import (
    UPLOAD,
    Delivery,
    Grade,
    KnownNames,
    Participant,
    Platform,
    Sender,
    Worksheet,
    by_number,
    grade_column,
    maximum_in,
)
from coursetools.grading.spreadsheets import NAMES, Table, csv_text

NAME = "canvas"
# Canvas reads these columns by their position.
_IDENTITY = (
    *("student", "last ?name", "first ?name", "id", "sis user id", "sis login id"),
    *("integration id", "root account", "section"),
)
_ASSIGNMENT = re.compile(r"(?P<title>.*)\(\d+\)\s*")
# What follows the name in "astudent_LATE_12_345_work.ipynb". An anonymous file has no name.
_AFTER_NAME = re.compile(r"(?P<late>LATE_)?(?P<number>\d+|anon_[^\W_]+)_(\d+_.+|(text|link)\.html)")
_NOT_A_NAME = re.compile(r"[\s.]|LATE|^anon_")  # Canvas writes names in lower case, with no space


def find_deliveries(files: list[File], known: KnownNames) -> list[Delivery]:
    """None at all unless most loose files are named as Canvas names them."""
    loose = [file for file in files if file.is_loose]
    by_sender, late = defaultdict(list), set()
    for file in loose:
        if splits := list(_splits(file.parts[0])):
            sender, is_late = max(splits, key=lambda split: _evidence(split[0], known))
            by_sender[sender].append(file)
            if is_late:
                late.add(sender)
    if 2 * sum(map(len, by_sender.values())) <= len(loose):
        return []
    return [Delivery(sender, theirs, sender in late) for sender, theirs in by_sender.items()]


def _splits(file_name: str) -> Iterator[tuple[Sender, bool]]:
    """Each sender that the name may stand for, and whether the file is late.

    A group's name keeps its digits and underscores, so "team_1_12_345_work.ipynb" may be from
    "team" with the number 1, or from "team_1" with the number 12.
    """
    starts = [0, *(found.end() for found in re.finditer("_", file_name))]
    for start in starts:
        name = file_name[:start].removesuffix("_")
        found = _AFTER_NAME.fullmatch(file_name, start)
        if found and not _NOT_A_NAME.search(name):
            number = found["number"]
            yield Sender(labelled(name, number), name, number, NAME), bool(found["late"])


def _evidence(sender: Sender, known: KnownNames) -> tuple[bool, bool, bool]:
    """Whether the number is known under this very name, is known at all, and follows a name."""
    names = known.get(sender.number or "", [])
    return any(is_same_name(sender.name, name) for name in names), bool(names), bool(sender.name)


def read_worksheet(table: Table, sheet: str, column: str | None) -> Worksheet | None:
    numbers = table.columns("id")
    if not numbers:
        return None
    offered = [at for at, header in enumerate(table.headers) if _ASSIGNMENT.fullmatch(header)]
    by_header = table.columns(fold(column)) if column else []
    grade = grade_column(table, by_header or _titled(table, column or sheet), offered)
    identity = [at for pattern in _IDENTITY for at in table.columns(pattern)]

    def participant(row: list[str]) -> Participant:
        login = table.words(row, "sis login id")
        return Participant(
            name=table.words(row, NAMES),
            cells=[identifier(row[at]) if at in numbers else row[at].strip() for at in identity],
            grade=row[grade].strip(),
            is_locked=fold(row[grade]) in ("ex", "excused"),  # a grade would lift the excuse
            student_id=identifier(table.words(row, "sis user id")),
            email=login if "@" in login else "",
        )

    maxima = [row[grade] for row in table.rows if _is_points_row(row)]
    students = [row for row in table.rows if not _is_test_student(table.words(row, NAMES))]
    listed = ((identifier(row[numbers[0]]), participant(row)) for row in students)
    return Worksheet(
        platform=NAME,
        identity=[table.headers[at].strip() for at in identity],
        grade=table.headers[grade].strip(),
        maximum=maximum_in(table, maxima) if maxima else None,
        participants=by_number(table, listed),
    )


def _titled(table: Table, title: str) -> list[int]:
    """The assignments of that very title: "Lab 2 (71)" is lab2, and "Lab 2 quiz (72)" is not."""
    return [
        at
        for at, found in enumerate(map(_ASSIGNMENT.fullmatch, table.headers))
        if found and squeezed(found["title"]) == squeezed(title)
    ]


def upload_files(
    worksheet: Worksheet, grades: list[Grade], pages: Mapping[str, str]
) -> dict[str, str | bytes]:
    """Canvas applies every cell that it is given, so the upload has one assignment's column."""
    lines = [[*worksheet.identity, worksheet.grade]]
    if worksheet.maximum:
        blanks = [""] * (len(worksheet.identity) - 1)
        lines.append(["    Points Possible", *blanks, f"{worksheet.maximum:g}"])
    for grade in grades:
        lines.append([*worksheet.participants[grade.number].cells, f"{grade.points:g}"])
    return {UPLOAD: csv_text(lines, start="")}  # after a byte-order mark, LastName may be refused


def to_check(grades: list[Grade]) -> dict[str, list[Grade]]:
    """Canvas applies the course's late policy on top of an imported grade."""
    return {"canvas_late_policy": [grade for grade in grades if grade.has_penalty]}


def is_filler(table: Table, row: list[str]) -> bool:
    """Canvas puts rows with no name under its header, and lists a test student."""
    if _is_points_row(row):
        return True
    is_from_canvas = table.columns("student|last ?name") and table.columns("section")
    name = table.words(row, NAMES)
    is_nobody = not name and not table.words(row, "id")
    return bool(is_from_canvas) and (is_nobody or _is_test_student(name))


def _is_points_row(row: list[str]) -> bool:
    return "points possible" in map(fold, row)


def _is_test_student(name: str) -> bool:
    return is_same_name(name, "Test Student") or is_same_name(name, "Étudiant test")


PLATFORM = Platform(
    NAME,
    find_deliveries,
    read_worksheet,
    numbers_are_people=True,
    upload_files=upload_files,
    to_check=to_check,
    is_filler=is_filler,
)
