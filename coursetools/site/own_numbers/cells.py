"""From a pasted column of text to the array that the formulas take. An error names the line."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coursekit.common.language import text
from coursekit.tables.layout import FIRST_ROWS
from coursekit.tables.spellings import BOOLEANS, GAPS, MISSING
from coursetools.site.own_numbers.numerals import (
    mark_of_the_language,
    other_mark,
    read_either_way,
    read_number,
)
from coursetools.site.own_numbers.pasted import PastedTable

MOST_QUOTED = 40  # characters of a cell, in a message
SHARE_OF_NUMBERS = 0.9  # a column with more is one of numbers, in which a word is a slip


@dataclass
class ColumnReader:
    """Reads the columns of a table, and keeps in `notes` what it had to settle."""

    table: PastedTable
    notes: list[str] = field(default_factory=list)

    def groups(self, name: str) -> NDArray[Any]:
        self._require_no_gap(name, MISSING)
        return np.array(self.table.columns[name])

    def classes(self, *names: str) -> list[NDArray[Any]]:
        """Columns whose cells are compared: as numbers if all hold numbers, or else as words."""
        if all(map(self._holds_numbers, names)):
            return [self.numbers(name) for name in names]
        for name in names:
            self._require_no_gap(name, {*MISSING, "NA"})
        return [np.array(self.table.columns[name]) for name in names]

    def numbers(self, name: str) -> NDArray[Any]:
        """A column of numbers, or of booleans if it holds only TRUE and FALSE."""
        self._require_no_gap(name, GAPS)
        cells = self.table.columns[name]
        distinct = list(dict.fromkeys(cells))
        mark = self._decimal_mark(name, distinct)
        values = {cell: BOOLEANS.get(cell.lower(), read_number(cell, mark)) for cell in distinct}
        for cell, value in values.items():
            if value is None:
                raise ValueError(self._about_cell("not_a_number", name, cell))
        return np.array([values[cell] for cell in cells])

    def _holds_numbers(self, name: str) -> bool:
        first = self.table.columns[name][:FIRST_ROWS]
        numbers = sum(one.lower() in BOOLEANS or read_either_way(one) is not None for one in first)
        return numbers > SHARE_OF_NUMBERS * len(first)

    def _decimal_mark(self, name: str, distinct: list[str]) -> str:
        """The mark that a cell of the column requires. Only 1,200 and the like leave it open."""
        with_comma = [cell for cell in distinct if "," in cell]
        if not with_comma:
            return "."
        if required := _required_mark(distinct):
            return required
        first_cells = [cell for cells in self.table.columns.values() for cell in cells[:FIRST_ROWS]]
        mark = _required_mark(first_cells) or mark_of_the_language()
        key = "comma_is_decimal" if mark == "," else "comma_is_thousands"
        self.notes.append(self._about_cell(key, name, with_comma[0]))
        return mark

    def _require_no_gap(self, name: str, gaps: Collection[str]) -> None:
        for cell in self.table.columns[name]:
            if cell in gaps:
                raise ValueError(self._about_cell("gap", name, cell))

    def _about_cell(self, key: str, name: str, cell: str) -> str:
        line = self.table.lines[self.table.columns[name].index(cell)]
        return text(f"own_numbers.{key}", line=line, column=name, value=cell[:MOST_QUOTED])


def _required_mark(cells: list[str]) -> str | None:
    """The decimal mark of the first cell that is a number under one mark only."""
    for cell in cells:
        for mark in ".,":
            if read_number(cell, mark) is not None and read_number(cell, other_mark(mark)) is None:
                return mark
    return None
