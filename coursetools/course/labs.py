"""A lab in practice mode: the sheet's statements, with the checks and help of a lesson."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from coursekit.common.language import speaking, text
from coursekit.common.sources import Cell, fill, to_notebook
from coursekit.questions import Question
from coursekit.questions.attempt import plain
from coursekit.questions.syllabus import Unit, lab_opening, unit
from coursetools.course.learner import handed_out


@cache
def practice_lab(name: str, lang: str) -> str:
    """The notebook's text. It holds no key: its checks read the checkout's sheet."""
    with speaking(lang):
        cells = list(_cells(unit(name, lang)))
        opening = [
            Cell("practice-mode", False, text("course.practice_mode")),
            Cell("set-up", True, lab_opening(name, lang)),
        ]
    return handed_out(to_notebook([cells[0], *opening, *cells[1:]], lang), name)


def _cells(lab: Unit) -> Iterator[Cell]:
    questions = list(lab.questions.values())
    max_points = sum(question.points for question in questions if not question.bonus)
    upcoming = list(questions)
    for cell in lab.cells:
        if {"key", "support", "graded"} & {*cell.tags}:
            continue
        if not cell.is_code:
            question = upcoming[0] if upcoming else questions[-1]
            fields = {"points": question.points, "max_points": max_points} | _givens(question)
            yield replace(cell, source=fill(cell.source, fields), tags=())
        elif "answer" in cell.tags:
            answered = [q for q in upcoming if re.search(rf"(?m)^(def )?{q.name}\b", cell.source)]
            upcoming = [question for question in upcoming if question not in answered]
            yield replace(cell, source=_with_checks(cell.source, answered))
        else:
            yield cell


def _givens(question: Question) -> dict[str, Any]:
    """The question's numbers, which are the same for every learner."""
    return dict(question.givens(np.random.default_rng(0))) if question.givens else {}


def _with_checks(starter: str, questions: list[Question]) -> str:
    """The answer cell's code: the questions' numbers, the starter, then the checks."""
    numbers, checks = [], []
    for question in questions:
        givens = _givens(question)
        used = [name for name in inspect.signature(question.solution).parameters if name in givens]
        numbers += [f"{name} = {plain(givens[name])!r}" for name in used]
        arguments = [f'"{question.name}"', question.name, *(f"{name}={name}" for name in used)]
        checks.append(f"exercises.check({', '.join(arguments)})")
    return "\n".join([*numbers, starter, "", *checks])
