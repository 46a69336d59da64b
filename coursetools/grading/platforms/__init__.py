"""Where submissions come from, and where grades go back.

To add a platform, write one module that defines a `Platform`, and list it below. They are asked in
that order, and Canvas takes any table with a column `id`, so it comes last.
"""

from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.platforms import canvas, gradescope, moodle
from coursetools.grading.platforms.interface import Worksheet
from coursetools.grading.spreadsheets import Table, read_table

PLATFORMS = {
    platform.name: platform for platform in (gradescope.PLATFORM, moodle.PLATFORM, canvas.PLATFORM)
}


def read_worksheet(path: Path, sheet: str, column: str | None) -> Worksheet:
    table = read_table(path)
    for platform in PLATFORMS.values():
        if worksheet := platform.read_worksheet(table, sheet, column):
            return worksheet
    raise ValueError(text("grading.not_worksheet", file=path.name, found=table.headers[:6]))


def rows_of_students(table: Table) -> list[list[str]]:
    """The table's rows, without a repeated header and those that a platform adds."""
    return [
        row
        for row in table.rows
        if not table.is_header(row)
        and not any(platform.is_filler(table, row) for platform in PLATFORMS.values())
    ]
