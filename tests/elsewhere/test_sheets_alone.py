"""A released sheet is one file, which runs where nothing of the course is installed."""

import base64
import json
import re
import shutil
import sys
import zlib

import numpy as np
import pytest
from colab_kit import colab_python, run_alone, shown, with_cells
from grading_kit import CHOICE, RATE, graded, hand_in, solved
from hypothesis import given
from hypothesis import strategies as st
from keys import leaks
from sheet_kit import changed, with_data

from coursekit.common.outline import SHEETS
from coursetools.grading.downloads import open_download
from coursetools.grading.mark.judging.notebooks import read_notebook
from coursetools.grading.release.publish import release
from coursetools.grading.release.record import COMMON, load_release
from coursetools.portable import sheets

WHERE = (
    "import coursekit; print('unpacked' if hasattr(coursekit, 'unpacked_from') else 'installed')"
)


def first_cell(notebook):
    return next("".join(c["source"]) for c in json.loads(notebook)["cells"] if c["id"] == "set-up")


def as_colab_saves_it(notebook):
    """The ids move into the metadata, and neither the tags nor ours are kept."""
    for cell in notebook["cells"]:
        cell["metadata"] = {"id": cell.pop("id")[::-1]}
    return json.dumps(notebook | {"nbformat_minor": 0, "metadata": {"colab": {}}})


def test_a_sheet_with_data_runs_alone_on_colabs_libraries_and_is_graded(tmp_path):
    out = tmp_path / "release"
    release(str(with_data(tmp_path / "mine")), out)
    assert [path.name for path in (out / "students").iterdir()] == ["quiz.ipynb"]
    wrong = {"error_rate": "def error_rate(y, predictions): return np.mean(y == predictions)"}
    saved = {}
    for who, answers in {"right": RATE | CHOICE, "wrong": wrong | CHOICE}.items():
        notebook = hand_in(tmp_path / who, {"quiz.ipynb": solved(out, answers)}) / "quiz.ipynb"
        saved[who] = run_alone(notebook, colab_python(), offline=True)
        assert (tmp_path / who / "data/labels.csv").read_text("utf-8") == "0,1,1"
        assert not (tmp_path / who / "rates.csv").exists(), "only the key reads it"
    assert "public examples pass" in shown(saved["right"])
    assert "This is the accuracy." in shown(saved["wrong"])

    files = {f"{who}.ipynb": as_colab_saves_it(notebook) for who, notebook in saved.items()}
    rows = graded(hand_in(tmp_path / "in", files), out, tmp_path / "results")
    with open_download(tmp_path / "in", ignored=[]) as found:
        read = read_notebook(next(iter(found)))
    assert read.last_check("error_rate").saw(read.code[0]) and len(read.code[0].source) < 10_000
    marks = {who: (row["error_rate"], row["total"], row["status"]) for who, row in rows.items()}
    assert marks == {"right": ("2", "3", "ok"), "wrong": ("0", "1", "ok")}


def test_a_lab_that_uses_the_package_earns_full_marks_there(tmp_path):
    release("lab3", tmp_path / "release", lang="fr")
    (tmp_path / "in").mkdir()
    notebook = shutil.copy(tmp_path / "release/teacher/solution.ipynb", tmp_path / "in/A.ipynb")
    assert "❌" not in shown(run_alone(notebook, colab_python(), offline=True))
    (row,) = graded(tmp_path / "in", tmp_path / "release", tmp_path / "results").values()
    paper = load_release(tmp_path / "release").paper(COMMON)
    assert {name: float(row[name]) for name in paper.draws} == {
        name: paper.questions[name].points for name in paper.draws
    }


def test_running_the_first_cell_again_keeps_the_students_objects(tmp_path):
    release(str(with_data(tmp_path / "mine")), tmp_path / "release")
    blank = solved(tmp_path / "release", {})
    before = "import coursekit; kind = coursekit.NoisySine"
    after = "import coursekit; print('same class:', kind is coursekit.NoisySine)"
    notebook = with_cells(blank, before, first_cell(blank), after, WHERE)
    work = hand_in(tmp_path / "work", {"q.ipynb": notebook})
    said = shown(run_alone(work / "q.ipynb", colab_python()))
    assert "same class: True" in said and "unpacked" in said


