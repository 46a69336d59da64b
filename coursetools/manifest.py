"""Write into a user's folder, never over a file that we did not write or that they changed.

A record in the folder holds the SHA-256 of each file as we wrote it. Each command has a record of
its own, so that one command's files are foreign to another.
"""

import hashlib
import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.common.files import as_bytes, unless_open, write_whole
from coursekit.common.language import text

RECORD_FORMAT = 1
MOST_NAMED = 10  # files listed in a refusal


@dataclass
class Changes:
    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # the user's version, where ours has changed


class Manifest:
    """The files that one command wrote in `folder`. Names are relative, with forward slashes."""

    def __init__(self, folder: Path, record: str, adopt: Collection[str] = ()) -> None:
        """`adopt` names files known to be ours as they stand, such as those older than records."""
        self.folder, self.record = folder, folder / record
        try:
            stored = json.loads(self.record.read_bytes())
            self.digests, begun = dict(stored["files"]), dict(stored.get("writing", {}))
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            self.digests, begun = {}, {}  # then every file that differs from ours is the user's
        self.digests |= {name: new for name, new in begun.items() if self._found(name) == new}
        self.digests |= {name: found for name in adopt if (found := self._found(name))}

    def is_users(self, name: str) -> bool:
        """Is there something of that name that we did not write, or that has changed since?"""
        return self._found(name) not in (None, self.digests.get(name))

    def write_all(self, files: Mapping[str, str | bytes], *, prune: bool = False) -> Changes:
        """Like `write`, but if a user's file is in the way, name it and write nothing."""
        in_the_way = [
            name
            for name, content in files.items()
            if self.is_users(name) and self._found(name) != _digest(content)
        ]
        if in_the_way:
            names = in_the_way[:MOST_NAMED] + ["…"] * (len(in_the_way) > MOST_NAMED)
            raise ValueError(text("files.in_the_way", folder=self.folder, names="\n  ".join(names)))
        return self.write(files, prune=prune)

    def write(self, files: Mapping[str, str | bytes], *, prune: bool = False) -> Changes:
        """Write around the user's files. `prune` removes our untouched files that are not given."""
        changes = Changes()
        if prune:
            outdated = [name for name in self.digests if name not in files]
            changes.removed = [name for name in outdated if self._remove(name)]
        writing = {}
        for name, content in files.items():
            found, latest = self._found(name), _digest(content)
            if found == latest:
                self.digests[name] = latest
            elif found in (None, self.digests.get(name)):
                (changes.refreshed if found else changes.added).append(name)
                writing[name] = latest
            elif self.digests.get(name) != latest:
                changes.kept.append(name)
        if writing:
            self._save(writing=writing)  # so that a run cut short still knows its own files
        for name in writing:
            write_whole(self.folder / name, files[name])
        self.digests |= writing
        self._save()
        return changes

    def remove(self, name: str) -> bool:
        """Remove a file if it is still as we wrote it, and say whether it was."""
        removed = self._remove(name)
        if removed:
            self._save()
        return removed

    def _remove(self, name: str) -> bool:
        path = self.folder / name
        inside = path.resolve().is_relative_to(self.folder.resolve())
        if not (inside and path.is_file()) or self.is_users(name):
            return False
        with unless_open(path):
            path.unlink()
        del self.digests[name]
        return True

    def _found(self, name: str) -> str | None:
        path = self.folder / name
        if path.is_file():
            return _digest(path.read_bytes())
        return "not a file" if path.is_dir() or path.is_symlink() else None

    def _save(self, **more: dict[str, str]) -> None:
        record = {"format": RECORD_FORMAT, "files": self.digests, **more}
        write_whole(self.record, json.dumps(record, indent=1))


def _digest(content: str | bytes) -> str:
    return hashlib.sha256(as_bytes(content)).hexdigest()
