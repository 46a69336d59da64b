"""Judge one student's files. The expected values and the verdicts never leave this process."""

import contextlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from coursekit.grading.items import run_public, working_in
from coursekit.questions.verdict import Verdict
from coursetools.grading.downloads import File
from coursetools.grading.mark.judging.answers import Answers
from coursetools.grading.mark.judging.findings import Answer, Findings
from coursetools.grading.mark.judging.work import (
    OwnCell,
    Work,
    is_this_sheet,
    own_cells,
    read_work,
    tidy,
)
from coursetools.grading.mark.judging.written import Writing, content_of, fingerprint_of
from coursetools.grading.mark.notes import Note
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.record import Release
from coursetools.grading.run.jobs import Runner
from coursetools.grading.run.processes import Launcher

MAX_CELL_NOTES = 20


@dataclass(frozen=True)
class HandedIn:
    """A student's files, sorted out."""

    notebook: Work | None  # the one that holds work on this sheet; without one, a note says why
    side_files: list[File]
    notes: list[Note]

    @property
    def stamp(self) -> str | None:
        """What tells whose copy the notebook is."""
        return self.notebook.stamp if self.notebook else None


class Grader:
    def __init__(self, release: Release, cache: Path, time_limit: float, attachments: Path) -> None:
        """`cache` keeps the runs; `attachments`, the pictures and files of written answers."""
        self.release = release
        self.runner = Runner(release, cache, time_limit)
        self.attachments = attachments.absolute()

    def sort_out(self, files: list[File]) -> HandedIn:
        works: dict[str, Work] = {}
        broken, others, side_files, notes = [], [], [], []
        for file in files:
            work = read_work(file)
            if work and is_this_sheet(work, self.release.paper(None)):
                content = repr([tidy(cell.source) for cell in work.cells if cell.source.strip()])
                works[content] = max(works.get(content, work), work, key=_records)
                continue
            if work:
                others.append(work.name)
            elif file.is_notebook:
                broken.append(file.parts[-1])
            if not self._was_handed_out(file):
                side_files.append(file)
        candidates = list(works.values())
        if len(candidates) + len(broken) > 1:
            touched = [work for work in candidates if self._own(work, None)]
            candidates = touched or ([] if broken else candidates[:1])
        if len(candidates) > 1:
            notes.append(Note("several", _listed([work.name for work in candidates])))
        elif broken:
            notes.append(Note("other_unreadable" if candidates else "unreadable", _listed(broken)))
        elif others and not candidates:
            notes.append(Note("wrong_sheet", _listed(others)))
        elif files and not candidates:
            notes.append(Note("unreadable", _listed([file.parts[-1] for file in files])))
        elif not candidates:
            notes.append(Note("missing"))
        return HandedIn(candidates[0] if len(candidates) == 1 else None, side_files, notes)

    def judge(self, handed_in: HandedIn, student: str | None, launcher: Launcher) -> Findings:
        """What the notebook earns on that student's copy. None is a student who is not known."""
        work = handed_in.notebook
        assert work
        paper, own = self.release.paper(student), self._own(work, student)
        notes = [] if own else [Note("untouched")]
        judged = Answers(paper, work, own, self.runner, launcher, self.view)
        answers = judged.all() | self._written(paper, work, own, handed_in.side_files)
        if places := judged.stopped_places():
            notes.append(Note("stopped", _listed(places)))
        in_order = {name: answers[name] for name in paper.items if name in answers}
        return Findings(in_order, notes, judged.cell_errors()[:MAX_CELL_NOTES])

    @cached_property
    def public(self) -> dict[Any, Any]:
        return run_public(
            self.release.paper(None).code("given", "support"), self.release.data_folder
        )

    def view(self, name: str | None) -> Any:
        """A question's `view`, which finds the sheet's data files where the student did."""
        folder = self.release.data_folder

        def view(*arguments: Any) -> Any:
            with working_in(folder) if folder else contextlib.nullcontext():
                return function(*arguments)

        function: Any = name and self.public[name]
        return view if name else None

    def _written(
        self, paper: Paper, work: Work, own: list[OwnCell], side_files: list[File]
    ) -> dict[str, Answer]:
        starters = {name: paper.items[name].starter for name in paper.rubrics}
        writing = Writing(own, side_files, starters, self.attachments)
        answers = {}
        for name in starters:
            _, check = work.last_check(name) or (None, None)
            parts = writing.parts(name, check)
            verdict = None if parts else Verdict("unanswered")
            answers[name] = Answer(verdict, fingerprint_of(parts), parts=parts)
        return answers

    def _own(self, work: Work, student: str | None) -> list[OwnCell]:
        made_for = self.release.student_by_stamp.get(work.stamp, student)
        return own_cells(work, self.release.paper(made_for))

    def _was_handed_out(self, file: File) -> bool:
        folder = self.release.data_folder or Path()
        paths = [folder / name for name in self.release.data_files]
        same_size = [path for path in paths if path.stat().st_size == file.size]
        return any(path.read_bytes() == content_of(file) for path in same_size)


def _records(work: Work) -> int:
    """Of two saves of the same text, one may have lost its outputs or its pictures."""
    return sum(len(cell.checks) + len(cell.pictures) for cell in work.cells)


def _listed(names: list[str]) -> str:
    return ", ".join(names[:5]) + (", …" if len(names) > 5 else "")
