"""`coursekit grade`: from the submissions to the grade book."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

from filelock import FileLock, Timeout
from tqdm import tqdm

from coursekit.common.language import language, text
from coursetools.grading.mark.book import Book
from coursetools.grading.mark.entries import Gathering
from coursetools.grading.mark.export import read_export
from coursetools.grading.mark.gradebook import GRADES
from coursetools.grading.mark.graded import page_of
from coursetools.grading.mark.marking import Marker
from coursetools.grading.mark.regrading import (
    changed_marks,
    last_computed,
    require_same_class,
    rows_with_marks,
    with_known_labels,
)
from coursetools.grading.mark.result import Result, note
from coursetools.grading.mark.rows import LATE, Row, make_rows, rubric_ids
from coursetools.grading.mark.submissions import Submission, open_submissions
from coursetools.grading.mark.teams import read_teams, with_members
from coursetools.grading.release.draws import refresh
from coursetools.grading.release.record import load_release
from coursetools.grading.report.overview import SUMMARY
from coursetools.grading.report.parts import ATTACHMENTS
from coursetools.grading.report.results import withdraw_upload, write_results
from coursetools.grading.report.upload import Upload
from coursetools.grading.run import TIME_LIMIT
from coursetools.grading.run.processes import Launcher, launchers

MAX_DEFAULT_JOBS = 4  # each may take 2 GB
CACHE = ".progress"


def grade(
    submissions: Path,
    release_folder: Path,
    out: Path,
    *,
    worksheet: Path | None = None,
    column: str | None = None,
    teams: Path | None = None,
    time_limit: float = TIME_LIMIT,
    jobs: int | None = None,
    sandbox: bool = True,
) -> str:
    """Write the results into `out`, and say what is there."""
    if not 0 < time_limit <= 3600 or (jobs is not None and jobs < 1):
        raise ValueError(text("grading.bad_limits", time_limit=time_limit, jobs=jobs or 0))
    if out.resolve() == submissions.resolve() or out.resolve().is_relative_to(
        (release_folder / "students").resolve()
    ):
        raise ValueError(text("grading.bad_out", folder=out))
    release = load_release(release_folder)
    refresh(release, release_folder)
    export = read_export(worksheet, release.name, column) if worksheet else None
    declared = read_teams(teams) if teams else {}
    gathering = Gathering(release, export, language())
    lists = filter(None, [worksheet, teams])
    not_students = [release_folder, release_folder / "teacher", out, *lists]
    with open_submissions(submissions, not_students) as found, _only_run(out):
        found = with_members(found, declared, export, gathering.owners.roster)
        book = Book(out, gathering.graded())
        with book.held():  # a fault in the grade book is reported before the wait
            if book.graded.entries:
                book.take_typing()
            else:  # its marks need this run's answers to be tied to
                book.typing()
            found = with_known_labels(found, book)
            require_same_class(last_computed(book), [page_of(one.label) for one in found], out)
        count = min(jobs or min(os.cpu_count() or 1, MAX_DEFAULT_JOBS), len(found))
        private = [submissions, *not_students, Path.cwd()]
        workers = launchers(
            count, release.paper(None).code("given", "support"), private, sandboxed=sandbox
        )
        marker = Marker(release, out / CACHE, time_limit, out / ATTACHMENTS)
        for submission, result in zip(found, _mark_all(found, marker, workers), strict=True):
            gathering.add(submission, result)
        with book.held():
            changes = _take_in(gathering, book)
            return _report(write_results(book), changes, book)


@contextmanager
def _only_run(out: Path) -> Iterator[None]:
    """A second run into the same folder waits for the first. The desk does not."""
    out.mkdir(parents=True, exist_ok=True)
    lock = FileLock(out / ".grading.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(text("grading.waiting", folder=out), file=sys.stderr, flush=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _mark_all(found: list[Submission], marker: Marker, workers: list[Launcher]) -> list[Result]:
    idle: SimpleQueue[Launcher] = SimpleQueue()
    for launcher in workers:
        idle.put(launcher)

    def mark(submission: Submission) -> Result:
        launcher = idle.get()
        try:
            return marker.mark(submission, launcher)
        except OSError:  # the sandbox or the disk, which would fail for everyone
            raise
        except Exception as error:
            crash = note("crash", error=type(error).__name__)
            return Result(submission.label, submission.platform_id, notes=[crash])
        finally:
            idle.put(launcher)

    pool = ThreadPoolExecutor(len(workers))
    try:
        return list(tqdm(pool.map(mark, found), total=len(found), disable=None, leave=False))
    finally:
        for launcher in workers:
            launcher.cancel()
        pool.shutdown(cancel_futures=True)
        for launcher in workers:
            launcher.close()


def _take_in(gathering: Gathering, book: Book) -> list[str]:
    """Put this run's results in place of the last one's, and list the marks that changed."""
    journal, before = book.journal, last_computed(book)
    if book.graded.entries:
        book.take_typing()  # it may be on a row that this run would leave out
    marked = rows_with_marks(book)
    gone = [
        entry
        for entry in book.graded.entries
        if entry.page not in gathering.entries and not journal.get("removed", entry.page)
    ]
    gathering.keep([entry for entry in gone if entry.result.answers])
    gathering.add_absentees()
    gathering.keep([entry for entry in gone if entry.page in marked])
    graded = gathering.graded()
    journal.record(rubric_ids(graded, journal))
    journal.record({("removed", entry.page): None for entry in graded.entries})
    if graded.updates != book.graded.updates:  # a notebook that is gone never met the new key
        unjudged = (entry for entry in graded.entries if entry.is_gone and entry.result.answers)
        journal.record({("mark", entry.page, "status:withdrawn"): None for entry in unjudged})
    changes = changed_marks(before, make_rows(graded, journal))
    withdraw_upload(book)
    book.save(replace(graded, changes=changes or book.graded.changes))
    return changes


def _report(rows: list[Row], changes: list[str], book: Book) -> str:
    out, graded = book.folder, book.graded
    report = [text("grading.done", count=len(rows), grades=out / GRADES, summary=out / SUMMARY)]
    statuses = Counter(status for row in rows for status in row.statuses or ["ok"])
    counts = ", ".join(f"{status} {count}" for status, count in statuses.most_common())
    report += [text("grading.statuses", counts=counts), *book.notices]
    if late := sum(row.entry.is_late and not row.standing(LATE) for row in rows):
        report.append(text("grading.late", count=late))
    if changes:
        report += [text("grading.changes"), *(f"  {change}" for change in changes)]
    if graded.export:
        report += Upload(graded.export, rows, graded.max_points).report(out)
    if not all(row.is_final for row in rows):
        report.append(text("grading.mark_next", folder=out))
    return "\n".join(report)
