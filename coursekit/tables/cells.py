"""From a file to its cells, under their header and indexed by line."""

import csv
import io
import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import pandas as pd
from bs4 import UnicodeDammit

from coursekit.common.language import text
from coursekit.tables.header import find_header
from coursekit.tables.layout import FIRST_ROWS, filled, named, numeric, require_under_limit
from coursekit.tables.quotes import require_closed_quotes, require_one_row
from coursekit.tables.workbook import read_workbook

OTHER_FORMATS = {".xls", ".xlsb", ".ods", ".numbers", ".pdf", ".docx", ".ipynb", ".html", ".arff"}
_JSON = re.compile(r"""\s*(\{\s*["']|\[\s*[\[{"']|\[\s*-?[\d.]+,)""")  # {"a", [{, ["a" or [1,
_MARKUP = re.compile(r"(?i)\s*<(\?xml|!doctype|html|table)\b")
_ONE_COLUMN_OF_NUMBERS = re.compile(r"[^,;\t|\r\n]+(?:[\r\n]+[-−]?\d[\d.\xa0\u202f]*+,?\d*+)*+\s*")
_AS_WRITTEN = {"keep_default_na": False, "skip_blank_lines": False, "low_memory": False}


def read_cells(
    path: Path, sheet: str | None, header_line: int | None, quoted: bool | None, as_text: bool
) -> tuple[pd.DataFrame, str | None]:
    """The cells and the separator. A cell is text, unless it can only be a number or a date."""
    if not path.is_file():
        neighbours = [file.name for file in path.parent.glob("[!.]*")]
        near = get_close_matches(path.name, neighbours, n=5, cutoff=0)
        advice = text("tables.near_files" if near else "tables.no_folder", names=near)
        raise FileNotFoundError(text("tables.no_file", path=str(path), folder=Path.cwd()) + advice)
    require_under_limit("megabytes", path.stat().st_size / 1e6)
    not_a_table = ValueError(text("tables.not_a_table", name=path.name))
    if path.suffix.lower() in OTHER_FORMATS:
        raise not_a_table
    data = path.read_bytes() or b"\n"
    if data.startswith(b"PK\x03\x04"):  # a zip, as an xlsx file is
        return read_workbook(data, path.name, sheet, header_line), None
    content = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if content is None or "\0" in content or _MARKUP.match(content):
        raise not_a_table
    if content.startswith(("```", "sep=", '"sep=')):  # a Markdown fence, or Excel's hint
        content = re.sub(r'(?m)^```\w*|\A"?sep=.[^\r\n]*', "", content)
    if path.suffix.lower() in (".json", ".jsonl") or _JSON.match(content):
        raise ValueError(text("tables.json", name=path.name))
    return _read_csv(content, header_line, quoted, as_text)


def _read_csv(
    content: str, header_line: int | None, quoted: bool | None, as_text: bool
) -> tuple[pd.DataFrame, str]:
    csv.field_size_limit(max(csv.field_size_limit(), len(content)))
    if not content.endswith(("\n", "\r")):  # the last line counts like the others
        content += "\n" if "\n" in content else "\r"
    start = _start_of(content)
    dialect = _dialect(start, quoted)
    separator = dialect["delimiter"]
    rows = _first_rows(start, **dialect)
    line = find_header(rows, header_line)  # 0 if the user says that there is none
    header = rows[line - 1] if line else []
    body = [row for row in rows[line:] if filled(row)]
    if line and _has_row_names(header, body, start, separator):
        header = ["", *header]
    width = max(len(row) for row in [header, *body])
    line_count = content.count("\n") or content.count("\r")
    require_under_limit("cells", line_count * width)
    under_header = content[_length_of_rows(start, line, dialect) :]
    # This reads every row in Python, which is slow: it runs only on a sign of trouble.
    check_rows = partial(_checked_width, content, dialect, line, header, quoted)
    try:
        cells = _with_pandas(under_header, dialect, width, [] if as_text else body)
    except pd.errors.ParserError:
        cells = _with_pandas(under_header, dialect, check_rows(), [])
    has_joined_lines = line + len(cells) < line_count
    if has_joined_lines or width > len(header):
        check_rows()
    return named(cells, header, line), separator


