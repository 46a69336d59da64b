"""What a teacher needs of a judged answer: to settle a dispute, and to mark like answers once."""

from typing import Any

from coursekit.common.language import text
from coursekit.questions.feedback import brief
from coursekit.questions.verdict import Verdict, is_number, label, unwrapped, viewed
from coursetools.grading.digests import digest
from coursetools.grading.mark.judging.findings import Evidence
from coursetools.grading.mark.judging.weighing import Judge
from coursetools.grading.mark.judging.work import Check, tidy
from coursetools.grading.run.supervision import Trial


def fingerprint(pieces: list[str]) -> str:
    """The teacher's marks are stored with it: a new recipe would reopen them all."""
    return digest([tidy(piece) for piece in pieces if piece.strip()], length=16)


def evidence(
    judge: Judge, trial: Trial, verdict: Verdict, code: list[str], check: Check | None
) -> Evidence:
    draw = judge.draw
    case = draw.cases[verdict.case]
    results = trial.attempt.results[verdict.case : verdict.case + 1] if trial.attempt else []
    returned = "".join(map(brief, results))
    if results and judge.view:  # the key holds what the view makes of a result
        returned += " → " + brief(viewed(results, [case], judge.view)[0])
    errors = [trial.attempt.error if trial.attempt else text("judging.was_stopped")]
    return Evidence(
        code="\n\n".join(code),
        numbers=", ".join(f"{name} = {brief(given)}" for name, given in draw.givens.items()),
        case=f"{trial.name}({', '.join(map(brief, case))})" if judge.item.examples else "",
        returned=returned,
        expected=brief(draw.key.expected[verdict.case]),
        error="\n".join(filter(None, [*trial.failures, *errors])),
        check=check.said.replace("**", "")[:500] if check else "",
    )


def signature(judge: Judge, trial: Trial, verdict: Verdict, options: dict[str, str]) -> str:
    """`options` leads from the letters that this student saw to those of the source."""
    draw = judge.draw
    if verdict.status == "right" or trial.attempt is None:
        return ""
    results = trial.attempt.results
    way: Any = verdict.detail
    if verdict.status == "error":
        way = [verdict.case, trial.attempt.error]
    elif verdict.status == "unanswered":
        way = trial.failures
    elif judge.item.options:
        way = options.get(label(unwrapped(results)), label(unwrapped(results)))
    elif verdict.status in ("wrong", "partial"):
        way = [_rounded(viewed(results, draw.cases, judge.view)), _rounded(draw.key.expected)]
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
