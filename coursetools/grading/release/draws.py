"""Draw each student's tasks, numbers and hidden cases, once and for all."""

import ast
import contextlib
import inspect
import linecache
import math
import secrets
from collections.abc import Container
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from coursekit.grading import storage
from coursekit.grading.items import Draw, Item, working_in
from coursekit.questions import Question
from coursekit.questions.dealing import with_givens
from coursetools.grading import NUMERICAL
from coursetools.grading.release.faults import authors_code, fault
from coursetools.grading.release.keys import for_student, key_on, keyed, public_examples
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.questions import (
    Copy,
    Criterion,
    ReleasedQuestion,
    Task,
    Variant,
    criteria_in,
)
from coursetools.grading.release.record import SOURCE, Release
from coursetools.grading.release.source import Declared, Source, read_sheet

MAX_DRAWS = 200
DRAWS_FOR_NEW_NUMBERS = 30  # a statement may have fewer variants than there are students


def freeze(source: Source, secret: str | None = None) -> Release:
    """A release with what is the same for everyone, and no student yet."""
    secret = secret or secrets.token_hex(32)
    release = Release(source.name, source.lang, secret, source.cells, {}, {}, {}, libraries())
    release.data_files.extend(source.public_files)
    trials = try_every_task(source, release)
    for name, tasks in source.tasks.items():
        if len(tasks) == 1 and not (tasks[0].question.givens or tasks[0].shuffled):
            release.common[name] = trials[name][0]
    return release


def try_every_task(source: Source, release: Release) -> dict[str, list[Variant]]:
    """Fill in the release's questions. A faulty task must not wait for a late student to draw it."""
    trials = {}
    with working_in(source.path.parent):
        for name, tasks in source.tasks.items():
            seed = release.digest("hidden", name)
            trials[name] = [
                replace(_variant(task, seed, release.rules), task=number)
                for number, task in enumerate(tasks)
            ]
            made = [_task(task, variant) for task, variant in zip(tasks, trials[name], strict=True)]
            first = tasks[0].question
            is_bonus = first.bonus and release.rules > 1
            release.questions[name] = ReleasedQuestion(made, is_bonus, first.dropped, first.lesson)
    for turn in range(max(map(len, trials.values()))):
        variants = {name: tried[turn % len(tried)] for name, tried in trials.items()}
        _ = Paper(source.lang, release.max_points, release.questions, source.cells, variants).shown
    return trials


def add_students(release: Release, source: Source, students: dict[str, str]) -> None:
    personal = [name for name in release.questions if name not in release.common]
    taken = {
        name: {_details(copy.variants[name].draw) for copy in release.copies.values()}
        for name in personal
    }
    with working_in(source.path.parent):
        for student, full_name in students.items():
            variants = {}
            for name in personal:
                tasks = source.tasks[name]
                number = int(release.digest("task", name, student), 16) % len(tasks)
                seed = release.digest("givens", name, student)
                variant = _variant(tasks[number], seed, release.rules, taken[name])
                variants[name] = replace(variant, task=number)
                taken[name].add(_details(variants[name].draw))
            release.copies[student] = Copy(full_name, variants)


def refresh(release: Release, folder: Path) -> None:
    """After an update of the libraries, compute again the keys that go through `call` or `view`.

    These run at grading, and may draw from a seed or fit a model. If the source that was kept
    no longer runs, the keys stay as they were.
    """
    exposed = [
        (variants, name)
        for variants in (release.common, *(copy.variants for copy in release.copies.values()))
        for name, variant in variants.items()
        if (item := release.questions[name].tasks[variant.task].item).call or item.view
    ]
    if exposed and release.libraries != libraries():
        with contextlib.suppress(ValueError):
            source = read_sheet(folder / SOURCE / f"{release.name}.py", release.lang)
            with working_in(source.path.parent):
                for variants, name in exposed:
                    question = source.tasks[name][variants[name].task].question
                    draw = keyed(question, variants[name], release.rules).draw
                    variants[name] = replace(variants[name], draw=draw)


