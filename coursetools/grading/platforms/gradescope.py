"""Gradescope: its export of submissions, and its table of grades. It takes no grades back.

The export has a folder for each submission. Beside them, one file says who handed each in:

    submission_101:
      :submitters:
      - :name: Student A
        :sid: '007'
        :email: a@example.org
      :created_at: 2024-01-02 03:04:05.678000000 Z
      :results: ...
      :history: ...
"""

import base64
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import yaml

from coursekit.common.language import text
from coursetools.grading.downloads import File
from coursetools.grading.people import identifier, labelled
from coursetools.grading.platforms.interface import (
    Delivery,
    KnownNames,
    Participant,
    Platform,
    Sender,
    Worksheet,
    by_number,
)
from coursetools.grading.spreadsheets import NAMES, Table

NAME = "gradescope"
METADATA = "submission_metadata.yml"

_EXPORT = re.compile(r"assignment_\d+_export")
_FOLDER = re.compile(r"submission_\d+")
_ENTRY_START = re.compile(r"[^\s#].*:")
_DOCUMENT_MARKS = ("---", "...")
_UNUSED_FIELDS = ("  :results:", "  :history:")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # the same, but faster, if it is there
_LATENESS = "lateness h m s"


def find_deliveries(files: list[File], known: KnownNames) -> list[Delivery]:
    """Only the metadata beside the folders is read: a file inside one is a student's."""
    _require_one_class(files)
    folders, others = defaultdict(list), []
    for file in files:
        if _FOLDER.fullmatch(file.parts[0]) and not file.is_loose:
            folders[file.parts[0]].append(file)
        else:
            others.append(file)
    metadata = next((file for file in others if file.parts == (METADATA,)), None)
    if not folders or (others and not metadata):  # among other files, only metadata shows an export
        return []
    listed = _read_metadata(metadata) if metadata else {}
    deliveries = []
    for name in sorted(listed.keys() | folders.keys()):
        delivery = listed.get(name) or _from_nobody(name)
        if name in folders:
            deliveries.append(replace(delivery, files=folders[name]))
        else:
            deliveries.append(replace(delivery, fault="no_files"))
    # Rows with the same label are numbered in this order, which a resubmission must not change.
    return sorted(deliveries, key=lambda delivery: delivery.sender.number or "")


def _require_one_class(files: list[File]) -> None:
    """Beside other work, the folder of a whole export would be taken for one student's."""
    places = {file.parts[0] for file in files if file.is_notebook}
    for file in files:
        is_an_exports_metadata = file.parts[1:] == (METADATA,) and _EXPORT.fullmatch(file.parts[0])
        if is_an_exports_metadata and places - {file.parts[0]}:
            raise ValueError(text("platforms.beside_export", folder=file.parts[0]))


# The metadata


def _read_metadata(file: File) -> dict[str, Delivery]:
    """What the file says of each submission, by the name of its folder."""
    try:
        assert file.open
        with io.TextIOWrapper(file.open(), "utf-8-sig", errors="replace", newline="\n") as lines:
            entries = list(_entries(lines))
    except Exception as error:  # a link, or a damaged zip, which has many exceptions
        raise ValueError(text("platforms.unreadable_metadata", file=METADATA)) from error
    if not entries:
        raise ValueError(text("platforms.unreadable_metadata", file=METADATA))
    listed: dict[str, Delivery] = {}
    for line, entry in entries:
        try:
            # `compose` builds no object, so Ruby's tags do nothing and the SID 007 stays as it is.
            ((folder, node),) = _fields(yaml.compose(entry, _LOADER)).items()
            if folder in listed or not _FOLDER.fullmatch(folder):
                raise ValueError(folder)
            listed[folder] = _delivery(folder, _fields(node))
        except (yaml.YAMLError, ValueError) as error:
            raise ValueError(text("platforms.damaged_entry", file=METADATA, line=line)) from error
    return listed


