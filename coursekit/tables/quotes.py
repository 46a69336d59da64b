"""A quoted cell may run over several lines. So does a stray quotation mark, which loses rows."""

import re
from typing import Any

from coursekit.common.language import text


def require_closed_quotes(row: list[str], lines: list[str], line: int) -> None:
    """Raise unless each cell that runs over these lines of the file ends at a closing mark."""
    written = "".join(lines)
    for cell in _cells_over_several_lines(row):
        properly_quoted = '"' + cell.replace('"', '""') + '"'
        if properly_quoted not in written:
            raise ValueError(text("tables.open_quote", line=line, value=cell[:30]))


def require_one_row(
    row: list[str], lines: list[str], line: int, width: int, dialect: dict[str, Any]
) -> None:
    """Raise if most of the lines that quotation marks join would be whole rows without them."""
    separator = dialect["delimiter"]
    if separator == " " or width == 1:
        return  # any line of prose could be a row
    pattern = re.escape(separator)
    if separator != "\t" and not dialect["skipinitialspace"]:
        pattern += "(?! )"  # before a space, a comma is punctuation
    widths = [len(re.split(pattern, written)) for written in lines if written.strip()]
    if widths.count(width) > max(1, len(widths) / 2):
        value = _cells_over_several_lines(row)[0][:30]
        raise ValueError(text("tables.joined_rows", line=line, value=value, count=len(lines)))


def _cells_over_several_lines(row: list[str]) -> list[str]:
    return [cell for cell in row if "\n" in cell or "\r" in cell]
