"""A corrected key leaves a group alone or, if its diagnosis changes, asks about its mark."""

import shutil
from pathlib import Path

import pytest
from grading_kit import (
    NEW_DIAGNOSIS,
    OTHER_QUESTION,
    QUIZ,
    RATE,
    SWAP,
    Teacher,
    Window,
    feedback,
    graded,
    hand_in,
    imported,
    replaced,
    solved,
)

from coursetools.grading.release.publish import release

ACCURACY = {"error_rate": "def error_rate(y, p): return np.mean(y == p)"}
ROUNDED = {"error_rate": "def error_rate(y, p): return round(np.mean(y != p), 4)"}
RETYPED = {"error_rate": "def error_rate(y, p): return (y == p).mean()"}

SAME_DIAGNOSIS = [("    points=2,\n", "    points=2, tolerance=1e-5,\n")]
NEWER_DIAGNOSIS = [("You counted the right ones.", "Count the wrong ones.")]


class Course:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"
        self.source = Path(shutil.copy(QUIZ, folder))
        release(self.source, folder / "release", lang="en")

    def grade(self, **work):
        notebooks = {f"{who}.ipynb": solved(self.folder / "release", work[who]) for who in work}
        graded(hand_in(self.folder / "in", notebooks), self.folder / "release", self.out)

    def correct(self, replacements, **work):
        self.source.write_text(replaced(self.source.read_text("utf-8"), replacements), "utf-8")
        release(self.source, self.folder / "release", update=True)
        self.grade(**work)

    def card(self, student, folder=None):
        teacher = Teacher(folder or self.out, "Ana" if folder else "")
        teacher.open_answer(student, "error_rate")
        return teacher

    def copy(self):
        return shutil.copytree(self.out, self.folder / "copy")

    @property
    def marks(self):
        """Those of the question, in the order of the students. "?" for one that waits."""
        rows = Window(self.out).rows.values()
        return " ".join(row["error_rate"] if row["status"] == "ok" else "?" for row in rows)

    def who_reads(self, words):
        rows = Window(self.out).rows
        return "".join(who for who, row in rows.items() if words in feedback(self.out, row))


@pytest.fixture
def course(tmp_path):
    """Students a and b gave the accuracy."""
    course = Course(tmp_path)
    course.grade(a=ACCURACY, b=ACCURACY)
    return course


@pytest.mark.parametrize("correction", [OTHER_QUESTION, SAME_DIAGNOSIS])
def test_a_group_whose_diagnosis_stays_goes_on(course, correction):
    course.card("a").press("p", points="1", reason="Half right")
    course.grade(c=ACCURACY)
    course.correct(correction, d=ACCURACY)
    assert (course.marks, course.who_reads("Half right")) == ("1 1 1 1", "abcd")
    assert not Teacher(course.out).is_asked


@pytest.mark.parametrize("correction", [[], OTHER_QUESTION, SAME_DIAGNOSIS])
def test_the_mark_of_a_group_with_no_member_left_is_not_lost(course, correction):
    course.card("a").press("p", points="1", reason="Half right")
    course.grade(a=RATE, b=RATE)
    course.correct(correction)
    course.grade(c=ACCURACY)
    if correction:
        assert course.marks == "? ? ?"
        course.card("c").press("k")
    assert (course.marks, course.who_reads("Half right")) == ("? ? 1", "c")


def test_a_newcomer_has_no_comment_that_only_some_of_its_fellows_have(course):
    course.grade(d={"error_rate": "def error_rate(y, p): print(np.mean(y != p))"}, e={})
    course.card("d").press("c", comment="Return it")
    course.correct(SWAP, f={})
    assert len(course.card("e").open_answer("e", "error_rate")) == 3
    assert course.who_reads("Return it") == "d"


def test_a_member_that_retypes_its_fault_during_a_correction_is_asked_about(course):
    course.card("a").press("p", points="1")
    course.grade(c=ACCURACY)
    course.correct(SAME_DIAGNOSIS, a=RATE, b=RATE, c=RETYPED)
    course.card("c").press("k")
    assert course.marks == "? ? 1"


