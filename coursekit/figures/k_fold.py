"""Figures of lesson 05: the fold table, and what the K-fold error estimates."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coursekit.drawing import Axis, Cells, Panel
from coursekit.language import text

CLASS_ROLES = ("first", "second", "third", "fourth")


def splits_panel(
    cv: Any,
    X: Any,
    y: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    *,
    strip: tuple[str, ArrayLike] | None = None,
    title: str = "",
    x_label: str = "",
) -> Panel:
    """A scikit-learn splitter's table: a line for each iteration, a column for each example.

    An example that an iteration does not use stays blank. `strip` is a name and one value for each
    example, such as its class or group; it adds a line on top, in four colours that repeat.
    """
    splits, m = list(cv.split(X, y, groups)), len(X)
    grid = np.full((len(splits), m), -1)
    for line, (train, test) in zip(grid, splits, strict=True):
        line[train], line[test] = 0, 1
    columns, lines = np.arange(m + 1) + 0.5, np.arange(len(splits) + 1) + 0.5
    labels = (text("k_fold.trains"), text("k_fold.tests"))
    marks = [Cells(columns, lines, grid, ("training", "test"), labels, borders=m <= 60)]
    ticks = [(i, str(i)) for i in range(1, len(splits) + 1, -(-len(splits) // 10))]
    top = 0.5
    if strip is not None:
        name, values = strip
        codes = np.unique(values, return_inverse=True)[1] % len(CLASS_ROLES)
        marks.append(Cells(columns, [-0.5, 0.2], codes[None], CLASS_ROLES))
        ticks, top = [(-0.15, name), *ticks], -0.5  # type: ignore[list-item]
    return Panel(
        marks,
        Axis(x_label or text("k_fold.example"), (0.5, m + 0.5)),
        Axis(text("k_fold.iteration"), (len(splits) + 0.5, top), ticks=ticks),
        title,
    )
