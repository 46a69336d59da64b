"""An answer that passed its check is graded as it stood in the student's kernel, or it is held."""

import json
import random
from pathlib import Path

import pytest
from judging_kit import AUTOMATIC, SHEET, Student, cleared, held, kernel, marking, released, shares
from messy_notebooks import survey, work

from coursekit.common.language import LANGUAGES, speaking, text
from coursetools.grading.mark.notes import RowNote
from coursetools.grading.release.publish import release
from coursetools.grading.release.record import load_release

CHECKED_WITH_2_0 = Path(__file__).parent / "stored" / "2-checked"
RIGHT = {
    "width": "def width(m):\n    return m ** -0.5",
    "bound": "def bound(m):\n    return 3 + m ** -0.5",
    "gap": "gap = 2 * 7 ** -0.5",
    "twice": "twice = 4 * 7 ** -0.5",
    "pick": "pick = 'b'",
}
ON_THE_EXAMPLE_ONLY = "def width(m):\n    return 2 / m"
both_versions = pytest.mark.parametrize("old", [False, True], ids=["recorded", "1.0.0"])


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    return released(tmp_path_factory.mktemp("sheet"))


@pytest.fixture(scope="module")
def mark(frozen, tmp_path_factory):
    with marking(frozen, tmp_path_factory.mktemp("marking")) as mark:

        def mark_and_word(notebook):
            """So that each hold in this file is also shown to have the facts of its message."""
            result = mark(notebook)
            for hold in filter(None, (answer.hold for answer in result.answers.values())):
                for lang in LANGUAGES:
                    with speaking(lang):
                        text(f"holds.{hold.reason}", **hold.facts)
            return result

        yield mark_and_word


@pytest.fixture(scope="module")
def client():
    with kernel() as client:
        yield client


@pytest.fixture
def student(frozen, client):
    return Student(frozen, client)


def restart_and_run_all(student):
    student.unseen("get_ipython().reset(new_session=True); get_ipython().execution_count = 1")
    student.run(*(cell for cell in student.cells if cell.cell_type == "code"))


def every_save(student):
    return [student.saved(), student.saved(as_of_1_0=True), cleared(student.saved())]


def test_a_skipped_experiment_does_not_replace_a_helper(student, mark):
    student.run(student.add("def margin(m):\n    return m ** -0.5", above=student.answer["width"]))
    student.solve("width", "def width(m):\n    return margin(m)")
    student.solve("bound", "def bound(m):\n    return 3 + margin(m)")
    student.solve("gap", "gap = 2 * margin(7)")
    recorded, old, bare = map(mark, every_save(student))
    assert (shares(recorded), recorded.notes) == ([1, 1, 1, 0, 0], [])
    assert held(old) == {"bound": "not_reproduced", "gap": "not_reproduced"}
    assert held(bare) == {"bound": "order_of_cells", "gap": "order_of_cells"}


def test_an_experiment_runs_only_if_an_answer_rests_on_it(tmp_path):
    frozen = released(tmp_path, SHEET + '\n# %% tags=["experiment"]\nwhile True:\n    pass\n')
    student = Student(frozen)
    student.solve("width", RIGHT["width"])
    student.solve("gap", "gap = 40 * margin / 7 ** 0.5")
    with marking(frozen, tmp_path) as mark:
        result = mark(student.saved())
    assert (shares(result), result.notes) == ([1, 0, 1, 0, 0], [])


def test_two_questions_each_have_their_own_helper(student, mark):
    student.solve("width", "helper = lambda m: m ** -0.5\ndef width(m):\n    return helper(m)")
    student.solve("bound", "helper = lambda m: 3 + m ** -0.5\ndef bound(m):\n    return helper(m)")
    for notebook in every_save(student):
        assert shares(mark(notebook)) == [1, 1, 0, 0, 0]


def test_a_missing_library_costs_nothing_unless_it_is_used_and_then_it_is_held(student, mark):
    student.unseen(
        "import sys, math, types\n"
        "sys.modules['at_home'] = types.ModuleType('at_home')\n"
        "sys.modules['at_home'].sqrt = math.sqrt"
    )
    student.run(student.add("import at_home as h, numpy as np", above=student.answer["width"]))
    student.solve("width", "def width(m):\n    return 1 / np.sqrt(m)")
    student.solve("bound", "def bound(m):\n    return 3 + 1 / h.sqrt(m)")
    student.solve("gap", "gap = 2 / h.sqrt(7)")
    recorded, old, bare = map(mark, every_save(student))
    assert shares(recorded) == [1, None, 1, 0, 0]
    assert shares(old) == shares(bare) == [1, None, None, 0, 0]
    for result in (recorded, old, bare):
        assert "at_home" in result.answers["bound"].hold.facts["cause"]


