"""Mark one submission."""

from pathlib import Path

from coursetools.grading.mark.judging.grader import Grader
from coursetools.grading.mark.owners import Owners
from coursetools.grading.mark.result import Result
from coursetools.grading.mark.submissions import Submission
from coursetools.grading.release.record import COMMON, Release
from coursetools.grading.run.processes import Launcher


class Marker:
    def __init__(self, release: Release, cache: Path, time_limit: float, attachments: Path) -> None:
        self.owners, self.grader = Owners(release), Grader(release, cache, time_limit, attachments)

    def mark(self, submission: Submission, launcher: Launcher) -> Result:
        named, handed_in = self.owners.named(submission), self.grader.sort_out(submission.files)
        notes = [f"{note.kind}: {note.detail}" for note in handed_in.notes]
        if handed_in.notebook is None:
            return Result(submission.label, submission.platform_id, named, notes)
        student = self.owners.whose_numbers(handed_in.stamp, submission, notes)
        found = self.grader.judge(handed_in, student, launcher)
        notes += [f"{note.kind}: {note.detail}" for note in found.notes]
        owner = (named or student) if student == COMMON else student
        return Result(
            submission.label, submission.platform_id, owner, notes, found.answers, found.cell_errors
        )
