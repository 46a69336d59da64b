"""`release` hands out no answer that the author left in the sheet, and accepts honest starters."""

import jupytext
import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sheet_kit import changed

from coursetools.course.drafts import draft
from coursetools.grading.release import leftovers
from coursetools.grading.release.publish import release
from coursetools.grading.release.quotations import quotes
from coursetools.grading.release.record import COMMON, load_release
from coursetools.grading.release.source import read_sheet
from coursetools.grading.trial import faults_of_keys, trial_papers

FUNCTION, VALUE, TEXT = "    return ...", "training_share = ...", 'r"""\n...\n"""'
GIVEN, STATEMENT = "import numpy as np", "What do you tell them?"
GAP, SHARE = "np.abs(y - predictions).max()", "(m - m_test) / m"  # unlike the key's code
KEYS_GAP = "np.max(np.abs(y - predictions))"
MODEL = "It tends to be too low. Measure it on new examples."


@pytest.fixture
def sheet(tmp_path):
    draft("sheet", tmp_path / "quiz.py")
    return tmp_path / "quiz.py"


def refusal(sheet):
    out = sheet.with_name("out")
    with pytest.raises(ValueError, match="Line") as raised:
        release(str(sheet), out, lang="en")
    assert not out.exists()
    return str(raised.value)


def with_cell(sheet, code):
    sheet.write_text(f"{sheet.read_text('utf-8')}\n# %%\n{code}\n", "utf-8")
    return sheet


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (FUNCTION, f"    return {GAP}  # was ..."),
        (FUNCTION, f"    return {GAP}\n{FUNCTION}"),
        (FUNCTION, f"{FUNCTION}  # a number\n    return {GAP}"),
        (FUNCTION, f"    return {GAP}\n\ndef largest_gap(y, predictions):\n{FUNCTION}"),
        (FUNCTION, f"    return {GAP}\n\nprint(largest_gap(my_y, my_predictions))"),
        (FUNCTION, f"    assert value\n    return {GAP}"),  # a name that only the key imports
        (VALUE, f"{VALUE}\ntraining_share = {SHARE}"),
        (VALUE, f"training_share = {SHARE}\n{VALUE}"),
        (FUNCTION, f"    gap = {GAP}\n    # return gap\n{FUNCTION}"),
        (
            FUNCTION,
            "    # for each pair\n    # worst = 0\n    # for a, b in zip(y, predictions):\n"
            f"    #     worst = max(worst, abs(a - b))\n    # return worst\n{FUNCTION}",
        ),
        (VALUE, f"{VALUE}\n\n# %%\ndef mine(y, predictions):\n    return {GAP}"),
        ("new_spread = ...", '# new_spread = "a"\nnew_spread = ...'),
        (VALUE, "training_share = m - m_test\ntraining_share /= m"),
        (
            FUNCTION,
            f"    # return the largest of the gaps\n    # TODO\n    # return {GAP}\n{FUNCTION}",
        ),
        (FUNCTION, f"{FUNCTION}  # {GAP}"),
        (FUNCTION, f"{FUNCTION}\n\ndef old(y, predictions):\n    return {GAP}"),
        (VALUE, f"{VALUE}  # {SHARE}"),
        ("new_spread = ...", "new_spread = ...  # answer: a\n"),
        ("what_changes = ...", 'what_changes = ...  # ["a", "c"]\n'),
        (GIVEN, f"{GIVEN}\n\ndef largest_gap(y, predictions):\n    return {GAP}"),
    ],
)
def test_a_solution_in_an_answer_cell_or_a_given_one_is_refused(sheet, old, new):
    changed(sheet, old, new)
    for _ in range(3):  # each release has its own order of options
        assert "already hold an answer" in refusal(sheet)


