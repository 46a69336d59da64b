"""The cells of an xlsx file. A number with decimals stays a float, and all else is text."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pandas as pd

from coursekit.common.language import text
from coursekit.tables.layout import FIRST_ROWS, check, filled, find_header, named


def read_workbook(data: bytes, name: str, title: str | None, line: int | None) -> pd.DataFrame:
    import openpyxl  # slow to import, and a CSV does not need it

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        check("unzipped", sum(part.file_size for part in archive.infolist()) / 1e6)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError) as error:
        raise ValueError(text("tables.not_a_table", name=name)) from error
    if title is None:  # sheets of notes, with one cell a row, give way to a table
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sizes = {
            s.title: [len(filled(row)) for row in islice(_rows(s), FIRST_ROWS)] for s in visible
        }
        tables = [title for title in sizes if sum(size > 1 for size in sizes[title]) > 1]
        title, *others = tables or [title for title in sizes if any(sizes[title])] or sizes
        if others:
            raise ValueError(text("tables.which_sheet", sheets=[title, *others]))
    if title not in book.sheetnames:
        raise ValueError(text("tables.no_sheet", value=title, sheets=book.sheetnames))
    rows = list(_rows(book[title]))
    width = max(map(len, rows), default=0)
    rows = [row + [""] * (width - len(row)) for row in rows]
    line = find_header([list(map(str, row)) for row in rows[:FIRST_ROWS]], line)
    # In its quick mode, openpyxl does not read which cells are merged.
    for span in re.findall(rb'mergeCell ref="([\w:]+)"', archive.read(book[title]._worksheet_path)):
        left, top, right, bottom = openpyxl.utils.range_boundaries(span.decode())
        if top > len(rows) or (left == 1 < right and len(filled(rows[top - 1])) < 2):
            continue  # a title or a note
        for row in rows[top - 1 : bottom]:
            row[left - 1 : right] = rows[top - 1][left - 1 : left] * len(row[left - 1 : right])
    return named(pd.DataFrame(rows[line:], dtype=object), rows[line - 1] if line else [], line)


def _rows(sheet: Any) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # some programs write a wrong size, which would cut the table
    widest = 1
    for line, cells in enumerate(sheet.iter_rows(), 1):
        row = [_as_typed(cell) for cell in cells]
        while row and row[-1] == "":
            row.pop()
        check("cells", line * (widest := max(widest, len(row))))
        yield row


def _as_typed(cell: Any) -> str | float:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return str(value or "").removesuffix(" 00:00:00")
    if value != int(value) or abs(value) >= 1e16:
        return float(value)
    shown = cell.number_format  # the format 00000 shows 42 as 00042
    return str(int(value)).zfill(0 if shown.strip("0") else len(shown))
