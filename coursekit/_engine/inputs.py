"""Checks on what the user passes in. Each error quotes the bad value and says what to do."""

from collections.abc import Collection
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coursekit.common.language import text

Array = NDArray[Any]
Seed = int | np.random.Generator

# Past this, a float no longer holds every whole number.
LARGEST_COUNT = 2**53


def require(valid: Any, key: str, values: Any, **fields: Any) -> None:
    """Raise the catalogue's error `key` about the first of `values` that is not `valid`."""
    if not np.asarray(valid).all():
        invalid = np.broadcast_to(values, np.shape(valid))[np.logical_not(valid)]
        first = invalid.item(0)  # as a Python value, which prints plainly
        raise ValueError(text(f"errors.{key}", value=first, **fields))


def numbers(name: str, value: ArrayLike) -> Array:
    """One finite number or an array of them."""
    array = np.asarray(value)
    if array.dtype.kind not in "iuf":
        raise TypeError(text("errors.not_a_number", name=name, value=value))
    require(np.isfinite(array), "not_finite", array, name=name)
    return array.astype(float) if array.dtype.kind == "f" else array


def positive(name: str, value: ArrayLike) -> Array:
    array = numbers(name, value)
    require(array > 0, "not_positive", array, name=name)
    return array.astype(float)


def counts(name: str, value: ArrayLike, least: int = 1) -> Array:
    """One whole number or an array of them. A whole float such as 1e4 will do."""
    array = numbers(name, value)
    require((array >= least) & (array % 1 == 0), "not_a_count", array, name=name, least=least)
    require(array <= LARGEST_COUNT, "too_large", array, name=name, most=LARGEST_COUNT)
    return array.astype(np.int64)


def count(name: str, value: Any, least: int = 1, most: int = LARGEST_COUNT) -> int:
    if type(value) is not int or value < least:
        value = int(counts(name, _single(name, value), least))
    if value > most:
        raise ValueError(text("errors.too_large", name=name, value=value, most=most))
    return int(value)


def non_negative(name: str, value: Any) -> float:
    array = numbers(name, _single(name, value))
    require(array >= 0, "negative", array, name=name)
    return float(array)


def require_share(name: str, value: float) -> None:
    if non_negative(name, value) > 1:
        raise ValueError(text("errors.not_a_share", name=name, value=value))


def _single(name: str, value: Any) -> Any:
    if np.ndim(value):
        raise TypeError(text("errors.not_single", name=name, value=value))
    return value


def one_of(name: str, value: Any, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(f'"{choice}"' for choice in choices)
        raise ValueError(text("errors.unknown_choice", name=name, value=value, choices=listed))


def fold_count(k: Any, m: int) -> int:
    k = count("k", k, least=2)
    if k > m:
        raise ValueError(text("errors.too_many_folds", k=k, m=m))
    return k


def generator(seed: Seed) -> np.random.Generator:
    if isinstance(seed, np.random.Generator):
        return seed
    return np.random.default_rng(count("seed", seed, least=0, most=2**128))


def examples(X: Any, y: Any) -> tuple[Any, Array]:
    """The features, as a table that an estimator takes, and one known target for each row."""
    require_same_order(X=X, y=y)
    X, y = features(X), column(y)
    if y.ndim not in (1, 2) or not X.shape:
        raise ValueError(text("errors.bad_shapes", X=X.shape, y=y.shape))
    if X.shape[0] != len(y):
        raise ValueError(text("errors.lengths_differ", name="y", rows=X.shape[0], length=len(y)))
    if not y.size:
        raise ValueError(text("errors.no_examples"))
    require_known(y, "missing_target")
    return X, y


def index_of(values: Any) -> Any:
    """The index of a Series or a DataFrame. Anything else has None."""
    return values.index if hasattr(values, "iloc") else None


def require_same_order(**pair: Any) -> None:
    """Refuse two pandas objects that hold the same row labels in different orders."""
    first, second = map(index_of, pair.values())
    if first is None or second is None or first.equals(second):
        return
    if len(first) == len(second) and first.isin(second).all() and second.isin(first).all():
        names = list(pair)
        raise ValueError(text("errors.misaligned", first=names[0], second=names[1]))


def features(X: Any) -> Any:
    """Data frames and sparse matrices stay as they are. A flat list of numbers is one feature."""
    if hasattr(X, "columns"):
        return X
    if hasattr(X, "tocsr"):
        return X.tocsr()
    array = _array(X)
    return array[:, None] if array.ndim == 1 and array.dtype.kind in "biuf" else array


def column(values: Any) -> Array:
    """Targets or predictions. A table of one column becomes flat, so that it cannot broadcast."""
    array = _array(values)
    if array.dtype == object and all(isinstance(v, Number | np.bool_) for v in array.flat):
        array = np.array(array.tolist())
        array = array.astype(float) if array.dtype == object else array
    return array[:, 0] if array.ndim == 2 and array.shape[1] == 1 else array


def _array(values: Any) -> Array:
    if np.ma.is_masked(values):
        return np.where(values.mask, np.nan, values.data.astype(object))
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(text("errors.ragged")) from error
    # NumPy would turn the numbers and gaps of a list that also holds text into text.
    if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        return np.asarray(values, dtype=object)
    return array


def require_known(values: Any, key: str) -> None:
    """Raise the error `key` if an array, a data frame or a sparse matrix has a gap or infinity."""
    if hasattr(values, "tocoo"):
        entries = values.tocoo()
        array, rows = entries.data, entries.row
    else:
        array, rows = np.asarray(values), None
    if array.dtype.kind == "f":
        known = np.isfinite(array)
    elif array.dtype.kind in "OmM":
        from pandas import notna

        known = notna(array)
    else:
        return
    if not known.all():
        where = tuple(np.argwhere(~known)[0])
        row = where[0] if rows is None else rows[where]
        raise ValueError(text(f"errors.{key}", value=str(array[where]), row=int(row)))
