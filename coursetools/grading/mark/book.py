"""A folder of results, shared by `grade` and any number of desks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from coursekit.common.files import write_whole
from coursekit.common.language import text
from coursetools.grading.mark.gradebook import GRADES, grade_book, is_ours
from coursetools.grading.mark.graded import ANSWERS, Graded, load_graded
from coursetools.grading.mark.journal import Journal
from coursetools.grading.mark.rows import Row, make_rows
from coursetools.grading.mark.typed import Typing


class Book:
    """Use it inside `with book.held():`, which brings it up to date and keeps others waiting."""

    def __init__(self, folder: Path, graded: Graded) -> None:
        """`graded` serves until the folder has one of its own."""
        self.folder, self.graded = folder, graded
        self.journal = Journal(folder, graded.release)
        self.notices: list[str] = []  # for the teacher, until someone shows them
        self._lock = FileLock(folder / ".marks.lock")
        self._loaded: tuple[int, int, int] | None = None
        self._rows: list[Row] = []
        self._read: bytes | None = None

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._lock:
            if self._loaded != (found := self._version()):
                graded = load_graded(self.folder) or self.graded
                if graded.release != self.journal.release:
                    raise ValueError(text("grading.other_results", folder=self.folder))
                self.graded, self._loaded = graded, found
            self.journal.refresh()
            yield

    def rows(self) -> list[Row]:
        self._rows = make_rows(self.graded, self.journal, self._rows)
        return self._rows

    def save(self, graded: Graded) -> None:
        graded.save(self.folder)
        self.graded, self._loaded = graded, self._version()

    def typing(self) -> Typing | None:
        """What has been typed in grades.csv since it was written or read."""
        content = self._content()
        if content is None or content == self._read or is_ours(content, self.journal):
            return None
        return Typing(self.folder, self.graded, self.journal, self.rows()).read()

    def take_typing(self) -> None:
        content = self._content()
        if typing := self.typing():
            self.journal.record(typing.changes)
            self.notices += typing.notices
        self._read = content

    def write_grades(self, rows: list[Row]) -> bool:
        """False if the teacher has saved the file since `take_typing`: it must be read first."""
        content, changes = grade_book(rows, self.graded, self.journal)
        self.journal.record(changes)
        if (found := self._content()) != self._read:
            return False
        if found != content:
            write_whole(self.folder / GRADES, content)
        self._read = content
        return True

    def _content(self) -> bytes | None:
        path = self.folder / GRADES
        return path.read_bytes() if path.exists() else None

    def _version(self) -> tuple[int, int, int] | None:
        path = self.folder / ANSWERS
        found = path.stat() if path.exists() else None
        return found and (found.st_ino, found.st_mtime_ns, found.st_size)
