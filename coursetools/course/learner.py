"""A notebook as the learner gets it: no outputs, reveals that wait, and exercises that wake it."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from coursekit.common.language import speaking, text
from coursekit.common.sources import lesson_sources
from coursekit.questions.practice import pack
from coursekit.questions.syllabus import LABS, sources

Json = dict[str, Any]
_CHECK = re.compile(r'exercises\.(?:check|predict)\("(\w+)"')


def handed_out(notebook: Json, name: str) -> str:
    """The text of the learner's file. `name` is the lesson's or the lab's."""
    cells = notebook["cells"]
    for cell in cells:
        cell["source"] = "".join(cell["source"])
        cell.get("metadata", {}).pop("notes", None)
    if name in sources():
        lang = notebook["metadata"]["coursekit"]["lang"]
        wake = f'from coursekit import Practice; Practice.wake("{name}", "{lang}")'
        with speaking(lang):
            cells = [*_with_reveals_waiting(cells, wake)]
            for cell in cells:
                if "answer" in _tags(cell):
                    cell["source"] = f"{wake}\n\n{cell['source']}"
            first_code = [cell["cell_type"] for cell in cells].index("code")
            cells.insert(first_code, _prose("coming-back", text("course.coming_back")))
            recaps = [at for at, cell in enumerate(cells) if "recap" in _tags(cell)]
            if recaps:
                cells[recaps[-1] + 1 : recaps[-1] + 1] = _more_practice(name, wake)
    for cell in cells:
        cell["source"] = cell["source"].splitlines(keepends=True)
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    written = json.dumps(notebook | {"cells": cells}, indent=1, ensure_ascii=False, sort_keys=True)
    return written + "\n"  # as Jupyter saves it


def _with_reveals_waiting(cells: list[Json], wake: str) -> Iterator[Json]:
    """A reveal belongs to the last question above it."""
    starts = [at for at, cell in enumerate(cells) if "answer" in _tags(cell)]
    yield from cells[: starts[0]] if starts else cells
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        answer, *following = cells[start:end]
        yield answer
        name = _CHECK.findall(answer["source"])[-1]
        reveals = [cell for cell in following if "reveal" in _tags(cell)]
        for is_waiting_prose, run in groupby(following, _is_reveal_prose):
            group = list(run)
            if is_waiting_prose:
                prose = "\n\n".join(cell["source"] for cell in group)
                yield _reveal(group[0]["id"], name, prose, wake, last=group[-1] is reveals[-1])
                continue
            for cell in group:
                if "reveal" in _tags(cell):
                    cell["source"] = f'exercises.wait_for("{name}")\n\n{cell["source"]}'
                yield cell
                if reveals and cell is reveals[-1] and ".predict(" in answer["source"]:
                    yield _reveal(f"{cell['id']}-verdict", name, "", wake, last=True)


def _reveal(cell_id: str, name: str, prose: str, wake: str, *, last: bool) -> Json:
    call = f'exercises.reveal("{name}", "{pack(prose)}", last={last})'
    metadata = {"tags": ["reveal"], "jupyter": {"source_hidden": True}}
    return _code(cell_id, f"# {text('course.run_to_read')}\n{wake}\n{call}") | {
        "metadata": metadata
    }


def _more_practice(lesson: str, wake: str) -> Iterator[Json]:
    labs = [lab for lab, lessons in LABS.items() if lesson[:2] in lessons and lab in sources()]
    pointers = [text("course.lab_pointer", number=lab[-1], name=lab) for lab in labs]
    # Reading the source's questions would cost a second a lesson, at every start.
    if re.search(r"= drill\(", lesson_sources()[lesson].read_text(encoding="utf-8")):
        yield _prose("again", " ".join([text("course.again"), *pointers]))
        yield _code("drills", f"{wake}\n\nexercises.drill()")
    elif pointers:
        yield _prose("again", " ".join(pointers))


def _tags(cell: Json) -> list[str]:
    return cell["metadata"].get("tags", [])


def _is_reveal_prose(cell: Json) -> bool:
    return "reveal" in _tags(cell) and cell["cell_type"] == "markdown"


def _prose(cell_id: str, source: str) -> Json:
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": source}


def _code(cell_id: str, source: str) -> Json:
    return _prose(cell_id, source) | {"cell_type": "code"}
