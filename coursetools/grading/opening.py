"""Open a folder of results, at the start of a command."""

from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.desk.shares import Plan
from coursetools.grading.mark.decisions.gradebook import GradeBook, lock_of
from coursetools.grading.mark.results import ANSWERS, Results, load_results
from coursetools.grading.migrations import old_results, old_spreadsheets
from coursetools.grading.report.history import UploadHistory


def open_book(folder: Path, if_empty: Results | None = None, author: str = "") -> GradeBook:
    """Its grade book, in today's formats. Only `grade` gives `if_empty`, and may start one."""
    if if_empty is None and not (folder / ANSWERS).is_file():
        raise ValueError(text("grading.not_results", folder=folder))
    with lock_of(folder):
        old_results.upgrade(folder, if_empty.release if if_empty else None)
        results = if_empty or load_results(folder)
        assert results
    book = GradeBook(folder, results, author)
    with book.locked():  # a damaged journal is reported before anything starts
        old_spreadsheets.take_typing(book)
        if Plan.of(book.journal.state).is_led_by(author):  # an assistant writes only their journal
            UploadHistory(folder).note_command_started()
    return book
