"""Write into a user's folder, never over a file that we did not write or that they changed.

A record in the folder holds the SHA-256 of each file as we wrote it. Each command has a record of
its own, so that one command's files are foreign to another.
"""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.common.files import sha256, unless_open, write_whole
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
        for name, intended in begun.items():  # a run was cut short, perhaps after writing them
            if self._digest_on_disk(name) == intended:
                self.digests[name] = intended
        for name in adopt:
            if found := self._digest_on_disk(name):
                self.digests[name] = found

    def is_users(self, name: str) -> bool:
        """Is there something of that name that we did not write, or that has changed since?"""
        return self._digest_on_disk(name) not in (None, self.digests.get(name))

    def write_all(self, files: Mapping[str, str | bytes], *, prune: bool = False) -> Changes:
        """Like `write`, but if a user's file is in the way, name it and write nothing."""
        in_the_way = [
            name
            for name, content in files.items()
            if self.is_users(name) and self._digest_on_disk(name) != sha256(content)
        ]
        if in_the_way:
            names = file_list(in_the_way)
            raise ValueError(text("files.in_the_way", folder=self.folder, names=names))
        return self.write(files, prune=prune)

    def write(self, files: Mapping[str, str | bytes], *, prune: bool = False) -> Changes:
        """Write the files, except over the user's, and return what changed.

        `prune` also removes our untouched files that are not among them.
        """
        changes = Changes()
        if prune:
            for name in list(self.digests):
                if name not in files and self._remove(name):
                    changes.removed.append(name)
        writing = {}
        for name, content in files.items():
            found, latest = self._digest_on_disk(name), sha256(content)
            if found == latest:
                self.digests[name] = latest
            elif found in (None, self.digests.get(name)):
                if found is None:
                    changes.added.append(name)
                else:
                    changes.refreshed.append(name)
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

    def _digest_on_disk(self, name: str) -> str | None:
        """None if there is nothing of that name."""
        path = self.folder / name
        if path.is_file():
            return sha256(path.read_bytes())
        return "not a file" if path.is_dir() or path.is_symlink() else None

    def _save(self, **more: dict[str, str]) -> None:
        record = {"format": RECORD_FORMAT, "files": self.digests, **more}
        write_whole(self.record, json.dumps(record, indent=1))


def file_list(names: list[str]) -> str:
    """The first names, one on each line, for a message. "…" stands for the others."""
    if len(names) > MOST_NAMED:
        names = [*names[:MOST_NAMED], "…"]
    return "\n  ".join(names)
