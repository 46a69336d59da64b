"""Numbers as people type or paste them: 0.25, 0,25, 1,200.5, 1 200,5 €, 25 %."""

import math
import re

from coursekit.common.language import language

_SPELLINGS = {  # by decimal mark
    ".": re.compile(r"[-+]?(([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?|\.\d+)([eE][-+]?\d+)?"),
    ",": re.compile(r"[-+]?(\d+(,\d*)?|,\d+)([eE][-+]?\d+)?"),
}
_SPACE_BETWEEN_THOUSANDS = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_AROUND_A_NUMBER = "$€£% \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"


def mark_of_the_language() -> str:
    return "," if language() == "fr" else "."


def other_mark(mark: str) -> str:
    return "," if mark == "." else "."


def read_number(written: str, mark: str) -> float | None:
    """The value under this decimal mark, or None. As in a spreadsheet, 25% is 0.25."""
    digits = written
    if not _SPELLINGS[mark].fullmatch(digits):  # most cells need no tidying, which is slow
        digits = _SPACE_BETWEEN_THOUSANDS.sub("", written.strip(_AROUND_A_NUMBER)).replace("−", "-")
        if not _SPELLINGS[mark].fullmatch(digits):
            return None
    value = float(digits.replace(",", "." if mark == "," else ""))
    if not math.isfinite(value):
        return None
    return value / 100 if written.endswith("%") else value


def read_either_way(written: str) -> float | None:
    """The value under the language's decimal mark or, failing that, under the other."""
    mark = mark_of_the_language()
    value = read_number(written, mark)
    return read_number(written, other_mark(mark)) if value is None else value
