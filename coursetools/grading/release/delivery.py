"""Get each copy to its student, and to nobody else."""

from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.people import fold
from coursetools.grading.platforms import moodle
from coursetools.grading.release.record import COMMON, Release
from coursetools.grading.release.roster import read_roster
from coursetools.grading.spreadsheets import csv_text, read_table


def index(release: Release) -> str:
    """A CSV text that tells the teacher whose folder is whose."""
    named = sorted(release.copies.keys() - {COMMON}, key=lambda who: fold(release.label(who)))
    lines = [[release.copies[student].name, student] for student in named]
    return csv_text([text("sheets.index_header").split(","), *lines])


def moodle_participants(roster: Path) -> list[str]:
    """The students of a roster that is Moodle's grading worksheet. Any other roster has none."""
    students = list(read_roster(roster))
    return students if moodle.participant_numbers(read_table(roster)) >= set(students) else []


def moodle_zip(release: Release, notebooks: dict[str, str]) -> bytes:
    """The zip that sends each participant their notebook as a feedback file."""
    return moodle.feedback_zip(f"{release.name}.ipynb", notebooks)
