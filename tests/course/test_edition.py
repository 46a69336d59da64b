"""Making the students' edition, and updating one with the next."""

import gzip
import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from coursekit.common.outline import CHOSEN, NOTEBOOKS
from coursetools import edition
from coursetools.archives import zipped
from coursetools.cli import main
from coursetools.course.assembly import using_folder
from coursetools.course.bundle import write_bundle
from coursetools.course.copy import copy_course
from coursetools.course.readiness import require_fit_for_students

ROOT = Path(__file__).parents[2]


def english(message, _):
    return message


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")


def read(folder):
    files = (file for file in folder.rglob("[!.]*.*") if file.is_file())
    return {file.name: file.read_text(encoding="utf-8") for file in files}


@pytest.fixture
def teacher(tmp_path, monkeypatch):
    """A checkout whose course has no lesson."""
    monkeypatch.setenv(CHOSEN, str(tmp_path / "teacher/notebooks"))
    return tmp_path / "teacher"


def hand_out(teacher, data, into):
    """Unzip an edition whose data files are these."""
    shutil.rmtree(teacher / "notebooks", ignore_errors=True)
    put(teacher / "notebooks/data", data)
    write_bundle(teacher / "course.zip")
    shutil.unpack_archive(teacher / "course.zip", into)


def start(root):
    edition.remove_leftovers(root)
    folder = edition.learners_folder(root, english)
    with using_folder(root / "notebooks"):
        copy_course(folder)
    return folder


@pytest.mark.parametrize("where", ["course", "course (1)"])
def test_a_later_edition_over_or_beside_the_first_updates_the_learners_folder(teacher, where):
    first, second = teacher.parent / "course", teacher.parent / where
    hand_out(teacher, {"a.csv": "1", "b.csv": "1"}, first)
    put(start(first), {"data/b.csv": "my work"})
    hand_out(teacher, {"a.csv": "2", "b.csv": "2", "c.csv": "2"}, second)
    assert start(second) == start(second) == first / "my-course"
    assert read(first / "my-course") == {"a.csv": "2", "b.csv": "my work", "c.csv": "2"}


@pytest.mark.parametrize(("answer", "moved"), [("", True), ("oui", True), ("non", False)])
def test_at_a_terminal_the_learner_says_whether_the_work_is_theirs(
    teacher, monkeypatch, answer, moved
):
    first, second = teacher.parent / "course", teacher.parent / "course 2"
    hand_out(teacher, {"a.csv": "1"}, first)
    put(start(first), {"data/a.csv": "my work"})
    hand_out(teacher, {"a.csv": "2"}, second)
    terminal = type("Terminal", (io.StringIO,), {"isatty": lambda _: True})
    monkeypatch.setattr("sys.stdin", terminal(f"{answer}\n"))
    assert start(second) == start(second) == second / "my-course"  # it asks once
    assert read(second / "my-course") == {"a.csv": "my work" if moved else "2"}
    assert read(first / "my-course") == ({} if moved else {"a.csv": "my work"})


def test_files_that_an_edition_dropped_go_unless_the_learner_changed_them(teacher):
    root = teacher.parent / "course"
    hand_out(teacher, {"dropped.csv": "1", "changed.csv": "1", "stays.csv": "1"}, root)
    put(root / "notebooks/data", {"changed.csv": "mine", "added.csv": "mine"})
    hand_out(teacher, {"dropped.csv": "2", "stays.csv": "1"}, root)  # and never started
    hand_out(teacher, {"stays.csv": "1"}, root)
    start(root)
    assert read(root / "notebooks/data") == {
        "changed.csv": "mine",
        "added.csv": "mine",
        "stays.csv": "1",
    }


