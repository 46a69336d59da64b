"""Figures of lesson 03: Hoeffding's bound, how often it fails, and what breaks it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binom

from coursekit.bounds import hoeffding_epsilon
from coursekit.drawing import (
    Axis,
    Band,
    Bars,
    Chart,
    Explorer,
    Horizontal,
    Intervals,
    Line,
    Mark,
    Menu,
    Panel,
    Points,
    Slider,
    Vertical,
)
from coursekit.language import number, text

DELTAS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8]
SHOWN_TEST_SETS = 100

# The settings of an experiment, then its simulated and its exact failure rates.
Rates = tuple[ArrayLike, ArrayLike, ArrayLike]


def without_margin(test_errors: np.ndarray, risk: float) -> Chart:
    sets, low = np.arange(1, len(test_errors) + 1), test_errors < risk
    marks: list[Mark] = [
        Points(sets[~low], test_errors[~low], "test", text("hoeffding.above")),
        Points(sets[low], test_errors[low], "failure", text("hoeffding.below"), size=7),
        Horizontal(risk, "risk", text("common.risk")),
    ]
    errors = Axis(text("common.test_error"), (0, 2 * risk), percent=True)
    title = text("hoeffding.no_margin", low=low.sum(), sets=len(sets))
    return Chart(title, text("hoeffding.no_margin_alt"), [Panel(marks, _sets(len(sets)), errors)])


def margins(epsilons: np.ndarray, failures: ArrayLike, ceiling: np.ndarray, delta: float) -> Chart:
    marks: list[Mark] = [
        Horizontal(delta, "reference", text("hoeffding.target", delta=delta)),
        Line(100 * epsilons, ceiling, "bound", text("hoeffding.ceiling")),
        Points(100 * epsilons, failures, "test", text("hoeffding.measured")),
    ]
    panel = Panel(
        marks,
        Axis(text("hoeffding.margin_in_points")),
        Axis(text("hoeffding.failure_rate"), percent=True),
    )
    return Chart(text("hoeffding.margins"), text("hoeffding.margins_alt"), [panel])


def promise_explorer(risk: float) -> Explorer:
    def chart(delta: float, m_test: int, draw: int) -> Chart:
        mistakes = np.random.default_rng(draw).binomial(m_test, risk, SHOWN_TEST_SETS)
        epsilon = hoeffding_epsilon(m_test, delta)
        errors = mistakes / m_test
        axis = Axis(text("common.zero_one_error"), (0, risk + 0.35), percent=True)
        title = text(
            "hoeffding.promises",
            epsilon=100 * epsilon,
            failed=np.sum(risk > errors + epsilon),
            sets=SHOWN_TEST_SETS,
            delta=delta,
        )
        panel = _promises(errors, errors + epsilon, risk, axis)
        return Chart(title, text("hoeffding.promises_alt"), [panel])

    return Explorer(
        chart,
        delta=Slider(text("common.delta"), DELTAS, 0.05, ".0%"),
        m_test=Slider(text("common.m_test"), [50, 100, 200, 500, 1000, 2000, 5000], 200),
        draw=Slider(text("common.draw"), range(1, 21), 1),
    )


def failure_rates(
    m_test: int,
    cases: Mapping[str, tuple[float, np.ndarray]],
    exact: Callable[[float, int, float], float],
) -> Chart:
    """Each case is a risk and simulated test errors. `exact` takes the risk, m_test and ε."""
    few, many = np.linspace(0.05, 0.5, 10), np.linspace(0.002, 0.5, 250)
    marks: list[Mark] = [Line([0, 0.5], [0, 0.5], "bound", text("hoeffding.allowed"))]
    for (name, (risk, errors)), role in zip(
        cases.items(), ("first", "second", "third"), strict=True
    ):
        simulated = np.mean(risk > errors[:, None] + hoeffding_epsilon(m_test, few), axis=0)
        computed = [exact(risk, m_test, epsilon) for epsilon in hoeffding_epsilon(m_test, many)]
        label = text("hoeffding.case", case=name, risk=risk)
        marks += [Line(many, computed, role), Points(few, simulated, role, label, size=7)]
    panel = Panel(
        marks,
        Axis(text("hoeffding.allowed_delta"), (0, 0.51), percent=True),
        Axis(text("hoeffding.failure_rate"), (-0.01, 0.3), percent=True),
    )
    return Chart(text("hoeffding.rates", m_test=m_test), text("hoeffding.rates_alt"), [panel])


def sides_explorer(m_test: int, delta: float) -> Explorer:
    reach = 300 / np.sqrt(m_test)  # six times the largest spread, in points

    def chart(promise: str, risk: float) -> Chart:
        epsilon = hoeffding_epsilon(m_test, delta, two_sided=promise == "two_sided")
        mistakes = np.arange(m_test + 1)
        gaps, chances = mistakes / m_test - risk, binom.pmf(mistakes, m_test, risk)
        limits = [-epsilon] if promise == "one_sided" else [-epsilon, epsilon]
        fails = (-gaps if promise == "one_sided" else np.abs(gaps)) > epsilon
        visible = chances > 1e-7

        def bars(kept: np.ndarray, role: str, label: str) -> Bars:
            shown = kept & visible
            return Bars(100 * gaps[shown], chances[shown], role, label, 100 / m_test)

        panel = Panel(
            [
                bars(~fails, "test", text("hoeffding.holds")),
                bars(fails, "failure", text("hoeffding.fails")),
                *(Vertical(100 * limit, "bound", text("common.epsilon")) for limit in limits),
            ],
            Axis(text("hoeffding.gap"), (-reach, reach)),
            Axis(text("hoeffding.log_probability"), (1e-6, 0.3), log=True, percent=True),
        )
        exact = chances[fails].sum()
        title = text(
            "hoeffding.sides",
            epsilon=100 * epsilon,
            exact=number(exact, ".2%") if exact >= 1e-4 else text("hoeffding.tiny"),
            allowed=2 * delta if promise == "misread" else delta,
        )
        return Chart(title, text("hoeffding.sides_alt"), [panel])

    promises = {
        text("hoeffding.one_sided"): "one_sided",
        text("hoeffding.misread"): "misread",
        text("hoeffding.two_sided"): "two_sided",
    }
    return Explorer(
        chart,
        promise=Menu(text("hoeffding.promise"), promises, "one_sided"),
        risk=Slider(text("common.risk"), [0.1, 0.2, 0.3, 0.4, 0.5], 0.5, ".0%"),
    )


def broken(by_copies: Rates, by_candidates: Rates, delta: float) -> Chart:
    def panel(rates: Rates, label: str, title: str) -> Panel:
        settings, simulated, exact = rates
        marks: list[Mark] = [
            Line(settings, exact, "failure", text("hoeffding.exact")),
            Points(settings, simulated, "test", text("hoeffding.simulated"), size=7),
            Horizontal(delta, "bound", text("hoeffding.allowed")),
        ]
        failures = Axis(text("hoeffding.failure_rate"), (-0.02, 0.6), percent=True)
        return Panel(
            marks, Axis(label, log=True, ticks=np.ravel(settings).tolist()), failures, title
        )

    panels = [
        panel(by_copies, text("hoeffding.copies"), text("hoeffding.dependent")),
        panel(by_candidates, text("hoeffding.candidates"), text("hoeffding.chosen")),
    ]
    return Chart(text("hoeffding.broken"), text("hoeffding.broken_alt"), panels)


def clipping(X: np.ndarray, y: np.ndarray, model: Any, M: float) -> Chart:
    x = np.linspace(-1, 1, 400)
    curve = model.predict(x[:, None])
    marks: list[Mark] = [
        Band([-1, 1], -M, M, "reference", "[−M, M]"),
        Points(X[:, 0], y, "data", text("common.training_set")),
        Line(x, curve, "fourth", text("hoeffding.unclipped")),
        Line(x, np.clip(curve, -M, M), "model", text("hoeffding.clipped")),
    ]
    panel = Panel(marks, Axis("x", (-1.03, 1.03), ticks=[-1, 0, 1]), Axis("y", (-2 * M, 2 * M)))
    title = text("hoeffding.clipping", largest=4 * M**2)
    return Chart(title, text("hoeffding.clipping_alt"), [panel])


def heavy_tail(test_errors: np.ndarray, bounds: np.ndarray, risk: float) -> Chart:
    shown = slice(SHOWN_TEST_SETS)
    axis = Axis(text("hoeffding.log_squared_error"), log=True)
    panel = _promises(test_errors[shown], bounds[shown], risk, axis)
    title = text("hoeffding.heavy", rate=np.mean(risk > bounds), sets=len(bounds))
    panel = replace(panel, title=text("hoeffding.first_sets", sets=SHOWN_TEST_SETS))
    return Chart(title, text("hoeffding.heavy_alt"), [panel])


def proof_steps(s: np.ndarray, exact: float, markov: np.ndarray, lemma: np.ndarray) -> Chart:
    best = np.argmin(lemma)
    marks: list[Mark] = [
        Line(s, lemma, "bound", text("hoeffding.after_lemma")),
        Line(s, markov, "first", text("hoeffding.after_markov")),
        Horizontal(exact, "risk", text("hoeffding.true_probability")),
        Points(s[best], lemma[best], "bound", text("hoeffding.best_s"), size=11),
    ]
    probability = Axis(text("hoeffding.log_probability"), (exact / 3, 1.5), log=True, percent=True)
    title = text("hoeffding.proof", s=s[best], bound=lemma[best])
    return Chart(title, text("hoeffding.proof_alt"), [Panel(marks, Axis("s"), probability)])


def _promises(test_errors: np.ndarray, bounds: np.ndarray, risk: float, axis: Axis) -> Panel:
    sets, fails = np.arange(1, len(bounds) + 1), risk > bounds
    holds = ~fails
    marks: list[Mark] = [
        Points(sets[holds], test_errors[holds], "test", text("common.test_error"), size=4),
        Intervals(sets[holds], test_errors[holds], bounds[holds], "test", text("hoeffding.holds")),
        Points(sets[fails], test_errors[fails], "failure", size=7),
        Intervals(
            sets[fails], test_errors[fails], bounds[fails], "failure", text("hoeffding.fails")
        ),
        Horizontal(risk, "risk", text("common.risk")),
    ]
    return Panel(marks, _sets(len(sets)), axis)


def _sets(count: int) -> Axis:
    return Axis(text("hoeffding.set_number"), (0, count + 1))
