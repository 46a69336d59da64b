"""When an answer is left to the teacher. All the rules are in `hold`, and the first one wins."""

import re

from coursekit.questions.feedback import brief
from coursetools.grading.mark.judging.findings import Hold
from coursetools.grading.mark.judging.notebooks import Check, SavedCell, SavedNotebook
from coursetools.grading.mark.judging.own_cells import OwnCell
from coursetools.grading.mark.judging.versions import Version, Versions
from coursetools.grading.run import CHECK, is_the_graders_doing
from coursetools.grading.run.supervision import Sources


def hold(
    versions: Versions, points: float, notebook: SavedNotebook, own: list[OwnCell]
) -> Hold | None:
    """Why the graded version may earn less than the student is owed, or more; or else None."""
    graded, check = versions.graded, versions.check
    share, case = graded.verdict.share, graded.verdict.case
    attempt = graded.trial.attempt

    if share > 0 and attempt and attempt.unwatched:
        return Hold("unwatched")
    if share == 1:
        return None
    best = max([graded, *versions.others], key=lambda version: version.verdict.share)
    if best.verdict.share > share:
        facts = {"graded": _result(graded, case), "other": _result(best, case)}
        return Hold("other_version", facts | {"points": f"{best.verdict.share * points:g}"})
    for version in (graded, *versions.others):
        if cause := _left_out(version):
            return Hold("left_out", {"cause": cause})
    if check and check.passed and not _passed_check_saw_graded(check, versions, notebook, own):
        return Hold("not_reproduced", {"result": _result(graded, case)})
    for version in _failing_on_page(versions):
        if found := _may_have_worked_in_kernel(version, check, notebook):
            return found
    if graded.verdict.status == "unanswered" and (cell := _text_cell(graded.trial.name, own)):
        return Hold("not_code", {"start": cell.first_line})
    return None


def _left_out(version: Version) -> str:
    """What the answer lacked here and may have had in the student's kernel, or ""."""
    attempt, on_the_way = version.trial.attempt, version.trial.sources.left_out
    if attempt is None:
        return "TimeoutError"
    if attempt.error and is_the_graders_doing(attempt.error):
        return attempt.error
    return ", ".join(on_the_way)


def _passed_check_saw_graded(
    check: Check, versions: Versions, notebook: SavedNotebook, own: list[OwnCell]
) -> bool:
    """Whether we know that the graded version is the one that passed in the student's kernel."""
    graded = versions.graded
    if graded is versions.snapshot:
        return True
    if not graded.passes_check:
        return False
    if check.digest:
        return check.digest == graded.trial.digest
    # With neither a snapshot that works nor a digest, only the execution counts are left.
    if graded.trial.sources.failures:
        return False
    if notebook.ran_in_one_pass and graded.trial.moment.startswith(CHECK):
        return True
    if check.has_record:  # the weaker signs below are only for checks that left no record
        return False
    return _ran_in_order_before(check, graded.trial.sources, notebook, own)


def _ran_in_order_before(
    check: Check, sources: Sources, notebook: SavedNotebook, own: list[OwnCell]
) -> bool:
    """Whether the student's cells behind an answer ran from top to bottom, and then the check."""
    if sources.ambiguous:  # some other cell may have run in between
        return False
    if check.count is None:  # the editor saved no counts, so nothing speaks against it
        return True
    behind = [notebook.code[number] for number in sources.cells]
    cells = [one.cell for one in own if one.cell in behind]
    counts = [cell.count for cell in cells if cell.count is not None] + [check.count]
    return all(cell.has_run for cell in cells) and counts == sorted(counts)


def _failing_on_page(versions: Versions) -> list[Version]:
    """The page's version if it raises, and the last one if a statement behind it failed."""
    page, last = versions.page, versions.on_page[-1]
    failing = []
    if page.verdict.status == "error" or page.trial.sources.failures:
        failing.append(page)
    if last.trial.sources.failures:  # a correction lower down, which left the old value in place
        failing.append(last)
    return failing


def _may_have_worked_in_kernel(
    failing: Version, check: Check | None, notebook: SavedNotebook
) -> Hold | None:
    """A hold for a version that fails here, if it may have worked for the student; or None."""
    sources = failing.trial.sources
    cells = [notebook.code[number] for number in sources.cells]
    if notebook.ran_in_one_pass:  # the kernel ran what we ran
        return None
    defining = [notebook.code[number] for number in sources.defining]
    if check and check.passed and all(map(check.saw, defining)):  # the check saw this very code
        return None
    if sources.ambiguous:
        return Hold("order_of_cells", {"names": ", ".join(sources.ambiguous)})
    if any(cell.has_raised for cell in cells):
        return None
    ran_without_error = sources.failures and all(cell.has_run for cell in cells)
    replaces_checked_answer = check and check.passed
    if ran_without_error or replaces_checked_answer:
        error = sources.failures[0] if sources.failures else _result(failing, failing.verdict.case)
        return Hold("fails_here", {"error": error})
    return None


def _text_cell(name: str, own: list[OwnCell]) -> SavedCell | None:
    """A cell of text that may hold the answer: in words, or as code turned into Markdown."""
    defines = re.compile(rf"\bdef {name}\b|\b{name} *=")
    for one in own:
        is_about_it = one.place == name or defines.search(one.cell.source)
        if not one.cell.is_code and one.typed.strip() and is_about_it:
            return one.cell
    return None


def _result(version: Version, case: int) -> str:
    """What it gives on that case: a value, or an error."""
    attempt = version.trial.attempt
    if attempt is None:
        return "TimeoutError"
    return brief(attempt.results[case]) if case < len(attempt.results) else attempt.error or ""
