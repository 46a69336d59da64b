"""`release --update`: a corrected key or wording, on the draws that the students already have."""

import ast
import re
from dataclasses import asdict, replace
from itertools import zip_longest

from coursekit.common.language import text
from coursekit.common.sources import Cell
from coursekit.grading import storage
from coursekit.grading.items import working_in
from coursekit.questions import Question
from coursetools.grading.release.draws import libraries, try_every_task
from coursetools.grading.release.faults import fault
from coursetools.grading.release.keys import with_key
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.questions import Copy, Task, Variant
from coursetools.grading.release.record import Release
from coursetools.grading.release.source import Source

_FIELD = re.compile(r"\{\{ (.+?)(?::[\w.,%+]+)? \}\}")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_OPTION = re.compile(r"\*\*(\w)\.\*\* (.+?)\s*(?=\*\*\w\.\*\*|$)", re.MULTILINE)


def updated(old: Release, source: Source) -> tuple[Release, list[str]]:
    """The release after the update, and the lines to tell the teacher.

    It raises if the new source asks anything other than what the students were asked.
    """
    _require_same_questions(old, source)
    _require_same_cells(old, source)
    _require_same_data(old, source)
    source = _with_the_ids_of(old, source)
    new = replace(old, cells=source.cells, questions={}, libraries=libraries())
    try_every_task(source, new)
    for name, tasks in source.tasks.items():
        before, after = old.questions[name], new.questions[name]
        for task, old_task, new_task in zip(tasks, before.tasks, after.tasks, strict=True):
            _require_same_task(task, old_task, new_task)
        if before.bonus != after.bonus:
            raise _refusal(tasks[0], "bonus")

    new = _with_new_keys(new, source)
    copies = {}
    for student, copy in new.copies.items():
        old_paper, new_paper = old.paper(student), new.paper(student)
        for name, number in old_paper.tasks.items():
            _require_same_wording(source.tasks[name][number], old_paper, new_paper)
        copies[student] = _with_former_cells(copy, old_paper, new_paper)
    changed = [name for name in old.questions if _has_changed(name, old, new)]
    if not changed:
        return replace(new, copies=copies), [text("sheets.not_updated")]
    new = replace(new, copies=copies, revision=old.revision + 1)
    return new, [text("sheets.updated", names=", ".join(changed))]


def _with_new_keys(release: Release, source: Source) -> Release:
    def rekeyed(variants: dict[str, Variant]) -> dict[str, Variant]:
        return {
            name: with_key(
                source.tasks[name][variant.task], variant, all_or_nothing=release.all_or_nothing
            )
            for name, variant in variants.items()
        }

    with working_in(source.path.parent):
        copies = {
            student: replace(copy, variants=rekeyed(copy.variants))
            for student, copy in release.copies.items()
        }
        return replace(release, common=rekeyed(release.common), copies=copies)


def _has_changed(name: str, old: Release, new: Release) -> bool:
    """Whether the question has changed for some student, or the support code that it runs."""
    old_paper, new_paper = old.paper(None), new.paper(None)
    item = new_paper.items[name]
    if (item.call or item.view) and old_paper.code("support") != new_paper.code("support"):
        return True
    return any(
        _summary(old.paper(student), name) != _summary(new.paper(student), name)
        for student in old.copies
    )


def _refusal(task: Question, what: str) -> ValueError:
    change = text(f"sheets.changed_{what}", name=task.name)
    return fault(task.line, "not_as_asked", change=change)


def _require_same_questions(old: Release, source: Source) -> None:
    asked = [(name, len(question.tasks)) for name, question in old.questions.items()]
    if asked != [(name, len(tasks)) for name, tasks in source.tasks.items()]:
        raise ValueError(text("sheets.other_questions", names=", ".join(old.questions)))


def _require_same_cells(old: Release, source: Source) -> None:
    for before, after in zip_longest(old.cells, source.cells):
        if not (before and after and _meaning(before) == _meaning(after)):
            line = (after or source.cells[-1]).line
            raise fault(line, "not_as_asked", change=text("sheets.changed_cell"))


