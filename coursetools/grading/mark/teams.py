"""Who is behind a team's submission: Moodle's groups, a file of teams, or a name like "A + B"."""

import unicodedata
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.mark.export import Export
from coursetools.grading.mark.submissions import Member, Submission
from coursetools.grading.release.roster import (
    NAMES,
    TEAM,
    People,
    columns,
    id_column,
    identifier,
    joined,
    squeezed,
)
from coursetools.grading.spreadsheets import read_rows

Teams = dict[str, list[Member]]


def read_teams(path: Path) -> Teams:
    """One student a row, with the name of their team: Canvas's export of a group set will do."""
    headers, rows = read_rows(path)
    team, who = columns(headers, TEAM), id_column(headers)
    if not team or who is None:
        raise ValueError(text("grading.not_teams", file=path.name, found=headers[:8]))
    teams: Teams = defaultdict(list)
    seen = set()
    for row in rows:
        number, name = identifier(row[who]), joined(row, columns(headers, NAMES))
        if number in seen:
            raise ValueError(text("sheets.repeated_id", file=path.name, id=number))
        if number and (title := joined(row, team[:1])):
            seen.add(number)
            typed = unicodedata.normalize("NFKC", title).casefold().rstrip(".")  # "Red" is "red"
            teams[typed].append(Member(name or number, number))
    return teams


def with_members(
    found: list[Submission], declared: Teams, export: Export | None, roster: People
) -> list[Submission]:
    groups: Teams = defaultdict(list)
    for number, participant in export.participants.items() if export else ():
        if participant.team:
            groups[participant.team].append(Member(participant.name, number, "moodle"))
    team_of = {member.number: members for members in declared.values() for member in members}
    listed = People(
        {str(member.number): member.name for members in declared.values() for member in members}
    )

    def members(submission: Submission) -> list[Member]:
        name, number = submission.name, submission.platform_id
        if titled := _titled(groups, name) or _titled(declared, name):
            return titled
        # Canvas names a group's file after the group, with the number of one of its members.
        if submission.platform == "canvas" and number in team_of:
            return team_of[number]
        known_as = roster.find(name, number)
        if member := listed.find(name, number) or (known_as in team_of and known_as):
            return team_of[member]
        parts = [part.strip() for part in name.split("+")]
        is_pair = len(parts) > 1 and all(parts) and not submission.platform and not known_as
        return [Member(part) for part in parts] if is_pair else []

    return [replace(submission, members=members(submission)) for submission in found]


def _titled(teams: Teams, name: str) -> list[Member]:
    """A platform leaves some punctuation out of a folder's name. Two teams that fit are none."""
    alike = [members for title, members in teams.items() if squeezed(title) == squeezed(name)]
    return teams.get(name) or (alike[0] if len(alike) == 1 and squeezed(name) else [])
