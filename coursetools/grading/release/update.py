"""`release --update`: a corrected key or wording, on the draws that the students already have."""

import ast
import re
from dataclasses import asdict, replace
from itertools import zip_longest

from coursekit.common.language import text
from coursekit.common.sources import Cell
from coursekit.grading import storage
from coursekit.grading.items import working_in
from coursetools.grading.release.draws import libraries, try_every_task
from coursetools.grading.release.faults import fault
from coursetools.grading.release.keys import keyed
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.questions import Copy, Task, Variant
from coursetools.grading.release.record import Release
from coursetools.grading.release.source import Declared, Source

_FIELD = re.compile(r"\{\{ (.+?)(?::[\w.,%+]+)? \}\}")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_OPTION = re.compile(r"\*\*(\w)\.\*\* (.+?)\s*(?=\*\*\w\.\*\*|$)", re.MULTILINE)


def mended(old: Release, source: Source) -> tuple[Release, list[str]]:
    """The release after the update, and what to say of it."""
    _require_same_questions(old, source)
    source = _with_the_ids_of(old, source)
    new = replace(old, cells=source.cells, questions={}, libraries=libraries())
    try_every_task(source, new)
    for name, tasks in source.tasks.items():
        pairs = zip(tasks, old.questions[name].tasks, new.questions[name].tasks, strict=True)
        for declared, before, after in pairs:
            _require_same_task(declared, before, after)
        if old.questions[name].bonus != new.questions[name].bonus:
            raise _refusal(tasks[0], "bonus")

    def rekeyed(variants: dict[str, Variant]) -> dict[str, Variant]:
        questions = {
            name: source.tasks[name][variant.task].question for name, variant in variants.items()
        }
        return {
            name: keyed(questions[name], variant, old.rules) for name, variant in variants.items()
        }

    with working_in(source.path.parent):
        copies = {
            who: replace(copy, variants=rekeyed(copy.variants)) for who, copy in old.copies.items()
        }
        new = replace(new, common=rekeyed(old.common), copies=copies)
    changed: set[str] = set()
    for student in old.copies:
        papers = old.paper(student), new.paper(student)
        for name in old.questions:
            _require_same_wording(source.tasks[name][papers[0].tasks[name]], *papers)
            if _summary(papers[0], name) != _summary(papers[1], name):
                changed.add(name)
        copies[student] = _remembering(copies[student], *papers)
    if old.paper(None).code("support") != new.paper(None).code("support"):
        changed |= {name for name, item in new.paper(None).items.items() if item.call or item.view}
    new = replace(new, copies=copies, revision=old.revision + bool(changed))
    names = ", ".join(name for name in old.questions if name in changed)
    return new, [text("sheets.updated" if changed else "sheets.not_updated", names=names)]


def _refusal(task: Declared, what: str) -> ValueError:
    change = text(f"sheets.changed_{what}", name=task.question.name)
    return fault(task.question.line, "not_as_asked", change=change)


def _require_same_questions(old: Release, source: Source) -> None:
    asked = [(name, len(place.tasks)) for name, place in old.questions.items()]
    if asked != [(name, len(tasks)) for name, tasks in source.tasks.items()]:
        raise ValueError(text("sheets.other_questions", names=", ".join(old.questions)))
    for before, after in zip_longest(old.cells, source.cells):
        if not (before and after and _meaning(before) == _meaning(after)):
            line = (after or source.cells[-1]).line
            raise fault(line, "not_as_asked", change=text("sheets.changed_cell"))
    for name in sorted({*old.data_files, *source.public_files}):
        is_in_both = name in old.data_files and name in source.public_files
        kept = old.data_folder and old.data_folder / name
        if not (is_in_both and kept) or (kept.exists() and kept.read_bytes() != source.files[name]):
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
    """A new key cell shifts the ids, by which grading finds its way in the notebooks."""
    ids = {after.id: before.id for before, after in zip(old.cells, source.cells, strict=True)}
    tasks = {
        name: [
            replace(task, starter=ids[task.starter], cells=[ids[cell] for cell in task.cells])
            for task in declared
        ]
        for name, declared in source.tasks.items()
    }
    cells = [replace(cell, id=ids[cell.id]) for cell in source.cells]
    return replace(source, cells=cells, tasks=tasks)


def _require_same_task(task: Declared, old: Task, new: Task) -> None:
    before, after = old.item, new.item
    if before.points != after.points:
        raise _refusal(task, "points")
    if not {*after.forbidden} <= {*before.forbidden}:
        raise _refusal(task, "forbidden")
    if any(getattr(before, part) != getattr(after, part) for part in ("kind", "options")):
        raise _refusal(task, "kind")
    if before.parameters != after.parameters or old.drawing not in ("", new.drawing):
        raise _refusal(task, "draws")
    examples = (item.examples and item.examples.cases for item in (before, after))
    if len(set(map(storage.dumps, examples))) > 1:
        raise _refusal(task, "draws")


def _require_same_wording(task: Declared, old: Paper, new: Paper) -> None:
    """Prose is free, unless it plainly asks something else."""
    name = task.question.name
    before, after = _prose(old, name), _prose(new, name)
    if {*_FIELD.findall(before)} - {*_FIELD.findall(after), "points", "max_points"}:
        raise _refusal(task, "fields")
    letters = {words: letter for letter, words in _OPTION.findall(before)}
    if any(letters.get(words, letter) != letter for letter, words in _OPTION.findall(after)):
        raise _refusal(task, "letters")
    if name in old.draws and repr(old.draws[name].key.expected) != repr(
        new.draws[name].key.expected
    ):
        written, rewritten = (_NUMBER.findall(_FIELD.sub("", prose)) for prose in (before, after))
        if {*written} - {*rewritten}:
            raise _refusal(task, "numbers")


def _prose(paper: Paper, name: str) -> str:
    own = {cell.id for cell, question in paper.shown if question == name}
    return "\n".join(cell.source for cell in paper.cells if cell.id in own and not cell.is_code)


def _summary(paper: Paper, name: str) -> str:
    """All that an update may change at one place."""
    place, item, draw = paper.questions[name], paper.items[name], paper.draws.get(name)
    marking = [draw and asdict(draw.key), item.forbidden, item.call, item.view, place.dropped]
    words = [_prose(paper, name), paper.starters[name], place.lesson]
    answers = [paper.solutions.get(name), paper.rubrics.get(name), paper.models.get(name)]
    return storage.dumps([marking, words, answers])


def _remembering(copy: Copy, old: Paper, new: Paper) -> Copy:
    """Notebooks that are already out keep the old cells, and the old public examples."""
    former = [cell for cell in old.shown if cell not in new.shown and cell not in copy.former]
    examples = dict(copy.former_examples)
    for name, item in old.items.items():
        if item.examples and repr(item.examples) != repr(new.items[name].examples):
            examples[name] = [*examples.get(name, []), item.examples]
    return replace(copy, former=copy.former + former, former_examples=examples)
