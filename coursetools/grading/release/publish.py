"""`coursekit release`: a notebook for each student, and a private record for the teacher."""

from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from coursekit.common.language import LANGUAGES, language, language_among, text
from coursekit.common.outline import SHEETS
from coursekit.common.sources import languages_of, written_cells
from coursetools.grading.platforms.moodle import zipped_for
from coursetools.grading.release.delivery import index, moodle_participants, moodle_zip
from coursetools.grading.release.draws import add_students, new_release
from coursetools.grading.release.faults import refuse
from coursetools.grading.release.handout import handout, solved
from coursetools.grading.release.leaks import leaks_in
from coursetools.grading.release.quotations import copied_keys
from coursetools.grading.release.record import (
    COMMON,
    DATA,
    RECORD,
    SOURCE,
    Release,
    kept_source,
    load_release,
)
from coursetools.grading.release.roster import read_roster
from coursetools.grading.release.source import Source, lost_pictures, read_sheet
from coursetools.grading.release.update import updated
from coursetools.lines import naming_cells
from coursetools.manifest import Changes, Manifest, file_list
from coursetools.portable.sheets import MOST_CARRIED_MEGABYTES
from coursetools.privacy import require_outside_a_site

COURSE_SHEETS = ("lab1", "lab2", "lab3", "lab4", "exam")
MANIFEST = "teacher/.written.json"  # it names every student, so it is private too
SOLUTION = "teacher/solution.ipynb"
INDEX = "teacher/index.csv"
MOODLE = "teacher/moodle-copies.zip"

Files = dict[str, str | bytes]


def release(
    name: str, out: Path, roster: Path | None = None, lang: str | None = None, update: bool = False
) -> str:
    """Start a release, add students to it or correct it, and say what was done."""
    path = find_source(name)
    require_outside_a_site(out)
    students = read_roster(roster) if roster else {}
    participants = moodle_participants(roster) if roster else []
    with naming_cells(path):  # after the roster, whose lines are in no cell
        return _release(path, out, students, participants, lang, update)


def _release(
    path: Path,
    out: Path,
    students: dict[str, str],
    participants: list[str],
    lang: str | None,
    update: bool,
) -> str:
    if update and not (out / RECORD).exists():
        raise ValueError(text("sheets.no_release", folder=out, record=RECORD))
    draft = None
    if not (out / RECORD).exists():  # first, so that a faulty sheet leaves no folder behind
        source = read_sheet(path, lang or language_among(sheet_languages(path)))
        draft = new_release(source)
        refuse(*leaks_in(source, draft), *lost_pictures(source.cells))
    out.mkdir(parents=True, exist_ok=True)
    (out / "teacher").mkdir(mode=0o700, exist_ok=True)
    report: list[str] = []
    with FileLock(out / "teacher" / ".lock"):  # a second run waits, then finds this one's release
        if draft is None or (out / RECORD).exists():
            source, record, report = _reopen(path, out, lang, update)
        elif any((out / "students").rglob("*.ipynb")):
            raise ValueError(text("sheets.lost_record", folder=out, record=RECORD))
        else:
            record = draft
        record = replace(record, data_folder=source.path.parent)
        add_students(record, source, _without_a_copy(students, record))
        manifest = _manifest(record, out, source.path)
        if not participants and (out / MOODLE).exists() and not manifest.is_users(MOODLE):
            participants = zipped_for(out / MOODLE)  # an update needs no roster to reach the zip
        changes = _write(record, source, manifest, participants)
        report += _report(record, out, changes, update=update, for_moodle=bool(participants))
    if path.resolve().parent == SHEETS.resolve():
        has_tasks = any(len(question.tasks) > 1 for question in record.questions.values())
        report.append(text("sheets.shipped_tasks" if has_tasks else "sheets.shipped"))
    return "\n".join(report)


def sheet_languages(path: Path) -> list[str]:
    """The languages that its cells are marked with. With no mark, that of the command."""
    marked = languages_of(written_cells(path))
    return [lang for lang in LANGUAGES if lang in marked] or [language()]


def _without_a_copy(students: dict[str, str], record: Release) -> dict[str, str]:
    """The students to add. A new release with no roster gets one copy for everyone."""
    if not students and not record.copies:
        return {COMMON: ""}
    known = {student.casefold() for student in record.copies}
    return {student: name for student, name in students.items() if student.casefold() not in known}


def find_source(name: str) -> Path:
    """The file of a sheet, given the name of one of the course's or a path."""
    shipped = {path.stem: path for path in sorted(SHEETS.glob("*.py"))}
    if name in shipped:
        return shipped[name]
    if Path(name).is_file():
        return Path(name)
    if name in COURSE_SHEETS:
        raise ValueError(text("sheets.not_installed", name=name))
    if shipped:
        raise ValueError(text("sheets.unknown_sheet", name=name, known=", ".join(shipped)))
    raise ValueError(text("sheets.no_file", name=name))