def _dialect(start: str, quoted: bool | None) -> dict[str, Any]:
    """The options that both `csv` and pandas need to split the file into cells."""
    quoting = csv.QUOTE_NONE if quoted is False else csv.QUOTE_MINIMAL
    separator = _separator(start, quoting)
    is_mostly_before_a_space = start.count(separator + " ") > 0.7 * start.count(separator)
    is_spaced = separator == " " or is_mostly_before_a_space
    return {"delimiter": separator, "skipinitialspace": is_spaced, "quoting": quoting}


def _start_of(content: str) -> str:
    """Enough of the text to hold its first rows, even very long ones."""
    start = content[:100_000]
    return start if start.count("\n") > FIRST_ROWS else content[:2_000_000]


def _has_row_names(header: list[str], body: list[list[str]], start: str, separator: str) -> bool:
    """Whether R wrote the file: each row starts with its name, which has no header."""
    has_one_more_cell = {len(row) for row in body} == {len(header) + 1}
    if not has_one_more_cell or not any(row[-1] for row in body):
        return False
    is_first_cell_quoted = f'\n"{body[0][0]}"{separator}' in start
    return separator in ("\t", " ") or is_first_cell_quoted


def _length_of_rows(start: str, count: int, dialect: dict[str, Any]) -> int:
    """How many characters the first rows take. A quoted cell may run over several lines."""
    stream = io.StringIO(start, newline="")
    for _ in islice(csv.reader(stream, **dialect), count):
        pass
    return stream.tell()


def _first_rows(start: str, **dialect: Any) -> list[list[str]]:
    return list(islice(csv.reader(io.StringIO(start, newline=""), **dialect), FIRST_ROWS))


def _separator(start: str, quoting: int) -> str:
    """The mark that splits the longest run of lines: the header, and every row under it."""

    def longest_run(mark: str) -> int:
        rows = [row for row in _first_rows(start, delimiter=mark, quoting=quoting) if any(row)]
        runs = [
            _lines_in(run) for is_split, run in groupby(rows, lambda row: len(row) > 1) if is_split
        ]
        return max(runs, default=0)

    if _ONE_COLUMN_OF_NUMBERS.fullmatch(start):
        return ";"  # its commas are decimal marks
    # The first wins a tie: commas are common inside cells, and tabs are not.
    lines_split_by = {mark: longest_run(mark) for mark in "\t;,|"}
    lines_split_by[" "] = _lines_in(_rows_split_by_spaces(start))
    return max(lines_split_by, key=lambda mark: lines_split_by[mark])


def _lines_in(rows: Iterable[list[str]]) -> int:
    """A quoted cell may run over several lines."""
    return sum(1 + "".join(row).rstrip().count("\n") for row in rows)


def _rows_split_by_spaces(start: str) -> list[list[str]]:
    """The rows that speak for the space as the separator. There may be none.

    Spaces also stand inside names, so it takes rows of one width, and numbers in them.
    """
    lines = _first_rows(start, delimiter=" ", skipinitialspace=True)
    rows = [row for row in lines if any(row)]
    widths = {len(filled(row)) for row in rows[1:]}
    if len(widths) != 1:
        return []
    (width,) = widths
    numbers = max(len(numeric(row)) for row in rows[1:9])
    if width < 2 or numbers == 0:
        return []
    if width == 2 and numbers == 1 and '"' not in start:
        return []  # "Student 12" is one name, unless the file would have quoted it
    first, second = rows[:2]
    may_be_under_a_title = not numeric(second)  # a row of data would have numbers
    has_an_empty_second_line = not any(lines[1])
    if may_be_under_a_title and has_an_empty_second_line:
        return rows[1:]  # the spaces of a title prove nothing
    if len(first) == 1:
        return []  # one name, above one column of sentences
    if may_be_under_a_title and len(first) < width:
        return rows[1:]
    return rows


