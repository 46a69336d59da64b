"""Read the list of a class."""

import re
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.people import identifier
from coursetools.grading.platforms import rows_of_students
from coursetools.grading.spreadsheets import NAMES, read_table

_UNFIT_FOR_FOLDER = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.|\.$|^.{101}|^(con|prn|aux|nul)$', re.I)


def read_roster(path: Path) -> dict[str, str]:
    """Each identifier, with the student's name if the file has it."""
    table = read_table(path)
    column = table.id_column()
    if column is None:
        raise ValueError(text("sheets.no_id_column", file=path.name, found=table.headers))
    students: dict[str, str] = {}
    seen = set()
    for row in rows_of_students(table):
        student = identifier(row[column])
        if not student or _UNFIT_FOR_FOLDER.search(student):
            raise ValueError(text("sheets.bad_id", file=path.name, id=student, row=row[:4]))
        if student.casefold() in seen:
            raise ValueError(text("sheets.repeated_id", file=path.name, id=student))
        seen.add(student.casefold())
        students[student] = table.words(row, NAMES)
    if not students:
        raise ValueError(text("sheets.empty_roster", file=path.name))
    return students
