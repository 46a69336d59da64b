"""Read the list of a class."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.spreadsheets import read_rows

# Headers, folded, from the surest identifier to the least sure.
IDENTIFIERS = (
    r"id|identifier|identifiant|canvas user id|(student|etudiant|eleve) ?id|id (etudiant|eleve)",
    r"(id|student) (number|no)|(numero|no|n|num|code)( d| de l)?( etudiant| eleve| identification)"
    r"|numero|number|matricule|ine",
    r"login|username|user id|nom d utilisateur",
    r"(adresse (de )?)?(e ?mail|mail|courriel)( address)?",
    r"student|etudiant|eleve|(full )?name|nom( complet)?",
)
NAMES = (
    r"student( name)?|etudiant|eleve|(full|first|last|sur)? ?name|(pre)?nom( complet| de famille)?"
)
TEAM = r"(group|team)( name)?|(nom (du |de l |d ))?(groupe|equipe|binome)"
_UNFIT_FOR_FOLDER = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.|\.$|^.{101}|^(con|prn|aux|nul)$', re.I)


@dataclass(frozen=True)
class People:
    """A roster, or a platform's participants."""

    names: dict[str, str]  # by identifier; a name may be empty

    def find(self, name: str, number: str | None = None) -> str | None:
        """The one person whom a name points to. It may be an identifier; a number only confirms."""
        if name in self.names:
            return name
        # "Ann A (12)", as a row of the grade book names her
        as_row = re.fullmatch(r"(.+) \(([^()]+)\)", name)
        if as_row and as_row[2] in self.names and could_be(as_row[1], self.names[as_row[2]]):
            return as_row[2]
        spelt = self.spelt(name)
        if number in spelt:
            return number
        return spelt[0] if len(spelt) == 1 else None

    def find_listed(self, name: str, number: str | None) -> str | None:
        """For a name and a number that come from one list: either will do, if they do not clash."""
        if number in self.names and (name == number or could_be(name, self.names[number])):
            return number
        return self.find(name)

    def spelt(self, name: str) -> list[str]:
        return self._by_spelling.get(squeezed(name), [])

    @cached_property
    def _by_spelling(self) -> dict[str, list[str]]:
        people: dict[str, list[str]] = {}
        for who, name in self.names.items():
            for spelling in spellings(name):
                people.setdefault(spelling, []).append(who)
        return people


def read_roster(path: Path) -> dict[str, str]:
    """Each identifier, with the student's name if the file has it."""
    headers, rows = read_rows(path)
    column = id_column(headers)
    if column is None:
        raise ValueError(text("sheets.no_id_column", file=path.name, found=headers))
    students: dict[str, str] = {}
    names, seen = columns(headers, NAMES), set()
    is_canvas = columns(headers, "student|last ?name") and columns(headers, "section")
    for row in rows:
        student, name = identifier(row[column]), joined(row, names)
        if not student and (is_points_row(row) or (is_canvas and not name)):
            continue  # the rows that Canvas puts under its header
        if is_canvas and is_test_student(name):
            continue
        if not student or _UNFIT_FOR_FOLDER.search(student):
            raise ValueError(text("sheets.bad_id", file=path.name, id=student, row=row[:4]))
        if student.casefold() in seen:
            raise ValueError(text("sheets.repeated_id", file=path.name, id=student))
        seen.add(student.casefold())
        students[student] = name
    if not students:
        raise ValueError(text("sheets.empty_roster", file=path.name))
    return students


def id_column(headers: list[str]) -> int | None:
    return next((found for kind in IDENTIFIERS for found in columns(headers, kind)), None)


def columns(headers: list[str], pattern: str) -> list[int]:
    return [at for at, header in enumerate(headers) if re.fullmatch(pattern, fold(header))]


def joined(row: list[str], places: list[int]) -> str:
    return " ".join(word for place in places for word in row[place].split())


def spellings(name: str) -> set[str]:
    """How a platform may write a name once folded: with no space, and starting at any word."""
    words = fold(name).split()
    return {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}


def could_be(name: str, other: str) -> bool:
    """Whether two spellings can be one person's. Blind marking gives no name to tell by."""
    words, others = (set(fold(found).split()) - {"participant"} for found in (name, other))
    return words <= others or others <= words or squeezed(name) in spellings(other)


def is_test_student(name: str) -> bool:
    return sorted(fold(name).split()) in (["student", "test"], ["etudiant", "test"])


def squeezed(words: str) -> str:
    return fold(words).replace(" ", "")


def labelled(name: str, student: str) -> str:
    return f"{name} ({student})" if name and student and name != student else name or student


def identifier(cell: str) -> str:
    """Moodle writes 12 as "Participant 12", and pandas as "12.0" in a column with a gap."""
    return re.sub(r"(?i)^(?:Participant\D*)?(\d+)(?:\.0)?$", r"\1", cell.strip())


def is_points_row(row: list[str]) -> bool:
    return "points possible" in map(fold, row)


def fold(words: str) -> str:
    """Lower case, with no accent, and one space for any punctuation."""
    letters = unicodedata.normalize("NFKD", words).casefold()
    bare = re.sub(r"[\u0300-\u036f]", "", letters)  # other marks are vowels, in Hindi or Thai
    kept = (sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in bare)
    return " ".join("".join(kept).split())
