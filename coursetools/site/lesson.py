"""A built notebook as HTML, whole or cell by cell."""

import ast
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

import nbformat
from nbformat import NotebookNode

from coursekit.common.language import language, text
from coursekit.common.sources import NOTEBOOKS, headings
from coursetools.markup import coloured
from coursetools.site.figures.view import figure_html
from coursetools.site.prose import elements, inside, prose, section_id
from coursetools.site.questions.view import Exercise


@dataclass(frozen=True)
class Lesson:
    """In the current language. `figures` are by cell id."""

    name: str
    cells: Sequence[NotebookNode]
    figures: Mapping[str, Any]
    exercises: Sequence[Exercise]
    thumbnail: str  # the file of a small chart

    @property
    def title(self) -> str:
        return self.cells[0].source.partition("\n")[0].lstrip("# ").replace("'", "’")

    @property
    def number(self) -> int:
        return int(self.name.partition("_")[0])

    @property
    def subject(self) -> str:
        return self.title.partition("· ")[2] or self.title

    @property
    def progress(self) -> str:
        """The page fills it with the count of exercises solved."""
        names = " ".join(one.name for one in self.exercises if one.can_be_solved)
        place = f'<span class="progress" data-lesson="{self.name}" data-exercises="{names}"></span>'
        return place if names else ""

    @cached_property
    def blocks(self) -> list[tuple[str, str]]:
        """Each paragraph, heading or list of the prose, after the id of its place."""
        found = []
        for cell in self.cells:
            if cell.cell_type == "markdown":
                placed, own = _placed(cell), len(self._own_blocks(cell))
                found += placed[:own] + [(cell.id, block) for _, block in placed[own:]]
        return found

    @cached_property
    def headings(self) -> list[tuple[str, str]]:
        found = [(at, inside(block)) for at, block in self.blocks if block.startswith("<h2")]
        if self._drills:
            position = sum(_order(at) <= _order(self.tagged("recap")[-1].id) for at, _ in found)
            found.insert(position, ("drills", text("site.drills")))
        return found

    def section_of(self, cell: NotebookNode) -> str:
        """The last heading before a cell."""
        titles = (title for at, title in self.headings[::-1] if _order(at) < _order(cell.id))
        return next(titles, "")

    def tagged(self, tag: str) -> list[NotebookNode]:
        return [cell for cell in self.cells if tag in tags_of(cell)]

    def is_explorer(self, cell: NotebookNode) -> bool:
        return cell.id in self.figures and bool(self.figures[cell.id][language()]["controls"])

    def has_figure(self, cell: NotebookNode) -> bool:
        return cell.id in self.figures

    def exercise_of(self, cell: NotebookNode) -> Exercise | None:
        """The exercise that this cell states."""
        return next((one for one in self.exercises if one.place == cell.id), None)

    @cached_property
    def reveals(self) -> dict[str, Exercise]:
        """By cell id, the question whose answer a cell gives away."""
        found, last = {}, None
        for cell in self.cells:
            last = self.exercise_of(cell) or last
            if last and "reveal" in tags_of(cell):
                found[cell.id] = last
        return found

    def ends_reveal(self, cell: NotebookNode) -> Exercise | None:
        waiting = self.reveals.get(cell.id)
        last = {one.name: at for at, one in self.reveals.items()}
        return waiting if waiting and last[waiting.name] == cell.id else None

    def html(self) -> str:
        sections = []
        for cell in self.cells:
            html, attributes = self._cell(cell), f'id="{cell.id}"'
            if waiting := self.reveals.get(cell.id):
                attributes += f' class="waiting" data-for="{waiting.name}"'
                html += '<div class="feedback"></div>' * bool(self.ends_reveal(cell))
            sections += [f"<section {attributes}>{html}</section>"] * bool(html)
            if self._drills and [cell] == self.tagged("recap")[-1:]:
                sections.append(f'<section id="drills">{self._drills}</section>')
        return "\n".join(sections)

    def result(self, cell: NotebookNode) -> str:
        """A cell's prose, or what its code showed."""
        if cell.cell_type == "markdown":
            return prose(cell.source)
        return "".join(self._output(cell, output) for output in cell.outputs)

    def _cell(self, cell: NotebookNode) -> str:
        if cell.cell_type == "code":
            return "" if "answer" in tags_of(cell) else self._code_and_result(cell)
        blocks = self._own_blocks(cell)
        if cell is self.cells[0]:
            kicker = f'<p class="kicker">{text("site.lesson", number=self.name[:2])}</p>'
            blocks[0] = f"{kicker}<h1>{escape(self.subject)}</h1>"
        if exercise := self.exercise_of(cell):
            blocks.append(exercise.html(has_reveal=exercise in self.reveals.values()))
        return "".join(blocks)

    def _own_blocks(self, cell: NotebookNode) -> list[str]:
        """Without an exercise's statement, which goes in its box."""
        blocks = anchored(cell)
        if exercise := self.exercise_of(cell):
            del blocks[len(blocks) - len([*elements(prose(exercise.draws[0]["statement"]))]) :]
        return blocks

    @cached_property
    def _drills(self) -> str:
        drills = "".join(one.html() for one in self.exercises if one.role == "drill")
        return (
            drills and f"<h2>{text('site.drills')}</h2><p>{text('site.drills_about')}</p>{drills}"
        )

    def _code_and_result(self, cell: NotebookNode) -> str:
        code, result = code_html(cell.source), self.result(cell)
        statements = ast.parse(cell.source).body
        only_imports = all(isinstance(one, ast.Import | ast.ImportFrom) for one in statements)
        if only_imports or "setup" in tags_of(cell) or "set_language(" in cell.source:
            return _folded(text("site.setup"), code + result)
        if self.has_figure(cell) and len(statements) == 1:
            return result + _folded(text("site.code"), code)
        return code + result

    def _output(self, cell: NotebookNode, output: NotebookNode) -> str:
        data = output.get("data", {})
        if "image/png" in data:
            if self.has_figure(cell) and output.output_type == "execute_result":
                return figure_html(self.figures[cell.id])
            alt = escape(data["text/plain"].replace("\n", ". "))
            return f'<img src="data:image/png;base64,{data["image/png"]}" alt="{alt}">'
        if "text/markdown" in data:
            return f'<div class="output">{prose(data["text/markdown"])}</div>'
        return f'<pre class="output">{escape(output.get("text") or data["text/plain"])}</pre>'


