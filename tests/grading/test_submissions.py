"""Who handed in which files, and on whose numbers they are graded."""

import zipfile

import pytest
from grading_kit import (
    QUIZ,
    RATE,
    graded,
    hand_in,
    notes,
    solved,
)

from coursetools.grading import downloads
from coursetools.grading.downloads import open_download
from coursetools.grading.mark.owners.submissions import find_submissions
from coursetools.grading.release.handout import handout
from coursetools.grading.release.publish import release
from coursetools.grading.release.record import load_release


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["a.b.ipynb", "a.b.pdf", "c.ipynb", ".ipynb_checkpoints/c.ipynb"], {"a.b": 2, "c": 1}),
        (["शर्माराम_1_2_q.ipynb", "สมศักดิ์_3_4_q.ipynb"], {"शर्माराम (1)": 1, "สมศักดิ์ (3)": 1}),
        (
            [". A_1_assignsubmission_file/q.ipynb", "._B_2_assignsubmission_file_q.ipynb"],
            {". A (1)": 1},
        ),
        (["a.ipynb", "a/quiz.ipynb"], {"a": 1, "a (2)": 1}),
        (["a/1.ipynb", "a/2.ipynb"], {"a": 2}),
        (["all/a/1.ipynb", "all/b/1.ipynb"], {"a": 1, "b": 1}),
        (
            ["all/a_1_2_q.ipynb", "all/b_LATE_3_text.html", "all/c_4_5_q.ipynb"],
            {"a (1)": 1, "b (3)": 1, "c (4)": 1},
        ),
        (["a_1_2_lab_3_4_final.ipynb", "LATE_anon_x1Y_7_q.ipynb"], {"a (1)": 1, "anon_x1Y": 1}),
        (
            ["A_1_assignsubmission_file/q.ipynb", "A_1_assignsubmission_onlinetext/t.html"],
            {"A (1)": 2},
        ),
    ],
)
def test_files_are_given_to_their_students(tmp_path, files, expected):
    with open_download(hand_in(tmp_path, dict.fromkeys(files, ""))) as listed:
        found = find_submissions(listed, tmp_path, {})
    assert {one.label: len(one.files) for one in found} == expected


def test_a_link_is_not_followed_and_an_empty_folder_is_a_student(quiz, tmp_path):
    (tmp_path / "in" / "b").mkdir(parents=True)
    (tmp_path / "in" / "a.ipynb").symlink_to(quiz / "teacher" / "solution.ipynb")
    rows = graded(tmp_path / "in", quiz, tmp_path / "out")
    assert [row["status"].partition(":")[0] for row in rows.values()] == ["unreadable", "missing"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        *((name, "leads out") for name in ("../a", "a/../../b", "/a", "C:\\a", "..\\a")),
        ("large.ipynb", "the limit is"),
    ],
)
def test_a_zip_that_is_too_large_or_leaves_its_folder_is_refused(
    tmp_path, monkeypatch, name, message
):
    monkeypatch.setattr(downloads, "MAX_TOTAL", 10)
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.writestr(name, name)
    with pytest.raises(ValueError, match=message), open_download(tmp_path / "in.zip"):
        pass


def test_each_student_is_graded_on_their_own_numbers(quiz, tmp_path):
    roster = "id,name\n" + "".join(f"00{n},Student {'ABCDEFG'[n]}\n" for n in range(7))
    release(str(QUIZ), tmp_path, hand_in(tmp_path, {"r.csv": roster}) / "r.csv")
    frozen = load_release(tmp_path)

    def answered(student):
        m, rate = frozen.paper(student).draws["right_count"].cases[0]
        return handout(
            frozen,
            student,
            {"right_count": f"right_count = {m} * (100 - {round(100 * rate)}) // 100"},
        )

    def unstamped(student):
        return answered(student).replace(frozen.stamp(student), "")

    def expected(student):
        return frozen.paper(student).draws["right_count"].key.expected

    notebooks = {
        "000/quiz.ipynb": answered("000"),
        "Student B_51_assignsubmission_file/quiz.ipynb": answered("000"),
        "Participant_52_assignsubmission_file/quiz.ipynb": answered("002"),
        "Participant_53_assignsubmission_file/quiz.ipynb": answered("003"),
        "Participant_54_assignsubmission_file/quiz.ipynb": answered("003"),
        "E Student/quiz.ipynb": unstamped("004"),
        "nobody/quiz.ipynb": unstamped("005"),
        "last year/quiz.ipynb": solved(quiz, {}),
    }
    rows = graded(hand_in(tmp_path / "in", notebooks), tmp_path, tmp_path / "out")
    noted = notes(tmp_path / "out")
    assert {
        label: (row["roster_id"], row["right_count"], noted[label].partition(" ")[0])
        for label, row in rows.items()
    } == {
        "000": ("000", "1", ""),
        "Student B (51)": ("001", str(int(expected("000") == expected("001"))), "other_copy"),
        "Participant (52)": ("002", "1", ""),
        "Participant (53)": ("003", "1", "same_copy"),
        "Participant (54)": ("003", "1", "same_copy"),
        "E Student": ("004", "1", ""),
        "nobody": ("", "", "unknown_copy"),
        "last year": ("", "", "other_release"),
        "Student F (005)": ("005", "", "missing"),
        "Student G (006)": ("006", "", "missing"),
    }


def test_a_copy_names_its_student_and_the_common_sheet_is_pointed_out(quiz, tmp_path):
    source, roster = str(QUIZ), hand_in(tmp_path, {"r.csv": "id,name\n7,=*A*\n8,B\n"})
    release(source, tmp_path)
    assert "do not hand it out" in release(source, tmp_path, roster / "r.csv")
    own = (tmp_path / "students" / "7" / "quiz.ipynb").read_text("utf-8")
    assert '"    =*A* (7)"' in own
    folder = hand_in(
        tmp_path / "in", {"7.ipynb": solved(tmp_path, RATE, "7"), "B.ipynb": solved(tmp_path, RATE)}
    )
    rows = graded(folder, tmp_path, tmp_path / "out")
    assert [(rows[row]["roster_id"], found) for row, found in notes(tmp_path / "out").items()] == [
        ("7", ""),
        ("8", "common_copy"),
    ]
