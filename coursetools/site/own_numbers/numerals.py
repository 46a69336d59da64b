"""Numbers as people type or paste them: 0.25, 0,25, 1,200.5, 1 200,5 €, 25 %."""

import math
import re

MARKS = (".", ",")  # whichever marks the decimals, the other may separate thousands
_SPELLINGS = {  # by decimal mark
    ".": re.compile(r"[-+]?(([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?|\.\d+)([eE][-+]?\d+)?"),
    ",": re.compile(r"[-+]?(([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d*)?|,\d+)([eE][-+]?\d+)?"),
}
_SPACE_BETWEEN_THOUSANDS = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_CURRENCY_AFTER_A_SIGN = re.compile(r"(?<=^[-+−])[$€£]")
_AROUND_A_NUMBER = "$€£% \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"


def read_number(written: str, mark: str) -> float | None:
    """The value under this decimal mark, or None. As in a spreadsheet, 25% is 0.25."""
    digits = written
    if not _SPELLINGS[mark].fullmatch(digits):  # most cells need no tidying, which is slow
        digits = _CURRENCY_AFTER_A_SIGN.sub("", written.strip(_AROUND_A_NUMBER))
        digits = _SPACE_BETWEEN_THOUSANDS.sub("", digits).replace("−", "-")
        if not _SPELLINGS[mark].fullmatch(digits):
            return None
    between_thousands = "," if mark == "." else "."
    value = float(digits.replace(between_thousands, "").replace(mark, "."))
    if not math.isfinite(value):
        return None
    return value / 100 if written.endswith("%") else value


def readings(written: str) -> dict[str, float]:
    """The value under each decimal mark that fits: one for 0.25, two for 1,200, none for a word."""
    values = {mark: read_number(written, mark) for mark in MARKS}
    return {mark: value for mark, value in values.items() if value is not None}