def built_cells(name: str, lang: str) -> list[NotebookNode]:
    # Unlike `nbformat.read`, this does not validate, which takes longer than writing the page.
    return nbformat.v4.reads((NOTEBOOKS / lang / f"{name}.ipynb").read_text(encoding="utf-8")).cells


def tags_of(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def code_html(code: str) -> str:
    return f'<pre class="code">{coloured(code)}</pre>'


def _order(place: str) -> float:
    """The position of a cell, or of a block's cell, from its id."""
    return int(place.split("-")[1]) if "-" in place else math.inf


def _placed(cell: NotebookNode) -> list[tuple[str, str]]:
    return [(f"{cell.id}-{n}", block) for n, block in enumerate(elements(prose(cell.source)))]


def anchored(cell: NotebookNode) -> list[str]:
    """Its blocks with their ids. A heading also answers to the name that Jupyter gives it."""
    titles = iter(headings(cell.source))
    blocks = []
    for at, block in _placed(cell):
        named = re.match("<h[2-4]", block) and next(titles, "")
        if block.startswith("<h1"):
            next(titles, "")
        alias = f'<span id="{escape(section_id(named))}"></span>' if named else ""
        blocks.append(alias + re.sub(r"^<\w+", rf'\g<0> id="{at}"', block))
    return blocks


def _folded(label: str, html: str) -> str:
    return f'<details class="folded"><summary>{label}</summary>{html}</details>'
