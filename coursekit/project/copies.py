"""Find the rows that are more alike than different cases would be by chance."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import NearestNeighbors

from coursekit._engine.inputs import Array
from coursekit.project.features import codes, is_number

SMALL_SET = 10  # more equal rows than this, and than 2 % of the table, are a common kind of case
NEIGHBOURS, MOST_CENTRES = 30, 1000


def copy_sets(*views: pd.DataFrame) -> Array:
    """One number for each row, shared by the rows that are equal in a view but for one cell."""
    rows = len(views[0])
    sets = _joined(rows, [link for view in views for link in _equal_rows(view)])
    is_common = np.bincount(sets)[sets] > max(SMALL_SET, rows / 50)
    return np.where(is_common, rows + np.arange(rows), sets)


def _equal_rows(table: pd.DataFrame) -> Iterator[Array]:
    """Pairs of rows that agree on every column, or on all but one, if chance cannot explain it."""
    rng, rows = np.random.default_rng(0), len(table)
    # A row's key is a sum of one random number a cell, so leaving a column out is a subtraction.
    keys = [rng.integers(2**62, size=rows)[codes(table[name])] for name in table]
    log_chances = [np.log(_chance_of_each_value(table[name])) for name in table]
    whole_key, whole_chance = np.sum(keys, axis=0), np.sum(log_chances, axis=0)
    for key, log_chance in [(0, 0), *zip(keys, log_chances, strict=True)]:
        _, first, sets, sizes = np.unique(
            whole_key - key, return_index=True, return_inverse=True, return_counts=True
        )
        # How many rows would equal this one, if the columns were drawn independently.
        expected = rows * np.exp(whole_chance - log_chance)
        for rare in (expected < 0.05, expected < 0.5):
            twins = np.flatnonzero(rare & (sizes[sets] > 1))
            by_chance = expected[rare].sum()
            if len(twins) > 1.5 * by_chance + 4 * np.sqrt(by_chance):
                yield np.array([twins, first[sets[twins]]])


def _chance_of_each_value(column: pd.Series) -> Array:
    """How likely another row is to have this value. Many digits make it far less than 1/m."""
    values = codes(column)
    counts = np.bincount(values)[values]
    chance = counts / len(column)
    if is_number(column):
        distinct = np.unique(column[np.isfinite(column.astype(float))].to_numpy(float))
        if len(distinct) > SMALL_SET:
            low, high = np.quantile(distinct, [0.25, 0.75])
            by_digits = np.diff(distinct).min() / (high - low)
            return np.where(counts <= SMALL_SET, np.minimum(chance, by_digits), chance)
    return chance


def tight_clusters(X: pd.DataFrame) -> Array:
    """One number for each row, shared by rows that are close together and far from all others."""
    numbers = X.select_dtypes("number")
    numbers = numbers.loc[:, numbers.nunique() > SMALL_SET]
    if numbers.empty:
        return np.arange(len(X))
    points = ((numbers - numbers.mean()) / numbers.std()).fillna(0).to_numpy()
    rng = np.random.default_rng(0)
    found, by_chance = _before_a_gap(points), _before_a_gap(rng.permuted(points, axis=0))
    clustered, expected = (len(np.unique(links[0])) for links in (found, by_chance))
    return _joined(len(X), [found] if clustered > 1.5 * expected + 10 else [])


def _before_a_gap(points: Array) -> Array:
    """Pairs of a row and its nearest neighbours, when the next one is at least twice as far."""
    centres = np.random.default_rng(0).permutation(len(points))[:MOST_CENTRES]
    search = NearestNeighbors(n_neighbors=min(NEIGHBOURS, len(points))).fit(points)
    distances, neighbours = search.kneighbors(points[centres])
    # Equal values are for `copy_sets`; the first neighbour is the row itself.
    jumps = distances[:, 2:] / np.where(distances[:, 1:-1] > 1e-6, distances[:, 1:-1], np.inf)
    inside = np.where(jumps.max(axis=1, initial=0) > 2, jumps.argmax(axis=1) + 2, 0)
    centre, rank = np.nonzero(np.arange(distances.shape[1]) < inside[:, None])
    return np.array([centres[centre], neighbours[centre, rank]])


def _joined(rows: int, links: list[Array]) -> Array:
    """One number for each row, shared by the rows that these pairs connect."""
    if not links:
        return np.arange(rows)
    one, other = np.hstack(links)
    graph = coo_array((np.ones(len(one)), (one, other)), shape=(rows, rows))
    return connected_components(graph, directed=False)[1]
