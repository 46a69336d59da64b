"""The cells of an xlsx file. A number with decimals stays a float, and all else is text."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import pandas as pd

from coursekit.common.language import text
from coursekit.tables.header import find_header
from coursekit.tables.layout import FIRST_ROWS, filled, named, require_under_limit

_STRICT_FORMAT = b"purl.oclc.org/ooxml/spreadsheetml"  # openpyxl finds no sheet in such a file


def read_workbook(data: bytes, name: str, title: str | None, line: int | None) -> pd.DataFrame:
    import openpyxl  # slow to import, and a CSV does not need it

    with _refusing_damage(name):
        archive = zipfile.ZipFile(io.BytesIO(data))
    require_under_limit("unzipped", sum(part.file_size for part in archive.infolist()) / 1e6)
    with _refusing_damage(name):
        is_strict = _is_strict(archive)
    if is_strict:
        raise ValueError(text("tables.strict_workbook", name=name))
    with _refusing_damage(name):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    if title is None:
        title = _only_table(book, name)
    if title not in book.sheetnames:
        raise ValueError(text("tables.no_sheet", value=title, sheets=book.sheetnames))
    rows = list(_rows(book[title], name))
    width = max(map(len, rows), default=0)
    rows = [row + [""] * (width - len(row)) for row in rows]
    line = find_header([list(map(str, row)) for row in rows[:FIRST_ROWS]], line)
    _fill_merged_cells(rows, archive.read(book[title]._worksheet_path))
    header = rows[line - 1] if line else []
    return named(pd.DataFrame(rows[line:], dtype=object), header, line)


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    """A damaged file makes zipfile and openpyxl raise errors of every kind."""
    try:
        yield
    except Exception as error:
        raise ValueError(text("tables.not_a_table", name=name)) from error


def _is_strict(archive: zipfile.ZipFile) -> bool:
    part = "xl/workbook.xml"
    return part in archive.namelist() and _STRICT_FORMAT in archive.read(part)


def _only_table(book: Any, name: str) -> str:
    """The title of the sheet to read. Sheets of notes, with one cell a row, give way to a table."""
    sizes = {
        sheet.title: [len(filled(row)) for row in islice(_rows(sheet, name), FIRST_ROWS)]
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    }
    wide_rows = {title: sum(size > 1 for size in sizes[title]) for title in sizes}
    tables = [title for title in sizes if wide_rows[title] >= 2]
    not_empty = [title for title in sizes if any(sizes[title])]
    if not not_empty:
        raise ValueError(text("tables.empty"))
    title, *others = tables or not_empty
    if others:
        raise ValueError(text("tables.which_sheet", sheets=[title, *others]))
    return title


def _fill_merged_cells(rows: list[list[Any]], sheet_xml: bytes) -> None:
    """Repeat a merged cell's value over its range. In its quick mode, openpyxl lists no range."""
    from openpyxl.utils import range_boundaries

    for span in re.findall(rb'mergeCell ref="([\w:]+)"', sheet_xml):
        left, top, right, bottom = range_boundaries(span.decode())
        if top > len(rows):
            continue
        spans_first_columns = left == 1 and right > 1
        is_alone_in_its_row = len(filled(rows[top - 1])) < 2
        if spans_first_columns and is_alone_in_its_row:  # a title
            continue
        for row in rows[top - 1 : bottom]:
            for column in range(left - 1, min(right, len(row))):
                row[column] = rows[top - 1][left - 1]


def _stored_rows(sheet: Any, name: str) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # some programs write a wrong size, which would cut the table
    with _refusing_damage(name):
        for cells in sheet.iter_rows():
            yield [_as_typed(cell) for cell in cells]


def _rows(sheet: Any, name: str) -> Iterator[list[Any]]:
    widest = 1
    for line, row in enumerate(_stored_rows(sheet, name), 1):
        while row and row[-1] == "":
            row.pop()
        widest = max(widest, len(row))
        require_under_limit("cells", line * widest)
        yield row


def _as_typed(cell: Any) -> str | float:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return str(value or "").removesuffix(" 00:00:00")
    if value != int(value) or abs(value) >= 1e16:
        return float(value)
    digits = str(int(value))
    if set(cell.number_format) == {"0"}:  # the format 00000 shows 42 as 00042
        return digits.zfill(len(cell.number_format))
    return digits
