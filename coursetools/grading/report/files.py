"""Bring the files of a folder of results up to date with its marks."""

from pathlib import Path

from coursekit.common.files import as_bytes
from coursekit.common.language import speaking, text
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.mark.decisions.journal import EVERY_FILE, suffix_of
from coursetools.grading.mark.decisions.spreadsheet import GRADES, read_export
from coursetools.grading.mark.decisions.typed import Typing
from coursetools.grading.mark.results import ANSWERS
from coursetools.grading.platforms.interface import FEEDBACK, UPLOAD
from coursetools.grading.report import pages
from coursetools.grading.report.export import grades_csv
from coursetools.grading.report.history import HISTORY
from coursetools.grading.report.upload import upload_of
from coursetools.manifest import Manifest

MANIFEST = ".coursekit-results"
CACHE = ".progress"
_IGNORED_BY_GIT = (
    *(ANSWERS, EVERY_FILE, GRADES, UPLOAD, FEEDBACK, HISTORY, CACHE, f"{MANIFEST}*"),
    *(pages.SUMMARY, pages.WRITTEN, pages.ATTACHMENTS, "feedback"),
    *(".before-upgrade", ".*.lock", ".gitignore"),
)


def write_results(book: GradeBook, imported: bytes | None = None) -> None:
    """Write them all, with the book locked. Whatever goes wrong, no stale upload is left.

    While `grades.csv` holds typing, it is left as it is and there is no upload. It is replaced if
    its content is `imported`, that of the spreadsheet that was just taken in.
    """
    path = book.folder / GRADES
    with speaking(book.results.lang):
        try:
            found, export = _content(path), as_bytes(grades_csv(book))
            is_up_to_date, was_just_imported = found == export, found == imported
            is_edited = not (is_up_to_date or was_just_imported) and has_typing(book)
            in_the_way = _write_pages(book, with_upload=not is_edited)
        except (ValueError, OSError):
            withdraw_upload(book)
            raise
    if is_edited or _content(path) != found:  # it may have been saved just now
        withdraw_upload(book)
        raise ValueError(text("grading.import_it", file=path, out=book.folder))
    _manifest(book, also_ours=[GRADES]).write({GRADES: export})  # last, as Excel may hold it
    if in_the_way:
        names = ", ".join(in_the_way)
        raise ValueError(text("grading.not_updated", folder=book.folder, names=names))


def withdraw_upload(book: GradeBook) -> None:
    manifest = _manifest(book)
    for name in (UPLOAD, FEEDBACK):
        manifest.remove(name)


def keep_private(folder: Path) -> None:
    """Create the folder, out of reach of other users and of git. It quotes hidden cases."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / CACHE).mkdir(mode=0o700, exist_ok=True)
    if not (folder / ".gitignore").exists():
        lines = "".join(f"/{name}\n" for name in _IGNORED_BY_GIT)
        (folder / ".gitignore").write_text(lines, encoding="utf-8")


def has_typing(book: GradeBook) -> bool:
    """Whether `grades.csv` holds anything that has not been imported."""
    path = book.folder / GRADES
    has_journal = bool(book.journal.files())  # without one, even our own export has news
    if not path.exists() or (has_journal and not _manifest(book).is_users(GRADES)):
        return False
    try:
        return Typing(read_export(path, book), path, book).action() is not None
    except ValueError:  # importing it will say what is wrong
        return True


def _write_pages(book: GradeBook, with_upload: bool) -> list[str]:
    """Write all but `grades.csv`. Return the names of the user's files that are in the way."""
    upload, feedback = upload_of(book), pages.feedback_pages(book)
    files: dict[str, str | bytes] = {}
    if upload and with_upload:
        files |= upload.files(feedback)
    files[pages.SUMMARY] = pages.summary_page(book, upload.warnings() if upload else [])
    if any(question.is_written for question in book.results.questions):
        files[pages.WRITTEN] = pages.written_page(book)
    files |= feedback
    manifest = _manifest(book)
    for name in manifest.digests.keys() - files.keys() - {GRADES}:
        manifest.remove(name)
    manifest.write(files)
    if upload and with_upload:
        upload.note_written()
    return [name for name in dict.fromkeys([UPLOAD, FEEDBACK, *files]) if manifest.is_users(name)]


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _manifest(book: GradeBook, also_ours: list[str] | None = None) -> Manifest:
    """This marker's. In a synced folder, what another marker's desk wrote is ours too."""
    own, ours = f"{MANIFEST}{suffix_of(book.journal.author)}.json", list(also_ours or [])
    for path in book.folder.glob(f"{MANIFEST}*.json"):
        if path.name != own:
            other = Manifest(book.folder, path.name)
            ours += [name for name in other.digests if not other.is_users(name)]
    return Manifest(book.folder, own, ours)
