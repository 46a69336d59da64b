"""Put a verdict into words, as Markdown."""

import re
import reprlib
import textwrap
from collections.abc import Sequence
from itertools import islice
from typing import Any

from coursekit.common.language import text
from coursekit.questions.attempt import Attempt, plain
from coursekit.questions.labels import COLUMNS, by_label, is_pandas, is_table
from coursekit.questions.verdict import Key, Verdict, is_number, label, unwrapped

LINE = 100  # characters
TYPED_NUMBER = r"-?\d[\d,.\s]*%?"  # as people write one: 0,0773 or 5 757 or 7.7 %


def explain(verdict: Verdict) -> str:
    """The verdict alone. It quotes no case and no error, so it is safe for hidden tests."""
    detail = verdict.detail if verdict.status in ("mistake", "forbidden", "partial") else ""
    return text(f"questions.{verdict.status}", detail=_selection_faults(verdict) or detail)


def _selection_faults(verdict: Verdict) -> str:
    """How many options of a select_all cost points, each with its message; or ""."""
    paragraphs = []
    faults = {"wrongly_chosen": verdict.wrongly_chosen, "left_out": verdict.left_out}
    for fault, messages in faults.items():
        if messages:
            paragraphs += [text(f"questions.{fault}", count=len(messages)), *messages]
    return "\n\n".join(filter(None, paragraphs))


def explain_call(
    verdict: Verdict,
    attempt: Attempt,
    name: str,
    cases: Sequence[Sequence[Any]],
    key: Key | None,
) -> str:
    """The verdict on a function, with the call that went wrong. For public cases only.

    Without a key, the expected result is left out: there is no single one to show.
    """
    if verdict.status == "unanswered":
        return f"{explain(verdict)} {text('questions.must_return')}"
    if verdict.status in ("right", "forbidden"):
        return explain(verdict)
    arguments = [brief(argument) for argument in cases[verdict.case]]
    lines = [f"{name}({', '.join(arguments)})"]
    if len(lines[0]) > LINE:
        lines = [f"{name}(", *(f"    {argument}," for argument in arguments), ")"]
    if verdict.status == "error":
        lines.append(verdict.detail)
    else:
        lines.append(text("questions.returned", value=brief(attempt.results[verdict.case])))
        if key:
            lines.append(text("questions.expected", value=brief(key.expected[verdict.case])))
    return explain(verdict) + "\n\n" + verbatim("\n".join(lines))


def wrong_form(answer: Any, options: Sequence[str], form: str) -> str | None:
    """What to say of a value that cannot be an answer at all. It gives nothing away."""
    answer = unwrapped(answer)
    fault = _fault_of_number(answer, form) if form else None
    if options and label(answer) not in map(label, options):
        fault = "not_an_option"
    if fault is None:
        return None
    return form_advice(fault, answer, options)


def form_advice(fault: str, answer: Any, options: Sequence[str]) -> str:
    """The catalogue's entry `questions.<fault>`, then the answer as Python read it."""
    advice = text(f"questions.{fault}", options=", ".join(f'`"{o}"`' for o in options))
    return advice + "\n\n" + verbatim(brief(answer))


def _fault_of_number(answer: Any, form: str) -> str | None:
    if isinstance(answer, list) and len(answer) in (2, 3) and {*map(type, answer)} <= {int, float}:
        return "comma"  # Python reads 5,757 as the pair (5, 757)
    if isinstance(answer, str) and re.fullmatch(TYPED_NUMBER, answer.strip()):
        if "%" in answer:
            return "percent_sign"
        if re.search(r"[,\s]", answer.strip()):
            return "comma"
    if not is_number(answer):
        return "not_a_number"
    if form == "whole" and answer % 1:
        return "not_whole"
    if form == "probability" and not 0 <= answer <= 1:
        return "not_a_probability"
    return None


def has_few_digits(answer: Any) -> bool:
    return is_number(answer) and answer % 1 != 0 and answer == float(f"{answer:.2g}")


def hints_so_far(hints: Sequence[str], count: int) -> list[str]:
    return [
        text("questions.hint", step=step, steps=len(hints), hint=hint)
        for step, hint in enumerate(hints[:count], 1)
    ]


def verbatim(content: str) -> str:
    """An indented block, where nothing that a learner wrote is read as markup."""
    return textwrap.indent("\n".join(content.splitlines()), "    ")


class _Brief(reprlib.Repr):
    def repr1(self, value: Any, level: int) -> str:
        if is_pandas(value):
            value = plain(value)
        if not is_table(value):
            return super().repr1(value, level)
        if value[COLUMNS] is None:
            return f"Series({self._labelled(by_label(value), level)})"
        columns = by_label(value)
        shown = islice(columns.items(), self.maxlist)
        pairs = [f"{name!r}: {self._labelled(cells, level)}" for name, cells in shown]
        return f"DataFrame({self._braced(pairs, len(columns))})"

    def _labelled(self, cells: dict[str, Any], level: int) -> str:
        shown = islice(cells.items(), self.maxlist)
        pairs = [f"{name!r}: {self.repr1(cell, level - 1)}" for name, cell in shown]
        return self._braced(pairs, len(cells))

    def _braced(self, pairs: list[str], count: int) -> str:
        return "{" + ", ".join(pairs) + (", ...}" if count > len(pairs) else "}")

    def repr_float(self, value: float, level: int) -> str:
        return repr(float(f"{value:.8g}"))

    def repr_float64(self, value: Any, level: int) -> str:
        return self.repr_float(value, level)

    def repr_int64(self, value: Any, level: int) -> str:
        return str(value)

    repr_int32 = repr_int64  # the default integer in a browser

    def repr_ndarray(self, value: Any, level: int) -> str:
        return f"array({self.repr1(value.tolist(), level)})"


def brief(value: Any) -> str:
    """The value, with as many items of each list as fit on a line."""
    writer = _Brief()
    writer.maxother = 60
    for items in (12, 8, 5, 3, 2):
        writer.maxlist = items
        if len(written := writer.repr(value)) <= LINE:
            break
    return written
