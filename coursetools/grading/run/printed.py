"""Read the results that a student's `print` shows. If one line is in doubt, there are none."""

import copy
import re
from typing import Any

import numpy as np

from coursekit.questions.verdict import is_number
from coursetools.grading.run.spelling import needs_reading, spells_a_number

MAX_VALUES = 100
MAX_LINE = 3000  # characters
VALUE = "\0"  # holds a value's place in a text

_NUMBER = re.compile(r"(?<![\w.])[-+]?\d+(?:\.\d*)?(?:e[-+]?\d+)?(?:\s?%)?")
# One comma or space apart, they may be the parts of one number: 4,810 or 12,34 %.
_NUMBERS_IN_A_ROW = re.compile(rf"{_NUMBER.pattern}(?:[, \u00a0\u202f]{_NUMBER.pattern})*")

_LEVEL = r"\(?9[059]\s?%\)?"  # of confidence; with other words around it, it is a result
# The numbers and signs of these labels are no part of a result.
_LABELS = [
    r"\b(question|exerci[sc]e|part|partie) [1-9]\d*( - )?",
    rf"\b(at|à|CI|IC|interval|confiance)\s{_LEVEL}\s?[:=]",  # "at 95%:", but not "is at 95%"
    rf"\b(confidence level|niveau de confiance)\s{_LEVEL}",
    rf"(?<![\d.,]){_LEVEL}\s(confidence|de confiance|CI|interval|bound|width|margin)\b",  # 95% CI
    r"\b\d+\s?%\slevel\b",  # 5% level
    r"(?<![\d.,])\d+[- ](folds?|plis)\b",  # 5-fold
    r"\b0[-/]1 loss|\bperte 0[-/]1\b",
    r"[-=]{1,3}>",  # an arrow
]
_LABEL = re.compile("|".join(_LABELS), re.IGNORECASE)
_OPERATOR = r"([<>!]=|[-–+±*×/^√<>≤≥≠])"
# "%" counts after an array. After a number, it is part of that number.
_OPERATION = re.compile(rf"{_OPERATOR}\s*{VALUE}|{VALUE}\s*({_OPERATOR}|%)")


class Printed:
    """Stands for `print`. It keeps an array itself, whose text would lose digits."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self.is_readable = True

    def print(self, *items: Any, **_: Any) -> None:
        if not self.is_readable:
            return
        try:
            self.values += _results([item for item in items if item is not None])
        except Exception:  # the student's own `print` would not have raised
            self.is_readable = False
        if len(self.values) > MAX_VALUES:
            self.is_readable = False

    def result(self) -> Any:
        """The one value that was printed, the list of them if there are several, or None."""
        if not self.is_readable:
            return "?"  # which is no right answer, and no blank either
        return self.values[0] if len(self.values) == 1 else self.values or None


def _results(items: list[Any]) -> list[Any]:
    """Those of one line. `print("risk:", r)` reads as `print(f"risk: {r}")` does."""
    texts = [_as_text(item) for item in items]
    shown = "\n".join(texts)  # with a space, print(4, 810) would read as the French 4 810
    if len(shown) > MAX_LINE:
        raise ValueError("too long")
    shown = shown.replace("\n%", " %")  # as in print(12.5, "%")
    shown = _LABEL.sub(" ", shown).replace("−", "-")
    outline = _NUMBER.sub(VALUE, shown)
    if _OPERATION.search(outline):
        raise ValueError("in `risk > 0.2` or `1 - 0.2`, the result is not 0.2")

    numbers = _numbers(shown)
    others = [item for item, text in zip(items, texts, strict=True) if text == VALUE]
    if numbers and others:
        raise ValueError("either may be the result")
    return numbers or copy.deepcopy(others)


def _as_text(item: Any) -> str:
    if isinstance(item, np.number):
        item = item.item()
    return str(item) if is_number(item) or isinstance(item, str) else VALUE


def _numbers(text: str) -> list[float | str]:
    """One with a comma, a space or a % stays a text: the grader reads it, with the key's help."""
    found = [number for row in _NUMBERS_IN_A_ROW.findall(text) for number in _one_or_several(row)]
    return [number if needs_reading(number) else _plain(number) for number in found]


def _one_or_several(row: str) -> list[str]:
    row = row.removesuffix(".")  # a full stop
    return [row] if spells_a_number(row) else _NUMBER.findall(row)


def _plain(number: str) -> float:
    return int(number) if number.lstrip("+-").isdecimal() else float(number)
