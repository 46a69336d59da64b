"""Names and identifiers, and when they are exact evidence of a person."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

_LABEL = re.compile(r"(?P<name>.+) \((?P<number>[^()]+)\)")  # as `labelled` writes one


@dataclass(frozen=True)
class People:
    """A list of people: a roster, a platform's participants, or a file of teams."""

    names: dict[str, str]  # by identifier; a name may be empty

    def find(self, name: str, number: str | None = None) -> str | None:
        """The identifier of the one person with this name, or None.

        Two lists may number their people differently, so a number only tells namesakes apart.
        """
        namesakes = self.named(name)
        if number in namesakes:
            return number
        return namesakes[0] if len(namesakes) == 1 else None

    def find_typed(self, typed: str) -> str | None:
        """Like `find`, for what a teacher typed: an identifier, a name, or "Ann A (12)"."""
        if typed in self.names:
            return typed
        label = _LABEL.fullmatch(typed)
        if label and label["number"] in self.named(label["name"]):
            return label["number"]
        return self.find(typed)

    def with_identifier(self, written: str) -> str | None:
        """The identifier as this list writes it, with or without capitals. None if it has none."""
        return written if written in self.names else self._by_identifier.get(written.casefold())

    def named(self, name: str) -> list[str]:
        """The identifiers of all those who have this name."""
        return self._by_spelling.get(squeezed(name), [])

    @cached_property
    def _by_identifier(self) -> dict[str, str]:
        return sole_holders((number, number) for number in self.names)

    @cached_property
    def _by_spelling(self) -> dict[str, list[str]]:
        people = defaultdict(list)
        for number, name in self.names.items():
            for spelling in spellings(name):
                people[spelling].append(number)
        return people


def sole_holders(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From (identifier, person): who has each identifier, in lower case, that nobody shares."""
    holders = defaultdict(set)
    for held, person in pairs:
        holders[held.casefold()].add(person)
    return {held: people.pop() for held, people in holders.items() if held and len(people) == 1}


def spellings(name: str) -> set[str]:
    """How a platform may write a name once folded: with no space, and starting at any word."""
    words = fold(name).split()
    return {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}


def is_same_name(name: str, other: str) -> bool:
    return not spellings(name).isdisjoint(spellings(other))


def labelled(name: str, number: str) -> str:
    """Such as "Ann A (12)", or just the name or the number if there is only one."""
    if name and number and name != number:
        return f"{name} ({number})"
    return name or number


def identifier(cell: str) -> str:
    """The identifier in a cell. A worksheet writes 12 as "Participant 12", and pandas as "12.0"."""
    return re.sub(r"(?i)^(?:Participant\D*)?(\d+)(?:\.0)?$", r"\1", cell.strip())


def fold(words: str) -> str:
    """The words in lower case, with no accent, and one space for any punctuation."""
    letters = unicodedata.normalize("NFKD", words).casefold()
    bare = re.sub(r"[\u0300-\u036f]", "", letters)  # other marks are vowels, in Hindi or Thai
    kept = (sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in bare)
    return " ".join("".join(kept).split())


def squeezed(words: str) -> str:
    """The words folded, and without their spaces."""
    return fold(words).replace(" ", "")
