"""List the ways in which a table shows that its rows may be related."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from coursekit._engine.inputs import Array
from coursekit.project.copies import beyond_chance, close_rows, equal_but_for_one_cell, equal_rows
from coursekit.project.evidence import MOST_ROWS, Standard, forest_error, outcomes, ranks
from coursekit.project.features import (
    as_dates,
    codes,
    is_date,
    is_number,
    is_sorted,
    is_whole,
)
from coursekit.project.names import names_a_birth, names_a_category, names_a_unit
from coursekit.project.study import Study

FEWEST_VALUES = 6  # fewer are kinds of cases, such as species, and the paragraph names them
SHORT_STRETCH, LONG_STRETCHES = 4, 10  # rows in a short one; long ones in the table
TOLD_APART = 80  # an error in guessing a row's label from its other features, out of 100

# The likelier a suspect, the less is asked of it. Rows of one category, or with like features,
# share some of the forest's mistakes even when they are independent: their gain must be larger.
# A gain is a share of the error on new values. A drop is in points, where the average scores 100.
MANY_NAMES = Standard(least_gain=0.02, least_drop=1.5, shuffles=50)
ANY_ROWS = Standard(least_gain=0.02, least_drop=1.5, shuffles=1000)
LIKE_FEATURES = Standard(least_gain=0.08, least_drop=3, shuffles=500)
SAME_FEATURES = Standard(least_gain=0.25, least_drop=4, shuffles=500)


@dataclass(frozen=True, eq=False)
class Suspect:
    kind: str  # "group", "time", "order" or "copies"
    columns: tuple[str, ...]
    sets: Array  # for each row, a number that it shares with its supposed relatives
    standard: Standard
    hidden: tuple[str, ...] = ()  # columns that the forest does without
    causes: tuple[str, ...] = ()  # columns that would make these rows alike in any case


def suspects(study: Study) -> Iterator[Suspect]:
    """All of them. Of two that explain the same thing, the first is the better one to name."""
    dates = [name for name in study.columns if _may_be_a_clock(study, name)]
    labels = [name for name in study.columns if name not in dates and _may_be_labels(study, name)]
    quantities = [name for name in labels if _is_quantity(study, name)]
    leftovers = [name for name in labels if _is_leftover(study, name)]
    for name in labels:
        if name not in (*quantities, *leftovers):
            yield from _named_by(study, name)
    for name in dates:
        yield from _along(study, as_dates(study.columns[name]), "time", (name,), hidden=(name,))
    yield Suspect("copies", (), beyond_chance(equal_rows, study.X), SAME_FEATURES)
    # A customer's rows share their income as well as their number. The number is never shared
    # with another customer, so the column that parts the rows most finely comes first.
    for name in sorted(quantities, key=lambda name: -_parts(study.columns[name])):
        # An age has a smooth effect, which is not counted, and a patient's number has not.
        standard = ANY_ROWS if has_many_values(study, name) else LIKE_FEATURES
        yield from _sharing(study, (name,), standard, causes=(name,))
    for pair in pairwise(labels):  # such as a school, and a pupil's number in it
        yield from _sharing(study, pair, LIKE_FEATURES, causes=pair)
    yield Suspect("copies", (), beyond_chance(equal_but_for_one_cell, study.X), SAME_FEATURES)
    yield Suspect("copies", (), close_rows(study.X), SAME_FEATURES)
    for name in leftovers:
        yield from _named_by(study, name)
    yield from _numberings(study, dates)


def _may_be_a_clock(study: Study, name: str) -> bool:
    return is_date(as_dates(study.columns[name])) and not names_a_birth(name)


def _may_be_labels(study: Study, name: str) -> bool:
    if name == study.group or (name in study.X and names_a_category(name)):
        return False
    column = study.columns[name]
    return is_whole(column) or not is_number(column)


def has_many_values(study: Study, name: str) -> bool:
    """Whether it has more values than each of them has rows."""
    return study.columns[name].nunique() ** 2 > len(study)


def _parts(column: pd.Series) -> int:
    """How many sets of rows it makes. A row with a gap is a set of its own."""
    return int(column.nunique() + column.isna().sum())


def _is_quantity(study: Study, name: str) -> bool:
    return name in study.X and is_number(study.columns[name]) and not names_a_unit(name)


def _is_leftover(study: Study, name: str) -> bool:
    """Whether it is pandas' own numbering, which repeats when rows are copied."""
    return name == "index" and name in study.index_levels and is_number(study.columns[name])


def _named_by(study: Study, name: str) -> Iterator[Suspect]:
    if has_many_values(study, name):
        yield from _sharing(study, (name,), MANY_NAMES, hidden=(name,))
    else:
        causes = (name,) if _is_a_plain_category(study, name) else ()
        yield from _sharing(study, (name,), LIKE_FEATURES, hidden=(name,), causes=causes)