def _require_same_data(old: Release, source: Source) -> None:
    for name in sorted({*old.data_files, *source.public_files}):
        if not (old.data_folder and name in old.data_files and name in source.public_files):
            raise ValueError(text("sheets.other_data", file=name))
        kept = old.data_folder / name
        if kept.exists() and kept.read_bytes() != source.files[name]:
            raise ValueError(text("sheets.other_data", file=name))


def _meaning(cell: Cell) -> object:
    """What an update must keep of a cell: its role, and the code that students have run."""
    roles = {"given", "answer", "support", "experiment"} & {*cell.tags}
    if not cell.is_code or "support" in roles:
        return cell.is_code, roles
    try:
        return ast.dump(ast.parse(cell.source)), roles
    except SyntaxError:
        return cell.source, roles


def _with_the_ids_of(old: Release, source: Source) -> Source:
    """The source with the cell ids that the notebooks have. A new key cell would shift them."""
    ids = {after.id: before.id for before, after in zip(old.cells, source.cells, strict=True)}
    starters = {name: [ids[cell] for cell in cells] for name, cells in source.starters.items()}
    cells = [replace(cell, id=ids[cell.id]) for cell in source.cells]
    return replace(source, cells=cells, starters=starters)


def _require_same_task(task: Question, old: Task, new: Task) -> None:
    before, after = old.item, new.item
    if before.points != after.points:
        raise _refusal(task, "points")
    if not {*after.forbidden} <= {*before.forbidden}:
        raise _refusal(task, "forbidden")
    if before.kind != after.kind or before.options != after.options:
        raise _refusal(task, "kind")
    if before.parameters != after.parameters or old.drawing not in ("", new.drawing):
        raise _refusal(task, "draws")
    old_cases = before.examples.cases if before.examples else None
    new_cases = after.examples.cases if after.examples else None
    if storage.dumps(old_cases) != storage.dumps(new_cases):
        raise _refusal(task, "draws")


def _require_same_wording(task: Question, old: Paper, new: Paper) -> None:
    """Prose is free, unless it plainly asks something else."""
    name = task.name
    before, after = _prose(old, name), _prose(new, name)
    lost_fields = {*_FIELD.findall(before)} - {*_FIELD.findall(after)}
    if lost_fields - {"points", "max_points"}:
        raise _refusal(task, "fields")
    old_letters = {words: letter for letter, words in _OPTION.findall(before)}
    for letter, words in _OPTION.findall(after):
        if words in old_letters and old_letters[words] != letter:
            raise _refusal(task, "letters")
    if name in old.draws:
        has_new_answer = repr(old.draws[name].key.expected) != repr(new.draws[name].key.expected)
        if has_new_answer and _numbers_in(before) - _numbers_in(after):
            raise _refusal(task, "numbers")


def _numbers_in(prose: str) -> set[str]:
    return set(_NUMBER.findall(_FIELD.sub("", prose)))


def _prose(paper: Paper, name: str) -> str:
    """The question's statement, before its fields are filled."""
    own = {cell.id for cell, question in paper.shown if question == name}
    return "\n".join(cell.source for cell in paper.cells if cell.id in own and not cell.is_code)


def _summary(paper: Paper, name: str) -> str:
    """All that an update may change in one question, as text to compare."""
    question, item, draw = paper.questions[name], paper.items[name], paper.draws.get(name)
    marking = [draw and asdict(draw.key), item.forbidden, item.call, item.view, question.dropped]
    words = [_prose(paper, name), paper.starters[name], question.lesson]
    answers = [paper.solutions.get(name), paper.rubrics.get(name), paper.models.get(name)]
    return storage.dumps([marking, words, answers])


def _with_former_cells(copy: Copy, old: Paper, new: Paper) -> Copy:
    """The copy, with the old cells and examples that notebooks already handed out still hold."""
    former = [cell for cell in old.shown if cell not in new.shown and cell not in copy.former]
    examples = dict(copy.former_examples)
    for name, item in old.items.items():
        if item.examples and repr(item.examples) != repr(new.items[name].examples):
            examples[name] = [*examples.get(name, []), item.examples]
    return replace(copy, former=copy.former + former, former_examples=examples)
