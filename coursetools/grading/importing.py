"""`coursekit mark --import`: take in an edited spreadsheet, or other markers' folders or files."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.mark.decisions.actions import Action, State
from coursetools.grading.mark.decisions.assembly import make_rows
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.mark.decisions.revisions import own_cells
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score
from coursetools.grading.mark.decisions.spreadsheet import GRADES, TypedRow, read_export
from coursetools.grading.mark.decisions.typed import Typing
from coursetools.grading.mark.results import ANSWERS
from coursetools.grading.migrations.old_spreadsheets import read_old_export
from coursetools.grading.opening import open_book
from coursetools.grading.report.files import has_typing, write_results
from coursetools.grading.report.wording import (
    adjustment_lines,
    effect_text,
    points_text,
    status_lines,
)
from coursetools.grading.team import what_is_left


def import_marks(book: GradeBook, sources: list[Path], agrees: Callable[[str], bool]) -> str:
    """Show the changes through `agrees`, save them if it does, and return what to say last."""
    content, rows, remarks = None, [], []
    source = ", ".join(map(str, sources))
    if absent := [path for path in sources if not path.exists()]:
        raise ValueError(text("importing.absent", file=absent[0]))
    with book.locked():
        if all(map(_holds_a_journal, sources)):
            action = _bringing(sources, book)
        elif len(sources) > 1:
            raise ValueError(text("importing.one_spreadsheet", files=source))
        else:
            (path,) = sources
            content = path.read_bytes()
            rows = read_old_export(path, book) or read_export(path, book)
            typing = Typing(rows, path, book)
            action = typing.action()
            for student, column, value in typing.kept():
                remarks.append(text("importing.kept", student=student, column=column, value=value))
        changes = _preview(action, book) if action else ""
    # The desk stays free meanwhile. A mark given there is not replaced: it is disputed.
    if action and not agrees(changes):
        return text("importing.declined")
    with book.locked():
        if action:
            book.journal.add(action)
        write_results(book, imported=content)
        remarks += _not_confirmed(rows, book)
        left = what_is_left(book)
    if action is None:
        return "\n".join([*remarks, text("importing.nothing", source=source)])
    author = f' --as "{book.journal.author}"' if book.journal.author else ""
    done = text("importing.done", source=source, options=f'"{book.folder}"{author}')
    return "\n".join([*remarks, done, *left])


def _not_confirmed(typed: list[TypedRow], book: GradeBook) -> list[str]:
    """Why each row on which the teacher typed `ok` is still not final."""
    labels = {row.shown.label for row in typed if row.is_confirmed}
    return [
        text("importing.not_confirmed", student=row.label, status=" | ".join(status_lines(row)))
        for row in book.rows()
        if row.label in labels and not row.is_final
    ]


def _holds_a_journal(source: Path) -> bool:
    return source.is_dir() or source.suffix == ".jsonl"


def _bringing(sources: list[Path], book: GradeBook) -> Action | None:
    """One action that brings all those that we lack."""
    theirs = {action.id: action for source in sources for action in _actions_in(source, book)}
    known = book.journal.state.actions
    # Their own imports are left out: each action that those brought is in `theirs` too.
    new = [action for action in theirs.values() if action.id not in known and not action.brings]
    return book.journal.new_action(brings=new) if new else None


def _actions_in(source: Path, book: GradeBook) -> list[Action]:
    """Those of a folder of results, or of one marker's file."""
    with tempfile.TemporaryDirectory() as name:  # opening a folder may change it
        scratch = Path(name)
        if source.is_dir():
            for path in filter(Path.is_file, source.iterdir()):
                if path.suffix in (".json", ".jsonl", ".csv"):
                    shutil.copy(path, scratch)
        else:
            shutil.copy(source, scratch / "marks.jsonl")
            shutil.copy(book.folder / ANSWERS, scratch)
        try:
            theirs = open_book(scratch)
        except ValueError as error:
            message = str(error).replace(str(scratch / "marks.jsonl"), str(_journal_of(source)))
            raise ValueError(message.replace(name, str(source))) from error
        if theirs.results.release != book.results.release:
            raise ValueError(text("importing.other_release", file=source, folder=book.folder))
        if has_typing(theirs):
            raise ValueError(text("grading.import_it", file=source / GRADES, out=source))
    return list(theirs.journal.state.actions.values())


def _journal_of(source: Path) -> Path:
    return source / "marks.jsonl" if source.is_dir() else source


def _preview(action: Action, book: GradeBook) -> str:
    """One paragraph for each row that would change."""
    before = {row.page: row for row in book.rows()}
    after = make_rows(book.results, State([*book.journal.state.actions.values(), action]))
    lines = []
    for row in after:
        old = before.pop(row.page, None)
        if old is None:
            lines.append(text("importing.new_row", student=row.label, total=points_text(row.total)))
        elif differences := list(_differences(old, row)):
            lines += [row.label, *(f"  {difference}" for difference in differences)]
            has_an_offer = any(score.is_offered_a_mark for score in row.waiting)
            if not (has_an_offer or "disputed" in row.statuses):  # its total would leave that out
                lines.append("  " + effect_text(old, row, _first_marked(old, row)))
    lines += [text("importing.removed_row", student=row.label) for row in before.values()]
    return "\n".join(lines) or text("importing.no_grade_changes")


def _first_marked(old: Row, new: Row) -> str:
    """The first question whose mark differs, or ""."""
    differing = (name for name in new.scores if new.scores[name].saved != old.scores[name].saved)
    return next(differing, "")


def _differences(old: Row, new: Row) -> Iterator[str]:
    for name, score in new.scores.items():
        earlier = old.scores[name]
        if score.is_disputed and not earlier.is_disputed:
            yield text("importing.disputed", question=name, old=points_text(earlier.points))
        elif score.is_offered_a_mark and score.offers != earlier.offers:
            yield text("importing.offered", question=name)
        elif score.is_outdated and score.saved != earlier.saved:
            yield text("importing.outdated", question=name)
        elif _decided_on(score) != _decided_on(earlier):
            yield _change(name, points_text(earlier.points), points_text(score.points))
    for header in own_cells(old) | own_cells(new):
        cells = [own_cells(row).get(header, "") for row in (old, new)]
        if cells[0] != cells[1]:
            yield _change(header, *map(repr, cells))
    adjustments = [" | ".join(adjustment_lines(row.formula)) or "…" for row in (old, new)]
    if adjustments[0] != adjustments[1]:
        yield _change("adjustments", *adjustments)
    if old.statuses != new.statuses:
        yield _change("status", ", ".join(old.statuses), ", ".join(new.statuses))


def _decided_on(score: Score) -> tuple[object, ...]:
    return score.saved, score.points, score.comments


def _change(column: str, old: str, new: str) -> str:
    return text("importing.change", column=column, old=old, new=new)
