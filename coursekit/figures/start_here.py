"""Figures of lesson 00: the share of heads in many tosses of a coin."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binom

from coursekit import drawing as plot
from coursekit.common.language import text


def coin_explorer() -> plot.Explorer:
    def chart(n: int, p: float) -> plot.Chart:
        shares = np.random.default_rng(0).binomial(n, p, size=2000) / n
        edges = (np.arange(52) - 0.5) / 50  # centred on the shares that 10 or 50 tosses can give
        panel = plot.Panel(
            [
                plot.histogram(
                    shares + 1e-9, edges, "first", text("start_here.runs", runs=len(shares))
                ),
                plot.Vertical(p, "risk", text("start_here.p")),
            ],
            plot.Axis(text("start_here.share"), (-0.02, 1.02), percent=True),
            plot.Axis(text("start_here.frequency"), (0, 0.45), percent=True),
        )
        return plot.Chart(text("start_here.coin", n=n, p=p), text("start_here.coin_alt"), [panel])

    return plot.Explorer(
        chart,
        n=plot.Slider(text("start_here.n"), [10, 25, 50, 100, 200, 400], 50),
        p=plot.Slider(text("start_here.p"), [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8], 0.3, ".0%"),
    )


def binomial_law(counts: ArrayLike, n: int, p: float) -> plot.Chart:
    heads = np.arange(n + 1)
    simulated = np.bincount(np.asarray(counts), minlength=n + 1) / np.size(counts)
    panel = plot.Panel(
        [
            plot.Bars(heads, simulated, "first", text("start_here.runs", runs=np.size(counts))),
            plot.Points(heads, binom.pmf(heads, n, p), "risk", text("start_here.exact"), size=6),
        ],
        plot.Axis(text("start_here.heads"), ticks=heads[::2].tolist()),
        plot.Axis(text("start_here.frequency"), percent=True),
    )
    return plot.Chart(text("start_here.binomial", n=n), text("start_here.binomial_alt"), [panel])
