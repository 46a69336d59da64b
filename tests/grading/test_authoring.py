"""A teacher's own sheet: drafted, written as a notebook, and tried."""

import json

import jupytext
import nbformat
import pytest
from grading_kit import CHOICE, RATE, graded, hand_in, solved, write_quiz
from sheet_kit import changed

from coursetools.cli import main
from coursetools.course.drafts import draft
from coursetools.grading.release.draws import add_students, new_release
from coursetools.grading.release.handout import handout
from coursetools.grading.release.publish import SOLUTION, release
from coursetools.grading.release.record import COMMON, load_release
from coursetools.grading.release.source import read_sheet
from coursetools.grading.trial import try_sheet


def as_notebook(source):
    """With the empty cell that Jupyter leaves at the end."""
    notebook = jupytext.read(source)
    notebook.cells.append(nbformat.v4.new_code_cell())
    nbformat.write(notebook, source.with_suffix(".ipynb"))
    return source.with_suffix(".ipynb")


@pytest.mark.parametrize(("name", "lang"), [("quiz.py", "en"), ("quiz.ipynb", "fr")])
def test_a_draft_passes_its_trial_and_is_released_in_its_language(tmp_path, capsys, name, lang):
    sheet = str(tmp_path / name)
    assert main(["draft", "sheet", sheet, "--lang", lang]) == 0
    assert main(["try", sheet]) == 0 and "5 questions, 7 points" in capsys.readouterr().out
    assert main(["release", sheet, "--out", str(tmp_path / "out")]) == 0
    assert load_release(tmp_path / "out").lang == lang
    assert main(["draft", "sheet", sheet]) == 1 and "exists" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("replacements", "said"),
    [
        ([("    return ...", "    return np.abs(y - predictions).max()")], "hold an answer"),
        ([("    return ...", "    return np.max(y - predictions)")], "earns points as it is"),
        (
            [
                ("return 1 - m_test / m", "return ONE - m_test / m"),
                ("# Each release", "ONE = 1\n#"),
            ],
            "not judged right",
        ),
        (
            [("return m_test / m", "return ONE * m_test / m"), ("# Each release", "ONE = 1\n#")],
            "does not get its message",
        ),
        (
            [("What do you tell them?", "Says what to measure instead.")],
            "can read a part of its key",
        ),
        (
            [("training_share = ...", "training_share = ...\n\n# %%\ntraining_share + 1")],
            "Before any answer",
        ),
        ([("return np.max(np.abs(y - predictions))", "return 2.0")], "only repeats the results"),
    ],
)
def test_a_trial_finds_each_kind_of_fault(tmp_path, replacements, said):
    draft("sheet", sheet := tmp_path / "quiz.py")
    for old, new in replacements:
        changed(sheet, old, new)
    with pytest.raises(ValueError, match=said):
        try_sheet(str(sheet))


def test_keys_and_a_site_never_share_a_folder(tmp_path, capsys):
    sheet, site = str(write_quiz(tmp_path)), tmp_path / "site"
    release(sheet, site / "quiz")
    assert main(["site", str(site)]) == 1
    hand_in(site, {".coursekit-site.json": "{}"})
    assert main(["release", sheet, "--out", str(site / "other")]) == 1
    assert main(["grade", sheet, "--release", str(site / "quiz"), "--out", str(site / "r")]) == 1
    assert capsys.readouterr().err.count("anyone could download") == 3
    assert [path.name for path in site.glob("[!.]*")] == ["quiz"]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_notebook_gives_the_same_copy_as_its_script(tmp_path, lang):
    script, copies = write_quiz(tmp_path), []
    for path in (script, as_notebook(script)):
        source = read_sheet(path, lang)
        record = new_release(source, "secret")
        add_students(record, source, {COMMON: ""})
        copies.append(handout(record, COMMON))
    assert copies[0] == copies[1]


def test_a_release_from_a_notebook_takes_students_and_corrections_in_either_form(tmp_path):
    script, out = write_quiz(tmp_path), tmp_path / "out"
    notebook = as_notebook(script)
    release(str(notebook), out)
    work = hand_in(tmp_path / "in", {"A.ipynb": solved(out, RATE | CHOICE)})
    changed(notebook, '"execution_count": null', '"execution_count": 7')  # it was only run
    assert "has changed" not in release(str(notebook), out)
    assert graded(work, out, tmp_path / "results")["A"]["honest_error"] == "1"
    changed(script, 'choice("b", wrong={"a"', 'choice("a", wrong={"b"')
    release(str(script), out, update=True)
    assert [path.name for path in (out / "teacher/source").iterdir()] == ["quiz.py"]
    assert graded(work, out, tmp_path / "results")["A"]["honest_error"] == "0"


