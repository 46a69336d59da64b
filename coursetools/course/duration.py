"""How long a lesson takes, by one rule, and how much it requires a learner to read.

`python -m coursetools.course.duration [SOURCE ...]` prints both.
"""

import math
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from coursekit.common.language import LANGUAGES
from coursekit.common.outline import lesson_sources
from coursekit.common.sources import FIELD, Cell, read_cells
from coursekit.questions.question import OPTION

WORDS_A_MINUTE = 100
CODE_LINES_A_MINUTE = 3
MINUTES = {
    "formula": 1, "figure": 2,
    "prediction": 1, "choice": 2, "value": 4, "function": 8, "written": 15,
}  # fmt: skip
HIDDEN = {"key", "claim", "terms", "notes"}

_DISPLAYED = re.compile(r"\$\$.+?\$\$", re.DOTALL)
_OPTIONAL = re.compile(r"#+ (Optional|Facultatif)\b")


@dataclass(frozen=True)
class Duration:
    """Minutes, rounded up to five, in the language that takes longer."""

    total: int  # without the optional parts
    short: int  # without the detours either
    optional: int
    until_stop: int


@dataclass(frozen=True)
class Passage:
    words: int
    code_lines: int
    minutes: float
    path: str  # "short", "detour" or "optional"
    after_stop: bool


def duration(source: Path) -> Duration:
    by_language = [list(passages(source, lang)) for lang in LANGUAGES]

    def minutes(*paths: str, until_stop: bool = False) -> int:
        def is_counted(passage: Passage) -> bool:
            return passage.path in paths and not (until_stop and passage.after_stop)

        longest = max(
            sum(passage.minutes for passage in lesson if is_counted(passage))
            for lesson in by_language
        )
        return 5 * math.ceil(longest / 5)

    return Duration(
        total=minutes("short", "detour"),
        short=minutes("short"),
        optional=minutes("optional"),
        until_stop=minutes("short", "detour", until_stop=True),
    )


def required_reading(source: Path, lang: str) -> tuple[int, int]:
    """The words and the lines of code outside the optional parts."""
    required = [passage for passage in passages(source, lang) if passage.path != "optional"]
    return sum(p.words for p in required), sum(p.code_lines for p in required)


def passages(source: Path, lang: str) -> Iterator[Passage]:
    """Each code cell and each section of prose, with the time that it takes."""
    path, after_stop, statement = "short", False, ""
    for cell in read_cells(source, lang):
        if HIDDEN & {*cell.tags} or "reading" in cell.tags:
            continue
        if "stop" in cell.tags:
            after_stop = True
        if cell.is_code:
            lines = len([line for line in cell.source.splitlines() if line.strip()])
            yield Passage(0, lines, _code_minutes(cell, lines, statement), path, after_stop)
            continue
        statement = cell.source
        for prose in filter(None, re.split(r"(?m)^(?=#{1,4} )", cell.source)):
            path = _path_of(prose, cell, path)
            words = _words(prose)
            minutes = words / WORDS_A_MINUTE + MINUTES["formula"] * len(_DISPLAYED.findall(prose))
            yield Passage(words, 0, minutes, path, after_stop)


def _path_of(prose: str, cell: Cell, current: str) -> str:
    """The path that a piece of this cell is on. Only a heading changes it."""
    if _OPTIONAL.match(prose):
        return "optional"
    is_optional_subsection = prose.startswith("###") and current == "optional"
    if is_optional_subsection or not prose.startswith("#"):
        return current
    opens_detour = "detour" in cell.tags and cell.source.startswith(prose)
    return "detour" if opens_detour else "short"


def _words(prose: str) -> int:
    """A formula or a computed number counts as one word, and a link's address as none."""
    prose = FIELD.sub("0", prose)
    prose = _DISPLAYED.sub("x", prose)
    prose = re.sub(r"\$.+?\$", "x", prose)
    prose = re.sub(r"\]\(\S+\)", "", prose)
    return len([word for word in prose.split() if re.search(r"\w", word)])


def _code_minutes(cell: Cell, lines: int, statement: str) -> float:
    if "answer" not in cell.tags:
        figures = len(re.findall(r"(?m)^figures\.", cell.source))
        return lines / CODE_LINES_A_MINUTE + MINUTES["figure"] * figures
    if ".predict(" in cell.source:
        return MINUTES["prediction"]
    if re.search(r"(?m)^def ", cell.source):
        return MINUTES["function"]
    if '"""' in cell.source:
        return MINUTES["written"]
    return MINUTES["choice" if OPTION.search(statement) else "value"]


if __name__ == "__main__":
    for file in [*map(Path, sys.argv[1:])] or [*lesson_sources().values()]:
        reading = {lang: required_reading(file, lang) for lang in LANGUAGES}
        print(f"{file.stem:24} {duration(file)}  (words, lines of code): {reading}")
