"""What a teacher stored with a released version still opens. Never write `stored/` again."""

import csv
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from grading_kit import (
    CHOICE,
    Teacher,
    Window,
    feedback,
    graded,
    hand_in,
    imported,
    notes,
    proof,
    read_csv,
    solved,
    statuses,
    totals,
    uploaded,
)

from coursetools.grading.release.publish import release

STORED = Path(__file__).parent / "stored"


@pytest.fixture(params=sorted(path.name for path in STORED.glob("[0-9]")))
def folder(request, tmp_path):
    return shutil.copytree(STORED / request.param, tmp_path / "stored")


def test_regrading_gives_the_same_marks_and_keeps_the_teachers(folder):
    (before,) = read_csv(folder / "results" / "grades.csv")
    after = graded(folder / "submissions", folder / "release", folder / "results")["007"]
    assert (after["total"], after["unbiased_proof"], after["status"]) == ("5.5", "1.5", "ok")
    differing = {name for name in before if before[name] != after[name]}
    assert differing <= {"format_version", "revision"}


def test_the_desk_opens_results_of_format_2_with_their_history(tmp_path):
    out = shutil.copytree(STORED / "2" / "results", tmp_path / "results")
    teacher = Teacher(out).open("Proof")
    assert teacher.sees(".score") == "1.5 / 2"
    assert "Say why the losses are i.i.d." in feedback(out, Window(out).rows["007"])
    assert teacher.press("u", "u").sees(".score") == "2 / 2"


def test_the_notebooks_own_checks_still_run(folder):
    namespace = {}
    for cell in json.loads((folder / "submissions" / "007.ipynb").read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), namespace)
    assert "examples pass" in namespace["sheet"].message("error_rate")


def test_a_late_student_can_still_be_added(folder):
    (folder / "class.csv").write_text("id\n007\n008\n", encoding="utf-8")
    source = folder / "release" / "teacher" / "source" / "quiz.py"
    release(str(source), folder / "release", folder / "class.csv")
    assert (folder / "release" / "students" / "008" / "quiz.ipynb").exists()


# What release 1.0.0 makes of stored/1-marked, where the mark of 14 is typed and not yet graded.
TOTALS_OF_1 = {
    "Élève B (12)": "3.5",
    "On paper": "5",
    "Student A (11)": "4.5",
    "Student D (14)": "2.25",
    "Student E (15)": "1",
    "Student F (16)": "0",
    "Student G (17)": "",
    "Student H (18)": "",
    "Łukasz C (13)": "6",
}


@pytest.fixture
def marked(tmp_path):
    folder = shutil.copytree(STORED / "1-marked", tmp_path / "stored")
    with zipfile.ZipFile(folder / "submissions.zip") as archive:
        archive.extractall(folder / "in")
    return folder


def regraded(folder):
    out = folder / "results"
    rows = graded(folder / "in", folder / "release", out, worksheet=folder / "worksheet.csv")
    return rows, {row["Identifier"][-2:]: row["Grade"] for row in read_csv(out / "upload.csv")}


@pytest.mark.parametrize("without_cache", [False, True])
def test_a_grade_book_of_format_1_keeps_every_total(marked, without_cache):
    old_window = (marked / "results" / "grades.csv").read_bytes()
    if without_cache:
        shutil.rmtree(marked / "results" / ".progress")
    for _ in range(2):
        rows, upload = regraded(marked)
        assert {student: row["total"] for student, row in rows.items()} == TOTALS_OF_1
        assert upload == {"11": "4.5", "12": "3.5", "13": "6", "14": "2.25", "16": "0"}
        assert rows["Student H (18)"]["unbiased_proof"] == "0.5"
        assert rows["Student A (11)"]["remark"] == "très bien"
        assert rows["Łukasz C (13)"]["revision (2)"] == "second"
        assert rows["Student A (11)"]["status"] == rows["Student D (14)"]["status"] == "ok"
        shutil.rmtree(marked / "results" / ".progress")
    Window(marked / "results").enter({"Student A (11)": {"unbiased_proof": "2"}})
    (marked / "results" / "grades.csv").write_bytes(old_window)
    with pytest.raises(ValueError, match="--import"):
        regraded(marked)
    (marked / "results" / "grades.csv").unlink()
    assert regraded(marked)[1]["11"] == "5"


