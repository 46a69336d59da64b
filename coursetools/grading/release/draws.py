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
from coursekit.questions.variants import with_givens
from coursetools.grading import NUMERICAL
from coursetools.grading.release.faults import authors_code, fault
from coursetools.grading.release.keys import for_student, key_on, public_examples, with_key
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.questions import (
    Copy,
    Criterion,
    ReleasedQuestion,
    Task,
    Variant,
    criteria_in,
)
from coursetools.grading.release.record import Release, kept_source
from coursetools.grading.release.source import Source, read_sheet

MAX_DRAWS = 200
DRAWS_FOR_NEW_NUMBERS = 30  # a statement may have fewer variants than there are students


def new_release(source: Source, secret: str | None = None) -> Release:
    """A release with what is the same for everyone, and no student yet."""
    secret = secret or secrets.token_hex(32)
    release = Release(source.name, source.lang, secret, source.cells, {}, {}, {}, libraries())
    release = replace(release, data_files=source.public_files, data_folder=source.path.parent)
    trials = try_every_task(source, release)
    for name, tasks in source.tasks.items():
        is_personal = len(tasks) > 1 or tasks[0].givens or tasks[0].shuffle
        if not is_personal:
            release.common[name] = trials[name][0]
    return release


def try_every_task(source: Source, release: Release) -> dict[str, list[Variant]]:
    """Fill in `release.questions`, and return a trial variant of each task.

    Every task is drawn and worded now, so that a faulty one does not wait for a late student.
    """
    trials: dict[str, list[Variant]] = {}
    with working_in(source.path.parent):
        for name, tasks in source.tasks.items():
            seed = release.digest("hidden", name)
            trials[name] = [
                _draw_variant(task, number, seed, release) for number, task in enumerate(tasks)
            ]
            release.questions[name] = ReleasedQuestion(
                tasks=[_released_task(source, name, trial) for trial in trials[name]],
                bonus=tasks[0].bonus and not release.all_or_nothing,
                dropped=tasks[0].dropped,
                lesson=tasks[0].lesson,
            )
    most_tasks = max(map(len, trials.values()))
    for number in range(most_tasks):
        variants = {name: tried[number % len(tried)] for name, tried in trials.items()}
        paper = Paper(source.lang, release.max_points, release.questions, source.cells, variants)
        _ = paper.shown  # filling the statements raises on a faulty field
    return trials


def add_students(release: Release, source: Source, students: dict[str, str]) -> None:
    """Give each student a copy in `release.copies`, with numbers of their own if possible."""
    personal = [name for name in release.questions if name not in release.common]
    taken = {
        name: {_givens_text(copy.variants[name].draw) for copy in release.copies.values()}
        for name in personal
    }
    with working_in(source.path.parent):
        for student, full_name in students.items():
            variants = {}
            for name in personal:
                tasks = source.tasks[name]
                number = int(release.digest("task", name, student), 16) % len(tasks)
                seed = release.digest("givens", name, student)
                variants[name] = _draw_variant(tasks[number], number, seed, release, taken[name])
                taken[name].add(_givens_text(variants[name].draw))
            release.copies[student] = Copy(full_name, variants)


def refresh(release: Release, folder: Path) -> None:
    """After an update of the libraries, compute again the keys that go through `call` or `view`.

    These run at grading, and may draw from a seed or fit a model. If the source that was kept
    no longer runs, the keys stay as they were.
    """
    if release.libraries == libraries():
        return
    outdated = []
    for variants in [release.common, *(copy.variants for copy in release.copies.values())]:
        for name, variant in variants.items():
            item = release.questions[name].tasks[variant.task].item
            if item.call or item.view:
                outdated.append((variants, name))
    if not outdated:
        return
    with contextlib.suppress(ValueError):
        source = read_sheet(kept_source(folder, release.name), release.lang)
        with working_in(source.path.parent):
            for variants, name in outdated:
                old = variants[name]
                question = source.tasks[name][old.task]
                new = with_key(question, old, all_or_nothing=release.all_or_nothing)
                variants[name] = replace(old, draw=new.draw)


def libraries() -> str:
    """The versions that a key may depend on, as in "numpy 2.1.3, scipy 1.16.3, …"."""
    return ", ".join(f"{name} {version(name)}" for name in NUMERICAL)


