"""What a teacher needs of a judged answer: to settle a dispute, and to mark like answers once."""

from typing import Any

from coursekit.questions.feedback import brief
from coursekit.questions.selection import selected
from coursekit.questions.verdict import is_number, label, same, unwrapped, viewed
from coursetools.grading.digests import digest
from coursetools.grading.mark.judging.findings import Evidence, FailedCases
from coursetools.grading.mark.judging.notebooks import Check
from coursetools.grading.mark.judging.own_cells import tidy
from coursetools.grading.mark.judging.versions import Judge, Version


def fingerprint(pieces: list[str]) -> str:
    """A digest of an answer. Marks are stored with it: a new recipe would reopen them all."""
    return digest([tidy(piece) for piece in pieces if piece.strip()], length=16)


def results_digest(version: Version) -> str:
    attempt = version.trial.attempt
    return digest([version.verdict.status == "error", _rounded(attempt and attempt.results)])


def checked_code(check: Check | None, on_page: list[str]) -> list[str]:
    """The cells in a function's snapshot that are not among those of the page."""
    cells = check.snapshot.get("cells") if check else None
    if not isinstance(cells, list):
        return []
    known = set(map(tidy, on_page))
    return [cell.strip() for cell in cells if isinstance(cell, str) and tidy(cell) not in known]


def evidence(
    judge: Judge, version: Version, code: list[str], check: Check | None, solution: str
) -> Evidence:
    draw, trial, verdict = judge.draw, version.trial, version.verdict
    case = draw.cases[verdict.case]
    results = trial.attempt.results[verdict.case : verdict.case + 1] if trial.attempt else []
    returned = "".join(map(brief, results))
    if results and judge.view:  # the key holds what the view makes of a result
        orders = draw.key.label_orders[verdict.case : verdict.case + 1]
        returned += " → " + brief(viewed(results, [case], judge.view, orders)[0])
    error = trial.attempt.error if trial.attempt else "TimeoutError"
    return Evidence(
        code="\n\n".join(code),
        numbers=", ".join(f"{name} = {brief(given)}" for name, given in draw.givens.items()),
        case=f"{trial.name}({', '.join(map(brief, case))})" if judge.item.examples else "",
        returned=returned,
        expected=brief(draw.key.expected[verdict.case]),
        error="\n".join(filter(None, [*trial.sources.failures, error])),
        check=check.said.replace("**", "")[:500] if check and check.passed else "",
        solution=solution,
    )


def failed_cases(judge: Judge, version: Version) -> FailedCases | None:
    """None unless it is a function that is wrong for no known reason."""
    draw, attempt, examples = judge.draw, version.trial.attempt, judge.item.examples
    if version.verdict.status != "wrong" or not (attempt and examples):
        return None
    results = viewed(attempt.results, draw.cases, judge.view, draw.key.label_orders)
    pairs = zip(results, draw.key.expected, strict=True)
    count = sum(not same(got, expected, draw.key.tolerance) for got, expected in pairs)
    return FailedCases(count, len(results), has_public_one=not version.passes_check)


def signature(judge: Judge, version: Version, options: dict[str, str]) -> str:
    """A digest that is equal for answers that fail in the same way, or "".

    `options` leads from the letters that this student saw to those of the source.
    """
    draw, trial, verdict = judge.draw, version.trial, version.verdict
    if verdict.status == "right" or trial.attempt is None:
        return ""
    results = trial.attempt.results
    way: Any = verdict.detail
    if verdict.status == "error":
        way = [verdict.case, trial.attempt.error]
    elif verdict.status == "unanswered":
        way = trial.sources.failures
    elif judge.item.kind == "select_all":
        chosen = selected(results[0], judge.item.options)
        if chosen is None:  # only the teacher can tell what each of these meant
            return ""
        way = sorted(options.get(letter, letter) for letter in chosen)
    elif judge.item.options:
        way = options.get(label(unwrapped(results)), label(unwrapped(results)))
    elif verdict.status in ("wrong", "partial"):
        seen = viewed(results, draw.cases, judge.view, draw.key.label_orders)
        way = [_rounded(seen), _rounded(draw.key.expected)]
        got, expected = unwrapped(results), unwrapped(draw.key.expected)
        if draw.givens and is_number(got) and is_number(expected) and expected:
            way = _rounded(got / expected)  # one fault, on each student's own numbers
    return digest([verdict.status, verdict.share, way])


def _rounded(value: Any) -> Any:
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    if isinstance(value, dict):
        return {name: _rounded(item) for name, item in sorted(value.items())}
    return f"{value:.6g}" if is_number(value) else value
