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
_SUMMARY = r"(?i)(grand )?(totals?|totaux|sum|somme|(mean|average|moyenne))( g[ée]n[ée]rale?)?\s*:?"


def check(what: str, size: float) -> None:
    if size > LIMITS[what]:
        key = "tables.too_many_cells" if what == "cells" else "tables.too_large"
        raise ValueError(text(key, size=size, limit=LIMITS[what]))


def say(key: str, **values: Any) -> None:
    warnings.warn(text(f"tables.{key}", **values), stacklevel=2)


def filled(row: Iterable[Any]) -> list[str]:
    """A row's cells that are not empty. NaN, a gap among numbers, is not equal to itself."""
    return [word for cell in row if cell == cell and (word := str(cell).strip())]


def numeric(row: Iterable[Any]) -> set[int]:
    return {at for at, cell in enumerate(row) if _NUMERIC.fullmatch(str(cell).strip())}


def find_header(rows: list[list[str]], asked: int | None) -> int:
    """The line of the first row that is not a title, a comment or a row of group names."""
    body = {line: row for line, row in enumerate(rows, 1) if filled(row)}
    if not body or (asked and asked not in body):
        raise ValueError(text("tables.bad_header_line" if body else "tables.empty", value=asked))
    if asked is not None:
        return asked
    usual = median_high(len(filled(row)) for row in [*body.values()][len(body) // 2 :])
    for (line, row), (next_line, below) in pairwise(body.items()):
        count, stands_apart = len(filled(row)), next_line > line + 1
        is_comment = row[0].startswith("# ") and (count == 1 or len(row) != usual)
        is_short = 2 * count <= usual or count < usual and (stands_apart or bool(numeric(row)))
        above_data = numeric(below) and len(filled(below)) >= usual
        if not (is_comment or (is_short or count == 1 and stands_apart) and not above_data):
            if _is_data(row, below):
                raise ValueError(text("tables.no_header", line=line, value=filled(row)[:4]))
            return line
        if len(row) >= usual and (count > 1 or usual == 2) and not (stands_apart or is_comment):
            say("title_left_out", line=line, value=filled(row)[:4])
    return max(body)


def _is_data(row: list[str], below: list[str]) -> bool:
    """Whether a row has numbers wherever the next has, other than 1, 2, 3… or years."""
    if not set() < numeric(below) <= numeric(row):
        return False
    above = [row[at].strip() for at in sorted(numeric(below))]
    if len(above) < 2 or not all(map(str.isdecimal, above)):
        return True
    return not all(b == a + 1 or 1800 < a < b < 2200 for a, b in pairwise(map(int, above)))


def named(cells: pd.DataFrame, header: list[Any], line: int) -> pd.DataFrame:
    """The cells under their names and indexed by line, without empty rows and unnamed blanks."""
    names = [*map(str, header), *[""] * (cells.shape[1] - len(header))]
    cells = cells.reindex(columns=range(len(names)), fill_value="")
    cells.index = pd.RangeIndex(line + 1, line + 1 + len(cells))
    suspects = cells[cells.select_dtypes("number").isna().to_numpy().all(axis=1)]
    suspects = suspects[suspects[0].isna() | (suspects[0].astype(str) < "!")]  # blank at the start
    cells = cells.drop([at for at, *row in suspects.itertuples() if not filled(row)])
    used = [at for at, name in enumerate(names) if name.strip() or filled(cells[at])]
    return cells[used].set_axis([names[at] for at in used], axis="columns")


def data_rows(cells: pd.DataFrame, skip_lines: Collection[int] | None) -> pd.DataFrame:
    """Without the lines asked for; by default, without units, totals and notes, and saying so."""
    if skip_lines is not None:
        return cells[~cells.index.isin(skip_lines)]
    for is_annotation, end in ((_is_units, 0), (_is_closing, -1)):
        while len(cells) > 2 and cells.shape[1] > 1 and is_annotation(cells):
            say("row_left_out", line=int(cells.index[end]), value=filled(cells.iloc[end])[:4])
            cells = cells.drop(cells.index[end])
    return cells


def _is_units(cells: pd.DataFrame) -> bool:
    """The first row has words above columns of numbers, and nothing above the others."""
    columns = [(str(top), rest) for top, *rest in cells.head(20).to_numpy().T if filled([top])]
    return any(top.lower() not in ("na", "n/a", "nan", "null", "?") for top, _ in columns) and all(
        not (numeric([top]) or top in rest)
        and (2 * len(numeric(rest)) > len(filled(rest)) or top.startswith(("(", "[")))
        for top, rest in columns
    )


def _is_closing(cells: pd.DataFrame) -> bool:
    """The last row is labelled as a total, or is a lone sentence that stands apart."""
    row, line = filled(cells.iloc[-1]), int(cells.index[-1])
    if len(row) - len(numeric(row)) != 1 or numeric(row[:1]):
        return False
    if (summary := re.fullmatch(_SUMMARY, row[0])) and cells.isin(row[:1]).sum().sum() == 1:
        if summary[3]:  # "average" is also a rating
            say("row_kept", line=line, value=row[:4])
        return not summary[3]
    is_marked = re.match(r"(?i)[#*]|(sources?|notes?)\s*:", row[0]) is not None
    return len(row) == 1 and (is_marked or line > cells.index[-2] + 1)
