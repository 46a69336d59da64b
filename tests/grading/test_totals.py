"""A total follows one formula, and every action changes the grade or says why it does not."""

import pytest
from grading_kit import CHOICE, PROOF, RATE, Teacher, Window, feedback, notes, uploaded
from hypothesis import given
from hypothesis import strategies as st

from coursetools.grading.mark.decisions.totals import Total

QUARTERS = st.integers(0, 100).map(lambda quarters: quarters / 4)


@given(QUARTERS, QUARTERS, st.none() | QUARTERS, QUARTERS)
def test_the_formula(answers, maximum, set_total, penalty):
    start = min(answers, maximum) if set_total is None else set_total
    expected = sorted([0, start - penalty, maximum])[1]
    assert Total(answers, maximum, set_total, penalty).points == expected


def test_a_penalty_never_makes_a_total_negative(moodle_class, out):
    rows = moodle_class({1: CHOICE}, late=[1])
    teacher = Teacher(out).press("l", points="3")
    assert uploaded(out) == {1: 0} and "Total: 1 → 0" in teacher.sees("footer")
    assert "stays between 0 and" in teacher.press("l", points="4").sees("footer")
    for shown in (teacher.sees("aside"), feedback(out, rows["Zed1 (1)"])):
        assert "Sum of the answers: 1" in shown and "Handed in late: −4" in shown


def test_under_a_set_total_a_penalty_counts_and_a_raised_answer_asks_again(moodle_class, out):
    moodle_class({1: CHOICE}, late=[1])
    teacher = Teacher(out).press("p", points="5").press("l", points="1")
    assert uploaded(out) == {1: 4}
    assert "You set it yourself" in teacher.find("zed1", 1).press("a").sees("footer")
    assert uploaded(out) == {} and notes(out) == {"Zed1 (1)": "changed_total"}
    teacher.find("zed1").press("k")
    assert uploaded(out) == {1: 4}
    teacher.press("x")
    assert uploaded(out) == {1: 3}


def test_a_set_total_is_asked_about_again_when_the_notebook_changes(moodle_class, out):
    moodle_class({1: CHOICE | PROOF})
    Window(out).enter({"Zed1 (1)": {"total": "2"}})
    assert uploaded(out) == {1: 2}
    assert moodle_class({1: RATE | CHOICE})["Zed1 (1)"]["total"] == "2" and uploaded(out) == {}
    Window(out).enter({"Zed1 (1)": {"status": "OK"}})
    assert uploaded(out) == {1: 2}
    Window(out).enter({"Zed1 (1)": {"total": ""}})
    assert uploaded(out) == {1: 3}


@pytest.mark.parametrize("where", ["desk", "spreadsheet"])
def test_typing_the_full_total_waives_a_penalty(moodle_class, out, where):
    moodle_class({1: RATE}, late=[1])
    teacher = Teacher(out).press("l", points="0.5")
    if where == "desk":
        teacher.press("p", points="2")
    else:
        Window(out).enter({"Zed1 (1)": {"total": "2"}})
    assert uploaded(out) == {1: 2}
    moodle_class({1: RATE | CHOICE}, late=[1])  # nothing overrules the answers
    assert uploaded(out) == {1: 3}


@pytest.mark.parametrize("untouched", [{}, {2: {}}])
def test_the_answers_count_when_an_absent_student_hands_in_late(moodle_class, out, untouched):
    moodle_class({1: RATE} | untouched, absent=[2])
    Teacher(out).press("0")
    moodle_class({2: RATE | CHOICE}, late=[2])
    teacher = Teacher(out)
    assert uploaded(out) == {1: 2} and "since you gave 0 without any" in teacher.sees()
    teacher.press("k")
    assert uploaded(out) == {1: 2, 2: 3}


def test_a_zero_holds_whatever_becomes_of_the_penalty_or_the_answers(moodle_class, out):
    wrong = {"honest_error": "honest_error = 'a'"}
    moodle_class({1: RATE, 2: wrong})
    Teacher(out).find("zed1").press("l", points="2").press("0", "l", points="0")
    Teacher(out).find("zed2").press("0")
    assert uploaded(out) == {1: 0, 2: 0}
    moodle_class({2: CHOICE})
    assert uploaded(out) == {1: 0}


def test_a_typed_total_does_not_cancel_a_penalty_by_the_way(moodle_class, out):
    moodle_class({1: RATE, 2: RATE | PROOF}, late=[1, 2])
    older = Window(out)
    Teacher(out).find("zed1").press("l", points="1").find("zed2").press("l", points="1")
    older.enter({"Zed1 (1)": {"total": "5"}})
    Window(out).enter({"Zed2 (2)": {"unbiased_proof": "2", "total": "4"}})
    assert uploaded(out) == {1: 4, 2: 3}


def test_full_marks_leave_out_an_item_for_part_marks(moodle_class, out):
    moodle_class({1: PROOF})
    Teacher(out).press("e", **{"points:": "0.5", "text:": "Right idea only"}).press("a", "2")
    assert uploaded(out) == {1: 1}


def test_a_tick_moves_a_mark_by_its_points(moodle_class, out):
    moodle_class({1: RATE})
    teacher = Teacher(out).find("zed1", 1)
    teacher.press("e", **{"points:": "-0,5", "text:": "Unreadable"})
    teacher.press("e", **{"points:": "0,5", "text:": "Elegant"})
    for key, total in [("1", 1.5), ("2", 2), ("1", 2), ("2", 2), ("p", 1), ("2", 1.5), ("2", 1)]:
        teacher.press(key, points="1")
        assert uploaded(out) == {1: total}
    assert "between 0 and its maximum" in teacher.press("x", "2").sees("footer")
