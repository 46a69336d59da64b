"""An error bar for any score: leave-one-out, applied to the score and not to the model.

A unit is what was drawn independently: a row, or a whole group of rows. Leave out each unit in
turn, and see how far the score moves. The intervals built on that are approximate, and
docs/intervals.md gives their measured coverage.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from coursekit._engine.inputs import Array
from coursekit.bounds import clopper_pearson

Ends = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Score:
    """A score on all the rows, and what each unit does to it."""

    value: float
    changes: Array  # for each unit, the score without that unit minus `value`
    weights: Array  # for each unit, its share of the rows that the score rests on
    step: float  # how far one surprising row would move the score

    def through(self, function: Callable[[Any], Any]) -> "Score":
        """The score f(value), as the RMSE is the square root of the mean squared error."""
        value = float(function(self.value))
        return replace(self, value=value, changes=function(self.value + self.changes) - value)

    def __sub__(self, other: "Score") -> "Score":
        """The difference of two scores on the same units."""
        return Score(
            value=self.value - other.value,
            changes=self.changes - other.changes,
            weights=(self.weights + other.weights) / 2,
            step=max(self.step, other.step),
        )


def variance(score: Score) -> float:
    """The jackknife's variance. For the mean of n rows, it is the usual s²/n."""
    return float((len(score.changes) - 1) * score.changes.var())


def effective_units(score: Score) -> float:
    """How many units of equal weight these uneven ones are worth."""
    return float(1 / np.sum(score.weights**2))


def student_interval(score: Score, delta: float) -> Ends:
    """For a mean or a difference: Student's interval, stretched on the side of the skew.

    The variance gains that of one more surprising row, which a small test set may have missed.
    """
    t = _student_quantile(effective_units(score), delta)
    error = np.sqrt(variance(score) + score.step**2)
    pulls = (score.changes.mean() - score.changes) / error
    # The first term of the Cornish–Fisher expansion: how far skewness moves a quantile of t.
    stretch = np.dot(pulls**2, pulls) * (2 * t**2 + 1) / 6
    low = score.value - error * (t + max(-stretch, 0))
    high = score.value + error * (t + max(stretch, 0))
    return float(low), float(high)


def loss_interval(score: Score, delta: float) -> Ends:
    """For a mean of losses, whose spread grows with it: the same, for the logarithm of the mean."""
    ends = np.array(student_interval(score, delta))
    low, high = score.value * np.exp((ends - score.value) / score.value)
    return float(low), float(high)


def rate_interval(score: Score, delta: float) -> Ends:
    """For a score in [0, 1]: Clopper–Pearson, on as many independent rows as would vary as much.

    A share p of n such rows has the variance p(1 − p)/n. One more surprising row is counted in,
    so that a perfect score gets a size too.
    """
    p = score.value
    size = (p * (1 - p) + score.step) / (variance(score) + score.step**2)
    return _ends(p, size * _discount(effective_units(score), delta), delta)


def share_interval(score: Score, delta: float) -> Ends:
    """For a share of rows that come in groups: Clopper–Pearson at the effective size, likewise.

    Here the surprise is half of one more group, as far as the rows of a group fail together.
    """
    p, rows = score.value, 1 / score.step
    group = 1 / effective_units(score)  # the share of the rows that a typical row's group holds
    surprise = _correlation_within_groups(score) * group / 2
    size = (p * (1 - p) + surprise) / (variance(score) + surprise * group)
    size *= _discount(np.count_nonzero(score.weights), delta)
    return _ends(p, min(size, rows), delta)


def _correlation_within_groups(score: Score) -> float:
    """The ρ for which groups of m rows multiply the variance by 1 + (m − 1)ρ, held to (0, 1]."""
    p, rows = score.value, 1 / score.step
    successes = rows * (p * score.weights - score.changes * (1 - score.weights))
    failures = rows * score.weights - successes
    m = rows / effective_units(score)
    if min(np.sum(successes > 0.5), np.sum(failures > 0.5)) < 3 or m < 1 + 1e-9:
        return 1  # too few groups show how failures cluster: assume the worst
    inflation = variance(score) / (p * (1 - p) / rows)
    return float(np.clip((inflation - 1) / (m - 1), 1e-9, 1))


def _discount(units: float, delta: float) -> float:
    """What a size is multiplied by, since its variance was estimated on few units."""
    from scipy.special import ndtri

    return float(ndtri(delta / 2) / _student_quantile(units, delta)) ** 2


def _student_quantile(units: float, delta: float) -> float:
    from scipy.special import stdtrit

    return float(-stdtrit(units - 1, delta / 2))


def _ends(p: float, size: float, delta: float) -> Ends:
    low, high = clopper_pearson(p * size, (1 - p) * size, delta)
    return float(low), float(high)
