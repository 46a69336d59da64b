"""Lesson 11 runs to its end on another table when only its settings cell is changed."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pictures import layout_faults
from simulated_tables import speakers

from coursekit.common.language import speaking
from coursekit.common.sources import lesson_sources, read_cells, run
from coursekit.drawing.canvas import Canvas
from coursekit.project import Steps, looks
from coursekit.project.steps import Stop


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
            "note": (5 + dose + rng.uniform(-1, 1, rows)).round(2),
            "issue": np.where(dose > 5, "guéri", "malade"),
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
    run_steps(lesson, f'{settings}; rows_are = "ordered"')
    conclusion = lesson["conclusion"]
    assert conclusion.test_error < conclusion.baseline_error / 2 and conclusion.bound is None
    chart = lesson["figures"].gaps(lesson["table"])
    assert not layout_faults(Canvas(chart), chart)


@pytest.mark.filterwarnings("error")
def test_the_learner_declares_then_tests(folder, capsys):
    lesson, start = {}, 'file, target = "t.csv", "issue"'
    status = run_steps(lesson, f"{start}; ready = True")
    assert "rows_are" in status and "ready = 't.csv'" in status and "conclusion" not in lesson
    start += '; rows_are, group, ready = "grouped", "patient", "t.csv"'
    assert "quatre étapes sont faites" in run_steps(lesson, start)
    assert lesson["conclusion"].bound and "t.csv" in lesson["conclusion"].paragraph

    for slip, advice in (('file = "tt.csv"', "'t.csv'"), ('target = "isue"', "'issue'")):
        capsys.readouterr()
        assert advice in run_steps(lesson, f"{start}; {slip}")
        assert advice in lesson["said"][-1] and "erreur de test" not in capsys.readouterr().out

    looks._looks.clear()  # another day
    run_steps(lesson, f'{start}; ignore = ["note", "dose administrée le matin ($ par $)"]')
    assert lesson["conclusion"].looks == 2 and lesson["conclusion"].bound is None


def test_no_test_while_a_doubt_is_open(folder):
    speakers(np.random.default_rng(0), 200).table.to_csv("s.csv", index=False)
    lesson = {}
    status = run_steps(lesson, 'file = ready = "s.csv"; target, rows_are = "y", "independent"')
    assert "Levez les doutes" in status and "conclusion" not in lesson


def test_running_a_stage_again_undoes_the_later_ones():
    steps = Steps()
    steps.start_again()
    for stage in ("load", "prepare", "split", "doubt", "choose", "prepare"):
        with steps.doing(stage):
            pass
    with pytest.raises(Stop, match="Step 2"), steps.doing("test"):
        pytest.fail("the model is from before")
