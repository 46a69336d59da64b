"""Find where a sheet repeats its own key, in the cells that students get."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace

from coursekit.common.sources import Cell
from coursekit.questions import Question
from coursetools import pictures
from coursetools.grading.release.faults import fault
from coursetools.grading.release.source import Source, has_a_role

# A shorter text may stand in a cell by chance.
LEAST_WORDS = 5
LEAST_CODE_CHARACTERS = 8

_COMMENT = re.compile(r"#.*")
_DOCSTRING = re.compile(r"\"\"\".*?\"\"\"|'''.*?'''", re.DOTALL)


def copied_keys(source: Source, cells: Iterable[Cell]) -> Iterator[ValueError]:
    """A fault for each cell that repeats a solution's code, a model answer or an explanation."""
    questions = [task for tasks in source.tasks.values() for task in tasks]
    solutions = [_lines_of_solution(question) for question in questions]
    for whole in cells:
        cell = replace(whole, source=pictures.emptied(whole.source))
        for question, lines in zip(questions, solutions, strict=True):
            texts = (question.model, question.explanation)
            has_a_text = any(quotes(cell.source, private) for private in texts)
            if has_a_text or _repeats_code(cell, lines, question.name):
                yield fault(cell.line, "copied_key", name=question.name)


def quotes(shown: str, private: str) -> bool:
    """Whether the private text stands in the shown one, however it is wrapped or punctuated."""
    words = _words(private)
    return len(words) >= LEAST_WORDS and " ".join(words) in " ".join(_words(shown))


def _repeats_code(cell: Cell, lines: list[str], name: str) -> bool:
    if cell.is_code:
        remarks = [*_COMMENT.findall(cell.source), *_DOCSTRING.findall(cell.source)]
        # The code of a tagged cell is there on purpose, and may be close to the solution.
        searched = "\n".join(remarks) if has_a_role(cell) else cell.source
        return _holds_all(searched, [line.removeprefix("return ") for line in lines])
    # Prose may well give a formula. Only after `return` or `name =` is it a pasted answer.
    return _holds_all(re.sub(rf"\b{name} *=", "return ", cell.source), lines)


def _holds_all(searched: str, lines: list[str]) -> bool:
    searched = _evenly_spaced(searched)
    return bool(lines) and all(_evenly_spaced(line) in searched for line in lines)


def _lines_of_solution(question: Question) -> list[str]:
    """Without its imports, docstring and comments. There are none if it is too short to tell."""
    if question.kind not in ("function", "value") or question.solution.__name__ == "<lambda>":
        return []
    code = textwrap.dedent(inspect.getsource(question.solution))
    definition = ast.parse(code).body[0]
    assert isinstance(definition, ast.FunctionDef)
    body = definition.body[1:] if ast.get_docstring(definition) else definition.body
    steps = [step for step in body if not isinstance(step, ast.Import | ast.ImportFrom)]
    written = _COMMENT.sub("", "\n".join(str(ast.get_source_segment(code, s)) for s in steps))
    if len(re.sub(r"\s|\breturn\b", "", written)) < LEAST_CODE_CHARACTERS:
        return []
    return [line.strip() for line in written.splitlines() if line.strip()]


def _evenly_spaced(code: str) -> str:
    """With one space around each name and sign, so that `m` is not found in `m_train`."""
    tokens = re.findall(r"\w+|\S", code)
    return f" {' '.join(tokens)} "


def _words(prose: str) -> list[str]:
    return re.findall(r"\w+", prose.casefold())
