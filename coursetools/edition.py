"""Update the students' edition with a later one. `course/bundle.py` makes each edition.

start.py runs this file before anything is installed, so it uses the standard library alone.
"""

import contextlib
import hashlib
import json
import sys
from collections.abc import Callable
from pathlib import Path

Say = Callable[[str, str], str]  # from the English and the French, what to show

# Each edition lists its files under a name of its own, so that the lists of earlier ones are
# still there after a later one is unzipped over them.
EDITIONS, LATEST = "editions", "editions/latest.txt"
LIST_FORMAT = 1
LEARNERS_FOLDER = "my-course"


def remove_leftovers(root: Path) -> None:
    """After an edition is unzipped over another, remove the untouched files that it dropped."""
    if not (root / LATEST).is_file():
        return
    latest = root / EDITIONS / f"{(root / LATEST).read_text(encoding='utf-8')}.json"
    for earlier in set((root / EDITIONS).glob("*.json")) - {latest}:
        current = _listed(latest)
        for name, digest in _listed(earlier).items():
            path = root / name
            if name not in current and path.is_file() and _digest(path.read_bytes()) == digest:
                path.unlink()
        earlier.unlink()


def learners_folder(root: Path, say: Say) -> Path:
    """The folder to work in: `my-course`, or that of an earlier edition unzipped beside this."""
    here = root / LEARNERS_FOLDER
    if here.exists() or not (root / LATEST).is_file():
        return here
    earlier = _folders_beside(root)
    if sys.stdin.isatty():
        for folder in earlier:
            question = say(
                f"There is earlier work in {folder}. Move it here, and carry on with it?",
                f"Un travail est commencé dans {folder}. Le déplacer ici, et le poursuivre ?",
            )
            if not input(f"{question} [Y/n] ").strip().lower().startswith("n"):
                return folder.rename(here)
        return here
    # With nobody to ask, nothing is moved.
    for folder in earlier:
        print(
            say(
                f"Your earlier work is in {folder}. Keep it, or move it into {root}.",
                f"Votre travail est dans {folder}. Gardez ce dossier, ou déplacez-le dans {root}.",
            )
        )
    return earlier[0] if len(earlier) == 1 else here


def _folders_beside(root: Path) -> list[Path]:
    """This user's learner's folders in the neighbours of `root`, the last opened first."""
    found = {}
    for neighbour in root.parent.glob("*"):
        with contextlib.suppress(OSError):  # most have no record, and some are closed to us
            record = (neighbour / LEARNERS_FOLDER / ".coursekit.json").stat()
            if record.st_uid == root.stat().st_uid:
                found[neighbour / LEARNERS_FOLDER] = record.st_mtime
    return sorted(found, key=lambda folder: -found[folder])


def _listed(listing: Path) -> dict[str, str]:
    return dict(json.loads(listing.read_bytes())["files"])


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
