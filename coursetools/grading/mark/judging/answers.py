"""Run one notebook, and judge its functions, values and choices."""

from dataclasses import replace
from typing import Any

from coursekit.questions.attempt import try_value
from coursetools.grading.mark.judging.evidence import (
    checked_code,
    evidence,
    failed_cases,
    fingerprint,
    results_digest,
    signature,
)
from coursetools.grading.mark.judging.findings import Answer, NearMiss, Proposal
from coursetools.grading.mark.judging.follow_through import proposals
from coursetools.grading.mark.judging.holds import hold
from coursetools.grading.mark.judging.near_misses import NearMisses
from coursetools.grading.mark.judging.notebooks import SavedCell, SavedNotebook
from coursetools.grading.mark.judging.own_cells import OwnCell
from coursetools.grading.mark.judging.versions import Judge, Versions
from coursetools.grading.mark.judging.views import Views
from coursetools.grading.release.paper import Paper
from coursetools.grading.run import SNAPSHOT
from coursetools.grading.run.jobs import Runner, with_searches, with_solutions
from coursetools.grading.run.processes import Launcher
from coursetools.grading.run.supervision import Run, Trial


class AutomaticAnswers:
    def __init__(
        self,
        paper: Paper,
        notebook: SavedNotebook,
        own: list[OwnCell],
        runner: Runner,
        launcher: Launcher,
        views: Views,
    ) -> None:
        self.paper, self.notebook, self.own = paper, notebook, own
        self.cells = notebook.code
        self.runner, self.launcher = runner, launcher
        self.judges = {
            name: Judge(
                item, paper.draws[name], views.get(item.view), paper.former_examples.get(name, [])
            )
            for name, item in paper.items.items()
            if name in paper.draws
        }
        self.checks = {name: check for name in self.judges if (check := notebook.last_check(name))}
        self.job = self._job()
        self.run = runner.run(launcher, self.job)
        self.versions = {name: self._versions(name) for name in self.judges}

    def all(self) -> dict[str, Answer]:
        proposed = proposals(self.versions, self.judges, self.paper.solutions, self._run_again)
        answers = {name: self._answer(name, proposed.get(name)) for name in self.versions}
        settled = {name: self.versions[name] for name in answers if answers[name].share is not None}
        near_misses = NearMisses(self.judges, self.cells, self.own, self.run, self._run_search)
        for name, (near_miss, cells) in near_misses.among(settled).items():
            answers[name] = self._with_near_miss(answers[name], near_miss, cells)
        return answers

    def stopped_places(self) -> list[str]:
        """The first lines of the cells, and the names of the answers, that went past a limit."""
        cells = [self.cells[number].first_line for number in self._stopped_cells()]
        graded = [versions.graded.trial for versions in self.versions.values()]
        return cells + [trial.name for trial in graded if trial.attempt is None]

    def cell_errors(self) -> list[tuple[str, str]]:
        errors = self.run.errors | dict.fromkeys(self._stopped_cells(), "TimeoutError")
        return [(self.cells[number].first_line, error) for number, error in sorted(errors.items())]

    def used_lines(self) -> dict[SavedCell, set[int]]:
        """For each code cell, the numbers of the lines that some answer comes from, from 1."""
        used: dict[SavedCell, set[int]] = {}
        for trial in self.run.trials.values():
            for number, first, last in trial.sources.lines:
                if 0 <= number < len(self.cells):
                    cell = self.cells[number]
                    lines = range(max(first, 1), min(last, cell.source.count("\n") + 1) + 1)
                    used.setdefault(cell, set()).update(lines)
        return used

    def _job(self) -> dict[str, Any]:
        checks = {name: check for name, check in self.checks.items() if self._is_function(name)}
        return self.runner.job(
            self.paper,
            [cell.source for cell in self.cells],
            snapshots={name: check.snapshot for name, check in checks.items() if check.snapshot},
            wants_digest=[name for name, check in checks.items() if check.digest],
        )

    def _is_function(self, name: str) -> bool:
        return self.paper.items[name].kind == "function"

    def _versions(self, name: str) -> Versions:
        judge, check, snapshot = self.judges[name], self.checks.get(name), None
        if name in self.job["snapshots"]:
            snapshot = judge.version(self.run.of_snapshot(name))
        elif check and "value" in check.snapshot:  # plain data, with nothing to run
            snapshot = judge.version(Trial(name, SNAPSHOT, try_value(check.snapshot["value"])))
        return Versions(check, snapshot, [judge.version(one) for one in self.run.on_page(name)])

    def _run_again(self, names: list[str], solutions: dict[str, str]) -> Run:
        return self.runner.run(self.launcher, with_solutions(self.job, names, solutions))

    def _run_search(self, searches: dict[str, list[int]]) -> Run:
        job = with_searches(self.job, searches, self.paper, self.run)
        return self.runner.run(self.launcher, job)

    def _with_near_miss(self, answer: Answer, near_miss: NearMiss, cells: list[int]) -> Answer:
        """The teacher also sees the cells behind what was found. The fingerprint stays as it is."""
        behind, shown = {self.cells[number] for number in cells}, answer.evidence.code
        code = [one.cell.source for one in self.own if one.cell in behind]
        code = [source for source in code if source not in shown] + [shown]
        with_code = replace(answer.evidence, code="\n\n".join(code))
        return replace(answer, near_miss=near_miss, evidence=with_code)

    def _stopped_cells(self) -> list[int]:
        stopped = {step.partition(".")[0] for step in self.run.stopped}
        return [number for number in range(len(self.cells)) if str(number) in stopped]

    def _answer(self, name: str, proposal: Proposal | None) -> Answer:
        judge, versions = self.judges[name], self.versions[name]
        graded = versions.graded
        sources = {self.cells[number] for number in versions.page.trial.sources.cells}
        code = [one.cell.source for one in self.own if one.place == name or one.cell in sources]
        results = []
        if not graded.agrees_with(versions.page):
            # The snapshot is graded, and the page does not show it. So the teacher also sees its
            # cells, and a mark is also tied to its results: a value's snapshot has no cells.
            code += checked_code(versions.check, code)
            results = [results_digest(graded)]
        held = hold(versions, judge.item.points, self.notebook, self.own)
        options = self.paper.options.get(name, {})
        solution = self.paper.solutions.get(name, "")
        return Answer(
            graded.verdict,
            fingerprint(code + results),
            hold=held,
            proposal=proposal,
            evidence=evidence(judge, graded, code, versions.check, solution),
            signature="" if held or proposal else signature(judge, graded, options),
            failed_cases=failed_cases(judge, graded),
        )
