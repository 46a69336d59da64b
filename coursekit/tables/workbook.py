"""The cells of an xlsx file. A number with decimals stays a float, and all else is text."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pandas as pd

from coursekit.common.language import text
from coursekit.tables.layout import FIRST_ROWS, filled, find_header, named, require_under_limit


def read_workbook(data: bytes, name: str, title: str | None, line: int | None) -> pd.DataFrame:
    import openpyxl  # slow to import, and a CSV does not need it

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        require_under_limit("unzipped", sum(part.file_size for part in archive.infolist()) / 1e6)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError) as error:
        raise ValueError(text("tables.not_a_table", name=name)) from error
    if title is None:
        title = _only_table(book)
    if title not in book.sheetnames:
        raise ValueError(text("tables.no_sheet", value=title, sheets=book.sheetnames))
    rows = list(_rows(book[title]))
    width = max(map(len, rows), default=0)
    rows = [row + [""] * (width - len(row)) for row in rows]
    line = find_header([list(map(str, row)) for row in rows[:FIRST_ROWS]], line)
    _fill_merged_cells(rows, archive.read(book[title]._worksheet_path))
    header = rows[line - 1] if line else []
    return named(pd.DataFrame(rows[line:], dtype=object), header, line)


def _only_table(book: Any) -> str:
    """The title of the sheet to read. Sheets of notes, with one cell a row, give way to a table."""
    sizes = {
        sheet.title: [len(filled(row)) for row in islice(_rows(sheet), FIRST_ROWS)]
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    }
    tables = [title for title in sizes if sum(size > 1 for size in sizes[title]) > 1]
    not_empty = [title for title in sizes if any(sizes[title])]
    title, *others = tables or not_empty or list(sizes)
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
        is_title = left == 1 and right > 1 and len(filled(rows[top - 1])) < 2
        if is_title:
            continue
        for row in rows[top - 1 : bottom]:
            for column in range(left - 1, min(right, len(row))):
                row[column] = rows[top - 1][left - 1]


def _rows(sheet: Any) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # some programs write a wrong size, which would cut the table
    widest = 1
    for line, cells in enumerate(sheet.iter_rows(), 1):
        row = [_as_typed(cell) for cell in cells]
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
