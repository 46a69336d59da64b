"""`coursekit draft`: a course file, a lesson or a sheet for a teacher to start from."""

from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

import jupytext
import nbformat

from coursekit.common.files import write_whole
from coursekit.common.language import language, text
from coursekit.common.outline import lesson_sources, outline
from coursekit.common.sources import Cell, read_cells, to_notebook
from coursetools.course.course_file import LESSON_NAME
from coursetools.course.originals import keep_original

EXAMPLES = Path(__file__).with_name("examples")
EXAMPLE_NAME = "20_example"  # the lesson's, in its own text


def draft(kind: str, file: Path) -> str:
    """Write the file, in the current language, and say what to do next."""
    if file.exists():
        raise ValueError(text("adapting.exists", file=file))
    if not _is_well_named(kind, file):
        raise ValueError(text(f"adapting.bad_{kind}_name", file=file))
    if kind == "course":
        lessons = "\n".join(f'    "{name}",' for name in outline().lessons)
        write_whole(file, text("adapting.course_example", title=outline().title, lessons=lessons))
    elif kind == "lesson" and (ours := lesson_sources().get(file.stem)):
        _copy_lesson(ours, file)
        kind = "copy"
    elif kind == "lesson" and (near := get_close_matches(file.stem, lesson_sources(), cutoff=0.85)):
        raise ValueError(text("adapting.nearly_ours", file=file, name=near[0]))
    else:
        cells = read_cells(EXAMPLES / f"{kind}.py", language())
        _write(_renamed(cells, file.stem) if kind == "lesson" else cells, file)
    return text(f"adapting.drafted_{kind}", file=file, name=file.stem)


def _is_well_named(kind: str, file: Path) -> bool:
    if kind == "course":
        return file.suffix == ".toml"
    is_like_a_lesson = bool(LESSON_NAME.fullmatch(file.stem))
    return file.suffix in (".py", ".ipynb") and is_like_a_lesson == (kind == "lesson")


def _copy_lesson(ours: Path, file: Path) -> None:
    """A copy keeps both languages and every line, so that an update can be merged into it."""
    if file.suffix == ours.suffix:
        write_whole(file, ours.read_bytes())
    else:
        _save(jupytext.read(ours), file)
    keep_original(file, ours)


def _renamed(cells: list[Cell], name: str) -> list[Cell]:
    def rename(source: str) -> str:
        return source.replace(EXAMPLE_NAME, name).replace(
            f"# {EXAMPLE_NAME[:2]} ·", f"# {name[:2]} ·"
        )

    return [replace(cell, source=rename(cell.source)) for cell in cells]


def _write(cells: list[Cell], file: Path) -> None:
    """The cells say which language they are in, so a sheet is released in it by default."""
    notebook = to_notebook(cells, language())
    del notebook.metadata["coursekit"]
    notebook.cells[0].metadata.lang = language()
    _save(notebook, file)


def _save(notebook: nbformat.NotebookNode, file: Path) -> None:
    if file.suffix == ".ipynb":
        notebook.metadata.pop("jupytext", None)
        write_whole(file, nbformat.writes(notebook) + "\n")
    else:
        notebook.metadata = {"jupytext": {"notebook_metadata_filter": "-all"}}
        write_whole(file, jupytext.writes(notebook, fmt="py:percent"))
