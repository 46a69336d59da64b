"""`coursekit try`: put a sheet through the tests that the course's own sheets must pass."""

import itertools
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import nbclient
import nbformat
from nbclient.exceptions import CellExecutionError, CellTimeoutError

from coursekit.common.files import write_whole
from coursekit.common.language import text
from coursekit.questions import Question
from coursekit.questions.attempt import try_function
from coursetools import pictures
from coursetools.grading.batch import grade
from coursetools.grading.release.answering import (
    marked_by_machine,
    papers_of_every_task,
    public_code,
    variables,
    verdict_on,
    verdict_on_code,
)
from coursetools.grading.release.data import in_a_folder_with
from coursetools.grading.release.draws import new_release
from coursetools.grading.release.faults import refuse
from coursetools.grading.release.keys import answer_code
from coursetools.grading.release.leaks import leaks_in
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.publish import SOLUTION, find_source, release, sheet_languages
from coursetools.grading.release.quotations import quotes
from coursetools.grading.release.record import COMMON, load_release
from coursetools.grading.release.source import Source, lost_pictures, read_sheet
from coursetools.grading.spreadsheets import read_table
from coursetools.lines import naming_cells

SECRETS = 10  # in each language: a secret decides the numbers and the hidden cases of a release
SECONDS_A_CELL = 120


def try_sheet(name: str, lang: str | None = None) -> str:
    """Say that the sheet passed, or raise a `ValueError` that lists its faults."""
    path = find_source(name)
    for one in [lang] if lang else sheet_languages(path):
        with naming_cells(path):
            source = read_sheet(path, one)
            refuse(*leaks_in(source, new_release(source)), *lost_pictures(source.cells))
            papers = trial_papers(source)
        faults = [*faults_of_keys(source, papers), *rubrics_shown(source, papers)]
        if not faults:  # a faulty key would only fail again there, less clearly
            faults = faults_of_a_release(source)
        if faults:
            heading = text("trial.failed", file=path, lang=one)
            raise ValueError("\n- ".join([heading, *dict.fromkeys(faults)]))
    values = {"questions": len(source.tasks), "points": papers[0].max_points, "draws": SECRETS}
    return text("trial.passed", file=path, **values)


def trial_papers(source: Source) -> list[Paper]:
    """For each secret, papers that show every task."""
    first = new_release(source, "trial")
    releases = [replace(first, secret=f"{source.lang} {secret}") for secret in range(SECRETS)]
    return [paper for one in releases for paper in papers_of_every_task(source, one)]


def faults_of_keys(source: Source, papers: list[Paper]) -> list[str]:
    """What is wrong with the way in which the questions are judged."""
    with in_a_folder_with(source.files):  # a starter may write over a data file
        return [
            fault
            for paper, name, question in marked_by_machine(source, papers)
            for fault in _misjudgements(paper, name, question)
        ]


def rubrics_shown(source: Source, papers: list[Paper]) -> Iterator[str]:
    """`release` lets these pass: a teacher may well announce how an answer is marked."""
    for paper in papers:
        visible = pictures.emptied("\n".join(cell.source for cell, _ in paper.shown))
        for name, number in paper.tasks.items():
            for _, words in source.tasks[name][number].rubric_items:
                if quotes(visible, words):
                    yield text("trial.leak", name=name, words=words)


def faults_of_a_release(source: Source) -> list[str]:
    """Release the sheet, run it blank and solved in a real kernel, and grade the solved copy."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        release(str(source.path), folder, lang=source.lang)
        copies = {"blank": f"students/{source.name}.ipynb", "solved": SOLUTION}
        for kind, copy in copies.items():
            for name in source.public_files:
                write_whole(folder / kind / name, source.files[name])
            if error := _run(folder / copy, folder / kind / "work.ipynb"):
                return [text(f"trial.{kind}_stops", error=error)]
        write_whole(folder / "in/work.ipynb", (folder / "solved/work.ipynb").read_bytes())
        grade(folder / "in", folder, folder / "out", sandbox=False)  # the teacher's own code
        grades = read_table(folder / "out/grades.csv")
        row = dict(zip(grades.headers, grades.rows[0], strict=True))
        paper = load_release(folder).paper(COMMON)
    return [
        text("trial.not_full_marks", name=name, points=row[name] or "0", status=row["status"])
        for name, question in paper.questions.items()
        if name in paper.draws
        and not question.dropped
        and float(row[name].replace(",", ".") or 0) != question.points
    ]


def _misjudgements(paper: Paper, name: str, question: Question) -> Iterator[str]:
    verdict = verdict_on_code(paper.solutions[name], paper, name)
    if verdict.share != 1:
        yield text("trial.solution_fails", name=name, why=verdict.detail or verdict.status)
        return
    for kept in question.mistakes:
        code = answer_code(question, kept.answer, paper.variants[name])
        verdict = verdict_on_code(code, paper, name)
        if (verdict.status, verdict.detail) != ("mistake", kept.message):
            why = verdict.detail or verdict.status
            yield text("trial.mistake_unnamed", name=name, message=kept.message, why=why)
    if verdict_on_code(paper.starters[name], paper, name).share:
        yield text("trial.starter_earns", name=name)
    if question.kind == "function" and verdict_on(_reciter(paper, name), paper, name).share:
        yield text("trial.examples_suffice", name=name)


def _reciter(paper: Paper, name: str) -> Any:
    """A function that gives the results of the public examples, in turn, whatever it is asked."""
    item, results = paper.items[name], []
    solution = variables(paper, paper.solutions[name])[name]

    def recording(*arguments: Any) -> Any:
        results.append(solution(*arguments))
        return results[-1]

    assert item.examples
    call = public_code(paper).get(item.call)
    try_function(recording, item.examples.cases, call)
    in_turn = itertools.cycle(results)
    return lambda *_: next(in_turn)


def _run(copy: Path, saved: Path) -> str:
    """Run a notebook in the folder of `saved`, and save it there. Returns its error, or ""."""
    notebook = nbformat.read(copy, as_version=4)
    saved.parent.mkdir(exist_ok=True)
    try:
        quiet = ["--log-level=ERROR"]
        nbclient.execute(notebook, str(saved.parent), timeout=SECONDS_A_CELL, extra_arguments=quiet)
    except CellExecutionError as error:
        return f"{error.ename}: {error.evalue}"
    except CellTimeoutError:
        return text("trial.too_slow", seconds=SECONDS_A_CELL)
    nbformat.write(notebook, saved)
    return ""
