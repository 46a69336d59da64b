"""Look for an order in which neighbouring rows are related: of a date, the file or a number."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

import numpy as np
import pandas as pd

from coursekit._engine.inputs import Array
from coursekit.project.clocks import is_steady, rule_turns, wanders
from coursekit.project.evidence import MOST_ROWS, Leak, leak, resemblance
from coursekit.project.features import (
    codes,
    features,
    is_counter,
    is_date,
    is_in_runs,
    is_sorted,
)
from coursekit.project.search import MOST_TRIED, Doubt, Search

BLOCKS, SHORT_BLOCKS, MATES = 6, 40, 8
FEWEST_ROWS = 2 * BLOCKS
MANY_VALUES = 30  # a column with fewer is neither a clock nor a sensor
MOST_WATCHED, WATCHED_ROWS = 30, 1000  # columns and rows in which to look for a wandering sensor


@dataclass(frozen=True)
class Order:
    """The training rows in some order. Neighbours are compared within a stratum only."""

    rows: Array
    strata: Array  # for each of `rows`, its part of a file that is sorted by class or category
    clocks: list[str]  # the features that are sorted because they tell the time

    @property
    def ranks(self) -> Array:
        """Each row's number in its stratum, from 0."""
        return pd.Series(self.rows).groupby(self.strata).cumcount().to_numpy()

    @property
    def positions(self) -> Array:
        """Each row's position in its stratum, from 0 to 1."""
        return self.ranks / np.bincount(self.strata)[self.strata]

    @property
    def runs(self) -> Array:
        """A number shared by each run of MATES neighbours."""
        return self.strata * len(self.rows) + self.ranks // MATES

    @property
    def blocks(self) -> Array:
        """A number shared by each of a stratum's BLOCKS blocks."""
        return self.strata * len(self.rows) + (self.positions * BLOCKS).astype(int)


def along_dates(search: Search) -> Doubt | None:
    columns = search.study.columns
    for name in [name for name in columns if is_date(columns[name])][:MOST_TRIED]:
        if found := _leak_in_time(search, _rows_by(search, name)):
            return Doubt("time", name, found)
    return None


def along_other_orders(search: Search) -> Doubt | None:
    whole = search.whole
    counters = [name for name in whole if is_counter(whole[name])]
    if found := _leak_beyond_sorting(search, np.arange(len(search.X))):
        clocks = [name for name in counters if whole[name].is_monotonic_increasing]
        return Doubt("time", clocks[0], found) if clocks else Doubt("order", None, found)
    # A log may have been shuffled, or sorted by something else.
    ticking = [name for name in counters if whole[name].nunique() > len(whole) / 2]
    for name in [name for name in ticking if not is_sorted(whole[name])][:MOST_TRIED]:
        if found := _leak_beyond_sorting(search, _rows_by(search, name)):
            return Doubt("time", name, found)
    for name in islice(_uneven_clocks(search), MOST_TRIED):
        if found := _leak_in_time(search, _rows_by(search, name)):
            return Doubt("time", name, found)
    return None


def _uneven_clocks(search: Search) -> Iterator[str]:
    """The numeric columns that behave as time does, and as a mere quantity seldom does."""
    study = search.study
    numbers = features(study.columns.select_dtypes("number"))
    values = numbers.nunique()
    varied = [name for name in values.index if values[name] > MANY_VALUES]
    steady = [name for name in varied if is_steady(numbers[name])]
    stamps = [name for name in steady if name in study.X and values[name] > len(study) / 2]
    sensors = study.X[[name for name in varied if name in study.X][:MOST_WATCHED]]
    if study.task == "regression":
        sensors = sensors.assign(**{study.target: study.y})
    for name in varied:
        if is_counter(search.whole[name]) and is_sorted(numbers[name]):
            continue  # it numbers the rows, and the file's order has been tried
        rows = _rows_by(search, name)
        last = rows[-WATCHED_ROWS:]
        readings = sensors.iloc[last].drop(columns=name, errors="ignore").to_numpy(float)
        # A rule that turns along one feature among its like is an ordinary interaction.
        stands_out = is_sorted(study.columns[name]) or name not in study.X or stamps == [name]
        if wanders(readings, numbers[name].to_numpy()[last]) or (
            stands_out
            and name in steady
            and rule_turns(search.features_but(name)[rows], search.Y[rows])
        ):
            yield name


def _rows_by(search: Search, name: str) -> Array:
    """The rows in the order of a column. Ties are shuffled, as the file may be sorted too."""
    when = features(search.study.columns[[name]])[name].to_numpy()
    rows = np.random.default_rng(0).permutation(np.flatnonzero(~np.isnan(when)))
    return rows[np.argsort(when[rows], kind="stable")]


def _leak_in_time(search: Search, rows: Array) -> Leak | None:
    """What a model gains from seeing a row's neighbours, when `rows` are in the order of time."""
    if len(rows) < FEWEST_ROWS:
        return None
    strata = np.zeros(len(rows), int)
    order = Order(rows, strata, clocks=_sorted_features(search, rows, strata))
    return _leak_along_positions(search, order) if _neighbours_are_alike(search, order) else None


