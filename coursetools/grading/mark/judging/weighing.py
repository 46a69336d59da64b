"""Choose the reading that an answer is graded in, and say when the teacher must decide instead.

The choice never looks at the hidden key, so a notebook that can be read in two ways does not get
two guesses: a better result in another reading is a reason to hold, never a point.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from coursekit.common.language import text
from coursekit.grading.items import Draw, Item
from coursekit.questions.attempt import Attempt
from coursekit.questions.feedback import brief, wrong_form
from coursekit.questions.verdict import Verdict, judge, same
from coursetools.grading.mark.judging.work import Check
from coursetools.grading.run.supervision import Trial, exception_name

NO_RESULT = ("error", "unanswered")
# What the grader's machine may lack, and the student's had.
MISSING_HERE = ("ImportError", "ModuleNotFoundError", "FileNotFoundError")


@dataclass(frozen=True)
class Judge:
    """One question of one student's paper."""

    item: Item
    draw: Draw
    view: Callable[..., Any] | None
    former_examples: list[Draw]  # a notebook's check keeps the key that it was released with

    def verdict(self, attempt: Attempt | None) -> Verdict:
        """Its detail is safe to show to the student."""
        if attempt is None:
            return Verdict("error", "TimeoutError")
        error = attempt.error and exception_name(attempt.error)
        return judge(self.draw.key, replace(attempt, error=error), self.draw.cases, self.view)

    def passes_check(self, attempt: Attempt | None) -> bool:
        """As in the student's kernel. The hidden cases start with the public examples."""
        if attempt is None:
            return False
        if not self.item.examples:
            result = attempt.results[0] if len(attempt.results) == 1 else None
            form = "number" if self.item.form else ""  # all that the check of 1.0.0 asked
            return result is not None and not wrong_form(result, self.item.options, form)
        cases = self.item.examples.cases
        public = Attempt(attempt.results[: len(cases)], forbidden=attempt.forbidden)
        keys = [examples.key for examples in (self.item.examples, *self.former_examples)]
        return any(judge(key, public, cases, self.view).status == "right" for key in keys)

    def is_what_was_seen(self, trial: Trial, check: Check) -> bool:
        if self.item.examples:
            return trial.seen == check.seen
        seen = _seen_value(check)
        return bool(trial.attempt and seen and same(trial.attempt.results, seen.results, 1e-9))

    def choose(self, trials: list[Trial], check: Check | None) -> Trial:
        """The first that gives what the check saw, or passes the check, or gives a result."""
        passing = [trial for trial in trials if self.passes_check(trial.attempt)]
        if check and check.seen:
            passing.sort(key=lambda trial: not self.is_what_was_seen(trial, check))
        if passing:
            return passing[0]
        return min(trials, key=lambda trial: self.verdict(trial.attempt).status in NO_RESULT)

    def doubt(
        self, chosen: Trial, trials: list[Trial], check: Check | None, share: float, late: list[str]
    ) -> str:
        """Why `share` may not be what the student earned, or "".

        `late` holds the first lines of the answer's cells that ran after its check, or never.
        """
        if share == 1:
            return ""
        here = self._outcome(chosen)
        if check and (reason := self._against_the_check(chosen, check, share, late)):
            said = check.said.partition("\n")[0].replace("**", "")[:200]
            return text("judging.check_said", said=said, here=here) + " " + reason
        for other in trials:
            if self.verdict(other.attempt).share > share:
                return text("judging.other_reading", here=here, other=self._outcome(other))
        errors = [*chosen.failures, chosen.attempt and chosen.attempt.error]
        lacking = [error for error in errors if error and exception_name(error) in MISSING_HERE]
        if lacking and not check and self.verdict(chosen.attempt).status in NO_RESULT:
            return text("judging.missing_here", error=lacking[0])
        return ""

    def _against_the_check(self, trial: Trial, check: Check, share: float, late: list[str]) -> str:
        failure = text("judging.failure", error=trial.failures[0]) if trial.failures else ""
        if not self.passes_check(trial.attempt):
            return f"{text('judging.not_reproduced')} {failure}".strip()
        if check.seen and self.is_what_was_seen(trial, check):
            return ""
        if check.seen and self.item.examples:
            return text("judging.other_code")
        if seen := _seen_value(check):
            is_better = self.verdict(seen).share > share
            return text("judging.other_value", value=brief(seen.results[0])) if is_better else ""
        # The check did not record what it saw: is it certain that it saw this?
        if late:
            return text("judging.ran_later", cell=late[0])
        if trial.contested:
            return text("judging.contested", names=", ".join(trial.contested))
        return failure

    def _outcome(self, trial: Trial) -> str:
        verdict = self.verdict(trial.attempt)
        if trial.attempt is None:
            return text("judging.was_stopped")
        if verdict.status == "error":
            return text("judging.raises", error=trial.attempt.error or "")
        if verdict.status in ("unanswered", "forbidden"):
            return text(f"judging.{verdict.status}", name=verdict.detail)
        kind = "right" if verdict.status == "right" else "not_right"
        return text(f"judging.{kind}", value=brief(trial.attempt.results[verdict.case]))


def _seen_value(check: Check) -> Attempt | None:
    try:
        results = json.loads(check.seen)
    except (ValueError, RecursionError):
        return None
    return Attempt(results) if isinstance(results, list) and len(results) == 1 else None
