"""`release --update`, on the sheet of docs/sheets.md and on stored releases."""

import re
import shutil
from pathlib import Path

import pytest
from grading_kit import graded, hand_in, write_quiz
from hypothesis import given, settings
from hypothesis import strategies as st
from sheet_kit import changed, contents, with_data, with_tasks

from coursekit.common.outline import SHEETS
from coursekit.grading import storage
from coursetools.grading.release.handout import handout
from coursetools.grading.release.publish import release
from coursetools.grading.release.record import COMMON, load_release

STORED = Path(__file__).parent / "stored"
RIGHT, WRONG = "return round(m * (1 - rate))", "return round(m * (2 - rate))"


@pytest.fixture
def quiz(tmp_path):
    """A source, and its release to two students."""
    source = write_quiz(hand_in(tmp_path, {"class.csv": "id\n007\n008\n"}))
    release(str(source), tmp_path / "out", tmp_path / "class.csv")
    return source, tmp_path / "out"


def drawn(record):
    papers = {student: record.paper(student) for student in record.copies}
    cases = [
        [(draw.cases, draw.givens) for draw in paper.draws.values()] for paper in papers.values()
    ]
    rest = [(record.stamp(who), paper.tasks, paper.options) for who, paper in papers.items()]
    return storage.dumps([record.secret, cases, rest])


def test_a_wrong_key_is_mended_for_the_notebooks_that_are_already_out(tmp_path):
    source = changed(write_quiz(hand_in(tmp_path, {"class.csv": "id\n007\n008\n"})), RIGHT, WRONG)
    out = tmp_path / "out"
    release(str(source), out, tmp_path / "class.csv")
    before = load_release(out)
    m, rate = before.paper("007").draws["right_count"].cases[0]
    work = handout(before, "007", {"right_count": f"right_count = {m - round(m * rate)}"})
    submissions = hand_in(tmp_path / "in", {"007.ipynb": work})
    assert graded(submissions, out, tmp_path / "results")["007"]["right_count"] == "0"

    changed(source, WRONG, RIGHT)
    changed(source, "Show that the test error", "Prove that the test error")
    changed(source, '# %% tags=["given"]', '# %% tags=["key"]\nshifting = 1\n\n# %% tags=["given"]')
    (out / "students" / "008" / "quiz.ipynb").write_text("mine", "utf-8")
    report = release(str(source), out, update=True)
    assert "Updated: right_count, unbiased_proof." in report
    assert "students/008/quiz.ipynb" in report
    assert (out / "students" / "008" / "quiz.ipynb").read_text("utf-8") == "mine"
    assert "Prove that" in (out / "students" / "007" / "quiz.ipynb").read_text("utf-8")
    after = load_release(out)
    assert (drawn(after), after.revision) == (drawn(before), 1)
    row = graded(submissions, out, tmp_path / "results")["007"]
    # The old wording is not taken for a written answer.
    assert (row["right_count"], row["unbiased_proof"], row["status"]) == ("1", "0", "ok")

    files = contents(out)
    assert "No key, rubric or statement has changed" in release(str(source), out, update=True)
    assert contents(out) == files
    release(str(source), out, hand_in(tmp_path, {"late.csv": "id\n009\n"}) / "late.csv")
    late = load_release(out).paper("009").draws["right_count"]
    assert late.key.expected == [round(late.givens["m"] * (1 - late.givens["rate"]))]


