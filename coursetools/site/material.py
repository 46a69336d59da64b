"""Gather what a lesson's page is made of: its notebooks, its figures and its exercises."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from nbformat import NotebookNode

from coursekit.common.language import LANGUAGES, language
from coursetools.site.cache import computed
from coursetools.site.figures.recording import figures
from coursetools.site.lesson import Lesson, built_cells, tags_of
from coursetools.site.questions.recording import exercises
from coursetools.site.questions.runtime import runnable
from coursetools.site.questions.view import Exercise, page_data

_BEFORE_STATEMENT = re.compile(
    r"^#+ .*$|\n\n(?=\*\*\d+\. )", re.MULTILINE
)  # a heading, or its number


@dataclass(frozen=True)
class Material:
    """In both languages. Its methods answer in the current one."""

    name: str
    cells: dict[str, list[NotebookNode]]
    python: dict[str, dict[str, str]]  # the keys, and the tools that an answer may use
    figures: dict[str, Any]
    exercises: dict[str, Any]
    runnable: list[str]

    @classmethod
    def of(cls, name: str, python: dict[str, dict[str, str]]) -> "Material":
        cells = {lang: built_cells(name, lang) for lang in LANGUAGES}
        code = {lang: [_without_check(cell) for cell in _code(cells[lang])] for lang in LANGUAGES}
        recorded = computed(exercises, name, {lang: python[lang]["keys"] for lang in LANGUAGES})
        solutions = {
            exercise: [draw["code"], draw["seed"]]
            for exercise, question in recorded[LANGUAGES[0]]["questions"].items()
            for draw in question["draws"]
            if draw["kind"] == "code"
        }
        passing = computed(runnable, name, python[LANGUAGES[0]] | {"solutions": solutions})
        return cls(name, cells, python, computed(figures, name, code), recorded, passing)

    @property
    def lesson(self) -> Lesson:
        cells = self.cells[language()]
        shown = {_code(cells)[int(at)].id: one for at, one in self.figures["figures"].items()}
        on_the_web = [cell for cell in cells if "notebook" not in tags_of(cell)]
        return Lesson(self.name, on_the_web, shown, [*self._exercises()], self.figures["thumbnail"])

    def scripts(self, with_python: bool) -> dict[str, str]:
        """The page's data, and apart from it the keys, which only the browser's Python needs."""
        recorded = self.exercises[language()]
        keys = f"{self.name}.keys.js" * with_python
        data = page_data(self.name, [*self._exercises()], recorded["messages"], keys)
        files = {
            f"{self.name}.js": data,
            keys: f"const KEYS = {json.dumps(self.python[language()])};\n",
        }
        return {name: script for name, script in files.items() if name}

    def _exercises(self) -> Iterator[Exercise]:
        questions = self.exercises[language()]["questions"]
        for above, cell in pairwise(self.cells[language()]):
            if "answer" in tags_of(cell):
                call: Any = ast.parse(cell.source).body[-1]
                name = call.value.args[0].value
                starter = _without_check(cell)
                (draw,) = questions[name]["draws"]
                draws = [draw | {"statement": _BEFORE_STATEMENT.split(above.source)[-1]}]
                role = questions[name]["role"]
                yield Exercise(name, role, draws, name in self.runnable, starter, above.id)
        for name, question in sorted(questions.items(), key=lambda named: named[1]["recap"]):
            if question["role"] == "drill":
                yield Exercise(
                    name,
                    "drill",
                    question["draws"],
                    name in self.runnable,
                    section=question["section"],
                )


def _code(cells: list[NotebookNode]) -> list[NotebookNode]:
    return [cell for cell in cells if cell.cell_type == "code"]


def _without_check(cell: NotebookNode) -> str:
    if "answer" not in tags_of(cell):
        return cell.source
    lines = cell.source.split("\n")
    return "\n".join(lines[: ast.parse(cell.source).body[-1].lineno - 1]).strip()
