"""Figures of lesson 07: the binomial bound, the coverage of intervals, and Bernstein's margin."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.stats import binom

from coursekit import drawing as plot
from coursekit.bounds import hoeffding_epsilon, required_test_size, risk_upper_bound
from coursekit.common.language import text

DELTA = 0.05
RISKS = np.geomspace(0.002, 0.5, 400)
SIZES = np.geomspace(10, 50_000, 200)
METHOD_ROLES = ("first", "second", "third", "fourth")

Interval = Callable[[np.ndarray, int], tuple[np.ndarray, np.ndarray]]


def perfect_score(X: np.ndarray, y: np.ndarray, classifier: Any) -> plot.Chart:
    """A test set in the plane, and the boundary of a linear classifier."""
    heights = np.array([-3.5, 3.5])
    (across, up), offset = classifier.coef_[0], classifier.intercept_[0]
    marks: list[plot.Mark] = [
        *(
            plot.Points(X[y == c, 0], X[y == c, 1], role, text("overfitting.class", c=c), size=6)
            for c, role in enumerate(("first", "second"))
        ),
        plot.Line(-(offset + up * heights) / across, heights, "data", text("tighter.boundary")),
    ]
    title = text("tighter.perfect", errors=np.sum(classifier.predict(X) != y), m=len(y))
    panel = plot.Panel(marks, plot.Axis("x₁", (-6, 6)), plot.Axis("x₂", (-3.5, 3.5)))
    return plot.Chart(title, text("tighter.perfect_alt"), [panel])


def same_margin(risks: list[float], m_test: int) -> plot.Chart:
    """The distribution of the test error around each risk, against Hoeffding's margin."""
    errors, epsilon = np.arange(m_test + 1), hoeffding_epsilon(m_test, DELTA)

    def panel(risk: float) -> plot.Panel:
        chances, label = binom.pmf(errors, m_test, risk), text("tighter.distribution")
        marks: list[plot.Mark] = [
            plot.Bars(100 * (errors / m_test - risk), chances, "test", label, 80 / m_test),
            plot.Vertical(-100 * epsilon, "bound", text("tighter.fails_left")),
        ]
        spread = np.sqrt(risk * (1 - risk) / m_test)
        return plot.Panel(
            marks,
            plot.Axis(text("tighter.gap"), (-20, 20), ticks=[-20, -10, 0, 10, 20]),
            plot.Axis(text("tighter.probability"), (0, 1.1 * chances.max()), percent=True),
            text("tighter.in_spreads", risk=risk, spreads=epsilon / spread),
        )

    title = text("tighter.same_margin", m=m_test, points=100 * epsilon)
    return plot.Chart(title, text("tighter.same_margin_alt"), [panel(risk) for risk in risks])


def candidate_explorer(m_test: int = 100) -> plot.Explorer:
    counts, candidates = np.arange(round(0.25 * m_test) + 1), np.linspace(0, 0.15, 151)
    probability = plot.Axis(text("tighter.probability"), (0, 0.65), percent=True)

    def chart(risk: float, errors: int) -> plot.Chart:
        chances, tail = binom.pmf(counts, m_test, risk), binom.cdf(errors, m_test, risk)
        bound = risk_upper_bound(errors, m_test, DELTA, method="binomial")
        few = counts <= errors
        left = plot.Panel(
            [
                plot.Bars(counts[few], chances[few], "test", text("tighter.so_few")),
                plot.Bars(counts[~few], chances[~few], "reference"),
            ],
            plot.Axis(text("tighter.count", m=m_test), (-0.7, counts[-1] + 0.7)),
            probability,
            text("tighter.if_risk", risk=risk),
        )
        right = plot.Panel(
            [
                plot.Band([bound, candidates[-1]], 0, 1, "bound", text("tighter.ruled_out")),
                plot.Horizontal(DELTA, "reference", text("tighter.delta", delta=DELTA)),
                plot.Line(candidates, binom.cdf(errors, m_test, candidates), "test"),
                plot.Points([risk], [tail], "test", size=10),
            ],
            plot.Axis(
                text("tighter.candidate"), (0, 0.15), percent=True, ticks=[0, 0.05, 0.1, 0.15]
            ),
            plot.Axis("F(k, r)", (0, 1), percent=True),
            text("tighter.bound_is", bound=bound),
        )
        verdict = "tighter.too_unlikely" if tail < DELTA else "tighter.plausible"
        title = text(verdict, risk=risk, errors=errors, tail=tail)
        return plot.Chart(title, text("tighter.candidate_alt"), [left, right])

    return plot.Explorer(
        chart,
        risk=plot.Slider(text("tighter.candidate"), [n / 200 for n in range(1, 30)], 0.02, ".1%"),
        errors=plot.Slider(text("tighter.seen"), range(8), 3),
    )


def sizes_needed(rates: np.ndarray, sizes: Sequence[int]) -> plot.Chart:
    """The test size at which the binomial margin reaches 1 point, for each test error."""
    hoeffding = required_test_size(0.01, DELTA)
    marks: list[plot.Mark] = [
        plot.Horizontal(hoeffding, "bound", text("common.hoeffding_bound")),
        plot.Line(rates, sizes, "first", text("tighter.binomial_bound"), dots=True),
    ]
    panel = plot.Panel(
        marks,
        plot.Axis(text("common.test_error"), percent=True),
        plot.Axis(text("common.m_test"), (0, 1.1 * hoeffding)),
    )
    title = text("tighter.sizes", most=np.max(sizes), hoeffding=hoeffding)
    return plot.Chart(title, text("tighter.sizes_alt"), [panel])


