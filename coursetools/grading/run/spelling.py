"""Read a number as people write it: 0,756 or 4 810 or 4,810 or 12.5 %."""

import re
from dataclasses import dataclass, field
from typing import Any

from coursekit.questions.labels import VALUES, is_table

MAX_LENGTH = 40  # characters in a number
_NUMBER = re.compile(r"[-+]?(\d+|\d{1,3}( \d{3})+)([.,]\d+)?(e[-+]?\d{1,2})?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


def number_in(written: str, is_in_thousands: bool) -> float | None:
    """The number that the text spells. The flag settles a doubt: is "1,250" 1250 or 1.25?"""
    if len(written) > MAX_LENGTH:
        return None
    text = " ".join(written.strip().removesuffix("%").split())  # French has three kinds of space
    text = text.replace("−", "-")
    comma_marks_thousands = is_in_thousands or not _NUMBER.fullmatch(text)
    if comma_marks_thousands and _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(" ", "").replace(",", "."))
    if "%" in written:
        return number / 100
    return int(text) if text.isdecimal() else number


def spells_a_number(value: Any) -> bool:
    return isinstance(value, str) and number_in(value, is_in_thousands=False) is not None


def needs_reading(number: str) -> bool:
    """Whether it has a sign that Python would not take as part of a number."""
    return bool(re.search(r"[%,\s]", number))


@dataclass
class NumberReader:
    is_in_thousands: bool
    texts: list[str] = field(default_factory=list)  # those that it has read as numbers

    def unquoted(self, value: Any) -> Any:
        """The value with a number in place of each text that spells one."""
        if is_table(value):
            return value | {VALUES: self.unquoted(value[VALUES])}
        if isinstance(value, dict):
            return {name: self.unquoted(item) for name, item in value.items()}
        if isinstance(value, list):
            return [self.unquoted(item) for item in value]
        number = number_in(value, self.is_in_thousands) if isinstance(value, str) else None
        if number is None:
            return value
        self.texts.append(value)
        return number
