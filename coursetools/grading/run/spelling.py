"""Read a number as people write it: 0,756 or 4 810 or 4,810 or 12.5 %."""

import re
from typing import Any

from coursekit.questions.labels import VALUES, is_table

MAX_LENGTH = 40  # characters in a number
_NUMBER = re.compile(r"[-+]?(\d+|\d{1,3}( \d{3})+)([.,]\d+)?(e[-+]?\d{1,2})?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


def number_in(written: str, is_in_thousands: bool) -> float | None:
    """The number that the whole text spells. "1,250" is 1250 in thousands, and otherwise 1.25."""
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


def unquoted(value: Any, is_in_thousands: bool) -> Any:
    """The value with a number in place of each text that spells one."""
    if is_table(value):
        return value | {VALUES: unquoted(value[VALUES], is_in_thousands)}
    if isinstance(value, dict):
        return {name: unquoted(item, is_in_thousands) for name, item in value.items()}
    if isinstance(value, list):
        return [unquoted(item, is_in_thousands) for item in value]
    number = number_in(value, is_in_thousands) if isinstance(value, str) else None
    return value if number is None else number


def quoted_numbers(value: Any) -> list[str]:
    """The texts that `unquoted` replaces."""
    if is_table(value):
        return quoted_numbers(value[VALUES])
    if isinstance(value, dict):
        return quoted_numbers(list(value.values()))
    if isinstance(value, list):
        return [text for item in value for text in quoted_numbers(item)]
    return [value] if spells_a_number(value) else []
