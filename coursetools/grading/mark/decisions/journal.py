"""The only record of the teacher's decisions: one action a line, in one file for each marker.

Lines are only ever added, and every file named `marks*.jsonl` counts. So copies of the folder can
be merged in any order, and a synced folder's "conflicted copy" loses nothing.
"""

import json
import os
import re
import secrets
import time
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from coursekit.common.language import text
from coursetools.grading.digests import digest
from coursetools.grading.mark.decisions.actions import Action, Changes, State
from coursetools.grading.people import fold

FORMAT = 3
EVERY_FILE = "marks*.jsonl"


def suffix_of(author: str) -> str:
    """What follows "marks" in the name of this marker's file. The teacher's has nothing."""
    readable = re.sub(r"\W+", "_", author)[:30]
    return f"-{readable}-{digest(author, 4)}" if author else ""


def line_of(action: Action, release: str) -> bytes:
    return json.dumps({"format": FORMAT, "release": release} | action.stored()).encode() + b"\n"


class Journal:
    """Whoever reads it or adds to it holds the folder's lock."""

    def __init__(self, folder: Path, release: str, author: str = "") -> None:
        self.folder, self.release, self.author = folder, release, author
        self.path = folder / f"marks{suffix_of(author)}.jsonl"
        self.state = State([])
        self.restored = 0  # how many of our own actions have vanished, and been put back
        self._by_line: dict[bytes, Action] = {}

    def files(self) -> list[Path]:
        return sorted(self.folder.glob(EVERY_FILE))

    def refresh(self) -> None:
        """Read the files again. An action that was there before, and is no longer, is put back."""
        before = self._by_line
        found = {line: action for path in self.files() for line, action in self._read(path)}
        ids = {action.id for action in found.values()}
        lost = {line: action for line, action in before.items() if action.id not in ids}
        if lost:  # an older copy of a file, or half of a newer one, has come over the one we read
            self._append(line + b"\n" for line in lost)
            self.restored += sum(action.author == self.author for action in lost.values())
        self._by_line = found | lost
        if self._by_line.keys() != before.keys():
            self.state = State(self._by_line.values())

    def new_action(self, **parts: Any) -> Action:
        """This marker's next action, not yet saved. It is their latest, whatever the clock."""
        own_times = [one.time for one in self.state.actions.values() if one.author == self.author]
        now = max(time.time(), max(own_times, default=0) + 1e-3)
        return Action(secrets.token_hex(6), self.author, round(now, 4), **parts)

    def record(self, changes: Changes, card: Collection[str] = ()) -> bool:
        """Save the changes as one action, in place of all that we know. False if none is new."""
        new = self.state.only_new(changes)
        if new:
            self.add(self.replacing(new, card))
        return bool(new)

    def replacing(self, changes: Changes, card: Collection[str] = ()) -> Action:
        """The action, not yet saved, that replaces all that we know of these keys."""
        replaces = sorted(self.state.ids_on(changes))
        return self.new_action(changes=changes, replaces=replaces, card=list(card))

    def add(self, action: Action) -> None:
        self._append([line_of(action, self.release)])
        self.refresh()

    def undo(self) -> Action | None:
        """Take back this marker's last action, and return it. None if there is none left."""
        written_here = {action.id for action in self._by_line.values()}  # not merely brought
        for action in reversed(self.state.in_force):
            is_own = fold(action.author) == fold(self.author)
            if is_own and action.id in written_here and not action.undoes:
                self.add(self.new_action(undoes=action.id))
                return action
        return None

    def _read(self, path: Path) -> Iterable[tuple[bytes, Action]]:
        try:
            content = path.read_bytes()
        except FileNotFoundError:  # a synced folder is replacing it
            return
        for number, line in enumerate(content[: _whole_length(content)].splitlines(), 1):
            if line.strip():
                yield line, self._by_line.get(line) or self._parse(line, path, number)

    def _parse(self, line: bytes, path: Path, number: int) -> Action:
        try:
            data = json.loads(line)
            version, release = data["format"], data["release"]
            action = Action.read(data) if version == FORMAT else None
        except (ValueError, LookupError, TypeError) as error:
            raise ValueError(text("grading.damaged_marks", file=path, line=number)) from error
        if action is None:
            raise ValueError(text("checks.other_format", file=path, found=version, known=FORMAT))
        if release != self.release:
            raise ValueError(text("grading.other_results", folder=self.folder))
        return action

    def _append(self, lines: Iterable[bytes]) -> None:
        content = self.path.read_bytes() if self.path.exists() else b""
        whole = content[: _whole_length(content)]
        with self.path.open("ab") as file:
            file.truncate(len(whole))
            if whole and not whole.endswith(b"\n"):
                file.write(b"\n")
            file.writelines(lines)
            file.flush()
            os.fsync(file.fileno())


def _whole_length(content: bytes) -> int:
    """The length without a last line that is cut short: it was never saved, or is on its way."""
    content = content.rstrip(b"\0")  # a file may be given its size before it is filled
    start = content.rfind(b"\n") + 1
    last = content[start:]
    try:
        json.loads(last)
    except ValueError:
        is_ours = last.startswith(b'{"format"'[: len(last)])
        return start if is_ours else len(content)
    return len(content)
