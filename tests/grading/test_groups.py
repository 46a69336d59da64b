"""Like answers are marked once, and their mark reaches those that arrive later."""

import re
import shutil
from pathlib import Path

import pytest
from grading_kit import (
    QUIZ,
    RATE,
    Teacher,
    Window,
    edited,
    feedback,
    graded,
    hand_in,
    imported,
    proof,
    solved,
    totals,
    uploaded,
)
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from sheet_kit import changed

from coursetools.grading.opening import open_book
from coursetools.grading.release.publish import release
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


def test_a_late_member_waits_for_its_groups_disagreement(moodle_class, out, tmp_path):
    moodle_class({1: ACCURACY, 2: ACCURACY})
    Teacher(shutil.copytree(out, tmp_path / "copy"), "Ana").open("Error rate").press("a")
    moodle_class({3: ACCURACY})
    Teacher(out).open("Error rate").press("p", points="1")
    imported(out, tmp_path / "copy")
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


@pytest.fixture(scope="module")
def arrivals(quiz, tmp_path_factory):
    """The results of a class of like answers: with two students, three, then four."""
    folder, steps = tmp_path_factory.mktemp("arrivals"), []
    for count in (2, 3, 4):
        hand_in(folder / "in", {f"zed{who}.ipynb": solved(quiz, ACCURACY) for who in range(count)})
        graded(folder / "in", quiz, folder / "out")
        steps.append((folder / "out" / "answers.json").read_bytes())
    return steps


@settings(max_examples=15, phases=[Phase.generate])
@given(st.randoms(use_true_random=True))
def test_like_answers_end_with_one_mark_whoever_comments_and_whenever_they_come(
    arrivals, tmp_path_factory, rng
):
    folders = {name: tmp_path_factory.mktemp(name) for name in ("Ana", "Ben")}
    for folder in folders.values():
        (folder / "answers.json").write_bytes(arrivals[0])
    desks = {name: Teacher(folders[name], name, catches_up=False) for name in folders}
    has_arrived = dict.fromkeys(folders, 0)

    def send(source, target):
        for path in folders[source].glob(f"marks-{source}*"):
            shutil.copy(path, folders[target])

    for step in range(20):
        name, other = rng.sample(list(desks), 2)
        match rng.choice(["mark", "mark", "clear", "comment", "personal", "arrival", "sync"]):
            case "mark":
                desks[name].open("Error rate").press("p", points=str(step % 3 / 2))
            case "clear" if desks[name].open("Error rate").page.select('[data-key="x"]'):
                desks[name].press("x")
            case "comment":
                desks[name].open("Error rate").press("c", comment=f"For all, {step}")
            case "personal":
                desks[name].find(f"zed{step % 2}", 1).press("c", comment=f"For one, {step}")
            case "arrival":
                has_arrived[name] = min(has_arrived[name] + 1, 2)
                (folders[name] / "answers.json").write_bytes(arrivals[has_arrived[name]])
            case "sync":
                send(name, other)
    send("Ben", "Ana")
    (folders["Ana"] / "answers.json").write_bytes(arrivals[-1])
    scores = [row.scores["error_rate"] for row in open_book(folders["Ana"]).rows()]
    assert len(scores) == 4 and len({score.points for score in scores}) == 1
    assert not any("For one" in words for words in scores[3].comments.values())


def test_after_a_corrected_key_the_teacher_is_asked_about_later_arrivals(tmp_path, out):
    source, folder = shutil.copy(QUIZ, tmp_path), tmp_path / "release"
    release(source, folder, lang="en")

    def run(*students):
        hand_in(tmp_path / "in", {f"{name}.ipynb": solved(folder, ACCURACY) for name in students})
        return totals(graded(tmp_path / "in", folder, out))

    run("a", "b")
    Teacher(out).open("Error rate").press("p", points="1")
    run("c")
    changed(tmp_path / "quiz.py", "This is the accuracy.", "You counted the right ones.")
    release(source, folder, update=True)
    run("d")
    teacher = Teacher(out)
    assert "Like answers were given 1" in teacher.sees()
    statuses = [Window(out).rows[name]["status"].partition(":")[0] for name in "abcd"]
    assert statuses == ["ok", "ok", "changed", "changed"]
    teacher.press("k")
    assert run("e") == dict.fromkeys("abcde", "1")
    teacher.press("u", "u")
    assert run() == dict.fromkeys("abcde", "0")


@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_a_groups_mark_does_not_pass_to_those_whom_a_corrected_key_makes_wrong(
    tmp_path, out, is_withdrawn
):
    source, folder = shutil.copy(QUIZ, tmp_path), tmp_path / "release"
    release(source, folder, lang="en")
    work = {"a": ACCURACY, "b": ACCURACY, "c": RATE, "d": RATE}
    hand_in(tmp_path / "in", {f"{name}.ipynb": solved(folder, work[name]) for name in work})
    graded(tmp_path / "in", folder, out)
    copy = shutil.copytree(out, tmp_path / "copy")  # it comes back only after the correction
    Teacher(copy, "Ana").open("Error rate").press("a").press("c", comment="The key is wrong")
    if is_withdrawn:
        (tmp_path / "in" / "b.ipynb").unlink()
    wording = QUIZ.read_text("utf-8").replace("y != p", "y <> p").replace("y == p", "y != p")
    Path(source).write_text(wording.replace("y <> p", "y == p"), "utf-8")
    release(source, folder, update=True)
    graded(tmp_path / "in", folder, out)
    imported(out, copy)
    rows = Window(out).rows
    assert [totals(rows)[name] for name in "acd"] == ["2", "0", "0"]
    assert [name for name in "acd" if "key is wrong" in feedback(out, rows[name])] == ["a"]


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
