"""An error in a source names its line. In a notebook, a reader needs the cell too."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coursekit.common.language import text
from coursekit.common.sources import written_cells

_LINE = re.compile(r"\b(?P<word>[Ll]ine|[Ll]igne)\s(?P<number>\d+)(?=\s?[:)])")


@contextmanager
def naming_cells(source: Path) -> Iterator[None]:
    """If the source is a notebook, "line 57" in an error becomes "line 3 of the cell that…"."""
    try:
        yield
    except ValueError as error:
        if source.suffix != ".ipynb":
            raise
        cells = written_cells(source)

        def in_its_cell(found: re.Match[str]) -> str:
            line = int(found["number"])
            cell = [cell for cell in cells if cell.line <= line][-1]
            start = cell.source.strip().partition("\n")[0][:40]
            where = text("adapting.in_cell", number=line - cell.line + 1, start=start)
            return f"{found['word']} {where}"

        raise ValueError(_LINE.sub(in_its_cell, str(error), count=1)) from error
