"""Read the column to predict. What its owner states comes before what its values suggest."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype

from coursekit._engine.inputs import numbers, one_of
from coursekit.common.language import number, text
from coursekit.project.features import is_number, is_whole, labels

MOST_CLASSES = 100
MOST_NUMBERED_CLASSES = 10  # more whole numbers than this are taken for a quantity
MOST_LISTED = 12
NO_LABEL = ("", "?")


def listed(items: Iterable[Any]) -> str:
    written = list(map(str, items))
    return ", ".join(written[:MOST_LISTED]) + (", …" if len(written) > MOST_LISTED else "")


def read_target(
    column: pd.Series, task: str | None, has_range: bool, relabel: Mapping[Any, Any] | None
) -> tuple[pd.Series, str, list[str]]:
    """The target, with a gap where it is unknown; the task; and a sentence for each change."""
    if is_datetime64_any_dtype(column):
        raise ValueError(text("project.date_target", name=column.name))
    if task is not None:
        one_of("task", task, ("classification", "regression"))
    if has_range and task == "classification":
        raise ValueError(text("project.range_of_classes"))
    y, changes = column.where(~column.isin([np.inf, -np.inf])), []
    if relabel:
        y = _relabelled(y, relabel)
        pairs = (f"{old} → {'∅' if new is None else new}" for old, new in relabel.items())
        changes.append(text("project.relabelled", pairs=listed(pairs)))
    if task is None:
        task = "regression" if has_range else _likely_task(y)
    known = _quantities(y) if task == "regression" else labels(y).where(~y.isin(NO_LABEL))
    if len(unread := y[known.isna() & y.notna()].unique()):
        changes.append(text("project.unread_targets", values=listed(map(repr, unread))))
    return known, task, changes


def _relabelled(y: pd.Series, relabel: Mapping[Any, Any]) -> pd.Series:
    present = y.dropna().unique().tolist()
    for old in relabel:
        if old not in present:
            raise ValueError(text("project.no_label", value=old, labels=listed(map(repr, present))))
    return y.astype(object).map(lambda label: relabel.get(label, label)).infer_objects()


def _as_numbers(y: pd.Series) -> pd.Series:
    """The numbers in a column of text, and NaN for words and for the ambiguous 1,200.

    One "abs" is enough to keep a column as text, decimal commas and all.
    """
    written = labels(y).astype("string").str.replace(r",(?!\d{3}$)", ".", regex=True)
    return pd.to_numeric(written, errors="coerce").astype(float)


def _likely_task(y: pd.Series) -> str:
    if is_number(y):
        few = y.nunique() <= (MOST_NUMBERED_CLASSES if is_whole(y) else 2)
        return "classification" if few else "regression"
    values = _as_numbers(y)
    words = y[values.isna() & y.notna()]
    if 0 < len(words) < values.count() / 2 and values.nunique() > MOST_NUMBERED_CLASSES:
        raise ValueError(text("project.which_task", name=y.name, value=str(words.iloc[0])))
    return "classification"


def _quantities(y: pd.Series) -> pd.Series:
    if is_number(y):
        return y.astype(float)
    values = _as_numbers(y)
    words = labels(y[values.isna() & y.notna()])
    # "12/20" holds a mark, which must not be lost; "abs" holds none.
    with_digits = [word for word in words if any(map(str.isdigit, word))]
    if with_digits or len(words) > values.count():
        example = with_digits[0] if with_digits else words.iloc[0]
        raise ValueError(text("project.text_target", name=y.name, value=example))
    return values


def describe(y: pd.Series, task: str) -> list[str]:
    """What is to be predicted, with its classes. A target that cannot be learnt is refused."""
    found = {"target": y.name, "classes": y.nunique(), "rows": len(y)}
    if y.nunique() < 2:
        raise ValueError(text("project.constant_target", name=y.name))
    if task == "regression":
        return [text("project.regression", **found)]
    if y.nunique() > min(MOST_CLASSES, len(y) / 2):
        raise ValueError(text("project.many_classes", **found, most=MOST_CLASSES))
    counts = (f"{label} ({number(rows, ',')})" for label, rows in y.value_counts().items())
    return [text("project.classification", **found), text("project.classes", names=listed(counts))]


def alike_classes(y: pd.Series) -> list[list[str]]:
    """The sets of classes that differ only by case or spaces.

    BB, Bb and bb are three genotypes, while Yes and yes are one answer: only the owner knows.
    """
    spellings: dict[str, list[str]] = {}
    for label in y.value_counts().index:
        spellings.setdefault(label.strip().casefold(), []).append(label)
    return [alike for alike in spellings.values() if len(alike) > 1]


def checked_range(target_range: Any, y: pd.Series) -> tuple[float, float] | None:
    if target_range is None:
        return None
    ends = numbers("target_range", target_range)
    if ends.shape != (2,) or ends[0] >= ends[1]:
        raise ValueError(text("project.bad_range", value=target_range))
    outside = y[~y.between(*ends)]
    if len(outside):
        value = float(outside.iloc[0])
        raise ValueError(text("project.outside_range", value=value, ends=target_range))
    return float(ends[0]), float(ends[1])
