"""Read a table as people save it: CSV, TSV or xlsx, from a French or English spreadsheet."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path

import pandas as pd

from coursekit.common.language import text
from coursekit.tables.cells import read_cells
from coursekit.tables.columns import Options, typed
from coursekit.tables.layout import data_rows
from coursekit.tables.spellings import GAPS


def load_table(
    path: str | PathLike[str],
    *,
    as_text: bool = False,
    decimal: str | None = None,
    day_first: bool | None = None,
    first_year: int | None = None,
    missing: Collection[str] | None = None,
    header_line: int | None = None,
    skip_lines: Collection[int] | None = None,
    sheet: str | None = None,
    quoted: bool | None = None,
) -> pd.DataFrame:
    """The table in a CSV, TSV or xlsx file, with numbers as numbers and dates as dates.

    With `as_text`, every cell is the string that was typed, and an empty cell is "". The other
    options settle what a file leaves open, and a message names the one that it needs.
    """
    for name, value, is_valid in (
        ("decimal", decimal, decimal in (".", ",")),
        ("day_first", day_first, day_first in (True, False)),
        ("first_year", first_year, first_year in range(1000, 3000)),
        ("missing", missing, isinstance(missing, list | tuple | set)),
        ("skip_lines", skip_lines, isinstance(skip_lines, list | tuple | set | range)),
        ("quoted", quoted, quoted in (True, False)),
    ):
        if value is not None and not is_valid:
            raise ValueError(text(f"tables.bad_{name}", value=value))
    file = Path(path).expanduser()
    untyped = as_text or missing is not None or decimal is not None  # pandas would ignore them
    table, separator = read_cells(file, sheet, header_line, quoted, untyped)
    gaps = GAPS if missing is None else {"", *map(str, missing)}
    if skip_lines is not None:
        table = table[~table.index.isin(skip_lines)]
    elif not as_text:
        table = data_rows(table, gaps)
    if as_text:
        table = table.astype(str)
    else:
        table = typed(table, gaps, Options(separator, decimal, day_first, first_year, missing))
    table = table.reset_index(drop=True)
    table.attrs.update(separator=separator, file=file.name)
    return table
