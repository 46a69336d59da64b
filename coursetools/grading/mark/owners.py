"""Whose submission it is, in the roster and on the platform, and whose numbers it holds."""

from dataclasses import dataclass
from functools import cached_property

from coursetools.grading.mark.export import Export
from coursetools.grading.mark.result import note
from coursetools.grading.mark.submissions import Member, Submission
from coursetools.grading.release.record import COMMON, Release
from coursetools.grading.release.roster import People, could_be


@dataclass(frozen=True)
class Owners:
    release: Release

    @cached_property
    def student_by_stamp(self) -> dict[str | None, str]:
        return {self.release.stamp(student): student for student in self.release.copies}

    @cached_property
    def roster(self) -> People:
        copies = self.release.copies
        return People({student: copies[student].name for student in copies if student != COMMON})

    def named(self, submission: Submission) -> str | None:
        """The student of the roster that the submission's name points to, if it is certain."""
        if submission.members:
            return None
        return self.roster.find(submission.name, submission.platform_id)

    def students(self, submission: Submission) -> list[str]:
        """All those of the roster who are behind it."""
        found = [self.roster.find_listed(one.name, one.number) for one in submission.members]
        return list(filter(None, found or [self.named(submission)]))

    def whose_numbers(
        self, stamp: str | None, submission: Submission, notes: list[str]
    ) -> str | None:
        """The copy to judge a notebook against, from its stamp and from who handed it in."""
        copies = self.release.copies
        stamped = self.student_by_stamp.get(stamp)
        if stamp and stamped is None:
            notes.append(note("other_release"))
            return None
        if stamped == COMMON or list(copies) == [COMMON]:
            if len(copies) > 1:
                notes.append(note("common_copy"))
            return COMMON
        named, likely = self.named(submission), self.students(submission)
        # A platform's number may equal a roster's by chance, so it never overrules the notebook.
        if not (likely or submission.members) and submission.platform_id in copies:
            likely = [submission.platform_id]
        student = named or stamped or (likely[0] if len(likely) == 1 else None)
        if stamped and student and likely and stamped not in likely:
            if stamped in self.roster.spelt(submission.name):  # a namesake's, taken in good faith
                student = stamped
            made_for, used = map(self.release.label, (stamped, student))
            notes.append(note("other_copy", stamped=made_for, used=used))
        if student is None and any(copy.variants for copy in copies.values()):
            notes.append(note("unknown_copy"))
        return student

    def recipients(
        self, submission: Submission, student: str | None, export: Export, notes: list[str]
    ) -> list[str]:
        """Who gets the grade on the platform. `student` is the owner of the notebook's stamp."""
        alone = Member(submission.name, submission.platform_id, submission.platform)
        found = []
        for member in submission.members or [alone]:
            who = self._participant(member, export, notes)
            if who is None and submission.members:
                notes.append(note("unknown_member", member=member.name))
            elif who is None and student and not member.platform:
                who = self._participant(Member(student), export, notes)
            found.append(who)
        return list(dict.fromkeys(filter(None, found)))

    def _participant(self, member: Member, export: Export, notes: list[str]) -> str | None:
        if member.platform != export.platform:
            if member.name in self.roster.names:  # a roster's numbers need not be the platform's
                return export.people.find_listed(self.roster.names[member.name], member.name)
            # The number of another platform says nothing here.
            return export.people.find_listed(
                member.name, None if member.platform else member.number
            )
        if member.number not in export.participants:
            return None
        listed = export.participants[member.number].name
        # In Moodle's zip, a team's folder has the number of the group: that is nobody's.
        if export.platform == "moodle" and not could_be(member.name, listed):
            notes.append(note("other_name", name=member.name, number=member.number, listed=listed))
        return member.number
