"""Marks typed in a spreadsheet: none is lost, invented, or given to another answer."""

import io
import os
import re
import subprocess
import sys

import openpyxl
import pytest
from grading_kit import (
    CHOICE,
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
    proof,
    solved,
    statuses,
    totals,
    uploaded,
)

from coursetools.cli import main
from coursetools.grading.release.publish import release


@pytest.fixture
def run(plain_class):
    return plain_class


def test_what_the_teacher_types_survives_a_spreadsheet_and_regrading(quiz, tmp_path):
    notebook, out = solved(quiz, CHOICE | PROOF), tmp_path / "out"
    names = ["007", "7", "Élève C", "gone"]
    folder = hand_in(
        tmp_path / "in", {f"{name}.ipynb": notebook for name in names} | {"pdf.pdf": ""}
    )
    rows = graded(folder, quiz, out)
    assert (rows["007"]["total"], rows["007"]["status"][:7]) == ("1", "to_mark")
    assert "Total so far" in feedback(out, rows["007"])
    Window(out).enter(
        {
            "007": {"unbiased_proof": "1,5", "comment": "très bien"},
            "Élève C": {"unbiased_proof": "0", "error_rate": "0,5"},
            "gone": {"unbiased_proof": "2"},
            "pdf": {"total": "4"},
        },
    )
    (folder / "gone.ipynb").unlink()
    hand_in(folder, {"7.ipynb": solved(quiz, PROOF)})
    for _ in range(2):
        rows = graded(folder, quiz, out)
        assert totals(rows) == {"007": "2.5", "7": "0", "Élève C": "1.5", "gone": "3", "pdf": "4"}
        assert statuses(rows["gone"]) == ["confirm"]
        assert (rows["007"]["status"], rows["007"]["comment"]) == ("ok", "très bien")
        assert rows["7"]["unbiased_proof"] == ""
    assert "Total: 2.5 /" in feedback(out, rows["007"])


def test_the_command_shows_the_changes_asks_and_can_be_undone(run, out, monkeypatch, capsys):
    run(a=CHOICE | PROOF, b=PROOF)
    window = Window(out)
    window.save({"a": {"unbiased_proof": "1,5"}, "b": {"unbiased_proof": "2", "remark": "neat"}})
    command = ["mark", str(out), "--import", str(window.path)]
    for typed, code, total in (("", 1, "1"), ("\n", 0, "1"), ("y\n", 0, "2.5")):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        assert main(command) == code and Window(out).rows["a"]["total"] == total
        shown = capsys.readouterr().out
        assert "a\n  unbiased_proof: … → 1.5\n" in shown and "Total: 1 → 2.5" in shown
        assert "remark: '' → 'neat'" in shown
    assert main([*command, "--yes"]) == 0 and "nothing new" in capsys.readouterr().out
    assert "import was undone" in Teacher(out).press("u").sees("footer")
    assert totals(run()) == {"a": "1", "b": "0"} and "remark" not in run()["b"]
    assert main([*command, "--yes"]) == 0 and totals(run()) == {"a": "2.5", "b": "2"}


@pytest.mark.parametrize(
    "typed", [{"unbiased_proof": "2"}, {"unbiased_proof": "2x"}, {"mine": "?"}]
)
def test_an_edited_export_is_not_overwritten_and_leaves_no_upload(moodle_class, out, typed):
    moodle_class({1: PROOF, 2: CHOICE})
    window = Window(out, in_place=True)
    window.save({"Zed1 (1)": typed})
    before = window.path.read_bytes()
    for _ in range(2):
        with pytest.raises(ValueError, match="--import"):
            moodle_class({2: RATE})
        assert window.path.read_bytes() == before and not [*out.glob("upload.*")]
    window.enter({"Zed1 (1)": {"unbiased_proof": "2"}})
    assert uploaded(out) == {1: 2, 2: 2} and totals(Window(out).rows)["Zed2 (2)"] == "2"


def test_an_export_that_was_only_saved_again_is_replaced(run, out):
    run(a=CHOICE)
    Window(out, in_place=True).save()
    assert totals(run(a=RATE)) == {"a": "2"}


@pytest.mark.parametrize("names", [("Ann", "Bob"), ("11", "12"), ("Zoe", "Zoé"), ("学生", "先生")])
def test_a_column_of_names_sorted_alone_is_refused(run, out, tmp_path, names):
    run(**dict.fromkeys(names, PROOF))
    header, first, second = (out / "grades.csv").read_text("utf-8").splitlines()
    (one, _, rest), (other, _, others) = first.partition(","), second.partition(",")
    swapped = f"{header},remark\n{other},{rest},good\n{one},{others},poor\n"
    with pytest.raises(ValueError, match="do not have their own student's name"):
        imported(out, hand_in(tmp_path, {"typed.csv": swapped}) / "typed.csv")
    assert not [*out.glob("marks*")]