@pytest.mark.parametrize(
    "tried",
    [
        "def largest_gap(y, p):\n    return 1",
        "training_share=0.8",
        'new_spread: str = "a"',
        "m, training_share = 800, 0.8",
        "if True:\n    training_share = 0.8",
        "# %matplotlib inline\ntraining_share = 0.8",
        "training_share = 0.8\nprint(training_share",
    ],
)
def test_a_cell_that_defines_a_questions_name_is_refused(sheet, tried):
    assert "which is theirs to answer" in refusal(with_cell(sheet, tried))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (FUNCTION, f"    # return {KEYS_GAP}\n{FUNCTION}"),
        (VALUE, f"{VALUE}  # 1-m_test/m"),
        (VALUE, f"{VALUE}\n\n# %%\ndef mine(y, predictions):\n    return {KEYS_GAP}"),
        (TEXT, f'r"""\n...\n{MODEL}\n"""'),
        (FUNCTION, f'    """return {KEYS_GAP}"""\n{FUNCTION}'),
        (STATEMENT, f"\n# ```python\n#     return {KEYS_GAP}\n# ```"),
        (STATEMENT, "Solution: `training_share = 1 - m_test / m`"),
        (STATEMENT, MODEL.replace(". ", ";\n# ").lower()),
    ],
)
def test_a_copy_of_the_key_is_refused(sheet, old, new):
    assert "repeats the solution or the model" in refusal(changed(sheet, old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (FUNCTION, "    return np.max(y - predictions)"),  # to mend
        (FUNCTION, f"    y = np.sort(y)\n    return {KEYS_GAP}"),  # a line to take out
        (FUNCTION, '    """The largest of all the gaps."""\n    gaps = ...\n    return gaps.max()'),
        (FUNCTION, "    raise NotImplementedError"),
        (VALUE, "kept = ...\ntraining_share = kept / m\nprint(training_share)"),
        (VALUE, "training_share = None  # use m and m_test"),
        (
            VALUE,
            f"{VALUE}\n\n# %%\ndef show():\n    training_share = 0.5\n    print(training_share)",
        ),
        (VALUE, f'{VALUE}\n\n# %% tags=["experiment"]\nm, m_test = 10, 7\nprint(1 - m_test / m)'),
        (VALUE, f"{VALUE}  # not 1 - m_test / m_train"),
        (VALUE, f"m = float(m)\nm_test = ...\n{VALUE}"),
        (VALUE, f"import sys\nsys.exit('to do')\n{VALUE}"),
        (VALUE, f"{VALUE}\n\n# %%\ndef mean_gap(y, predictions):\n    return np.mean(y)"),
        (FUNCTION, f"    # while ...:\n    #     gap = ...\n{FUNCTION}"),
        (STATEMENT, "Use the formula `1 - m_test / m`."),
        (TEXT, f'{TEXT}\nprint("Your answer has this many words:", len(advice.split()))'),
        (TEXT, '"Your answer here"'),
        (TEXT, f'{TEXT}\nthree = ...\n\n# %% tags=["key"]\nthree = value()(lambda: 3.0)'),
        ("new_spread = ...", '# Format:\n# new_spread = "b"\nnew_spread = "?"'),
        ("new_spread = ...", 'new_spread = ...  # "a", "b" or "c"\n'),
        ("what_changes = ...", "what_changes = [...]"),
        ("what_changes = ...", 'what_changes = ...  # "a", "c" or "b"\n'),
        (FUNCTION, f"{FUNCTION}  # largest, smallest"),
        (TEXT, 'r"""\nThis error is likely to be ...\n"""'),
        (STATEMENT, "Says what to measure instead."),  # an item of the rubric
        (GIVEN, f"{GIVEN}\n\ndef largest_gap(y, predictions):\n    return np.max(y)"),
    ],
)
def test_an_honest_starter_is_released_in_silence(sheet, capsys, old, new):
    assert "Hand out" in release(str(changed(sheet, old, new)), sheet.with_name("out"), lang="en")
    assert capsys.readouterr().out == ""


def test_a_solution_may_rest_on_an_untagged_cell(sheet):
    changed(sheet, GIVEN, f"{GIVEN}\n\n# %%\nimport math\nwhole = 1")
    changed(sheet, VALUE, "training_share = math.fsum([whole, -m_test / m])")
    assert "already hold an answer" in refusal(sheet)


def test_a_solution_may_still_take_its_givens_or_a_forbidden_function(sheet):
    changed(
        sheet, "    points=2,", '    givens=lambda rng: {"k": 2}, forbidden=["statistics.mean"],'
    )
    keyed = f"def largest_gap(y, predictions):\n    return {KEYS_GAP}"
    changed(sheet, keyed, f"def largest_gap(y, predictions, *, k):\n    return k * {KEYS_GAP}")
    changed(sheet, f"):\n{FUNCTION}", f", *, k):\n    return {GAP} * k")
    assert "already hold an answer" in refusal(sheet)
    changed(sheet, f"return {GAP} * k", "import statistics\n    return statistics.mean(y)")
    assert "already hold an answer" in refusal(sheet)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("new_spread = ...", 'new_spread = "a"\nnew_spread = ...', "picks an option"),
        ("new_spread = ...", 'new_spread = "B"', "picks an option"),
        ("what_changes = ...", 'what_changes = ["b", "c"]', "picks an option"),
        (VALUE, f"m, m_test = 10, 7\n{VALUE}", "sets m_test, which would replace"),
        (TEXT, 'r"""\nToo low.\nKeep\na test set.\n"""', "looks answered"),
        (GIVEN, f'{GIVEN}\nadvice = "It is optimistic: keep a test set."', "looks answered"),
    ],
)
def test_an_option_trial_numbers_and_a_finished_text_are_refused(sheet, old, new, said):
    assert said in refusal(changed(sheet, old, new))


