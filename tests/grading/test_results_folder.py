"""A folder of results: what it holds, what it refuses, and what survives a mishap."""

import os
import shutil
import subprocess
import sys

import pytest
from grading_kit import (
    CHOICE,
    HAS_SANDBOX,
    PROOF,
    QUIZ,
    RATE,
    Teacher,
    Window,
    feedback,
    graded,
    hand_in,
    imported,
    notes,
    program,
    read_csv,
    solved,
    totals,
    uploaded,
)

from coursetools.cli import main
from coursetools.grading.release.publish import release
from coursetools.grading.report import files


@pytest.fixture
def run(plain_class):
    return plain_class


@pytest.mark.parametrize("lost", [".progress", "answers.json", "grades.csv", "marks.jsonl"])
def test_marks_survive_the_loss_of_any_one_file(run, out, lost):
    run(a=CHOICE | RATE, b=RATE | PROOF, c=CHOICE)
    Window(out).enter({"a": {"total": "1"}, "b": {"error_rate": "1", "unbiased_proof": "2"}})
    (shutil.rmtree if lost == ".progress" else os.remove)(out / lost)
    if lost == "marks.jsonl":
        with pytest.raises(ValueError, match="--import"):
            run()
        imported(out, out / "grades.csv")
    rows = run()
    assert totals(rows) == {"a": "1", "b": "3", "c": "1"}
    assert {row["status"] for row in rows.values()} == {"ok"}


def test_a_backup_of_the_journal_counts(run, out):
    run(a=PROOF, b=PROOF)
    Teacher(out).find("a", 4).press("a")
    backup = (out / "marks.jsonl").read_bytes()
    Teacher(out).find("a", 4).press("0").find("b", 4).press("1")
    (out / "marks.jsonl").write_bytes(backup)
    rows = run()
    assert (rows["a"]["unbiased_proof"], rows["b"]["unbiased_proof"]) == ("2", "")


def test_a_folder_synced_back_under_an_open_desk_loses_nothing(moodle_class, out, tmp_path):
    moodle_class({1: RATE, 2: RATE, 3: PROOF}, late=[2])
    teacher = Teacher(out).find("zed1", 3).press("a")
    copy = shutil.copytree(out, tmp_path / "copy")
    teacher.find("zed1", 1).press("0").find("zed2").press("l", points="0.5")
    Teacher(copy).find("zed3", 4).press("a")
    shutil.copytree(copy, out, dirs_exist_ok=True)
    teacher.session.catch_up()
    assert uploaded(out) == {1: 1, 2: 1.5, 3: 2}
    assert "Actions put back: 2" in teacher.press("n").sees("footer")
    moodle_class({})
    assert uploaded(out) == {1: 1, 2: 1.5, 3: 2}


@pytest.mark.parametrize("way", ["joined", "conflicted copy", "imported"])
def test_two_assistants_journals_are_merged(run, out, tmp_path, way):
    run(a=PROOF, b=PROOF)
    copy = shutil.copytree(out, tmp_path / "copy")
    for folder, student, points in ((out, "a", "0.5"), (copy, "b", "1.5")):
        teacher = Teacher(folder).find(student, 4).press("c", comment=f"Only for {student}")
        teacher.press("e", **{"points:": points, "text:": f"Item of {student}"}).press("3")
    theirs = (copy / "marks.jsonl").read_bytes()
    if way == "imported":
        assert "b\n  unbiased_proof: … → 1.5" in imported(out, copy)
        Teacher(out).press("u")
        assert totals(run()) == {"a": "0.5", "b": "0"}
        imported(out, copy)
        assert "nothing new" in imported(out, copy)
    else:
        name = "marks.jsonl" if way == "joined" else "marks (conflicted copy).jsonl"
        with (out / name).open("ab") as file:
            file.write(theirs)
    rows = run()
    assert totals(rows) == {"a": "0.5", "b": "1.5"}
    for student, other in ("ab", "ba"):
        page = feedback(out, rows[student])
        assert f"Only for {student}" in page and f"Item of {student}" in page
        assert f"Only for {other}" not in page and f"Item of {other}" not in page


def test_a_disputed_item_or_total_keeps_a_grade_out_until_it_is_settled(
    moodle_class, out, tmp_path
):
    moodle_class({1: PROOF, 2: RATE})
    Teacher(out).press("1")
    copy = shutil.copytree(out, tmp_path / "copy")
    for teacher, points in ((Teacher(out), "0.5"), (Teacher(copy, "Aide"), "1.5")):
        item = teacher.find("zed1", 4).page.select_one(".grid input")["name"]
        teacher.press("e", **{item: points}).find("zed2").press("p", points=points)
    imported(out, copy)
    assert uploaded(out) == {} and set(notes(out).values()) == {"disputed"}
    teacher = Teacher(out)
    assert "Gave 1.5 to the item" in teacher.sees()
    assert "Set the total to 1.5" in teacher.press("k", "Enter").sees()
    teacher.press("p", points="0.5")
    assert uploaded(out) == {1: 1.5, 2: 0.5}