def _is_a_plain_category(study: Study, name: str) -> bool:
    """Whether it is a feature such as a colour, whose effect is the model's to learn.

    A person or a site leaves its mark on the other features too. One that does not cannot be told
    from a colour, so the learner is asked outright about new places.
    """
    if name not in study.X or names_a_unit(name) or _are_numbered(study.X[name]):
        return False
    rows = study.X.sample(min(len(study), MOST_ROWS), random_state=0)
    if rows[name].nunique() < FEWEST_VALUES:
        return True
    others = np.transpose([ranks(rows[other]) for other in rows if other != name])
    labels = outcomes(rows[name].to_numpy(str))
    return forest_error(others, labels, np.arange(len(rows))) > TOLD_APART


def _are_numbered(labels: pd.Series) -> bool:
    """Whether they differ only by a number, as "H01" and "H02" do."""
    without_number = {re.sub(r"\d+", "", str(label), count=1) for label in labels.dropna().unique()}
    return len(without_number) == 1


def _sharing(
    study: Study,
    names: tuple[str, ...],
    standard: Standard,
    hidden: tuple[str, ...] = (),
    causes: tuple[str, ...] = (),
) -> Iterator[Suspect]:
    """Rows that have the same values in these columns."""
    columns = study.columns[list(names)]
    sets = equal_rows(columns)
    if sets.max() + 1 < FEWEST_VALUES ** len(names):
        return
    # A gap, or a value that fills half of the column, names nobody: such a row stays alone.
    is_default = np.bincount(sets)[sets] > len(sets) / 2  # such as 0, or "none"
    names_nobody = is_default | columns.isna().any(axis=1).to_numpy()
    sets = np.where(names_nobody, len(sets) + np.arange(len(sets)), sets)
    yield Suspect("group", names, sets, standard, hidden, causes)


def _numberings(study: Study, dates: list[str]) -> Iterator[Suspect]:
    """The order of the file, and that of any row number which the file does not follow."""
    columns = study.columns
    counters = [name for name in study.numberings if name not in (*dates, study.group)]
    followed = tuple(name for name in counters if is_sorted(columns[name]))
    is_in_order_of_date = any(is_sorted(as_dates(columns[name])) for name in dates)
    if not is_in_order_of_date:  # or else that date has already been tried
        yield from _along(study, pd.Series(range(len(study))), "order", (), hidden=followed)
    for name in counters:
        if name not in followed and name not in study.X:
            yield from _along(study, columns[name], "time", (name,), hidden=())


def _along(
    study: Study, when: pd.Series, kind: str, names: tuple[str, ...], hidden: tuple[str, ...]
) -> Iterator[Suspect]:
    """Rows in the same stretch of an order: short ones for neighbours, long ones for a drift."""
    place = when.rank(method="min").to_numpy(float) - 1
    table = study.X[[name for name in study.X if name in study.columns]]  # no parts of dates
    table = table.drop(columns=list(hidden), errors="ignore").assign(**{study.target: study.y})
    keys = _sort_keys(table.iloc[np.argsort(place, kind="stable")])
    if study.target in keys:  # neighbours are alike because they were sorted
        return
    for size in (SHORT_STRETCH, len(study) / LONG_STRETCHES):
        alone = -1 - np.arange(len(place))  # for the rows that have no date
        sets = np.where(np.isnan(place), alone, place // size).astype(int)
        yield Suspect(kind, names, sets, LIKE_FEATURES if keys else ANY_ROWS, hidden, keys)


def _sort_keys(table: pd.DataFrame) -> tuple[str, ...]:
    """The column by which the rows are sorted, then the one that sorts its ties, and so on."""
    keys: list[str] = []
    blocks = np.zeros(len(table), int)
    while blocks.max() < len(table) / 10:  # a few rows may be in order by chance
        key = next((name for name in table if _sorts(table[name], blocks)), None)
        if key is None:
            break
        keys.append(key)
        blocks = equal_rows(table[keys])
    return tuple(keys)


def _sorts(column: pd.Series, blocks: Array) -> bool:
    """Whether a column varies within the blocks, and is in order in each.

    A block is a run of rows that are tied on the earlier keys.
    """
    if is_number(column):
        values = column.to_numpy(float)
    else:  # number each block's labels as they appear: the numbers rise if no label comes back
        values = codes(pd.Series(blocks * len(column) + codes(column)))
    steps = np.diff(values)[np.diff(blocks) == 0]
    rises, falls = (steps > 0).any(), (steps < 0).any()
    return bool((rises and not falls) or (falls and not rises))