@pytest.mark.parametrize("magic", ["run helpers.py", "%run helpers.py", "from helpers import *"])
def test_a_right_answer_that_needs_what_the_grader_leaves_out_is_held(frozen, mark, magic):
    student = Student(frozen)
    student.add(magic, above=student.answer["width"])
    student.solve("width", "def width(m):\n    return 1 / sqrt(m)")
    student.solve("gap", "gap = 2 / sqrt(7)")
    student.solve("pick", "pick = 'b'")
    result = mark(student.saved())
    assert (held(result)["width"], held(result)["gap"]) == ("left_out", "left_out")
    assert result.answers["pick"].share == 1


def test_a_harmless_magic_holds_no_wrong_answer(frozen, mark):
    student = Student(frozen)
    student.add("%matplotlib inline\n!pip list", above=student.answer["width"])
    student.solve("gap", "gap = 5")
    assert shares(mark(student.saved())) == [0] * 5


def test_what_only_a_kernel_allows_is_graded_or_held(frozen, mark):
    student = Student(frozen)
    later = "from __future__ import annotations\ndef width(m: Size):\n    return m ** -0.5"
    student.solve("width", later)
    student.solve("gap", "import asyncio\ngap = await asyncio.sleep(0, 2 * 7 ** -0.5)")
    student.add("4 * 7 ** -0.5", above=student.answer["twice"])
    student.solve("twice", "twice = _")
    assert shares(mark(student.saved())) == [1, 0, 1, None, 0]


def test_an_answer_counts_as_it_stands_where_run_all_stops(frozen, mark):
    student = Student(frozen)
    student.solve("gap", RIGHT["gap"])
    student.add("gap = None", below=student.add("1 / 0", below=student.answer["gap"]))
    assert shares(mark(student.saved())) == [0, 0, 1, 0, 0]


def test_what_follows_a_missing_library_may_not_have_run_for_the_student(frozen, mark):
    student = Student(frozen)
    student.add("m = 7", above=student.answer["gap"])
    student.add("import misspelt\nm = 9", above=student.answer["gap"])
    student.solve("gap", "gap = 2 * m ** -0.5")
    assert held(mark(student.saved())) == {"gap": "left_out"}


@both_versions
def test_cells_that_ran_in_another_order(student, mark, old):
    student.run(student.add("m = 9", above=student.answer["width"]), student.add("m = 7"))
    student.solve("gap", "gap = 2 * m ** -0.5")
    student.run(student.add("gap = 0"))
    assert shares(mark(student.saved(as_of_1_0=old))) == [0, 0, None if old else 1, 0, 0]


def test_a_cell_with_outputs_and_no_count_has_run(student, mark):
    student.solve("gap", "gap = 5\nprint(gap)")
    student.answer["gap"].execution_count = None
    assert shares(mark(student.saved(as_of_1_0=True))) == [0] * 5
    student.answer["gap"].outputs = []
    assert held(mark(student.saved(as_of_1_0=True))) == {"gap": "not_reproduced"}


@both_versions
def test_what_follows_an_error_in_its_cell_did_not_run(student, mark, old):
    student.solve("gap", f"\n\n{RIGHT['gap']}\n1 / 0\ngap = 5")
    assert shares(mark(student.saved(as_of_1_0=old))) == [0, 0, 1, 0, 0]


@both_versions
def test_a_deleted_helper_is_in_the_snapshot_or_else_is_held(student, mark, old):
    helper = student.add("m = 7\nroot = lambda m: m ** -0.5")
    student.run(helper)
    student.solve("width", "def width(m):\n    return root(m)")
    student.solve("gap", "gap = 2 * m ** -0.5")
    student.cells.remove(helper)
    share = None if old else 1
    assert shares(mark(student.saved(as_of_1_0=old))) == [share, 0, share, 0, 0]


