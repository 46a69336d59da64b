"""The students' edition: a zip of the course without its graded sheets, and its updates.

start.py runs this file before anything is installed, so it uses the standard library alone.
"""

import argparse
import contextlib
import hashlib
import io
import json
import stat
import sys
import tempfile
import time
import tomllib
import zipfile
from collections.abc import Callable
from pathlib import Path

Say = Callable[[str, str], str]  # from the English and the French, what to show

BESIDE_THE_PACKAGES = (
    "start.py",
    "pyproject.toml",
    "environment.yml",
    "LICENSE",
    "requirements/course.txt",
)
README = "docs/students.md"
# Each edition lists its files under a name of its own, so that the lists of earlier ones are
# still there after a later one is unzipped over them.
EDITIONS, LATEST = "editions", "editions/latest.txt"
LIST_FORMAT = 1
LEARNERS_FOLDER = "my-course"


def bundle_command(root: Path, arguments: list[str], say: Say) -> str:
    """Run `python start.py bundle`, and return what to tell the user."""
    parser = argparse.ArgumentParser("python start.py bundle")
    parser.add_argument("file", type=Path, metavar="FILE.zip")
    parser.add_argument("--lang", choices=("en", "fr"))
    file = parser.parse_args(arguments).file
    write_bundle(root, file, say)
    return say(
        f"{file} is the students' edition. They unzip it, and run: python start.py",
        f"{file} est l’édition des étudiants. Ils la décompressent, puis lancent : "
        "python start.py --lang fr",
    )


def write_bundle(root: Path, file: Path, say: Say) -> None:
    if file.exists() and not _is_untouched_bundle(file):
        raise ValueError(
            say(
                f"{file} exists, and is not a bundle as this command left it. Choose another name.",
                f"{file} existe, et n’est pas une archive telle que cette commande l’a laissée. "
                "Choisissez un autre nom.",
            )
        )
    files = _students_files(root)
    for name, content in files.items():
        if _is_graded(name, content):
            raise ValueError(
                say(
                    f"{name} belongs to a graded sheet. Move it out of notebooks, and try again.",
                    f"{name} vient d’un sujet noté. Sortez-le de notebooks, puis recommencez.",
                )
            )
    digests = {name: _digest(content) for name, content in files.items()}
    listing = json.dumps({"format": LIST_FORMAT, "files": digests}, indent=1).encode()
    edition = _digest(listing)[:16]
    files |= {f"{EDITIONS}/{edition}.json": listing, LATEST: edition.encode()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            # With today's date: Python tells a changed module from its cache by date and size.
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.external_attr = (stat.S_IFREG | 0o644) << 16  # readable on a shared machine
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        archive.comment = _checksum(archive)
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        draft = Path(scratch, file.name)
        draft.write_bytes(packed.getvalue())
        draft.replace(file)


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


def _students_files(root: Path) -> dict[str, bytes]:
    """What the wheel holds, and what start.py needs to install it."""
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    names = list(BESIDE_THE_PACKAGES)
    for part in project["tool"]["hatch"]["build"]["only-include"]:
        for path in sorted((root / part).rglob("*")):
            name = path.relative_to(root).as_posix()
            if path.is_file() and "/." not in name and "/__pycache__/" not in name:
                names.append(name)
    readme = root / README if (root / README).exists() else root / "README.md"  # as in a bundle
    return {"README.md": readme.read_bytes()} | {name: (root / name).read_bytes() for name in names}


def _is_graded(name: str, content: bytes) -> bool:
    """Whether it is a released copy, a solution or a sheet's source, saved among the lessons."""
    signs = (b"open_sheet(globals()", b"{{ points:", b"{{ max_points")
    return name.startswith("notebooks/") and any(sign in content for sign in signs)


def _is_untouched_bundle(file: Path) -> bool:
    if not zipfile.is_zipfile(file):
        return False
    with zipfile.ZipFile(file) as archive:
        return archive.comment == _checksum(archive)


def _checksum(archive: zipfile.ZipFile) -> bytes:
    """A digest of the zip's members. Kept as its comment, it shows that nobody changed them."""
    members = [(member.filename, member.CRC) for member in archive.infolist()]
    return f"risk-course {_digest(json.dumps(members).encode())[:16]}".encode()


def _listed(listing: Path) -> dict[str, str]:
    return dict(json.loads(listing.read_bytes())["files"])


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
