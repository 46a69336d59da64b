"""Lesson 11 runs to its end on another table when only its settings cell is changed."""

import os
import re
import subprocess
import sys
import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pictures import layout_faults

from coursekit import load_table
from coursekit.common.language import speaking
from coursekit.common.outline import lesson_sources
from coursekit.common.sources import read_cells, run
from coursekit.drawing.canvas import Canvas
from coursekit.project import Steps, looks
from coursekit.project.steps import Stop

ALL_NO = "answers = dict.fromkeys(answers, False)"


def visits(rows=240):
    rng = np.random.default_rng(0)
    dose = rng.uniform(0, 10, rows).round(2)
    ward = rng.choice(["Nord", "Sud", "Île"], rows)
    return pd.DataFrame(
        {
            "id": [f"{i:04}" for i in range(rows)],
            "patient": [f"P{i // 4}" for i in range(rows)],
            "jour": pd.date_range("2024-01-01", periods=rows),
            "dose administrée le matin ($ par $)": np.where(rng.random(rows) < 0.1, np.nan, dose),
            "service": np.where(rng.random(rows) < 0.1, None, ward),
            "urgent": rng.random(rows) < 0.5,
            "vide": np.nan,
            "note": (5 + dose + rng.uniform(-2, 2, rows)).round(2),
            "issue": np.where(dose + rng.normal(0, 1.5, rows) > 5, "guéri", "malade"),
        }
    )


def run_steps(lesson, settings):
    """Run the four steps as Run All does, past the errors. Gives the last cell's message."""
    lesson["said"] = []
    for cell in read_cells(lesson_sources()["11_own_data"], "fr"):
        if "stop" in cell.tags:
            break
        if "settings" in cell.tags:
            cell = replace(
                cell, source=cell.source.replace("steps.start", f"{settings}\nsteps.start")
            )
        if cell.is_code and not {"key", "claim"} & set(cell.tags):
            try:
                run(cell, lesson, "own data")
            except Stop as stop:
                assert "raises-exception" in cell.tags
                lesson["said"].append(str(stop))
    return lesson["steps"].status()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    visits().to_csv("t.csv", sep=";", decimal=",", encoding="cp1252", date_format="%d/%m/%Y")
    visits().to_excel("t.xlsx")
    with speaking("fr"):
        yield tmp_path


@pytest.mark.filterwarnings("error")
def test_a_workbook_ordered_in_time(folder):
    lesson = {}
    settings = 'file = ready = "t.xlsx"; target, time, target_range = "note", "jour", (0, 20)'
    run_steps(lesson, f'{settings}; rows_are = "ordered"; {ALL_NO}')
    conclusion = lesson["conclusion"]
    assert conclusion.test_error < conclusion.baseline_error / 2 and conclusion.bound is None
    chart = lesson["figures"].gaps(lesson["table"])
    assert not layout_faults(Canvas(chart), chart)


@pytest.mark.filterwarnings("error")
def test_the_learner_declares_then_tests(folder, capsys):
    lesson, start = {}, 'file, target = "t.csv", "issue"'
    status = run_steps(lesson, f"{start}; ready = True")
    assert "rows_are" in status and "ready = 't.csv'" in status and "conclusion" not in lesson
    assert all(key in status for key in ("same_people", "made_rows", "over_time", "by_place"))
    start += f'; rows_are, group, ready = "grouped", "patient", "t.csv"; {ALL_NO}'
    assert "quatre étapes sont faites" in run_steps(lesson, start)
    assert lesson["conclusion"].bound and "t.csv" in lesson["conclusion"].paragraph

    for slip, advice in (('file = "tt.csv"', "'t.csv'"), ('target = "isue"', "'issue'")):
        capsys.readouterr()
        assert advice in run_steps(lesson, f"{start}; {slip}")
        assert advice in lesson["said"][-1] and "erreur de test" not in capsys.readouterr().out

    looks._looks.clear()  # another day
    run_steps(lesson, f'{start}; ignore = ["note", "dose administrée le matin ($ par $)"]')
    assert lesson["conclusion"].looks == 2 and lesson["conclusion"].bound is None


def test_a_giveaway_is_raised_before_the_test_is_spent(folder):
    table = visits()
    table.assign(facture=np.where(table["issue"] == "malade", 900, 40)).to_csv("s.csv", index=False)
    lesson = {}
    start = f'file = ready = "s.csv"; target, rows_are = "issue", "independent"; {ALL_NO}'
    assert "questions de l’étape 2" in run_steps(lesson, start)
    assert "« facture »" in lesson["found"][0] and not looks._looks
    run_steps(lesson, f'{start}; ignore = ["facture"]')
    assert lesson["conclusion"].bound and lesson["conclusion"].looks == 1


def test_a_bare_name_is_looked_for_in_the_data_folder(folder, monkeypatch):
    for name in ("data", "fr"):
        (folder / name).mkdir()
    (folder / "t.csv").rename(folder / "data" / "t.csv")
    monkeypatch.chdir(folder / "fr")
    steps = Steps()
    assert steps.locate("t.csv").samefile(folder / "data" / "t.csv")
    with pytest.raises((ValueError, OSError), match="'t.csv'"):
        load_table(steps.locate("tt.csv"))


def test_an_option_of_load_table_is_sent_to_reading(folder):
    with pd.ExcelWriter("two.xlsx") as book:
        for sheet in ("Notes", "Visites"):
            visits(30).to_excel(book, sheet_name=sheet)
    steps = Steps()
    steps.start_again()
    with pytest.raises(Stop, match="reading = {'sheet': "), steps.doing("load"):
        load_table("two.xlsx")


@pytest.mark.filterwarnings("default")
def test_a_warning_is_one_sentence_with_no_line_of_code(capsys):
    steps = Steps()
    steps.start_again()
    with steps.doing("load"):
        warnings.warn("Line 3 was skipped.", stacklevel=1)
    assert capsys.readouterr().err == "Line 3 was skipped.\n"


def test_settings_that_fail_do_not_leave_the_old_ones_in_force(tmp_path):
    session = """
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.run_cell("from coursekit.project import Steps; steps = Steps()")
for first_line in ("file = 'new.csv'", "file = 'new.csv", "rows_are = grouped"):
    shell.run_cell("steps.start_again()")
    shell.run_cell(first_line + "\\nsteps.start_again()")
    print("status:", shell.user_ns["steps"].status())
"""
    environment = os.environ | {"IPYTHONDIR": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", session], env=environment, text=True)
    assert re.findall(r"status: (\w+ \w+)", said) == ["Step 1", "The settings", "The settings"]


def test_running_a_stage_again_undoes_the_later_ones():
    steps = Steps()
    steps.start_again()
    for stage in ("load", "prepare", "split", "doubt", "choose", "prepare"):
        with steps.doing(stage):
            pass
    with pytest.raises(Stop, match="Step 2"), steps.doing("test"):
        pytest.fail("the model is from before")
