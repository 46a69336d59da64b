"""Answer a sheet's questions in this process, as a student would, to test the sheet itself."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from coursekit.grading.items import run_public
from coursekit.questions import Question
from coursekit.questions.attempt import described, try_function, try_value
from coursekit.questions.verdict import Verdict, judge
from coursetools.grading.release.draws import try_every_task
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.record import Release
from coursetools.grading.release.source import Source


def papers_of_every_task(source: Source, release: Release) -> Iterator[Paper]:
    """As many papers as it takes to show each task once, under this release's secret."""
    record = replace(release, questions={})  # a copy, since `try_every_task` fills its questions
    trials = try_every_task(source, record)
    for turn in range(max(map(len, trials.values()))):
        variants = {name: tried[turn % len(tried)] for name, tried in trials.items()}
        yield Paper(source.lang, record.max_points, record.questions, source.cells, variants)


def marked_by_machine(source: Source, papers: list[Paper]) -> Iterator[tuple[Paper, str, Question]]:
    for paper in papers:
        for name in paper.draws:  # a written question has none
            yield paper, name, source.tasks[name][paper.tasks[name]]


def variables(paper: Paper, code: str) -> dict[Any, Any]:
    """A student's variables, after the given cells and this code."""
    return run_public(paper.code("given") + "\n" + code)


def public_code(paper: Paper) -> dict[Any, Any]:
    """What the `given` and `support` cells define."""
    return _run_once(paper.code("given", "support"), Path.cwd())


def verdict_on(answer: Any, paper: Paper, name: str) -> Verdict:
    item, draw, public = paper.items[name], paper.draws[name], public_code(paper)
    if item.kind == "function":
        attempt = try_function(answer, draw.cases, public.get(item.call), item.forbidden)
    else:
        attempt = try_value(answer)
    return judge(draw.key, attempt, draw.cases, public.get(item.view))


def verdict_on_code(code: str, paper: Paper, name: str) -> Verdict:
    try:
        answer = variables(paper, code).get(name)
    except Exception as error:  # such as a solution that uses another key's helper
        return Verdict("error", described(error))
    return verdict_on(answer, paper, name)


@cache
def _run_once(code: str, _folder: Path) -> dict[Any, Any]:
    """The folder is part of the cache's key: the same code reads other data elsewhere."""
    return run_public(code)
