"""Compare two algorithms that were cross-validated on the same splits."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr

from coursekit._engine.inputs import Array, non_negative, numbers, require_same_order
from coursekit.common.language import text


def corrected_t_test(errors_a: ArrayLike, errors_b: ArrayLike, *, test_share: float) -> Any:
    """The two-sided p-value of the Nadeau–Bengio test that two algorithms have equal mean risks.

    The errors are one for each of J splits, in the same order, such as two `fold_risks`. Tables
    with one row a data set give one p-value a row. `test_share` is the share q of the examples that
    a split tests on: 1/K for K-fold, repeated or not.

    With s² the sample variance of the differences, their mean is divided by
    √(s² (1/J + q/(1 − q))) and read on Student's distribution with J − 1 degrees of freedom. This
    takes the correlation between splits to be q, so the test is approximate. Equal differences
    have no spread to judge them by: they are refused, and in a table their row gets NaN.

    >>> round(corrected_t_test([3, 5, 7], [2, 3, 4], test_share=1 / 3), 4)
    0.1598
    """
    require_same_order(errors_a=errors_a, errors_b=errors_b)
    a, b = numbers("errors_a", errors_a), numbers("errors_b", errors_b)
    if a.shape != b.shape or not a.ndim or a.shape[-1] < 2:
        raise ValueError(text("how_sure.unpaired", a=a.shape, b=b.shape))
    if not 0 < non_negative("test_share", test_share) < 1:
        raise ValueError(text("how_sure.bad_share", value=test_share))
    differences, splits = a.astype(float) - b, a.shape[-1]
    gap = np.abs(differences.mean(axis=-1))
    variance = differences.var(axis=-1, ddof=1) * (1 / splits + test_share / (1 - test_share))
    # Two routes to the same model differ by rounding, which is no evidence of a difference.
    rounding = 1e-12 * np.maximum(np.abs(a), np.abs(b)).mean(axis=-1)
    error = np.where(np.sqrt(variance) > rounding, np.sqrt(variance), np.nan)
    t = np.where(gap > rounding, gap / error, 0)
    if t.ndim == 0 and np.isnan(t):
        raise ValueError(text("errors.equal_differences", value=f"{differences[0]:.6g}"))
    p = 2 * stdtr(splits - 1, -t)
    return p if p.ndim else float(p)


def least_squares_errors(Xs: Array, ys: Array, splits: Iterable[tuple[Array, Array]]) -> Array:
    """The squared error of least squares: one row for each data set, one column for each split.

    `Xs` and `ys` stack simulated data sets, as a problem's `draw` does. A training set may repeat
    rows, as the bootstrap's do. This solves the normal equations, so the features must be well
    conditioned; for real data, use `cv_risk`.
    """
    if Xs.ndim != 3 or ys.shape != Xs.shape[:2]:
        raise ValueError(text("how_sure.not_stacked", X=Xs.shape, y=ys.shape))
    design, errors = np.insert(Xs, 0, 1, axis=2), []
    for train, test in splits:
        if (distinct := len(np.unique(train))) < design.shape[2]:
            raise ValueError(text("how_sure.few_rows", rows=distinct, least=design.shape[2]))
        A = design[:, train]
        weights = np.linalg.solve(A.mT @ A, A.mT @ ys[:, train, None])
        errors.append(np.mean((ys[:, test] - (design[:, test] @ weights)[..., 0]) ** 2, axis=1))
    return np.transpose(errors)
