"""Find the line of column names, under any titles and comments."""

from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from coursekit.common.language import text
from coursekit.tables.layout import SAMPLE_ROWS, filled, numeric, warn
from coursekit.tables.spellings import GAPS, VALUE_KINDS, holds_values, kind_of


class Column(NamedTuple):
    top: str  # the cell that may be its name
    below: list[str]  # the cells under it, without the gaps


class NoHeaderError(ValueError):
    """The row that stands where the names should be looks like data."""

    def __init__(self, message: str, line: int = 1) -> None:  # pickle passes the message alone
        super().__init__(message)
        self.line = line


def find_header(rows: list[list[str]], asked: int | None) -> int:
    """The line of the first row that is not a title, a comment or a row of group names."""
    body = {line: row for line, row in enumerate(rows, 1) if filled(row)}
    if not body:
        raise ValueError(text("tables.empty"))
    if asked is not None:
        if asked != 0 and asked not in body:
            raise ValueError(text("tables.bad_header_line", value=asked))
        return asked
    lower_half = list(body.values())[len(body) // 2 :]
    width = median_high(len(filled(row)) for row in lower_half)
    # Some files have an empty line after every row. It then sets no row apart.
    smallest_step = min((after - before for before, after in pairwise(body)), default=1)
    for (line, row), (next_line, below) in pairwise(body.items()):
        if _is_comment(row, width):
            continue
        stands_apart = next_line - line > smallest_step
        if _is_title(row, below, width, stands_apart):
            if _could_name_columns(row, width) and not stands_apart:
                warn("title_left_out", line=line, value=filled(row)[:4])
            continue
        if _is_data(_columns(row, rows[line:])):
            raise NoHeaderError(text("tables.no_header", line=line, value=filled(row)[:4]), line)
        return line
    return max(body)


def _is_comment(row: list[str], width: int) -> bool:
    """A row as wide as the table may be a header whose first name is "# of rooms"."""
    is_as_wide_as_the_table = len(row) == width and len(filled(row)) > 1
    return row[0].startswith("# ") and not is_as_wide_as_the_table


def _is_title(row: list[str], below: list[str], width: int, stands_apart: bool) -> bool:
    has_only_a_first_cell = not filled(row[1:])
    if has_only_a_first_cell and stands_apart and width > 1:
        return True  # whatever is below: a header may have numbers, such as years
    # Right above the data, a short row is a header that leaves columns unnamed.
    is_above_data = bool(numeric(below)) and len(filled(below)) >= width
    return _has_too_few_names(row, width, stands_apart) and not is_above_data


def _has_too_few_names(row: list[str], width: int, stands_apart: bool) -> bool:
    count = len(filled(row))
    if 2 * count <= width:
        return True
    if stands_apart:  # an empty line follows
        return count < width or count == 1
    return count < width and bool(numeric(row))


def _could_name_columns(row: list[str], width: int) -> bool:
    if len(row) < width:
        return False
    return len(filled(row)) > 1 or width == 2


def _columns(row: list[str], rows_below: list[list[str]]) -> list[Column]:
    # Files that were joined end to end repeat their header.
    others = [other for other in rows_below if other != row]
    columns = []
    for at, top in enumerate(row):
        cells = (other[at].strip() for other in others if at < len(other))
        columns.append(Column(top.strip(), [cell for cell in cells if cell not in GAPS]))
    return columns


def _is_data(columns: list[Column]) -> bool:
    """Whether more of the top cells are like the cells under them than are clearly names."""
    names, alike = [], []
    for column in columns:
        if column.top in GAPS:
            continue
        if _is_clearly_named(column):
            names.append(column)
        elif _top_is_like_the_rest(column):
            alike.append(column)
    numbered = [column for column in alike if column.top.isdecimal()]
    if _are_numbered_names(numbered):
        return len(alike) - len(numbered) > len(names)
    if names or alike:
        return len(alike) > len(names)
    # A gap above numbers is all that is left to go by. An index, in first place, has no name.
    return any(top in GAPS and holds_values(below[:SAMPLE_ROWS]) for top, below in columns[1:])


def _is_clearly_named(column: Column) -> bool:
    """A word above numbers or dates, or a date above numbers."""
    kinds = [kind_of(cell) for cell in column.below[:SAMPLE_ROWS]]
    value_kinds = [kind for kind in kinds if kind in VALUE_KINDS]
    return len(value_kinds) > len(kinds) / 2 and kind_of(column.top) not in value_kinds


def _top_is_like_the_rest(column: Column) -> bool:
    """A number above numbers, P001 above P002, or a label that comes again."""
    kinds = map(kind_of, column.below[:SAMPLE_ROWS])
    return column.top in column.below or kind_of(column.top) in kinds


def _are_numbered_names(columns: list[Column]) -> bool:
    """Whether the columns are named by years or by 0, 1, 2…, and hold something else."""
    if len(columns) < 2:
        return False
    tops = [column.top for column in columns]
    cells = [cell for column in columns for cell in column.below]
    steps = {int(after) - int(before) for before, after in pairwise(tops)}
    if all(map(_is_year, tops)):
        return min(steps) > 0 and not all(map(_is_year, cells))
    is_a_count = int(tops[0]) <= 1 and steps == {1}
    could_be_chance = len(tops) < 5 and all(map(str.isdecimal, cells))
    return is_a_count and not could_be_chance


def _is_year(cell: str) -> bool:
    return cell.isdecimal() and 1800 < int(cell) < 2200