def libraries() -> str:
    return ", ".join(f"{name} {version(name)}" for name in NUMERICAL)


def _details(draw: Draw | None) -> str:
    return repr(draw and draw.givens)


def _variant(task: Declared, seed: str, rules: int, taken: Container[str] = ()) -> Variant:
    """Draw until the cases tell the solution and all the kept mistakes apart."""
    question, rng = task.question, np.random.default_rng(int(seed, 16))
    if question.kind == "written":
        return Variant()
    options = {}
    if task.shuffled:
        options = dict(
            zip(question.options, rng.permutation(question.options).tolist(), strict=True)
        )
    examples = {storage.dumps(tuple(case)) for case in question.examples}
    usable, confused = None, None
    for count in range(MAX_DRAWS):
        if usable and count >= DRAWS_FOR_NEW_NUMBERS:
            break
        cases, givens = _draw_cases(question, rng)
        if usable and repr(givens) in taken:
            continue  # no better than what we have, so spare the key
        draw = Draw(cases, key_on(for_student(question, givens, options), cases), givens)
        is_all_public = examples and examples >= set(map(storage.dumps, cases))
        if not is_all_public and not (confused := draw.key.confused_mistake()):
            usable = draw
            if not (givens and _details(draw) in taken):
                break
    if usable is None:
        cause = "confused" if confused else "nothing_hidden"
        raise fault(question.line, cause, name=question.name, message=confused, draws=MAX_DRAWS)
    return keyed(question, Variant(draw=usable, options=options), rules)


def _draw_cases(
    question: Question, rng: np.random.Generator
) -> tuple[list[tuple[Any, ...]], dict[str, Any]]:
    with authors_code(question.line, "broken_draw", name=question.name):
        givens = dict(question.givens(rng)) if question.givens else {}
        drawn = with_givens(question, givens).draw(rng)
        cases = [tuple(case) for case in (*question.examples, *drawn)]
        # The key is computed on what the student's code will receive.
        return storage.loads(storage.dumps((cases, givens)))


def _task(task: Declared, variant: Variant) -> Task:
    question, rubric = task.question, task.question.rubric
    if isinstance(rubric, str):
        criteria = criteria_in(rubric, question.points)
    else:
        criteria = [Criterion(*item) for item in rubric]
        rubric = "\n".join(f"- **{item.points:g}** · {item.text}" for item in criteria)
        if not math.isclose(sum(item.points for item in criteria), question.points):
            raise fault(question.line, "rubric_points", name=question.name, points=question.points)
    drawing = _code_of(question.cases) + _code_of(question.givens)
    return Task(_item(task, variant), task.cells, rubric, criteria, question.model, drawing)


def _code_of(function: object) -> str:
    """Without comments or layout. `inspect.getsource` would give all of a lambda's line."""
    if not inspect.isfunction(function):
        return ""
    code = function.__code__
    nodes = ast.walk(ast.parse("".join(linecache.getlines(code.co_filename))))
    functions = [node for node in nodes if isinstance(node, ast.Lambda | ast.FunctionDef)]
    return "\n".join(ast.unparse(node) for node in functions if node.lineno == code.co_firstlineno)


def _item(task: Declared, variant: Variant) -> Item:
    question, draw = task.question, variant.draw
    has_numbers = question.kind == "value" and question.givens
    return Item(
        kind=question.kind,
        points=question.points,
        starter=task.starter,
        parameters=list(inspect.signature(question.solution).parameters) if has_numbers else [],
        call=question.call and question.call.__name__,
        view=question.view and question.view.__name__,
        forbidden=list(question.forbidden),
        options=list(question.options),
        form=question.form_of(draw.key) if draw else "",
        examples=(variant.examples or public_examples(question))
        if question.kind == "function"
        else None,
    )
