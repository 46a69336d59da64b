"""Find the answers that an author tried in a sheet, and left in the cells that students get."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from coursekit.common.sources import Cell
from coursekit.questions.attempt import plain
from coursekit.questions.selection import selected
from coursetools.grading import TIME_LIMIT
from coursetools.grading.release.answering import marked_by_machine, papers_of_every_task
from coursetools.grading.release.data import in_a_folder_with
from coursetools.grading.release.faults import fault
from coursetools.grading.release.leftovers import (
    TooSlowError,
    holds_an_answer,
    is_worth_running,
    sheets_variables,
)
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.quotations import LEAST_WORDS, copied_keys
from coursetools.grading.release.record import Release
from coursetools.grading.release.source import PUBLIC, Source
from coursetools.grading.statements import Statement, readable_statements

Leaks = Iterator[ValueError]


def leaks_in(source: Source, release: Release) -> Leaks:
    yield from copied_keys(source, source.cells)
    for cell in source.cells:
        if cell.is_code:
            yield from _seen_by_reading(cell, source)
    yield from _seen_by_running(source, release)


def _seen_by_reading(cell: Cell, source: Source) -> Leaks:
    # A given cell may define a question's name too: a faulty function that students must mend.
    is_starter_or_given = bool({"answer", *PUBLIC} & {*cell.tags})
    for statement in readable_statements(cell.source):
        for name in sorted(statement.sets & source.tasks.keys()):
            question = source.tasks[name][0]  # its tasks are all of one kind
            assigned = _literal(statement)
            if not is_starter_or_given:
                yield fault(cell.line, "scratch_cell", name=name)
            elif question.kind == "written" and _is_a_finished_text(assigned):
                yield fault(cell.line, "starter_written", name=name)
            elif question.options and assigned and selected(assigned, question.options):
                # Even a wrong letter is some students' right one, once the options are shuffled.
                yield fault(cell.line, "starter_option", name=name)


def _literal(statement: Statement) -> object:
    """The text or the list that it assigns, or None."""
    if isinstance(statement.node, ast.Assign):
        with suppress(ValueError, TypeError):
            return plain(ast.literal_eval(statement.node.value))
    return None


def _is_a_finished_text(assigned: object) -> bool:
    """No key can judge a text, so sentences with no blank among them count as an answer."""
    if not isinstance(assigned, str) or "..." in assigned or "…" in assigned:
        return False
    return len(assigned.split()) >= LEAST_WORDS


def _seen_by_running(source: Source, release: Release) -> Leaks:
    questions = [
        task for tasks in source.tasks.values() for task in tasks if task.kind != "written"
    ]
    if not any(is_worth_running(cell, one) for cell in source.cells for one in questions):
        return  # every starter is a bare blank, and drawing papers takes time
    papers = list(papers_of_every_task(source, release))
    with in_a_folder_with(source.files):  # a starter may write over a data file
        variables = sheets_variables(papers[0])
        for paper, name, question in marked_by_machine(source, papers):
            yield from _overwritten_givens(paper, name)
            for cell in (cell for cell in paper.cells if is_worth_running(cell, question)):
                try:
                    if holds_an_answer(cell, paper, question, variables):
                        yield fault(cell.line, "starter_answered", name=name)
                except TooSlowError:
                    yield fault(cell.line, "starter_endless", name=name, seconds=TIME_LIMIT)
                    return  # it would be as slow on each paper


def _overwritten_givens(paper: Paper, name: str) -> Leaks:
    """To try a solution, an author types numbers. They would replace those of each student."""
    (starter,) = (cell for cell in paper.cells if cell.id == paper.items[name].starter)
    givens = set(paper.draws[name].givens)
    for statement in readable_statements(starter.source):
        is_derived = bool(statement.reads & givens)  # as in `losses = np.array(losses)`
        is_blank = "..." in ast.unparse(statement.node)
        if not (is_derived or is_blank):
            for given in sorted(statement.sets & givens):
                yield fault(starter.line, "starter_numbers", name=name, given=given)