def _givens_text(draw: Draw | None) -> str:
    """Equal for two students who have the same numbers."""
    return repr(draw.givens if draw else None)


def _draw_variant(
    question: Question, task: int, seed: str, release: Release, taken: Container[str] = ()
) -> Variant:
    """A variant with its key. `taken` holds the `_givens_text` of the other students."""
    if question.kind == "written":
        return Variant(task)
    rng = np.random.default_rng(int(seed, 16))
    options = {}
    if question.shuffle:
        shuffled = rng.permutation(question.options).tolist()
        options = dict(zip(question.options, shuffled, strict=True))
    variant = Variant(task, _usable_draw(question, options, rng, taken), options=options)
    return with_key(question, variant, all_or_nothing=release.all_or_nothing)


def _usable_draw(
    question: Question, options: dict[str, str], rng: np.random.Generator, taken: Container[str]
) -> Draw:
    """Cases that are not all public, and that tell the solution and the kept mistakes apart.

    Numbers that another student has are kept only if a few more draws find no others.
    """
    examples = {storage.dumps(tuple(case)) for case in question.examples}
    fallback, confused = None, None
    for count in range(MAX_DRAWS):
        if fallback and count >= DRAWS_FOR_NEW_NUMBERS:
            break
        cases, givens = _draw_cases(question, rng)
        is_taken = bool(givens) and repr(givens) in taken
        if fallback and is_taken:
            continue  # no better than the fallback, so do not compute its key
        draw = Draw(cases, key_on(for_student(question, givens, options), cases), givens)
        if examples and examples >= set(map(storage.dumps, cases)):
            continue
        if confused := draw.key.confused_mistake():
            continue
        if not is_taken:
            return draw
        fallback = draw
    if fallback is None:
        cause = "confused" if confused else "nothing_hidden"
        raise fault(question.line, cause, name=question.name, message=confused, draws=MAX_DRAWS)
    return fallback


def _draw_cases(
    question: Question, rng: np.random.Generator
) -> tuple[list[tuple[Any, ...]], dict[str, Any]]:
    """The public examples followed by new hidden cases, and the givens."""
    with authors_code(question.line, "broken_draw", name=question.name):
        givens = dict(question.givens(rng)) if question.givens else {}
        drawn = with_givens(question, givens).draw(rng)
        cases = [tuple(case) for case in (*question.examples, *drawn)]
        # The key is computed on what the student's code will receive.
        return storage.loads(storage.dumps((cases, givens)))


def _released_task(source: Source, name: str, trial: Variant) -> Task:
    question = source.tasks[name][trial.task]
    rubric = question.rubric
    if isinstance(rubric, str):
        criteria = criteria_in(rubric, question.points)
    else:
        criteria = [Criterion(*item) for item in rubric]
        rubric = "\n".join(f"- **{item.points:g}** · {item.text}" for item in criteria)
        if not math.isclose(sum(item.points for item in criteria), question.points):
            raise fault(question.line, "rubric_points", name=question.name, points=question.points)
    drawing = _code_of(question.cases) + _code_of(question.givens)
    item = _item(question, source.starters[name][trial.task], trial)
    cells = source.own_cells(name, trial.task)
    return Task(item, cells, rubric, criteria, question.model, drawing)


def _code_of(function: object) -> str:
    """A function's code without comments or layout, or "" for anything else.

    `inspect.getsource` would give all of a lambda's line.
    """
    if not inspect.isfunction(function):
        return ""
    code = function.__code__
    nodes = ast.walk(ast.parse("".join(linecache.getlines(code.co_filename))))
    functions = [node for node in nodes if isinstance(node, ast.Lambda | ast.FunctionDef)]
    return "\n".join(ast.unparse(node) for node in functions if node.lineno == code.co_firstlineno)


def _item(question: Question, starter: str, trial: Variant) -> Item:
    examples = None
    if question.kind == "function":
        examples = trial.examples or public_examples(question)
    has_numbers = question.kind == "value" and question.givens
    return Item(
        kind=question.kind,
        points=question.points,
        starter=starter,
        parameters=list(inspect.signature(question.solution).parameters) if has_numbers else [],
        call=question.call and question.call.__name__,
        view=question.view and question.view.__name__,
        forbidden=list(question.forbidden),
        options=list(question.options),
        form=question.form_of(trial.draw.key) if trial.draw else "",
        examples=examples,
    )
