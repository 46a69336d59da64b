"""What is typed at the desk is kept, and what the desk shows is enough to mark by."""

import re

import pytest
from grading_kit import (
    CHOICE,
    PROOF,
    RATE,
    Teacher,
    Window,
    edited,
    feedback,
    proof,
    solved,
    uploaded,
)

from coursetools.grading.anonymity import with_names_hidden

FIRST, SECOND = "linearity of expectation.", "each loss has mean $R$."


def test_an_edit_of_the_rubric_leaves_another_desks_edit_alone(moodle_class, out):
    moodle_class({1: PROOF})
    first, second, third = (Teacher(out, name) for name in "ABC")
    first.edit(FIRST, "Linearity.")
    second.edit(SECOND, "The mean.")
    assert second.sees(".items") == "1 Linearity. 1 2 The mean. 1"
    third.edit(FIRST, "Sums.")
    assert "to 'Linearity.'. Nothing was saved" in third.sees("dialog[data-refused]")
    assert third.press("e").sees(".items") == "1 Sums. 1 2 The mean. 1"


def test_one_bad_number_discards_nothing(moodle_class, out):
    moodle_class({1: PROOF})
    teacher = Teacher(out).edit(FIRST, "Linearity.", **{"points:": "half", "text:": "Neat"})
    assert teacher.page.select_one("dialog[data-refused] [aria-invalid]")["value"] == "half"
    assert not list(out.glob("marks*"))
    teacher.press("e", **{"points:": "0.5"})
    assert re.fullmatch("1 Linearity. 1 2 each .* 3 Neat 0.5 The items.*", teacher.sees(".items"))


def test_the_marks_that_had_a_deleted_item_are_asked_for_again(moodle_class, out):
    moodle_class({1: proof("One."), 2: proof("Two.")})
    teacher = Teacher(out).find("zed1", 4).press("a").find("zed2", 4).press("2")
    assert "asked for again: 1" in teacher.edit(FIRST, "").sees("footer")
    assert uploaded(out) == {2: 1} and "linearity" not in teacher.sees(".items")
    assert "no longer in the rubric. ✓ each loss" in Teacher(out).sees()
    teacher.press("u")
    assert uploaded(out) == {1: 2, 2: 1}


@pytest.mark.parametrize("typed", ["12", "1,5", "-1"])
def test_a_bare_number_is_never_a_comment(moodle_class, out, typed):
    moodle_class({1: PROOF})
    assert "bare number" in Teacher(out).press("c", comment=typed).sees("dialog[data-refused]")
    assert not list(out.glob("marks*"))


def test_a_number_is_what_the_screen_showed_under_it(moodle_class, out):
    rows = moodle_class({1: PROOF})
    teacher = Teacher(out).press("c", comment="Neat").press("3")
    Teacher(out, "Aide").press("e", **{"points:": "-1", "text:": "Now the third"})
    teacher.press("c", comment="3").press("c", comment="1")
    assert uploaded(out) == {1: 1} and "Neat" in feedback(out, rows["Zed1 (1)"])


def test_skipped_decisions_come_again_only_after_the_rest(moodle_class, out):
    moodle_class({1: proof("One."), 2: proof("Two.")}, absent=[3, 4])
    teacher, met = Teacher(out), []
    for _ in range(5):
        met.append(teacher.page.article["data-card"])
        teacher.press("Enter")
    assert len(set(met[:4])) == 4 and met[4] == met[0]


def test_a_reopened_proof_shows_what_changed_and_the_old_mark(quiz, moodle_class, out):
    def lines(*written):
        return {"unbiased_proof": "unbiased_proof = '''{}'''".format("\n".join(written))}

    moodle_class({1: lines("First.", "Second.")})
    Teacher(out).press("1").press("c", comment="Say why")
    moodle_class({1: edited(solved(quiz, lines("First.", "Second.")), before=["# A note"])})
    assert uploaded(out) == {1: 1}
    moodle_class({1: lines("First.", "Changed.")})
    moodle_class({1: lines("First.", "Changed twice.")})
    banner = Teacher(out).sees(".doubt")
    assert banner.endswith(f"given 1. ✓ {FIRST} 💬 Say why First. - Second. + Changed twice.")


