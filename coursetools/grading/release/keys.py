"""What is right for one student: the key, and the solution as they would type it."""

import inspect
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from coursekit.grading import storage
from coursekit.grading.items import Draw
from coursekit.questions import Question
from coursekit.questions.attempt import plain, try_function
from coursekit.questions.verdict import Key
from coursetools.grading.release.faults import authors_code, fault
from coursetools.grading.release.questions import Variant
from coursetools.grading.release.source import without_givens


def with_key(question: Question, variant: Variant, *, all_or_nothing: bool) -> Variant:
    """The variant with this question's key, on the same cases, numbers and order of options."""
    if variant.draw is None:
        return variant
    own = for_student(question, variant.draw.givens, variant.options)
    key = key_on(own, variant.draw.cases)
    examples = public_examples(own) if own.kind == "function" and question.givens else None
    if all_or_nothing:
        key = Key(key.expected, key.mistakes, key.tolerance, also_right=key.also_right)
        solution = ""  # so there is no follow-through
    else:
        solution = answer_code(question, question.solution, variant)
    draw = replace(variant.draw, key=key)
    return replace(variant, draw=draw, examples=examples, solution=solution)


def for_student(question: Question, givens: dict[str, Any], options: dict[str, str]) -> Question:
    """The question, with its solution and mistakes set to one student's givens or letters."""
    if options:
        return replace(question, statement="").reordered(options)
    if question.kind != "function" or not givens:
        return question

    def own(answer: Callable[..., Any]) -> Callable[..., Any]:
        return partial(answer, **_givens_of(answer, givens))

    mistakes = [replace(mistake, answer=own(mistake.answer)) for mistake in question.mistakes]
    return replace(question, solution=own(question.solution), mistakes=mistakes)


def answer_code(question: Question, answer: Callable[..., Any], variant: Variant) -> str:
    """The solution, or a mistake's answer, as the student of this variant would type it."""
    assert variant.draw
    if variant.options:
        return for_student(replace(question, solution=answer), {}, variant.options).code()
    code = question.code(answer, variant.draw.cases[0])
    if question.kind == "function" and (givens := _givens_of(answer, variant.draw.givens)):
        header, body = code.split("\n", 1)
        indent = body[: len(body) - len(body.lstrip(" \t"))]
        lines = [f"{indent}{name} = {plain(given)!r}" for name, given in givens.items()]
        return "\n".join([without_givens(header), *lines, body])
    return code


def key_on(question: Question, cases: list[tuple[Any, ...]]) -> Key:
    """The question's key on these cases. An error in the sheet's code names its line."""
    try:
        return question.key(cases)
    except ValueError:  # an attempt keeps no traceback: raise its error again, to find the line
        with authors_code(question.line, "broken_key", name=question.name):
            for answer in (question.solution, *(kept.answer for kept in question.mistakes)):
                for case in deepcopy(cases):
                    if question.call:
                        question.call(answer, *case)
                    else:
                        answer(*case)
        raise


def public_examples(question: Question) -> Draw:
    """The public cases, with the mistakes that they reveal."""
    cases = storage.loads(storage.dumps([tuple(case) for case in question.examples]))
    key = question.key(cases)
    if used := try_function(question, cases, question.call, question.forbidden).forbidden:
        raise fault(question.line, "forbidden_solution", name=question.name, used=used)
    return Draw(cases, key.only_visible())


def _givens_of(answer: Callable[..., Any], givens: dict[str, Any]) -> dict[str, Any]:
    """The givens that a function takes: its parameters after the `*`."""
    wanted = inspect.getfullargspec(answer).kwonlyargs if givens else []
    return {name: givens[name] for name in wanted if name in givens}