def coverage_explorer(methods: Mapping[str, Interval]) -> plot.Explorer:
    """`methods` maps up to four names to functions `(errors, m_test) -> (low, high)`."""
    roles = dict(zip(methods, METHOD_ROLES, strict=False))
    ticks = [0.002, 0.01, 0.05, 0.2, 0.5]
    risk_axis = plot.Axis(
        text("common.risk"), (RISKS[0], RISKS[-1]), log=True, percent=True, ticks=ticks
    )
    width_axis = plot.Axis(
        text("tighter.width"), (0.003, 0.6), log=True, percent=True, ticks=ticks[1:]
    )

    @lru_cache(maxsize=16)
    def intervals(m_test: int) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        return {name: method(np.arange(m_test + 1), m_test) for name, method in methods.items()}

    def chart(method: str, m_test: int, risk: float) -> plot.Chart:
        risks = np.append(RISKS, risk)[:, None]  # the last row is the slider's
        chances = _binomial_table(m_test, risks)
        low, high = intervals(m_test)[method]
        coverage = (chances * ((low <= risks) & (risks <= high))).sum(axis=1)
        widths = {name: chances @ (b - a) for name, (a, b) in intervals(m_test).items()}
        left = plot.Panel(
            [
                plot.Horizontal(1 - DELTA, "bound", text("tighter.promised", level=1 - DELTA)),
                # Dashes would blur the saw teeth, so the curve is drawn solid.
                plot.Line(RISKS, coverage[:-1], "data"),
                plot.Points([risk], [coverage[-1]], "data", size=10),
            ],
            risk_axis,
            plot.Axis(text("tighter.coverage"), (0, 1.03), percent=True),
            text("tighter.in_grey", method=method),
        )
        right = plot.Panel(
            [
                *(plot.Line(RISKS, widths[name][:-1], roles[name], name) for name in methods),
                plot.Points([risk], [widths[method][-1]], roles[method], size=10),
            ],
            risk_axis,
            width_axis,
            text("tighter.every_method"),
        )
        numbers = {"coverage": coverage[-1], "width": widths[method][-1]}
        title = text("tighter.covers", method=method, m=m_test, risk=risk, **numbers)
        return plot.Chart(title, text("tighter.covers_alt"), [left, right])

    return plot.Explorer(
        chart,
        method=plot.Menu(
            text("tighter.method"), {name: name for name in methods}, next(iter(methods))
        ),
        m_test=plot.Slider(text("common.m_test"), [20, 30, 50, 100, 200, 300, 500, 1000], 100),
        risk=plot.Slider(
            text("common.risk"), [0.003, 0.005, 0.01, 0.02, 0.05, 0.1, 0.4], 0.01, ".1%"
        ),
    )


def two_margins(bernstein: Callable[..., Any], spread: float, loss_range: float) -> plot.Chart:
    """`bernstein(s, m_test, delta, b)` against Hoeffding's margin: for one model, then for all."""
    hoeffding = hoeffding_epsilon(SIZES, DELTA)
    ours = bernstein(spread, SIZES, DELTA, loss_range)
    # Bernstein's margin is affine in the spread, so two values locate the tie.
    at_zero, at_one = bernstein(0, SIZES, DELTA, 1), bernstein(1, SIZES, DELTA, 1)
    tie = np.maximum((hoeffding - at_zero) / (at_one - at_zero), 0)
    size_axis = plot.Axis(text("common.m_test"), (SIZES[0], SIZES[-1]), log=True)
    left = plot.Panel(
        [
            plot.Line(SIZES, loss_range * hoeffding, "bound", "Hoeffding"),
            plot.Line(SIZES, ours, "first", text("tighter.bernstein")),
        ],
        size_axis,
        plot.Axis(text("common.epsilon"), log=True),
        text("tighter.our_model"),
    )
    right = plot.Panel(
        [
            plot.Band(SIZES, tie, 0.5, "bound"),
            plot.Band(SIZES, 0, tie, "first"),
            plot.Note(13, 0.45, text("tighter.wins", name="Hoeffding"), "left"),
            plot.Note(4000, 0.2, text("tighter.wins", name="Bernstein")),
            plot.Horizontal(spread / loss_range, "reference", text("tighter.our_spread")),
        ],
        size_axis,
        plot.Axis(text("tighter.relative_spread"), (0, 0.5)),
        text("tighter.any_model"),
    )
    return plot.Chart(text("tighter.two_margins"), text("tighter.two_margins_alt"), [left, right])


def _binomial_table(m: int, risks: np.ndarray) -> np.ndarray:
    """`binom.pmf` of every count for a column of risks, fast enough for a slider."""
    k = np.arange(m + 1)
    logs = binom.logpmf(k, m, 0.5) + k * np.log(2 * risks) + (m - k) * np.log(2 - 2 * risks)
    return np.exp(np.maximum(logs, -100))  # underflow is slow
