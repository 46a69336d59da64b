"""Select all that apply: which options an answer names, and what share of the points it earns."""

import re
from collections.abc import Collection, Iterable
from typing import Any

# With no more than these, "and" and "et" cannot be read as options, and the site can store the
# verdict on every selection.
LETTERS = tuple("abcdefgh")
_SEPARATORS = re.compile(r"""\b(?:and|et)\b|[\s,;./&+()\[\]{}'"]""")


def selected(answer: Any, options: Collection[str]) -> set[str] | None:
    """The options in an answer such as ["a", "c"], "ac" or "A and C". None if it holds more."""
    items = answer if isinstance(answer, list) else [answer]
    if not all(isinstance(item, str) for item in items):
        return None
    letters = set(_SEPARATORS.sub("", " ".join(items).casefold()))
    return letters if letters <= set(options) else None


def spelt(letters: Iterable[str]) -> str:
    """A selection as a key holds it, and as a solution shows it: "a, c"."""
    return ", ".join(sorted(letters))


def letters_of(solution: str) -> set[str]:
    """The reverse of `spelt`."""
    return set(solution.split(", "))


def share_earned(chosen: set[str], right: set[str], wrong: set[str]) -> float:
    """The share of the right options chosen minus the share of the wrong ones, and at least 0."""
    return max(0.0, len(chosen & right) / len(right) - len(chosen & wrong) / len(wrong))
