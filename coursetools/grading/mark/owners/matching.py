"""Tie a submission to students of the roster and to participants of the platform.

Exact evidence is a whole name, an identifier that the teacher typed, a platform's own number under
the same name, or a notebook's stamp that nothing contradicts. Two lists are never matched by their
numbers, unless they are the very same list. For a student number or an email address that comes
with the submission, see `identifiers.py`.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from coursetools.grading.mark.notes import RowNote, listed
from coursetools.grading.mark.owners import identifiers
from coursetools.grading.mark.owners.teams import Teams, groups_of
from coursetools.grading.people import People, is_same_name, labelled
from coursetools.grading.platforms import PLATFORMS
from coursetools.grading.platforms.interface import KnownNames, Sender, Worksheet
from coursetools.grading.release.record import COMMON, Release


@dataclass(frozen=True)
class Ownership:
    """Who is behind a submission, and what the teacher must confirm about that."""

    copy: str | None  # the student on whose numbers it is graded; None if that is not known
    students: list[str]  # in the roster
    recipients: list[str]  # on the platform: they get its grade
    members: list[str] = field(default_factory=list)  # their names, if it is a team's
    team: str | None = None  # its title in the file of teams
    notes: list[RowNote] = field(default_factory=list)


@dataclass(frozen=True)
class Owners:
    release: Release
    worksheet: Worksheet | None
    teams: Teams  # those given with --teams

    @cached_property
    def roster(self) -> People:
        copies = self.release.copies
        return People({student: copies[student].name for student in copies if student != COMMON})

    @cached_property
    def known_names(self) -> KnownNames:
        """Every name that our lists give to each number. It helps to split a file's name."""
        names = defaultdict(list)
        for people in (self.roster, self._participants, self.teams.people):
            for number, name in people.names.items():
                names[number].append(name)
        for member, title in self.teams.title_of.items():
            names[str(member)].append(title)
        return names

    def of(self, sender: Sender, stamp: str | None = None) -> Ownership:
        """The owners of what this sender handed in. `stamp` is that of their notebook, if any."""
        if sender.platform and sender.number is None:  # the one folder of all who are in no group
            copy, notes = self._copy(Sender(sender.label, ""), stamp, [], is_team=False)
            return Ownership(copy, [], [], notes=[RowNote("no_group"), *notes])
        team = self._declared_team(sender)
        members = self._declared_members(team, sender) if team else self._other_members(sender)
        students = [student for student in map(self._student, members or [sender]) if student]
        copy, notes = self._copy(sender, stamp, students, is_team=bool(members))
        if not students and copy:
            students = [copy]
        if members:
            recipients, questions = self._team_recipients(members)
        else:
            recipients, questions = self._own_recipient(sender, students)
        is_a_known_person = students or recipients or self._in_file_of_teams(sender)
        if self.teams.members and not (members or is_a_known_person):
            questions = [RowNote("no_team", sender.label)]
        if self.teams.members and sender.members and not team:
            questions.append(RowNote("other_team"))
        questions += self._doubts_on_identities(members or [sender])
        names = [member.label for member in members]
        return Ownership(copy, students, recipients, names, team, notes + questions)

    # Teams

    def _declared_team(self, sender: Sender) -> str | None:
        """The team of the file that has the sender's name, or has the sender as a member."""
        if sender.members:
            titles = {self._team_of(member) for member in sender.members}
            return titles.pop() if len(titles) == 1 else None
        if self._group(sender):
            return None
        return self.teams.titled(sender.name) or self._team_of(sender)

    def _team_of(self, person: Sender) -> str | None:
        return self.teams.title_of.get(self._in_file_of_teams(person))

    def _declared_members(self, team: str, sender: Sender) -> list[Sender]:
        """Those of the file. The download may know some of them better than the file does."""
        better_known = {
            self._in_file_of_teams(person): person
            for person in sender.members or [sender]
            if person.has_school_identifier
        }
        return [better_known.get(member.number, member) for member in self.teams.members[team]]

    def _in_file_of_teams(self, sender: Sender) -> str | None:
        """The sender's identifier in that file, which may be their identifier in another list."""
        people = self.teams.people
        if found := _find(people, sender):
            return found
        known_as = []
        if student := self._student(sender):
            known_as.append((student, self.roster.names[student]))
        if number := self._uploader(sender):
            known_as.append((number, self._participants.names[number]))
        for number, name in known_as:
            if people.names.get(number) == "":  # the teacher typed identifiers alone
                return number
            if found := people.find(name, number):
                return found
        return None

    def _other_members(self, sender: Sender) -> list[Sender]:
        """Those of the platform's group, or those of a name such as "Ann A + Bob B"."""
        if sender.members:
            return list(sender.members)
        if sender.platform or self._student(sender):
            return self._group(sender)
        names = [name.strip() for name in sender.name.split("+")]
        if len(names) > 1 and all(names):
            return [Sender(name, name) for name in names]
        return self._group(sender)

    def _group(self, sender: Sender) -> list[Sender]:
        title = self._groups.titled(sender.name)
        return self._groups.members[title] if title else []

    # The roster

    def _student(self, person: Sender) -> str | None:
        """The person's identifier in the roster, or None."""
        if self._is_roster_the_worksheet and self._number_and_name_agree(person):
            return person.number
        if self._is_roster_the_worksheet and person.has_school_identifier:
            return self._number_on_platform(person)
        return _find(self.roster, person)

    def _copy(
        self, sender: Sender, stamp: str | None, students: list[str], is_team: bool
    ) -> tuple[str | None, list[RowNote]]:
        """Whose numbers to grade on, and what to ask about that."""
        made_for = self.release.student_by_stamp.get(stamp)
        if stamp and made_for is None:
            return None, [RowNote("other_release")]
        if not self.roster.names:
            return COMMON, []
        if made_for == COMMON:
            return COMMON, [RowNote("common_copy")]
        if made_for is None:
            return self._unstamped_copy(students)
        if made_for in students:
            return made_for, []
        if not students:
            return made_for, self._doubts_on_the_stamp(sender, made_for)
        # A borrowed copy earns nothing. A team, or a namesake, may have taken it in good faith.
        is_in_good_faith = is_team or is_same_name(sender.name, self.roster.names[made_for])
        copy = made_for if is_in_good_faith else students[0]
        return copy, [RowNote("other_copy", self.release.label(made_for))]

    def _unstamped_copy(self, students: list[str]) -> tuple[str | None, list[RowNote]]:
        if len(students) == 1:
            return students[0], []
        has_own_numbers = any(copy.variants for copy in self.release.copies.values())
        return None, [RowNote("unknown_copy")] if has_own_numbers else []

    def _doubts_on_the_stamp(self, sender: Sender, made_for: str) -> list[RowNote]:
        """The sender is not in the roster. The stamp stands, unless something speaks against it."""
        stamped_name = self.roster.names[made_for]
        if sender.name:
            points_elsewhere = stamped_name and not is_same_name(sender.name, stamped_name)
        else:  # under blind marking, the number may be the roster's: enough to ask, not to decide
            points_elsewhere = sender.number != made_for and sender.number in self.roster.names
        return [RowNote("only_stamp", self.release.label(made_for))] if points_elsewhere else []

    # The platform

    def _own_recipient(
        self, sender: Sender, students: list[str]
    ) -> tuple[list[str], list[RowNote]]:
        if self.worksheet is None:
            return [], []
        if number := self._number_on_platform(sender):
            return [number], []
        if not sender.platform and students and (number := self._from_roster(students[0])):
            return [number], []  # known by the stamp: `_copy` has asked if that is doubtful
        if sender.number and self._is_number_listed(sender):
            likely = labelled(self._participants.names[sender.number], sender.number)
            return [sender.number], [RowNote("other_name", likely)]
        return [], [RowNote("not_listed", sender.label)]

    def _team_recipients(self, members: list[Sender]) -> tuple[list[str], list[RowNote]]:
        if self.worksheet is None:
            return [], []
        numbers = {member: self._number_on_platform(member) for member in members}
        unknown = [member.label for member, number in numbers.items() if number is None]
        notes = [RowNote("unknown_member", listed(unknown))] if unknown else []
        return list(dict.fromkeys(filter(None, numbers.values()))), notes

    def _number_on_platform(self, person: Sender) -> str | None:
        """By the platform's number, by the school's identifiers, through the roster, or by name."""
        if self.worksheet is None:
            return None
        if self._number_and_name_agree(person):
            return person.number
        if person.has_school_identifier:
            return identifiers.in_worksheet(person, self.worksheet)
        if person.platform == self.worksheet.platform:
            return None
        if person.name in self.roster.names:  # it is the roster's identifier, not the platform's
            return self._from_roster(person.name)
        if number := _find(self._participants, person):
            return number
        is_typed_by_the_teacher = not person.platform
        return self.worksheet.with_identifier(person.name) if is_typed_by_the_teacher else None

    def _doubts_on_identities(self, people: list[Sender]) -> list[RowNote]:
        """A note on those whose name, number and address do not all fit their participant."""
        doubtful = []
        for person in people:
            if self.worksheet and (number := self._number_on_platform(person)):
                participant = self.worksheet.participants[number]
                if identifiers.is_in_doubt(person, participant):
                    doubtful.append(labelled(participant.name, number))
        return [RowNote("other_identity", listed(doubtful))] if doubtful else []

    def _from_roster(self, student: str) -> str | None:
        if self._is_roster_the_worksheet:
            return student
        return self._participants.find(self.roster.names[student], student)

    def _number_and_name_agree(self, person: Sender) -> bool:
        """Whether the platform's number is listed, under this name or with names hidden."""
        if not self._is_number_listed(person):
            return False
        listed_name = self._participants.names[str(person.number)]
        return not person.name or is_same_name(person.name, listed_name)

    def _uploader(self, sender: Sender) -> str | None:
        """The participant who sent the files, even if they bear the name of a team."""
        if self._is_number_listed(sender) and PLATFORMS[sender.platform].numbers_are_people:
            return sender.number
        return self._number_on_platform(sender)

    def _is_number_listed(self, person: Sender) -> bool:
        is_same_platform = self.worksheet and self.worksheet.platform == person.platform
        return bool(is_same_platform) and person.number in self._participants.names

    @cached_property
    def _participants(self) -> People:
        return self.worksheet.people if self.worksheet else People({})

    @cached_property
    def _groups(self) -> Teams:
        return groups_of(self.worksheet)

    @cached_property
    def _is_roster_the_worksheet(self) -> bool:
        return self.roster.names == self._participants.names


def _find(people: People, person: Sender) -> str | None:
    """A name that comes from a platform is never read as an identifier: a group may be "2"."""
    if person.has_school_identifier:
        return identifiers.in_list(person, people)
    if person.platform:
        return people.find(person.name, person.number)
    return people.find(person.name, person.number) or people.find_typed(person.name)
