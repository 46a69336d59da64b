"""`marks.jsonl`: all that the teacher decided, one action a line. Lines are only ever added.

An action gives values to keys, and None removes a key. The first word of a key is its kind:

    mark, row, column     a `Mark`; the column may be "total", or a status that was settled
    item, task, id        a rubric item that the teacher added or changed
    rubric, task          the ids of the release's own items
    comment, id           the text of a reusable comment
    cell, row, header     a cell of a column that the teacher added to grades.csv
    added, row            the name on a row that has no submission behind it
    removed, row          the teacher took this row away
    edition, since, revision, read     what grades.csv was written from: see `gradebook`
"""

import json
import os
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coursekit.common.language import text

FORMAT = 2
MARKS = "marks.jsonl"
Key = tuple[str, ...]
Changes = dict[Key, Any]


@dataclass(frozen=True)
class Step:
    """An action of the desk, which can be undone."""

    before: Changes
    after: Changes
    place: list[str]  # where on the desk it was taken


class Journal:
    """Whoever reads or adds to it holds the folder's lock."""

    def __init__(self, folder: Path, release: str) -> None:
        self.path, self.release = folder / MARKS, release
        self._forget()

    def _forget(self) -> None:
        self.kinds: dict[str, dict[Key, Any]] = defaultdict(dict)
        self.steps: list[Step] = []
        self._read = b""

    def get(self, *key: str) -> Any:
        return self.kinds[key[0]].get(key[1:])

    def refresh(self) -> None:
        """Take in what another process has added. A line cut short by a crash was never saved."""
        content = self.path.read_bytes() if self.path.exists() else b""
        if not content.startswith(self._read):  # a backup was put in its place
            self._forget()
        whole = content[: content.rfind(b"\n") + 1]
        if not whole and not self._header().startswith(content):
            raise ValueError(text("grading.damaged_marks", file=self.path, line=1))
        for line in whole[len(self._read) :].splitlines():
            try:
                self._replay(json.loads(line))
            except (json.JSONDecodeError, UnicodeError, LookupError, TypeError) as error:
                number = whole.splitlines().index(line) + 1
                self._forget()
                message = text("grading.damaged_marks", file=self.path, line=number)
                raise ValueError(message) from error
        self._read = whole

    def record(self, changes: Mapping[Key, Any], place: list[str] | None = None) -> None:
        """Save an action, whole or not at all. With a place on the desk, it can be undone."""
        new = [[key, value] for key, value in changes.items() if self.get(*key) != value]
        if new:
            self._add({"set": new} | ({"at": place} if place else {}))

    def undo(self) -> Step | None:
        """Take back the desk's last action, but not what has been typed over it since."""
        if not self.steps:
            return None
        step = self.steps[-1]
        untouched = [key for key, value in step.after.items() if self.get(*key) == value]
        self._add({"set": [[key, step.before[key]] for key in untouched], "undo": True})
        return step

    def _header(self) -> bytes:
        return json.dumps({"format": FORMAT, "release": self.release}).encode() + b"\n"

    def _add(self, action: dict[str, Any]) -> None:
        lines = (b"" if self._read else self._header()) + json.dumps(action).encode() + b"\n"
        with self.path.open("ab") as file:
            file.truncate(len(self._read))
            file.write(lines)
            file.flush()
            os.fsync(file.fileno())
        self.refresh()

    def _replay(self, action: dict[str, Any]) -> None:
        if "format" in action:
            if (found := action["format"]) != FORMAT:
                raise ValueError(
                    text("checks.other_format", file=self.path, found=found, known=FORMAT)
                )
            if action["release"] != self.release:
                raise ValueError(text("grading.other_results", folder=self.path.parent))
            return
        changes = {tuple(key): value for key, value in action["set"]}
        if "at" in action:
            self.steps.append(Step({key: self.get(*key) for key in changes}, changes, action["at"]))
        elif "undo" in action:
            self.steps.pop()
        for key, value in changes.items():
            if value is None:
                self.kinds[key[0]].pop(key[1:], None)
            else:
                self.kinds[key[0]][key[1:]] = value