@pytest.mark.parametrize("is_run", [True, False])
def test_an_answer_spoilt_after_its_check_keeps_its_points(student, mark, is_run):
    student.solve("width", RIGHT["width"])
    student.solve("gap", RIGHT["gap"])
    before = mark(student.saved()).answers
    student.answer["width"].source, student.answer["gap"].source = ON_THE_EXAMPLE_ONLY, "gap = 5"
    if is_run:
        student.run(student.answer["width"], student.answer["gap"])
        assert shares(mark(student.saved(as_of_1_0=True))) == [None, 0, None, 0, 0]
    result, bare = mark(student.saved()), mark(cleared(student.saved()))
    assert shares(result) == [1, 0, 1, 0, 0]
    assert result.answers["width"].evidence.code == f"{ON_THE_EXAMPLE_ONLY}\n\n{RIGHT['width']}"
    for name in ("width", "gap"):
        found = {one[name].fingerprint for one in (before, result.answers, bare.answers)}
        assert len(found) == 3


def test_an_answer_improved_after_its_check_is_not_a_second_guess(student, mark):
    for name, source in {"width": ON_THE_EXAMPLE_ONLY, "pick": "pick = 'a'"}.items():
        student.solve(name, source)
        student.answer[name].source = RIGHT[name]
    result = mark(student.saved())
    assert held(result) == {"width": "other_version", "pick": "other_version"}
    pick = result.answers["pick"]
    assert pick.hold.facts == {"graded": "'a'", "other": "'b'", "points": "1"}
    assert pick.verdict.share == 0


def test_an_improvement_that_cannot_run_here_is_held(student, mark):
    student.solve("gap", "gap = 5")
    student.answer["gap"].source = "from helpers import root\ngap = 2 * root(7)"
    assert held(mark(student.saved())) == {"gap": "left_out"}


def test_after_a_failed_check_the_page_is_graded(student, mark):
    student.solve("width", "def width(m):\n    return 1 / m")  # a kept mistake, worth half
    assert not student.passed("width")
    for source, share in [(RIGHT["width"], 1), ("def width(m):\n    return 2", None)]:
        student.answer["width"].source = source
        assert mark(student.saved()).answers["width"].share == share


def test_the_last_check_counts_even_in_a_new_kernel(student, mark):
    student.run(*[student.add("pass")] * 5)
    student.solve("pick", "pick = 'a'")
    student.restart()
    student.answer["pick"].source = "pick = 'b'"
    student.run(
        student.answer["pick"], student.add('sheet.check("pick")', above=student.check["gap"])
    )
    assert mark(student.saved()).answers["pick"].share == 1


def test_a_message_alone_earns_no_point(student, mark):
    for name, source in RIGHT.items():
        student.solve(name, source)
        student.answer[name].source = "pass"
    assert shares(mark(student.saved(as_of_1_0=True))) == [None] * 5


@pytest.mark.parametrize(
    "damage",
    [
        {"snapshot": ""},
        {"snapshot": "{"},
        {"snapshot": "[" * 9000},
        {"snapshot": '{"cells": 3, "pickle": "x", "value": {"$rows": 1}}'},
        {"format": 99, "time": "late"},
    ],
)
def test_without_a_sound_snapshot_the_page_is_graded_and_a_loss_is_held(student, mark, damage):
    answers = RIGHT | {"width": ON_THE_EXAMPLE_ONLY, "gap": "gap = 5"}
    for name, source in answers.items():
        student.solve(name, source)
        student.check[name].outputs[0].metadata["coursekit"].update(damage)
    assert shares(mark(student.saved())) == [None, 1, None, 1, 1]


def test_two_cells_are_not_two_guesses(frozen, mark):
    student = Student(frozen)
    student.solve("pick", "pick = 'a'")
    student.add("pick = 'b'")
    assert held(mark(student.saved())) == {"pick": "other_version"}


@pytest.mark.parametrize(
    "body",
    [
        "sys.setprofile(None); return fmean([m]) ** -0.5",
        "was = sys.getprofile(); sys.setprofile(None); mean = fmean([m]); sys.setprofile(was); "
        "return mean ** -0.5",
    ],
)
def test_an_answer_that_turns_off_the_watch_for_forbidden_functions_is_held(tmp_path, body):
    frozen = released(tmp_path, SHEET.replace("=some)", '=some, forbidden=["statistics.fmean"])'))
    student = Student(frozen)
    student.solve("width", f"import sys\nfrom statistics import fmean\ndef width(m):\n    {body}")
    student.solve("bound", RIGHT["bound"])
    with marking(frozen, tmp_path) as mark:
        result = mark(student.saved())
    assert (held(result), result.answers["bound"].share) == ({"width": "unwatched"}, 1)


