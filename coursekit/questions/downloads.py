"""What a notebook from the site asks first. Saved notebooks call `use_installed` by this name."""

import shutil
from pathlib import Path

from coursekit.common.outline import course_folder, lesson_sources
from coursekit.common.sources import source_digest, written_cells
from coursekit.questions.progress import follow_course_of, learners_folder


def use_installed(name: str, version: str, files: list[str]) -> bool:
    """Whether this installation has that very lesson. If so, its data files are put beside it."""
    follow_course_of(learners_folder())
    source = lesson_sources().get(name)
    if source is None or source_digest(source) != version or _has_key_on_data(source):
        return False
    missing = [Path(file) for file in files if not Path(file).exists()]
    if not all((course_folder() / file).is_file() for file in missing):
        return False
    for file in missing:
        file.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(course_folder() / file, file)
    return True


def _has_key_on_data(source: Path) -> bool:
    """Such a key looks for its file as from a learner's folder. The site's copy does not."""
    return any("key" in cell.tags and "../data/" in cell.source for cell in written_cells(source))
