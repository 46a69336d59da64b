"""Find the table among a file's rows: its header, and the rows that are not data."""

import re
import warnings
from collections.abc import Collection, Iterable
from itertools import pairwise
from statistics import median_high
from typing import Any

import pandas as pd

from coursekit.common.language import text

LIMITS = {"megabytes": 200, "unzipped": 1000, "cells": 20_000_000}
FIRST_ROWS = 200  # enough to see how a file is laid out
_NUMERIC = re.compile(r"[-+−(]?[$€£]?[.,]?\d[-\d\s.,:/]*(?:[eE][-+]?\d+)?[%$€£)]?")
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
    return {at for at, cell in enumerate(row) if _NUMERIC.fullmatch(str(cell).strip())}


def find_header(rows: list[list[str]], asked: int | None) -> int:
    """The line of the first row that is not a title, a comment or a row of group names."""
    body = {line: row for line, row in enumerate(rows, 1) if filled(row)}
    if not body or (asked and asked not in body):
        raise ValueError(text("tables.bad_header_line" if body else "tables.empty", value=asked))
    if asked is not None:
        return asked
    lower_half = list(body.values())[len(body) // 2 :]
    width = median_high(len(filled(row)) for row in lower_half)
    for (line, row), (next_line, below) in pairwise(body.items()):
        if _is_comment(row, width):
            continue
        stands_apart = next_line > line + 1
        is_above_data = bool(numeric(below)) and len(filled(below)) >= width
        if _looks_like_a_title(row, width, stands_apart) and not is_above_data:
            could_be_the_header = len(row) >= width and (len(filled(row)) > 1 or width == 2)
            if could_be_the_header and not stands_apart:
                warn("title_left_out", line=line, value=filled(row)[:4])
            continue
        if _is_data(row, below):
            raise ValueError(text("tables.no_header", line=line, value=filled(row)[:4]))
        return line
    return max(body)


def _is_comment(row: list[str], width: int) -> bool:
    """A row as wide as the table may be a header whose first name is "# of rooms"."""
    return row[0].startswith("# ") and (len(filled(row)) == 1 or len(row) != width)


def _looks_like_a_title(row: list[str], width: int, stands_apart: bool) -> bool:
    """Whether a row has too few cells to name `width` columns."""
    count = len(filled(row))
    if 2 * count <= width:
        return True
    if stands_apart:  # an empty line follows
        return count < width or count == 1
    return count < width and bool(numeric(row))


def _is_data(row: list[str], below: list[str]) -> bool:
    """Whether a row has numbers wherever the next has, other than 1, 2, 3… or years."""
    numbers = numeric(below)
    if not numbers or not numbers <= numeric(row):
        return False
    above = [row[position].strip() for position in sorted(numbers)]
    if len(above) < 2 or not all(map(str.isdecimal, above)):
        return True
    are_names = all(b == a + 1 or 1800 < a < b < 2200 for a, b in pairwise(map(int, above)))
    return not are_names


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


def data_rows(cells: pd.DataFrame, skip_lines: Collection[int] | None) -> pd.DataFrame:
    """The cells without `skip_lines`. With None, without units, totals and notes, and it warns."""
    if skip_lines is not None:
        return cells[~cells.index.isin(skip_lines)]
    for is_annotation, end in ((_is_units, 0), (_is_footer, -1)):
        while len(cells) > 2 and cells.shape[1] > 1 and is_annotation(cells):
            warn("row_left_out", line=int(cells.index[end]), value=filled(cells.iloc[end])[:4])
            cells = cells.drop(cells.index[end])
    return cells


def _is_units(cells: pd.DataFrame) -> bool:
    """The first row has words above columns of numbers, and nothing above the others."""
    columns = [(str(top), rest) for top, *rest in cells.head(20).to_numpy().T if filled([top])]
    if all(top.lower() in ("na", "n/a", "nan", "null", "?") for top, _ in columns):
        return False
    return all(_is_a_unit(top, rest) for top, rest in columns)


def _is_a_unit(top: str, below: list[Any]) -> bool:
    if numeric([top]) or top in below:
        return False
    is_above_numbers = 2 * len(numeric(below)) > len(filled(below))
    return is_above_numbers or top.startswith(("(", "["))


def _is_footer(cells: pd.DataFrame) -> bool:
    """The last row is labelled as a total, or is a lone sentence that stands apart."""
    row, line = filled(cells.iloc[-1]), int(cells.index[-1])
    words = len(row) - len(numeric(row))
    if words != 1 or numeric(row[:1]):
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
