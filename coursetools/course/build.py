"""Build a lesson's notebooks from its source. The build goes one way only."""

import ast
import contextlib
import io
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import nbclient
import nbformat

from coursekit.common.files import sha256, write_whole
from coursekit.common.language import language, speaking, text
from coursekit.common.outline import course_folder
from coursekit.common.sources import (
    Cell,
    fill,
    link,
    read_cells,
    run,
    source_digest,
    statements_of,
    to_notebook,
)
from coursekit.drawing import Chart, Explorer
from coursetools.course.duration import Duration, duration
from coursetools.course.fitting import fit
from coursetools.course.glossary import glossary_cells
from coursetools.course.readiness import has_conflict, require_sound_source
from coursetools.course.saving import keep_pictures


@dataclass
class Rehearsal:
    """A lesson run without a kernel: the cells to ship, and what running them gave."""

    cells: list[Cell] = field(default_factory=list)
    namespace: dict[str, Any] = field(default_factory=lambda: {"__name__": "__main__"})
    printed: dict[str, str] = field(default_factory=dict)  # by cell id
    shown: dict[str, Any] = field(default_factory=dict)  # each cell's closing value
    notes: dict[str, str] = field(default_factory=dict)  # the speaker's, by the cell before them


def rehearse(source: Path, lang: str, *, claims: bool = True) -> Rehearsal:
    """The lesson once it has run: its "claim" cells checked, and its prose's numbers filled."""
    rehearsal = Rehearsal()
    figure = None
    (course_folder() / lang).mkdir(exist_ok=True)
    with speaking(lang), contextlib.chdir(course_folder() / lang):
        for cell in read_cells(source, lang):
            if "key" in cell.tags or "terms" in cell.tags:
                continue
            if "claim" in cell.tags:
                if claims:
                    run(cell, rehearsal.namespace | {"shown": figure}, source.stem)
            elif cell.is_code:
                _run_visible(cell, rehearsal, source.stem)
                rehearsal.cells.append(cell)
                if isinstance(rehearsal.shown.get(cell.id), Chart | Explorer):
                    figure = rehearsal.shown[cell.id]
            elif "notes" in cell.tags:
                rehearsal.notes[rehearsal.cells[-1].id] = _prose(cell, rehearsal, source)
            else:
                rehearsal.cells.append(replace(cell, source=_prose(cell, rehearsal, source)))
    return rehearsal


def build(source: Path, lang: str) -> Path:
    """Write a lesson's notebook, and return its path."""
    require_sound_source(source)
    notebook = executed(source, lang, claims=lang == "en")
    fit(notebook, source.stem)
    return _write(notebook, source.stem, lang)


def executed(source: Path, lang: str, *, claims: bool) -> nbformat.NotebookNode:
    """A lesson's notebook, run in a kernel."""
    rehearsal = rehearse(source, lang, claims=claims)
    notebook = to_notebook(rehearsal.cells, lang)
    notebook.metadata.coursekit.source = source_digest(source)
    for cell in notebook.cells:
        if cell.id in rehearsal.notes:
            cell.metadata.notes = rehearsal.notes[cell.id]
    metadata = nbformat.from_dict(notebook.metadata)
    nbclient.execute(
        notebook,
        cwd=str(course_folder() / lang),
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
    )
    notebook.metadata = metadata  # the kernel adds its versions, which differ between machines
    keep_pictures(notebook)
    return notebook


def build_glossary(lang: str) -> Path:
    return _write(glossary_notebook(lang), "glossary", lang)


def glossary_notebook(lang: str) -> nbformat.NotebookNode:
    return to_notebook(glossary_cells(lang), lang)


def _write(notebook: nbformat.NotebookNode, name: str, lang: str) -> Path:
    target = course_folder() / lang / f"{name}.ipynb"
    # A merge that failed on a built notebook is settled by building it: git has both sides.
    if target.exists() and not has_conflict(target.read_bytes()):
        present = nbformat.read(target, as_version=4)
        if present.metadata.get("coursekit", {}).get("built") != _digest(present):
            raise ValueError(text("course.edited_by_hand", file=target))
    notebook.metadata.coursekit.built = _digest(notebook)
    write_whole(target, nbformat.writes(notebook) + "\n")
    return target


def _digest(notebook: nbformat.NotebookNode) -> str:
    """A digest of the cells. It is saved in the notebook, so that a clone can tell an edit."""
    return sha256(repr([cell.source for cell in notebook.cells]))[:16]


def _prose(cell: Cell, rehearsal: Rehearsal, source: Path) -> str:
    """The cell's text with its fields filled, and with a note under a detour's heading."""

    def lesson_duration(name: str = source.stem) -> Duration:
        return duration(source.with_stem(name))

    functions = {"duration": lesson_duration, "section": partial(_section_link, source)}
    try:
        prose = fill(cell.source, rehearsal.namespace | functions)
    except Exception as error:
        what = text("adapting.broken_field", error=f"{type(error).__name__}: {error}")
        raise ValueError(text("sheets.at_line", line=cell.line, what=what)) from error
    if "detour" in cell.tags:
        heading, _, rest = prose.partition("\n")
        return f"{heading}\n\n{text('course.detour')}\n{rest}"
    return prose


def _section_link(source: Path, number: int) -> str:
    """The address of the cell that starts with the heading of this number, such as "## 3. "."""
    cells = read_cells(source, language())
    (cell,) = (cell for cell in cells if cell.source.startswith(f"## {number}. "))
    heading = cell.source.partition("\n")[0].removeprefix("## ")
    return link(source.stem, heading, cell.id)


def _run_visible(cell: Cell, rehearsal: Rehearsal, label: str) -> None:
    """Run a cell, and keep in `rehearsal` what it prints and the value that it ends on."""
    statements = statements_of(cell)
    last = statements[-1] if statements else None
    if isinstance(last, ast.Expr):
        lines = cell.source.split("\n")
        position = last.lineno - cell.line
        lines[position] = "_ = " + lines[position]
        cell = replace(cell, source="\n".join(lines))
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        run(cell, rehearsal.namespace, label)
    rehearsal.printed[cell.id] = printed.getvalue()
    if isinstance(last, ast.Expr):
        rehearsal.shown[cell.id] = rehearsal.namespace["_"]
