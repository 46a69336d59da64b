"""A table, with what its owner knows about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype

from coursekit._engine.inputs import Array, one_of
from coursekit.common.language import text
from coursekit.project.answers import checked_answers
from coursekit.project.copies import beyond_chance, equal_rows
from coursekit.project.features import (
    as_dates,
    codes,
    features,
    is_counter,
    is_identifier,
    is_in_runs,
    is_number,
    is_sorted,
    labels,
)
from coursekit.project.looks import Fingerprint, fingerprint
from coursekit.project.target import alike_classes, checked_range, describe, listed, read_target

FEWEST_ROWS, FEWEST_UNITS = 20, 3
Names = str | Sequence[str] | None


@dataclass(frozen=True, eq=False)
class Study:
    """Examples (X, y), each in a unit that a split never cuts: its date, its group, or itself."""

    X: pd.DataFrame
    y: Array
    units: Array  # numbered from 0, in order of time if the rows are ordered
    columns: pd.DataFrame  # all but the target, as given: an unused one may reveal groups
    index_levels: tuple[str, ...]  # those of `columns` that come from the table's index
    numberings: tuple[str, ...]  # those that count rows or periods, and may be a clock
    target: str
    task: str
    rows_are: str  # "independent", "grouped" or "ordered"
    group_columns: tuple[str, ...]
    time: str | None
    target_range: tuple[float, float] | None
    answers: Mapping[str, bool | None]
    file: str | None
    fingerprint: Fingerprint
    record: tuple[str, ...]  # what was declared and removed, for the conclusion to repeat
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.y)

    def __repr__(self) -> str:
        return "\n".join(self.notes)

    @property
    def group(self) -> str | None:
        """The name, in `columns`, of each row's group: "a + b" if it takes two columns."""
        return " + ".join(self.group_columns) or None

    @property
    def is_binomial(self) -> bool:
        return self.task == "classification" and self.rows_are == "independent"

    @property
    def largest_loss(self) -> float:
        """1 for the 0–1 loss, and the square of the range's width for the squared loss."""
        low, high = self.target_range or (0, 1)
        return (high - low) ** 2

    def rows(self, chosen: Array) -> "Study":
        """The same study on the rows where `chosen` is true."""
        kept = {part: getattr(self, part)[chosen] for part in ("X", "y", "units", "columns")}
        return replace(self, notes=(text("project.part", rows=len(kept["y"])),), **kept)

    def terms(self, losses: Array) -> Array:
        """From one loss a row, the numbers whose mean is the error: each group counts once."""
        if self.rows_are == "grouped":
            return pd.Series(losses).groupby(self.units).mean().dropna().to_numpy()
        return losses[~np.isnan(losses)]  # in time, the first rows are in no fold


def prepare(
    table: pd.DataFrame,
    target: str,
    *,
    task: str | None = None,
    rows_are: str | None = None,
    group: Names = None,
    time: str | None = None,
    ignore: Names = (),
    keep: Names = (),
    relabel: Mapping[Any, Any] | None = None,
    target_range: tuple[float, float] | None = None,
    drop_copies: bool = False,
    answers: Mapping[str, bool | None] | None = None,
) -> Study:
    """Split a table's columns into a target and features. Print the result to check it.

    `task` is "classification" or "regression"; by default a range, or else the target's values,
    decide. `target_range` holds limits known without looking at the data. `relabel` replaces
    values of the target: {"o": "O", "abs": None}.

    `rows_are` is "independent", "grouped" or "ordered". `group` names the column of patients,
    customers…, or several that identify them together. `time` names the one that orders the rows,
    if the file's own order does not. Both may name a level of the index.

    `ignore` lists columns not to use, and `keep` those to use though they look like identifiers.
    `drop_copies` keeps one of each set of rows that differ by their row number at most.

    `answers` holds True or False for each question: {"same_people": False, "group: town": False}.
    """
    file = table.attrs.get("file")
    given = table.rename(columns=str).reset_index(drop=True)
    if given.columns.has_duplicates:
        raise ValueError(
            text("project.same_name", value=given.columns[given.columns.duplicated()][0])
        )
    target = _column(given, target)
    known_by = fingerprint(given, target)
    levels = _index_levels(table, given)
    given = given.join(levels)
    if time is not None:
        time = _column(given, time)
        given[time] = as_dates(given[time])
    grouping, ignored, kept = (_columns(given, names) for names in (group, ignore, keep))
    group = " + ".join(grouping) or None
    if target in (*grouping, time, *kept):
        raise ValueError(text("project.target_twice", value=target))
    if both := [name for name in kept if name in ignored]:
        raise ValueError(text("project.kept_and_ignored", value=both[0]))
    design = _design(rows_are, group, time)
    y, task, record = read_target(given[target], task, target_range is not None, relabel)
    if rows_are is not None:
        record.insert(0, text(f"project.declared_{rows_are}"))

    table = given.assign(**{target: y})
    for name in filter(None, (target, *grouping, time)):
        unknown = table[name].isna() | table[name].isin([np.inf, -np.inf])
        if unknown.any():
            record.append(text("project.incomplete", rows=unknown.sum(), name=name))
        table = table[~unknown]
    _require_rows(table)
    if group is not None and group != time:
        table = table.assign(**{group: _groups(table[grouping], record)})

    unused = [target, *ignored, *(name for name in levels if name not in kept)]
    # In time, the same groups will come again, so a model may learn their habits.
    if design == "grouped":
        unused += [name for name in grouping if name not in kept]
    if group is not None and len(grouping) > 1:
        unused.append(group)
    others = [name for name in table if name not in unused and table[name].notna().any()]
    is_sorted_by_class = task == "classification" and is_in_runs(codes(table[target]))
    identifiers = [
        name
        for name in others
        if name not in (group, time, *kept) and is_identifier(table[name], is_sorted_by_class)
    ]
    used = [name for name in others if name not in identifiers]
    if not used:
        raise ValueError(text("project.no_feature", identifiers=identifiers))
    row_numbers = [name for name in (*identifiers, *levels) if is_number(table[name])]
    counters = [name for name in table if name != target and is_counter(table[name])]
    if drop_copies:
        table = _without_copies(table, row_numbers, used, record)
        _require_rows(table)
    if ignored:
        record.append(text("project.ignored", names=listed(ignored)))

    y = table[target]
    notes = [*describe(y, task), text("project.features", names=", ".join(used))]
    if identifiers:
        notes.append(text("project.identifiers", names=listed(identifiers), first=identifiers[:1]))
    advice = []  # it holds code, so the conclusion does not repeat it
    if task == "classification":
        for alike in alike_classes(y):
            record.append(text("project.alike_classes", names=listed(map(repr, alike))))
            advice.append(text("project.merge_classes", fix={alike[-1]: alike[0]}))
    return Study(
        X=features(table[used]),
        y=y.to_numpy(float if task == "regression" else str),
        units=_units(table, group if design == "grouped" else None, time),
        columns=table.drop(columns=target),
        index_levels=tuple(levels),
        numberings=tuple(dict.fromkeys([*row_numbers, *counters])),
        target=target,
        task=task,
        rows_are=design,
        group_columns=tuple(grouping),
        time=time,
        target_range=checked_range(target_range, y),
        answers={} if answers is None else checked_answers(answers, list(given)),
        file=file,
        fingerprint=known_by,
        record=tuple(record),
        notes=(*notes, *record, *advice),
    )


