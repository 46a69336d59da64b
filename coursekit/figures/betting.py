"""Figures of lesson 12: a bettor's fortune, and rules that look after every example."""

from collections.abc import Callable, Mapping

import numpy as np
from scipy.stats import binom

from coursekit import drawing as plot
from coursekit.bounds import anytime_upper_bound, log_fortune, risk_upper_bound
from coursekit.common.language import text

DELTA = 0.05
LOOKS = np.arange(1, 5001)
POWERS = [(1e-6, "10⁻⁶"), (1e-3, "10⁻³"), (1, "1"), (1e3, "10³"), (1e6, "10⁶")]

Rule = Callable[[np.ndarray, np.ndarray], np.ndarray]  # does it claim, after k mistakes in n?


def most_mistakes(rule: Rule) -> np.ndarray:
    """At each look, the largest count of mistakes with which the rule claims, or −1."""
    claims, refuses = np.full(len(LOOKS), -1), LOOKS + 1
    while (refuses - claims > 1).any():
        middle = np.maximum((claims + refuses) // 2, 0)
        passes = rule(middle, LOOKS)
        claims, refuses = np.where(passes, middle, claims), np.where(passes, refuses, middle)
    return claims


def chance_of_claim(rule: Rule, risk: float) -> np.ndarray:
    """The exact probability that the rule has claimed by each look."""
    waiting, stopped = np.array([1.0]), []  # `waiting[k]`: k mistakes, and no claim yet
    for most in most_mistakes(rule):
        waiting = np.convolve(waiting, [1 - risk, risk])
        stopped.append(waiting[: most + 1].sum())
        waiting[: most + 1] = 0
        waiting[waiting < 1e-100] = 0  # underflow is slow
    return np.cumsum(stopped)


def bettor(r: float) -> Rule:
    """The rule "the anytime bound is under r", without solving for the bound."""
    return lambda k, n: log_fortune(k, n, r) >= -np.log(DELTA)


def median_labels(chances: np.ndarray) -> int:
    return int(LOOKS[chances >= 0.5][0])


def one_team(losses: np.ndarray, risk: float, target: float) -> plot.Chart:
    n, k = LOOKS[: len(losses)], losses.cumsum()
    bounds = risk_upper_bound(k, n, DELTA, method="binomial")
    crossing = int(n[bounds < target][0])
    marks: list[plot.Mark] = [
        plot.Line(n, bounds, "bound", text("betting.binomial")),
        plot.Line(n, k / n, "test", text("common.test_error")),
        plot.Horizontal(target, "reference", text("betting.target")),
        plot.Horizontal(risk, "risk", text("common.risk")),
        plot.Vertical(crossing, "model", text("betting.crossing")),
    ]
    panel = plot.Panel(
        marks,
        plot.Axis(text("betting.labels"), (0, len(losses))),
        plot.Axis(text("common.zero_one_error"), (0, 0.3), percent=True),
    )
    title = text("betting.one_team", n=crossing)
    return plot.Chart(title, text("betting.one_team_alt"), [panel])


def false_claims(chances: np.ndarray) -> plot.Chart:
    marks: list[plot.Mark] = [
        plot.Line(LOOKS, chances, "failure", text("betting.binomial_each")),
        plot.Horizontal(DELTA, "reference", text("betting.allowed", delta=DELTA)),
    ]
    panel = plot.Panel(
        marks, _looks_axis(), plot.Axis(text("betting.false_claims"), (0, 0.5), percent=True)
    )
    title = text("betting.keeps_rising", share=chances[-1], n=len(chances))
    return plot.Chart(title, text("betting.keeps_rising_alt"), [panel])


def fortunes(by_risk: Mapping[float, np.ndarray]) -> plot.Chart:
    """For each true risk, one row of fortunes a team. The first thirty are drawn."""

    def panel(risk: float, paths: np.ndarray) -> plot.Panel:
        drawn = np.c_[paths[:30], np.full(30, np.nan)]
        n = np.tile(np.r_[LOOKS[: paths.shape[1]], np.nan], 30)
        marks: list[plot.Mark] = [
            plot.Line(n, drawn.ravel(), "model", text("betting.one_bettor"), faint=True),
            plot.Horizontal(1 / DELTA, "bound", text("betting.goal", goal=1 / DELTA)),
        ]
        reached = np.mean(paths.max(axis=1) >= 1 / DELTA)
        return plot.Panel(
            marks,
            plot.Axis(text("betting.labels"), (0, paths.shape[1])),
            plot.Axis(text("betting.fortune"), (1e-7, 1e7), log=True, ticks=POWERS),
            text("betting.reached", risk=risk, share=reached),
        )

    panels = [panel(risk, paths) for risk, paths in by_risk.items()]
    return plot.Chart(text("betting.fortunes"), text("betting.fortunes_alt"), panels)


def bound_explorer() -> plot.Explorer:
    n = LOOKS[:400]
    ticks = [0.02, 0.05, 0.1, 0.2, 0.5, 1]

    def chart(risk: float, draw: int) -> plot.Chart:
        k = np.cumsum(np.random.default_rng(draw).random(len(n)) < risk)
        fixed = risk_upper_bound(k, n, DELTA, method="binomial")
        anytime = anytime_upper_bound(k, n, DELTA)
        marks: list[plot.Mark] = [
            plot.Line(n, anytime, "first", text("betting.anytime")),
            plot.Line(n, fixed, "bound", text("betting.binomial")),
            plot.Horizontal(risk, "risk", text("common.risk")),
        ]
        panel = plot.Panel(
            marks,
            plot.Axis(text("betting.labels"), (0, len(n))),
            plot.Axis(text("betting.bound"), (0.02, 1), log=True, percent=True, ticks=ticks),
        )
        under = {"fixed": np.sum(fixed < risk), "anytime": np.sum(anytime < risk)}
        return plot.Chart(text("betting.dips", **under), text("betting.dips_alt"), [panel])

    return plot.Explorer(
        chart,
        risk=plot.Slider(text("common.risk"), [0.05, 0.1, 0.2, 0.5], 0.1, ".0%"),
        draw=plot.Slider(text("common.draw"), range(1, 11), 1),
    )


def labels_needed(chances: Mapping[str, np.ndarray], risk: float, target: float) -> plot.Chart:
    """Up to three rules that may look at will, against one look at a size fixed in advance."""
    most = most_mistakes(lambda k, n: binom.cdf(k, n, target) < DELTA)
    marks: list[plot.Mark] = [
        plot.Line(LOOKS, binom.cdf(most, LOOKS, risk), "data", text("betting.one_look"), faint=True)
    ]
    for (name, chance), role in zip(chances.items(), ("first", "second", "third"), strict=False):
        marks.append(plot.Line(LOOKS, chance, role, name))
    certified = plot.Axis(text("betting.certified"), (0, 1.02), percent=True)
    title = text("betting.needed", risk=risk, target=target)
    return plot.Chart(
        title, text("betting.needed_alt"), [plot.Panel(marks, _looks_axis(), certified)]
    )


def _looks_axis() -> plot.Axis:
    ticks = [1, 10, 100, 1000, 5000]
    return plot.Axis(text("betting.labels"), (1, LOOKS[-1]), log=True, ticks=ticks)
