"""Look for rows that belong together: copies, tight clusters, or a value shared in a column."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from coursekit._engine.inputs import Array
from coursekit.project.copies import copy_sets, tight_clusters
from coursekit.project.evidence import (
    MOST_ROWS,
    Leak,
    is_recognisable,
    leak,
    ranks,
    resemblance,
)
from coursekit.project.features import (
    codes,
    has_even_counts,
    is_counter,
    is_date,
    is_number,
    is_whole,
)
from coursekit.project.search import MOST_TRIED, Doubt, Search

FEWEST_GROUPS = 5  # fewer values are kinds of cases, such as species, and the paragraph names them


def _in_groups(
    search: Search,
    groups: Array,
    X: Array,
    *,
    mates: bool = False,
    large_only: bool = False,
    errors: float = 3,
) -> Leak | None:
    rows = _whole_groups(groups)
    found = leak(
        search.study.y[rows],
        seen=X[rows],
        unseen=X[rows],
        units=search.units[rows],
        groups=groups[rows],
        mates=groups[rows] if mates else None,
        large_only=large_only,
        errors=errors,
    )
    if found:
        search.units = groups
    return found


def in_copies(search: Search) -> Iterator[Doubt]:
    given = search.study.columns
    sets = copy_sets(given.loc[:, given.columns.isin(search.study.X.columns)])
    if found := _in_groups(search, sets, search.X, mates=True):
        # If a column names the sets, they are people or places, and can be declared.
        names = [name for name in given if _names_sets(given[name], sets)]
        yield Doubt("group", names[0], found) if names else Doubt("copies", None, found)


def in_clusters(search: Search) -> Iterator[Doubt]:
    if found := _in_groups(search, tight_clusters(search.study.X), search.X, large_only=True):
        yield Doubt("clusters", None, found)


def in_columns(search: Search) -> Iterator[Doubt]:
    suspects = []
    for name, column in search.study.columns.items():
        if name == search.study.group or is_date(column) or column.nunique() < FEWEST_GROUPS:
            continue
        groups = _shared_values(column)
        if alike := resemblance(search.features_but(name), search.Y, groups):
            is_quantity = is_number(column) and not is_whole(column)
            suspects.append((is_quantity, -round(alike, 2), -column.nunique(), name))
    for *_, name in sorted(suspects)[:MOST_TRIED]:
        column = search.study.columns[name]
        groups, X = _shared_values(column), search.features_but(name)
        # Targets this alike are no accident, and on a small table the forest cannot be as sure.
        most_have_mates = np.median(np.bincount(groups)[groups]) > 1
        errors = 1 if most_have_mates and resemblance(X[:, :0], search.Y, groups) > 0.4 else 3
        if _is_a_numbering(search, name):
            found = _in_groups(search, groups, X, mates=True, errors=errors)
        elif _may_name_cases(search, name):
            X = np.column_stack([X, ranks(column)])
            found = _in_groups(search, groups, X, mates=True, errors=errors)
        elif _has_enough_values(search, name) and is_recognisable(X, groups):
            # A category may matter, and so may a quantity. That is a leak only if the other
            # columns tell its values apart, as a voice tells its speaker.
            found = _in_groups(search, groups, X, large_only=True)
        else:
            continue
        if found:
            search.explained.append(name)
            yield Doubt("group", name, found)


def _is_a_numbering(search: Search, name: str) -> bool:
    column = search.whole[name]
    return is_counter(column) and is_whole(column) and column.nunique() ** 2 >= len(column)


def _has_enough_values(search: Search, name: str) -> bool:
    """Five numbers of cylinders are kinds of cars. Five names on 80 rows each are a plan."""
    counts = search.whole[name].value_counts()
    fewest = 10 if is_number(search.whole[name]) else 8
    return len(counts) >= fewest or counts.max() == counts.min()


def _may_name_cases(search: Search, name: str) -> bool:
    """Whether the next row may well bring a new value, of which its neighbours say nothing."""
    column, values = search.whole[name], search.whole[name].nunique()
    is_unused = name not in search.study.X and values >= 10
    if not (is_unused or values >= 30 or values**2 >= len(column) or has_even_counts(column)):
        return False
    if not is_number(column):
        return True
    means = pd.DataFrame(search.Y).groupby(search.study.columns[name].to_numpy()).mean().to_numpy()
    return bool(np.mean(np.diff(means, axis=0) ** 2) > np.mean(means.var(axis=0)))


def _shared_values(column: pd.Series) -> Array:
    """Groups of rows with one value. A gap makes no group, nor does a default such as 0."""
    values = codes(column)
    counts = np.bincount(values)
    is_default = counts[values] > max(10 * np.median(counts), len(column) / 10)
    is_gap = column.isna() | column.isin([np.inf, -np.inf])
    return np.where(is_gap | is_default, len(column) + np.arange(len(column)), values)


def _names_sets(column: pd.Series, sets: Array) -> bool:
    """Whether a column of codes has one value in each set of three rows or so, and no more."""
    values, sizes = codes(column), np.bincount(sets)
    if (is_number(column) and not is_whole(column)) or np.median(sizes[sizes > 1]) < 3:
        return False
    pairs = len(np.unique(sets * len(sets) + values))
    return pairs == np.count_nonzero(sizes) and values.max() + 1 >= 0.9 * pairs


def _whole_groups(groups: Array) -> Array:
    """At most MOST_ROWS rows, taken group by group: rows drawn one by one would have no mates."""
    rng, sizes = np.random.default_rng(0), np.bincount(groups)
    if len(groups) <= MOST_ROWS:
        return np.arange(len(groups))
    rows = rng.permutation(len(groups))
    rows = rows[pd.Series(rows).groupby(groups[rows]).cumcount() < MOST_ROWS // FEWEST_GROUPS // 4]
    turn = rng.random(len(sizes))
    turn[sizes == 1] += 1  # lone rows come last
    return rows[np.argsort(turn[groups[rows]], kind="stable")[:MOST_ROWS]]
