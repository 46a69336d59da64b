"""Figures of lesson 14, and its simulated benchmark: answers within questions within topics."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import ndtr, ndtri, owens_t

from coursekit import drawing as plot
from coursekit.common.language import text
from coursekit.figures.scores import Ends, interval_panel

RISKS = (0.30, 0.27)
# An answer is wrong when a standard Gaussian falls under a threshold. These are its variance's
# parts: the topic's and the question's, which the models share, and each model's own of both.
TOPIC, QUESTION, OWN, ANSWER = 0.3, 0.4, 0.05, 0.2


def draw_benchmarks(
    teams: int, seed: int, *, topics: int = 50, risks: Sequence[float] = RISKS
) -> list[np.ndarray]:
    """The 0–1 losses of one model for each risk, indexed by team, topic, question and answer."""
    rng = np.random.default_rng(seed)

    def difficulty(of_topic: float, of_question: float) -> np.ndarray:
        by_topic = rng.normal(0, of_topic**0.5, (teams, topics, 1, 1))
        return by_topic + rng.normal(0, of_question**0.5, (teams, topics, 10, 1))

    shared = difficulty(TOPIC, QUESTION)
    chances = [ndtr((ndtri(risk) + shared + difficulty(OWN, OWN)) / ANSWER**0.5) for risk in risks]
    return [rng.random((teams, topics, 10, 8)) < chance for chance in chances]


def one_benchmark(losses: np.ndarray) -> plot.Chart:
    topics, questions, answers = losses.shape
    grid = np.where(losses.reshape(topics, -1).T, 0, -1)
    across, up = np.arange(topics + 1) + 0.5, np.arange(len(grid) + 1) / answers + 0.5
    panel = plot.Panel(
        [plot.Cells(across, up, grid, ["failure"], [text("benchmarks.wrong")])],
        plot.Axis(text("benchmarks.topic"), (across[0], across[-1])),
        plot.Axis(text("benchmarks.question"), (up[0], up[-1]), ticks=range(1, questions + 1)),
    )
    title = text("benchmarks.grid", n=losses.size, error=losses.mean())
    return plot.Chart(title, text("benchmarks.grid_alt"), [panel])


def units(intervals: Mapping[str, Ends], risk: float) -> plot.Chart:
    return _intervals("units", intervals, risk, text("common.zero_one_error"))


def pairing(intervals: Mapping[str, Ends], gap: float) -> plot.Chart:
    chart = _intervals("pairing", intervals, gap, text("benchmarks.gap"))
    tie = plot.Horizontal(0, "reference", text("benchmarks.tie"))
    panels = [replace(panel, marks=[*panel.marks, tie]) for panel in chart.panels]
    return replace(chart, panels=panels)


def judging(intervals: Mapping[str, Ends], risk: float) -> plot.Chart:
    return _intervals("judging", intervals, risk, text("common.zero_one_error"))


def _intervals(name: str, intervals: Mapping[str, Ends], truth: float, label: str) -> plot.Chart:
    ends = np.array(list(intervals.values()))
    axis = plot.Axis(label, (ends.min(), ends.max()), percent=True)
    panels = [interval_panel(method, pair, truth, axis) for method, pair in intervals.items()]
    return plot.Chart(text(f"benchmarks.{name}"), text(f"benchmarks.{name}_alt"), panels)


def budget_explorer() -> plot.Explorer:
    answers, risk = np.array([1, 2, 4, 8, 16, 32, 64]), RISKS[0]

    def covariance(shared: float) -> float:
        """Of two losses whose Gaussians share this much of their variance."""
        return risk * (1 - risk) - 2 * owens_t(ndtri(risk), np.sqrt((1 - shared) / (1 + shared)))

    same_topic, same_question, same_answer = map(covariance, (TOPIC + OWN, 1 - ANSWER, 1))

    def chart(topics: int, questions: int) -> plot.Chart:
        of_question = same_question - same_topic + (same_answer - same_question) / answers
        real = 1.96 * np.sqrt((same_topic + of_question / questions) / topics)
        hoped = 1.96 * np.sqrt(same_answer / (topics * questions * answers))
        marks: list[plot.Mark] = [
            plot.Line(answers, real, "first", text("benchmarks.real"), dots=True),
            plot.Line(answers, hoped, "second", text("benchmarks.hoped"), dots=True),
        ]
        panel = plot.Panel(
            marks,
            plot.Axis(text("benchmarks.answers"), (0.9, 70), log=True, ticks=answers.tolist()),
            plot.Axis(text("benchmarks.margin"), (0, 0.2), percent=True),
        )
        title = text("benchmarks.budget", one=100 * real[0], many=100 * real[-1])
        return plot.Chart(title, text("benchmarks.budget_alt"), [panel])

    return plot.Explorer(
        chart,
        topics=plot.Slider(text("benchmarks.topics"), [25, 50, 100, 200, 400, 800], 50),
        questions=plot.Slider(text("benchmarks.questions"), [1, 2, 5, 10, 20, 40], 10),
    )


def real_topics(small: np.ndarray, base: np.ndarray) -> plot.Chart:
    """Each model's losses, one row a topic."""
    marks: list[plot.Mark] = [
        plot.Line([0, 1], [0, 1], "reference", text("benchmarks.tie")),
        plot.Points(small.mean(axis=1), base.mean(axis=1), "test", text("benchmarks.topic"), 7),
        plot.Points([small.mean()], [base.mean()], "risk", text("benchmarks.all"), 11),
    ]
    x, y = (
        plot.Axis(text("benchmarks.risk_of", model=model), (-0.03, 1.03), percent=True)
        for model in ("flan-t5-small", "flan-t5-base")
    )
    return plot.Chart(
        text("benchmarks.real_topics"),
        text("benchmarks.real_topics_alt"),
        [plot.Panel(marks, x, y)],
    )
