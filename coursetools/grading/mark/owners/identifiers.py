"""Find a person by what their school knows them by: an email address, or a student number.

An address is one person's in every list. A number needs the same name beside it, or no name at
all, because a list may have numbers of its own.
"""

from coursetools.grading.people import People, is_same_name
from coursetools.grading.platforms.interface import Participant, Sender, Worksheet


def in_list(person: Sender, people: People) -> str | None:
    """The person's identifier in a roster or in a file of teams, or None."""
    if by_email := people.with_identifier(person.email):
        return by_email
    by_number = people.with_identifier(person.student_id)
    if by_number is None:
        return people.find(person.name, person.number)
    listed_name = people.names[by_number]
    has_another_name = listed_name and person.name and not is_same_name(person.name, listed_name)
    return None if has_another_name else by_number


def in_worksheet(person: Sender, worksheet: Worksheet) -> str | None:
    """The number of the likeliest participant, or None. See `is_in_doubt` before trusting it."""
    return (
        worksheet.with_identifier(person.email)
        or worksheet.with_identifier(person.student_id)
        or worksheet.people.find(person.name)
    )


def is_in_doubt(person: Sender, listed: Participant) -> bool:
    """Whether the participant who was found for this person may be somebody else."""
    if _is_same(person.email, listed.email):
        return False
    if _is_same(person.student_id.lstrip("0"), listed.student_id.lstrip("0")):  # Excel drops them
        return not is_same_name(person.name, listed.name)
    has_another_email = person.email and listed.email
    has_another_number = person.student_id and listed.student_id
    return bool(has_another_email or has_another_number)


def _is_same(identifier: str, other: str) -> bool:
    return bool(identifier) and identifier.casefold() == other.casefold()
