"""Tell what a column is from its values, never from its name, and turn it into features.

Nothing here is fitted: gaps and scales are left to the pipeline.
"""

import re

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from coursekit._engine.inputs import Array

DATE_PARTS = ("month", "day_of_week", "hour")


def is_number(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def is_whole(column: pd.Series) -> bool:
    return is_number(column) and bool((column.dropna() % 1 == 0).all())


def is_sorted(column: pd.Series) -> bool:
    known = column.dropna()
    return known.is_monotonic_increasing or known.is_monotonic_decreasing


def codes(column: pd.Series) -> Array:
    """Each value as a number from 0. A gap is a value like another."""
    return pd.factorize(column, use_na_sentinel=False)[0]


def has_relatives(sets: Array) -> Array:
    """For each row, whether another one is in the same set."""
    return pd.Series(sets).duplicated(keep=False).to_numpy()


def is_in_runs(values: Array) -> bool:
    """Whether equal values stand together, as in a file sorted by them."""
    return np.count_nonzero(values[1:] != values[:-1]) + 1 == len(np.unique(values))


def has_even_counts(column: pd.Series) -> bool:
    """Whether ten values or more have about as many rows each, which chance does not do."""
    counts = column.value_counts().loc[lambda counts: counts > 0]
    usual = counts.median()
    return len(counts) >= 10 and (counts - usual).abs().mean() <= 0.3 * np.sqrt(usual)


def as_dates(column: pd.Series) -> pd.Series:
    """Dates, if the column holds periods or text such as 2024-01-31. Otherwise the column."""
    if is_numeric_dtype(column) or is_datetime64_any_dtype(column) or column.isna().all():
        return column
    if not re.match(r"\d{4}-\d\d", str(column.dropna().iloc[0])):
        return column
    dates = pd.to_datetime(labels(column), format="ISO8601", errors="coerce", utc=True)
    return dates if dates.count() == column.count() else column


def is_date(column: pd.Series) -> bool:
    """Dates, also when written as 20240131 or as the seconds since 1970."""
    if is_datetime64_any_dtype(column):
        return True
    if not is_whole(column) or column.isna().all():
        return False
    known = column.dropna()
    month, day = known // 100 % 100, known % 100
    packed = known.between(1900_00_00, 2100_00_00) & month.between(1, 12) & day.between(1, 31)
    return bool(packed.all() or known.between(1e9, 2e9).all())


def is_counter(column: pd.Series) -> bool:
    """Numbers that go up by equal steps, with as many rows at each: a clock, or a numbering."""
    if not (is_number(column) and has_even_counts(column)):
        return False
    steps = np.diff(np.unique(column.dropna().to_numpy(float)))
    return bool(np.isclose(steps, np.median(steps), rtol=0.05, atol=0).mean() >= 0.8)


def is_identifier(column: pd.Series, classes_are_sorted: bool) -> bool:
    """Free text, a name or a row number. A model could learn the order of the file from it."""
    values = column.dropna()
    if is_datetime64_any_dtype(column) or len(values) <= 10:
        return False
    if not is_number(column):
        return values.nunique() > max(10, len(values) / 2)
    if not (is_whole(column) and values.is_unique):
        return False
    if is_sorted(values) and (classes_are_sorted or is_counter(values)):
        return True
    # Measurements this close together would coincide this many times; serial numbers never do.
    span = values.max() - values.min() + 1
    coincidences = len(values) ** 2 / (2 * span)
    return coincidences > 30 or (values.min() in (0, 1) and span < 1.2 * len(values))


def labels(column: pd.Series) -> pd.Series:
    """Text. A whole number is "1", whether or not a gap has made its column a float."""
    if is_whole(column):
        return column.astype(object).map("{:.0f}".format, na_action="ignore").astype(object)
    return column.astype(object).map(str, na_action="ignore").astype(object)


def feature_names(name: str) -> list[str]:
    """The features that may have been made from a column."""
    return [name, *(f"{name}.{part}" for part in DATE_PARTS)]


def features(table: pd.DataFrame) -> pd.DataFrame:
    """Floats and text. A date becomes a count of days, a month, a day of the week and an hour."""
    made = {}
    for name, column in table.items():
        if is_datetime64_any_dtype(column):
            when = column.dt.tz_localize(None)
            made[f"{name}"] = (when - pd.Timestamp(0)) / pd.Timedelta(days=1)
            for part in DATE_PARTS:
                made[f"{name}.{part}"] = getattr(when.dt, part).astype(float)
        elif is_number(column):
            made[f"{name}"] = column.astype(float).replace([np.inf, -np.inf], np.nan)
        else:
            made[f"{name}"] = labels(column)
    return pd.DataFrame(made)
