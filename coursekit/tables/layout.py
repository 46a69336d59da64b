"""Put a file's cells under their header, and find the rows that are not data."""

import re
import warnings
from collections.abc import Iterable
from typing import Any

import pandas as pd

from coursekit.common.language import text
from coursekit.tables.spellings import NUMERIC, VALUE_KINDS, holds_values, kind_of

LIMITS = {"megabytes": 200, "unzipped": 1000, "cells": 20_000_000}
FIRST_ROWS = 200  # enough to see how a file is laid out
SAMPLE_ROWS = 20  # enough to see what a column holds
MOST_EXTRA_HEADER_ROWS = 4
_SUMMARY = (
    r"(?i)(grand )?(totals?|totaux|sum|somme|(?P<mean>mean|average|moyenne))"
    r"( g[ée]n[ée]rale?)?\s*:?"
)


def require_under_limit(what: str, size: float) -> None:
    if size > LIMITS[what]:
        key = "tables.too_many_cells" if what == "cells" else "tables.too_large"
        raise ValueError(text(key, size=size, limit=LIMITS[what]))


def warn(key: str, **values: Any) -> None:
    warnings.warn(text(f"tables.{key}", **values), stacklevel=2)


def filled(row: Iterable[Any]) -> list[str]:
    """A row's cells that are not empty. NaN, a gap among numbers, is not equal to itself."""
    return [word for cell in row if cell == cell and (word := str(cell).strip())]


def numeric(row: Iterable[Any]) -> set[int]:
    """The positions of the cells that look like numbers."""
    return {at for at, cell in enumerate(row) if NUMERIC.fullmatch(str(cell).strip())}


def named(cells: pd.DataFrame, header: list[Any], line: int) -> pd.DataFrame:
    """The cells under their names and indexed by line, without empty rows and unnamed blanks."""
    names = [*map(str, header), *[""] * (cells.shape[1] - len(header))]
    cells = cells.reindex(columns=range(len(names)), fill_value="")
    cells.index = pd.RangeIndex(line + 1, line + 1 + len(cells))
    cells = cells.drop(_empty_lines(cells))
    used = [at for at, name in enumerate(names) if name.strip() or filled(cells[at])]
    return cells[used].set_axis([names[at] for at in used], axis="columns")


def _empty_lines(cells: pd.DataFrame) -> list[int]:
    """Reading each row is slow, so two quick tests rule most of them out first."""
    without_numbers = cells[cells.select_dtypes("number").isna().to_numpy().all(axis=1)]
    first = without_numbers[0]
    starts_blank = first.isna() | (first.astype(str) < "!")  # spaces sort before "!"
    return [line for line, *row in without_numbers[starts_blank].itertuples() if not filled(row)]


def data_rows(cells: pd.DataFrame, gaps: set[str]) -> pd.DataFrame:
    """The cells without units, totals and notes. A warning names each row that is left out."""
    if cells.shape[1] < 2:
        return cells
    for is_annotation, end in ((_is_units, 0), (_is_footer, -1)):
        while len(cells) > 2 and is_annotation(cells):
            warn("row_left_out", line=int(cells.index[end]), value=filled(cells.iloc[end])[:4])
            cells = cells.drop(cells.index[end])
    if lines := _extra_header_lines(cells, gaps):
        value = filled(cells.iloc[0])[:4]
        raise ValueError(text("tables.extra_header", line=lines[0], lines=lines, value=value))
    return cells


def _extra_header_lines(cells: pd.DataFrame, gaps: set[str]) -> list[int]:
    """The first lines, if they have words and no value in the columns of numbers and dates."""
    sample = cells.head(SAMPLE_ROWS)
    columns = [[str(cell).strip() for cell in column] for column in sample.to_numpy().T]
    not_data = gaps | {"nan", "NaT"}  # as the gaps print in a column that pandas has converted

    def without_gaps(words: Iterable[str]) -> list[str]:
        return [word for word in words if word not in not_data]

    of_values = [column for column in columns if holds_values(without_gaps(column[1:]))]
    if len(of_values) < 2:
        return []  # one word in one column is more likely a slip
    lines = []
    for at, line in enumerate(sample.index[:MOST_EXTRA_HEADER_ROWS]):
        words = without_gaps(column[at] for column in of_values)
        if not words or any(kind_of(word) in VALUE_KINDS for word in words):
            break
        lines.append(int(line))
    return lines


def _is_units(cells: pd.DataFrame) -> bool:
    """The first row has words above columns of numbers, and nothing above the others."""
    sample = cells.head(SAMPLE_ROWS).to_numpy()
    columns = [(str(top), below) for top, *below in sample.T if filled([top])]
    is_all_gaps = all(top.lower() in ("na", "n/a", "nan", "null", "?") for top, _ in columns)
    return not is_all_gaps and all(_is_a_unit(top, below) for top, below in columns)


def _is_a_unit(top: str, below: list[Any]) -> bool:
    if numeric([top]) or top in below:
        return False
    is_above_numbers = 2 * len(numeric(below)) > len(filled(below))
    return is_above_numbers or top.startswith(("(", "["))


def _is_footer(cells: pd.DataFrame) -> bool:
    """The last row is labelled as a total, or is a lone sentence that stands apart."""
    row, line = filled(cells.iloc[-1]), int(cells.index[-1])
    is_a_label_then_numbers = numeric(row) == set(range(1, len(row)))
    if not is_a_label_then_numbers:
        return False
    summary = re.fullmatch(_SUMMARY, row[0])
    if summary and cells.isin(row[:1]).sum().sum() == 1:  # no other cell has that label
        if summary["mean"]:  # "average" is also a rating
            warn("row_kept", line=line, value=row[:4])
            return False
        return True
    is_marked = re.match(r"(?i)[#*]|(sources?|notes?)\s*:", row[0]) is not None
    stands_apart = line > cells.index[-2] + 1
    return len(row) == 1 and (is_marked or stands_apart)