def test_fingerprints_outlive_a_new_run_and_the_clearing_of_outputs(student, mark):
    student.run(student.add("%time power = -0.5", above=student.answer["width"]))
    student.solve("width", "def width(m):\n    return m ** power")
    student.solve("bound", "def bound(m):\n    return 3 + 2 / m")
    student.solve("gap", "import random\ngap = 2 * width(7) + random.random() / 10**4")
    student.solve("twice", "twice = 1.25")
    saves = every_save(student)
    student.restart()
    student.run(*(cell for cell in student.cells if cell.cell_type == "code"))
    found = [mark(notebook).answers for notebook in (*saves, student.saved())]
    assert len({tuple(answer.fingerprint for answer in one.values()) for one in found}) == 1


@pytest.fixture(scope="module")
def as_2_0_left_them(tmp_path_factory):
    """Notebooks that were run with 2.0.0: what it found in each, and what we find."""
    then, now = json.loads((CHECKED_WITH_2_0 / "found.json").read_bytes()), {}
    frozen = load_release(CHECKED_WITH_2_0 / "release")
    with marking(frozen, tmp_path_factory.mktemp("stored")) as mark:
        for name in then:
            folder = CHECKED_WITH_2_0 / "submissions" / name
            files = {file.name: file.read_bytes() for file in folder.iterdir()}
            now[name] = mark(files.pop("work.ipynb").decode(), files)
    return then, now


@pytest.mark.parametrize("student_name", ["helpers", "markdown"])
def test_ordinary_notebooks_keep_the_fingerprints_and_marks_of_2_0(as_2_0_left_them, student_name):
    then, now = (found[student_name] for found in as_2_0_left_them)
    for name, answer in now.answers.items():
        assert answer.evidence.code == then[name]["code"]
        # 2.0.0 did not show the unused code of other questions.
        parts = [part for part in answer.parts if not (part.elsewhere and part.kind == "code")]
        assert [part.text for part in parts] == [
            part.removeprefix("student/") for part in then[name]["parts"]
        ]
        share = answer.proposal.verdict.share if answer.proposal else answer.share
        assert share == then[name]["share"]
        has_a_note_elsewhere = (student_name, name) == ("markdown", "proof")
        assert (answer.fingerprint == then[name]["fingerprint"]) != has_a_note_elsewhere


def test_an_edit_after_a_check_of_2_0_loses_nothing_in_silence(as_2_0_left_them):
    result = as_2_0_left_them[1]["edited"]
    assert held(result) == {"width": "not_reproduced", "twice": "other_version", "pick": "not_code"}
    assert result.answers["gap"].share == 1


def test_an_answer_typed_but_never_run_counts(student, mark):
    student.solve("width", RIGHT["width"])
    student.answer["gap"].source = "gap = 2 * width(7)"
    assert shares(mark(student.saved())) == [1, 0, 1, 0, 0]


def test_a_mended_key_and_wording_hold_nobody_and_keep_the_fingerprints(client, tmp_path):
    faulty = SHEET.replace("return 3 + 1", "return 5 + 1").replace("Show that", "Shew that")
    before = released(tmp_path, faulty)
    student = Student(before, client)
    student.solve("bound", RIGHT["bound"].replace("3", "5"))
    (tmp_path / "small.py").write_text(SHEET, encoding="utf-8")
    release(str(tmp_path / "small.py"), tmp_path / "release", update=True)
    results = []
    for frozen in (before, load_release(tmp_path / "release")):
        with marking(frozen, tmp_path) as mark:
            results.append(mark(student.saved()).answers)
    assert [(found["bound"].share, found["proof"].share) for found in results] == [(1, 0), (0, 0)]
    assert results[0]["bound"].fingerprint == results[1]["bound"].fingerprint


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_an_answer_cell_turned_into_text_is_held(frozen, mark, kind):
    student = Student(frozen)
    student.solve("width", RIGHT["width"])
    student.answer["width"].cell_type = kind
    result = mark(student.saved())
    assert shares(result) == [None, 0, 0, 0, 0]
    assert result.answers["width"].hold.facts == {"start": "def width(m):"}