def _with_pandas(
    content: str, dialect: dict[str, Any], width: int, first_rows: list[list[str]]
) -> pd.DataFrame:
    """pandas converts the columns that start as plain numbers or dates, if it can lose nothing."""
    separator = dialect["delimiter"]
    mark = "," if separator == ";" else "."
    read = partial(pd.read_csv, names=range(width), decimal=mark, **dialect, **_AS_WRITTEN)
    # Each column's first cells as one text, a cell on each line, for the patterns to match at once.
    columns = dict(enumerate("\n".join(cells) + "\n" for cells in zip(*first_rows, strict=False)))

    def starting_as(cell: str) -> set[int]:
        return {at for at in columns if re.fullmatch(rf"\n*{cell}(\n+{cell})*\n+", columns[at])}

    dates = starting_as(r"\d{4}-(0\d|1[012])-\d\d([T ][\d:]{8})?")
    numbers = starting_as(rf"-?(0|[1-9]\d{{0,14}})([{mark}]\d+([eE][-+]?\d+)?)?")
    # Before exactly three digits, the mark may separate thousands.
    decimals = {at for at in numbers if re.search(rf"[{mark}](?!\d{{3}}\n)", columns[at])}
    whole = numbers - decimals
    if whole and _has_leading_zero(content, separator):
        whole = set()  # further down, a whole number may be 007
    # The kinds of NumPy array that we accept from pandas: integer, float and date.
    accepted = dict.fromkeys(decimals, "if") | dict.fromkeys(dates, "M")
    # Between commas, a point is a decimal point. Elsewhere, 1.200 may be a whole number.
    accepted |= dict.fromkeys(whole, "if" if separator == "," else "i")
    data = content.encode()
    cells = read(
        io.BytesIO(data),
        dtype={at: object for at in range(width) if at not in accepted},
        na_values=dict.fromkeys(accepted, [""]),
        parse_dates=list(dates),
    )

    def may_be_misread(at: int) -> bool:
        if cells[at].dtype.kind not in accepted[at]:
            return True
        if at in dates:  # pandas takes the word "today" for this very microsecond
            return bool(cells[at].dt.microsecond.any())
        return at in whole and cells[at].abs().max() >= 1e15  # a float would lose digits

    if unsure := [at for at in accepted if may_be_misread(at)]:
        cells[unsure] = read(io.BytesIO(data), dtype=object)[unsure]
    return cells


def _has_leading_zero(content: str, separator: str) -> bool:
    return any(re.search(rf"[{before}]0\d", content) for before in ("\n", "\r", '"', separator))


def _checked_width(
    content: str, dialect: dict[str, Any], header_line: int, header: list[str], quoted: bool | None
) -> int:
    """The length of the longest row. Only empty cells may lie beyond the header.

    It raises on a row that is too long, and on a quotation mark that swallows lines.
    """
    lines = io.StringIO(content, newline="").readlines()
    reader = csv.reader(lines, **dialect)
    widest, lines_read = len(header), 0
    for line, row in enumerate(reader, 1):
        lines_of_row, lines_read = lines[lines_read : reader.line_num], reader.line_num
        if len(lines_of_row) > 1 or lines_read == len(lines):  # a mark may stay open to the end
            require_closed_quotes(row, lines_of_row, line)
        if len(lines_of_row) > 1 and quoted is None:
            require_one_row(row, lines_of_row, line, len(header or row), dialect)
        if line <= header_line:
            continue
        if header and filled(row[len(header) :]):
            found = {"found": len(row), "width": len(header), "mark": dialect["delimiter"]}
            raise ValueError(text("tables.long_row", line=line, **found))
        widest = max(widest, len(row))
        require_under_limit("cells", line * widest)
    return widest
