"""Judge one student's files. The expected values and the verdicts never leave this process."""

import re
from dataclasses import dataclass
from pathlib import Path

from coursetools.grading.downloads import File
from coursetools.grading.mark.judging.answers import AutomaticAnswers
from coursetools.grading.mark.judging.findings import Findings
from coursetools.grading.mark.judging.notebooks import SavedNotebook, read_notebook
from coursetools.grading.mark.judging.own_cells import OwnCell, own_cells, tidy
from coursetools.grading.mark.judging.views import Views
from coursetools.grading.mark.judging.written import WrittenAnswers, content_of
from coursetools.grading.mark.notes import RowNote, listed
from coursetools.grading.release.record import Release
from coursetools.grading.run.jobs import Runner
from coursetools.grading.run.processes import Launcher

MAX_CELL_NOTES = 20


@dataclass(frozen=True)
class HandedIn:
    """A student's files, sorted out."""

    notebook: SavedNotebook | None  # the one to grade; if there is none, a note says why
    side_files: list[File]
    notes: list[RowNote]

    @property
    def stamp(self) -> str | None:
        """What tells whose copy the notebook is."""
        return self.notebook.stamp if self.notebook else None


class Grader:
    def __init__(self, release: Release, cache: Path, time_limit: float, attachments: Path) -> None:
        """`cache` keeps the runs; `attachments`, the pictures and files of written answers."""
        self.release = release
        self.runner = Runner(release, cache, time_limit)
        self.views = Views(release)
        self.attachments = attachments.absolute()

    def sort_out(self, files: list[File]) -> HandedIn:
        """The one notebook to grade, the files beside it, and a note if there is no such one."""
        by_text: dict[str, SavedNotebook] = {}
        broken, other_sheets, side_files = [], [], []
        for file in sorted(files, key=lambda file: file.parts):
            notebook = read_notebook(file)
            if notebook and self._is_this_sheet(notebook):
                text = repr([tidy(cell.source) for cell in notebook.cells if cell.source.strip()])
                by_text[text] = max(by_text.get(text, notebook), notebook, key=_records)
                continue
            if notebook:
                other_sheets.append(notebook.name)
            elif file.is_notebook:
                broken.append(file.parts[-1])
            if not self._was_handed_out(file):
                side_files.append(file)
        candidates = list(by_text.values())
        if len(candidates) + len(broken) > 1:  # a blank sheet does not compete with the others
            touched = [notebook for notebook in candidates if self._own(notebook, None)]
            candidates = touched or ([] if broken else candidates[:1])
        note = _note_on(files, candidates, broken, other_sheets)
        chosen = candidates[0] if len(candidates) == 1 else None
        return HandedIn(chosen, side_files, [note] if note else [])

    def judge(self, handed_in: HandedIn, student: str | None, launcher: Launcher) -> Findings:
        """What the notebook earns on that student's copy. None is a student who is not known."""
        notebook = handed_in.notebook
        assert notebook
        paper, own = self.release.paper(student), self._own(notebook, student)
        automatic = AutomaticAnswers(paper, notebook, own, self.runner, launcher, self.views)
        answers = automatic.all()
        starters = {name: paper.items[name].starter for name in paper.rubrics}
        written = WrittenAnswers(
            own, automatic.used_lines(), handed_in.side_files, starters, self.attachments
        )
        answers |= {name: written.answer(name, notebook.last_check(name)) for name in starters}
        notes = [] if own else [RowNote("untouched")]
        if places := automatic.stopped_places():
            notes.append(RowNote("stopped", listed(places)))
        in_order = {name: answers[name] for name in paper.items if name in answers}
        return Findings(in_order, notes, automatic.cell_errors()[:MAX_CELL_NOTES])

    def _is_this_sheet(self, notebook: SavedNotebook) -> bool:
        code = "\n".join(cell.source for cell in notebook.code)
        return any(re.search(rf"\b{name}\b", code) for name in self.release.paper(None).items)

    def _own(self, notebook: SavedNotebook, student: str | None) -> list[OwnCell]:
        made_for = self.release.student_by_stamp.get(notebook.stamp, student)
        return own_cells(notebook, self.release.paper(made_for))

    def _was_handed_out(self, file: File) -> bool:
        folder = self.release.data_folder or Path()
        paths = [folder / name for name in self.release.data_files]
        same_size = [path for path in paths if path.stat().st_size == file.size]
        return any(path.read_bytes() == content_of(file) for path in same_size)


def _note_on(
    files: list[File], candidates: list[SavedNotebook], broken: list[str], other_sheets: list[str]
) -> RowNote | None:
    """What the teacher must know, unless there is just one notebook to grade."""
    if len(candidates) > 1:
        return RowNote("several", listed([notebook.name for notebook in candidates]))
    if broken:
        return RowNote("other_unreadable" if candidates else "unreadable", listed(broken))
    if candidates:
        return None
    if other_sheets:
        return RowNote("wrong_sheet", listed(other_sheets))
    if files:
        return RowNote("unreadable", listed([file.parts[-1] for file in files]))
    return RowNote("missing")


def _records(notebook: SavedNotebook) -> int:
    """How many checks and pictures it keeps. Of two saves of one text, one may have lost them."""
    return sum(len(cell.checks) + len(cell.pictures) for cell in notebook.cells)
