"""What the teacher should know of a submission, as data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Note:
    kind: str
    detail: str = ""  # names of people, files or questions; the same in every language