def test_the_untouched_sheet_is_pointed_out_even_if_it_was_run(student, mark):
    student.run(*(cell for cell in student.cells if cell.cell_type == "code"))
    result = mark(student.saved())
    assert result.notes == [RowNote("untouched")]


@pytest.mark.parametrize(
    ("typed", "named"), [("gap = 0,0773", "comma"), ("gap = 'x'", "One number is expected")]
)
def test_the_check_names_a_wrong_form(student, typed, named):
    student.solve("gap", typed)
    said = student.check["gap"].outputs[0].data["text/plain"]
    assert named in said and "octal" not in json.dumps(student.answer["gap"].outputs)


def test_messy_notebooks_never_lose_a_point_in_silence(frozen, client, mark):
    holds, lost = survey(frozen, client, mark, range(25))
    assert lost == []
    assert holds["as saved"] <= 11  # what 2.0.0 holds on these seeds


def test_ordinary_notebooks_get_their_marks_and_no_flag(frozen, client, mark):
    for seed in range(12):
        student = Student(frozen, client)
        stood = work(student, frozen, random.Random(seed), messy=False)
        for notebook in (student.saved(), cleared(student.saved())):
            result = mark(notebook)
            assert (shares(result), result.notes) == ([stood[n] for n in AUTOMATIC], []), seed


def test_a_wrong_answer_with_no_record_is_final_after_restart_and_run_all(student, mark):
    student.solve("gap", "m = 9\ngap = 2 / m")
    student.add("m = 7", above=student.answer["twice"])
    student.solve("twice", "twice = 4 / m")
    assert held(mark(student.saved(as_of_1_0=True))) == {"twice": "not_reproduced"}
    restart_and_run_all(student)
    assert shares(mark(student.saved(as_of_1_0=True))) == [0] * 5


@pytest.mark.parametrize("below", ["sqrt = lambda m: m ** 0.5", "from math import sqrt"])
@pytest.mark.parametrize("checked", ["gap = ...", "gap = 5"])
def test_an_earlier_check_does_not_hide_an_answer_that_needs_a_lower_cell(
    student, mark, checked, below
):
    student.solve("gap", checked)
    student.answer["gap"].source = "gap = 2 / sqrt(7)"
    student.run(student.add(below), student.answer["gap"])
    for notebook in (student.saved(), cleared(student.saved())):
        assert held(mark(notebook)) == {"gap": "order_of_cells"}


@pytest.mark.parametrize("checked", ["gap = ...", "gap = 5"])
def test_a_correction_in_a_new_kernel_that_needs_a_deleted_cell_is_held(student, mark, checked):
    student.run(*[student.add("pass")] * 5)
    student.solve("gap", checked)
    student.restart()
    student.unseen("from math import sqrt")
    student.answer["gap"].source = "gap = 2 / sqrt(7)"
    student.run(student.answer["gap"])
    assert held(mark(student.saved())) == {"gap": "fails_here"}


def test_a_wrong_answer_that_its_check_saw_is_final_wherever_its_helper_stands(student, mark):
    student.run(student.add("from math import sqrt"))
    student.solve("gap", "gap = 3 / sqrt(7)")
    assert shares(mark(student.saved())) == [0] * 5


def test_a_helper_corrected_with_a_deleted_cell_is_held(student, mark):
    helper = student.add("def root(m):\n    return 2 / m", above=student.answer["width"])
    student.run(helper)
    student.solve("width", "def width(m):\n    return root(m)")
    student.unseen("from math import sqrt")
    helper.source = "def root(m):\n    return 1 / sqrt(m)"
    student.run(helper)
    assert held(mark(student.saved())) == {"width": "fails_here"}


def test_a_blank_check_does_not_hide_an_answer_in_words(student, mark):
    student.add("My answer is b.", below=student.answer["pick"], kind="markdown")
    restart_and_run_all(student)
    assert held(mark(student.saved())) == {"pick": "not_code"}