def test_marking_goes_on_in_a_window_left_open(run, out):
    run(a=CHOICE | PROOF, b=RATE | PROOF, c=PROOF)
    window = Window(out)
    window.enter({"a": {"unbiased_proof": "2"}, "b": {"unbiased_proof": "1,5"}})
    window.enter({"c": {"unbiased_proof": "1"}, "a": {"unbiased_proof": "0,5"}})
    rows = run()
    assert totals(rows) == {"a": "1.5", "b": "3.5", "c": "1"}
    assert {row["status"] for row in rows.values()} == {"ok"}
    window.enter({"a": {"unbiased_proof": "2"}, "b": {"unbiased_proof": ""}})
    assert totals(run()) == {"a": "3", "b": "2", "c": "1"}
    window.enter({"b": {"error_rate": "1"}})
    assert run()["b"]["total"] == "1"
    window.enter({"b": {"error_rate": "2"}})  # as the grader had it: no longer the teacher's mark
    assert "Marked by your teacher" not in feedback(out, run()["b"]) and run()["b"]["total"] == "2"


def test_another_copy_under_the_same_name_takes_no_mark_back(run, out):
    run(a=PROOF, b=PROOF)
    first, second = Window(out), Window(out)
    second.path = first.path
    first.enter({"a": {"unbiased_proof": "2", "remark": "neat"}})
    assert "a: unbiased_proof stays 2" in second.enter({"b": {"unbiased_proof": "1"}})
    assert totals(run()) == {"a": "2", "b": "1"}
    second.enter({"a": {"remark": "short"}}, author="Aide")
    assert run()["a"]["remark"] == "neat | short"


def test_a_comment_does_not_dispute_another_markers_points(run, out):
    run(a=PROOF)
    window = Window(out)
    Teacher(out).press("c", comment="Well seen")
    assert '--as "Aide", and press u' in window.enter({"a": {"unbiased_proof": "1"}}, "Aide")
    assert run()["a"]["status"] == "ok"
    assert run()["a"]["total"] == "1" and "Well seen" in feedback(out, run()["a"])


def test_an_old_window_undoes_nothing_and_disputes_a_later_mark(run, out):
    run(a={"honest_error": "honest_error = 'a'"}, b=PROOF)
    old, other = Window(out), Window(out)
    other.enter({"b": {"unbiased_proof": "2", "remark": "neat"}})
    run(a=CHOICE | RATE)
    assert "nothing new" in old.enter()
    Window(out).enter({"b": {"unbiased_proof": "0,5"}})
    assert "nothing new" in other.enter()  # it still shows the 2 that was typed in it
    rows = run()
    assert totals(rows) == {"a": "3", "b": "0.5"} and rows["b"]["remark"] == "neat"
    assert "disagrees with the 0.5" in old.enter({"b": {"unbiased_proof": "1"}}, author="Aide")
    assert statuses(run()["b"]) == ["disputed"]
    teacher = Teacher(out)
    assert re.search(r"The teacher [-\d :]+ Gave 0.5. k Aide [-\d :]+ Gave 1\.", teacher.sees())
    teacher.press("p", points="0.5")
    assert (run()["b"]["total"], run()["b"]["status"]) == ("0.5", "ok")


@pytest.mark.parametrize("second", [proof("Another proof."), {}])
@pytest.mark.parametrize("typed_late", [False, True])
def test_a_mark_is_asked_for_again_when_its_answer_changes(run, out, second, typed_late):
    run(a=CHOICE | PROOF)
    window = Window(out)
    if typed_late:
        run(a=CHOICE | second)
    window.enter({"a": {"unbiased_proof": "1,5"}})
    row = run(a=CHOICE | second)["a"]
    assert (row["unbiased_proof"], statuses(row)) == ("", ["changed"])
    assert "since it was given 1.5" in Teacher(out).sees()
    Window(out).enter({"a": {"unbiased_proof": "1,5"}})
    assert (run()["a"]["total"], run()["a"]["status"]) == ("2.5", "ok")


def test_a_mark_stays_when_another_answer_changes(run, out):
    run(a=PROOF)
    Window(out).enter({"a": {"unbiased_proof": "2"}})
    row = run(a=PROOF | RATE)["a"]
    assert (row["total"], row["status"]) == ("4", "ok")


def test_a_total_brought_up_to_date_by_hand_overrules_nothing(run, out):
    run(a=CHOICE | PROOF)
    Window(out).enter({"a": {"unbiased_proof": "2", "total": "3"}})
    assert run()["a"]["status"] == "ok"
    assert run(a=CHOICE | RATE | PROOF)["a"]["total"] == "5"


def test_ok_confirms_only_what_the_row_showed_and_says_so(run, out):
    run(a={}, b=PROOF, c={})
    window = Window(out)
    run(c=PROOF)
    said = window.enter(dict.fromkeys("abc", {"status": "ok"}))
    assert notes(out) == {"a": "", "b": "to_mark", "c": "to_mark"}
    assert [line[0] for line in said.splitlines() if "still not final" in line] == ["b", "c"]