def _entries(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The number of the first line of each entry, and its text without the fields we do not use.

    Those fields are nearly all of the file, and they quote whatever the students' code printed.
    Entries are parsed apart, because a mark that ends a YAML document may stand between two.
    """
    kept: list[str] = []
    start, is_used = 0, False
    for number, line in enumerate(lines, 1):
        if line.startswith(_DOCUMENT_MARKS):
            continue
        if _ENTRY_START.match(line):
            if kept:
                yield start, "".join(kept)
            start, kept, is_used = number, [], True
        elif line.startswith("  :"):
            is_used = not line.startswith(_UNUSED_FIELDS)
        if is_used:
            kept.append(_CONTROL_CHARACTER.sub("", line))
    if kept:
        yield start, "".join(kept)


def _delivery(folder: str, fields: dict[str, yaml.Node]) -> Delivery:
    submitters = fields.get("submitters")
    if not isinstance(submitters, yaml.SequenceNode) or not submitters.value:
        return _from_nobody(folder)
    people = [_person(_fields(node)) for node in submitters.value]
    if not all(person.label for person in people):
        return _from_nobody(folder)
    sender = people[0] if len(people) == 1 else _team(people)
    time = _time(fields.get("created_at"))
    # The time follows the submitters. Without it, the file may have been cut among them.
    return Delivery(sender, handed_in_at=time, fault="" if time else "cut_short")


def _from_nobody(folder: str) -> Delivery:
    return Delivery(Sender(folder, ""), fault="no_sender")


def _person(fields: dict[str, yaml.Node]) -> Sender:
    """Their number is their address, so they keep their row if their name or SID is corrected."""
    name, sid, email = (_words(fields.get(key)) for key in ("name", "sid", "email"))
    student_id = identifier(sid)
    label, number = labelled(name, student_id or email), email.casefold() or student_id or name
    return Sender(label, name, number, NAME, student_id=student_id, email=email)


def _team(people: list[Sender]) -> Sender:
    """The same sender whoever of them uploads, and in whatever order they are listed."""
    members = sorted(people, key=lambda person: (person.label, person.number))
    return Sender(
        label=" + ".join(member.label for member in members),
        name=" + ".join(member.name for member in members),
        number=" + ".join(sorted(str(member.number) for member in members)),
        platform=NAME,
        members=tuple(members),
    )


def _time(node: yaml.Node | None) -> str:
    """Such as "2024-01-02 03:04:05 UTC": to the second, in the zone that the file gives."""
    if isinstance(node, yaml.MappingNode):  # how Ruby on Rails writes a time with its zone
        node = _fields(node).get("utc")
    to_the_second = re.sub(r"\.\d+", "", _words(node))
    return re.sub(r" ?Z$", " UTC", to_the_second)


def _fields(node: yaml.Node | None) -> dict[str, yaml.Node]:
    """The values of a mapping, by key. Ruby starts a key with a colon."""
    if not isinstance(node, yaml.MappingNode):
        raise ValueError("not a mapping")
    fields = {_words(key).removeprefix(":"): value for key, value in node.value}
    if len(fields) < len(node.value):  # two entries have run together
        raise ValueError("a repeated key")
    return fields


def _words(node: yaml.Node | None) -> str:
    """The text of a value, on one line. It is empty if there is no value."""
    if node is None:
        return ""
    if not isinstance(node, yaml.ScalarNode):
        raise ValueError("not a text")
    words = node.value
    is_null = words in ("~", "null") and not node.style  # in quotes, it would be a word
    if node.tag.endswith("binary"):  # Ruby may write a name with accents in base 64
        words = base64.b64decode(words).decode(errors="replace")
    return "" if is_null else " ".join(_CONTROL_CHARACTER.sub("", words).split())


# The table of "Download Grades"


def read_worksheet(table: Table, sheet: str, column: str | None) -> Worksheet | None:
    """It tells who is absent, and who is late. It has no column to fill."""
    if not (table.columns("sid") and table.columns("submission id")):
        return None

    def participant(row: list[str]) -> Participant:
        lateness = table.words(row, _LATENESS)
        is_late = bool(re.search("[1-9]", lateness))  # on time is 00:00:00
        return Participant(
            name=table.words(row, NAMES),
            cells=[],
            is_late=is_late,
            lateness=f"{lateness} (H:M:S)" if is_late else "",
            handed_in_at=table.words(row, "submission time"),
            student_id=identifier(table.words(row, "sid")),
            email=table.words(row, "email"),
        )

    listed = ((one.student_id or one.email, one) for one in map(participant, table.rows))
    return Worksheet(
        platform=NAME, identity=[], grade="", maximum=None, participants=by_number(table, listed)
    )


PLATFORM = Platform(
    NAME, find_deliveries, read_worksheet, numbers_are_people=True, own_files=(METADATA,)
)