def _leak_beyond_sorting(search: Search, rows: Array) -> Leak | None:
    """The same, for an order that may come from sorting independent rows by their own values."""
    X, y = search.study.X.iloc[rows], search.study.y[rows]
    if len(rows) < FEWEST_ROWS:
        return None
    is_sorted_by_target = y.dtype.kind == "f" and is_sorted(pd.Series(y))
    if is_sorted_by_target:
        return None
    strata = _strata(search, rows)
    in_order = _sorted_features(search, rows, strata)
    clocks = [name for name in in_order if is_counter(search.whole.get(name, X[name]))]
    order = Order(rows, strata, clocks)
    if not _neighbours_are_alike(search, order):
        return None
    if quantities := [name for name in in_order if name not in clocks]:
        return _leak_along_a_quantity(search, order, quantities[0])
    return _leak_along_positions(search, order)


def _sorted_features(search: Search, rows: Array, strata: Array) -> list[str]:
    numbers = search.study.X.iloc[rows].select_dtypes("number")
    return [name for name in numbers if _is_sorted_in(numbers[name], strata)]


def _neighbours_are_alike(search: Search, order: Order) -> bool:
    """A quick test, which spares the forests on most independent tables."""
    # Neighbouring dates share their month, which shows nothing.
    date_parts = [name for name in search.study.X if name.rpartition(".")[0] in order.clocks]
    X = search.features_but(*order.clocks, *date_parts)[order.rows]
    Y = search.Y[order.rows]
    return any(resemblance(X, Y, groups, order.strata) for groups in (order.runs, order.blocks))


def _leak_along_a_quantity(search: Search, order: Order, name: str) -> Leak | None:
    """Hold out short blocks only: a model cannot predict a wide range that it has never seen."""
    return _leak_in_blocks(
        search,
        order,
        along=search.study.X[name].iloc[order.rows].fillna(0).to_numpy(),
        seen=search.features_but()[order.rows],
        block_counts=[SHORT_BLOCKS],
        mates=None,
        errors=3,
    )


def _leak_along_positions(search: Search, order: Order) -> Leak | None:
    """Give one model each row's position, and hold out whole blocks from the other."""
    y = pd.Series(search.study.y[order.rows])
    # In a file sorted by class, a row's neighbours would give its class away.
    is_sorted_by_class = order.strata.any() and y.groupby(order.strata).nunique().median() == 1
    if len(np.unique(search.units)) < len(search.units):  # the rows come in groups
        block_counts, errors = [BLOCKS], 3
    else:
        # Halves catch a drift so slow that each block looks like the next. A smaller gain will
        # do, since on single rows `_neighbours_are_alike` has already ruled chance out.
        block_counts, errors = [BLOCKS, 2], 2
    return _leak_in_blocks(
        search,
        order,
        along=order.positions,
        seen=np.column_stack([search.features_but()[order.rows], order.positions]),
        block_counts=block_counts,
        mates=None if is_sorted_by_class else order.runs,
        errors=errors,
    )


def _leak_in_blocks(
    search: Search,
    order: Order,
    *,
    along: Array,
    seen: Array,
    block_counts: list[int],
    mates: Array | None,
    errors: float,
) -> Leak | None:
    """The first `leak` found by cutting the rows, `along` these values, into so many blocks."""
    y, units = search.study.y[order.rows], search.units[order.rows]
    unseen = search.features_but(*order.clocks)[order.rows]
    for count, sample in product(block_counts, _two_scales(along)):
        quantiles = pd.Series(along[sample]).rank(method="first", pct=True).to_numpy()
        found = leak(
            y[sample],
            seen=seen[sample],
            unseen=unseen[sample],
            units=units[sample],
            groups=np.ceil(quantiles * count),
            mates=None if mates is None else mates[sample],
            large_only=count != BLOCKS,
            errors=errors,
        )
        if found:
            return found
    return None


def _strata(search: Search, rows: Array) -> Array:
    """The parts of a file that is sorted by class or by category, at one level or several."""
    keys = [codes(pd.Series(search.study.y[rows]))] if search.study.task == "classification" else []
    for name, column in search.study.columns.iloc[rows].items():
        if not (is_date(column) or is_counter(search.whole[name])):
            keys.append(codes(column))
    keys = [key for key in keys if key.max() < len(rows) / 10]
    strata, most = np.zeros(len(rows), int), len(np.unique(search.units)) / 5
    while True:
        finer = (pd.factorize(strata * len(rows) + key)[0] for key in keys)
        found = [
            parts for parts in finer if strata.max() < parts.max() < most and is_in_runs(parts)
        ]
        if not found:
            return strata
        strata = min(found, key=np.max)


def _is_sorted_in(column: pd.Series, strata: Array) -> bool:
    steps = column.groupby(strata).diff().dropna()
    return bool(steps.any() and ((steps >= 0).all() or (steps <= 0).all()))


def _two_scales(position: Array) -> list[Array]:
    """Rows from the whole of a long file, for slow drift; then its end, for short memory."""
    rows = np.argsort(position, kind="stable")
    if len(rows) <= MOST_ROWS:
        return [rows]
    return [rows[np.linspace(0, len(rows) - 1, MOST_ROWS).astype(int)], rows[-MOST_ROWS:]]
