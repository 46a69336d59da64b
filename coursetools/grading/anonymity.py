"""Keep a student's name out of what a marker reads, even where the student typed it."""

import re
from collections.abc import Iterable

from coursetools.grading.people import fold

_NAME_HEADINGS = (
    r"(?:(?:full|first|last|student|my) )?(?:sur)?names?|(?:pré|pre)?noms?(?:(?: et|,)? prénoms?)?"
    r"|e-?mail|courriel|student (?:id|number)|numéro d.étudiant"
)
# These may also open a line of a proof, as in "Student: the t-test applies".
_DOUBTFUL_HEADINGS = r"authors?|auteure?s?|students?|[ée]tudiante?s?|[ée]lèves?|binôme|partners?"
# Such as "**Name:** Student A" or "# Nom : A". What follows is short, and holds no formula.
_HEADED_LINE = re.compile(
    rf"(?P<heading>^[#>*_ \t-]*(?:{_NAME_HEADINGS}|(?P<doubtful>{_DOUBTFUL_HEADINGS}))"
    r"[*_ \xa0]*:[*_]*)(?P<rest>[^$=\n]{1,80})$",
    re.IGNORECASE | re.MULTILINE,
)
_WORD = re.compile(r"[^\W_]+")
_BETWEEN_WORDS = re.compile(r"[ ,._'’-]{1,2}")


def without_name_lines(written: str) -> str:
    return _HEADED_LINE.sub(lambda line: "" if _gives_a_name(line) else line[0], written)


def with_names_hidden(written: str, names: Iterable[str], mask: str) -> str:
    """The text, with `mask` after each "Name:", and in place of two or more words of a name.

    One word alone stays: a student may be called Max, and a proof may take one.
    """
    written = _HEADED_LINE.sub(
        lambda line: f"{line['heading']} {mask}" if _gives_a_name(line) else line[0], written
    )
    name_words = {word for name in names for word in fold(name).split()}
    for run in reversed(_runs_of(name_words, written)):
        if len({fold(word[0]) for word in run if not _is_particle(word[0])}) > 1:
            written = written[: run[0].start()] + mask + written[run[-1].end() :]
    return written


def _gives_a_name(line: re.Match[str]) -> bool:
    """After a doubtful heading, it takes words with capitals, and no quoted year."""
    if not line["doubtful"]:
        return True
    words = [word for word in line["rest"].split() if word != "and" and not _is_particle(word)]
    return "(" not in line["rest"] and not any(word[0].islower() for word in words)


def _is_particle(word: str) -> bool:
    """Whether it is too common to tell a name, like the "de la" of Marie de la Tour."""
    return len(word) == 1 or (len(word) == 2 and word.islower())


def _runs_of(name_words: set[str], written: str) -> list[list[re.Match[str]]]:
    """The places where these words stand in the text, with neighbours in one list."""
    runs: list[list[re.Match[str]]] = []
    for word in _WORD.finditer(written):
        if fold(word[0]) not in name_words:
            continue
        if runs and _BETWEEN_WORDS.fullmatch(written, runs[-1][-1].end(), word.start()):
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs
