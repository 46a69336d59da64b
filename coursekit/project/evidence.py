"""The one measurement: a quick forest's error on new values, and on values that it has seen.

The rows are put in sets, such as those of one patient. For the error on new values, each row is
predicted by trees that saw no row of its set. For the error on seen values, that prediction is
corrected by the forest's mistakes on the other rows of the set. If the rows are independent,
those mistakes are of no use, and the two errors are about equal.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from sklearn import config_context
from sklearn.tree import ExtraTreeRegressor

from coursekit._engine.inputs import Array
from coursekit.project.features import codes, has_relatives, is_number

ROUNDS, FOLDS = 8, 3  # each row is predicted by ROUNDS trees
MOST_ROWS, MOST_ROWS_OF_A_SET = 2000, 200
MOST_CLASSES, MOST_SLOPES = 10, 20
FEWEST_ROWS, FEWEST_ROWS_FOR_SLOPES = 12, 6


@dataclass(frozen=True)
class Standard:
    """What it takes for a gain to count."""

    least_gain: float  # as a share of the error on new values
    least_drop: float  # on the scale of `Errors`
    shuffles: int  # it must beat that of this many shuffles of the rows among the sets


@dataclass(frozen=True)
class Errors:
    """Two squared errors, on a scale where always predicting the average scores 100."""

    seen: float
    new: float
    rows: float  # the share of the table that they are about: the rows that have relatives

    @property
    def gain(self) -> float:
        """The share of the error that seeing relatives removes."""
        return 1 - self.seen / self.new


def ranks(column: pd.Series) -> Array:
    """A column on the scale [0, 1], where no outlier weighs much. A gap is 0."""
    if not is_number(column):
        # Numbered by first appearance, the labels would give away the order of the file.
        column = pd.Series(np.random.default_rng(0).permutation(len(column))[codes(column)])
    return column.rank(pct=True).fillna(0).to_numpy(float)


def outcomes(y: Array) -> Array:
    """What the forest predicts: a numeric target's ranks, or 0s and 1s for each common class."""
    if y.dtype.kind == "f":
        return ranks(pd.Series(y))[:, None]
    classes = pd.Series(y).value_counts().index[:MOST_CLASSES]
    return (y[:, None] == classes.to_numpy(str)).astype(float)


def forest_mistakes(X: Array, Y: Array, sets: Array, leaf: int = 4) -> Array:
    """For each row, its outcome minus the mean prediction of trees that saw no row of its set."""
    rng, predicted = np.random.RandomState(0), np.zeros(Y.shape)
    X = X if X.size else np.zeros((len(Y), 1))  # a tree needs a feature, even a constant one
    X, sets = X.astype(np.float32), pd.factorize(sets)[0]
    tree = ExtraTreeRegressor(
        min_samples_leaf=leaf, max_features=min(X.shape[1], 10), random_state=rng
    )
    with config_context(skip_parameter_validation=True):  # it would take most of the time
        for _ in range(ROUNDS):
            folds = rng.permutation(sets.max() + 1)[sets] % FOLDS
            for fold in np.unique(folds):
                out = folds == fold
                tree.fit(X[~out], Y[~out], check_input=False)
                predicted[out] += tree.predict(X[out], check_input=False).reshape(out.sum(), -1)
    return Y - predicted / ROUNDS


def forest_error(X: Array, Y: Array, sets: Array, leaf: int = 4) -> float:
    """The squared error on new sets, on the scale where predicting the average scores 100."""
    squared = forest_mistakes(X, Y, sets, leaf) ** 2
    return float(100 * squared.mean(axis=0).sum() / Y.var(axis=0).sum())


