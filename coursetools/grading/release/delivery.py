"""Get each copy to its student, and to nobody else."""

import io
import zipfile
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.release.record import COMMON, Release
from coursetools.grading.release.roster import fold, identifier, read_roster
from coursetools.grading.spreadsheets import csv_text, read_rows


def index(release: Release) -> str:
    """For the teacher: whose folder is whose."""
    named = sorted(release.copies.keys() - {COMMON}, key=lambda who: fold(release.label(who)))
    lines = [[release.copies[student].name, student] for student in named]
    return csv_text([text("sheets.index_header").split(","), *lines])


def moodle_participants(roster: Path) -> list[str]:
    """The students of a roster that is Moodle's grading worksheet. No other list has their ids."""
    cells = [cell for row in read_rows(roster)[1] for cell in row]
    listed = {identifier(cell) for cell in cells if fold(cell).startswith("participant")}
    students = list(read_roster(roster))
    return students if all(who.isdigit() and who in listed for who in students) else []


def zipped_for(path: Path) -> list[str]:
    """The participants in a zip that `moodle_zip` wrote."""
    with zipfile.ZipFile(path) as archive:
        return [name.split("_")[1] for name in archive.namelist()]


def moodle_zip(release: Release, notebooks: dict[str, str]) -> bytes:
    """For "Upload multiple feedback files in a zip", which reads only the number in each folder."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for participant, notebook in notebooks.items():
            name = f"Participant_{participant}_assignsubmission_file_/{release.name}.ipynb"
            archive.writestr(zipfile.ZipInfo(name), notebook, zipfile.ZIP_DEFLATED)  # undated
    return packed.getvalue()