def test_a_mark_of_format_1_does_not_pass_to_another_answer(marked):
    notebook = solved(marked / "release", CHOICE | proof("By symmetry."))
    folders = ("Student A_11_assignsubmission_file", "Student F_16_assignsubmission_file")
    hand_in(marked / "in", {f"{name}/quiz.ipynb": notebook for name in folders})
    rows, upload = regraded(marked)
    assert list(upload) == ["12", "13", "14"]
    assert all("changed" in statuses(rows[name]) for name in ("Student A (11)", "Student F (16)"))


def test_an_automatic_mark_of_format_1_that_would_fall_is_held(marked):
    notebook = solved(marked / "release", proof("Wrong."))
    hand_in(marked / "in", {"Student E_15_assignsubmission_file/quiz.ipynb": notebook})
    for _ in range(2):
        assert "held" in statuses(regraded(marked)[0]["Student E (15)"])


# What release 2.0.0 uploads from stored/2-marked, once it has read the typing on 11 and 14.
UPLOAD_OF_2 = {11: 8, 12: 5, 13: 5, 14: 7.5, 15: 0, 16: 2, 17: 0, 18: 3, 19: 4, 20: 6.5}
FOLLOWED_THROUGH = 16


@pytest.fixture
def class_of_2(tmp_path):
    return shutil.copytree(STORED / "2-marked", tmp_path / "stored")


def regraded_2(folder):
    zipped, worksheet = folder / "submissions.zip", folder / "worksheet.csv"
    return graded(zipped, folder / "release", folder / "results", worksheet=worksheet)


def test_the_desk_opens_a_class_of_format_2_with_every_decision(class_of_2):
    out = class_of_2 / "results"
    teacher = Teacher(out).press("n")
    rows = Window(out).rows
    assert not teacher.session.trouble and uploaded(out) == UPLOAD_OF_2
    assert {row["status"] for row in rows.values()} == {"ok"} and totals(rows)["On paper"] == "5"
    remarks = [rows[student]["remark"] for student in ("Student A (11)", "Student D (14)")]
    assert remarks == ["très bien", "unread"]
    pages = {student[8]: feedback(out, row) for student, row in rows.items() if "(" in student}
    assert "linearity of" in pages["A"] and "Say why the losses" in pages["A"]
    assert "each loss has mean" in pages["B"] and "late: −1" in pages["B"]
    assert "Right idea" in pages["H"]


def test_marks_of_format_2_survive_the_loss_of_its_answers(class_of_2):
    (class_of_2 / "results" / "answers.json").unlink()
    rows = regraded_2(class_of_2)
    found = {int(name[-3:-1]): 2 * float(row["total"]) for name, row in rows.items() if "(" in name}
    # A comment elsewhere was part of J's proof. Only the lost file could show that it is the same.
    assert rows["Student J (20)"]["status"] != "ok"
    assert found == UPLOAD_OF_2 | {FOLLOWED_THROUGH: 0, 20: 4}


def test_grading_a_class_of_format_2_again_holds_the_mark_that_would_fall(class_of_2):
    out = class_of_2 / "results"
    expected = {who: grade for who, grade in UPLOAD_OF_2.items() if who != FOLLOWED_THROUGH}
    for _ in range(2):
        rows = regraded_2(class_of_2)
        assert uploaded(out) == expected and statuses(rows["Student F (16)"]) == ["held"]
    Teacher(out).press("y")
    assert uploaded(out) == UPLOAD_OF_2


