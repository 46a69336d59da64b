"""Like answers are marked once, and their mark reaches those that arrive later."""

import re
import shutil

import pytest
from grading_kit import (
    Teacher,
    Window,
    edited,
    feedback,
    imported,
    proof,
    solved,
    uploaded,
)

from coursetools.grading.release.record import load_release

ACCURACY = {"error_rate": "def error_rate(y, p):\n    return np.mean(y == p)"}


def rate(body, name="error_rate"):
    return {"error_rate": f"def {name}(y, p):\n    {body}"}


NEAR_MISSES = {
    "printed, not returned": rate("print(np.mean(y != p))"),
    "another name": rate("return np.mean(y != p)", name="my_rate"),
    "is rounded": rate("return round(np.mean(y != p), 4)"),
    "is a percentage": rate("return 100 * np.mean(y != p)"),
    "in quotes": rate("return str(np.mean(y != p))"),
}


def test_each_kind_of_near_miss_is_one_card_and_one_key(moodle_class, out):
    kinds = list(NEAR_MISSES)
    work = {who: NEAR_MISSES[kinds[who % 5]] | proof("The same.") for who in range(15)}
    moodle_class({who: work[who] for who in range(10)})
    Teacher(out).open("Proof").press("0").press("c", comment="Not a proof")
    assert uploaded(out) == {who: 1 if who % 5 == 3 else 0 for who in range(10)}
    teacher, met = Teacher(out), []
    for _ in kinds:
        assert "2 answers have the same slip" in teacher.sees()
        met += [kind for kind in kinds if kind in teacher.sees(".doubt")]
        teacher.press("k" if met[-1] == "another name" else "y", "Enter")
    assert sorted(met) == sorted(kinds) and not teacher.is_asked
    rows = moodle_class(work)
    assert uploaded(out) == {who: 0 if who % 5 == 1 else 2 for who in range(15)}
    assert not Teacher(out).is_asked
    assert "Under another name" in feedback(out, rows["Zed11 (11)"])
    assert re.search("(?s)Printed, not.*by your teacher", feedback(out, rows["Zed10 (10)"]))


def test_a_value_in_quotes_is_offered(quiz, moodle_class, out):
    (count,) = load_release(quiz).paper("").draws["right_count"].key.expected
    moodle_class({1: {"right_count": f'right_count = "{count}"'}})
    Teacher(out).press("y")
    assert uploaded(out) == {1: 1}


def test_a_later_arrival_follows_its_group_until_it_is_marked_apart(moodle_class, out):
    moodle_class({1: ACCURACY, 2: ACCURACY})
    Teacher(out, "Aide").open("Error rate").press("p", points="1", reason="Half right")
    rows = moodle_class({3: ACCURACY, 4: ACCURACY, 5: ACCURACY})
    assert uploaded(out) == dict.fromkeys(range(1, 6), 1)
    assert "Half right" in feedback(out, rows["Zed3 (3)"])
    teacher = Teacher(out).find("zed3", 1)
    assert "Its group’s mark, by: Aide" in teacher.sees("aside")
    teacher.press("x")
    Window(out).enter({"Zed4 (4)": {"error_rate": ""}})
    assert uploaded(out) == {1: 1, 2: 1, 3: 0, 4: 0, 5: 1}
    teacher.open("Error rate").press("p", points="1.5")
    moodle_class({6: ACCURACY})
    assert uploaded(out) == {1: 1.5, 2: 1.5, 3: 0, 4: 0, 5: 1.5, 6: 1.5}
    teacher.find("zed3", 1).press("x")
    assert uploaded(out)[3] == 1.5
    teacher.open("Error rate").press("x")
    moodle_class({7: ACCURACY})
    assert set(uploaded(out).values()) == {0}


@pytest.mark.parametrize("alike", [0, 1])
def test_a_mark_meant_for_one_student_reaches_nobody_else(moodle_class, out, alike):
    moodle_class(dict.fromkeys(range(1 + alike), ACCURACY))
    (Teacher(out).find("zed0", 1) if alike else Teacher(out).open("Error rate")).press("a")
    moodle_class({5: ACCURACY})
    assert {who for who, points in uploaded(out).items() if points} == {0}
    assert (5 in uploaded(out)) == bool(alike)  # without `/`, the teacher is asked


@pytest.mark.parametrize(("title", "work"), [("Error rate", ACCURACY), ("Proof", proof("Short."))])
def test_the_mark_of_an_answer_that_was_alone_is_offered_to_its_fellows(
    moodle_class, out, title, work
):
    moodle_class({1: work})
    Teacher(out).open(title).press("p", points="0.5", reason="Too short").press("p", points="1")
    Teacher(out).find("zed1", 1 if work is ACCURACY else 4).press("c", comment="Get well soon")
    moodle_class({2: work})
    assert uploaded(out) == {1: 1}
    teacher = Teacher(out)
    assert teacher.sees(".sides").endswith("Gave 1. Comments on the page: “Too short”")
    teacher.press("k")
    page = feedback(out, moodle_class({3: work})["Zed3 (3)"])
    assert uploaded(out) == {1: 1, 2: 1, 3: 1}
    assert "Too short" in page and "Get well" not in page
    teacher.open(title).press("p", points="1.5")
    assert uploaded(out) == {1: 1.5, 2: 1.5, 3: 1.5}


