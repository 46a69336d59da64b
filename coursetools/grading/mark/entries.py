"""From the results of a run to the rows of the class: who is absent, and who is no longer there."""

import hashlib
import re
from dataclasses import dataclass, field, replace

from coursetools.grading.mark.export import Export
from coursetools.grading.mark.graded import Entry, Graded, Question, digest, page_of
from coursetools.grading.mark.owners import Owners
from coursetools.grading.mark.result import Result, note
from coursetools.grading.mark.rows import word_of
from coursetools.grading.mark.submissions import File, Submission
from coursetools.grading.release.record import COMMON, Release
from coursetools.grading.release.roster import labelled


@dataclass
class Gathering:
    """Builds `Graded`. Each question is kept once, however many students had it."""

    release: Release
    export: Export | None
    lang: str
    entries: dict[str, Entry] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.owners = Owners(self.release)
        self.questions: list[Question] = []
        self._positions: dict[tuple[str, str], int] = {}
        self._asked: dict[str | None, list[int]] = {}
        self._questions_of(next(iter(self.release.copies)))

    def graded(self) -> Graded:
        release, entries = self.release, list(self.entries.values())
        known = (release.name, self.lang, release.stamp(COMMON), release.max_points)
        has_roster = bool(self.owners.roster.names)
        return Graded(
            *known, has_roster, self.questions, entries, self.export, [], release.revision
        )

    def add(self, submission: Submission, result: Result) -> None:
        notes, recipients = list(result.notes), []
        students = self.owners.students(submission) or list(filter(None, [result.student]))
        is_late = submission.is_late
        if self.export:
            recipients = self.owners.recipients(submission, result.student, self.export, notes)
            is_late |= any(self.export.participants[who].is_late for who in recipients)
        answers = [answer.fingerprint for _, answer in sorted(result.answers.items())]
        handed_in = answers or list(map(_fingerprint, submission.files))
        self.entries[page_of(result.label)] = Entry(
            replace(result, notes=notes),
            self._questions_of(_copy_of(result)),
            digest(handed_in) if handed_in else "",
            students,
            recipients,
            [member.name for member in submission.members],
            is_late and bool(submission.files),
        )

    def keep(self, gone: list[Entry]) -> None:
        """Rows of the last run that this one lacks stay as they were, until they are removed."""
        for earlier in gone:
            notes = [found for found in earlier.result.notes if word_of(found) != "withdrawn"]
            result = replace(earlier.result, notes=[*notes, note("withdrawn")])
            listed = self.export.participants if self.export else earlier.recipients
            recipients = [who for who in earlier.recipients if who in listed]
            questions = self._questions_of(_copy_of(result))
            kept = replace(
                earlier, result=result, questions=questions, recipients=recipients, is_gone=True
            )
            self.entries.setdefault(earlier.page, kept)

    def add_absentees(self) -> None:
        """Those of the platform, if the submissions are known there, then those of the roster."""
        served = {who for entry in self.entries.values() for who in entry.recipients}
        if self.export and served:
            for who, listed in self.export.participants.items():
                if who not in served and listed.is_real:
                    label = labelled(listed.name, who)
                    self._absent(Submission(label, listed.name, who, [], self.export.platform))
        seen = {student for entry in self.entries.values() for student in entry.students}
        for student in self.owners.roster.names:
            if student not in seen:
                self._absent(Submission(self.release.label(student), student))

    def _absent(self, nobody: Submission) -> None:
        earlier = self.entries.get(page_of(nobody.label))
        if earlier and earlier.members:  # a team can have a student's name and number
            nobody = replace(nobody, label=f"{nobody.label} (2)")
        elif earlier:
            return
        student = self.owners.named(nobody)
        self.add(nobody, Result(nobody.label, nobody.platform_id, student, [note("missing")]))

    def _questions_of(self, student: str | None) -> list[int]:
        if student is None:
            return list(range(len(self.release.questions)))
        if student not in self._asked:
            self._asked[student] = list(map(self._position, _questions(self.release, student)))
        return self._asked[student]

    def _position(self, question: Question) -> int:
        key = (question.task, question.statement)
        if key not in self._positions:
            self._positions[key] = len(self.questions)
            self.questions.append(question)
        return self._positions[key]


def _copy_of(result: Result) -> str | None:
    return COMMON if "common_copy" in map(word_of, result.notes) else result.student


def _questions(release: Release, student: str) -> list[Question]:
    paper = release.paper(student)
    prose: dict[str, list[str]] = {name: [] for name in release.questions}
    answered = set()
    for cell, name in paper.shown:
        if cell.id == paper.items[name].starter:
            answered.add(name)
        elif not cell.is_code and name not in answered:
            prose[name].append(cell.source)
    questions = []
    for name, place in release.questions.items():
        # What stands above the question's own heading introduces the sheet, or a part of it.
        *above, statement = re.split(r"(?m)^## (.*?)(?: \([^()]*\))? *$", "\n\n".join(prose[name]))
        questions.append(
            Question(
                name=name,
                task=f"{name}/{paper.tasks[name]}",
                title=above[-1] if above else name,
                statement=statement.strip(),
                points=place.points,
                is_written=place.kind == "written",
                is_bonus=place.bonus,
                is_dropped=place.dropped,
                lesson=place.lesson,
                criteria=[(item.points, item.text) for item in paper.criteria(name)],
                model=paper.models.get(name, ""),
                task_number=paper.tasks[name] + 1 if len(place.tasks) > 1 else 0,
            )
        )
    return questions


def _fingerprint(file: File) -> str:
    try:
        assert file.open
        with file.open() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
    except Exception:  # a link, or a damaged zip, which has many exceptions
        return str(file.size)