def _index_levels(table: pd.DataFrame, given: pd.DataFrame) -> pd.DataFrame:
    """The levels of the index as columns, but for those that are columns already."""
    levels = {}
    for position, name in enumerate(table.index.names):
        values = pd.Series(table.index.get_level_values(position))
        unnamed = "index" if table.index.nlevels == 1 else f"level_{position}"
        only_counts_rows = is_number(values) and values.is_unique and is_sorted(values)
        if name is not None or not only_counts_rows:
            levels[unnamed if name is None else str(name)] = values
    new = {name: values for name, values in levels.items() if name not in given}
    return pd.DataFrame(new, index=given.index)


def _column(table: pd.DataFrame, name: Any) -> str:
    """The name of the column as the table spells it, whatever the case in which it was typed."""
    if str(name) in table:
        return str(name)
    alike = [known for known in table if known.casefold() == str(name).strip().casefold()]
    if len(alike) != 1:
        raise ValueError(text("project.no_column", value=name, names=list(table)))
    return alike[0]


def _columns(table: pd.DataFrame, names: Names) -> list[str]:
    return [_column(table, name) for name in ([names] if isinstance(names, str) else names or ())]


def _design(rows_are: str | None, group: str | None, time: str | None) -> str:
    """How the rows are related: as stated, or as `group` and `time` imply. The two must agree."""
    if time is not None:
        implied = "ordered"
    elif group is not None:
        implied = "grouped"
    else:
        implied = "independent"
    if rows_are is None:
        return implied
    one_of("rows_are", rows_are, ("independent", "grouped", "ordered"))
    if rows_are == "grouped" and implied == "independent":
        raise ValueError(text("project.which_group"))
    if rows_are not in (implied, "ordered"):
        raise ValueError(text("project.other_design", value=rows_are, implied=implied))
    return rows_are


def _require_rows(table: pd.DataFrame) -> None:
    if len(table) < FEWEST_ROWS:
        raise ValueError(text("project.few_rows", rows=len(table), least=FEWEST_ROWS))


def _groups(columns: pd.DataFrame, record: list[str]) -> pd.Series:
    """Each row's group, with P01 and p01 as one.

    Joining two groups never flatters a test, and cutting one does.
    """
    first, *others = (labels(columns[name]) for name in columns)
    written, groups = first, first.str.strip().str.casefold()
    for other in others:
        written = written + " + " + other
        groups = groups + " + " + other.str.strip().str.casefold()
    if merged := written.nunique() - groups.nunique():
        record.append(text("project.merged_groups", name=" + ".join(columns), spellings=merged))
    return groups if merged else written


def _without_copies(
    table: pd.DataFrame, row_numbers: list[str], used: list[str], record: list[str]
) -> pd.DataFrame:
    """The first of each set of equal rows. A name that differs, used or not, is another case."""
    sets = beyond_chance(equal_rows, table.drop(columns=row_numbers))
    first = table[~pd.Series(sets).duplicated().to_numpy()]
    if len(first) < len(table):
        record.append(text("project.copies", rows=len(table) - len(first)))
    else:
        record.append(text("project.no_copies"))
    if alike := first[used].duplicated().sum():
        record.append(text("project.alike_rows", rows=alike))
    return first


def _units(table: pd.DataFrame, group: str | None, time: str | None) -> Array:
    """Each row's unit, numbered from 0: its date, its group, or the row itself."""
    if time is None and group is None:
        return np.arange(len(table))
    column = table[group if time is None else time]
    if time is not None and not (is_number(column) or is_datetime64_any_dtype(column)):
        raise ValueError(text("project.text_time", name=time, value=column.iloc[0]))
    units, distinct = pd.factorize(column, sort=True)
    if len(distinct) < FEWEST_UNITS:
        found = {"name": column.name, "found": len(distinct)}
        raise ValueError(text("project.few_units", **found, least=FEWEST_UNITS))
    return units
