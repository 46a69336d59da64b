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
_BETWEEN_WORDS = re.compile(r"[ ._'’-]|, ?")
_FULL_NAME = re.compile(r"\b[A-ZÀ-Ý][\w'’-]+ (?:[a-z]{2,3} |d['’])?[A-ZÀ-Ý]")
# Too common to tell a name: a proof in French has the "de la" of Marie de la Tour.
_PARTICLES = {"de", "du", "des", "la", "le", "les", "van", "von", "der", "den", "da", "di", "el"}


def without_name_lines(written: str) -> str:
    return _HEADED_LINE.sub(lambda line: "" if _gives_a_name(line, set()) else line[0], written)


def with_names_hidden(written: str, names: Iterable[str], mask: str) -> str:
    """The text, with `mask` after each "Name:", and in place of two or more words of a name.

    One word alone stays: a student may be called Max, and a proof may take one.
    """
    name_words = {word for name in names for word in fold(name.partition("@")[0]).split()}
    telling = {word for word in name_words - _PARTICLES if len(word) > 1}

    def masked(line: re.Match[str]) -> str:
        return f"{line['heading']} {mask}" if _gives_a_name(line, telling) else line[0]

    written = _HEADED_LINE.sub(masked, written)
    for run in reversed(_runs_of(name_words, written)):
        if len(telling & {fold(word[0]) for word in run}) > 1:
            written = written[: run[0].start()] + mask + written[run[-1].end() :]
    return written


def _gives_a_name(line: re.Match[str], own_name: set[str]) -> bool:
    """After a doubtful heading, it takes a word of the student's name, or somebody's full name."""
    if not line["doubtful"]:
        return True
    return bool(own_name & set(fold(line["rest"]).split()) or _FULL_NAME.search(line["rest"]))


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
