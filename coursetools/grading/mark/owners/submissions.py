"""Share the downloaded files out into submissions."""

import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path

from coursekit.common.language import text
from coursetools.grading.downloads import File
from coursetools.grading.platforms import PLATFORMS, folder
from coursetools.grading.platforms.interface import Delivery, KnownNames, Sender


@dataclass(frozen=True)
class Submission:
    label: str  # of its row; no other submission has the same
    sender: Sender
    files: list[File] = field(default_factory=list)
    is_late: bool = False
    handed_in_at: str = ""
    fault: str = ""  # as in `Delivery`


def find_submissions(files: list[File], path: Path, known: KnownNames) -> list[Submission]:
    """One for each sender. `path` is the folder or the zip that holds the files."""
    deliveries, others = _from_platforms(_without_wrapper(files, path), known)
    deliveries += folder.find_deliveries(others)
    if not deliveries:
        raise ValueError(text("grading.no_submission", path=path))
    submissions: dict[str, Submission] = {}
    for delivery in sorted(deliveries, key=lambda delivery: delivery.sender.label):
        sender = replace(delivery.sender, name=_readable(delivery.sender.name))
        label = _readable(sender.label)
        while label in submissions or not label:  # namesakes stay apart
            label += " (2)"
        theirs = [file for file in delivery.files if not file.is_folder]
        theirs.sort(key=lambda file: file.parts)
        submissions[label] = Submission(
            label, sender, theirs, delivery.is_late, delivery.handed_in_at, delivery.fault
        )
    return list(submissions.values())


def _from_platforms(files: list[File], known: KnownNames) -> tuple[list[Delivery], list[File]]:
    """What the platforms recognise, and the files that they leave."""
    deliveries = []
    for platform in PLATFORMS.values():
        found = platform.find_deliveries(files, known)
        taken = {file.parts for delivery in found for file in delivery.files}
        if found:
            taken |= {(name,) for name in platform.own_files}
        files = [file for file in files if file.parts not in taken]
        deliveries += found
    return deliveries, files


def _without_wrapper(files: list[File], path: Path) -> list[File]:
    """The files, without a folder that holds the whole class. One student's folder stays."""
    tops = {file.parts[0] for file in files if len(file.parts) > 1 or file.is_notebook}
    inside = [replace(file, parts=file.parts[1:]) for file in files if len(file.parts) > 1]
    if len(tops) != 1 or not inside:
        return files
    deliveries, _ = _from_platforms(files, {})
    if deliveries:
        return files
    is_the_zips_own = path.is_file() and tops == {path.stem}
    return _without_wrapper(inside, path) if is_the_zips_own or _is_a_class(inside) else files


def _is_a_class(files: list[File]) -> bool:
    deliveries, _ = _from_platforms(files, {})
    has_platform_folder = any(not file.is_loose for one in deliveries for file in one.files)
    loose_notebooks = [file for file in files if file.is_loose and file.is_notebook]
    folders = {file.parts[0] for file in files if file.is_notebook and len(file.parts) > 1}
    return has_platform_folder or len(deliveries) > 1 or len(folders) > len(loose_notebooks) + 1


def _readable(name: str) -> str:
    """The name as other systems write it: macOS splits accents, and a zip may hold stray bytes."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