def test_the_results_are_private_and_ignored_by_git(moodle_class, out, tmp_path):
    git = program("git")
    subprocess.run([git, "init", "-q", tmp_path], check=True)
    moodle_class({1: PROOF})
    Teacher(out, "Aide").press("a")
    untracked = subprocess.check_output([git, "status", "--short", "-uall", out], cwd=tmp_path)
    assert untracked == b""
    for private in (out / "answers.json", out / ".progress"):
        assert os.name == "nt" or private.stat().st_mode & 0o077 == 0


def test_results_of_another_release_are_not_overwritten(quiz, tmp_path):
    folder = hand_in(tmp_path / "in", {"a.pdf": ""})
    graded(folder, quiz, tmp_path / "out")
    release(str(QUIZ), tmp_path / "other")
    with pytest.raises(ValueError, match="results of another release"):
        graded(folder, tmp_path / "other", tmp_path / "out")


def test_another_group_is_not_graded_into_the_same_results(quiz, run, out, tmp_path):
    run(Alex=PROOF, Bea=PROOF)
    Window(out).enter({"Alex": {"unbiased_proof": "2"}})
    before = run()
    other = dict.fromkeys(["Alex.ipynb", "Carl.ipynb"], solved(quiz, PROOF))
    with pytest.raises(ValueError, match="For another group, choose another folder"):
        graded(hand_in(tmp_path / "other", other), quiz, out)
    assert Window(out).rows == before


def test_a_save_during_the_run_is_not_written_over(run, out, monkeypatch):
    run(a=PROOF)
    window, upload_of = Window(out, in_place=True), files.upload_of

    def just_too_late(book):
        window.save({"a": {"unbiased_proof": "2"}})
        return upload_of(book)

    monkeypatch.setattr(files, "upload_of", just_too_late)
    with pytest.raises(ValueError, match="--import"):
        run(b=CHOICE)
    monkeypatch.undo()
    imported(out, window.path)
    assert totals(run()) == {"a": "2", "b": "1"}


def test_a_grade_book_that_excel_holds_is_read_and_written_later(run, out, monkeypatch):
    run(a=PROOF)
    window, replace = Window(out, in_place=True), os.replace

    def as_on_windows(source, target):
        if str(target).endswith("grades.csv"):
            error = PermissionError("Access is denied")
            error.winerror = 5
            raise error
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    window.save({"a": {"unbiased_proof": "2"}})
    with pytest.raises(PermissionError, match="grades.csv is open.*close it"):
        imported(out, window.path)
    assert "Total: 2 /" in feedback(out, window.rows["a"])
    monkeypatch.undo()
    assert run()["a"]["total"] == "2"


def test_a_line_cut_short_by_a_crash_loses_no_earlier_mark_and_a_damaged_one_is_named(run, out):
    run(a=PROOF, b=PROOF)
    Window(out).enter({"a": {"unbiased_proof": "2"}})
    journal = out / "marks.jsonl"
    journal.write_bytes(journal.read_bytes() + journal.read_bytes()[:70])
    Window(out).enter({"b": {"unbiased_proof": "1"}})
    assert totals(run()) == {"a": "2", "b": "1"}
    journal.write_bytes(journal.read_bytes().replace(b"{", b"", 1))
    with pytest.raises(ValueError, match="Line 1 of .*marks.jsonl"):
        run()


def test_two_runs_at_once_give_what_one_gives(quiz, run, out, tmp_path):
    def results(folder):
        names = ("grades.csv", "summary.html", "written.html", "answers.json")
        return [(folder / name).read_bytes() for name in names]

    run(a=CHOICE | PROOF, b=RATE)
    command = [sys.executable, "-m", "coursetools", "grade", "in", "--release", quiz, "--out", "2"]
    command += ["--no-sandbox"] * (not HAS_SANDBOX)
    runs = [subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in runs] == [0, 0]
    assert results(tmp_path / "2") == results(out)


def test_an_older_upload_that_was_put_back_is_pointed_out(moodle_class, out):
    moodle_class({1: CHOICE})
    older = (out / "upload.csv").read_bytes()
    moodle_class({1: RATE})
    (out / "upload.csv").write_bytes(older)
    with pytest.raises(ValueError, match="upload.csv. Move them away"):
        moodle_class({})


def test_a_page_that_is_not_ours_is_not_written_over(run, out):
    hand_in(out, {"summary.html": "mine"})
    for _ in range(2):
        with pytest.raises(ValueError, match="summary.html. Move them away"):
            run(a=CHOICE)
    assert (out / "summary.html").read_text("utf-8") == "mine"


def test_the_commands_speak_the_language_of_the_release(quiz, tmp_path, capsys):
    out, results = tmp_path / "quiz", tmp_path / "results"
    for line in (
        ["release", QUIZ, "--out", out, "--lang", "fr"],
        ["grade", out / "students", "--release", out, "--out", results]
        + ["--no-sandbox"] * (not HAS_SANDBOX),
    ):
        assert main(list(map(str, line))) == 0
    assert "Relevé de notes" in capsys.readouterr().out
    assert "Aucune réponse" in feedback(results, read_csv(results / "grades.csv")[0])