def test_a_grade_that_2_0_uploaded_is_ours_to_correct(class_of_2):
    worksheet = class_of_2 / "worksheet.csv"
    with_grades = worksheet.read_text("utf-8").replace("grading,,", "grading,9.00,")
    worksheet.write_text(with_grades, "utf-8")
    regraded_2(class_of_2)
    assert uploaded(class_of_2 / "results") == {11: 8, 12: 5, 15: 0, 19: 4}


def test_a_backup_of_format_2_and_a_window_of_format_2_still_count(class_of_2):
    out = class_of_2 / "results"
    backup = (out / "marks.jsonl").read_bytes()
    Teacher(out).find("Student J", 4).press("0")
    (out / "marks.jsonl").write_bytes(backup)
    imported(out, STORED / "2-marked" / "results" / "grades.csv")
    assert uploaded(out) == UPLOAD_OF_2


@pytest.mark.parametrize("way", ["joined", "imported"])
def test_two_journals_of_format_2_are_merged(class_of_2, tmp_path, way):
    """Both copies have counted their next comment 2."""
    out = class_of_2 / "results"
    copy = shutil.copytree(out, tmp_path / "copy")
    for folder, student in ((out, "B"), (copy, "J")):
        lines = map(json.loads, (folder / "marks.jsonl").read_bytes().splitlines()[1:])
        changes = [change for line in lines for change in line["set"]]
        key, mark = [c for c in changes if f"_{student}_" in str(c[0]) and "proof" in c[0][-1]][-1]
        commented = [[["comment", "unbiased_proof/2"], f"For {student}"]]
        commented.append([key, mark | {"comments": ["unbiased_proof/2"]}])
        with (folder / "marks.jsonl").open("a", encoding="utf-8") as file:
            print(json.dumps({"set": commented}), file=file)
    if way == "joined":
        with (out / "marks.jsonl").open("ab") as file:
            file.write((copy / "marks.jsonl").read_bytes())
        Teacher(out).press("n")
    else:
        imported(out, copy)
    rows = Window(out).rows
    assert uploaded(out) == UPLOAD_OF_2 and set(notes(out).values()) == {""}
    assert "For B" in feedback(out, rows["Student B (12)"])
    assert "For J" in feedback(out, rows["Student J (20)"])


def test_a_window_of_format_2_disputes_a_mark_given_since_the_upgrade(class_of_2, tmp_path):
    out, window = class_of_2 / "results", tmp_path / "old.csv"
    window.write_bytes((out / "grades.csv").read_bytes().replace(b";1.25;", b";0;"))
    Teacher(out).find("Student J", 4).press("p", points="2")
    imported(out, window)
    assert notes(out)["Student J (20)"] == "disputed"


def test_wrong_grades_that_2_0_gave_in_silence_are_asked_about(class_of_2):
    """A tick that replaced the grader's points, and an absence's 0 kept over a late notebook."""
    out = class_of_2 / "results"
    entries = json.loads((out / "answers.json").read_bytes())["entries"]
    found = {entry["result"]["label"]: entry for entry in entries}
    pages = {student: row["feedback"] for student, row in old_rows(out).items()}
    blank = {"points": 0.0, "ticks": [], "comments": [], "alone": False}
    judged = found["Student B (12)"]["result"]["answers"]["error_rate"]["fingerprint"]
    ticked = blank | {"judged": judged, "points": None, "ticks": ["+1"], "over": 2}
    total = ["mark", pages["Student J (20)"], "total"]
    changes = [
        [["mark", pages["Student B (12)"], "error_rate"], ticked],
        [total, blank | {"judged": ""}],
        [total, blank | {"judged": found["Student J (20)"]["fingerprint"]}],
    ]
    with (out / "marks.jsonl").open("a", encoding="utf-8") as file:
        file.writelines(json.dumps({"set": [change]}) + "\n" for change in changes)
    asked = {student: kinds for student, kinds in notes(out).items() if kinds}
    assert asked == {"Student B (12)": "changed_key", "Student J (20)": "changed_total"}


def old_rows(out):
    with (out / "grades.csv").open(encoding="cp1252", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file, delimiter=";")}
