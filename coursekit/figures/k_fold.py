"""Figures of lesson 05: the fold table, and what the K-fold error estimates."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import KFold

from coursekit import drawing as plot
from coursekit._engine.models import polynomial
from coursekit.common.language import text
from coursekit.crossval import cv_risk
from coursekit.problems import LinearGaussian, NoisySine
from coursekit.simulation import Simulation, simulate

CLASS_ROLES = ("first", "second", "third", "fourth")
REPEATS = 500


def splits_panel(
    cv: Any,
    X: Any,
    y: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    *,
    strip: tuple[str, ArrayLike] | None = None,
    title: str = "",
) -> plot.Panel:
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
    marks = [plot.Cells(columns, lines, grid, ("training", "test"), labels, borders=m <= 60)]
    ticks = [(i, str(i)) for i in range(1, len(splits) + 1, _label_step(len(splits)))]
    top = 0.5
    if strip is not None:
        name, values = strip
        codes = np.unique(values, return_inverse=True)[1] % len(CLASS_ROLES)
        marks.append(plot.Cells(columns, [-0.5, 0.2], codes[None], CLASS_ROLES))
        ticks, top = [(-0.15, name), *ticks], -0.5  # type: ignore[list-item]
    return plot.Panel(
        marks,
        plot.Axis(text("k_fold.example"), (0.5, m + 0.5)),
        plot.Axis(text("k_fold.iteration"), (len(splits) + 0.5, top), ticks=ticks),
        title,
    )


def _label_step(iterations: int) -> int:
    """The step between numbered lines of a fold table, so that ten at most have a number."""
    return math.ceil(iterations / 10)


def verdicts(
    X: np.ndarray, y: np.ndarray, folds: Sequence[Any], models: Sequence[Any], errors: ArrayLike
) -> plot.Chart:
    """Each fold's model, a function of X, between the examples it learnt from and was tested on."""
    grid, errors = np.linspace(-1, 1, 100), np.asarray(errors)
    panels: list[plot.Panel] = []
    for k, (test, model, error) in enumerate(zip(folds, models, errors, strict=True), 1):
        marks: list[plot.Mark] = [
            plot.Points(
                np.delete(X, test), np.delete(y, test), "training", text("k_fold.trains"), 4
            ),
            plot.Points(X[test, 0], y[test], "test", text("k_fold.tests"), 6.5),
            plot.Line(grid, model(grid[:, None]), "model", text("k_fold.fitted")),
        ]
        height = plot.Axis("y", (-1.9, 1.9), ticks=[-1, 0, 1])
        if panels:
            height = replace(height, label="", ticks=[(-1, ""), (0, ""), (1, "")])
        title = text("k_fold.verdict", k=k, error=error)
        panels.append(
            plot.Panel(marks, plot.Axis("x", (-1.05, 1.05), ticks=[-1, 0, 1]), height, title)
        )
    title = text("k_fold.verdicts", low=errors.min(), high=errors.max())
    return plot.Chart(title, text("k_fold.verdicts_alt"), panels)