def test_an_answer_that_has_changed_shows_nothing_of_a_diagnosis(course):
    course.grade(c=RATE)
    course.card("a").press("a")
    course.correct(SWAP, a=RATE)
    assert course.marks == "? 2 ?"


def test_a_new_diagnosis_is_one_question_for_old_and_new_members(course):
    course.card("a").press("p", points="1", reason="Half right")
    course.grade(c=ACCURACY)
    course.correct(NEW_DIAGNOSIS, d=ACCURACY)
    assert course.marks == "? ? ? ?"
    teacher = Teacher(course.out)
    assert "Gave 1. Comments on the page: “Half right”" in teacher.sees(".sides")
    assert not teacher.press("k").is_asked
    course.grade(e=ACCURACY)
    assert (course.marks, course.who_reads("Half right")) == ("1 1 1 1 1", "abcde")
    teacher.press("u")
    assert course.marks == "? ? ? ? ?"
    teacher.press("x")
    assert course.marks == "0 0 0 0 0"
    course.correct(NEWER_DIAGNOSIS)
    assert course.marks == "0 0 0 0 0"


@pytest.mark.parametrize("shown", "abc")
def test_an_offer_says_which_comments_only_some_members_will_read(course, shown):
    course.card("a").press("p", points="1", reason="Half right").press("c", comment="See lesson 1")
    Teacher(course.out).find("a", 1).press("1").press("c", comment="Come and see me")
    course.correct(NEW_DIAGNOSIS, c=ACCURACY)
    teacher = course.card(shown)
    listed = "“See lesson 1” “Half right” (2 of 3 answers) “Come and see me” (1 of 3 answers)"
    assert teacher.sees(".sides").endswith(listed)
    teacher.press("k")
    readers = map(course.who_reads, ["See lesson 1", "Half right", "Come and see me"])
    assert list(readers) == ["abc", "bc", "a"]


def test_an_answer_with_two_comments_worded_alike_counts_once(course):
    course.card("a").press("p", points="1", reason="Half right")
    Teacher(course.out).find("a", 1).press("1")
    Teacher(course.out).find("b", 1).press("c", comment="See me").edit("See me", "Half right")
    course.correct(NEW_DIAGNOSIS, c=ACCURACY)
    assert course.card("a").sees(".sides").endswith("“Half right” (2 of 3 answers)")


def test_only_the_latest_mark_is_offered_after_two_corrections(course):
    course.card("a").press("p", points="1")
    course.correct(NEW_DIAGNOSIS)
    course.card("a").press("p", points="1.5")
    course.correct(NEWER_DIAGNOSIS)
    teacher = Teacher(course.out)
    assert "Gave 1.5." in teacher.sees(".sides") and not teacher.has_key("j")


def test_a_late_member_is_asked_about_even_if_the_others_have_left(course):
    course.card("a").press("p", points="1")
    course.grade(c=ACCURACY)
    course.correct(NEW_DIAGNOSIS, a=RATE, b=RATE)
    course.correct(NEWER_DIAGNOSIS)
    course.card("c").press("k")
    assert course.marks == "? ? 1"


def test_a_comment_with_no_points_stays_and_holds_nothing_back(course):
    course.card("a").press("c", comment="See lesson 1")
    course.grade(c=ACCURACY)
    course.correct(NEW_DIAGNOSIS, d=ACCURACY)
    assert (course.marks, course.who_reads("See lesson 1")) == ("0 0 0 0", "abcd")


def test_later_arrivals_have_the_groups_comment_whichever_mark_is_given(course):
    course.card("a").press("p", points="1", reason="Half right")
    Teacher(course.out).find("a", 1).press("1")
    course.correct(NEW_DIAGNOSIS)
    course.card("a").press("p", points="1.5")
    course.grade(c=ACCURACY)
    assert (course.marks, course.who_reads("Half right")) == ("1.5 1.5 1.5", "bc")


