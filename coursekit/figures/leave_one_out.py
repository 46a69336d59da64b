"""Figures of lesson 06: where the leave-one-out error is centred, and how widely it spreads."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsClassifier

from coursekit import drawing as plot
from coursekit.common.language import text
from coursekit.figures.k_fold import folds_axis
from coursekit.problems import LinearGaussian, NoisyThreshold
from coursekit.simulation import Simulation, simulate

REPEATS = 1000


def each_left_out(X: np.ndarray, y: np.ndarray) -> plot.Chart:
    """A line fitted without each example in turn. X has one column."""
    x, ends = X[:, 0], np.array([X.min() - 0.3, X.max() + 0.3])
    lines = [np.polyfit(np.delete(x, i), np.delete(y, i), 1) for i in range(len(y))]
    predicted = np.array([np.polyval(line, at) for line, at in zip(lines, x, strict=True)])
    worst = int(np.abs(y - predicted).argmax())
    heights = np.r_[y, predicted]
    axes = plot.Axis("x", tuple(ends)), plot.Axis("y", (heights.min() - 0.6, heights.max() + 0.6))
    fitted, miss = text("leave_one_out.line"), text("leave_one_out.miss")
    one: list[plot.Mark] = [
        plot.Line(ends, np.polyval(lines[worst], ends), "model", fitted),
        plot.Intervals(x[worst], y[worst], predicted[worst], "loo", miss),
        plot.Points(np.delete(x, worst), np.delete(y, worst), "training", text("k_fold.trains"), 6),
        plot.Points(x[worst], y[worst], "test", text("k_fold.tests"), 8),
    ]
    every: list[plot.Mark] = [
        *(plot.Line(ends, np.polyval(line, ends), "model", faint=True) for line in lines),
        plot.Intervals(x, y, predicted, "loo"),
        plot.Points(x, y, "test", size=6),
    ]
    panels = [
        plot.Panel(one, *axes, text("leave_one_out.one")),
        plot.Panel(every, *axes, text("leave_one_out.every", m=len(y))),
    ]
    return plot.Chart(text("leave_one_out.each"), text("leave_one_out.each_alt"), panels)


def landing(regression: tuple[Any, int, Any], classification: tuple[Any, int, Any]) -> plot.Chart:
    """Each case is a problem, m, and the leave-one-out errors of many data sets of m examples."""
    panels = []
    for name, (problem, m, errors) in (("least_squares", regression), ("nearest", classification)):
        counts = [n for n in (500, 1000, 2000, 5000, 10_000, 20_000) if n < len(errors)]
        counts.append(len(errors))
        label = text("leave_one_out.mean_loo")
        marks = [
            *_targets(problem, m),
            *_means(counts, [errors[:n] for n in counts], "loo", label),
        ]
        ticks = [500, 5000, len(errors)]
        axes = plot.Axis(text("leave_one_out.sets"), log=True, ticks=ticks), _errors_axis(problem)
        panels.append(plot.Panel(marks, *axes, text(f"leave_one_out.{name}", m=m)))
    return plot.Chart(text("leave_one_out.landing"), text("leave_one_out.landing_alt"), panels)


def proof_check(problem: Any, losses: np.ndarray, steps: Sequence[np.ndarray]) -> plot.Chart:
    """`losses` is (data sets, m). Each of `steps` holds draws whose mean is a step of the proof."""
    m = losses.shape[1]
    examples, numbers = range(1, m + 1), range(len(steps))
    centre, gap = problem.mean_risk(m - 1), problem.mean_risk(m - 1) - problem.mean_risk(m)
    errors = _errors_axis(problem, (centre - 1.5 * gap, centre + gap))
    label = text("leave_one_out.simulated")
    panels = [
        plot.Panel(
            [*_targets(problem, m), *_means(numbers, steps, "loo", label)],
            plot.Axis(text("leave_one_out.proof_step"), ticks=[(i, f"({i})") for i in numbers]),
            errors,
            text("leave_one_out.every_step"),
        ),
        plot.Panel(
            [*_targets(problem, m), *_means(examples, list(losses.T), "loo")],
            plot.Axis(text("leave_one_out.left_out"), ticks=examples),
            errors,
            text("leave_one_out.every_term"),
        ),
    ]
    return plot.Chart(text("leave_one_out.proof"), text("leave_one_out.proof_alt"), panels)


def distribution_explorer() -> plot.Explorer:
    def chart(learner: str, m: int, k: int, complexity: int) -> plot.Chart:
        problem: LinearGaussian | NoisyThreshold
        if learner == "regressor":
            problem, estimator = LinearGaussian(complexity, 1), LinearRegression()
            name, edges = text("leave_one_out.features", d=complexity), np.geomspace(0.1, 30, 33)
            label = text("hoeffding.log_squared_error")
            scale = plot.Axis(label, (edges[0], edges[-1]), log=True)
        else:
            neighbours = 11 - 2 * complexity
            problem, estimator = NoisyThreshold(0.2), KNeighborsClassifier(neighbours)
            # Every bar holds the same number of possible error rates, as 20 divides m.
            name, edges = f"{neighbours}-NN", np.arange(22) / 20 - 0.024
            scale = _errors_axis(problem, (edges[0], edges[-1]))
        runs = simulate(problem, estimator, m, REPEATS, k=k, only=("kfold", "loo", "risk"))
        axes = scale, plot.Axis(text("k_fold.share"), (0, 0.4), percent=True)
        usual = plot.Band(
            np.quantile(runs.risk, [0.05, 0.95]), 0, 0.4, "risk", text("leave_one_out.band")
        )
        panels = [
            plot.Panel(
                [usual, plot.histogram(errors, edges, role, text(f"common.{role}_error"))],
                *axes,
                text("leave_one_out.summary", k=folds, mean=errors.mean(), spread=errors.std()),
            )
            for role, folds, errors in (("loo", "m", runs.loo), ("kfold", k, runs.kfold))
        ]
        risk = {"mean": runs.risk.mean(), "spread": runs.risk.std()}
        title = text("leave_one_out.distribution", name=name, repeats=REPEATS, m=m, **risk)
        return plot.Chart(title, text("leave_one_out.distribution_alt"), panels)

    learners = {text(f"leave_one_out.{kind}"): kind for kind in ("regressor", "classifier")}
    return plot.Explorer(
        chart,
        learner=plot.Menu(text("leave_one_out.algorithm"), learners, "regressor"),
        m=plot.Slider(text("common.m"), [20, 40, 60, 80], 20),
        k=plot.Slider(text("common.folds"), [2, 4, 5, 10], 5),
        complexity=plot.Slider(text("leave_one_out.complexity"), range(1, 6), 3),
    )


def spreads(stable: Mapping[int, Simulation], unstable: Mapping[int, Simulation]) -> plot.Chart:
    """Simulations of least squares and of the majority vote, for each K up to m."""
    panels = []
    for name, runs in (("stable", stable), ("unstable", unstable)):
        ks, values = list(runs), [run.kfold.std() for run in runs.values()]
        marks: list[plot.Mark] = [
            plot.Line(ks, values, "kfold", text("common.kfold_error"), dots=True),
            plot.Points(ks[-1], values[-1], "loo", text("common.loo_error"), 13),
        ]
        height = plot.Axis(text("k_fold.sd"), (0, 1.15 * max(values)))
        panels.append(plot.Panel(marks, folds_axis(ks), height, text(f"leave_one_out.{name}")))
    return plot.Chart(text("leave_one_out.spreads"), text("leave_one_out.spreads_alt"), panels)


def _targets(problem: Any, m: int) -> list[plot.Mark]:
    return [
        plot.Horizontal(problem.mean_risk(m - 1), "risk", text("leave_one_out.one_fewer")),
        plot.Horizontal(problem.mean_risk(m), "reference", text("k_fold.full_risk")),
    ]


def _means(
    x: ArrayLike, samples: Sequence[np.ndarray], role: str, label: str = ""
) -> list[plot.Mark]:
    """Each sample's mean, give or take two standard errors."""
    means = np.array([sample.mean() for sample in samples])
    margins = np.array([2 * sample.std() / np.sqrt(len(sample)) for sample in samples])
    return [
        plot.Intervals(x, means - margins, means + margins, role),
        plot.Points(x, means, role, label, 7),
    ]


def _errors_axis(problem: Any, limits: tuple[float, float] | None = None) -> plot.Axis:
    return plot.Axis(
        text(f"common.{problem.loss}_error"), limits, percent=problem.loss == "zero_one"
    )
