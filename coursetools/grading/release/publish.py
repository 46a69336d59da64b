"""`coursekit release`: a notebook for each student, and a private record for the teacher."""

from pathlib import Path

from filelock import FileLock

from coursekit.common.language import language, text
from coursekit.common.sources import SHEETS
from coursetools.grading.release.delivery import index, moodle_participants, moodle_zip, zipped_for
from coursetools.grading.release.draws import add_students, freeze
from coursetools.grading.release.handout import handout, solved
from coursetools.grading.release.record import COMMON, DATA, RECORD, SOURCE, Release, load_release
from coursetools.grading.release.roster import read_roster
from coursetools.grading.release.source import Source, read_sheet
from coursetools.grading.release.update import mended
from coursetools.manifest import MOST_NAMED, Manifest

COURSE_SHEETS = ("lab1", "lab2", "lab3", "lab4", "exam")
WRITTEN = "teacher/.written.json"  # it names every student, so it is private too
SOLUTION = "teacher/solution.ipynb"
INDEX = "teacher/index.csv"
MOODLE = "teacher/moodle-copies.zip"

Files = dict[str, str | bytes]


def release(
    name: str, out: Path, roster: Path | None = None, lang: str | None = None, update: bool = False
) -> str:
    """Start a release, add students to it or correct it, and say what was done."""
    path = find_source(name)
    students = read_roster(roster) if roster else {}
    first = None
    report: list[str] = []
    if update and not (out / RECORD).exists():
        raise ValueError(text("sheets.no_release", folder=out, record=RECORD))
    if not (out / RECORD).exists():  # a faulty sheet must not leave a folder behind
        source = read_sheet(path, lang or language())
        first = source, freeze(source)
    out.mkdir(parents=True, exist_ok=True)
    (out / "teacher").mkdir(mode=0o700, exist_ok=True)
    with FileLock(out / "teacher" / ".lock"):  # a second run waits, then finds this one's release
        if first and not (out / RECORD).exists():
            if any((out / "students").rglob("*.ipynb")):
                raise ValueError(text("sheets.lost_record", folder=out, record=RECORD))
            source, record = first
        else:
            source, record, report = _reopen(path, out, lang, update)
        students = students or ({} if record.copies else {COMMON: ""})
        known = {student.casefold() for student in record.copies}
        new = {who: full for who, full in students.items() if who.casefold() not in known}
        add_students(record, source, new)
        report += _write(record, source, out, moodle_participants(roster) if roster else [], update)
    if path.resolve().parent == SHEETS.resolve():
        is_drawn = any(len(place.tasks) > 1 for place in record.questions.values())
        report.append(text("sheets.shipped_tasks" if is_drawn else "sheets.shipped"))
    return "\n".join(report)


def find_source(name: str) -> Path:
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
    if (lang or record.lang) != record.lang or not (update or path.stem == record.name):
        raise ValueError(text("sheets.other_sheet", folder=out, name=record.name, lang=record.lang))
    if update:
        source = read_sheet(path, record.lang)
        return source, *mended(record, source)
    kept = _source_name(record)
    if not (out / kept).is_file() or _written(record, out).is_users(kept):
        raise ValueError(text("sheets.kept_source_changed", file=out / kept))
    source = read_sheet(out / kept, record.lang)
    is_same = path.read_text(encoding="utf-8-sig") == source.code
    return source, record, [] if is_same else [text("sheets.source_changed", file=path)]


def _source_name(record: Release) -> str:
    return (SOURCE / f"{record.name}.py").as_posix()


def _written(record: Release, out: Path, source: Path | None = None) -> Manifest:
    """The kept source is ours if the release has no list of its files, or has just read it."""
    kept = _source_name(record)
    has_no_list = (out / RECORD).exists() and not (out / WRITTEN).exists()
    was_read = source and source.resolve() == (out / kept).resolve()
    return Manifest(out, WRITTEN, adopt=[kept] if has_no_list or was_read else [])


def _write(
    record: Release, source: Source, out: Path, participants: list[str], update: bool
) -> list[str]:
    notebooks = {student: handout(record, student) for student in record.copies}
    needed: Files = {_source_name(record): source.code}  # by grading, or by the next run
    needed |= {(SOURCE / name).as_posix(): content for name, content in source.files.items()}
    needed |= {(DATA / name).as_posix(): source.files[name] for name in record.data_files}
    handed: Files = {"teacher/.gitignore": "*\n", SOLUTION: solved(record, source)}
    for student, notebook in notebooks.items():
        own: Files = {name: source.files[name] for name in record.data_files}
        own[f"{record.name}.ipynb"] = notebook
        handed |= {Path("students", student, name).as_posix(): own[name] for name in own}
    if set(record.copies) != {COMMON}:
        handed[INDEX] = index(record)
    written = _written(record, out, source.path)
    if not participants and (out / MOODLE).exists() and not written.is_users(MOODLE):
        participants = zipped_for(out / MOODLE)  # an update needs no roster to reach the zip
    if participants:
        handed[MOODLE] = moodle_zip(record, {who: notebooks[who] for who in participants})
    if not (out / RECORD).exists() and (in_the_way := list(filter(written.is_users, handed))):
        raise ValueError(text("files.in_the_way", folder=out, names=_listed(in_the_way)))
    written.write_all(needed)
    record.save(out)  # before any notebook: none may exist without its key
    changes = written.write(handed)

    done = [*changes.added, *changes.refreshed]
    new = sum(name.startswith("students/") and name.endswith(".ipynb") for name in done)
    report = [
        text("sheets.released", new=new, kept=len(notebooks) - new, students=out / "students"),
        text("sheets.keep_private", teacher=out / "teacher"),
    ]
    if record.data_files:
        report.append(text("sheets.data", files=", ".join(record.data_files)))
    if INDEX in handed:
        report.append(text("sheets.index", file=out / INDEX))
        if COMMON in record.copies:
            common = out / "students" / f"{record.name}.ipynb"
            report.append(text("sheets.common_left", file=common))
    if participants:
        report.append(text("sheets.moodle", file=out / MOODLE))
    if stale := [name for name in changes.kept if update or name in (INDEX, MOODLE)]:
        report.append(text("sheets.left_alone", folder=out, names=_listed(stale)))
    return report


def _listed(names: list[str]) -> str:
    return "\n  ".join(names[:MOST_NAMED] + ["…"] * (len(names) > MOST_NAMED))
