"""List the class: who handed something in, who is absent, and who is no longer there."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace

from coursekit.common.language import language
from coursetools.grading.digests import digest
from coursetools.grading.downloads import File
from coursetools.grading.mark.judging.findings import Findings
from coursetools.grading.mark.notes import RowNote
from coursetools.grading.mark.owners.matching import Owners, Ownership
from coursetools.grading.mark.owners.submissions import Submission
from coursetools.grading.mark.questions import AskedQuestions
from coursetools.grading.mark.results import Entry, Results
from coursetools.grading.people import labelled
from coursetools.grading.platforms.interface import Participant, Sender
from coursetools.grading.release.record import COMMON, Release


@dataclass(frozen=True)
class Judged:
    """A submission, whose it is, and what it earns."""

    submission: Submission
    ownership: Ownership
    findings: Findings


def no_results(release: Release) -> Results:
    """Those of a folder that nothing has been graded into."""
    return Results(
        sheet=release.name,
        lang=language(),
        release=release.stamp(COMMON),
        updates=release.revision,
        max_points=release.max_points,
        has_roster=False,
        questions=[],
        entries=[],
        worksheet=None,
    )


class ClassList:
    """Builds the `Results` of a run. The first entry that takes a label keeps it."""

    def __init__(self, owners: Owners, last_run: Results) -> None:
        self._owners, self._last_run = owners, last_run
        self._participants = owners.worksheet.participants if owners.worksheet else {}
        self._questions = AskedQuestions(owners.release, last_run)
        self._entries: dict[str, Entry] = {}
        self._teams_seen: set[str | None] = set()

    def results(self) -> Results:
        return replace(
            no_results(self._owners.release),
            has_roster=bool(self._owners.roster.names),
            questions=self._questions.all,
            entries=list(self._entries.values()),
            worksheet=self._owners.worksheet,
        )

    def add(self, judged: Judged) -> None:
        submission, ownership, findings = judged.submission, judged.ownership, judged.findings
        listed = self._rows_about(submission, ownership)
        notes = findings.notes + ownership.notes
        if not findings.answers:  # with no notebook, there are no numbers to be unsure of
            notes = [note for note in notes if note.kind != "unknown_copy"]
        if submission.fault:  # something was handed in, even if its files are not here
            notes = [RowNote(submission.fault), *(note for note in notes if note.kind != "missing")]
        if any(participant.is_draft for participant in listed):
            notes.append(RowNote("draft"))
        is_late = submission.is_late or any(participant.is_late for participant in listed)
        times = [submission.handed_in_at, *(participant.handed_in_at for participant in listed)]
        self._teams_seen.add(ownership.team)
        self._entries[submission.label] = Entry(
            label=submission.label,
            questions=self._questions.of(ownership.copy),
            name=submission.sender.name,
            number=submission.sender.number,
            copy=ownership.copy,
            students=ownership.students,
            recipients=ownership.recipients,
            members=ownership.members,
            fingerprint=_fingerprint(findings, submission.files),
            answers=findings.answers,
            cell_errors=findings.cell_errors,
            notes=notes,
            is_late=is_late and bool(submission.files),
            lateness=_first(participant.lateness for participant in listed),
            handed_in_at=_first(times),
        )

    def _rows_about(self, submission: Submission, ownership: Ownership) -> list[Participant]:
        """The rows of the worksheet that tell when and how these files were handed in."""
        worksheet = self._owners.worksheet
        if worksheet is None or not submission.files:
            return []
        is_from_another_platform = submission.sender.platform not in ("", worksheet.platform)
        if is_from_another_platform:
            return []
        return [worksheet.participants[number] for number in ownership.recipients]

    def add_the_others(self, earlier: list[Entry]) -> None:
        """Add the absent, and those of the last run's entries that this run lacks."""
        for entry in earlier:  # one whose notebook was withdrawn is not absent
            if entry.answers:
                self._keep(entry)
        self._add_absentees()
        for entry in earlier:  # those with no notebook, whom no list has any more
            self._keep(entry)

    def _keep(self, entry: Entry) -> None:
        if entry.label in self._entries:
            return
        fingerprint, revision = entry.fingerprint, self._owners.release.revision
        if entry.answers and revision != self._last_run.updates:
            # It never met the new key. With a new fingerprint, the teacher is asked again.
            fingerprint = digest([fingerprint, revision])
        notes = [note for note in entry.notes if note.kind != "withdrawn"]
        if entry.answers:
            notes.append(RowNote("withdrawn"))
        recipients = entry.recipients
        if self._owners.worksheet:
            recipients = [number for number in recipients if number in self._participants]
        self._entries[entry.label] = replace(
            entry,
            questions=self._questions.of(entry.copy),
            fingerprint=fingerprint,
            notes=notes,
            recipients=recipients,
            is_gone=True,
        )

    def _add_absentees(self) -> None:
        """Whole teams first, then participants of the platform, then students of the roster."""
        owners = self._owners
        for title in owners.teams.members:
            if title not in self._teams_seen:
                self._add_absent(Sender(title, title))
        served = {number for entry in self._entries.values() for number in entry.recipients}
        for number, listed in self._participants.items():
            if owners.worksheet and number not in served:
                label, platform = labelled(listed.name, number), owners.worksheet.platform
                self._add_absent(
                    Sender(label, listed.name, number, platform, listed.student_id, listed.email)
                )
        seen = {student for entry in self._entries.values() for student in entry.students}
        for student in owners.roster.names:
            if student not in seen:
                self._add_absent(Sender(owners.release.label(student), student))

    def _add_absent(self, nobody: Sender) -> None:
        label = nobody.label
        if taken := self._entries.get(label):
            if not taken.members:
                return
            label += " (2)"  # a team can have a student's name and number
        ownership = replace(self._owners.of(nobody), notes=[])
        self.add(Judged(Submission(label, nobody), ownership, Findings(notes=[RowNote("missing")])))


def _first(cells: Iterable[str]) -> str:
    """The first that is not empty. In a team, one member may have had an extension."""
    return next(filter(None, cells), "")


def _fingerprint(findings: Findings, files: list[File]) -> str:
    """A digest of the answers or, if there is no notebook, of the files. Empty for no file."""
    answers = [answer.fingerprint for _, answer in sorted(findings.answers.items())]
    handed_in = answers or [_file_digest(file) for file in files]
    return digest(handed_in) if handed_in else ""


def _file_digest(file: File) -> str:
    try:
        assert file.open
        with file.open() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
    except Exception:  # a link, or a damaged zip, which has many exceptions
        return str(file.size)