def test_a_declined_offer_is_not_made_again(moodle_class, out):
    moodle_class({1: ACCURACY})
    Teacher(out).open("Error rate").press("a")
    moodle_class({2: ACCURACY})
    Teacher(out).press("x").press("p", points="1")
    moodle_class({3: ACCURACY})
    assert uploaded(out) == {1: 2, 2: 1, 3: 1}


def test_a_mark_that_two_markers_gave_to_one_answer_is_offered(moodle_class, out, tmp_path):
    moodle_class({1: ACCURACY})
    Teacher(shutil.copytree(out, tmp_path / "copy"), "Ana").open("Error rate").press("a")
    Teacher(out).open("Error rate").press("a")
    imported(out, tmp_path / "copy")
    moodle_class({2: ACCURACY})
    Teacher(out).press("k")
    assert uploaded(out) == {1: 2, 2: 2}


@pytest.mark.parametrize(("fellows", "final"), [([], {1: 1}), ([2], {1: 1, 2: 0, 3: 0})])
def test_the_mark_of_a_resubmission_is_offered_only_if_it_had_no_fellow(
    moodle_class, out, fellows, final
):
    moodle_class({1: rate("return 7")} | dict.fromkeys(fellows, ACCURACY))
    Teacher(out).find("zed1", 1).press("p", points="1")
    moodle_class({1: ACCURACY})
    Teacher(out).press("k")
    moodle_class({3: ACCURACY})
    assert uploaded(out) == final


@pytest.mark.parametrize(("present", "marks"), [("1", {1: 0, 2: 0}), ("0.5", {1: 1, 2: 0})])
def test_a_side_gives_the_points_that_it_shows(moodle_class, out, tmp_path, present, marks):
    moodle_class({1: ACCURACY, 2: ACCURACY})
    copy = shutil.copytree(out, tmp_path / "copy")
    Teacher(copy, "Ana").open("Error rate").press("p", points="1")
    Teacher(out).find("zed1", 1).press("a")
    imported(out, copy)
    teacher = Teacher(out)
    teacher.open_answer("Zed2 (2)", "error_rate")
    teacher.press("p", points=present)
    Teacher(out).press("j")
    assert uploaded(out) == {1: 1, 2: float(present)}
    teacher.open_answer("Zed2 (2)", "error_rate")
    teacher.press("0")
    assert uploaded(out) == marks


def test_a_side_keeps_its_points_when_its_group_keeps_only_its_ticks(moodle_class, out, tmp_path):
    moodle_class(dict.fromkeys([1, 2], proof("The same.")))
    copy = shutil.copytree(out, tmp_path / "copy")
    Teacher(copy, "Ana").press("1")
    Teacher(out).find("zed1", 4).press("a")
    imported(out, copy)
    teacher = Teacher(out)
    teacher.open_answer("Zed2 (2)", "unbiased_proof")
    teacher.press("p", points="1.5").press("2", "2")
    Teacher(out).press("j")
    assert uploaded(out) == {1: 1, 2: 1.5}


def test_a_proof_whose_note_is_gone_is_marked_with_its_like(quiz, moodle_class, out):
    same = proof("The same.")
    with_a_note = edited(solved(quiz, same), before=["The end."], kind="markdown")
    moodle_class({1: with_a_note, 2: with_a_note})
    Teacher(out).press("a")
    moodle_class({2: same, 3: same})
    teacher = Teacher(out)
    assert "Gave 2." in teacher.sees(".sides")
    teacher.press("p", points="1")
    assert uploaded(out) == {1: 2, 2: 1, 3: 1}


def test_a_groups_mark_comes_back_from_a_copy_that_never_saw_the_arrival(
    moodle_class, out, tmp_path
):
    moodle_class({1: ACCURACY, 2: ACCURACY})
    copies = [shutil.copytree(out, tmp_path / name) for name in "AB"]
    for copy, points in zip(copies, ["1", "0.5"], strict=True):
        Teacher(copy, copy.name).open("Error rate").press("p", points=points)
    moodle_class({3: ACCURACY})
    imported(out, copies[0])
    assert uploaded(out) == {1: 1, 2: 1, 3: 1}
    assert "Disagreements to settle at the desk: 1" in imported(out, copies[1])
    assert uploaded(out) == {}
    assert not Teacher(out).press("k").is_asked
    moodle_class({4: ACCURACY})
    assert uploaded(out) == dict.fromkeys([1, 2, 3, 4], 0.5)


