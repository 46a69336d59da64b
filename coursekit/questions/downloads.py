"""What a notebook from the site asks first. Saved notebooks call `use_installed` by this name."""

import filecmp
import shutil
from pathlib import Path

from coursekit.common.outline import companion_sources, course_folder, lesson_sources
from coursekit.common.sources import source_digest, written_cells
from coursekit.questions.progress import follow_course_of, learners_folder


def use_installed(name: str, version: str, files: list[str]) -> bool:
    """Whether this installation has that very notebook. If so, its data files are put beside it."""
    follow_course_of(learners_folder())
    source = (lesson_sources() | companion_sources()).get(name)
    if source is None or source_digest(source) != version or _has_key_on_data(source):
        return False
    for file in map(Path, files):
        installed = course_folder() / file
        if not installed.is_file() or (file.exists() and not filecmp.cmp(file, installed)):
            return False
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(installed, file)
    return True


def _has_key_on_data(source: Path) -> bool:
    """Such a key looks for its file as from a learner's folder. The site's copy does not."""
    return any("key" in cell.tags and "../data/" in cell.source for cell in written_cells(source))
