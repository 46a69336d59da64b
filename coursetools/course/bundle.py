"""The students' edition: a zip of the course without its graded sheets.

`start.py bundle` runs this before anything is installed, so it uses the standard library alone.
"""

import io
import json
import stat
import time
import zipfile
from pathlib import Path

from coursekit.common.files import sha256, write_whole
from coursekit.common.language import LANGUAGES, text
from coursekit.common.outline import (
    CONTENT,
    KEYS_FILE,
    OUTLINE,
    course_folder,
    outline,
    teachers_keys,
)
from coursetools.archives import files_in, installing_file, package_files
from coursetools.course.readiness import require_built, require_fit_for_students
from coursetools.edition import EDITIONS, LATEST, LIST_FORMAT

README = Path(__file__).with_name("students.md")
INSTALLING_FILES = ("start.py", "pyproject.toml", "environment.yml", "LICENSE")
LOCK = "requirements/course.txt"


def write_bundle(file: Path) -> None:
    if file.exists() and not _is_untouched_bundle(file):
        raise ValueError(text("course.not_a_bundle", file=file))
    write_whole(file, bundle())


def bundle() -> bytes:
    """The zip. It raises if the course is not ready to be handed out."""
    files = _students_files()
    require_fit_for_students(files)
    require_built()
    digests = {name: sha256(content) for name, content in files.items()}
    listing = json.dumps({"format": LIST_FORMAT, "files": digests}, indent=1).encode()
    edition = sha256(listing)[:16]
    files |= {f"{EDITIONS}/{edition}.json": listing, LATEST: edition.encode()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            # With today's date: Python tells a changed module from its cache by date and size.
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.external_attr = (stat.S_IFREG | 0o644) << 16  # readable on a shared machine
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        archive.comment = _checksum(archive)
    return packed.getvalue()


def _students_files() -> dict[str, bytes]:
    """The two packages, the course, and what start.py needs to install them."""
    files = {name: installing_file(name) for name in INSTALLING_FILES}
    files |= {"README.md": _readme(), LOCK: (CONTENT / LOCK).read_bytes()}
    files |= package_files("coursekit") | package_files("coursetools")
    files[f"notebooks/{OUTLINE.name}"] = OUTLINE.read_bytes()
    if teachers_keys():
        files[f"notebooks/{KEYS_FILE}"] = (course_folder() / KEYS_FILE).read_bytes()
    for part in ("data", "src", *LANGUAGES):
        files |= files_in(course_folder() / part, f"notebooks/{part}")
    return files


def _readme() -> bytes:
    heading, _, rest = README.read_text(encoding="utf-8").partition("\n")
    if "title" in teachers_keys():
        heading = f"# {outline().title}"
    return f"{heading}\n{rest}".encode()


def _is_untouched_bundle(file: Path) -> bool:
    if not zipfile.is_zipfile(file):
        return False
    with zipfile.ZipFile(file) as archive:
        return archive.comment == _checksum(archive)


def _checksum(archive: zipfile.ZipFile) -> bytes:
    """A digest of the zip's members. Kept as its comment, it shows that nobody changed them."""
    members = [(member.filename, member.CRC) for member in archive.infolist()]
    return f"risk-course {sha256(json.dumps(members))[:16]}".encode()