def test_two_sheets_in_one_folder_each_get_their_data_and_spare_the_students(tmp_path, monkeypatch):
    cells = {}
    for labels in ("0,1,1", "1,0,0"):
        source = with_data(tmp_path / labels)
        hand_in(source.parent, {"data/labels.csv": labels})
        release(str(source), tmp_path / labels / "out")
        cells[labels] = first_cell(solved(tmp_path / labels / "out", {}))
    monkeypatch.chdir(hand_in(tmp_path / "work", {"notes.txt": ""}))
    data = tmp_path / "work/data/labels.csv"
    for labels in [*cells, *cells]:
        exec(cells[labels], {})
        assert data.read_text("utf-8") == labels
    data.write_text("my own", "utf-8")
    with pytest.raises(RuntimeError, match="labels.csv is not the one"):
        exec(cells["0,1,1"], {})
    assert data.read_text("utf-8") == "my own"


@pytest.mark.parametrize(("release_number", "used"), [(None, "installed"), ("99.0.0", "unpacked")])
def test_an_installed_course_is_used_unless_it_is_older(
    tmp_path, monkeypatch, release_number, used
):
    if release_number:
        monkeypatch.setattr(
            "coursetools.portable.archive.project", lambda: {"version": release_number}
        )
    release(str(with_data(tmp_path / "mine")), tmp_path / "release")
    notebook = with_cells(solved(tmp_path / "release", RATE), WHERE)
    work = hand_in(tmp_path / "work", {"q.ipynb": notebook})
    said = shown(run_alone(work / "q.ipynb", sys.executable))
    assert "public examples pass" in said and said.endswith(f"{used}\n")


def test_data_past_the_limit_is_asked_for_and_found_beside_the_notebook(tmp_path, monkeypatch):
    source = changed(with_data(tmp_path / "mine"), "known = ", 'big = "data/big.bin"\nknown = ')
    noise = np.random.default_rng(0).bytes(sheets.MOST_CARRIED_MEGABYTES * 10**6)
    (tmp_path / "mine/data/big.bin").write_bytes(noise)
    assert "hand them out beside" in release(str(source), tmp_path / "release")
    students = tmp_path / "release/students"
    assert (students / "quiz.ipynb").stat().st_size < 10**6
    cell = first_cell((students / "quiz.ipynb").read_bytes())
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    with pytest.raises(RuntimeError, match="big.bin, which is too large"):
        exec(cell, {})
    for file in (students / "data").iterdir():
        shutil.copy(file, tmp_path / "work")
    exec(cell, variables := {})
    assert "not defined yet" in variables["sheet"].message("error_rate")


@pytest.mark.parametrize("name", sorted(path.stem for path in SHEETS.glob("*.py")))
def test_what_a_sheet_carries_holds_no_key(tmp_path, name):
    release(name, tmp_path)
    cell = first_cell((tmp_path / f"students/{name}.ipynb").read_bytes())
    carried = zlib.decompress(base64.b64decode(re.search(r'_carried = "(.*)"', cell)[1]))
    (tmp_path / "carried.zip").write_bytes(carried)
    assert (
        b"coursekit/grading/checks.py" in carried and b"coursekit/content" not in carried[-20_000:]
    )
    assert not leaks(tmp_path / "carried.zip")


@given(
    st.lists(
        st.sampled_from(["", "gap = 1\n", "def gap():\n    return 1\n"]), min_size=4, max_size=4
    )
)
def test_the_grader_drops_the_carried_lines_and_nothing_that_a_student_typed(typed):
    ours = sheets._LINES.format(carried="QUJD", lang="fr").split("\n\n\n")
    cell = "".join(f"{theirs}{part}\n" for theirs, part in zip(typed, [*ours, ""], strict=True))
    assert sheets.without_carried(cell).split() == "".join(typed).split()
