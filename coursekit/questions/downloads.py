"""What a notebook from the site asks first. Saved notebooks call `use_installed` by this name."""

from pathlib import Path

from coursekit.common.files import sha256, write_whole
from coursekit.common.outline import companion_sources, course_folder, lesson_sources
from coursekit.common.sources import source_digest, written_cells
from coursekit.questions.progress import follow_course_of, learners_folder


def use_installed(name: str, version: str, files: dict[str, str]) -> bool:
    """Whether this installation has that very notebook. If so, its data files are put beside it.

    `files` gives the digest of each, by its path from the notebook.
    """
    follow_course_of(learners_folder())
    source = (lesson_sources() | companion_sources()).get(name)
    if source is None or source_digest(source) != version or _has_key_on_data(source):
        return False
    for path, digest in files.items():
        here = Path(path)
        found = here if here.exists() else course_folder() / path
        if not found.is_file() or sha256(found.read_bytes()) != digest:
            return False
        if found != here:
            write_whole(here, found.read_bytes())
    return True


def _has_key_on_data(source: Path) -> bool:
    """Such a key looks for its file as from a learner's folder. The site's copy does not."""
    return any("key" in cell.tags and "../data/" in cell.source for cell in written_cells(source))