def test_a_call_that_is_commented_out_is_not_run(sheet):
    (notes := sheet.with_name("notes.txt")).touch()
    changed(sheet, VALUE, f"import os\n# os.remove({str(notes)!r})\n{VALUE}")
    release(str(sheet), sheet.with_name("out"))
    assert notes.exists()


def test_a_starter_may_change_folder(sheet):
    sheet.with_name("notes.txt").write_text("kept", "utf-8")
    changed(sheet, GIVEN, f"{GIVEN}\nimport os\nos.stat('notes.txt')")
    changed(sheet, VALUE, f"os.chdir('..')\n{VALUE}")
    assert "Hand out" in release(str(sheet), sheet.with_name("out"))


def test_a_starter_does_not_write_over_the_teachers_data(sheet):
    (data := sheet.with_name("notes.txt")).write_text("kept", "utf-8")
    writing = 'import pathlib\npathlib.Path("notes.txt").write_text("lost")'
    release(str(changed(sheet, VALUE, f"{writing}\n{VALUE}")), sheet.with_name("out"))
    source = read_sheet(sheet, "en")
    assert faults_of_keys(source, trial_papers(source)) == []
    assert data.read_text("utf-8") == "kept"


def test_every_leak_is_listed_at_its_own_cell(sheet):
    changed(changed(sheet, FUNCTION, f"    return {GAP}"), VALUE, f"training_share = {SHARE}")
    lines = sheet.read_text("utf-8").split("\n")
    starts = ["def largest_gap(y, predictions):", f"training_share = {SHARE}"]
    said = [fault.partition(":")[0] for fault in refusal(sheet).split("\n")]
    assert said == [f"Line {lines.index(start) + 1}" for start in starts]
    nbformat.write(jupytext.read(sheet), notebook := sheet.with_suffix(".ipynb"))
    for fault, start in zip(refusal(notebook).split("\n"), starts, strict=True):
        assert fault.startswith(f"Line 1 of the cell that starts with '{start}")


@pytest.mark.parametrize(
    "body", ["pass", "try:\n            1 / 0\n        except Exception:\n            pass"]
)
def test_a_starter_that_never_ends_is_refused(sheet, monkeypatch, body):
    monkeypatch.setattr(leftovers, "TIME_LIMIT", 0.1)
    changed(sheet, FUNCTION, f"    while ...:\n        {body}\n{FUNCTION}")
    assert "Run All would hang" in refusal(sheet)


def test_an_endless_untagged_cell_does_not_hang_the_release(sheet, monkeypatch):
    monkeypatch.setattr(leftovers, "TIME_LIMIT", 0.5)
    changed(sheet, GIVEN, f"{GIVEN}\n\n# %%\nwhile ...:\n    count = 1")
    assert "already hold an answer" in refusal(changed(sheet, FUNCTION, f"    return {GAP}"))


def test_a_starter_that_alters_the_given_data_does_not_alter_the_key(sheet):
    changed(sheet, GIVEN, f"{GIVEN}\nweights = np.ones(1)")
    changed(sheet, "return 1 - m_test / m", "return weights[0] - m_test / m")
    changed(sheet, VALUE, f"weights[0] = 50\n{VALUE}")
    release(str(sheet), out := sheet.with_name("out"))
    draw = load_release(out).paper(COMMON).draws["training_share"]
    assert draw.key.expected == [pytest.approx(1 - draw.givens["m_test"] / draw.givens["m"])]


def test_a_correction_brings_in_no_copy_of_the_key(sheet):
    release(str(sheet), out := sheet.with_name("out"), lang="en")
    before = (out / "students/quiz.ipynb").read_bytes()
    changed(sheet, STATEMENT, MODEL)
    with pytest.raises(ValueError, match="model answer of advice"):
        release(str(sheet), out, update=True)
    assert (out / "students/quiz.ipynb").read_bytes() == before
    changed(sheet, f"set. {MODEL}", "set. What is your advice?")
    release(str(sheet), out, update=True)
    assert b"What is your advice?" in (out / "students/quiz.ipynb").read_bytes()


@settings(derandomize=True, max_examples=50)
@given(
    st.lists(st.text("abcé1", min_size=1), min_size=5, max_size=12),
    st.sampled_from([" ", "\n", "\n> ", ", ", "\N{NO-BREAK SPACE}: ", "** **"]),
)
def test_a_text_is_recognised_however_it_is_laid_out(words, separator):
    private = " ".join(words)
    assert quotes(f"Before. {separator.join(words).upper()} After.", private)
    assert not quotes(separator.join([*words[:2], "other", *words[2:]]), private)
