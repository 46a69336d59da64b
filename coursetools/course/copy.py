"""Copy the course into a learner's folder, and refresh it without touching their work."""

from pathlib import Path

from coursekit.common.language import text
from coursekit.common.outline import KEYS_FILE, NOTEBOOKS, course_folder, outline
from coursekit.questions.progress import COPY_RECORD as RECORD
from coursekit.questions.progress import TEACHERS_COURSE
from coursetools.archives import files_in
from coursetools.course.lab_cache import practice_labs
from coursetools.course.learner import handed_out
from coursetools.course.readiness import built_notebook, require_fit_for_students
from coursetools.manifest import Changes, Manifest

ORIGIN = f"{TEACHERS_COURSE}/origin.txt"  # holds the path of the course file


def copy_course(folder: Path, course_file: Path | None = None) -> Changes:
    """Copy the course in use into `folder`, and return what changed there.

    A file is replaced or removed only if it is still, byte for byte, the one that was handed out.
    """
    if folder.resolve().is_relative_to(NOTEBOOKS.resolve()):
        raise ValueError(text("course.inside_originals", folder=folder))
    course = course_folder()
    data = files_in(course / "data", "data")
    require_fit_for_students({f"notebooks/{name}": content for name, content in data.items()})
    files: dict[str, str | bytes] = {**data, **practice_labs(folder)}
    for lang in outline().languages:
        for path in filter(Path.is_file, (course / lang).glob("[!._]*")):
            files[f"{lang}/{path.name}"] = _as_handed_out(path)
    if course_file:  # the learner's kernel reads the outline and the keys there
        files |= files_in(course / "src", f"{TEACHERS_COURSE}/src")
        files[f"{TEACHERS_COURSE}/{KEYS_FILE}"] = (course / KEYS_FILE).read_bytes()
        files[ORIGIN] = str(course_file.resolve())
    manifest = Manifest(folder, RECORD)
    changes = manifest.write(dict(sorted(files.items())))
    for name in sorted(manifest.digests.keys() - files.keys()):
        # A notebook that the learner has saved may still read a file of data.
        if not name.startswith("data/") and manifest.remove(name):
            changes.removed.append(name)
    return changes


def course_file_of(folder: Path) -> Path | None:
    """The course file that this learner's folder was made from, if any."""
    origin = folder / ORIGIN
    return Path(origin.read_text(encoding="utf-8")) if origin.is_file() else None


def _as_handed_out(path: Path) -> str | bytes:
    if path.suffix == ".ipynb":
        return handed_out(built_notebook(path), path.stem)
    return path.read_bytes()
