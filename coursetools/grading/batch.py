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

from coursekit.common.language import text
from coursetools.grading import TIME_LIMIT
from coursetools.grading.downloads import open_download
from coursetools.grading.mark import regrading
from coursetools.grading.mark.decisions.assembly import make_rows
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.mark.decisions.spreadsheet import GRADES
from coursetools.grading.mark.entries import ClassList, Judged, no_results
from coursetools.grading.mark.judging.findings import Findings
from coursetools.grading.mark.judging.grader import Grader
from coursetools.grading.mark.notes import RowNote
from coursetools.grading.mark.owners.matching import Owners
from coursetools.grading.mark.owners.submissions import Submission, find_submissions
from coursetools.grading.mark.owners.teams import Teams, read_teams
from coursetools.grading.mark.past import with_their_past
from coursetools.grading.mark.results import Move
from coursetools.grading.migrations import old_grader, old_spreadsheets
from coursetools.grading.opening import open_book
from coursetools.grading.platforms import read_worksheet
from coursetools.grading.platforms.interface import FEEDBACK, UPLOAD
from coursetools.grading.release.draws import refresh
from coursetools.grading.release.record import load_release
from coursetools.grading.report.files import CACHE, keep_private, withdraw_upload, write_results
from coursetools.grading.report.history import UploadHistory
from coursetools.grading.report.pages import ATTACHMENTS, SUMMARY
from coursetools.grading.report.upload import upload_of
from coursetools.grading.report.wording import move_text, offers_text
from coursetools.grading.run.processes import Launcher, launchers
from coursetools.privacy import require_outside_a_site

MAX_DEFAULT_JOBS = 4  # each may take 2 GB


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
    solutions: bool = False,
) -> str:
    """Write the results into `out`, and return a report of what is there."""
    if not 0 < time_limit <= 3600 or (jobs is not None and jobs < 1):
        raise ValueError(text("grading.bad_limits", time_limit=time_limit, jobs=jobs or 0))
    among_handouts = out.resolve().is_relative_to((release_folder / "students").resolve())
    if among_handouts or out.resolve() == submissions.resolve():
        raise ValueError(text("grading.bad_out", folder=out))
    require_outside_a_site(out)
    release = load_release(release_folder)
    refresh(release, release_folder)
    owners = Owners(
        release,
        read_worksheet(worksheet, release.name, column) if worksheet else None,
        read_teams(teams) if teams else Teams(),
    )
    teachers = [release_folder, release_folder / "teacher", out, *filter(None, [worksheet, teams])]
    with open_download(submissions, ignored=teachers) as files:
        found = find_submissions(files, submissions, owners.known_names)
        with _only_run(out):
            book = open_book(out, no_results(release))
            with book.locked():
                if release.revision < book.results.updates:
                    raise ValueError(text("grading.old_release", release=release_folder, out=out))
                found = regrading.with_known_labels(found, regrading.worth_keeping(book.rows()))
                regrading.require_same_class(_points_before(book), found, out)
            workers = launchers(
                min(jobs or min(os.cpu_count() or 1, MAX_DEFAULT_JOBS), len(found)),
                release.paper(None).code("given", "support"),
                [submissions, *teachers, Path.cwd()],
                sandboxed=sandbox,
            )
            grader = Grader(release, out / CACHE, time_limit, out / ATTACHMENTS)
            judged = _judge_all(found, owners, grader, workers)
            with book.locked():
                moves = _replace_results(book, owners, judged, solutions)
                write_results(book)
                return _report(book, moves)


@contextmanager
def _only_run(out: Path) -> Iterator[None]:
    """A second run into the same folder waits for the first. The desk does not."""
    keep_private(out)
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


def _judge(submission: Submission, owners: Owners, grader: Grader, launcher: Launcher) -> Judged:
    try:
        handed_in = grader.sort_out(submission.files)
        ownership = owners.of(submission.sender, handed_in.stamp)
        found = grader.judge(handed_in, ownership.copy, launcher) if handed_in.notebook else None
    except OSError:  # the sandbox or the disk, which would fail for everyone
        raise
    except Exception as error:
        crash = Findings(notes=[RowNote("crash", type(error).__name__)])
        return Judged(submission, owners.of(submission.sender), crash)
    found = found or Findings()
    return Judged(submission, ownership, replace(found, notes=handed_in.notes + found.notes))


def _judge_all(
    submissions: list[Submission], owners: Owners, grader: Grader, workers: list[Launcher]
) -> list[Judged]:
    idle: SimpleQueue[Launcher] = SimpleQueue()
    for launcher in workers:
        idle.put(launcher)

    def on_an_idle_worker(submission: Submission) -> Judged:
        launcher = idle.get()
        try:
            return _judge(submission, owners, grader, launcher)
        finally:
            idle.put(launcher)

    pool = ThreadPoolExecutor(len(workers))
    try:
        judged = pool.map(on_an_idle_worker, submissions)
        return list(tqdm(judged, total=len(submissions), disable=None, leave=False))
    finally:
        for launcher in workers:
            launcher.cancel()
        pool.shutdown(cancel_futures=True)
        for launcher in workers:
            launcher.close()


def _points_before(book: GradeBook) -> regrading.PointsByRow:
    return regrading.points_of(book.rows()) or old_grader.old_points(book.folder)


def _replace_results(
    book: GradeBook, owners: Owners, judged: list[Judged], shows_solutions: bool
) -> list[Move]:
    """Save this run's results in place of the last one's, and return the marks that moved."""
    before, class_list = _points_before(book), ClassList(owners, book.results)
    for one in old_grader.reconciled(judged, book.folder, owners.release):
        class_list.add(one)
    class_list.add_the_others(regrading.worth_keeping(book.rows()))
    results = with_their_past(class_list.results(), book.results, book.rows())
    results = replace(results, shows_solutions=shows_solutions)
    rows = make_rows(results, book.journal.state)
    moves = regrading.moves(before, rows)
    withdraw_upload(book)  # first, so that an interruption leaves no upload of the old results
    book.save(replace(results, moves=moves or book.results.moves))
    old_spreadsheets.take_typing(book)
    if results.worksheet:
        UploadHistory(book.folder).note_worksheet(results.worksheet)
    return moves


def _report(book: GradeBook, moves: list[Move]) -> str:
    out, rows = book.folder, book.rows()
    statuses = Counter(status for row in rows for status in row.statuses)
    counts = ", ".join(f"{status} {count}" for status, count in statuses.most_common())
    lines = [
        text("grading.done", count=len(rows), grades=out / GRADES, summary=out / SUMMARY),
        text("grading.statuses", counts=counts),
    ]
    if late := sum(row.entry.is_late and not row.penalty for row in rows):
        lines.append(text("grading.late", count=late))
    offered = offers_text(rows)
    lines += offered
    if book.results.shows_solutions:
        lines.append(text("grading.solutions_shown"))
    if moves:
        lines += [text("grading.moves"), *(f"  {move_text(move)}" for move in moves)]
    waiting = sum(not row.is_final for row in rows)
    if upload := upload_of(book):
        count, maximum = len(upload.grades), upload.maximum
        lines.append(text("uploads.filled", file=out / UPLOAD, count=count, maximum=maximum))
        if (out / FEEDBACK).exists():
            lines.append(text("uploads.feedback", file=out / FEEDBACK))
        if waiting:
            lines.append(text("uploads.not_final", count=waiting))
        lines += upload.warnings()
    if waiting or offered:
        lines.append(text("grading.mark_next", folder=out))
    return "\n".join(lines)
