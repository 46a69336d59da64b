"""From pasted text to named columns of text. The page shows what was read, for the reader to check.

`load_table` does this for files, but it needs pandas, which the browser lacks.
"""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice
from statistics import mode

from coursekit.common.language import text
from coursekit.tables.header import find_header
from coursekit.tables.layout import FIRST_ROWS, filled
from coursekit.tables.spellings import holds_values
from coursetools.site.own_numbers.numerals import readings
from coursetools.site.own_numbers.totals import labelled_totals

MOST_ROWS = 100_000
MOST_CHARACTERS = 20_000_000
SAMPLED_CHARACTERS = 50_000  # enough to find the separator
SEPARATORS = ("\t", ";", ",", "|")  # in this order, since commas also stand inside cells
ELLIPSES = {"..", "...", "…"}
_MARKDOWN_RULE = re.compile(r":?-{2,}:?")  # a cell of the line under a Markdown table's header
_ALIGNED_BY_SPACES = re.compile(r"[^\t;,|]*\S  +\S[^\t;,|]*")  # a line with no separator
_LIST = re.compile(r"\s*\[[^\t]*")  # a line of a Python list, or of an R vector

Rows = dict[int, list[str]]  # by line, counted from 1


@dataclass(frozen=True)
class PastedTable:
    columns: dict[str, tuple[str, ...]]  # by name
    lines: list[int]  # where each row stands in the text
    has_header: bool
    titles: list[int]  # the lines above the table, which are left out
    empty_lines: list[int]  # those inside the table, which are left out too


def read_table(pasted: str, *, has_header: bool | None, is_one_column: bool) -> PastedTable:
    """The table in the text. With `has_header=None`, its first row tells whether it has one."""
    if len(pasted) > MOST_CHARACTERS:
        raise ValueError(text("own_numbers.too_long", most=MOST_CHARACTERS))
    _require_no_printout(first_lines(pasted))
    all_rows = _rows(pasted, "\t" if is_one_column else _separator(pasted))
    rows = {line: row for line, row in all_rows.items() if any(row)}
    if not rows:
        raise ValueError(text("own_numbers.no_rows"))
    titles = _titles(rows)
    for line in titles:
        del rows[line]
    top, bottom = min(rows), max(rows)
    empty_lines = [line for line in all_rows if top < line < bottom and line not in rows]
    _require_no_ellipsis(rows)
    _require_one_width(rows)

    if has_header is None:
        has_header = _starts_with_a_header(list(rows.values())[:FIRST_ROWS])
    header = rows.pop(top) if has_header else [""] * len(rows[top])
    _require_only_data(rows, header)
    columns = zip(_names(header), zip(*rows.values(), strict=True), strict=True)
    used = {name: cells for name, cells in columns if any(cells)}
    if len(used) == 1 and empty_lines:  # in a single column, an empty line is an empty cell
        (name,) = used
        where = {"line": empty_lines[0], "column": name, "value": ""}
        raise ValueError(text("own_numbers.gap", **where, count=len(empty_lines)))
    return PastedTable(used, list(rows), has_header, titles, empty_lines)


def first_lines(pasted: str) -> list[str]:
    """The first lines that hold something."""
    return filled(pasted[:SAMPLED_CHARACTERS].splitlines())[:FIRST_ROWS]


def could_be_one_column(lines: list[str]) -> bool:
    """Whether most lines are one number each, such as 0,25, and no other line has a comma."""
    others = [line for line in lines if not readings(line)]
    are_mostly_numbers = 2 * len(others) < len(lines)
    return are_mostly_numbers and not any("," in line for line in others)


def _separator(pasted: str) -> str:
    """The first mark that splits most of the first rows, or a tab if none does."""
    start = pasted[:SAMPLED_CHARACTERS]
    for mark in SEPARATORS:
        rows = csv.reader(io.StringIO(start, newline=""), delimiter=mark)
        are_split = [len(row) > 1 for row in islice(rows, FIRST_ROWS) if filled(row)]
        if 2 * sum(are_split) > len(are_split):
            return mark
    return "\t"


