"""The functions of `scipy.special` that the formulas call, for a browser that has no SciPy.

The page's worker gets this file under the name `scipy/special.py`. The beta and Student
distributions both come from one incomplete beta function. It takes the log-odds ln(x / (1 − x))
in place of x, so that neither x nor 1 − x loses its digits near 0.
"""

import math
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

MOST_STEPS = 100  # of Newton's method, which seldom takes ten
NEAR_ENOUGH = 1e-8  # the relative error before its last step, which about squares it
TOLERANCE = 1e-13  # of the continued fraction

_log_gamma = np.vectorize(math.lgamma, otypes=[float])


def betaincc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Any:
    """P(X > x), where X follows Beta(a, b). It is P(1 − X < 1 − x), and 1 − X is Beta(b, a)."""
    a, b, x = _floats(a, b, x)
    with np.errstate(divide="ignore"):
        log_tail, _ = _log_cdf_and_density(b, a, np.log1p(-x) - np.log(x))
    return np.exp(log_tail)[()]


def betainccinv(a: ArrayLike, b: ArrayLike, tail: ArrayLike) -> Any:
    """The x at which `betaincc(a, b, x)` equals `tail`."""
    a, b, tail = _floats(a, b, tail)
    return np.exp(_log_share(-_beta_quantile(b, a, tail)))[()]


def stdtrit(df: ArrayLike, p: ArrayLike) -> Any:
    """Student's quantile. If T has `df` degrees of freedom, df / (df + T²) is Beta(df/2, 1/2)."""
    df, p, half = _floats(df, p, 0.5)
    log_odds = _beta_quantile(df / 2, half, 2 * np.minimum(p, 1 - p))  # the odds are df / T²
    return (np.sign(p - 0.5) * np.sqrt(df) * np.exp(-log_odds / 2))[()]


def ndtri(p: ArrayLike) -> Any:
    """The Gaussian's quantile, for p strictly between 0 and 1."""
    return np.vectorize(NormalDist().inv_cdf, otypes=[float])(p)[()]


def rel_entr(x: ArrayLike, y: ArrayLike) -> Any:
    """x ln(x/y) for x and y that are not negative. It is 0 where x is 0."""
    x, y = _floats(x, y)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(x == 0, 0, x * np.log(x / y))[()]


def _floats(*values: ArrayLike) -> tuple[Floats, ...]:
    return np.broadcast_arrays(*(np.asarray(value, dtype=float) for value in values))


def _log_share(log_odds: Floats) -> Floats:
    """ln x, from ln(x / (1 − x))."""
    return -np.logaddexp(0, -log_odds)


def _beta_quantile(a: Floats, b: Floats, p: Floats) -> Floats:
    """The log-odds at which P(X ≤ x) reaches p, by Newton's method on its logarithm.

    That logarithm is concave, so the method converges from any start.
    """
    log_odds = np.log(a / b)
    for _ in range(MOST_STEPS):
        log_cdf, log_density = _log_cdf_and_density(a, b, log_odds)
        excess = log_cdf - np.log(p)
        log_odds = log_odds - excess * np.exp(log_cdf - log_density)
        if (abs(excess) < NEAR_ENOUGH).all():
            break
    return log_odds


def _log_cdf_and_density(a: Floats, b: Floats, log_odds: Floats) -> tuple[Floats, Floats]:
    """For Beta(a, b), the logarithms of P(X ≤ x) and of its slope along the log-odds.

    The slope is xᵃ (1 − x)ᵇ / B(a, b). Divided by a and by a continued fraction, it is P(X ≤ x).
    """
    # The fraction converges quickly only to the left of the mean, so we mirror what lies right.
    is_mirrored = log_odds > np.log((a + 1) / (b + 1))
    a, b = np.where(is_mirrored, b, a), np.where(is_mirrored, a, b)
    log_odds = np.where(is_mirrored, -log_odds, log_odds)

    log_x, log_rest = _log_share(log_odds), _log_share(-log_odds)
    log_density = a * log_x + b * log_rest - (_log_gamma(a) + _log_gamma(b) - _log_gamma(a + b))
    log_tail = log_density - np.log(a * _continued_fraction(a, b, np.exp(log_x)))
    return np.where(is_mirrored, np.log1p(-np.exp(log_tail)), log_tail), log_density


def _continued_fraction(a: Floats, b: Floats, x: Floats) -> Floats:
    """1 + d₁/(1 + d₂/(1 + …)), one pair of terms after another, by Lentz's method."""
    total = a + b
    numerators = 1 - total * x / (a + 1)  # the ratio of a convergent's numerator to the one before
    denominators = np.ones_like(x)  # the same ratio, for denominators
    value = numerators
    m = 0
    while True:
        m += 1
        top = a + 2 * m
        even = m * (b - m) * x / ((top - 1) * top)
        odd = -(a + m) * (total + m) * x / (top * (top + 1))
        for term in (even, odd):
            numerators = 1 + term / numerators
            denominators = 1 + term / denominators
            change = numerators / denominators
            value = value * change
        if not (abs(change - 1) > TOLERANCE).any():  # a NaN ends the loop too
            return value
