"""Keep a student's name out of what a marker reads, even where the student typed it."""

import re
from collections.abc import Iterable

from coursetools.grading.people import fold

_HEADINGS = (
    r"(?:(?:full|first|last|student|my) )?(?:sur)?names?|(?:pré|pre)?noms?(?:(?: et|,)? prénoms?)?"
    r"|authors?|auteure?s?|students?|[ée]tudiante?s?|[ée]lèves?|binôme|partners?|e-?mail|courriel"
    r"|student (?:id|number)|numéro d.étudiant"
)
# Such as "**Name:** Student A" or "# Nom : A". What follows is short, and holds no formula.
_NAME_LINE = re.compile(
    rf"(?im)^(?P<heading>[#>*_ \t-]*(?:{_HEADINGS})[*_ \xa0]*:[*_]*)[^$=\n]{{1,80}}$"
)
_WORD = re.compile(r"[^\W_]+")
_BETWEEN_WORDS = re.compile(r"[ ,._'’-]{1,2}")


def without_name_lines(written: str) -> str:
    return _NAME_LINE.sub("", written)


def with_names_hidden(written: str, names: Iterable[str], mask: str) -> str:
    """The text, with `mask` after each "Name:", and in place of two or more words of a name.

    One word alone stays: a student may be called Max, and a proof may take one.
    """
    written = _NAME_LINE.sub(lambda line: f"{line['heading']} {mask}", written)
    name_words = {word for name in names for word in fold(name).split()}
    for run in reversed(_runs_of(name_words, written)):
        if len({fold(word[0]) for word in run if len(word[0]) > 1}) > 1:
            written = written[: run[0].start()] + mask + written[run[-1].end() :]
    return written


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
