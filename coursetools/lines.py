"""An error in a source names its line. In a notebook, a reader needs the cell too."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coursekit.common.language import text
from coursekit.common.sources import written_cells

_LINE = re.compile(r"\b(?P<word>[Ll]ine|[Ll]igne)\s(?P<number>\d+)(?=\s?[:)])")


class AuthorsError(ValueError):
    """A fault in a source, in words for its author."""


def with_advice(error: Exception) -> str:
    """What an author's code raised, with advice where the usual cause is known."""
    if isinstance(error, SyntaxError):
        is_magic = (error.text or "").lstrip().startswith(("%", "!"))
        return text("adapting.magic") if is_magic else f"SyntaxError: {error.msg}"
    raised = f"{type(error).__name__}: {error}"
    if isinstance(error, ModuleNotFoundError):
        return f"{raised}. {text('adapting.no_module', python=sys.executable)}"
    if "NameError" in raised:  # a solution's comes wrapped in another error
        return f"{raised}. {text('adapting.no_name')}"
    return raised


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

        faults = [_LINE.sub(in_its_cell, one, count=1) for one in str(error).split("\n")]
        raise ValueError("\n".join(faults)) from error
