"""A folder of results, shared by `grade` and any number of desks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from coursekit.common.language import text
from coursetools.grading.mark.decisions.assembly import make_rows
from coursetools.grading.mark.decisions.journal import Journal
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.results import ANSWERS, Results, load_results


def lock_of(folder: Path) -> FileLock:
    return FileLock(folder / ".marks.lock")


def version_of(path: Path) -> tuple[int, int, int] | None:
    """Something that changes whenever the file does. None if there is no such file."""
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    return found.st_ino, found.st_mtime_ns, found.st_size


class GradeBook:
    """Use it inside `with book.locked():`, which brings it up to date and keeps others waiting."""

    def __init__(self, folder: Path, results: Results, author: str = "") -> None:
        """`results` serves until the folder has its own."""
        self.folder, self.results = folder, results
        self.journal = Journal(folder, results.release, author)
        self._lock = lock_of(folder)
        self._loaded: tuple[int, int, int] | None = None
        self._rows: list[Row] = []
        self._rows_are_from: tuple[object, object] = (None, None)

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self._lock:
            self._load_results()
            self.journal.refresh()
            yield

    def _load_results(self) -> None:
        version = version_of(self.folder / ANSWERS)
        if version != self._loaded:
            results = load_results(self.folder) or self.results
            if results.release != self.journal.release:
                raise ValueError(text("grading.other_results", folder=self.folder))
            self.results, self._loaded = results, version

    def rows(self) -> list[Row]:
        results, state = self._rows_are_from
        if results is not self.results or state is not self.journal.state:
            self._rows = make_rows(self.results, self.journal.state, self._rows)
            self._rows_are_from = self.results, self.journal.state
        return self._rows

    def save(self, results: Results) -> None:
        results.save(self.folder)
        self.results, self._loaded = results, version_of(self.folder / ANSWERS)