def test_a_mark_shows_who_gave_it_and_its_history(moodle_class, out):
    moodle_class({1: PROOF})
    Teacher(out, "Aide").press("a", "1", "u").press("c", comment="Neat")
    teacher = Teacher(out).find("zed1", 4).press("p", points="1.5")
    when = r" 20\d\d-\d\d-\d\d \d\d:\d\d"
    assert re.match(f"1.5 / 2 Marked by: The teacher{when}", teacher.sees("aside"))
    assert re.sub(when, "", teacher.sees(".history")) == (
        "History The teacher · Gave 1.5. Items: 1, 2. Aide · “Neat” "
        "Aide · Gave 1. Items: 2. (undone) Aide · Gave 2. Items: 1, 2."
    )


def test_names_are_hidden_until_they_are_asked_for(quiz, moodle_class, out):
    signed = edited(solved(quiz, PROOF), before=["**Nom :** Somebody Else"], kind="markdown")
    moodle_class({1: signed})
    teacher = Teacher(out)
    assert "Nom : [name hidden]" in teacher.sees() and "Somebody" not in str(teacher.page)
    assert "Zed1" not in teacher.press("v").sees()
    assert "Zed1" in teacher.find("zed1", 4).sees() and "Somebody Else" in teacher.sees()
    assert "Zed1" not in teacher.open("Proof").sees() + teacher.press("v").sees()


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("# NAME: whoever\nx = 1", "# NAME: …\nx = 1"),
        ("By MAX Étude, then.", "By …, then."),
        ("etude, max", "…"),
        ("Take the max of the max.", "Take the max of the max."),
        ("Student: étude (group 2)", "Student: …"),
        ("Student: t > 1.96", "Student: t > 1.96"),
        ("Le max. Étude du cas", "Le max. Étude du cas"),
        ("De La même façon", "De La même façon"),
        ("# tp1_wei_li", "# tp1_…"),
        ("the student bound", "the student bound"),
        ("Student: $t = 2$", "Student: $t = 2$"),
        ("Student: the t-test applies", "Student: the t-test applies"),
        ("Authors: Hoeffding (1963)", "Authors: Hoeffding (1963)"),
        ("Binôme : Student A et Student B", "Binôme : …"),
        ("la moyenne de la tour, par Max de la Tour", "la moyenne de la tour, par …"),
    ],
)
def test_a_name_is_hidden_but_no_word_of_a_proof(typed, shown):
    names = ["Max Étude", "Max de la Tour", "Wei Li", "bound@student.example"]
    assert with_names_hidden(typed, names, "…") == shown


def test_a_percentage_follows_later_marks(moodle_class, out):
    rows = moodle_class({1: RATE | CHOICE | PROOF}, late=[1])
    teacher = Teacher(out)
    assert "2 hours late" in teacher.sees() and rows["Zed1 (1)"]["handed_in_late"] == "2 hours late"
    assert "from 0 to 100" in teacher.press("l", points="130%").sees("footer")
    teacher.press("l", points="30 %").press("Enter", "a")
    assert uploaded(out) == {1: 3.5}
    assert "Handed in late, 30% off: −1.5" in feedback(out, rows["Zed1 (1)"])
    Window(out).enter({"Zed1 (1)": {"unbiased_proof": "1"}})
    assert uploaded(out) == {1: 2.8}
    Window(out).enter({"Zed1 (1)": {"unbiased_proof": "0", "total": "3,33"}})
    assert uploaded(out) == {1: 3.33}
    moodle_class({1: RATE | PROOF}, late=[1])
    teacher.find("zed1").press("x").press("l", points="50%")
    moodle_class({1: RATE | CHOICE | PROOF}, late=[1])
    assert uploaded(out) == {}
    teacher.find("zed1").press("k").find("zed1", 4).press("a")
    assert uploaded(out) == {1: 2.5}
    teacher.find("zed1").press("l", points="100%").press("p", points="1")
    assert uploaded(out) == {1: 1}
