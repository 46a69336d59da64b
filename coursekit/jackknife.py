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
class JackknifeScore:
    """A score on all the rows, and what each unit does to it."""

    value: float
    changes: Array  # for each unit, the score without that unit minus `value`
    weights: Array  # for each unit, its share of the rows that the score rests on
    step: float  # how far one surprising row would move the score

    def through(self, function: Callable[[Any], Any]) -> "JackknifeScore":
        """The score f(value), as the RMSE is the square root of the mean squared error."""
        value = float(function(self.value))
        return replace(self, value=value, changes=function(self.value + self.changes) - value)

    def __sub__(self, other: "JackknifeScore") -> "JackknifeScore":
        """The difference of two scores on the same units."""
        return JackknifeScore(
            value=self.value - other.value,
            changes=self.changes - other.changes,
            weights=(self.weights + other.weights) / 2,
            step=max(self.step, other.step),
        )


def variance(score: JackknifeScore) -> float:
    """The jackknife's variance. For the mean of n rows, it is the usual s²/n."""
    return float((len(score.changes) - 1) * score.changes.var())


def effective_units(score: JackknifeScore) -> float:
    """How many units of equal weight these uneven ones are worth."""
    return float(1 / np.sum(score.weights**2))


def student_interval(score: JackknifeScore, delta: float) -> Ends:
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


def loss_interval(score: JackknifeScore, delta: float) -> Ends:
    """For a mean of losses, whose spread grows with it: the same, for the logarithm of the mean."""
    ends = np.array(student_interval(score, delta))
    low, high = score.value * np.exp((ends - score.value) / score.value)
    return float(low), float(high)


def piled_interval(score: JackknifeScore, delta: float, *, least: float, most: float) -> Ends:
    """For a mean of values that may pile up at one end of their range, as losses do at 0.

    The distance from the nearer end is treated as a loss, which widens the far side.
    """
    low, high = student_interval(score, delta)
    if score.value - least < most - score.value:
        farthest = loss_interval(score.through(lambda mean: mean - least), delta)[1]
        return low, max(high, min(least + farthest, most))
    farthest = loss_interval(score.through(lambda mean: most - mean), delta)[1]
    return min(low, max(most - farthest, least)), high


def share_interval(score: JackknifeScore, delta: float) -> Ends:
    """For a share of rows that come in groups: Clopper–Pearson, at the effective size.

    A share p of n independent rows has the variance p(1 − p)/n. The effective size is the n that
    gives the jackknife's variance (Korn and Graubard's method). Both sides count in the chance of
    one more group that fails as a whole, so that a perfect score has a size too.
    """
    p, rows = score.value, 1 / score.step
    chance, weight = _failing_group(score)
    spread = variance(score) + chance * weight**2
    size = (p * (1 - p) + chance * weight) / spread if spread else rows
    size *= _discount(int(np.count_nonzero(score.weights)), delta)
    return _ends(p, min(size, rows), delta)


def rate_interval(score: JackknifeScore, delta: float) -> Ends:
    """The same for a score in [0, 1] that is no share of rows, such as the AUC.

    Clopper–Pearson allows for one more mistake among `size` rows, which is too little here: so
    one surprising row, or one failing group if that is more, is always counted in.
    """
    p = score.value
    chance, weight = _failing_group(score)
    surprise = max(score.step, np.sqrt(chance) * weight)
    size = (p * (1 - p) + surprise) / (variance(score) + surprise**2)
    return _ends(p, size * _discount(effective_units(score), delta), delta)


def _failing_group(score: JackknifeScore) -> tuple[float, float]:
    """The chance that we allow for a group that fails as a whole, and that group's weight.

    The chance is half the correlation ρ between two rows of a group. The half was chosen by
    simulation. Groups of m rows multiply a variance by 1 + (m − 1)ρ, which gives ρ.
    """
    p, rows, weight = score.value, 1 / score.step, 1 / effective_units(score)
    m = rows * weight
    if m < 1.001 or p in (0, 1) or _has_few_mixed_groups(score):
        return 1 / 2, weight  # nothing tells ρ, so assume the worst
    inflation = variance(score) / (p * (1 - p) / rows)
    correlation = np.clip((inflation - 1) / (m - 1), 0, 1)
    return correlation / 2, weight


def _has_few_mixed_groups(score: JackknifeScore) -> bool:
    """Whether under three groups hold a success, or under three a failure."""
    rows = score.weights / score.step
    others = (1 - score.weights) / score.step
    successes = score.value * rows - score.changes * others  # undoes the leaving out
    return min(np.sum(successes > 0.5), np.sum(rows - successes > 0.5)) < 3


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
