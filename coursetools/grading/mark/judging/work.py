"""A saved notebook: its cells, how they ran, what each check said, and what the student wrote.

All of it is the student's to edit. It says what to run and when to doubt, never what to award.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from coursekit.common.language import entries
from coursetools.grading.downloads import File
from coursetools.grading.release.handout import OWNER
from coursetools.grading.release.paper import Paper

MAX_NOTEBOOK = 200 * 2**20  # outputs included
MAX_SOURCE = 2 * 2**20
PASSED, FAILED = ("✅", "📝"), ("❌", "✏")  # how a check's message starts
_STAMP = re.compile(r"copy-[0-9a-f]{12}")
_CHECK = re.compile(r"""^[^#\n]*?\.check\( *(?:name *= *)?["'](\w+)["']""", re.MULTILINE)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_FAILING_LINE = re.compile(r"^-*> *(\d{1,9}) ", re.MULTILINE)  # IPython's arrow


@dataclass(frozen=True)
class Check:
    """A public check that passed in the student's kernel."""

    name: str
    said: str
    seen: str  # see `coursekit.grading.seen`; empty if it was not recorded


@dataclass(frozen=True, eq=False)
class SavedCell:
    id: str
    is_code: bool
    source: str
    count: int | None = None  # its execution count
    lines_run: int | None = None  # if the kernel did not run it to its end
    checks: list[Check] = field(default_factory=list)
    pictures: dict[str, tuple[str, str]] = field(default_factory=dict)  # media type and base64


@dataclass(frozen=True)
class Work:
    file: File
    cells: list[SavedCell]
    stamp: str | None

    @property
    def name(self) -> str:
        return "/".join(self.file.parts)

    @property
    def code(self) -> list[SavedCell]:
        return [cell for cell in self.cells if cell.is_code]

    def last_check(self, name: str) -> tuple[int, Check] | None:
        """The last one that passed, and its position among the code cells."""
        found = [
            (cell.count or 0, position, check)
            for position, cell in enumerate(self.code)
            for check in cell.checks
            if check.name == name
        ]
        return sorted(found, key=lambda one: one[:2])[-1][1:] if found else None


@dataclass(frozen=True)
class OwnCell:
    """A cell that the student added or changed."""

    cell: SavedCell
    place: str | None  # the question that it stands in
    typed: str  # its text, without the lines that were handed out


def read_work(file: File) -> Work | None:
    """A notebook under any name. It need not be valid: copied cells often share an id."""
    if file.open is None or file.size > MAX_NOTEBOOK:
        return None
    try:
        with file.open() as stream:
            if not file.is_notebook and b"{" not in stream.read(16):
                return None
        with file.open() as stream:
            notebook = json.loads(stream.read(file.size))
        cells = [_read_cell(cell) for cell in notebook["cells"]]
    except Exception:  # a damaged zip, encoding or structure: each has its own exceptions
        return None
    if sum(len(cell.source) for cell in cells) > MAX_SOURCE:
        return None
    places = [cell.source for cell in cells if "open_sheet" in cell.source]
    stamp = _STAMP.search(" ".join([*places, str(notebook.get("metadata"))]))
    return Work(file, cells, stamp and stamp[0])


def is_this_sheet(work: Work, paper: Paper) -> bool:
    code = "\n".join(cell.source for cell in work.code)
    return any(re.search(rf"\b{name}\b", code) for name in paper.items)


def own_cells(work: Work, paper: Paper) -> list[OwnCell]:
    handed_out = [*paper.former, *paper.shown]
    by_source = {tidy(cell.source): name for cell, name in handed_out}
    by_id = {cell.id: name for cell, name in handed_out}
    lines: dict[str, set[str]] = {}
    for cell, _ in handed_out:
        lines.setdefault(cell.id, set()).update(tidy(cell.source).splitlines())
    own, place = [], None
    for saved in work.cells:
        source = tidy(saved.source)
        place = by_source.get(source) or by_id.get(saved.id) or place
        if not source or source in by_source:
            continue
        given = lines.get(saved.id, set()) - {'"""'}
        typed = [line for line in saved.source.splitlines() if line.rstrip() not in given]
        if "open_sheet(" in source:  # after its advice, the import and the call
            typed = [line for line in typed[1:] if "open_sheet" not in line]
        elif saved.id == OWNER or source.startswith(_owner_headings()):
            typed = source.splitlines()[2:]
        if "".join(typed).strip() or saved.id in lines:
            own.append(OwnCell(saved, place, "\n".join(typed).strip("\n")))
    return own


def tidy(source: str) -> str:
    """Without what an editor may change by merely saving: line ends, and blanks before them."""
    return "\n".join(line.rstrip() for line in source.strip().splitlines() if line.strip())


def _owner_headings() -> tuple[str, ...]:
    """Some editors give the cells new ids."""
    return tuple(tidy(heading) for heading in entries("sheets")["owner"].values())


def _read_cell(cell: dict[str, Any]) -> SavedCell:
    source, count = "".join(cell.get("source", "")), cell.get("execution_count")
    outputs = [output for output in _as(list, cell.get("outputs")) if isinstance(output, dict)]
    shown = {f"{n + 1}": output.get("data") for n, output in enumerate(outputs)}
    pictures = {
        name: (kind, "".join(map(str, _lines(content))))
        for name, bundle in (_as(dict, cell.get("attachments")) | shown).items()
        for kind, content in _as(dict, bundle).items()
        if kind.startswith("image/") or kind == "application/pdf"
    }
    return SavedCell(
        str(cell.get("id")),
        cell["cell_type"] == "code",
        source,
        count if type(count) is int else None,
        _lines_run(source, outputs),
        list(_passed_checks(source, outputs)),
        pictures,
    )


def _lines_run(source: str, outputs: list[dict[str, Any]]) -> int | None:
    if source.lstrip().startswith("%%timeit"):  # it keeps none of its variables
        return 0
    for output in outputs:
        if output.get("output_type") == "error":
            traceback = _COLOUR.sub("", "\n".join(map(str, _lines(output.get("traceback")))))
            if arrow := _FAILING_LINE.search(traceback):
                return int(arrow[1]) - (output.get("ename") == "KeyboardInterrupt")
            if output.get("ename") in ("SyntaxError", "IndentationError", "TabError"):
                return 0
    return None


def _passed_checks(source: str, outputs: list[dict[str, Any]]) -> Iterator[Check]:
    """A message that does not name its question goes with the call of the same rank."""
    called = iter(_CHECK.findall(source))
    for output in outputs:
        data = _as(dict, output.get("data"))
        said = "".join(map(str, _lines(data.get("text/markdown") or data.get("text/plain"))))
        record = _as(dict, _as(dict, output.get("metadata")).get("coursekit"))
        if said.startswith(PASSED + FAILED):
            name = next(called, None)
            if said.startswith(PASSED) and (name := _as(str, record.get("question")) or name):
                yield Check(name, said, _as(str, record.get("seen")))


def _as(kind: type, value: Any) -> Any:
    """A part of the wrong type counts as empty: odd outputs must not cost a notebook."""
    return value if isinstance(value, kind) else kind()


def _lines(content: Any) -> list[Any]:
    return [content] if isinstance(content, str) else _as(list, content)
