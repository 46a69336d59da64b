"""Read and write the files that a teacher opens in a spreadsheet."""

import csv
import io
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from coursetools.grading.people import fold

# Patterns of folded headers. The identifiers go from the surest to the least sure.
IDENTIFIERS = (
    r"id|identifier|identifiant|canvas user id|(student|etudiant|eleve) ?id|id (etudiant|eleve)",
    r"(id|student) (number|no)|(numero|no|n|num|code)( d| de l)?( etudiant| eleve| identification)"
    r"|numero|number|matricule|ine",
    r"login|username|user id|nom d utilisateur",
    r"(adresse (de )?)?(e ?mail|mail|courriel)( address)?",
    r"student|etudiant|eleve|(full )?name|nom( complet)?",
    r"sid",  # last, as Gradescope's tables may leave it empty
)
NAMES = (
    r"student( name)?|etudiant|eleve|(full|first|last|sur)? ?name|(pre)?nom( complet| de famille)?"
)
ROLES = r"student|etudiant|eleve"  # these words can be a cell, as well as a header
TEAM = r"(group|team)( name)?|(nom (du |de l |d ))?(groupe|equipe|binome)"
# Those of `grades.csv`, beside one for each question.
OUR_COLUMNS = (
    *("student", "total", "max", "status", "adjustments", "handed_in_late", "members"),
    *("roster_id", "feedback", "format_version", "revision"),
)
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel garbles accents

# A spreadsheet may split at a semicolon, whatever the file's separator.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=\s*([=+@]|-(?![\d.,]*$)))")


@dataclass(frozen=True)
class Table:
    """A CSV or xlsx file, with each cell as it was typed."""

    path: Path
    headers: list[str]
    rows: list[list[str]]
    may_lack_a_header: bool  # its first row looks like the others

    @cached_property
    def _folded(self) -> list[str]:
        return [fold(header) for header in self.headers]

    def columns(self, pattern: str) -> list[int]:
        """The positions of the headers that match, once folded."""
        return [at for at, header in enumerate(self._folded) if re.fullmatch(pattern, header)]

    def words(self, row: list[str], pattern: str) -> str:
        """What the row holds in the columns that match, with one space between words."""
        return " ".join(word for at in self.columns(pattern) for word in row[at].split())

    def id_column(self) -> int | None:
        """The position of the surest identifier, if there is any."""
        candidates = (at for pattern in IDENTIFIERS for at in self.columns(pattern))
        roles = self.columns(ROLES) if self.may_lack_a_header else []
        return next((at for at in candidates if at not in roles), None)

    def is_header(self, row: list[str]) -> bool:
        """Files that were joined end to end repeat their header."""
        return all(fold(cell) == header for cell, header in zip(row, self._folded, strict=True))


def read_table(path: Path) -> Table:
    """The first row under any title is the header: callers look there for the names they need."""
    try:
        return _read_despite_a_doubtful_header(path)
    except ValueError as error:  # a command reads several files: say which
        raise ValueError(str(error) if path.name in str(error) else f"{path}: {error}") from error


def _read_despite_a_doubtful_header(path: Path) -> Table:
    from coursekit.tables import load_table  # slow to import, and often not needed
    from coursekit.tables.header import NoHeaderError

    may_lack_a_header = False
    try:
        table = load_table(path, as_text=True)
    except NoHeaderError as doubt:  # as when the column "TD1" holds TD1 and TD2
        table = load_table(path, as_text=True, header_line=doubt.line)
        may_lack_a_header = True
    return Table(path, list(table.columns), table.to_numpy().tolist(), may_lack_a_header)


def read_number(cell: str) -> float | None:
    """The number in a cell, with a decimal point or comma. None if it is negative, or no number."""
    is_number = re.fullmatch(r"(\d+[.,]?\d*|[.,]\d+)(E[-+]\d\d)?", cell.strip())
    return float(cell.replace(",", ".")) if is_number else None


def is_same_number(first: float | None, second: float | None) -> bool:
    """Whether both are empty, or equal to the two decimals that a spreadsheet may keep."""
    if first is None or second is None:
        return first is second
    return abs(first - second) < 6e-3


def guarded(cell: str) -> str:
    """The cell as we write it, so that no spreadsheet takes it for a formula."""
    return _FORMULA.sub(r"\1'", cell)


def csv_text(lines: list[list[str]], start: str = BYTE_ORDER_MARK) -> str:
    content = io.StringIO()
    csv.writer(content).writerows(map(guarded, line) for line in lines)
    return start + content.getvalue()
