"""How many labels a test needs, if it is to have a good chance of showing what you hope."""

import math

import numpy as np

from coursekit._engine.arguments import single_delta
from coursekit._engine.inputs import Array, non_negative, require, require_share
from coursekit.common.language import text
from coursekit.evidence import FEWEST_CASES, FEWEST_ROWS

MOST_LABELS = 10_000_000
STUDENT_ROWS = 10  # about what it costs that `compare` has to estimate its variance and skew


def labels_needed(
    *,
    risk: float | None = None,
    under: float | None = None,
    gain: float | None = None,
    disagreement: float | None = None,
    delta: float = 0.05,
    power: float = 0.8,
) -> int:
    """The number of independent test rows from which a test succeeds with probability `power`.

    To show that an error rate is under a threshold, give the `risk` that you expect, and `under`.
    The test succeeds if `risk_upper_bound(errors, m_test, delta, method="binomial")` is at most
    `under`. That bound is one-sided: `evaluate` gives it with `delta` doubled. The size is exact,
    and every larger one will do too.

    To show that a new model is more accurate than an old one, give the `gain` that you expect, and
    their `disagreement`: the share of rows that only one of the two gets right, which unlabelled
    rows can tell you. The test succeeds if the interval of `compare` lies above 0. This size is
    approximate.

    >>> labels_needed(risk=0.02, under=0.03)
    1692
    >>> labels_needed(gain=0.01, disagreement=0.05)
    3912
    """
    delta = single_delta(delta)
    require(0.5 <= non_negative("power", power) < 1, "bad_power", power)
    plan = {"risk": risk, "under": under, "gain": gain, "disagreement": disagreement}
    given = {name: share for name, share in plan.items() if share is not None}
    for name, share in given.items():
        require_share(name, share)
    if given.keys() == {"risk", "under"}:
        return _for_a_threshold(**given, delta=delta, power=power)
    if given.keys() == {"gain", "disagreement"}:
        return _for_a_gain(**given, delta=delta, power=power)
    raise ValueError(text("errors.which_plan"))


def _for_a_threshold(risk: float, under: float, delta: float, power: float) -> int:
    """The chance of success jumps each time that one more mistake is allowed, and sags between.

    So the last size that fails is just before a jump.
    """
    require(under < 1, "under_one", under)
    if risk >= under:
        raise ValueError(text("errors.risk_not_under", risk=risk, under=under))
    spreads = math.sqrt(under * (1 - under)), math.sqrt(risk * (1 - risk))
    guess = _gaussian_size(under - risk, *spreads, delta, power)
    # Search around the mistakes that the guess allows. The last sag is a few times
    # under/(under − risk) mistakes away at most, so this reach leaves a wide margin.
    expected = guess * under - _gaussian_quantile(1 - delta) * spreads[0] * math.sqrt(guess)
    reach = 40 + 6 * under / (under - risk)
    mistakes = np.arange(max(math.floor(expected - reach), 0), expected + reach)
    jumps = _first_size_allowing(mistakes, under, delta)
    worst_chances = _at_most(mistakes[:-1], jumps[1:] - 1, risk)
    failing = np.flatnonzero(worst_chances < power)
    return int(jumps[failing[-1] + 1 if len(failing) else 0])


def _first_size_allowing(mistakes: Array, under: float, delta: float) -> Array:
    """For each count of mistakes, the least test size at which it shows a risk under `under`."""
    too_few = mistakes.astype(float)
    enough = np.ceil((2 * mistakes - 8 * math.log(delta)) / under)  # by Chernoff's bound
    while (enough - too_few > 1).any():
        middle = np.ceil((too_few + enough) / 2)
        shows = _at_most(mistakes, middle, under) <= delta
        too_few, enough = np.where(shows, too_few, middle), np.where(shows, middle, enough)
    return enough


def _at_most(mistakes: Array, size: Array, risk: float) -> Array:
    """The binomial probability of at most this many mistakes."""
    from scipy.special import betaincc

    return betaincc(mistakes + 1, size - mistakes, risk)


def _for_a_gain(gain: float, disagreement: float, delta: float, power: float) -> int:
    """Each row adds +1, 0 or −1 to the difference, with the variance disagreement − gain²."""
    if not 0 < gain <= disagreement:
        raise ValueError(text("errors.bad_gain", gain=gain, disagreement=disagreement))
    spread = math.sqrt(disagreement - gain**2)
    # A test set with more wins also gets a wider interval, which evens out some of the luck.
    # The factor is the delta method's, for (wins − losses)/√(wins + losses).
    luck = spread * math.sqrt(1 - 0.75 * (gain / disagreement) ** 2)
    size = _gaussian_size(gain, spread, luck, delta / 2, power)
    size += 1 / disagreement  # `compare` counts one more disagreement than it sees
    size = max(math.ceil(size) + STUDENT_ROWS, FEWEST_ROWS)
    while _at_most(np.array(FEWEST_CASES - 1), np.array(size), disagreement) > 1 - power:
        size += math.ceil(size / 100)  # or it would too often give no interval
    return size


def _gaussian_size(gap: float, spread: float, luck: float, delta: float, power: float) -> float:
    """The size at which a gap covers two margins: the test's own, and one for an unlucky sample.

    `spread` and `luck` are their standard deviations, for a single row.
    """
    margins = _gaussian_quantile(1 - delta) * spread + _gaussian_quantile(power) * luck
    if margins > gap * math.sqrt(MOST_LABELS):
        raise ValueError(text("errors.too_many_labels", most=MOST_LABELS))
    return (margins / gap) ** 2


def _gaussian_quantile(probability: float) -> float:
    from scipy.special import ndtri

    return float(ndtri(probability))
