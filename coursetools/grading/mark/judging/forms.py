"""Whether results are the right ones in another form: rounded, in percent, or in quotes."""

import json
import math
from statistics import median
from typing import Any, Literal

from coursekit.questions.labels import comparisons
from coursekit.questions.verdict import Key, is_number, same, unwrapped, viewed
from coursetools.grading.mark.judging.versions import NOISE, Judge
from coursetools.grading.run.spelling import NumberReader, spells_a_number

Form = Literal["right", "rounded", "percent", "quoted"]
Pairs = list[tuple[float, float]]  # the student's number, and the key's

# As formats: to so many decimals, or to so many significant digits.
ROUNDINGS = [f".{digits}{style}" for style in "fe" for digits in range(10)]


def form_of(results: list[Any], judge: Judge) -> Form | None:
    """The form in which the results are right on every case, or None."""
    key, cases = judge.draw.key, judge.draw.cases
    if len(results) != len(cases):
        return None
    reader = NumberReader(is_in_thousands=all(map(_is_whole_or_large, key.expected)))
    numbers = reader.unquoted(list(map(_split_for_a_list, results, key.expected)))
    texts = reader.texts
    seen = viewed(numbers, cases, judge.view, key.label_orders)
    has_percent_sign = any("%" in text for text in texts)
    if has_percent_sign and not _are_proportions(key):
        return None

    if same(seen, key.expected, key.tolerance):
        if has_percent_sign:
            return "percent"
        return "quoted" if texts else "right"
    if _is_scaled_and_rounded(seen, key, factor=1):
        if has_percent_sign:
            return "percent"
        return "quoted" if texts and _has_six_decimals(seen, key) else "rounded"
    may_be_percentages = not has_percent_sign and _are_proportions(key)
    if may_be_percentages and _is_scaled_and_rounded(seen, key, factor=100):
        return "percent"
    return None


def _split_for_a_list(result: Any, right: Any) -> Any:
    """The text "120 380" is two numbers, if the right answer is a list."""
    is_several = isinstance(right, list) and len(right) > 1 and spells_a_number(result)
    return result.replace(",", " ").split() if is_several else result


def _is_whole_or_large(right: Any) -> bool:
    """Whether "1,250" cannot be meant as 1.25, if this is the right answer."""
    return isinstance(right, int) or (is_number(right) and abs(right) >= 1000)


def _is_scaled_and_rounded(seen: list[Any], key: Key, factor: float) -> bool:
    """Whether the numbers are the key's times the factor, and cannot be anything else."""
    pairs = _pairs(seen, key.expected, factor)
    if not pairs or not _agree_to_two_digits(pairs, key.tolerance):
        return False
    return not _may_be_a_mistake(seen, key, factor)


def _has_six_decimals(seen: list[Any], key: Key) -> bool:
    """`f"{x:f}"` keeps six, and its fault is the quotes rather than the rounding."""
    return all(abs(got - right) < 1e-6 for got, right in _pairs(seen, key.expected, 1) or [])


def _are_proportions(key: Key) -> bool:
    """A mean loss of 2.3 has no percentage: 230 is simply wrong."""
    return all(abs(right) <= 1 for _, right in _pairs(key.expected, key.expected, 1) or [])


def _pairs(got: Any, right: Any, factor: float) -> Pairs | None:
    """Each float of the key, times the factor, with the student's. None if the rest differs."""
    got, right = comparisons(got, right)[0]
    if isinstance(right, float) and math.isfinite(right):
        return [(unwrapped(got), factor * right)] if is_number(unwrapped(got)) else None
    if isinstance(right, dict) and isinstance(got, dict) and got.keys() == right.keys():
        got, right = [got[name] for name in right], list(right.values())
    if not (isinstance(right, list) and isinstance(got, list) and len(got) == len(right)):
        return [] if same(got, right, 0) else None
    pairs: Pairs = []
    for items in zip(got, right, strict=True):
        if (found := _pairs(*items, factor)) is None:
            return None
        pairs += found
    return pairs


def _may_be(pairs: Pairs, tolerance: float) -> bool:
    """Whether the student's numbers are the key's, as they are or all rounded in the same way."""
    if all(same(got, right, tolerance) for got, right in pairs):
        return True
    return bool(_roundings_behind(pairs))


def _roundings_behind(pairs: Pairs) -> list[str]:
    """Those that turn each of the key's numbers into the student's."""
    return [one for one in ROUNDINGS if all(_rounds_to(*pair, one) for pair in pairs)]


def _may_be_a_mistake(seen: list[Any], key: Key, factor: float) -> bool:
    mistakes = [results for _, results in key.mistakes]
    for mistake in mistakes + [_as_floats(results) for results in mistakes]:
        for scale in {1, factor}:
            pairs = _pairs(seen, mistake, scale)
            if pairs is not None and _may_be(pairs, key.tolerance):
                return True
    return False


def _as_floats(results: list[Any]) -> Any:
    """With floats for its whole numbers: a mistake of 347 may be rounded to 350 too."""
    return json.loads(json.dumps(results), parse_int=float)


def _rounds_to(got: float, right: float, rounding: str) -> bool:
    either_side = (right * (1 - NOISE), right * (1 + NOISE))  # 0.125 may go up or down
    return any(math.isclose(got, float(format(one, rounding))) for one in either_side)


def _agree_to_two_digits(pairs: Pairs, tolerance: float) -> bool:
    """Whether they are equal, or rounded so that most keep two digits. A guess of 0.1 keeps one."""
    rounded = [got for got, right in pairs if not same(got, right, tolerance)]
    if not rounded:
        return True
    digits_kept = [
        median(_digits(number, rounding) for number in rounded)
        for rounding in _roundings_behind(pairs)
    ]
    return min(digits_kept, default=0) >= 2


def _digits(number: float, rounding: str) -> int:
    """How many significant digits it shows in that format: 0.040 has two."""
    mantissa, _, _ = format(abs(number), rounding).partition("e")
    return len(mantissa.replace(".", "").lstrip("0"))
