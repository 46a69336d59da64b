"""Learners run a cell twice. The numbers must stay those of the prose."""

import contextlib
from dataclasses import asdict

import numpy as np
import pytest
from rehearsals import rehearsed

from coursekit.common.outline import lesson_sources
from coursekit.drawing import Chart
from coursetools.course import build


def outcome(rehearsal):
    charts = [shown for shown in rehearsal.shown.values() if isinstance(shown, Chart)]
    return {
        "cells": [cell.source for cell in rehearsal.cells],
        "printed": rehearsal.printed,
        "charts": [asdict(chart) for chart in charts],
    }


@pytest.mark.parametrize("name", lesson_sources())
def test_running_each_cell_twice_changes_no_number(name, monkeypatch):
    source, run = lesson_sources()[name], build.run
    once = outcome(rehearsed(name, "en"))

    def twice(cell, *arguments):
        if "answer" not in cell.tags:  # a check may count its attempts
            with contextlib.redirect_stdout(None):
                run(cell, *arguments)
        run(cell, *arguments)

    monkeypatch.setattr(build, "run", twice)
    np.testing.assert_equal(outcome(build.rehearse(source, "en", claims=False)), once)