@pytest.fixture
def disputed_group(moodle_class, out, tmp_path):
    """Ana gave 2 to two members. The teacher gave 1 to them and to a third, who came later."""
    moodle_class({1: ACCURACY, 2: ACCURACY})
    Teacher(shutil.copytree(out, tmp_path / "copy"), "Ana").open("Error rate").press("a")
    moodle_class({3: ACCURACY})
    Teacher(out).open("Error rate").press("p", points="1")
    imported(out, tmp_path / "copy")


@pytest.mark.usefixtures("disputed_group")
def test_a_late_member_waits_for_its_groups_disagreement(out):
    assert uploaded(out) == {}
    Teacher(out).press("j")
    assert uploaded(out) == {1: 2, 2: 2, 3: 2}


def test_a_comment_on_an_earlier_answer_keeps_nobody_out_of_a_group(moodle_class, out):
    moodle_class({1: ACCURACY, 2: ACCURACY})
    Teacher(out).open("Error rate").press("p", points="1")
    moodle_class({3: rate("return 7")})
    Teacher(out).find("zed3", 1).press("c", comment="Please hand in again")
    rows = moodle_class({3: ACCURACY})
    assert uploaded(out) == {1: 1, 2: 1, 3: 1}
    assert "Please" not in feedback(out, rows["Zed3 (3)"])


def test_a_group_that_passes_through_a_members_own_mark_leaves_it_alone(moodle_class, out):
    moodle_class(dict.fromkeys([1, 2, 3], proof("The same.")))
    Teacher(out).find("zed1", 4).press("1")
    Teacher(out).press("1", "2")
    assert uploaded(out) == {1: 1, 2: 2, 3: 2}


def test_a_member_that_hands_in_the_same_mistake_again_stays_in_its_group(moodle_class, out):
    moodle_class({1: ACCURACY, 2: ACCURACY})
    Teacher(out).open("Error rate").press("p", points="1")
    moodle_class({2: rate("return (y == p).mean()")})
    assert uploaded(out) == {1: 1, 2: 1}
    Teacher(out).open("Error rate").press("p", points="1.5")
    assert uploaded(out) == {1: 1.5, 2: 1.5}


def test_a_marked_proof_that_gains_a_note_stays_in_its_group(quiz, moodle_class, out):
    same = proof("The same.")
    moodle_class({1: same, 2: same})
    Teacher(out).press("p", points="1", reason="Half right")
    moodle_class({3: same})
    rows = moodle_class({3: edited(solved(quiz, same), before=["The end."], kind="markdown")})
    assert uploaded(out) == {1: 1, 2: 1, 3: 1} and "Half right" in feedback(out, rows["Zed3 (3)"])
    teacher = Teacher(out).open("Proof")
    assert "elsewhere in each submission differs" in teacher.sees(".group")
    teacher.press("p", points="1.5")
    assert uploaded(out) == {1: 1.5, 2: 1.5, 3: 1.5}


@pytest.mark.usefixtures("disputed_group")
def test_a_changed_answer_is_offered_the_mark_that_it_last_had(moodle_class, out):
    Teacher(out).press("j")
    moodle_class({3: rate("return 7")})
    assert "changed since it was given 2" in Teacher(out).sees()


def test_a_proof_that_gains_a_note_does_not_get_its_former_groups_mark(quiz, moodle_class, out):
    moodle_class(dict.fromkeys([1, 2, 3], proof("The same.")))
    moodle_class(
        {1: edited(solved(quiz, proof("The same.")), before=["The end."], kind="markdown")}
    )
    assert "2 answers are identical" in Teacher(out).press("1").sees()
    assert uploaded(out) == {2: 1, 3: 1}


def test_a_lone_near_miss_says_that_its_mark_reaches_later_ones(moodle_class, out):
    moodle_class({1: NEAR_MISSES["in quotes"]})
    teacher = Teacher(out)
    assert "arrives later" in teacher.sees(".group")
    teacher.press("s").press("c", comment="For you alone")
    assert "alone" not in feedback(out, moodle_class({2: NEAR_MISSES["in quotes"]})["Zed2 (2)"])


def test_a_resubmission_that_keeps_its_mark_keeps_its_groups_comment(moodle_class, out):
    moodle_class(dict.fromkeys([1, 2], proof("The same.")))
    Teacher(out).press("p", points="1", reason="Half right")
    rows = moodle_class({2: proof("The same, tidied.")})
    Teacher(out).press("k")
    assert uploaded(out) == {1: 1, 2: 1} and "Half right" in feedback(out, rows["Zed2 (2)"])


def test_identical_proofs_are_shown_together_whoever_signed_them(quiz, moodle_class, out):
    def notebook(words, note):
        return edited(solved(quiz, proof(words)), before=[note], kind="markdown")

    same = {who: notebook("By linearity.", f"**Name:** Student {who}") for who in (1, 2)}
    moodle_class(same | {3: notebook("By linearity.", "It goes on here."), 4: proof("Other.")})
    teacher = Teacher(out)
    assert "2 answers are identical" in teacher.sees()
    teacher.press("a")
    moodle_class({5: proof("By linearity."), 6: proof("By linearity!")})
    assert uploaded(out) == {1: 2, 2: 2, 5: 2}
