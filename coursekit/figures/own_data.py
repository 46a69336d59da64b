"""Figures of lesson 11: a table, its split, its candidates, and rehearsals of the protocol."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from coursekit import drawing as plot
from coursekit._engine.inputs import Array
from coursekit.bounds import risk_upper_bound
from coursekit.common.language import number, text
from coursekit.crossval import CrossValidation
from coursekit.problems import NoisyThreshold
from coursekit.project import Study

MOST_COLUMNS, MOST_ROWS = 12, 400  # that one picture can show
REHEARSALS, DELTA = 200, 0.05


def _short(name: object) -> str:
    written = str(name)
    return written if len(written) <= 24 else written[:23] + "…"


def _evenly(size: int) -> Array:
    return np.linspace(0, size - 1, min(size, MOST_ROWS)).round().astype(int)


def _table_panel(
    grid: Array, size: int, names: Sequence[str], roles: Mapping[str, str], x: str
) -> plot.Panel:
    """One named stripe for each row of `grid`, the first on top."""
    edges = np.linspace(0, size, grid.shape[1] + 1), np.arange(len(grid) + 1)
    ticks = [(len(grid) - i - 0.5, name) for i, name in enumerate(names)]
    cells = plot.Cells(*edges, grid[::-1], list(roles), list(roles.values()))
    return plot.Panel([cells], plot.Axis(x, (0, size)), plot.Axis("", (0, len(grid)), ticks=ticks))


def gaps(table: pd.DataFrame) -> plot.Chart:
    """Where the gaps are, in the columns that have the most."""
    missing = table.isna()
    shown = missing.sum().sort_values(ascending=False, kind="stable").index[:MOST_COLUMNS]
    # A cell stands for many rows. It is dark each time that the gaps would fill one more.
    cells = min(len(table), MOST_ROWS)
    ends = np.arange(1, cells + 1) * len(table) // cells
    so_far = missing[shown].to_numpy().cumsum(axis=0)[ends - 1]
    cells_filled = np.ceil(so_far * cells / len(table)).astype(int)
    grid = np.diff(cells_filled, axis=0, prepend=0).clip(max=1).T
    names = [f"{_short(name)} ({number(missing[name].sum(), ',')})" for name in shown]
    roles = {"second": text("own_data.known"), "fourth": text("own_data.gap")}
    panel = _table_panel(grid, len(table), names, roles, text("own_data.row"))
    title = text(
        "own_data.gaps", rows=len(table), columns=table.shape[1], gaps=missing.to_numpy().sum()
    )
    return plot.Chart(title, text("own_data.gaps_alt"), [panel])


def split(training: Study, test: Study, folds: Sequence[tuple[Array, Array]]) -> plot.Chart:
    """What each row is used for, in each iteration and in the final test."""
    size = len(training) + len(test)
    grid = np.full((len(folds) + 1, size), -1)
    for stripe, (fitted, held_out) in zip(grid, folds, strict=False):
        stripe[fitted], stripe[held_out] = 0, 1
    grid[-1] = np.repeat([0, 2], [len(training), len(test)])
    # Training rows come first, the most often fitted first, then by the fold that validates them.
    times_fitted, is_not_validated = (grid == 0).sum(axis=0), grid[:-1] != 1
    order = np.lexsort([*is_not_validated[::-1], -times_fitted, grid[-1]])  # the last key leads
    names = [text("own_data.iteration", number=i + 1) for i in range(len(folds))]
    roles = {role: text(f"own_data.{role}") for role in ("training", "validation", "test")}
    shown = grid[:, order[_evenly(size)]]
    panel = _table_panel(
        shown, size, [*names, text("own_data.final")], roles, text("own_data.sorted")
    )
    return plot.Chart(text("own_data.split", rows=len(test)), text("own_data.split_alt"), [panel])


def candidates(results: Mapping[str, CrossValidation], best: str, task: str) -> plot.Chart:
    risks = [result.risk for result in results.values()]
    positions = np.arange(len(risks))
    by_fold = np.array([result.fold_risks for result in results.values()])
    marks: list[plot.Mark] = [
        plot.Bars(positions, risks, "kfold", text("common.kfold_error"), 0.6),
        plot.Points(
            positions.repeat(by_fold.shape[1]), by_fold.ravel(), "data", text("own_data.fold")
        ),
    ]
    is_rate = task == "classification"
    panel = plot.Panel(
        marks,
        plot.Axis("", ticks=list(enumerate(map(_short, results)))),
        plot.Axis(
            text("common.zero_one_error" if is_rate else "common.squared_error"), percent=is_rate
        ),
    )
    title = text("own_data.candidates", name=_short(best))
    return plot.Chart(title, text("own_data.candidates_alt"), [panel])


def rehearsals(
    errors: ArrayLike, bounds: ArrayLike, risks: ArrayLike, top: float = 0.5
) -> plot.Chart:
    """One project for each entry, sorted by true risk. A bound may be None, if none was given."""
    order = np.argsort(risks, kind="stable")
    errors, bounds, risks = (np.asarray(values, float)[order] for values in (errors, bounds, risks))
    x, failed = np.arange(1, len(risks) + 1), bounds < risks
    marks: list[plot.Mark] = [
        plot.Points(x, errors, "test", text("common.test_error"), size=3),
        plot.Points(x[~failed], bounds[~failed], "reference", text("own_data.bound_holds"), size=3),
        plot.Points(x[failed], bounds[failed], "failure", text("own_data.bound_fails"), size=6),
        plot.Line(x, risks, "risk", text("common.risk")),
    ]
    panel = plot.Panel(
        marks,
        plot.Axis(text("own_data.project"), (0, len(x) + 1)),
        plot.Axis(text("common.zero_one_error"), (0, top), percent=True),
    )
    title = text(
        "own_data.rehearsals",
        failed=failed.sum(),
        runs=np.isfinite(bounds).sum(),
        error=errors.mean(),
        risk=risks.mean(),
    )
    return plot.Chart(title, text("own_data.rehearsals_alt"), [panel])


def nearest_neighbour_project(
    problem: NoisyThreshold, X: Array, y: Array, m_test: int
) -> tuple[int, float]:
    """The mistakes of 1-NN on the first m_test rows, fitted on the others, and its true risk."""
    order = np.argsort(X[m_test:, 0]) + m_test
    x, labels = X[order, 0], y[order]
    edges = np.concatenate([[0], (x[:-1] + x[1:]) / 2, [1]])
    predicted = labels[np.searchsorted(edges[1:-1], X[:m_test, 0])]
    return int((predicted != y[:m_test]).sum()), float(problem.step_risk(edges, labels))


def copies_explorer(problem: NoisyThreshold) -> plot.Explorer:
    @lru_cache(maxsize=256)
    def projects(copies: float, rows: int, share: float) -> tuple[Array, Array, Array]:
        rng, m_test = np.random.default_rng(0), round(share * rows)
        originals = round((1 - copies) * rows)
        results = []
        for X, y in zip(*problem.draw(rng, (REHEARSALS, originals)), strict=True):
            table = rng.permutation(rows) % originals
            results.append(nearest_neighbour_project(problem, X[table], y[table], m_test))
        mistakes, risks = np.array(results).T
        return (
            mistakes / m_test,
            risk_upper_bound(mistakes, m_test, DELTA, method="binomial"),
            risks,
        )

    return plot.Explorer(
        lambda copies, rows, share: rehearsals(*projects(copies, rows, share), top=1),
        copies=plot.Slider(text("own_data.copies"), [0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5], 0.3, ".0%"),
        rows=plot.Slider(text("own_data.rows"), [100, 200, 400, 700, 1000], 400),
        share=plot.Slider(text("own_data.share"), [0.1, 0.25, 0.5, 0.75], 0.25, ".0%"),
    )
