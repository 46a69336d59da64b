"""Read a saved notebook: its cells, their pictures, and what each public check recorded.

All of it is the student's to edit, so a snapshot is worth no more than a typed cell.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from coursekit.grading import snapshots
from coursekit.grading.checks import execution_digest
from coursetools.grading.downloads import File
from coursetools.grading.migrations.checks import upgraded_record
from coursetools.pictures import INLINE_PICTURE
from coursetools.portable.sheets import without_carried

MAX_NOTEBOOK = 200 * 2**20  # outputs and pictures included
MAX_SOURCE = 2 * 2**20  # without them
PASSED, FAILED = ("✅", "📝"), ("❌", "✏")  # how a check's message starts
_STAMP = re.compile(r"copy-[0-9a-f]{12}")
_CHECK = re.compile(r"""^[^#\n]*?\.check\( *(?:name *= *)?["'](\w+)["']""", re.MULTILINE)


@dataclass(frozen=True)
class Check:
    """A public check, as it ran in the student's kernel."""

    name: str
    said: str
    count: int | None  # the execution count of its cell
    has_record: bool  # without one, only the message is left
    time: float
    snapshot: dict[str, Any]  # see `coursekit.grading.snapshots`; empty if there is none
    digest: str  # of a function, in place of a snapshot
    cells_run: str  # the `execution_digest` of each cell that the kernel had run

    @property
    def passed(self) -> bool:
        return self.said.startswith(PASSED)

    def saw(self, cell: "SavedCell") -> bool:
        """Whether the cell is in its snapshot, or ran before it and was then left alone."""
        in_snapshot = [str(source).strip() for source in _as(list, self.snapshot.get("cells"))]
        if cell.source.strip() in in_snapshot:
            return True
        return execution_digest(cell.count, cell.as_saved) in self.cells_run.split()


@dataclass(frozen=True, eq=False)
class SavedCell:
    id: str
    is_code: bool
    source: str  # without the package and the data that a sheet's first cell carries
    as_saved: str
    count: int | None = None  # its execution count
    has_run: bool = False  # some editors keep the outputs and drop the count
    has_raised: bool = False
    checks: list[Check] = field(default_factory=list)
    pictures: dict[str, tuple[str, str]] = field(default_factory=dict)  # media type and base64

    @property
    def first_line(self) -> str:
        return self.source.strip().partition("\n")[0][:60]


@dataclass(frozen=True)
class SavedNotebook:
    file: File
    cells: list[SavedCell]
    stamp: str | None

    @property
    def name(self) -> str:
        return "/".join(self.file.parts)

    @property
    def code(self) -> list[SavedCell]:
        return [cell for cell in self.cells if cell.is_code]

    @property
    def ran_in_one_pass(self) -> bool:
        """Whether its counts show a new kernel that ran each cell once, from top to bottom."""
        counts = [cell.count for cell in self.code if cell.source.strip()]
        return counts == list(range(1, len(counts) + 1))

    def last_check(self, name: str) -> Check | None:
        """The last check of that question that passed or, if none did, the last that failed."""
        checks = [check for cell in self.code for check in cell.checks if check.name == name]
        checks.sort(key=lambda check: (check.passed, check.time, check.count or 0))
        return checks[-1] if checks else None


def read_notebook(file: File) -> SavedNotebook | None:
    """The notebook, under any name, or None. It need not be valid: copied cells share an id."""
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
    if sum(len(INLINE_PICTURE.sub("", cell.source)) for cell in cells) > MAX_SOURCE:
        return None
    places = [cell.source for cell in cells if "open_sheet" in cell.source]
    stamp = _STAMP.search(" ".join([*places, str(notebook.get("metadata"))]))
    return SavedNotebook(file, cells, stamp and stamp[0])


def _read_cell(cell: dict[str, Any]) -> SavedCell:
    as_saved, count = "".join(cell.get("source", "")), cell.get("execution_count")
    source = without_carried(as_saved)
    if type(count) is not int:
        count = None
    outputs = [output for output in _as(list, cell.get("outputs")) if isinstance(output, dict)]
    shown = {f"{n + 1}": output.get("data") for n, output in enumerate(outputs)}
    pictures = {
        name: (kind, _joined(content))
        for name, bundle in (_as(dict, cell.get("attachments")) | shown).items()
        for kind, content in _as(dict, bundle).items()
        if kind.startswith("image/") or kind == "application/pdf"
    }
    return SavedCell(
        id=str(cell.get("id")),
        is_code=cell["cell_type"] == "code",
        source=source,
        as_saved=as_saved,
        count=count,
        has_run=count is not None or bool(outputs),
        has_raised=any(output.get("output_type") == "error" for output in outputs),
        checks=list(_checks(source, count, outputs)),
        pictures=pictures,
    )


def _checks(source: str, count: int | None, outputs: list[dict[str, Any]]) -> Iterator[Check]:
    """A cell's checks. A message with no record goes with the call of the same rank."""
    called = iter(_CHECK.findall(source))
    for output in outputs:
        data = _as(dict, output.get("data"))
        said = _joined(data.get("text/markdown") or data.get("text/plain"))
        if not said.startswith(PASSED + FAILED):
            continue
        record = upgraded_record(_as(dict, _as(dict, output.get("metadata")).get("coursekit")))
        by_rank, time = next(called, ""), record.get("time")
        yield Check(
            name=_as(str, record.get("question")) or by_rank,
            said=said,
            count=count,
            has_record="format" in record,
            time=time if isinstance(time, int | float) else 0,
            snapshot=_snapshot(record),
            digest=_as(str, record.get("digest")),
            cells_run=_as(str, record.get("cells_run")),
        )


def _snapshot(record: dict[str, Any]) -> dict[str, Any]:
    """The snapshot's fields, or none if it is missing, damaged, too long or of a later format."""
    written = _as(str, record.get("snapshot"))
    if record.get("format") != snapshots.FORMAT or len(written) > snapshots.MAX_LENGTH:
        return {}
    try:
        return _as(dict, json.loads(written))
    except (ValueError, RecursionError):
        return {}


def _as(kind: type, value: Any) -> Any:
    """The value, or an empty one if it has the wrong type: odd outputs must not cost a notebook."""
    return value if isinstance(value, kind) else kind()


def _joined(content: Any) -> str:
    """A notebook stores a text whole, or as a list of lines."""
    return content if isinstance(content, str) else "".join(map(str, _as(list, content)))
