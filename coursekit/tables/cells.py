"""From a file to its cells, under their header and indexed by line."""

import csv
import io
import re
from difflib import get_close_matches
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import pandas as pd
from bs4 import UnicodeDammit

from coursekit.common.language import text
from coursekit.tables.layout import FIRST_ROWS, check, filled, find_header, named, numeric
from coursekit.tables.workbook import read_workbook

OTHER_FORMATS = {".xls", ".xlsb", ".ods", ".numbers", ".pdf", ".docx", ".json", ".ipynb", ".html"}
_AS_WRITTEN = {"keep_default_na": False, "skip_blank_lines": False, "low_memory": False}


def read_cells(
    path: Path, sheet: str | None, header_line: int | None, as_text: bool
) -> tuple[pd.DataFrame, str | None]:
    """The cells and the separator. A cell is text, unless it can only be a number or a date."""
    if not path.is_file():
        near = get_close_matches(path.name, [x.name for x in path.parent.glob("[!.]*")], 5, 0)
        advice = text("tables.near_files" if near else "tables.no_folder", names=near)
        raise FileNotFoundError(text("tables.no_file", path=str(path), folder=Path.cwd()) + advice)
    check("megabytes", path.stat().st_size / 1e6)
    if path.suffix.lower() not in OTHER_FORMATS:
        data = path.read_bytes() or b"\n"
        if data.startswith(b"PK\x03\x04"):
            return read_workbook(data, path.name, sheet, header_line), None
        content = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
        if content is not None and "\0" not in content:
            return _read_csv(content, header_line, as_text)
    raise ValueError(text("tables.not_a_table", name=path.name))


def _read_csv(content: str, header_line: int | None, as_text: bool) -> tuple[pd.DataFrame, str]:
    csv.field_size_limit(max(csv.field_size_limit(), len(content)))
    if content.startswith(("```", "sep=", '"sep=')):  # a Markdown fence, or Excel's hint
        content = re.sub(r'(?m)^```\w*|\A"?sep=.[^\r\n]*', "", content)
    start = content[: 100_000 if content.count("\n", 0, 100_000) > FIRST_ROWS else 2_000_000]
    separator = _separator(start)
    is_spaced = separator == " " or start.count(separator + " ") > 0.7 * start.count(separator)
    dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": is_spaced}
    rows = _first_rows(start, **dialect)
    line = find_header(rows, header_line)
    header, body = rows[line - 1] if line else [], list(filter(filled, rows[line:]))
    if {len(row) for row in body} == {len(header) + 1} and any(row[-1] for row in body):
        by_r = separator in "\t " or f'\n"{body[0][0]}"{separator}' in start
        header = ["", *header] if by_r and line else header  # R has no name for its row names
    width, lines = max(map(len, [header, *body])), content.count("\n") or content.count("\r")
    check("cells", lines * width)
    list(islice(csv.reader(above := io.StringIO(start, newline=""), **dialect), line))
    content = content[above.tell() :]
    try:
        cells = _with_pandas(content, dialect, width, [] if as_text else body)
    except pd.errors.ParserError:
        cells = _with_pandas(content, dialect, _widest_row(content, dialect, line, header), [])
    if line + len(cells) < lines or width > len(header):
        _widest_row(content, dialect, line, header)
    return named(cells, header, line), separator


def _first_rows(start: str, **dialect: Any) -> list[list[str]]:
    return list(islice(csv.reader(io.StringIO(start, newline=""), **dialect), FIRST_ROWS))


def _separator(start: str) -> str:
    """The true separator splits the header and every row under it."""

    def longest_run(mark: str) -> int:
        splits = (len(row) > 1 for row in _first_rows(start, delimiter=mark) if any(row))
        return max((len(list(run)) for split, run in groupby(splits) if split), default=0)

    if re.fullmatch(r"[^,;\t|\r\n]+(?:[\r\n]+[-−]?\d[\d.\xa0\u202f]*+,?\d*+)*+\s*", start):
        return ";"  # one column, with decimal commas
    # Spaces also stand inside names, as in "Student 12": it takes rows of one size, and numbers.
    words = list(filter(any, _first_rows(start, delimiter=" ", skipinitialspace=True)))
    sizes = {len(filled(row)) for row in words[1:]}
    most = max((len(numeric(row)) for row in words[1:9]), default=0)
    by_spaces = len(sizes) == 1 and len(words[0]) > 1 and most + ('"' in start) + max(sizes) > 3
    # The first wins a tie: commas are common inside cells, and tabs are not.
    return max("\t;,|" + " " * (by_spaces and most > 0), key=longest_run)


def _with_pandas(
    content: str, dialect: dict[str, Any], width: int, first_rows: list[list[str]]
) -> pd.DataFrame:
    """pandas converts the columns that start as plain numbers or dates, if it can lose nothing."""
    separator = dialect["delimiter"]
    mark = "," if separator == ";" else "."
    read = partial(pd.read_csv, names=range(width), decimal=mark, **dialect, **_AS_WRITTEN)
    columns = dict(enumerate("\n".join(cells) + "\n" for cells in zip(*first_rows, strict=False)))

    def starting_as(cell: str) -> set[int]:
        return {at for at in columns if re.fullmatch(rf"\n*{cell}(\n+{cell})*\n+", columns[at])}

    plain = starting_as(rf"-?(0|[1-9]\d{{0,14}})([{mark}]\d+([eE][-+]?\d+)?)?")
    decimals = {at for at in plain if re.search(rf"[{mark}](?!\d{{3}}\n)", columns[at])}
    if plain > decimals and any(re.search(rf"[{c}]0\d", content) for c in f'\n\r"{separator}'):
        plain = decimals  # further down, a whole number may be 007
    dates = starting_as(r"\d{4}-(0\d|1[012])-\d\d([T ][\d:]{8})?")
    # Between commas, a point is a decimal point. Elsewhere, 1.200 may be a whole number.
    kinds = {at: "if" if at in decimals or separator == "," else "i" for at in plain}
    kinds |= dict.fromkeys(dates, "M")
    cells = read(
        io.BytesIO(data := content.encode()),
        dtype={at: object for at in range(width) if at not in kinds},
        na_values=dict.fromkeys(kinds, [""]),
        parse_dates=list(dates),
    )
    unsure = [at for at in kinds if cells[at].dtype.kind not in kinds[at]]
    unsure += [at for at in plain - decimals - {*unsure} if cells[at].abs().max() >= 1e15]
    # pandas takes the word "today" for this very microsecond.
    unsure += [at for at in dates - {*unsure} if cells[at].dt.microsecond.any()]
    if unsure:
        cells[unsure] = read(io.BytesIO(data), dtype=object)[unsure]
    return cells


def _widest_row(content: str, dialect: dict[str, Any], line: int, header: list[str]) -> int:
    """Name a row that is too long, or a quote that swallows lines. Empty cells may overhang."""
    widest, position = len(header), 0
    for at, row in enumerate(csv.reader(io.StringIO(content, newline=""), **dialect), line + 1):
        for cell in (cell for cell in row if "\n" in cell or "\r" in cell):
            if (position := content.find('"' + cell.replace('"', '""') + '"', position)) < 0:
                raise ValueError(text("tables.open_quote", line=at, value=cell[:30]))
        if header and filled(row[len(header) :]):
            found = {"found": len(row), "width": len(header), "mark": dialect["delimiter"]}
            raise ValueError(text("tables.long_row", line=at, **found))
        check("cells", at * (widest := max(widest, len(row))))
    return widest
