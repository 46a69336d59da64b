"""Moodle: its zip of submissions, its grading worksheet, and the two files that it takes back."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from coursetools.grading.downloads import File
from coursetools.grading.people import fold, identifier, labelled
from coursetools.grading.platforms.interface import (
    FEEDBACK,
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
from coursetools.grading.spreadsheets import NAMES, TEAM, Table, csv_text

NAME = "moodle"
# Moodle skips a student whose grade record is newer than this cell, as PHP's `strtotime` reads it.
# Its own "-" and French dates read as 1970, and any feedback file or earlier upload dates a record.
# This date turns that guard off, so `report/upload.py` leaves out the grades that others have set.
NEWER_THAN_ANY_RECORD = "2099-12-31 00:00"

# A team's folder has the group's number. The folder of all those in no group has no number.
_FOLDER = re.compile(r"(?P<name>.*?)(_(?P<number>\d+))?_assignsubmission_")
_BLIND = "participant"  # it stands for every name, in English and in French
# A part of the status, once folded: "2 hours late" or "En retard de 2 heures". It must not match
# "Le devoir est en retard de 2 heures", which Moodle says of those who have handed nothing in.
_LATE = re.compile(r"(.+ )?(late|en retard)|en retard .+")
_HANDED_IN_AT = "last modified submission|derniere modification travail remis"
_STUDENT_ID = "id number|numero d identification|matricule"


def find_deliveries(files: list[File], known: KnownNames) -> list[Delivery]:
    by_sender = defaultdict(list)
    for file in files:
        if found := _FOLDER.match(file.parts[0]):
            label = labelled(found["name"], found["number"] or "")
            name = "" if fold(found["name"]) == _BLIND else found["name"]
            by_sender[Sender(label, name, found["number"], NAME)].append(file)
    return [Delivery(sender, theirs) for sender, theirs in by_sender.items()]


def read_worksheet(table: Table, sheet: str, column: str | None) -> Worksheet | None:
    numbers = table.columns("identifier|identifiant")
    if not numbers:
        return None
    offered = table.columns("grade|note")
    grade = grade_column(table, table.columns(fold(column)) if column else offered, offered)
    identity = numbers + table.columns("full name|nom complet")

    def participant(row: list[str]) -> Participant:
        status = table.words(row, "status|statut")
        lateness, handed_in_at = _lateness(status), table.words(row, _HANDED_IN_AT)
        can_change = table.words(row, "grade can be changed|la note peut etre modifiee")
        return Participant(
            name=table.words(row, NAMES),
            cells=[row[at].strip() for at in identity],
            grade=row[grade].strip(),
            team=table.words(row, TEAM),
            is_late=bool(lateness),
            is_draft=bool({"draft", "brouillon"} & set(fold(status).split())),
            is_locked=fold(can_change) in ("no", "non"),
            lateness=lateness,
            handed_in_at="" if handed_in_at == "-" else handed_in_at,
            student_id=identifier(table.words(row, _STUDENT_ID)),
            email=table.words(row, "email address|adresse de courriel"),
        )

    maxima = (table.words(row, "maximum grade|note maximale") for row in table.rows)
    listed = [(identifier(row[numbers[0]]), participant(row)) for row in table.rows]
    listed = [(number, found) for number, found in listed if number.isdecimal()]
    return Worksheet(
        platform=NAME,
        identity=[table.headers[at].strip() for at in identity],
        grade=table.headers[grade].strip(),
        maximum=maximum_in(table, maxima),
        participants=by_number(table, listed),
        date=table.words(table.headers, "last modified grade|derniere modification note"),
    )


def _lateness(status: str) -> str:
    """The part that says how late, as in "Submitted for grading - 2 hours late - Graded"."""
    parts = (part.strip() for part in status.split(" -"))
    return next((part for part in parts if _LATE.fullmatch(fold(part))), "")


def upload_files(
    worksheet: Worksheet, grades: list[Grade], pages: Mapping[str, str]
) -> dict[str, str | bytes]:
    """Moodle applies every cell that it is given, so the upload has no other column."""
    dates = {worksheet.date: NEWER_THAN_ANY_RECORD} if worksheet.date else {}
    lines = [[*worksheet.identity, worksheet.grade, *dates]]
    for grade in grades:
        known_by = worksheet.participants[grade.number].cells
        lines.append([*known_by, f"{grade.points:g}", *dates.values()])
    feedback = {grade.number: pages[grade.page] for grade in grades}
    return {UPLOAD: csv_text(lines), FEEDBACK: feedback_zip("feedback.html", feedback)}


def to_check(grades: list[Grade]) -> dict[str, list[Grade]]:
    """Moodle 4.5 imports a grade of 0, but its newest importer takes it for an empty cell."""
    return {"moodle_zeros": [grade for grade in grades if grade.points == 0]}


def feedback_zip(name: str, contents: Mapping[str, str]) -> bytes:
    """The zip that gives each participant a file. Moodle reads only the number in its folder."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number, content in contents.items():
            # `ZipInfo` has a fixed date, so the same files give the same zip.
            entry = zipfile.ZipInfo(f"Participant_{number}_assignsubmission_file_/{name}")
            archive.writestr(entry, content.encode(errors="replace"), zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()


def zipped_for(path: Path) -> list[str]:
    """The numbers of the participants in a zip that `feedback_zip` made."""
    with zipfile.ZipFile(path) as archive:
        return [name.split("_")[1] for name in archive.namelist()]


def participant_numbers(table: Table) -> set[str]:
    """The numbers that a table writes as "Participant 12". Only Moodle's worksheet does."""
    cells = [cell for row in table.rows for cell in row if fold(cell).startswith(_BLIND)]
    return {number for number in map(identifier, cells) if number.isdecimal()}


PLATFORM = Platform(
    NAME,
    find_deliveries,
    read_worksheet,
    numbers_are_people=False,
    upload_files=upload_files,
    to_check=to_check,
)