def test_a_dropped_question_two_right_options_and_a_wider_tolerance(quiz, tmp_path):
    source, out = quiz
    answers = {
        "error_rate": "def error_rate(y, p):\n    return round(np.mean(y != p), 4)",
        "honest_error": 'honest_error = "a"',
        "right_count": load_release(out).paper("007").solutions["right_count"],
    }
    submissions = hand_in(
        tmp_path / "in", {"007.ipynb": handout(load_release(out), "007", answers)}
    )
    changed(source, "cases=two_labellings,", "cases=two_labellings, tolerance=0.005,")
    changed(source, "@value(", "@value(dropped=True, ")
    old_choice = re.search(r"= choice\(.*", source.read_text("utf-8"))[0]
    release(str(changed(source, old_choice, '= choice(["a", "b"], wrong={})')), out, update=True)
    row = graded(submissions, out, tmp_path / "results")["007"]
    assert [row[name] for name in ("error_rate", "honest_error", "total", "max")] == [
        "2",
        "1",
        "3",
        "6",
    ]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rng.integers(10, 90)": "rng.integers(100, 900)"}, "givens of right_count"),
        ({"size=6": "size=7"}, "cases or givens of error_rate"),
        ({"examples=[(40, 0)]": "examples=[(50, 0)]"}, "examples, cases or givens of random_half"),
        ({"points=2,\n": "points=3,\n"}, "points of error_rate"),
        ({"@value(": "@value(bonus=True, "}, "bonus= of right_count"),
        ({'"sklearn.accuracy_score"': '"sklearn.f1_score"'}, "forbids a function"),
        ({"integers(0, 2, m)": "integers(0, 3, m)"}, "its code has changed"),
        (
            {"def error_rate(y, predictions)": "def error_rate(predictions, y)"},
            "its code has changed",
        ),
        ({"{{ m:, }}": "{{ 2 * m:, }}"}, "the same fields"),
        ({"training error. **b.** The test": "test error. **b.** The training"}, "another letter"),
        ({'wrong={"a"': 'wrong={"c"'}, "options of honest_error"),
        ({"`m // 2`": "`m // 3`", "[: m // 2]": "[: m // 3]"}, "number in the statement"),
        ({"honest_error = ...": "fair = ...", "honest_error = ch": "fair = ch"}, "dropped=True"),
    ],
)
def test_an_update_that_asks_something_else_is_refused(quiz, changes, message):
    source, out = quiz
    before = contents(out)
    for old, new in changes.items():
        changed(source, old, new)
    with pytest.raises(ValueError, match=message):
        release(str(source), out, update=True)
    assert contents(out) == before


def test_a_key_that_other_questions_draw_their_cases_with_can_be_mended(tmp_path):
    right = "    return math.sqrt(math.log(1 / delta) / (2 * m_test))"
    wrong = right.replace("2 *", "3 *")
    source = changed(Path(shutil.copy(SHEETS / "lab2.py", tmp_path)), right, wrong)
    release(str(source), tmp_path)
    before = drawn(load_release(tmp_path))
    report = release(str(changed(source, wrong, right)), tmp_path, update=True)
    assert "Updated: epsilon_for." in report
    assert drawn(load_release(tmp_path)) == before


@settings(max_examples=8, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from(["add", "update", "edit", "delete", "refused"]), min_size=4, max_size=8
    )
)
def test_no_sequence_of_runs_moves_a_draw_or_loses_an_edit(tmp_path_factory, actions):
    folder = tmp_path_factory.mktemp("runs")
    source, out, roster = with_tasks(write_quiz(folder)), folder / "out", folder / "class.csv"
    numbers, edited, factor = {}, set(), 1
    for turn, action in enumerate(["add", *actions]):
        notebook = out / "students" / f"s{turn % len(numbers or [0])}" / "quiz.ipynb"
        if action == "add":
            roster.write_text(f"id\ns{len(numbers)}\n", "utf-8")
        elif action == "update":
            changed(source, f"m * ({factor} - rate)", f"m * ({factor + 1} - rate)")
            factor += 1
        elif action == "edit":
            notebook.write_text("mine", "utf-8")
            edited.add(notebook)
        elif action == "delete":
            notebook.unlink()
            edited.discard(notebook)
        else:
            with pytest.raises(ValueError, match="nothing was changed"):
                release(str(changed(source, "size=6", "size=7")), out, update=True)
            changed(source, "size=7", "size=6")
        release(str(source), out, roster, update=action == "update")
        record = load_release(out)
        for student in record.copies:
            paper, file = record.paper(student), out / "students" / student / "quiz.ipynb"
            m, rate = paper.draws["right_count"].cases[0]
            dealt = m, rate, paper.tasks, paper.draws["mean_cost"].givens
            assert numbers.setdefault(student, dealt) == dealt
            assert paper.draws["right_count"].key.expected == [round(m * (factor - rate))]
            assert ("mine" if file in edited else record.stamp(student)) in file.read_text("utf-8")


