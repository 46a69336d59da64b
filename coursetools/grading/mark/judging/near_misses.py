"""Find the answers that would be right on every case but for their form.

The teacher credits them in groups, without reading each one. So when in doubt, there is none.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from coursekit.questions.attempt import Attempt
from coursekit.questions.feedback import TYPED_NUMBER, brief
from coursekit.questions.verdict import unwrapped
from coursetools.grading.mark.judging.findings import NearMiss
from coursetools.grading.mark.judging.forms import Form, form_of
from coursetools.grading.mark.judging.notebooks import SavedCell
from coursetools.grading.mark.judging.own_cells import OwnCell
from coursetools.grading.mark.judging.versions import Judge, Version, Versions
from coursetools.grading.run import OTHER_NAME, PRINTED, SEARCH
from coursetools.grading.run.spelling import needs_reading
from coursetools.grading.run.supervision import Run, Trial

MAX_FOUND = 200  # characters
_PRINTS_OR_DEFINES = re.compile(r"\b(print|display|def|lambda)\b")
_BLANK = re.compile(r"(\w+ *= *)?(\.\.\.|None)|pass|sheet\.check\(.*\)|")


@dataclass(frozen=True)
class NearMisses:
    """The near misses of one notebook."""

    judges: dict[str, Judge]
    cells: list[SavedCell]  # those of code
    own: list[OwnCell]
    first_run: Run
    run_search: Callable[[dict[str, list[int]]], Run]  # given the cells to search, by question

    def among(self, answers: dict[str, Versions]) -> dict[str, tuple[NearMiss, list[int]]]:
        """Each near miss, with the cells behind it that the first run did not tie to the answer."""
        found: dict[str, tuple[NearMiss, list[int]]] = {}
        searches = {}
        for name, versions in answers.items():
            judge, graded = self.judges[name], versions.graded
            if _is_a_label(judge):
                continue
            attempt = self._attempt_as_meant(name, graded)
            form = _form(attempt, judge)
            if form and form != "right":
                found[name] = NearMiss(form), []
            is_blank = attempt is None and graded.verdict.status == "unanswered"
            if is_blank and (cells := self._cells_to_search(name, graded.trial)):
                searches[name] = cells
        if searches:
            run = self.run_search(searches)
            found |= {name: one for name in searches if (one := self._found_in(run, name))}
        return found

    def _attempt_as_meant(self, name: str, graded: Version) -> Attempt | None:
        """What to look at in another form. None if it is blank, right, or a known mistake."""
        status, attempt = graded.verdict.status, graded.trial.attempt
        if status not in ("unanswered", "wrong", "partial", "digits", "percent"):
            return None
        typed = self._typed_number(name)
        if status == "unanswered":
            return Attempt([typed]) if typed else None
        pair = re.fullmatch(r"(-?\d+),(\d+)", typed)  # to Python, 0,3475 is (0, 3475)
        if pair and attempt and attempt.results == [[int(pair[1]), int(pair[2])]]:
            return Attempt([typed])
        return attempt

    def _typed_number(self, name: str) -> str:
        """The text of `risk = 0,0773` or `risk = 7.7%`, which is no number to Python; or ""."""
        code = "\n".join(map(_code, self.own))
        typed = [text.strip() for text in re.findall(rf"^{name} *=(.*)", code, re.MULTILINE)]
        if self.judges[name].item.kind != "value" or len(typed) != 1:
            return ""
        is_misspelt = re.fullmatch(TYPED_NUMBER, typed[0]) and needs_reading(typed[0])
        return typed[0] if is_misspelt else ""

    def _cells_to_search(self, name: str, trial: Trial) -> list[int]:
        """The cells where the student worked on a blank answer; none if a run would be in vain."""
        item = self.judges[name].item
        defining = [self.cells[number] for number in trial.sources.defining]
        own = [
            one
            for one in self.own
            if one.cell in defining or (one.place == name and _is_for_answers(one, item.starter))
        ]
        numbers = [self.cells.index(one.cell) for one in own if one.cell.is_code]
        code = "\n".join(map(_code, own))
        if trial.sources.failures:  # the student did set the name, to something that fails
            return []
        if item.kind == "function":
            return numbers if _PRINTS_OR_DEFINES.search(code) else []
        is_blank = all(_BLANK.fullmatch(line.strip()) for line in code.splitlines())
        is_unfinished = any(number in self.first_run.errors for number in numbers)
        return [] if is_blank or is_unfinished else numbers

    def _found_in(self, run: Run, name: str) -> tuple[NearMiss, list[int]] | None:
        """The near miss, if all that the code ends in is right: a guess among others is not."""
        trials = [one for one in run.on_page(name) if not _is_blank(one.attempt)]
        are_right = all(_form(one.attempt, self.judges[name]) for one in trials)
        if not trials or not are_right or f"{name}@{SEARCH}" in run.stopped:
            return None
        cells = [number for one in trials for number in one.sources.cells]
        for trial in trials:
            if trial.moment.startswith(PRINTED) and trial.attempt:
                return NearMiss("printed", brief(trial.attempt.results[0])[:MAX_FOUND]), cells
        # A trial's moment is its kind, then the name that held the result.
        used_name = trials[0].moment.removeprefix(f"{OTHER_NAME} ")[:MAX_FOUND]
        if used_name == name or not used_name.isidentifier():
            return None
        return NearMiss("other_name", used_name), cells


def _form(attempt: Attempt | None, judge: Judge) -> Form | None:
    if attempt is None or attempt.error or attempt.forbidden or attempt.unwatched:
        return None
    if all(isinstance(result, bool) for result in attempt.results):  # True would pass for 1
        return None
    try:
        return form_of(attempt.results, judge)
    except RecursionError:  # lists within lists, without end
        return None


def _is_a_label(judge: Judge) -> bool:
    """Whether the answer is a choice, a word or a truth value, which is too easy to guess."""
    are_words = all(isinstance(unwrapped(one), bool | str) for one in judge.draw.key.expected)
    return bool(judge.item.options) or (are_words and not judge.view)


def _is_blank(attempt: Attempt | None) -> bool:
    if attempt is None or attempt.error or attempt.forbidden:
        return False
    return all(result is None for result in attempt.results)


def _is_for_answers(one: OwnCell, starter: str) -> bool:
    """Whether it is the answer's cell, its check or a new cell, and not an edited experiment."""
    return one.cell.id == starter or not one.handed_out or one.handed_out.startswith("sheet.check")


def _code(one: OwnCell) -> str:
    """The code that the student typed in a cell, without its comments."""
    return re.sub(r"#.*", "", one.typed) if one.cell.is_code else ""