def test_a_fault_in_a_notebook_names_its_cell(tmp_path):
    source = changed(write_quiz(tmp_path), 'choice("b", wrong=', 'choice("b")  # ')
    with pytest.raises(
        ValueError, match="Line 1 of the cell that starts with 'honest.*needs wrong="
    ):
        release(str(as_notebook(source)), tmp_path / "out")
    hand_in(tmp_path, {"cut.ipynb": '{"cells": ['})
    with pytest.raises(ValueError, match="cut.ipynb cannot be read as a notebook"):
        release(str(tmp_path / "cut.ipynb"), tmp_path / "out")


def test_a_fault_in_the_roster_is_not_placed_in_a_cell_of_the_sheet(tmp_path):
    script = write_quiz(tmp_path)
    hand_in(tmp_path, {"class.csv": 'id,name\n1,A\n2,"B\n3,C\n'})
    said = []
    for sheet in (script, as_notebook(script)):
        with pytest.raises(ValueError, match=r"[Ll]ine 3") as raised:
            release(str(sheet), tmp_path / "out", tmp_path / "class.csv")
        said.append(str(raised.value))
    assert said[0] == said[1]


def test_a_picture_pasted_into_a_notebook_reaches_the_students(tmp_path):
    path = as_notebook(write_quiz(tmp_path))
    notebook = json.loads(path.read_bytes())
    notebook["cells"][0]["source"] += ["\n\n![plan](attachment:a.png)"]
    notebook["cells"][0]["attachments"] = {"a.png": {"image/png": "QUJD\n"}}
    path.write_text(json.dumps(notebook), "utf-8")
    release(str(path), tmp_path / "out")
    assert "![plan](data:image/png;base64,QUJD)" in solved(tmp_path / "out", {})


@pytest.mark.parametrize(
    "shown",
    [
        "![plan.png](plan.png)",
        "![a](./plan.png 'A plan')",
        '<img width=9 src="plan.png">',
        "<IMG src=plan.png>",
    ],
)
def test_a_picture_beside_the_sheet_goes_inside_the_copies(tmp_path, shown):
    draft("sheet", sheet := tmp_path / "quiz.py")
    changed(sheet, "What do you tell them?", f"{shown} `![](code.png)` ![](https://a.org/b.png)")
    with pytest.raises(ValueError, match=r"would not see the picture \S*plan.png[^\n]*$"):
        release(str(sheet), out := tmp_path / "out")
    hand_in(tmp_path, {"plan.png": "ABC", "class.csv": "id\n7\n"})
    release(str(sheet), out)
    (tmp_path / "plan.png").unlink()  # the release has kept it
    release(str(out / "teacher/source/quiz.py"), out, tmp_path / "class.csv", update=True)
    for copy in ("quiz.ipynb", "7/quiz.ipynb"):
        cells = nbformat.read(out / "students" / copy, 4).cells
        (statement,) = (cell.source for cell in cells if "colleague" in cell.source)
        assert statement.count("data:image/png;base64,QUJD") == 1 and "=data:" not in statement
        assert "`![](code.png)`" in statement


def test_the_marker_sees_a_statements_pictures(tmp_path):
    draft("sheet", sheet := tmp_path / "quiz.py")
    changed(sheet, "What do you tell them?", '![](a.svg) <img src="b.png" width=9>')
    hand_in(tmp_path, {"a.svg": "ABC", "b.png": "DEF"})
    release(str(sheet), out := tmp_path / "out")
    work = hand_in(tmp_path / "in", {"A.ipynb": (out / SOLUTION).read_text("utf-8")})
    graded(work, out, tmp_path / "results")
    page = (tmp_path / "results/written.html").read_text("utf-8")
    assert '<img src="data:image/svg+xml;base64,QUJD"' in page
    assert '<img src="data:image/png;base64,REVG"' in page


def test_a_picture_whose_name_starts_with_anothers_keeps_its_content(tmp_path):
    draft("sheet", sheet := tmp_path / "quiz.py")
    changed(sheet, "What do you tell them?", "![](a.png) ![](a.png.jpg)")
    hand_in(tmp_path, {"a.png": "ABC", "a.png.jpg": "DEF"})
    prose = "".join(cell.source for cell in read_sheet(sheet, "en").cells)
    assert "![](data:image/png;base64,QUJD) ![](data:image/jpeg;base64,REVG)" in prose


def test_a_question_may_send_students_to_the_teachers_own_lesson(tmp_path):
    source = changed(write_quiz(tmp_path), "points=2,", 'points=2, lesson="20_luck",')
    with pytest.raises(ValueError, match="No lesson '20_luck'"):
        release(str(source), tmp_path / "out")
    draft("lesson", tmp_path / "20_luck.py")
    for _ in range(2):  # the second run reads the source that the first one kept
        release(str(source), tmp_path / "out")
    assert load_release(tmp_path / "out").questions["error_rate"].lesson == "20_luck"
