"""The judge's side: compare an attempt with a key. No learner's code runs here."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from coursekit.questions.attempt import Attempt, plain

Status = Literal["right", "unanswered", "forbidden", "error", "mistake", "wrong"]
ROUNDING_NOISE = 1e-10


@dataclass(frozen=True)
class Key:
    """Plain data: what the solution gives on each case, and what each known mistake gives."""

    expected: list[Any]
    mistakes: list[tuple[str, list[Any]]]  # (message, results)
    tolerance: float


@dataclass(frozen=True)
class Verdict:
    status: Status
    detail: str = ""  # the mistake's message, the error, or the forbidden name
    case: int = 0  # the first case that went wrong


def judge(
    key: Key,
    attempt: Attempt,
    cases: Sequence[Sequence[Any]],
    view: Callable[..., Any] | None = None,
) -> Verdict:
    if attempt.forbidden:
        return Verdict("forbidden", attempt.forbidden)
    if attempt.error or len(attempt.results) != len(cases):
        return Verdict("error", attempt.error or "", min(len(attempt.results), len(cases) - 1))
    if all(result is None for result in attempt.results):
        return Verdict("unanswered")
    results = viewed(attempt.results, cases, view)
    matches = [same(*pair, key.tolerance) for pair in zip(results, key.expected, strict=True)]
    if all(matches):
        return Verdict("right")
    for message, mistaken in key.mistakes:
        if same(results, mistaken, key.tolerance):
            return Verdict("mistake", message, matches.index(False))
    return Verdict("wrong", case=matches.index(False))


def viewed(
    results: list[Any], cases: Sequence[Sequence[Any]], view: Callable[..., Any] | None
) -> list[Any]:
    """What matters in each result, for questions that have many right answers."""
    if view is None:
        return results
    seen = []
    for result, case in zip(results, cases, strict=True):
        try:
            seen.append(plain(view(result, *case)))
        except Exception:  # a result of the wrong shape is a wrong answer, whatever it raises
            seen.append(None)
    return seen


def same(got: Any, expected: Any, tolerance: float) -> bool:
    """Equal as values: integers exactly, floats to a relative tolerance, text in any case."""
    if isinstance(expected, list):
        return (
            isinstance(got, list)
            and len(got) == len(expected)
            and all(same(*pair, tolerance) for pair in zip(got, expected, strict=True))
        )
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(same(got[name], expected[name], tolerance) for name in expected)
        )
    if isinstance(got, list) and len(got) == 1:
        return same(got[0], expected, tolerance)
    if isinstance(expected, str):
        return isinstance(got, str | int | float) and label(got) == label(expected)
    if isinstance(expected, float) and isinstance(got, int | float):
        if isinstance(got, int) and got.bit_length() > 1000:  # no float can hold it
            return False
        both_nan = math.isnan(got) and math.isnan(expected)
        return both_nan or math.isclose(got, expected, rel_tol=tolerance, abs_tol=ROUNDING_NOISE)
    return bool(got == expected)


def label(answer: Any) -> str:
    """The option that "B", "(b)" or "b." stands for; likewise 3, 3.0 and "3"."""
    return str(answer).removesuffix(".0").strip(" ().").casefold()
