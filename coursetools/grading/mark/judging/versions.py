"""The versions of one answer, in its snapshot and on the page, and the one that is graded.

The choice rests on the public check and on the order of the page. To grade the version that
earns most would let a student hand in several answers, and be paid for the right one.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from coursekit.grading.items import Draw, Item
from coursekit.questions.attempt import Attempt
from coursekit.questions.feedback import wrong_form
from coursekit.questions.selection import selected
from coursekit.questions.verdict import Verdict, judge, same
from coursetools.grading.mark.judging.notebooks import Check
from coursetools.grading.run import CHECK, ERROR
from coursetools.grading.run.supervision import Trial, exception_name

NOISE = 1e-9  # between two machines that compute the same thing


@dataclass(frozen=True)
class Version:
    """A trial, judged."""

    trial: Trial
    verdict: Verdict  # on the hidden cases; its detail is safe to show to the student
    passes_check: bool

    def agrees_with(self, other: "Version") -> bool:
        """Whether both are right, or both give the same results."""
        ours, theirs = self.trial.attempt, other.trial.attempt
        if self.verdict.status != other.verdict.status:
            return False
        if self.verdict.status == "right" or ours is None or theirs is None:
            return self.verdict == other.verdict
        return same(ours.results, theirs.results, NOISE)


@dataclass(frozen=True)
class Judge:
    """Judges the trials of one question of one student's paper."""

    item: Item
    draw: Draw
    view: Callable[..., Any] | None
    former_examples: list[Draw]  # a notebook's check keeps the key that it was released with

    def version(self, trial: Trial) -> Version:
        attempt = trial.attempt
        if attempt is None:
            return Version(trial, Verdict("error", "TimeoutError"), passes_check=False)
        discreet = replace(attempt, error=attempt.error and exception_name(attempt.error))
        verdict = judge(self.draw.key, discreet, self.draw.cases, self.view)
        return Version(trial, verdict, verdict.status == "right" or self._passes_check(attempt))

    def _passes_check(self, attempt: Attempt) -> bool:
        """Whether the public check would pass. The hidden cases start with its examples."""
        if not self.item.examples:
            result = attempt.results[0] if len(attempt.results) == 1 else None
            if self.item.kind == "select_all":
                return bool(selected(result, self.item.options))
            form = "number" if self.item.form else ""  # the least that any sheet's check asks
            return result is not None and not wrong_form(result, self.item.options, form)
        cases = self.item.examples.cases
        public = Attempt(attempt.results[: len(cases)], forbidden=attempt.forbidden)
        keys = [examples.key for examples in (self.item.examples, *self.former_examples)]
        return any(judge(key, public, cases, self.view).status == "right" for key in keys)


@dataclass(frozen=True)
class Versions:
    check: Check | None  # the last that passed or, if none did, the last that failed
    snapshot: Version | None  # what that check saw
    on_page: list[Version]  # from top to bottom

    @property
    def graded(self) -> Version:
        """The snapshot if it passed its check there and passes it here, and else the page's."""
        if self.check and self.check.passed and self.snapshot and self.snapshot.passes_check:
            return self.snapshot
        return self.page

    @property
    def page(self) -> Version:
        return likeliest(self.on_page)

    @property
    def others(self) -> list[Version]:
        """The versions that differ from the graded one, and that the student may have meant."""
        graded = self.graded
        if graded is self.snapshot:  # where Run All would stop only matters with no snapshot
            found = [one for one in self.on_page if not one.trial.moment.startswith(ERROR)]
        else:
            found = [*self.on_page, self.snapshot] if self.snapshot else self.on_page
        return [version for version in found if not version.agrees_with(graded)]


def likeliest(on_page: list[Version]) -> Version:
    """The version on the page that the student most likely meant."""

    def preference(position: int) -> tuple[bool, bool, bool, bool, int]:
        version = on_page[position]
        return (
            version.passes_check,
            version.verdict.status != "unanswered",
            version.verdict.status != "error",
            version.trial.moment.startswith(CHECK),
            position,  # the lowest on the page
        )

    return on_page[max(range(len(on_page)), key=preference)]
