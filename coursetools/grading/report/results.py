"""Bring every file of the results up to date with the marks."""

from coursekit.common.language import speaking, text
from coursetools.grading.mark.book import Book
from coursetools.grading.mark.gradebook import GRADES
from coursetools.grading.mark.rows import Row
from coursetools.grading.report.feedback import feedback_page
from coursetools.grading.report.overview import SUMMARY, WRITTEN, summary_page, written_page
from coursetools.grading.report.upload import FEEDBACK, UPLOAD, Upload
from coursetools.manifest import Manifest

RECORD = ".coursekit-results.json"


def write_results(book: Book) -> list[Row]:
    """With the book held. grades.csv comes last: if Excel holds it, the rest is still written."""
    with speaking(book.graded.lang):
        while True:
            book.take_typing()
            rows = book.rows()
            kept = _written(book).write(_files(book, rows), prune=True).kept
            if book.write_grades(rows):
                break
    if not book.graded.export:
        kept += [name for name in (UPLOAD, FEEDBACK) if (book.folder / name).exists()]
    if kept:
        raise ValueError(text("grading.not_updated", folder=book.folder, names=", ".join(kept)))
    return rows


def withdraw_upload(book: Book) -> None:
    """Before the results change, so that an interruption leaves no upload of the old ones."""
    written = _written(book)
    for name in (UPLOAD, FEEDBACK):
        written.remove(name)


def _files(book: Book, rows: list[Row]) -> dict[str, str | bytes]:
    graded = book.graded
    comments = tuple(
        (comment, words) for (comment,), words in book.journal.kinds["comment"].items()
    )
    pages = {row.page: feedback_page(row, graded.sheet, comments) for row in rows}
    files: dict[str, str | bytes] = {}
    if graded.export:
        files |= Upload(graded.export, rows, graded.max_points).files(pages)
    files[SUMMARY] = summary_page(rows, graded)
    if any(question.is_written for question in graded.questions):
        files[WRITTEN] = written_page(rows, graded)
    return files | pages


def _written(book: Book) -> Manifest:
    """Results of format 1 have no record of their files: their grade book vouches for them."""
    folder, ours = book.folder, []
    if (folder / GRADES).exists() and not (folder / RECORD).exists():
        pages = folder.glob(f"feedback/*-{'[0-9a-f]' * 8}.html")
        ours = [SUMMARY, WRITTEN, UPLOAD, FEEDBACK, *(f"feedback/{page.name}" for page in pages)]
    return Manifest(folder, RECORD, ours)
