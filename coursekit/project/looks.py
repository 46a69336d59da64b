"""Count the different tests that a table has been put to. Only hashes are kept, never data."""

import json
import warnings
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.util import hash_pandas_object

from coursekit._engine.inputs import Array
from coursekit.common.files import sha256
from coursekit.common.language import text
from coursekit.project.features import is_counter, is_number

FORMAT = 1
HASHES = ("columns", "measured", "rows")
SKETCH = 32  # the rows with the smallest hashes stand for the table, whatever their order


@dataclass(frozen=True)
class Fingerprint:
    """Knows a table again after a change of name, of some columns, or of some rows."""

    columns: frozenset[str]  # each with the target
    measured: frozenset[str]  # those of them that no other table would have
    rows: frozenset[str]
    target: int | None  # its position among the columns; a record may not say

    def matches(self, other: "Fingerprint") -> bool:
        same_target = None in (self.target, other.target) or self.target == other.target
        return (
            self.columns <= other.columns
            or self.columns >= other.columns
            or not self.measured.isdisjoint(other.measured)
            or (same_target and len(self.rows & other.rows) > 0.6 * SKETCH)
        )


_looks: list[tuple[Fingerprint, str]] = []  # since Python started


def digest(*arrays: Array) -> str:
    return sha256(b"".join(array.tobytes() for array in arrays))[:12]


def fingerprint(table: pd.DataFrame, target: str) -> Fingerprint:
    cells = {name: hash_pandas_object(table[name], index=False).to_numpy() for name in table}
    columns = {name: digest(cells[name], cells[target]) for name in table if name != target}
    varied = [name for name in columns if is_number(table[name]) and table[name].nunique() > 10]
    measured = [name for name in varied if not is_counter(table[name])]
    # Unrelated tables share rows too, when their rows can take only a few values.
    rows = np.unique(sum(cells[name] * np.uint64(2 * i + 1) for i, name in enumerate(table)))
    are_distinctive = bool(measured) and len(rows) > 0.9 * len(table)
    sketch = list(rows[:SKETCH]) if are_distinctive else []
    return Fingerprint(
        frozenset(columns.values()),
        frozenset(columns[name] for name in measured),
        frozenset(f"{row:x}" for row in sketch),
        list(table).index(target),
    )


def count_looks(table: Fingerprint, look: str, record: str | PathLike[str] | None) -> int:
    """How many different tests this table has had, `look` included. A file outlives the kernel."""
    saved = [] if record is None else _read(Path(record))
    if record is not None and (table, look) not in saved:
        _append(Path(record), table, look)
    if (table, look) not in _looks:
        _looks.append((table, look))
    return len({earlier for seen, earlier in [*saved, *_looks] if table.matches(seen)})


def _read(path: Path) -> list[tuple[Fingerprint, str]]:
    if not path.is_file():
        return []
    looks = []
    for line, content in enumerate(path.read_bytes().splitlines(), 1):
        try:
            entry = json.loads(content)
            columns, measured, rows = (frozenset(entry[part]) for part in HASHES)
            looks.append((Fingerprint(columns, measured, rows, entry.get("target")), entry["look"]))
        except (ValueError, KeyError, TypeError):
            raise ValueError(text("project.bad_record", path=str(path), line=line)) from None
    return looks


def _append(path: Path, table: Fingerprint, look: str) -> None:
    """One short write at the end of the file, so two notebooks lose nothing of each other's."""
    parts = {part: sorted(getattr(table, part)) for part in HASHES}
    entry = {"format": FORMAT, "look": look, "target": table.target, **parts}
    try:
        with path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(entry) + "\n")
    except OSError:
        warnings.warn(text("project.unsaved_record", path=str(path)), stacklevel=4)
