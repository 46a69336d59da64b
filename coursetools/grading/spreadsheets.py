"""Read and write the files that a teacher opens in a spreadsheet."""

import csv
import io
import re
from pathlib import Path

# A spreadsheet may split at a semicolon, whatever the file's separator.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=\s*([=+@]|-(?![\d.,]*$)))")


def read_rows(path: Path) -> tuple[list[str], list[list[str]]]:
    from coursekit.tables import load_table

    try:
        table = load_table(path, as_text=True)
    except ValueError as error:  # a command reads several: say which
        raise ValueError(str(error) if path.name in str(error) else f"{path}: {error}") from error
    return list(table.columns), table.to_numpy().tolist()


def read_number(cell: str) -> float | None:
    is_number = re.fullmatch(r"(\d+[.,]?\d*|[.,]\d+)(E[-+]\d\d)?", cell.strip())
    return float(cell.replace(",", ".")) if is_number else None


def guarded(cell: str) -> str:
    """The cell as we write it, so that no spreadsheet takes it for a formula."""
    return _FORMULA.sub(r"\1'", cell)


def csv_text(lines: list[list[str]]) -> str:
    content = io.StringIO()
    csv.writer(content).writerows(map(guarded, line) for line in lines)
    return "\ufeff" + content.getvalue()  # without the mark, Excel garbles accents
