"""Teams: those of a file given with `--teams`, and the groups of a platform's worksheet."""

import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.people import People, identifier, squeezed
from coursetools.grading.platforms.interface import Sender, Worksheet
from coursetools.grading.spreadsheets import NAMES, TEAM, read_table


@dataclass(frozen=True)
class Teams:
    members: dict[str, list[Sender]] = field(default_factory=dict)  # by the team's title
    people: People = People({})  # all those who are listed, in a team or not

    @cached_property
    def title_of(self) -> dict[str | None, str]:
        """The team of each member, by identifier."""
        return {one.number: title for title, team in self.members.items() for one in team}

    def titled(self, name: str) -> str | None:
        """The title of the one team with this name. Platforms leave punctuation out of names."""
        if name in self.members:
            return name
        alike = [title for title in self.members if squeezed(title) == squeezed(name) != ""]
        return alike[0] if len(alike) == 1 else None


def read_teams(path: Path) -> Teams:
    """The teams of a table that has one student a row, as Canvas's export of a group set does."""
    table = read_table(path)
    team_columns, id_column = table.columns(TEAM), table.id_column()
    if not team_columns or id_column is None:
        raise ValueError(text("grading.not_teams", file=path.name, found=table.headers[:8]))
    members: dict[str, list[Sender]] = {}
    titles: dict[str, str] = {}  # "Red" and "red" are one team, under its first spelling
    names: dict[str, str] = {}
    for row in table.rows:
        number, typed = identifier(row[id_column]), " ".join(row[team_columns[0]].split())
        if not number:
            continue
        if number in names:
            raise ValueError(text("sheets.repeated_id", file=path.name, id=number))
        names[number] = table.words(row, NAMES)
        if typed:
            spelling = unicodedata.normalize("NFKC", typed).casefold().rstrip(".")
            name = names[number] or number
            member = Sender(name, name, number)
            members.setdefault(titles.setdefault(spelling, typed), []).append(member)
    return Teams(members, People(names))


def groups_of(worksheet: Worksheet | None) -> Teams:
    """The groups that the worksheet names, if there is one."""
    if worksheet is None:
        return Teams()
    members: dict[str, list[Sender]] = {}
    for number, listed in worksheet.participants.items():
        if listed.team:
            member = Sender(listed.name or number, listed.name, number, worksheet.platform)
            members.setdefault(listed.team, []).append(member)
    return Teams(members)
