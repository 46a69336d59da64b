"""Put together the rows that are equal, or nearly so. A set is a number that its rows share."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import NearestNeighbors

from coursekit._engine.inputs import Array
from coursekit.project.features import codes

NEIGHBOURS, MOST_ROWS = 20, 4000
FEW_VALUES = 10  # a column with no more is a rating or a count, not a measurement


def beyond_chance(find: Callable[[pd.DataFrame], Array], table: pd.DataFrame) -> Array:
    """The sets that `find` makes. Each row stays alone if different cases coincide about as often.

    Shuffling each column on its own gives different cases with the same values.
    """
    rng = np.random.default_rng(0)
    shuffled = pd.DataFrame({name: rng.permutation(table[name].to_numpy()) for name in table})
    sets = find(table)
    found, by_chance = _repeats(sets), _repeats(find(shuffled))
    return sets if found > 1.5 * by_chance + 3 * np.sqrt(by_chance) else np.arange(len(table))


def _repeats(sets: Array) -> int:
    return len(sets) - len(np.unique(sets))


def equal_rows(table: pd.DataFrame) -> Array:
    return codes(pd.Series(_cell_keys(table).sum(axis=0)))


def equal_but_for_one_cell(table: pd.DataFrame) -> Array:
    cells, rows = _cell_keys(table), np.arange(len(table))
    links = []
    for others in cells.sum(axis=0) - cells:
        _, first, sets = np.unique(others, return_index=True, return_inverse=True)
        repeats = rows[first[sets] != rows]
        links.append([repeats, first[sets[repeats]]])
    return _joined(len(table), *np.hstack(links))


def _cell_keys(table: pd.DataFrame) -> Array:
    """A random number for each value of each column. Equal rows have equal sums of them."""
    rng = np.random.default_rng(0)
    return np.array([rng.integers(2**62, size=len(table))[codes(table[name])] for name in table])


def close_rows(table: pd.DataFrame) -> Array:
    """Rows whose measurements are close together, and far from those of all the others."""
    numbers = table.select_dtypes("number")
    numbers = numbers.loc[:, numbers.nunique() > FEW_VALUES]
    if numbers.empty:
        return np.arange(len(table))
    points = ((numbers - numbers.mean()) / numbers.std()).fillna(0).to_numpy()
    # Along the principal axes, distances are the same, and shuffling spares the correlations.
    axes = np.linalg.svd(points, full_matrices=False)[2]
    return beyond_chance(_before_a_gap, pd.DataFrame(points @ axes.T))


def _before_a_gap(table: pd.DataFrame) -> Array:
    """Join each row to its nearest neighbours, when the next one is over twice as far."""
    points = table.to_numpy()
    # In a large table, search one slice: rows drawn at random would leave their copies behind.
    rows = np.argsort(points[:, 0])[:MOST_ROWS]
    search = NearestNeighbors(n_neighbors=min(NEIGHBOURS, len(rows) - 1)).fit(points[rows])
    distances, neighbours = search.kneighbors()
    is_gap = distances[:, 1:] > 2 * distances[:, :-1] + 1e-6
    before_the_gap = np.where(is_gap.any(axis=1), is_gap.argmax(axis=1) + 1, 0)
    row, rank = np.nonzero(np.arange(distances.shape[1]) < before_the_gap[:, None])
    return _joined(len(table), rows[row], rows[neighbours[row, rank]])


def _joined(size: int, rows: Array, partners: Array) -> Array:
    """The sets that result from joining each of these rows to its partner."""
    graph = coo_array((np.ones(len(rows)), (rows, partners)), shape=(size, size))
    return connected_components(graph, directed=False)[1]