def test_a_bundle_replaces_nothing_but_an_untouched_bundle(teacher):
    ours, other = teacher / "course.zip", teacher / "notes.zip"
    for _ in range(2):
        write_bundle(ours)
    with zipfile.ZipFile(ours, "a") as archive:
        archive.writestr("timetable.txt", "Monday")
    other.write_text("not even a zip", encoding="utf-8")
    for file in (ours, other):
        before = file.read_bytes()
        with pytest.raises(ValueError, match="Choose another name"):
            write_bundle(file)
        assert file.read_bytes() == before


STORED = ROOT / "tests/grading/stored/1"
PLAIN_SHEET = """
# %% tags=["answer"]
best = ...

# %% tags=["key"]
from coursekit.questions import choice

best = choice("a", wrong={"b": "No."})
"""


@pytest.mark.parametrize("place", ["en", "data", "data/old", "src"])
@pytest.mark.parametrize("kind", ["source", "plain", "copy", "record", "zip", "gzip"])
def test_a_sheet_saved_among_the_lessons_stops_the_bundle(teacher, place, kind):
    content = {
        "source": (ROOT / "exercises/exam.py").read_bytes(),
        "plain": PLAIN_SHEET.encode(),
        "copy": (STORED / "submissions/007.ipynb").read_bytes(),
        "record": (STORED / "release/teacher/release.json").read_bytes(),
        "gzip": gzip.compress(PLAIN_SHEET.encode()),
        "zip": zipped({"quiz.py": PLAIN_SHEET.encode()}),
    }
    (teacher / "notebooks" / place).mkdir(parents=True)
    (teacher / "notebooks" / place / "stray.bak").write_bytes(content[kind])
    with pytest.raises(ValueError, match=f"{place}/stray.bak belongs to a graded sheet"):
        write_bundle(teacher / "course.zip")
    assert not (teacher / "course.zip").exists()
    if place.startswith("data"):
        with pytest.raises(ValueError, match="belongs to a graded sheet"):
            copy_course(teacher / "my-course")


def test_data_that_speaks_of_a_secret_is_no_release():
    require_fit_for_students({"notebooks/data/words.json": b'{"secret": 3, "cells": 5}'})
    record = json.loads((STORED / "release/teacher/release.json").read_bytes())
    with pytest.raises(ValueError, match="belongs to a graded sheet"):
        require_fit_for_students({"notebooks/data/a.json": json.dumps(record, indent=2).encode()})


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(PLAIN_SHEET.encode())[:-9],
        zipped({"a.csv": b"1,2"}, zipfile.ZIP_STORED).replace(b"1,2", b"1,3"),
    ],
    ids=["cut", "altered"],
)
def test_an_archive_that_cannot_be_read_is_named(content):
    with pytest.raises(ValueError, match="data/a.bin is a damaged or locked archive"):
        require_fit_for_students({"notebooks/data/a.bin": content})


@pytest.mark.parametrize("command", ["bundle", "site"])
@pytest.mark.parametrize(
    ("file", "added", "said"),
    [
        ("src/03_hoeffding.py", "# One more line.\n", "coursekit build 03_hoeffding"),
        ("src/revision.py", "<<<<<<< HEAD\n", "revision.py holds the markers"),
        ("fr/05_k_fold.ipynb", ">>>>>>> theirs\n", "05_k_fold.ipynb"),
        ("src/04_test_set_size.py", 'exercises = Practice("03_hoeffding")', "do not rename them"),
        ("src/20_new.py", "# %%\nPractice('20_new')\n", "coursekit build 20_new"),
    ],
)
def test_what_is_not_built_is_not_handed_out(
    teacher, monkeypatch, capsys, command, file, added, said
):
    shutil.copytree(NOTEBOOKS, teacher / "notebooks")
    monkeypatch.setattr("coursetools.course.assembly.NOTEBOOKS", teacher / "notebooks")
    with (teacher / "notebooks" / file).open("a", encoding="utf-8") as opened:
        opened.write(added)
    assert main([command, str(teacher / "out.zip")]) == 1
    assert said in capsys.readouterr().err and not (teacher / "out.zip").exists()
