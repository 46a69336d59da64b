"""Which rows each fold tests and trains on, in memory proportional to the rows tested."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from coursekit._engine.inputs import Array, count
from coursekit.common.language import text

MOST_FITS = 1_000_000


@dataclass(frozen=True, eq=False)
class Folds:
    """Folds over m examples: `rows` lists the tested rows fold after fold, `sizes` how many each.

    A fold trains on all the other rows, in order, unless `trains` says otherwise.
    """

    m: int
    rows: Array
    sizes: Array
    trains: dict[int, Array] = field(default_factory=dict)
    groups: Array | None = None  # for an estimator that splits its training rows again

    @cached_property
    def starts(self) -> Array:
        return self.sizes.cumsum() - self.sizes

    @cached_property
    def numbers(self) -> Array:
        """The fold of each entry of `rows`."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    @cached_property
    def in_order(self) -> bool:
        return len(self.rows) == self.m and bool((self.rows[1:] > self.rows[:-1]).all())

    @property
    def fewest(self) -> int:
        """How many rows are left when the largest fold is held out."""
        return self.m - int(self.sizes.max())

    def span(self, fold: int) -> slice:
        return slice(self.starts[fold], self.starts[fold] + self.sizes[fold])

    def split(self, fold: int) -> tuple[Array, Array]:
        """The training rows and the test rows of one fold."""
        test = self.rows[self.span(fold)]
        if fold in self.trains:
            return self.trains[fold], test
        return _others(self.m, test), test

    def means(self, losses: Array) -> Array:
        """The mean in each fold of losses that are in the order of `rows`."""
        if len(self.sizes) == len(self.rows):
            return losses.copy()
        return np.add.reduceat(losses, self.starts, axis=-1) / self.sizes

    def by_row(self, losses: Array) -> Array:
        """The mean for each row of losses that are in the order of `rows`. NaN if it has none."""
        if self.in_order:
            return losses
        times = np.bincount(self.rows, minlength=self.m)
        totals = np.bincount(self.rows, losses, self.m)
        return totals / (times if times.all() else np.where(times > 0, times, np.nan))

    def partitions(self) -> list["Folds"]:
        """The rounds of a K-fold, repeated or not, each testing every row once. Else nothing."""
        if self.trains or len(self.rows) % self.m:
            return []
        if self.in_order or (len(self.rows) == self.m and np.bincount(self.rows).max() == 1):
            return [self]
        rounds = self.rows.reshape(-1, self.m)
        cuts = np.flatnonzero(self.starts % self.m == 0)
        if len(cuts) != len(rounds) or any(np.bincount(rows).max() > 1 for rows in rounds):
            return []
        sizes = np.split(self.sizes, cuts[1:])
        return [Folds(self.m, *one) for one in zip(rounds, sizes, strict=True)]


class _Shuffler(threading.local):
    """Reseeds one generator for each thread: making one takes a third of a small K-fold's time."""

    def __init__(self) -> None:
        self.state = np.random.RandomState(0)

    def permutation(self, m: int, seed: int) -> Array:
        self.state.seed(seed)
        return self.state.permutation(m)


_shuffler = _Shuffler()


def k_folds(m: int, k: int, seed: int | None = None) -> Folds:
    """The folds of scikit-learn's `KFold(k)`, or of `KFold(k, shuffle=True, random_state=seed)`."""
    sizes = np.full(k, m // k)
    sizes[: m % k] += 1
    rows = np.arange(m)
    if seed is not None:
        fold_of = np.empty(m, np.min_scalar_type(k))
        fold_of[_shuffler.permutation(m, seed)] = np.arange(k, dtype=fold_of.dtype).repeat(sizes)
        rows = fold_of.argsort(kind="stable")
    return Folds(m, rows, sizes)


def leave_one_out(m: int) -> Folds:
    if m < 2:
        raise ValueError(text("errors.one_example"))
    return k_folds(m, m)


def from_splits(m: int, splits: Iterable[tuple[Any, Any]]) -> Folds:
    """Folds from `(train, test)` pairs of row numbers or masks, read once."""
    tests, trains = [], {}
    for fold, (train, test) in enumerate(_checked(m, splits)):
        if not np.array_equal(train, _others(m, test)):
            shared = np.intersect1d(train, test)
            if len(shared):
                raise ValueError(text("errors.folds_overlap", fold=fold, row=int(shared[0])))
            trains[fold] = train
        tests.append(test)
    if not tests:
        raise ValueError(text("errors.no_folds"))
    return Folds(m, np.concatenate(tests), np.array([len(test) for test in tests]), trains)


def require_few_fits(fits: int) -> None:
    if fits > MOST_FITS:
        raise ValueError(text("errors.too_many_fits", fits=fits, most=MOST_FITS))


def _checked(m: int, splits: Iterable[tuple[Any, Any]]) -> Iterator[tuple[Array, Array]]:
    everything = np.arange(m)
    for fold, pair in enumerate(splits):
        count("cv", fold + 1, most=MOST_FITS)
        try:
            train, test = (everything[np.asarray(rows)] for rows in pair)
        except (IndexError, TypeError, ValueError) as error:
            raise ValueError(text("errors.bad_fold", fold=fold, last=m - 1)) from error
        if not (train.ndim == test.ndim == 1 and len(train) and len(test)):
            raise ValueError(text("errors.bad_fold", fold=fold, last=m - 1))
        yield train, test


def _others(m: int, rows: Array) -> Array:
    kept = np.ones(m, bool)
    kept[rows] = False
    return kept.nonzero()[0]