def test_an_update_keeps_the_data_files(tmp_path):
    source = with_data(tmp_path / "sheet")
    with pytest.raises(ValueError, match="has no teacher"):
        release(str(source), tmp_path / "out", update=True)
    release(str(source), tmp_path / "out")
    hand_in(source.parent, {"data/labels.csv": "1,1,1"})
    with pytest.raises(ValueError, match=r"this version of data/labels\.csv"):
        release(str(source), tmp_path / "out", update=True)


def test_the_kept_source_may_be_corrected_in_place_but_never_in_silence(quiz):
    source, out = quiz
    kept = changed(out / "teacher" / "source" / "quiz.py", RIGHT, WRONG)
    with pytest.raises(ValueError, match="no longer the source of this release"):
        release(str(source), out)
    with pytest.raises(ValueError, match=r"teacher/source/quiz\.py"):
        release(str(source), out, update=True)
    kept.write_bytes(kept.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert "Updated: right_count." in release(str(kept), out, update=True)
    assert "has changed since" in release(str(source), out)


def test_a_drawn_exam_keeps_its_tasks_details_and_letters(tmp_path):
    source, out = Path(shutil.copy(SHEETS / "exam.py", tmp_path)), tmp_path / "out"
    hand_in(tmp_path, {"class.csv": "id\n" + "\n".join("abcdefgh")})
    release(str(source), out, tmp_path / "class.csv")
    before = load_release(out)
    code = source.read_text("utf-8").replace(
        "    return np.mean(errors)\n", "    return np.sum(errors)\n"
    )
    code = re.sub(r'choice\(\n    "a",', 'choice(\n    ["a", "d"],', code)
    source.write_text(re.sub(r'\n        "d": .*', "", code), "utf-8")
    assert "Updated: kfold_error, right_option." in release(str(source), out, update=True)
    after = load_release(out)
    assert drawn(after) == drawn(before)
    for student in after.copies:
        old, new = before.paper(student), after.paper(student)
        ((letter,),) = new.draws["right_option"].key.also_right
        assert new.options["right_option"][letter] == "d"
        (was,), (now,) = (paper.items["kfold_error"].examples.key.expected for paper in (old, new))
        assert now == pytest.approx(3 * was)
        assert new.former_examples["kfold_error"][0].key.expected == [was]


def test_a_release_of_format_1_keeps_its_rules_through_an_update(tmp_path):
    out = shutil.copytree(STORED / "1" / "release", tmp_path / "out")
    before = load_release(out)
    source = Path(shutil.copy(out / "teacher" / "source" / "quiz.py", tmp_path))
    changed(source, RIGHT, WRONG)
    changed(source, 'bonnes réponses."))', 'bonnes réponses."), share=0.5)')
    changed(source, "examples=[(40, 0)],", "examples=[(40, 0)], bonus=True,")
    hand_in(tmp_path, {"late.csv": "id\n008\n"})
    assert "Updated: right_count." in release(str(source), out, update=True)
    assert WRONG.replace("return", "=") in (out / "teacher" / "solution.ipynb").read_text("utf-8")
    assert drawn(load_release(out)) == drawn(before)
    release(str(source), out, tmp_path / "late.csv")
    after = load_release(out)
    assert (after.all_or_nothing, after.max_points) == (True, before.max_points)
    for paper in map(after.paper, after.copies):
        m, rate = paper.draws["right_count"].cases[0]
        assert paper.draws["right_count"].key.expected == [round(m * (2 - rate))]
        assert not any(draw.key.shares or draw.key.slip_share for draw in paper.draws.values())
        assert not paper.solutions


def test_a_bonus_is_left_out_of_the_maximum(tmp_path):
    source = changed(write_quiz(tmp_path), "@value(", "@value(bonus=True, ")
    release(str(source), tmp_path)
    record = load_release(tmp_path)
    assert "(6 points)" in record.paper(COMMON).shown[0][0].source
    assert record.max_points == 6
