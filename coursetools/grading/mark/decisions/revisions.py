"""The `revision` cell of an exported row, which records what the row showed.

An import takes only the cells that differ from it. So a copy can be edited at any time, anywhere,
and it cannot undo what it never showed.
"""

import base64
import json
import zlib
from dataclasses import dataclass, field

from coursetools.grading.digests import digest
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.spreadsheets import guarded

PREFIX = "r3_"


@dataclass(frozen=True)
class ShownScore:
    points: float | None = None
    fingerprint: str = ""
    out_of: float | None = None
    automatic: float = 0
    is_marked: bool = False


@dataclass(frozen=True)
class RowRevision:
    label: str
    scores: dict[str, ShownScore] = field(default_factory=dict)
    total: float | None = None
    has_set_total: bool = False
    penalty: float = 0
    work: str = ""  # the submission's fingerprint
    has_work: bool = False
    to_decide: list[str] = field(default_factory=list)  # the kinds of its notes
    outlines: dict[str, str] = field(default_factory=dict)  # of our columns of text
    own_cells: dict[str, str] = field(default_factory=dict)  # digests, in the teacher's columns
    action_ids: list[str] = field(default_factory=list)
    release: str = ""  # its stamp
    percent: float = 0  # if the penalty is a percentage


def revision_of(row: Row, release: str, texts: dict[str, str]) -> RowRevision:
    """`texts` holds the cells that are worded, by column."""
    return RowRevision(
        label=row.label,
        scores={
            name: ShownScore(
                s.points, s.fingerprint, s.question.points, s.automatic or 0, s.is_marked
            )
            for name, s in row.scores.items()
        },
        total=row.total,
        has_set_total=row.formula.set_total is not None,
        penalty=row.formula.penalty,
        work=row.entry.fingerprint,
        has_work=row.entry.has_work,
        to_decide=[note.kind for note in row.to_decide],
        outlines={column: outline(cell) for column, cell in texts.items()},
        own_cells={header: digest(guarded(cell)) for header, cell in own_cells(row).items()},
        action_ids=row.action_ids,
        release=release,
        percent=row.formula.percent,
    )


def own_cells(row: Row) -> dict[str, str]:
    """What the row holds in the teacher's own columns, by header."""
    return {key[2]: cell for key, cell in row.decided.items() if key[0] == "cell"}


def outline(cell: str) -> str:
    """Its first word and its number of words, which survive a spreadsheet that loses accents."""
    words = [word for word in cell.split(" ") if word]
    return f"{words[0]} {len(words)}" if words else ""


def packed(revision: RowRevision) -> str:
    fields = json.dumps(revision, default=lambda one: [*vars(one).values()], separators=(",", ":"))
    content = zlib.compress(fields.encode())
    return PREFIX + base64.urlsafe_b64encode(content).decode().rstrip("=")


def unpacked(cell: str) -> RowRevision | None:
    """None if the cell was changed: the compressed data ends with a checksum."""
    try:
        content = base64.urlsafe_b64decode(cell.removeprefix(PREFIX) + "==")
        label, scores, *rest = json.loads(zlib.decompress(content))
        return RowRevision(label, {name: ShownScore(*one) for name, one in scores.items()}, *rest)
    except (ValueError, TypeError, zlib.error):
        return None
