"""What a test set says about a model's risk, or its F1.

Every guarantee here is for one model, fixed before the test set is seen, and for test examples
drawn independently from the distribution of interest. Counts, means and δ broadcast over arrays.
A single δ above 0.5 is refused: it is probably a confidence level.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coursekit._engine.arguments import checked, number_or_array
from coursekit._engine.bisection import largest_risk
from coursekit._engine.inputs import LARGEST_COUNT, Array, one_of, require


def hoeffding_epsilon(
    m_test: ArrayLike, delta: ArrayLike, *, loss_range: ArrayLike = 1, two_sided: bool = False
) -> Any:
    """The margin ε = loss_range · √(ln(1/δ) / (2 m_test)) of Hoeffding's bound.

    With probability at least 1 − δ, the risk is at most the test error plus ε. With
    `two_sided=True`, ln(2/δ) replaces ln(1/δ) and the risk is within ± ε of the test error.
    `loss_range` is the width b − a of an interval [a, b] known to hold every loss.

    >>> round(hoeffding_epsilon(1000, 0.05), 6)
    0.038702
    """
    m_test, delta, loss_range = checked(m_test=m_test, delta=delta, loss_range=loss_range)
    sides = 2 if two_sided else 1
    logarithm = np.log(sides) - np.log(delta)  # ln(1/δ), or ln(2/δ)
    epsilon = loss_range * np.sqrt(logarithm / (2 * m_test))
    return number_or_array(epsilon)


def required_test_size(
    epsilon: ArrayLike, delta: ArrayLike, *, loss_range: ArrayLike = 1, two_sided: bool = False
) -> Any:
    """The least whole m_test for which `hoeffding_epsilon` is at most `epsilon`.

    It is loss_range² · ln(1/δ) / (2 ε²), rounded up: the margin falls as 1/√m_test.

    >>> required_test_size(0.01, 0.05)
    14979
    """
    epsilon, delta, loss_range = checked(epsilon=epsilon, delta=delta, loss_range=loss_range)

    def margin(m_test: ArrayLike) -> Array:
        return hoeffding_epsilon(m_test, delta, loss_range=loss_range, two_sided=two_sided)

    ratio = margin(1) / epsilon
    require(ratio <= LARGEST_COUNT**0.5, "epsilon_too_small", epsilon)
    m_test = np.maximum(np.ceil(ratio**2), 1)
    # Rounding can leave the formula one off when it lands on a whole number.
    fewer = np.maximum(m_test - 1, 1)
    m_test = np.where(margin(m_test) > epsilon, m_test + 1, m_test)
    m_test = np.where(margin(fewer) <= epsilon, fewer, m_test)
    return number_or_array(m_test.astype(np.int64))


def risk_upper_bound(errors: ArrayLike, m_test: ArrayLike, delta: ArrayLike, *, method: str) -> Any:
    """A number that a classifier's risk stays under, with probability at least 1 − δ.

    `errors` counts the mistakes among `m_test` test examples. `method` is "hoeffding" (the test
    error plus ε, capped at 1) or "binomial" (the largest risk under which so few mistakes still
    have probability δ). "clopper_pearson" is another name for "binomial".

    >>> round(risk_upper_bound(0, 100, 0.05, method="binomial"), 6)
    0.029513
    """
    one_of("method", method, ("hoeffding", "binomial", "clopper_pearson"))
    errors, m_test, delta = checked(errors=errors, m_test=m_test, delta=delta)
    return number_or_array(_UPPER_BOUNDS[method](errors, m_test, delta))


def risk_interval(
    errors: ArrayLike, m_test: ArrayLike, delta: ArrayLike, *, method: str
) -> tuple[Any, Any]:
    """An interval `(low, high)` in [0, 1] for a classifier's risk, at confidence 1 − δ.

    `errors` counts the mistakes among `m_test` test examples. With `method="hoeffding"` or
    `"binomial"` (also named `"clopper_pearson"`), the interval covers the risk with probability at
    least 1 − δ. With `"wilson"` it is shorter, and that probability can be well under 1 − δ.

    >>> [round(end, 4) for end in risk_interval(10, 100, 0.05, method="wilson")]
    [0.0552, 0.1744]
    """
    one_of("method", method, ("hoeffding", "binomial", "clopper_pearson", "wilson"))
    errors, m_test, delta = checked(errors=errors, m_test=m_test, delta=delta)
    upper_bound = _UPPER_BOUNDS[method]
    high = upper_bound(errors, m_test, delta / 2)
    # A lower bound on the rate of mistakes is an upper bound on the rate of right answers.
    low = 1 - upper_bound(m_test - errors, m_test, delta / 2)
    return number_or_array(low), number_or_array(high)


def kl_upper_bound(
    mean_loss: ArrayLike, n: ArrayLike, delta: ArrayLike, *, loss_range: ArrayLike = 1
) -> Any:
    """A number that the risk stays under with probability at least 1 − δ, for any bounded loss.

    `mean_loss` is the mean of n independent losses in [0, loss_range]. On the scale [0, 1], the
    bound is the largest r with n · kl(mean, r) ≤ ln(1/δ), where
    kl(q, r) = q ln(q/r) + (1 − q) ln((1 − q)/(1 − r)). It is never above Hoeffding's.

    >>> round(kl_upper_bound(0.1, 50, 0.05), 4)
    0.2338
    """
    from scipy.special import rel_entr  # rel_entr(a, b) is a ln(a/b)

    mean_loss, n, delta, loss_range = checked(
        mean_loss=mean_loss, n=n, delta=delta, loss_range=loss_range
    )
    mean = mean_loss / loss_range
    require((mean >= 0) & (mean <= 1 + 1e-12), "mean_outside_range", mean_loss)
    mean = np.minimum(mean, 1)

    def is_plausible(risk: Array) -> Array:
        kl = rel_entr(mean, risk) + rel_entr(1 - mean, 1 - risk)
        return n * kl <= -np.log(delta)

    return number_or_array(loss_range * largest_risk(is_plausible, start=mean))


def anytime_upper_bound(errors: ArrayLike, m_test: ArrayLike, delta: ArrayLike) -> Any:
    """A bound on a classifier's risk that you may look at after every example, and stop at will.

    With probability at least 1 − δ, the risk stays under it at all sizes at once. After k mistakes
    in n, it is the risk r at which a bettor's fortune M reaches 1/δ, where M is the mean over q
    in [0, r] of (q/r)ᵏ ((1 − q)/(1 − r))ⁿ⁻ᵏ.

    >>> round(anytime_upper_bound(50, 1000, 0.05), 4)
    0.0732
    """
    k, n, delta = checked(errors=errors, m_test=m_test, delta=delta)

    def is_plausible(risk: Array) -> Array:
        return log_fortune(k, n, risk) < -np.log(delta)

    return number_or_array(largest_risk(is_plausible, start=k / n))


def log_fortune(k: Array, n: Array, r: Array | float) -> Array:
    """ln M, for the fortune M of `anytime_upper_bound`. It is −∞ where M is too small to hold."""
    from scipy.special import betainc, betaln, xlog1py, xlogy

    a, b = k + 1, n - k + 1
    log_integral = betaln(a, b) + xlogy(1, betainc(a, b, r))  # of qᵏ (1 − q)ⁿ⁻ᵏ, from 0 to r
    return log_integral - (k + 1) * np.log(r) - xlog1py(n - k, -r)


def f1_interval(tp: ArrayLike, fp: ArrayLike, fn: ArrayLike, delta: ArrayLike) -> tuple[Any, Any]:
    """An interval `(low, high)` that covers a classifier's F1 with probability at least 1 − δ.

    It takes the counts of true positives, false positives and false negatives. Given their sum,
    `tp` is binomial with some parameter j, and F1 = 2j/(1 + j): so Clopper–Pearson carries over.

    >>> [round(end, 4) for end in f1_interval(35, 6, 15, 0.05)]
    [0.6536, 0.8577]
    """
    tp, fp, fn, delta = checked(tp=tp, fp=fp, fn=fn, delta=delta)
    low, high = clopper_pearson(tp, fp + fn, delta)
    return number_or_array(f1_of_overlap(low)), number_or_array(f1_of_overlap(high))


def f1_of_overlap(j: Any) -> Any:
    """F1, from the share j = TP/(TP + FP + FN)."""
    return 2 * j / (1 + j)


def clopper_pearson(successes: Any, failures: Any, delta: Any) -> tuple[Array, Array]:
    """The binomial interval for the chance of a success. The counts need not be whole."""
    trials = successes + failures
    high = _binomial_upper(successes, trials, delta / 2)
    low = 1 - _binomial_upper(failures, trials, delta / 2)
    return low, high


def _hoeffding_upper(errors: Array, m_test: Array, delta: Array) -> Array:
    return np.minimum(errors / m_test + hoeffding_epsilon(m_test, delta), 1)


def _binomial_upper(errors: Array, m_test: Array, delta: Array) -> Array:
    """The risk r at which P(at most `errors` mistakes), which is betaincc(a, b, r), falls to δ."""
    from scipy.special import betaincc, betainccinv

    a, b = errors + 1, np.where(errors < m_test, m_test - errors, 1)
    if np.all(delta > 1e-30):
        bound = betainccinv(a, b, delta)
    else:  # SciPy's inverse goes wrong far in the tail
        bound = largest_risk(lambda risk: betaincc(a, b, risk) > delta, start=0 * errors)
    return np.where(errors < m_test, bound, 1.0)


def _wilson_upper(errors: Array, m_test: Array, delta: Array) -> Array:
    from scipy.special import ndtri

    z = -ndtri(delta)  # the Gaussian's quantile
    spread = z * np.sqrt(errors / m_test * (m_test - errors) + z**2 / 4)
    return np.where(errors < m_test, (errors + z**2 / 2 + spread) / (m_test + z**2), 1.0)


_UPPER_BOUNDS = {
    "hoeffding": _hoeffding_upper,
    "binomial": _binomial_upper,
    "clopper_pearson": _binomial_upper,
    "wilson": _wilson_upper,
}
