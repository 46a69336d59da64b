"""A model's risk, from a judge's verdicts on many examples and the true losses of a few."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coursekit._engine.arguments import checked, number_or_array
from coursekit._engine.inputs import Array
from coursekit._engine.samples import Sample, read_verdicts
from coursekit.common.language import text
from coursekit.evidence import FEWEST_GROUPS, what_is_missing
from coursekit.jackknife import JackknifeScore, rate_interval, student_interval, variance
from coursekit.metrics import ratio


def prediction_powered_interval(
    losses: ArrayLike,
    judged: ArrayLike,
    judged_others: ArrayLike,
    delta: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    groups_others: ArrayLike | None = None,
) -> tuple[Any, Any]:
    """An approximate interval `(low, high)` for the risk, from a judge and a few true losses.

    On n examples drawn at random, `losses` holds the true losses L and `judged` the judge's, J.
    `judged_others` holds the judge's, J′, on N other examples. The estimate is
    λ mean(J′) + mean(L − λJ), with the best weight λ = cov(L, J)/((1 + n/N) var(J)). Its interval
    is the jackknife's, and stays in [0, 1] if the losses do.

    If the examples come in groups, such as topics, `groups` gives those of the n examples and
    `groups_others` those of the N others. A group may be in both. The interval is then for the
    examples of new groups. Too few examples or groups are refused.

    >>> losses, judged = [1] * 60 + [0] * 240, [1] * 48 + [0] * 247 + [1] * 5
    >>> others = [1] * 1760 + [0] * 8240
    >>> [round(end, 3) for end in prediction_powered_interval(losses, judged, others, 0.05)]
    [0.172, 0.229]
    """
    (delta,) = checked(delta=delta)
    losses, verdicts, units = read_verdicts(losses, judged, judged_others, groups, groups_others)
    labelled = np.arange(len(verdicts)) < len(losses)
    judge_on_labelled = ratio(verdicts * labelled, labelled, units)
    judge_on_others = ratio(verdicts * ~labelled, ~labelled, units)
    truth = ratio(np.pad(losses, (0, len(verdicts) - len(losses))), labelled, units)

    is_a_rate = losses.min() >= 0 and losses.max() <= 1
    if not is_a_rate:  # say that a surprising loss is half of the losses' range away
        truth = replace(truth, step=np.ptp(losses) / 2 / len(losses))
    _require_enough(truth, losses, units[labelled], units[~labelled])
    gap = judge_on_others - judge_on_labelled
    _require_one_scale(verdicts[labelled], verdicts[~labelled], gap, is_a_rate)

    weight = _best_weight(losses, verdicts[labelled], verdicts[~labelled])
    value = truth.value + weight * gap.value
    score = replace(truth, value=value, changes=truth.changes + weight * gap.changes)
    if is_a_rate:
        score = replace(score, value=min(max(value, 0), 1))
    interval = rate_interval if is_a_rate else student_interval
    low, high = np.vectorize(lambda one: interval(score, one))(delta)
    return number_or_array(low), number_or_array(high)


def _best_weight(losses: Array, judged: Array, others: Array) -> float:
    is_constant = np.ptp(judged) <= 1e-12 * max(np.abs(judged).max(), np.ptp(others))
    if is_constant:
        return 0  # its rounding errors must get no weight
    covariance = np.cov(losses, judged, ddof=0)[0, 1]
    return covariance / ((1 + len(judged) / len(others)) * judged.var())


def _require_enough(truth: JackknifeScore, losses: Array, units: Array, other_units: Array) -> None:
    labelled = Sample(losses, [], np.unique(units, return_inverse=True)[1])
    if reason := what_is_missing(truth, labelled, cases={}):
        raise ValueError(text("columns.too_few_labels", reason=reason))
    if len(np.unique(other_units)) < FEWEST_GROUPS:
        raise ValueError(text("columns.too_few_others", least=FEWEST_GROUPS))


def _require_one_scale(judged: Array, others: Array, gap: JackknifeScore, is_a_rate: bool) -> None:
    """Refuse verdicts coded −1/+1 or in percent on one side only, or exchanged."""
    both = np.append(judged, others)
    one_is_a_rate = any(values.min() >= 0 and values.max() <= 1 for values in (judged, others))
    other_is_far_from_one = both.min() < -0.5 or both.max() > 1.5
    is_recoded = is_a_rate and one_is_a_rate and other_is_far_from_one
    chance_gap = np.sqrt(variance(gap) + others.var() / len(judged))
    is_shifted = abs(gap.value) > 5 * chance_gap + 1e-12 * np.abs(judged).max()
    if is_recoded or is_shifted:
        ours = {"low": judged.min(), "high": judged.max(), "mean": judged.mean()}
        theirs = {
            "other_low": others.min(),
            "other_high": others.max(),
            "other_mean": others.mean(),
        }
        raise ValueError(text("columns.other_scale", **ours, **theirs))