def test_rows_and_columns_can_be_added_and_a_part_of_the_class_imported(run, out):
    run(a=CHOICE, b=CHOICE)
    shown = Window(out).enter({"a": {"Status": "- seen"}, "On paper": {"total": "5"}})
    assert "On paper: a new row, with a total of 5" in shown
    window = Window(out)
    window.rows = {"b": window.rows["b"]}
    window.enter({"b": {"error_rate": "1"}})
    rows = run()
    assert totals(rows) == {"a": "1", "b": "2", "On paper": "5"}
    assert rows["a"]["Status"] == "'- seen"
    Window(out).enter({"a": {"Status": ""}})
    Teacher(out).find("On paper").press("Delete")
    assert list(run()) == ["a", "b"] and "Status" not in run()["a"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"unbiased_proof": "3"}, "unbiased_proof of 'a' is '3'.*from 0 to 2"),
        ({"unbiased_proof": "good"}, "is 'good'"),
        ({"format_version": "4"}, "has format 4"),
        ({"revision": ""}, "the revision of 'a'"),
        ({"feedback": "Well done"}, "feedback of 'a' is 'Well done'.*column of your own"),
        ({"adjustments": "-2"}, "adjustments of 'a' is '-2'"),
        ({"status": "seen"}, "status of 'a' is 'seen'"),
        ({"status ": "seen"}, "two columns named 'status'"),
        ({"feedback ": "Well done"}, "two columns named 'feedback'"),
        ({"remark": "1", "remark ": "2"}, "two columns named 'remark'"),
        ({"": "stray"}, "column with no name"),
    ],
)
def test_a_faulty_spreadsheet_imports_nothing(quiz, tmp_path, out, typed, message):
    graded(hand_in(tmp_path / "in", {"a.pdf": "", "b.pdf": ""}), quiz, out)
    with pytest.raises(ValueError, match=message):
        Window(out).enter({"a": typed, "b": {"total": "1"}})
    assert not [*out.glob("marks*")]


def test_the_export_or_the_folder_of_another_release_is_refused(run, out, tmp_path):
    run(a=PROOF)
    release(str(QUIZ), tmp_path / "other")
    graded(tmp_path / "in", tmp_path / "other", tmp_path / "theirs")
    for source in (tmp_path / "theirs", tmp_path / "theirs" / "grades.csv"):
        with pytest.raises(ValueError, match="comes from another release"):
            imported(out, source)


def test_marks_survive_an_encoding_that_loses_letters_and_an_added_row_is_kept(quiz, tmp_path):
    names, out = ["Élève", "Łódź", "Zèle", "学生"], tmp_path / "out"
    folder = hand_in(tmp_path / "in", {f"{name}.ipynb": solved(quiz, PROOF) for name in names})
    graded(folder, quiz, out)
    window = Window(out)
    window.save(dict.fromkeys(names, {"unbiased_proof": "2"}))
    with window.path.open("a", encoding="cp1252") as file:
        file.write("On paper;5\n")
    imported(out, window.path)
    rows = graded(folder, quiz, out)
    assert totals(rows) == dict.fromkeys(names, "2") | {"On paper": "5"}
    assert list(rows)[:2] == ["Élève", "On paper"]


def test_a_round_trip_through_libreoffice_in_french(run, out, tmp_path):
    office = program("soffice")
    names = ["007", "Łódź é", "=1+1"]
    run(**dict.fromkeys(names, CHOICE | PROOF))
    before = Window(out)

    def convert(source, to, *options):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [office, profile, "--headless", *options, "--convert-to", to, source]
        french = os.environ | {"LANG": "fr_FR.UTF-8", "LC_ALL": "fr_FR.UTF-8"}
        subprocess.run(command, cwd=tmp_path, env=french, check=True, capture_output=True)

    # Opened with commas, as UTF-8, in French (1036); saved with semicolons, in Windows-1252.
    convert(out / "grades.csv", "xlsx", "--infilter=CSV:44,34,76,1,,1036")
    workbook = openpyxl.load_workbook(tmp_path / "grades.xlsx")
    headers, *lines = workbook.active.iter_rows()
    column = [cell.value for cell in headers].index("unbiased_proof")
    for line, mark in zip(lines, (1.5, 0.25, 2), strict=True):
        line[column].value = mark
    workbook.save(tmp_path / "grades.xlsx")
    convert("grades.xlsx", "csv:Text - txt - csv (StarCalc):59,34,1,1,,1036")
    saved = (tmp_path / "grades.csv").read_bytes()
    assert b";1,5;" in saved and b"\n7;" in saved and b"\xe9" in saved
    imported(out, tmp_path / "grades.csv")
    assert "nothing new" in imported(out, tmp_path / "grades.xlsx")
    rows = run()
    assert totals(rows) == dict(zip(before.rows, ("2.5", "1.25", "3"), strict=True))
    assert {row["status"] for row in rows.values()} == {"ok"}