def table_explorer(estimator: Any, X: np.ndarray, y: np.ndarray) -> plot.Explorer:
    """The fold table for every K from 2 to m, with each iteration's error beside its line."""
    m = len(y)

    def splitter(k: int, shuffled: bool) -> KFold:
        return KFold(k, shuffle=shuffled, random_state=0 if shuffled else None)

    results = {
        (k, shuffled): cv_risk(estimator, X, y, cv=splitter(k, shuffled))
        for k in range(2, m + 1)
        for shuffled in (False, True)
    }
    # A log scale holds both the near misses of K = m and a wild model fitted to half of the data.
    every_error = np.concatenate([result.fold_risks for result in results.values()])
    limits = (every_error[every_error > 0].min() / 2, 2 * every_error.max())

    def chart(k: int, shuffled: bool) -> plot.Chart:
        result, table = results[k, shuffled], splits_panel(splitter(k, shuffled), X)
        # The lines share a fixed height, so that the slider never redraws the axes.
        edges, middles = np.linspace(0, 1, k + 1), (np.arange(k) + 0.5) / k
        marks = [
            replace(table.marks[0], y=edges),  # type: ignore[arg-type]
            *(plot.Note(0, middles[i], str(i + 1), "right") for i in range(0, k, _label_step(k))),
        ]
        columns = plot.Axis(table.x.label, (-0.07 * m, m + 0.5), ticks=[1, m // 2, m])
        errors: list[plot.Mark] = [
            plot.Points(result.fold_risks, middles, "test", text("k_fold.fold_error"), 6),
            plot.Vertical(result.risk, "kfold", text("common.kfold_error")),
        ]
        scale = plot.Axis(text("hoeffding.log_squared_error"), limits, log=True)
        extremes = {"low": result.fold_risks.min(), "high": result.fold_risks.max()}
        panels = [
            plot.Panel(marks, columns, plot.Axis(table.y.label, (1.02, -0.02), ticks=[])),
            plot.Panel(
                errors,
                scale,
                plot.Axis("", (1.02, -0.02), ticks=[]),
                text("k_fold.extremes", **extremes),
            ),
        ]
        size = text("k_fold.either", small=m // k, large=m // k + 1) if m % k else m // k
        title = text("k_fold.table", k=k, size=size, error=result.risk)
        return plot.Chart(title, text("k_fold.table_alt"), panels)

    orders = {text("k_fold.file_order"): False, text("k_fold.shuffled"): True}
    return plot.Explorer(
        chart,
        k=plot.Slider(text("common.folds"), range(2, m + 1), min(5, m)),
        shuffled=plot.Menu(text("k_fold.cut"), orders, False),
    )


def folds_axis(ks: Sequence[int]) -> plot.Axis:
    ticks = [k for k in ks if k in (2, 5, 10, 20, ks[-1])]
    return plot.Axis(text("common.folds"), (ks[0] / 1.2, ks[-1] * 1.2), log=True, ticks=ticks)


def bias_spread_cost(problem: LinearGaussian, m: int, runs: Mapping[int, Simulation]) -> plot.Chart:
    """`runs` holds a simulation of least squares for each K. Each K divides m."""
    ks, axis = np.array(list(runs)), folds_axis(list(runs))
    means, spreads = np.transpose([(run.kfold.mean(), run.kfold.std()) for run in runs.values()])
    one_fold = [run.fold_risks[:, 0].std() for run in runs.values()]
    bias: list[plot.Mark] = [
        plot.Line(ks, problem.mean_risk(m - m // ks), "risk", text("k_fold.smaller_risk")),
        plot.Horizontal(problem.mean_risk(m), "reference", text("k_fold.full_risk")),
        plot.Points(ks, means, "kfold", size=6),
    ]
    spread = [
        plot.Line(ks, spreads, "kfold", text("common.kfold_error"), dots=True),
        plot.Line(ks, one_fold, "test", text("k_fold.one_fold"), dots=True),
    ]
    panels = [
        plot.Panel(
            bias,
            axis,
            plot.Axis(text("k_fold.mean"), (0.97 * problem.mean_risk(m), 1.03 * means.max())),
            text("k_fold.bias"),
        ),
        plot.Panel(
            spread,
            axis,
            plot.Axis(text("k_fold.sd"), (0, 1.08 * max(one_fold))),
            text("k_fold.spread"),
        ),
        plot.Panel(
            [plot.Line(ks, ks, "kfold", dots=True)],
            axis,
            plot.Axis(text("k_fold.fits"), (0, 1.08 * ks.max())),
            text("k_fold.cost"),
        ),
    ]
    return plot.Chart(text("k_fold.trade"), text("k_fold.trade_alt"), panels)


def distribution_explorer(problem: NoisySine) -> plot.Explorer:
    limits, ticks = (0.03, 3), [0.03, 0.1, 0.3, 1, 3]

    def chart(m: int, k: int, degree: int) -> plot.Chart:
        runs = simulate(problem, polynomial(degree), m, REPEATS, k=k, only=("kfold", "risk"))
        # Medians, because a few wild polynomials would decide a mean.
        median, risk = np.median(runs.kfold), np.median(runs.risk)
        name = text("common.kfold_error")
        errors = plot.Axis(text("k_fold.log", name=name), limits, log=True, ticks=ticks)
        bars = plot.Panel(
            [
                plot.histogram(runs.kfold, np.geomspace(*limits, 41), "kfold", name),
                plot.Vertical(risk, "risk", text("k_fold.median_risk")),
            ],
            errors,
            plot.Axis(text("k_fold.share"), (0, 0.45), percent=True),
            text("k_fold.law"),
        )
        cloud = plot.Panel(
            [
                plot.Line(limits, limits, "reference", text("k_fold.perfect")),
                plot.Points(runs.risk, runs.kfold, "kfold", size=3, faint=True),
            ],
            replace(errors, label=text("k_fold.log", name=text("common.risk"))),
            errors,
            text("k_fold.one_dot"),
        )
        title = text("k_fold.distribution", repeats=REPEATS, m=m, k=k, median=median, risk=risk)
        return plot.Chart(title, text("k_fold.distribution_alt"), [bars, cloud])

    return plot.Explorer(
        chart,
        m=plot.Slider(text("common.m"), [20, 30, 40, 60, 80], 30),
        k=plot.Slider(text("common.folds"), [2, 3, 4, 5, 10, 15], 5),
        degree=plot.Slider(text("common.degree"), range(1, 8), 3),
    )


def best_fold(
    best: ArrayLike, kept: np.ndarray, kfold: ArrayLike, refitted: np.ndarray
) -> plot.Chart:
    """For each data set: the best fold's error and its model's risk; K-fold's and the refit's."""
    edges = np.linspace(0, 0.25, 51)
    axes = (
        plot.Axis(text("common.squared_error"), (0, 0.25), ticks=[0, 0.05, 0.1, 0.15, 0.2]),
        plot.Axis(text("k_fold.share"), (0, 0.3), percent=True),
    )
    panels = [
        plot.Panel(
            [
                plot.histogram(risks, edges, "risk", text("common.risk")),
                plot.histogram(errors, edges, role, text(label)),
            ],
            *axes,
            text(title, risk=risks.mean()),
        )
        for errors, role, label, risks, title in [
            (best, "test", "k_fold.best_error", kept, "k_fold.kept"),
            (kfold, "kfold", "common.kfold_error", refitted, "k_fold.refitted"),
        ]
    ]
    return plot.Chart(text("k_fold.best"), text("k_fold.best_alt"), panels)


def sorted_labels(
    estimator: Any, X: np.ndarray, y: np.ndarray, in_order: Any, mixed: Any
) -> plot.Chart:
    """Two splitters on one data set whose rows are sorted by class."""
    errors = [cv_risk(estimator, X, y, cv=cv).risk for cv in (in_order, mixed)]
    names = (text("k_fold.file_order"), text("k_fold.shuffled"))
    panels = [
        splits_panel(cv, X, y, strip=(text("k_fold.species"), y), title=name)
        for cv, name in zip((in_order, mixed), names, strict=True)
    ]
    title = text("k_fold.sorted", in_order=errors[0], mixed=errors[1])
    return plot.Chart(title, text("k_fold.sorted_alt"), panels)
