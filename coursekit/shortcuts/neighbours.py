"""k nearest neighbours: a row's neighbours without it are its k + 1 nearest, less the row itself.

Which of several equally distant points scikit-learn takes depends on its search. So a prediction is
NaN when such a tie could change it.
"""

from collections.abc import Callable
from numbers import Integral
from typing import Any

import numpy as np
from scipy.spatial import KDTree
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

from coursekit.folds import Folds
from coursekit.inputs import Array
from coursekit.models import is_plain_knn
from coursekit.shortcuts.votes import tally

Search = Callable[[Array, int], tuple[Array, Array]]


def recognise(estimator: Any, folds: Folds) -> bool:
    """Whether this is plain k-NN, with k points or more to train on in every fold."""
    return (
        is_plain_knn(estimator, KNeighborsClassifier, KNeighborsRegressor)
        and isinstance(estimator.n_neighbors, Integral)
        and 1 <= int(estimator.n_neighbors) <= folds.m - folds.sizes.max()
    )


def held_out(k: int, X: Array, y: Array, classes: int, folds: Folds) -> Array:
    """The prediction for each of `folds.rows`. y holds class numbers, or values if `classes` is 0."""
    if len(folds.sizes) == folds.m:
        return _predict(k, X, y, classes, None)[folds.rows]
    splits = map(folds.split, range(len(folds.sizes)))
    return np.concatenate([_predict(k, X[a], y[a], classes, X[b]) for a, b in splits])


def _predict(k: int, X: Array, y: Array, classes: int, queries: Array | None) -> Array:
    """Predict the queries or, with None, each row of X from the others."""
    search, order = _searcher(X)
    own = queries is None
    queries, todo = (X, order) if queries is None else (queries, np.arange(len(queries)))
    predicted = np.full(len(queries), np.nan)
    # One neighbour more shows whether there is a tie. Many more may show that it is harmless.
    for wanted in (k + 1, k + 32):
        width = min(wanted + own, len(X))
        step = max(2**19 // max(width, classes), 1)
        for start in range(0, len(todo), step):
            rows = todo[start : start + step]
            points = queries.take(rows, axis=0)
            distances, found = (a.reshape(len(rows), width) for a in search(points, width))
            if own:
                # Among duplicates the row itself need not come first: put the first in its place.
                found = np.where(found == rows[:, None], found[:, :1], found)[:, 1:]
                distances = distances[:, 1:]
            predicted[rows] = _decide(k, points, distances**2, y[found], classes, width == len(X))
        todo = np.flatnonzero(np.isnan(predicted))
    return predicted


def _decide(k: int, points: Array, squares: Array, y: Array, classes: int, whole: bool) -> Array:
    """Predict from neighbours in order of squared distance. `whole`: there is no other point."""
    if classes:
        votes = tally(y[:, :k], np.arange(len(y))[:, None], len(y), classes)
        predicted = votes.argmax(axis=1).astype(float)
    else:
        predicted = y[:, :k].mean(axis=1)
    if squares.shape[1] == k:
        return predicted
    # A brute-force search expands ‖a − b‖², so its rounding error grows with ‖a‖².
    last = squares[:, k - 1]
    blur = 4e-15 * (points.shape[1] + 2) * (np.einsum("ij,ij->i", points, points) + last) + 1e-300
    rows = np.flatnonzero(squares[:, k] - last <= blur)
    if len(rows):
        gaps, y = (squares[rows] - last[rows, None]) / blur[rows, None], y[rows]
        alike = ((np.abs(gaps) > 1) | (y == y[:, k - 1 : k])).all(axis=1)
        harmless = alike & (whole | (gaps[:, -1] > 1))
        if classes:
            harmless |= 2 * ((gaps < -1) & (y == predicted[rows, None])).sum(axis=1) > k
        predicted[rows[~harmless]] = np.nan
    return predicted


def _searcher(X: Array) -> tuple[Search, Array]:
    """A search among the rows of X, and the order in which it finds their neighbours fastest."""
    if X.shape[1] > 8 and len(X) > 300:
        return NearestNeighbors(algorithm="brute").fit(X).kneighbors, np.arange(len(X))
    tree = KDTree(X, leafsize=16, balanced_tree=False, compact_nodes=False)
    return tree.query, tree.indices


def steps_on_a_line(k: int, x: Array, y: Array) -> tuple[Array, Array]:
    """Where the k neighbours change along a line, and how many have label 1 in each stretch.

    x is sorted and y is 0 or 1; both have the shape (sets, m).
    """
    ones = np.zeros((len(y), y.shape[1] + 1), np.intp)
    y.cumsum(axis=1, out=ones[:, 1:])
    return (x[:, :-k] + x[:, k:]) / 2, ones[:, k:] - ones[:, :-k]


def ones_on_a_line(k: int, x: Array, y: Array, queries: Array) -> Array:
    """How many of each query's k neighbours have label 1, for points in [0, 1]."""
    changes, ones = steps_on_a_line(k, x, y)
    # Lay the sets end to end, two units apart, to search them all at once.
    shifts = 2.0 * np.arange(len(x))[:, None]
    edges = np.append(np.hstack([shifts - 0.5, changes + shifts]), np.inf)
    queries = queries + shifts
    stretch = edges.searchsorted(queries) - 1
    clear = np.minimum(queries - edges[stretch], edges[stretch + 1] - queries) > 1e-10
    return np.where(clear, ones.ravel()[stretch], np.nan)
