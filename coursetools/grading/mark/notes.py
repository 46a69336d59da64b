"""What the teacher should know of a row, as data. `report/wording.py` puts it into words."""

from dataclasses import dataclass

# Each status, and the kinds of note that have it. A row with no note is "ok". A final row shows
# no note but "stopped": see `Row.notes`.
KINDS = {
    "stopped": ["stopped"],
    "to_mark": ["to_mark"],
    "held": ["held"],
    "changed": [
        *("changed_answer", "changed_key", "changed_group"),
        *("changed_total", "changed_penalty"),
    ],
    "disputed": ["disputed"],
    "missing": ["missing"],
    "unreadable": ["unreadable", "wrong_sheet", "several", "crash", "no_files"],
    "confirm": [
        *("untouched", "other_unreadable", "draft", "withdrawn"),
        *("other_copy", "common_copy", "unknown_copy", "other_release", "same_copy"),
        *("same_person", "other_name", "only_stamp", "not_listed"),
        *("no_group", "no_team", "unknown_member", "other_team"),
        *("no_sender", "cut_short", "other_identity"),
    ],
}
_STATUS_OF = {kind: status for status, kinds in KINDS.items() for kind in kinds}
MOST_LISTED = 5


@dataclass(frozen=True)
class RowNote:
    kind: str
    detail: str = ""  # names of people, files or questions; the same in every language

    @property
    def status(self) -> str:
        return _STATUS_OF[self.kind]


def listed(names: list[str]) -> str:
    """The first few names, as the detail of a note."""
    return ", ".join(names[:MOST_LISTED]) + (", …" if len(names) > MOST_LISTED else "")