def _reopen(
    path: Path, out: Path, lang: str | None, update: bool
) -> tuple[Source, Release, list[str]]:
    """The release that is there, the source that it follows from now on, and what to say."""
    record = load_release(out)
    is_other_language = lang is not None and lang != record.lang
    is_other_sheet = path.stem != record.name and not update
    if is_other_language or is_other_sheet:
        raise ValueError(text("sheets.other_sheet", folder=out, name=record.name, lang=record.lang))
    if update:
        source = read_sheet(path, record.lang)
        corrected, report = updated(record, source)
        handed_out = {cell.source for cell in record.cells}
        edited = [cell for cell in source.cells if cell.source not in handed_out]
        refuse(*copied_keys(source, edited), *lost_pictures(edited))
        return source, corrected, report
    kept = _source_name(record, out)
    if not (out / kept).is_file() or _manifest(record, out).is_users(kept):
        raise ValueError(text("sheets.kept_source_changed", file=out / kept))
    source = read_sheet(out / kept, record.lang)
    if written_cells(path) != written_cells(out / kept):
        return source, record, [text("sheets.source_changed", file=path)]
    return source, record, []


def _source_name(record: Release, out: Path) -> str:
    return kept_source(out, record.name).relative_to(out).as_posix()


def _manifest(record: Release, out: Path, source: Path | None = None) -> Manifest:
    """The files that `release` wrote in `out`.

    The kept source counts among them if the release has no manifest, or has just read it.
    """
    kept = _source_name(record, out)
    has_no_manifest = (out / RECORD).exists() and not (out / MANIFEST).exists()
    was_read = source is not None and source.resolve() == (out / kept).resolve()
    return Manifest(out, MANIFEST, adopt=[kept] if has_no_manifest or was_read else [])


def _write(record: Release, source: Source, manifest: Manifest, participants: list[str]) -> Changes:
    """Write the whole release, and return what changed among the files to hand out."""
    out, handouts = manifest.folder, _handouts(record, source, participants)
    if not (out / RECORD).exists():
        in_the_way = [name for name in handouts if manifest.is_users(name)]
        if in_the_way:
            raise ValueError(text("files.in_the_way", folder=out, names=file_list(in_the_way)))
    former_source, kept = _source_name(record, out), _kept_files(record, source)
    manifest.write_all(kept)
    if former_source not in kept:  # the sheet has become a notebook, or has ceased to be one
        manifest.remove(former_source)
    record.save(out)  # before any notebook: none may exist without its key
    return manifest.write(handouts)


def _kept_files(record: Release, source: Source) -> Files:
    """The source and its data, which grading and the next run need."""
    files: Files = {(SOURCE / f"{record.name}{source.path.suffix}").as_posix(): source.code}
    files |= {(SOURCE / name).as_posix(): content for name, content in source.files.items()}
    files |= {(DATA / name).as_posix(): source.files[name] for name in record.data_files}
    return files


def _handouts(record: Release, source: Source, participants: list[str]) -> Files:
    """Each student's folder, and the teacher's solution, index and zip for Moodle."""
    notebooks = {student: handout(record, student) for student in record.copies}
    files: Files = {"teacher/.gitignore": "*\n", SOLUTION: solved(record, source)}
    beside_the_notebook = [] if record.carries_its_data else record.data_files
    for student, notebook in notebooks.items():
        folder = Path("students", student)
        for name in beside_the_notebook:
            files[(folder / name).as_posix()] = source.files[name]
        files[(folder / f"{record.name}.ipynb").as_posix()] = notebook
    if _has_roster(record):
        files[INDEX] = index(record)
    if participants:
        files[MOODLE] = moodle_zip(record, {who: notebooks[who] for who in participants})
    return files


def _has_roster(record: Release) -> bool:
    return set(record.copies) != {COMMON}


def _report(
    record: Release, out: Path, changes: Changes, *, update: bool, for_moodle: bool
) -> list[str]:
    """The lines that tell the teacher what was written, and what was left alone."""
    written = [*changes.added, *changes.refreshed]
    new = sum(name.startswith("students/") and name.endswith(".ipynb") for name in written)
    report = [
        text("sheets.released", new=new, kept=len(record.copies) - new, students=out / "students"),
        text("sheets.keep_private", teacher=out / "teacher"),
    ]
    if files := ", ".join(record.data_files):
        where = "data_inside" if record.carries_its_data else "data_beside"
        report.append(text(f"sheets.{where}", files=files, limit=MOST_CARRIED_MEGABYTES))
    if _has_roster(record):
        report.append(text("sheets.index", file=out / INDEX))
        if COMMON in record.copies:
            common = out / "students" / f"{record.name}.ipynb"
            report.append(text("sheets.common_left", file=common))
    if for_moodle:
        report.append(text("sheets.moodle", file=out / MOODLE))
    if stale := [name for name in changes.kept if update or name in (INDEX, MOODLE)]:
        report.append(text("sheets.left_alone", folder=out, names=file_list(stale)))
    return report