def test_answers_that_plainly_raise_get_no_hold(student, mark):
    student.solve("width", "def width(m):\n    return 1 / sqrt(m)")
    student.solve("gap", "root = 1 / 0\ngap = 2 * root")
    student.solve("twice", "twice = 5")
    student.solve("twice", "twice = 4 / sqrt(7)")
    for notebook in (student.saved(), cleared(student.saved())):
        assert shares(mark(notebook)) == [0] * 5


def test_a_function_may_read_what_a_call_sets_after_its_check(frozen, mark):
    student = Student(frozen)
    student.solve("width", "def fit():\n    global p\n    p = -0.5\nwidth = lambda m: m ** p")
    student.add("fit()", below=student.check["width"])
    assert shares(mark(student.saved())) == [1, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("out = !echo 0.756\ngap = float(out[0])", "!echo 0.756"),
        ("import glob\ngap = float(open(glob.glob('*.txt')[0]).read())", "scandir"),
        ("import os\ngap = 0.756 if os.path.exists('mine.txt') else 1.5", "mine.txt"),
        ("try:\n    gap = float(open('mine.txt').read())\nexcept OSError:\n    gap = 1.5", "mine"),
        ("try:\n    from mine import f\nexcept ImportError:\n    pass\ngap = f()", "import mine"),
    ],
)
def test_an_answer_that_reaches_for_what_is_not_here_is_held_alone(frozen, mark, source, cause):
    student = Student(frozen)
    student.solve("gap", source)
    student.solve("twice", "import scipy.optimize\ntwice = scipy.optimize.brentq(math.sin, 3, 4)")
    result = mark(student.saved())
    assert held(result) == {"gap": "left_out"}
    assert cause in result.answers["gap"].hold.facts["cause"]


@pytest.mark.parametrize(("body", "share"), [("seen.append(m)", None), ("len(seen)", 0)])
def test_a_value_is_held_if_the_hidden_calls_changed_its_data(frozen, mark, body, share):
    student = Student(frozen)
    student.solve("width", f"seen = []\ndef width(m):\n    {body}\n    return m ** -0.5")
    student.solve("gap", "gap = 2 / (sum(seen) + 3) ** 0.5")
    assert shares(mark(student.saved())) == [1, 0, share, 0, 0]


@pytest.mark.parametrize("magic", ["%pylab inline", "%env A=1\nfrom math import sqrt"])
def test_a_magic_holds_no_answer_that_was_left_blank(frozen, mark, magic):
    student = Student(frozen)
    student.add(magic, above=student.answer["width"])
    student.solve("gap", "gap = 2 / sqrt(7)")
    assert shares(mark(student.saved())) == [0, 0, 1, 0, 0]


def test_a_wrong_function_with_no_snapshot_is_final_after_restart_and_run_all(student, mark):
    student.solve("width", f"%%time\n{ON_THE_EXAMPLE_ONLY}")
    assert held(mark(student.saved())) == {"width": "not_reproduced"}
    restart_and_run_all(student)
    assert shares(mark(student.saved())) == [0] * 5


@pytest.mark.parametrize(
    "helper",
    [
        "mean = lambda m: ThreadPoolExecutor().submit(fmean, [m]).result()",
        "pool = ThreadPoolExecutor(1)\npool.submit(abs, 1)\n"
        "mean = lambda m: pool.submit(fmean, [m]).result()",
        "mean = cache(lambda m: fmean([m]))",
    ],
    ids=["new thread", "old thread", "cache"],
)
def test_a_forbidden_function_is_seen_in_a_thread_and_behind_a_cache(tmp_path, helper):
    frozen = released(tmp_path, SHEET.replace("=some)", '=some, forbidden=["statistics.fmean"])'))
    student = Student(frozen)
    imports = (
        "from concurrent.futures import ThreadPoolExecutor\n"
        "from functools import cache\nfrom statistics import fmean"
    )
    student.solve("width", f"{imports}\n{helper}\nwidth = lambda m: mean(m) ** -0.5")
    with marking(frozen, tmp_path) as mark:
        width = mark(student.saved()).answers["width"]
    assert (width.verdict.status, width.share) == ("forbidden", 0)


@pytest.mark.parametrize(
    ("name", "source"),
    [("gap", "gap = 10 ** 5000"), ("width", "def width(m):\n    return m is 4")],
)
def test_a_check_shows_its_verdict_and_nothing_else(student, name, source):
    student.solve(name, source)
    assert [output.output_type for output in student.check[name].outputs] == ["display_data"]