def seen_against_new(
    X: Array,
    Y: Array,
    sets: Array,
    *,
    causes: Sequence[pd.Series],
    standard: Standard,
    slopes: bool,
) -> Errors | None:
    """Both errors, or None if the gain falls short of the standard.

    `causes` are columns that are known to make rows alike. Their effect is not counted. With
    `slopes`, a set may follow the features in a way of its own, besides having its own level.
    """
    share = float(has_relatives(sets).mean())
    rows = _sample(sets)
    X, Y, sets = X[rows], Y[rows], sets[rows]
    related = has_relatives(sets)
    if related.sum() < FEWEST_ROWS or len(np.unique(sets)) < FOLDS or Y.var(axis=0).sum() == 0:
        return None
    mistakes = forest_mistakes(X, Y, sets)
    for cause in causes:
        mistakes = mistakes - _effect(cause.iloc[rows], mistakes)
    mistakes = mistakes[related]
    new = 100 * mistakes.var(axis=0).sum() / Y.var(axis=0).sum()

    members = _membership(sets[related])
    bases = [np.ones((len(mistakes), 1))]
    if slopes and X.size and len(mistakes) >= FEWEST_ROWS_FOR_SLOPES * members.shape[0]:
        bases.append(_standardised(X[related, :MOST_SLOPES]))
    for basis in bases:
        gain = _gain(mistakes, members, basis)
        rng = np.random.default_rng(0)
        shuffles = (rng.permutation(len(mistakes)) for _ in range(standard.shuffles))
        by_chance = (_gain(mistakes[order], members, basis[order]) for order in shuffles)
        is_large = gain >= standard.least_gain and gain * new >= standard.least_drop
        if is_large and all(gain > other for other in by_chance):
            return Errors(seen=new * (1 - gain), new=new, rows=share)
    return None


def _membership(sets: Array) -> csr_array:
    """A matrix with a line for each set, and 1s in the columns of its rows."""
    rows = np.arange(len(sets))
    return csr_array((np.ones(len(rows)), (pd.factorize(sets)[0], rows)))


def _gain(mistakes: Array, members: csr_array, basis: Array) -> float:
    """The share of the squared mistakes that the other rows of each set can predict.

    With a basis of 1s, a row's correction is the mean mistake of its relatives. With features, it
    follows the slopes of their mistakes. The share is its squared correlation with the mistake.
    """
    mistakes = mistakes - mistakes.mean(axis=0)  # rows × outcomes
    products = mistakes[:, :, None] * basis[:, None, :]  # rows × outcomes × columns of the basis
    flat = (products - products.mean(axis=0)).reshape(len(mistakes), -1)
    sizes = members.T @ members.sum(axis=1)
    # For each row, the products summed over its set, less its own.
    of_the_others = (members.T @ (members @ flat) - flat) / sizes[:, None]
    correction = (of_the_others.reshape(products.shape) * basis[:, None, :]).sum(axis=2)
    agreement = np.sum(correction * mistakes)
    if agreement <= 0:
        return 0.0
    return float(agreement**2 / (np.sum(correction**2) * np.sum(mistakes**2)))


def _effect(cause: pd.Series, mistakes: Array) -> Array:
    """The part of the mistakes that follows a column: a smooth curve, or a mean for each label."""
    if is_number(cause):
        curves = np.column_stack([np.vander(ranks(cause), 4), cause.isna()])
        return curves @ np.linalg.lstsq(curves, mistakes, rcond=None)[0]
    labels = codes(cause)
    labels = np.where(has_relatives(labels), labels, -1)  # the lone rows share one mean
    return pd.DataFrame(mistakes).groupby(labels).transform("mean").to_numpy()


def _standardised(X: Array) -> Array:
    return (X - X.mean(axis=0)) / (X.std(axis=0) + 1e-9)


def _sample(sets: Array) -> Array:
    """At most MOST_ROWS rows, taken set by set: rows drawn one by one would have no relatives."""
    if len(sets) <= MOST_ROWS:
        return np.arange(len(sets))
    rng, sets = np.random.default_rng(0), pd.factorize(sets)[0]
    rows = rng.permutation(len(sets))
    rows = rows[pd.Series(rows).groupby(sets[rows]).cumcount() < MOST_ROWS_OF_A_SET]
    turn = np.where(has_relatives(sets), rng.random(len(sets))[sets], 1)  # lone rows come last
    return rows[np.argsort(turn[rows], kind="stable")[:MOST_ROWS]]
