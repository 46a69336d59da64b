"""What a lesson's claim cells use to check a figure against numbers found by another route."""

from dataclasses import fields
from typing import Any

import numpy as np

from coursekit.drawing import Panel

COORDINATES = ("x", "y", "low", "high", "grid")


def assert_plots(panel: Panel, *expected: Any, rtol: float = 1e-6, atol: float = 1e-9) -> None:
    """Assert that the panel's marks have these coordinates: one entry for each mark, in order.

    `(x, y)` is for a line, points or bars, `(x, low, high)` for a band or intervals, and a number
    for a horizontal or a vertical. `...` skips a mark or a coordinate that is checked elsewhere.
    """
    assert len(panel.marks) == len(expected), f"the panel has {len(panel.marks)} marks"
    for number, (mark, wanted) in enumerate(zip(panel.marks, expected, strict=True), 1):
        if wanted is ...:
            continue
        names = [field.name for field in fields(mark) if field.name in COORDINATES]
        coordinates = wanted if len(names) > 1 else [wanted]
        for name, values in zip(names, coordinates, strict=True):
            if values is not ...:
                found = np.asarray(getattr(mark, name), float)
                where = f"{name} of mark {number}"
                np.testing.assert_allclose(found, values, rtol, atol, err_msg=where)


def assert_intervals(panel: Panel, ends: Any, truth: float, teams: int = 50) -> None:
    """The first teams' intervals: those that cover `truth`, those that miss it, then its line."""
    low, high = np.asarray(ends)[:, :teams]
    rows, covers = np.c_[1 : teams + 1, low, high], (low <= truth) & (truth <= high)
    assert_plots(panel, rows[covers].T, rows[~covers].T, truth)
