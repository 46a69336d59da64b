"""Tell who handed in which files, in a folder or in a Moodle or Canvas zip. Nothing is unpacked."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.downloads import File, open_download
from coursetools.grading.release.roster import labelled

MAX_FILES = 50_000
MAX_TOTAL = 4 * 2**30

_MOODLE = re.compile(r"(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_")
_CANVAS = re.compile(
    r"((?!anon_|LATE_)(?P<name>[^\s.]*?)_)??(?P<late>LATE_)?(?P<id>\d+|anon_[^\W_]+)"
    r"_(\d+_.+|(text|link)\.html)"
)
# A student's name may start with a dot, but Moodle never starts it with "._", as macOS's files do.
_CLUTTER = re.compile(
    r"\._.*|\.(?!.*_assignsubmission_).*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$.*"
)
_EXTENSION = re.compile(r"(?<=.)(\.ipynb.*|\.\w{1,5})$", re.IGNORECASE)


@dataclass(frozen=True)
class Member:
    name: str
    number: str | None = None
    platform: str = ""  # the one whose number it is, if that is known


@dataclass(frozen=True)
class Submission:
    label: str  # unique in the class
    name: str
    platform_id: str | None = None
    files: list[File] = field(default_factory=list)
    platform: str = ""  # "moodle" or "canvas"
    is_late: bool = False
    members: list[Member] = field(default_factory=list)  # of a team


@contextmanager
def open_submissions(path: Path, ignored: Iterable[Path] = ()) -> Iterator[list[Submission]]:
    with open_download(path, ignored) as files:
        yield _group(files, path)


def _group(files: list[File], path: Path) -> list[Submission]:
    files = _unwrapped(files, path)
    loose = [file.parts[0] for file in files if len(file.parts) == 1 and not file.is_folder]
    is_canvas = 2 * sum(bool(_CANVAS.fullmatch(name)) for name in loose) > len(loose)
    owners: dict[tuple[str, str, str], list[File]] = {}
    late = set()
    for file in files:
        top, is_loose = file.parts[0], len(file.parts) == 1 and not file.is_folder
        if found := _MOODLE.match(top) or (is_canvas and is_loose and _CANVAS.fullmatch(top)):
            owner = (
                found["name"] or "",
                found["id"] or "",
                "moodle" if found.re is _MOODLE else "canvas",
            )
            if found.groupdict().get("late"):
                late.add(owner)
        else:
            owner = (_EXTENSION.sub("", top), "", "file") if is_loose else (top, "", "")
        owners.setdefault(owner, []).extend([] if file.is_folder else [file])
    if not owners:
        raise ValueError(text("grading.no_submission", path=path))
    submissions: dict[str, Submission] = {}
    for owner, theirs in sorted(owners.items()):
        name, number, kind = owner
        name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
        label = labelled(name, number)
        while label in submissions or not label:  # namesakes stay apart
            label += " (2)"
        theirs.sort(key=lambda file: file.parts)
        platform = "" if kind == "file" else kind
        submissions[label] = Submission(
            label, name, number or None, theirs, platform, owner in late
        )
    return list(submissions.values())


def _unwrapped(files: list[File], path: Path) -> list[File]:
    """Leave out a folder that holds the whole class, which is not one student's folder."""
    tops = {file.parts[0] for file in files if len(file.parts) > 1 or file.is_notebook}
    if len(tops) != 1 or _MOODLE.match(top := tops.pop()):
        return files
    inside = [replace(file, parts=file.parts[1:]) for file in files if len(file.parts) > 1]
    loose = [file.parts[0] for file in inside if len(file.parts) == 1 and file.is_notebook]
    folders = {file.parts[0] for file in inside if len(file.parts) > 1 and file.is_notebook}
    holds_the_class = (
        (top == path.stem and path.is_file())
        or any(_MOODLE.match(file.parts[0]) for file in inside)
        or (len(loose) > 1 and all(map(_CANVAS.fullmatch, loose)))
        or len(folders) > 1 + len(loose)
    )
    return _unwrapped(inside, path) if inside and holds_the_class else files
