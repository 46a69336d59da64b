"""From pasted text to named columns of text. The page shows what was read, for the reader to check.

`load_table` does this for files, but it needs pandas, which the browser lacks.
"""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from coursekit.common.language import text
from coursekit.tables.header import find_header
from coursekit.tables.layout import FIRST_ROWS, filled
from coursekit.tables.spellings import holds_values
from coursetools.site.own_numbers.numerals import mark_of_the_language

MOST_ROWS = 100_000
MOST_CHARACTERS = 20_000_000
SAMPLED_CHARACTERS = 50_000  # enough to find the separator
SEPARATORS = ("\t", ";", ",", "|")  # in this order, since commas also stand inside cells
_LONE_NUMBER = re.compile(r"[-+−$€£]?\d[\d\s.,]*(?:[eE][-+]?\d+)?\s?[%€]?")
_MARKDOWN_RULE = re.compile(r":?-{2,}:?")  # a cell of the line under a Markdown table's header
_TOTAL = re.compile(r"(?i)(grand )?(totals?|totaux|sum|somme|mean|average|moyenne)( général)?\s*:?")

Rows = dict[int, list[str]]  # by line, counted from 1


@dataclass(frozen=True)
class PastedTable:
    columns: dict[str, tuple[str, ...]]  # by name
    lines: list[int]  # where each row stands in the text
    has_header: bool
    titles: list[int]  # the lines above the table, which are left out


def read_table(pasted: str, *, has_header: bool | None, one_column_will_do: bool) -> PastedTable:
    """The table in the text. With `has_header=None`, its first row tells whether it has one."""
    if len(pasted) > MOST_CHARACTERS:
        raise ValueError(text("own_numbers.too_long", most=MOST_CHARACTERS))
    pasted = pasted.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")
    rows = _rows(pasted, _separator(pasted, one_column_will_do))
    if not rows:
        raise ValueError(text("own_numbers.no_rows"))
    width = _usual_width(list(rows.values())[:FIRST_ROWS])
    titles = _titles(rows, width)
    for line in titles:
        del rows[line]
    _require_one_width(rows, width)

    if has_header is None:
        has_header = _starts_with_a_header(list(rows.values())[:FIRST_ROWS])
    header = rows.pop(min(rows)) if has_header else [""] * width
    _require_only_data(rows, header)
    columns = zip(_names(header), zip(*rows.values(), strict=True), strict=True)
    used = {name: cells for name, cells in columns if any(cells)}
    return PastedTable(used, list(rows), has_header, titles)


def _separator(pasted: str, one_column_will_do: bool) -> str:
    """The first mark that splits most of the first rows, or a tab if none does."""
    start = pasted[:SAMPLED_CHARACTERS]
    if one_column_will_do and _is_one_column_of_numbers(filled(start.splitlines())):
        return "\t"
    for mark in SEPARATORS:
        rows = csv.reader(io.StringIO(start, newline=""), delimiter=mark)
        are_split = [len(row) > 1 for row in islice(rows, FIRST_ROWS) if filled(row)]
        if 2 * sum(are_split) > len(are_split):
            return mark
    return "\t"


def _is_one_column_of_numbers(lines: list[str]) -> bool:
    """Whether a line such as 0,25 is one number, and not two cells."""
    numbers = [line for line in lines if _LONE_NUMBER.fullmatch(line)]
    words = [line for line in lines if not _LONE_NUMBER.fullmatch(line)]
    if len(numbers) < len(words) or any("," in line for line in words):
        return False
    if any(line.count(",") > 1 for line in numbers):
        return False
    return mark_of_the_language() == "," or any("," not in line for line in lines)


def _rows(pasted: str, separator: str) -> Rows:
    """The rows that hold something, with no spaces around their cells."""
    stream = io.StringIO(pasted, newline="")
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = {}, 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            is_a_rule = separator == "|" and all(map(_MARKDOWN_RULE.fullmatch, filled(cells)))
            if any(cells) and not is_a_rule:
                rows[line] = cells
            line = reader.line_num + 1  # a quoted cell may run over several lines
    except csv.Error as error:
        raise ValueError(text("own_numbers.open_quote", line=line)) from error
    return rows


def _usual_width(rows: list[list[str]]) -> int:
    """The commonest number of cells. In a tie it is the lowest row's, since titles come first."""
    return Counter(len(row) for row in reversed(rows)).most_common(1)[0][0]


def _titles(rows: Rows, width: int) -> list[int]:
    """The lines above the table."""
    lines, first_rows = list(rows), list(rows.values())[:FIRST_ROWS]
    count = 0
    while count + 1 < len(first_rows):
        stands_apart = lines[count + 1] > lines[count] + 1
        if not _is_a_title(first_rows[count], first_rows[count + 1 :], width, stands_apart):
            break
        count += 1
    return lines[:count]


def _is_a_title(row: list[str], below: list[list[str]], width: int, stands_apart: bool) -> bool:
    words = filled(row)
    starts_like_data = holds_values(words[:1]) or any(words[0] in other for other in below)
    if starts_like_data:
        return False
    fullest = max(len(filled(other)) for other in below)
    if len(row) < width or 2 * len(words) <= fullest:
        return True
    is_an_unlikely_header = stands_apart or len(words) < fullest or len(row) > width
    return is_an_unlikely_header and _starts_with_a_header(below)


def _starts_with_a_header(rows: list[list[str]]) -> bool:
    try:
        return find_header(rows, None) == 1
    except ValueError:  # its way of saying that the first row is data
        return False


def _require_one_width(rows: Rows, width: int) -> None:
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
    *above, last = rows.values()
    for cell in filter(_TOTAL.fullmatch, last):
        if not any(cell in row for row in above):  # "average" may also be a class
            raise ValueError(text("own_numbers.total", line=max(rows), value=cell))


def _names(header: list[str]) -> list[str]:
    """Distinct names. A column with no name, or with another's, is told by its position."""
    names: list[str] = []
    for position, written in enumerate(header, 1):
        name = " ".join(written.split()) or text("own_numbers.column", position=position)
        while name in names:
            name += f" ({position})"
        names.append(name)
    return names