def _rows(pasted: str, separator: str) -> Rows:
    """The rows, empty ones included, with no spaces around their cells."""
    stream = io.StringIO(pasted, newline="")
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = {}, 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            is_a_rule = separator == "|" and _is_a_markdown_rule(cells)
            if not is_a_rule:
                rows[line] = cells
            line = reader.line_num + 1  # a quoted cell may run over several lines
    except csv.Error as error:
        raise ValueError(text("own_numbers.open_quote", line=line)) from error
    return rows


def _is_a_markdown_rule(cells: list[str]) -> bool:
    return any(cells) and all(map(_MARKDOWN_RULE.fullmatch, filled(cells)))


def _titles(rows: Rows) -> list[int]:
    """The lines above the table."""
    first_rows = list(rows.values())[:FIRST_ROWS]
    count = 0
    while count + 1 < len(first_rows) and _is_a_title(first_rows[count], first_rows[count + 1 :]):
        count += 1
    return list(rows)[:count]


def _is_a_title(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row is a title, as the first two are here. The third holds the columns' names.

    Results of March
                old model    new model
    customer    predicted    predicted
    """
    words = filled(row)
    is_full = len(words) >= max(len(filled(other)) for other in below)
    starts_with_a_value = holds_values(words[:1])  # such as a number or a date
    starts_with_a_label = any(words[0] in other for other in below)
    if is_full or starts_with_a_value or starts_with_a_label:  # names, or data that has gaps
        return False
    has_only_a_first_cell = words == row[:1]
    return has_only_a_first_cell or _starts_with_a_header(below)


def _starts_with_a_header(rows: list[list[str]]) -> bool:
    """Whether the first row holds the columns' names, as `load_table` would judge it."""
    try:
        header_line = find_header(rows, asked=None)
    except ValueError:  # it raises this when the table has no header
        return False
    return header_line == 1  # lines are counted from 1


def _require_no_printout(lines: list[str]) -> None:
    """Refuse what Python or R prints: it may lack rows and digits, and spaces part its cells."""
    printed = [
        line for line in lines if _ALIGNED_BY_SPACES.fullmatch(line) or _LIST.fullmatch(line)
    ]
    if 2 * len(printed) > len(lines):
        raise ValueError(text("own_numbers.printout"))


def _require_no_ellipsis(rows: Rows) -> None:
    """Refuse a table that Jupyter has shortened for display."""
    for line, row in rows.items():
        if set(row) - {""} <= ELLIPSES:
            raise ValueError(text("own_numbers.shortened", line=line))


def _require_one_width(rows: Rows) -> None:
    width = mode(len(row) for row in rows.values())
    for line, row in rows.items():
        if len(row) != width:
            raise ValueError(text("own_numbers.ragged", line=line, found=len(row), width=width))


def _require_only_data(rows: Rows, header: list[str]) -> None:
    if not rows:
        raise ValueError(text("own_numbers.no_rows"))
    if len(rows) > MOST_ROWS:
        raise ValueError(text("own_numbers.too_many_rows", rows=len(rows), most=MOST_ROWS))
    for line, row in rows.items():
        if row == header:
            raise ValueError(text("own_numbers.second_header", line=line))
    if totals := labelled_totals(rows):
        line = min(totals)
        message = text("own_numbers.total", line=line, value=totals[line], count=len(totals))
        raise ValueError(message)


def _names(header: list[str]) -> list[str]:
    """Distinct names. A column with no name, or with another's, is told by its position."""
    names: list[str] = []
    for position, written in enumerate(header, 1):
        name = " ".join(written.split()) or text("own_numbers.column", position=position)
        while name in names:
            name += f" ({position})"
        names.append(name)
    return names
