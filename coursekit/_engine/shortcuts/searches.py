"""Ways to find the nearest rows of X.

A search takes points and a number of neighbours. It returns their squared distances in increasing
order, their row numbers, and for each point how far off those distances may be.
"""

from collections.abc import Callable
from functools import partial
from math import ceil, isqrt
from typing import Any

import numpy as np
from scipy.spatial import KDTree
from sklearn.neighbors import NearestNeighbors

from coursekit._engine.inputs import Array

Search = Callable[[Array, int], tuple[Array, Array, Any]]


def searches(X: Array, queries: Array) -> tuple[Search, Search, Array]:
    """A quick search, a precise one, and the order in which to look up the rows of X itself."""
    m, d = X.shape
    # A tree's time doubles with each dimension; brute force's grows with the number of rows.
    if d <= 4 or not 150 <= m <= 200 * 2**d:
        tree = KDTree(X, leafsize=16, balanced_tree=False, compact_nodes=False)
        search = partial(_precise, tree.query)
        return search, search, tree.indices

    def brute_force(points: Array, width: int) -> tuple[Array, Array]:
        return NearestNeighbors(algorithm="brute").fit(X).kneighbors(points, width)

    return _single_precision(X, queries), partial(_precise, brute_force), np.arange(m)


def _precise(query: Callable, points: Array, width: int) -> tuple[Array, Array, float]:
    distances, found = query(points, width)
    return distances.reshape(-1, width) ** 2, found.reshape(-1, width), 0.0


def _single_precision(X: Array, queries: Array) -> Search:
    """Brute force by ‖a − b‖² = ‖a‖² − 2 a·b + ‖b‖², twice as fast in single precision."""
    (m, d), centre = X.shape, X.mean(axis=0)
    scale = max(np.abs(X - centre).max(), np.abs(queries - centre).max(), 1e-100)
    # The rows are split into groups of `depth`. Made-up rows, very far away, fill the last ones.
    depth = isqrt(m) // 4
    groups = ceil(m / depth)
    B = np.zeros((d + 1, groups * depth), np.float32)
    B[:d, :m] = ((X - centre) / scale).T
    B[d] = (B**2).sum(axis=0)
    B[d, m:] = 1e30

    def nearest(A: Array, width: int) -> tuple[Array, Array]:
        squares, point = A @ B, np.arange(len(A))[:, None]
        # The nearest rows lie in the groups whose best rows are the nearest.
        best = _smallest(squares.reshape(len(A), depth, groups).min(axis=1), min(width, groups))
        found = (best[:, :, None] + groups * np.arange(depth)).reshape(len(A), -1)
        found = found[point, _smallest(squares.take(found + point * B.shape[1]), width)]
        found = found[point, squares[point, found].argsort(axis=1)]
        return squares[point, found], found

    def search(points: Array, width: int) -> tuple[Array, Array, Array]:
        a = (points - centre) / scale
        A = np.column_stack([-2 * a, np.ones(len(a))]).astype(np.float32)
        step = max(2**20 // m, 32)
        parts = [nearest(A[start : start + step], width) for start in range(0, len(A), step)]
        squares, found = map(np.concatenate, zip(*parts, strict=True))
        norms = np.vecdot(a, a)
        squares = squares + norms[:, None]
        error = 1e-6 * (d + 3) * (norms + squares[:, -1]) + 1e-30
        return squares * scale**2, found, error * scale**2

    return search


def _smallest(values: Array, count: int) -> Array:
    return values.argpartition(count - 1, axis=1)[:, :count]