@pytest.mark.parametrize(("key", "readers"), [("k", "abc"), ("x", ""), ("a", "")])
@pytest.mark.parametrize("is_marked", [False, True])
def test_a_comment_on_a_fault_that_is_none_is_read_only_if_kept(course, is_marked, key, readers):
    course.card("a").press("c", comment="Count the errors")
    if is_marked:
        course.card("a").press("p", points="1")
    course.grade(c=ACCURACY)
    course.correct(SWAP)
    assert course.marks == ("? ? ?" if is_marked else "2 2 2")
    assert course.who_reads("Count the errors") == ""
    teacher = Teacher(course.out)
    assert "Count the errors" in teacher.sees() and not teacher.press(key).is_asked
    course.grade()
    assert course.who_reads("Count the errors") == readers
    assert course.marks == ("1 1 1" if is_marked and key == "k" else "2 2 2")


def test_a_comment_that_is_taken_off_does_not_come_back_with_the_mark(course):
    course.card("a").press("p", points="1", reason="Half right")
    course.correct(NEW_DIAGNOSIS)
    course.card("a").press("1", "k")
    course.grade(c=ACCURACY)
    assert (course.marks, course.who_reads("Half right")) == ("1 1 1", "")


def test_a_near_miss_of_a_wrong_key_does_not_keep_its_credit_unasked(course):
    course.grade(c=ROUNDED)
    course.card("c").press("y")
    course.correct(SWAP)
    assert course.marks == "2 2 ?"


def test_full_marks_that_only_agreed_with_a_wrong_key_are_asked_about(course):
    course.card("a").press("p", points="1")
    course.correct(SWAP)
    teacher = Teacher(course.out)
    assert "2 answers are now right" in teacher.sees() and "grader's 2" in teacher.sees("aside")
    teacher.press("a")
    course.correct(SWAP)
    assert course.marks == "? ?"


def test_a_personal_mark_is_offered_to_nobody(course):
    course.card("a").press("p", points="1")
    course.correct(NEW_DIAGNOSIS)
    Teacher(course.out).find("a", 1).press("a")
    course.grade(c=ACCURACY)
    Teacher(course.out).press("k")
    assert course.marks == "2 1 1"


def test_a_mark_that_lost_a_disagreement_does_not_come_back(course):
    copy = course.copy()
    course.grade(c=ACCURACY)
    course.card("a", copy).press("p", points="1")
    course.card("a").press("p", points="0.5")
    imported(course.out, copy)
    Teacher(course.out).press("j")
    course.correct(NEW_DIAGNOSIS)
    Teacher(course.out).press("k")
    assert course.marks == "1 1 1"


@pytest.mark.parametrize(("key", "marks"), [("j", "1 1 1"), ("k", "0.5 0.5 0.5")])
def test_marks_on_either_side_of_a_correction_are_settled_for_all(course, key, marks):
    copy = course.copy()
    course.card("a", copy).press("p", points="1")
    course.correct(NEW_DIAGNOSIS, c=ACCURACY)
    course.card("a").press("p", points="0.5")
    assert "will ask whether it still counts" in imported(course.out, copy)
    assert course.marks == "? ? ?"
    Teacher(course.out).press(key)
    assert course.marks == marks


@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_a_mark_does_not_pass_to_those_whom_a_corrected_key_makes_wrong(course, is_withdrawn):
    course.grade(c=RATE, d=RATE)
    copy = course.copy()  # it comes back only after the correction
    course.card("a", copy).press("a").press("c", comment="The key is wrong")
    if is_withdrawn:
        (course.folder / "in" / "b.ipynb").unlink()
    course.correct(SWAP)
    imported(course.out, copy)
    assert course.marks == ("2 ? 0 0" if is_withdrawn else "2 2 0 0")
    course.card("a").press("k")
    assert course.who_reads("key is wrong") == "ab"


def test_a_notebook_that_missed_a_correction_does_not_bring_back_its_group(course):
    course.grade(c=RATE, d=RATE, e=ACCURACY)
    course.card("a").press("a")
    (course.folder / "in" / "e.ipynb").unlink()
    course.correct(SWAP)
    course.grade(e=ACCURACY)
    assert course.marks == "2 2 0 0 2"
