"""Run one notebook, and judge its functions, values and choices."""

import re
from collections.abc import Callable
from typing import Any

from coursekit.common.language import text
from coursekit.questions.verdict import Verdict
from coursetools.grading.mark.judging.evidence import evidence, fingerprint, signature
from coursetools.grading.mark.judging.findings import Answer, Hold, Proposal
from coursetools.grading.mark.judging.weighing import Judge
from coursetools.grading.mark.judging.work import OwnCell, SavedCell, Work
from coursetools.grading.release.paper import Paper
from coursetools.grading.run.jobs import Runner, with_solutions
from coursetools.grading.run.processes import Launcher


class Answers:
    def __init__(
        self,
        paper: Paper,
        work: Work,
        own: list[OwnCell],
        runner: Runner,
        launcher: Launcher,
        view: Callable[[str | None], Any],
    ) -> None:
        self.paper, self.cells, self.own = paper, work.code, own
        self.runner, self.launcher = runner, launcher
        passed = {name: found for name in paper.draws if (found := work.last_check(name))}
        self.checks = {name: check for name, (_, check) in passed.items()}
        places = {name: (cell, bool(check.seen)) for name, (cell, check) in passed.items()}
        self.job = runner.job(paper, self.cells, places)
        self.run = runner.run(launcher, self.job)
        self.judges = {
            name: Judge(
                item, paper.draws[name], view(item.view), paper.former_examples.get(name, [])
            )
            for name, item in paper.items.items()
            if name in paper.draws
        }
        self.chosen = {
            name: judge.choose(self.run.of(name), self.checks.get(name))
            for name, judge in self.judges.items()
        }
        self.verdicts = {
            name: self.judges[name].verdict(trial.attempt) for name, trial in self.chosen.items()
        }

    def all(self) -> dict[str, Answer]:
        mended = self._after_slips()
        blameless = {name for name, (verdict, _) in mended.items() if verdict.status == "right"}
        answers = {}
        for name in self.verdicts:
            verdict, slips = mended.get(name, (self.verdicts[name], ()))
            follows = [slip for slip in slips if slip not in blameless] or list(slips)
            answers[name] = self._answer(name, verdict, follows)
        return answers

    def stopped_places(self) -> list[str]:
        cells = [_start(self.cells[n]) for n in self._stopped_cells()]
        return cells + [name for name, trial in self.chosen.items() if trial.attempt is None]

    def cell_errors(self) -> list[tuple[str, str]]:
        errors = self.run.errors | dict.fromkeys(self._stopped_cells(), "TimeoutError")
        return [(_start(self.cells[number]), error) for number, error in sorted(errors.items())]

    def _stopped_cells(self) -> list[int]:
        stopped = {step.partition(".")[0] for step in self.run.stopped}
        return [number for number in range(len(self.cells)) if str(number) in stopped]

    def _after_slips(self) -> dict[str, tuple[Verdict, tuple[str, ...]]]:
        """The answers that do better once the wrong ones that they use are put right.

        Each set of wrong answers gets a process of its own, which answers none of them.
        """
        groups: dict[tuple[str, ...], dict[str, int]] = {}
        for name, trial in self.chosen.items():
            slips = tuple(used for used in trial.uses if self._is_slip(used, name))
            if slips and self.verdicts[name].status != "right":
                groups.setdefault(slips, {})[name] = trial.reading
        better = {}
        for slips, readings in groups.items():
            solutions = {slip: self.paper.solutions[slip] for slip in slips}
            run = self.runner.run(self.launcher, with_solutions(self.job, readings, solutions))
            for name in readings:
                verdict = self.judges[name].verdict(run.of(name)[0].attempt)
                if verdict.share > self.verdicts[name].share:
                    better[name] = verdict, slips
        return better

    def _is_slip(self, name: str, judged: str) -> bool:
        """A real try that went wrong, whose solution does not hold that of the judged question."""
        attempt, solution = self.chosen[name].attempt, self.paper.solutions.get(name)
        was_tried = attempt and any(result is not None for result in attempt.results)
        is_safe = solution and not re.search(rf"\bdef {judged}\b|\b{judged} *=[^=]", solution)
        return bool(self.verdicts[name].status != "right" and was_tried and is_safe)

    def _answer(self, name: str, verdict: Verdict, follows: list[str]) -> Answer:
        judge, trial, check = self.judges[name], self.chosen[name], self.checks.get(name)
        used = {self.cells[number] for number in trial.cells}
        code = [one.cell.source for one in self.own if one.place == name or one.cell in used]
        own_used = [one.cell for one in self.own if one.cell in used]
        late = [_start(cell) for cell in own_used if self._ran_after_check(cell, name)]
        hold = judge.doubt(trial, self.run.of(name), check, verdict.share, late)
        if not hold and verdict.status == "unanswered":
            hold = self._outside_code(name)
        options = self.paper.options.get(name, {})
        return Answer(
            self.verdicts[name],
            fingerprint(code),
            hold=Hold("worded", {"words": hold}) if hold else None,
            proposal=Proposal(verdict, follows) if follows else None,
            evidence=evidence(judge, trial, self.verdicts[name], code, check),
            signature="" if hold or follows else signature(judge, trial, verdict, options),
        )

    def _ran_after_check(self, cell: SavedCell, name: str) -> bool:
        position = self.job["checked"][name]
        checked_at = None if position is None else self.cells[position].count
        return checked_at is not None and (cell.count is None or cell.count > checked_at)

    def _outside_code(self, name: str) -> str:
        """An answer may have been turned into Markdown, or given in words."""
        defines = re.compile(rf"\bdef {name}\b|\b{name} *=")
        for one in self.own:
            is_about = one.place == name or defines.search(one.cell.source)
            if not one.cell.is_code and one.typed.strip() and is_about:
                return text("judging.not_code", start=_start(one.cell))
        return ""


def _start(cell: SavedCell) -> str:
    return cell.source.strip().partition("\n")[0][:60]
