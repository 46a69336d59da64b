"""Figures of lesson 10: what cross-validation estimates, and how far it can be trusted."""

from collections.abc import Callable, Mapping

import numpy as np
from scipy import stats
from sklearn.linear_model import LinearRegression

from coursekit import drawing as plot
from coursekit._engine.inputs import Array
from coursekit.common.language import text
from coursekit.comparison import corrected_t_test
from coursekit.problems import LinearGaussian
from coursekit.simulation import simulate

DATA_SETS, SHOWN_INTERVALS = 500, 60


def fold_errors(errors: Array) -> plot.Chart:
    folds = range(1, len(errors) + 1)
    panel = plot.Panel(
        [
            plot.Points(folds, errors, "test", text("how_sure.fold_error"), 8),
            plot.Horizontal(errors.mean(), "kfold", text("common.kfold_error")),
        ],
        plot.Axis(text("how_sure.fold"), ticks=folds),
        plot.Axis(text("common.squared_error"), (0, 1.1 * errors.max())),
    )
    title = text("how_sure.folds", k=len(errors), mean=errors.mean())
    return plot.Chart(title, text("how_sure.folds_alt"), [panel])


def estimate_against_risk(kfold: Array, risks: Array, mean_risk: float) -> plot.Chart:
    left, right = 0.9 * risks.min(), 1.05 * risks.max()
    panel = plot.Panel(
        [
            plot.Points(risks, kfold, "kfold", text("how_sure.data_set"), 3, faint=True),
            plot.Line([left, right], [left, right], "reference", text("how_sure.diagonal")),
            plot.Horizontal(mean_risk, "risk", text("how_sure.mean_risk")),
        ],
        plot.Axis(text("how_sure.own_risk"), (left, right)),
        plot.Axis(text("common.kfold_error"), (0, 1.05 * max(kfold.max(), right))),
    )
    title = text("how_sure.cloud", correlation=np.corrcoef(kfold, risks)[0, 1])
    return plot.Chart(title, text("how_sure.cloud_alt"), [panel])


def interval_explorer(half_width: Callable[[Array], Array]) -> plot.Explorer:
    """`half_width` turns a table of fold errors, one row a data set, into one margin a row."""

    def chart(d: int, m: int, k: int) -> plot.Chart:
        problem = LinearGaussian(d, noise=1)
        runs = simulate(problem, LinearRegression(), m, DATA_SETS, k=k, only="kfold")
        target, margins = problem.mean_risk(m - m // k), half_width(runs.fold_risks)
        missed = np.abs(runs.kfold - target) > margins
        marks: list[plot.Mark] = [plot.Horizontal(target, "risk", text("how_sure.mean_risk"))]
        for chosen, role, label, size in (
            (~missed, "kfold", text("how_sure.covers"), 5),
            (missed, "failure", text("how_sure.misses"), 7),
        ):
            sets = np.flatnonzero(chosen[:SHOWN_INTERVALS])
            centres, halves = runs.kfold[sets], margins[sets]
            marks += [
                plot.Intervals(sets + 1, centres - halves, centres + halves, role),
                plot.Points(sets + 1, centres, role, label, size),
            ]
        panel = plot.Panel(
            marks,
            plot.Axis(text("how_sure.first_sets", shown=SHOWN_INTERVALS), (0, SHOWN_INTERVALS + 1)),
            plot.Axis(text("common.squared_error"), (0, 4.5)),
        )
        rate = missed.mean()
        error = 100 * np.sqrt(rate * (1 - rate) / DATA_SETS)
        title = text("how_sure.intervals", sets=DATA_SETS, rate=rate, error=error)
        return plot.Chart(title, text("how_sure.intervals_alt"), [panel])

    # Every K divides every m, so that all folds train on the same number of examples.
    return plot.Explorer(
        chart,
        d=plot.Slider(text("how_sure.features"), [1, 2, 4, 6, 8, 10], 10),
        m=plot.Slider(text("common.m"), [40, 60, 80, 100, 140], 40),
        k=plot.Slider(text("common.folds"), [4, 5, 10, 20], 10),
    )


def resampling(estimates: Mapping[str, Array], mean_risk: float) -> plot.Chart:
    """`estimates` gives each method's name, and its estimate on each data set."""
    table, positions = np.array(list(estimates.values())), np.arange(len(estimates))
    low, high = np.quantile(table, [0.05, 0.95], axis=1)
    notes = [
        plot.Note(position, 0.55 * low.min(), text("how_sure.spread", spread=spread))
        for position, spread in enumerate(table.std(axis=1))
    ]
    panel = plot.Panel(
        [
            plot.Horizontal(mean_risk, "risk", text("how_sure.mean_risk")),
            plot.Intervals(positions, low, high, "kfold", text("how_sure.middle")),
            plot.Points(positions, table.mean(axis=1), "kfold", text("how_sure.mean"), 8),
            *notes,
        ],
        plot.Axis("", (-0.5, len(table) - 0.5), ticks=list(enumerate(estimates))),
        plot.Axis(text("common.squared_error"), (0, 1.1 * high.max())),
    )
    return plot.Chart(text("how_sure.resampling"), text("how_sure.resampling_alt"), [panel])


def false_alarms(errors: Mapping[str, tuple[Array, Array]], test_share: float) -> plot.Chart:
    """For each way of splitting, two algorithms' errors: one row a data set, one column a split."""
    panels = []
    for name, (a, b) in errors.items():
        splits = range(10, a.shape[1] + 1, 10)
        firsts = [(a[:, :j], b[:, :j]) for j in splits]
        plain = [stats.ttest_rel(*pair, axis=1).pvalue for pair in firsts]
        corrected = [corrected_t_test(*pair, test_share=test_share) for pair in firsts]
        marks = [
            plot.Line(splits, np.mean(np.less(p, 0.05), axis=1), role, text(label), dots=True)
            for p, role, label in (
                (plain, "failure", "how_sure.plain"),
                (corrected, "first", "how_sure.corrected"),
            )
        ]
        panels.append(
            plot.Panel(
                [*marks, plot.Horizontal(0.05, "reference", text("how_sure.promised"))],
                plot.Axis(text("how_sure.splits"), (0, a.shape[1] + 5)),
                plot.Axis(text("how_sure.false_alarms"), (0, 0.7), percent=True),
                name,
            )
        )
    return plot.Chart(text("how_sure.alarms"), text("how_sure.alarms_alt"), panels)
