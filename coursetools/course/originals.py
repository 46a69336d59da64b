"""Tell a teacher when an update changes a lesson that they have copied.

The lesson as it stood when they copied it is kept in `originals/`, beside their copy.
"""

import contextlib
from pathlib import Path

from coursekit.common.files import write_whole
from coursekit.common.language import text

ORIGINALS = "originals"


def keep_original(copy: Path, ours: Path) -> None:
    write_whole(_original_of(copy, ours), ours.read_bytes())


def news_of(copy: Path, ours: Path) -> str:
    """What to tell the teacher about this copy, or ""."""
    original = _original_of(copy, ours)
    if not original.is_file():
        with contextlib.suppress(OSError):  # a student may only read the teacher's folder
            keep_original(copy, ours)
            return text("adapting.copy_noted", copy=copy, original=original)
        return ""
    if original.read_text(encoding="utf-8-sig") == ours.read_text(encoding="utf-8-sig"):
        return ""
    paths = {"copy": copy, "original": original, "ours": ours}
    # git merges lines, and cannot take those of a jupytext file into a notebook.
    how = text("adapting.merge" if copy.suffix == ours.suffix else "adapting.by_hand", **paths)
    return text("adapting.copy_outdated", how=how, **paths)


def _original_of(copy: Path, ours: Path) -> Path:
    return copy.parent / ORIGINALS / ours.name
