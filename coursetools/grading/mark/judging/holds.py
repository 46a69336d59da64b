"""When an answer is left to the teacher. All the rules are in `hold`, and the first one wins."""

import re

from coursekit.questions.feedback import brief
from coursetools.grading.mark.judging.findings import Hold
from coursetools.grading.mark.judging.notebooks import Check, SavedCell, SavedNotebook
from coursetools.grading.mark.judging.own_cells import OwnCell
from coursetools.grading.mark.judging.versions import Version, Versions
from coursetools.grading.run import CHECK, is_the_graders_doing


def hold(
    versions: Versions, points: float, notebook: SavedNotebook, own: list[OwnCell]
) -> Hold | None:
    """Why the graded version may earn less than the student is owed, or more; or else None."""
    graded, check = versions.graded, versions.check
    share, case = graded.verdict.share, graded.verdict.case
    attempt, sources = graded.trial.attempt, graded.trial.sources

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
    if _is_what_the_check_saw(versions):
        return None

    # From here on, only the page can tell what the student's kernel held.
    if check and check.passed:
        if check.has_record or not _must_be_what_passed(graded, check, notebook, own):
            return Hold("not_reproduced", {"result": _result(graded, case)})
        return None
    fails_here = graded.verdict.status == "error" or sources.failures
    if fails_here and sources.ambiguous:
        return Hold("order_of_cells", {"names": ", ".join(sources.ambiguous)})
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


def _is_what_the_check_saw(versions: Versions) -> bool:
    graded, check, snapshot = versions.graded, versions.check, versions.snapshot
    if check is None or check.passed != graded.passes_check:
        return False
    if snapshot:
        return graded.agrees_with(snapshot)
    return bool(check.digest) and check.digest == graded.trial.digest


def _must_be_what_passed(
    graded: Version, check: Check, notebook: SavedNotebook, own: list[OwnCell]
) -> bool:
    """Whether the execution counts show that a check with no record saw the page's answer."""
    sources = graded.trial.sources
    if not graded.passes_check or sources.failures:
        return False
    if notebook.ran_in_one_pass and graded.trial.moment.startswith(CHECK):
        return True
    from_cells = [notebook.code[number] for number in sources.cells]
    cells = [one.cell for one in own if one.cell in from_cells]
    counts = [cell.count for cell in cells] + [check.count]
    known = [count for count in counts if count is not None]
    ran_in_order = all(cell.has_run for cell in cells) and known == sorted(known)
    return not sources.ambiguous and (ran_in_order or check.count is None)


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
