"""Measure what a model gains from having seen rows related to those that it is tested on."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import fdtrc
from sklearn import config_context
from sklearn.tree import ExtraTreeClassifier, ExtraTreeRegressor

from coursekit._engine.inputs import Array
from coursekit.project.features import codes, is_number

MOST_ROWS = 3000
ROUNDS, FOLDS = 10, 3  # each row is predicted by ROUNDS trees


@dataclass(frozen=True)
class Leak:
    """A quick forest's error when it has seen related rows, and when it has not."""

    seen: float
    unseen: float


def ranks(column: pd.Series) -> Array:
    """A column on the scale [0, 1], for trees and for means that no outlier can drag."""
    values = column if is_number(column) else pd.Series(codes(column))
    if not is_number(column):  # numbered by first appearance, labels would give away the order
        values = pd.Series(np.random.default_rng(0).permutation(len(column))[values])
    return values.rank(pct=True).fillna(0).to_numpy(float)


def outcomes(y: Array) -> Array:
    """One column of 0s and 1s for each class, or the ranks of a numeric target."""
    if y.dtype.kind == "f":
        return ranks(pd.Series(y))[:, None]
    classes, numbers = np.unique(y, return_inverse=True)
    return np.eye(len(classes), dtype=np.float32)[numbers]


def sums_by(groups: Array, values: Array) -> Array:
    """For groups numbered from 0, the sum of `values` in each."""
    rows = np.arange(len(groups))
    return csr_array((np.ones(len(rows)), (groups, rows))) @ values


def resemblance(X: Array, Y: Array, groups: Array, strata: Array | None = None) -> float:
    """How alike the rows of a group are, from 0 to 1; exactly 0 if chance would do as much.

    It is an analysis of variance of the target, of each feature and of their products, within
    the strata. It costs little, and spares the forest on most independent tables.
    """
    groups = np.unique(groups, return_inverse=True)[1]
    strata = np.zeros(len(X), int) if strata is None else strata
    Y = Y[:, np.argsort(-Y.sum(axis=0))[:5]]
    Z = np.hstack([Y, X, (X - X.mean(axis=0)) * (Y[:, :1] - Y[:, 0].mean())])
    Z = Z - (sums_by(strata, Z) / np.bincount(strata)[:, None])[strata]
    sizes = np.bincount(groups)
    between, within = len(sizes) - strata.max() - 1, len(X) - len(sizes)  # degrees of freedom
    if min(between, within) < 1:
        return 0
    total = (Z**2).sum(axis=0) + 1e-9
    explained = (sums_by(groups, Z) ** 2 / sizes[:, None]).sum(axis=0)
    left = np.maximum(total - explained, 1e-12) / within
    if fdtrc(between, within, (explained / between / left).max()) > 0.003 / Z.shape[1]:
        return 0
    alike = 1 - left / (total / (between + within))
    return float(max(alike[: Y.shape[1]].max(), alike.mean(), 1e-3))


def is_recognisable(X: Array, groups: Array) -> bool:
    """Whether some feature keeps under 80 % of its variance in a group, as a speaker's pitch."""
    groups = np.unique(groups, return_inverse=True)[1]
    means = sums_by(groups, X) / np.bincount(groups)[:, None]
    within = ((X - means[groups]) ** 2).sum(axis=0) / max(len(X) - len(means), 1)
    return bool((within < 0.8 * X.var(axis=0)).any())


def leak(
    y: Array,
    *,
    seen: Array,
    unseen: Array,
    units: Array,
    groups: Array,
    mates: Array | None = None,
    large_only: bool = False,
    errors: float = 3,
) -> Leak | None:
    """Compare holding out `units`, as the test will, with holding out whole `groups`.

    `seen` and `unseen` are the features in each case. With `mates`, the first forest may also
    correct itself by its errors on a row's mates. `large_only` is for groups cut along a
    quantity: holding out a part of its range always costs a little. The gain must exceed this
    many standard `errors`.
    """
    groups, units = (np.unique(part, return_inverse=True)[1] for part in (groups, units))
    judged = np.bincount(groups)[groups] > 1
    if min(groups.max(), units.max()) < 1 or judged.sum() < 6:
        return None
    Y = outcomes(y)
    with_them, without = _held_out(seen, Y, units), _held_out(unseen, Y, groups)
    if mates is not None:
        corrected = with_them + _mean_of_mates(Y - with_them, mates, units)
        with_them = min(with_them, corrected, key=lambda guess: ((Y - guess)[judged] ** 2).sum())
    low, high = (((Y - guess) ** 2).sum(axis=1)[judged] for guess in (with_them, without))
    gains = pd.Series(high - low).groupby(units[judged]).sum()
    is_sure = gains.mean() > errors * gains.sem()
    least = max(0.15 * low.mean(), 0.04 * Y.var(axis=0).sum()) if large_only else 0.05 * low.mean()
    found = Leak(_error(y, Y, with_them, judged), _error(y, Y, without, judged))
    return found if is_sure and np.mean(high - low) > least and found.seen < found.unseen else None


def _held_out(X: Array, Y: Array, groups: Array) -> Array:
    """For each row, the mean prediction of trees that saw no row of its group."""
    rng, total = np.random.default_rng(0), np.zeros(Y.shape)
    X, has_classes = X.astype(np.float32), Y.shape[1] > 1
    y = Y.argmax(axis=1) if has_classes else Y[:, 0]
    kind = ExtraTreeClassifier if has_classes else ExtraTreeRegressor
    with config_context(skip_parameter_validation=True):
        for _ in range(ROUNDS):
            folds = rng.permutation(groups.max() + 1)[groups] % FOLDS
            for out in (folds == fold for fold in np.unique(folds)):
                tree = kind(max_features=min(X.shape[1], 10), random_state=rng.integers(2**31))
                tree.fit(X[~out], y[~out], check_input=False)
                if has_classes:
                    total[np.ix_(out, tree.classes_)] += tree.predict_proba(X[out], False)
                else:
                    total[out, 0] += tree.predict(X[out], check_input=False)
    return total / ROUNDS


def _mean_of_mates(residuals: Array, mates: Array, units: Array) -> Array:
    """The mean residual of a row's mates in other units, drawn towards 0 when they are few."""
    mates = np.unique(mates, return_inverse=True)[1]
    own = np.unique(mates * len(units) + units, return_inverse=True)[1]
    total = sums_by(mates, residuals)[mates] - sums_by(own, residuals)[own]
    return total / (np.bincount(mates)[mates] - np.bincount(own)[own] + 3)[:, None]


def _error(y: Array, Y: Array, guess: Array, judged: Array) -> float:
    """The error rate, or the mean squared error in the target's own unit."""
    if y.dtype.kind != "f":
        return float(np.mean((guess.argmax(axis=1) != Y.argmax(axis=1))[judged]))
    return float(np.mean((y - np.interp(guess[:, 0], np.sort(Y[:, 0]), np.sort(y)))[judged] ** 2))
