"""A pandas Series or DataFrame as plain data that keeps its labels. pandas is not imported here.

Such a table is the dict `{"$rows": labels, "$columns": labels, "$values": lists}`. A Series has
None for its columns. A default index, which only numbers the rows, is None too.
"""

import ast
import contextlib
import sys
from collections.abc import Sequence
from typing import Any

ROWS, COLUMNS, VALUES = "$rows", "$columns", "$values"


def is_pandas(value: Any) -> bool:
    pandas = sys.modules.get("pandas")  # if nothing has imported it, the value is not one of its
    return pandas is not None and isinstance(value, pandas.Series | pandas.DataFrame)


def labels_of(index: Any) -> list[str]:
    return [label_text(label) for label in index]


def row_labels(index: Any) -> list[str] | None:
    """The labels of an index, or None if it is the default one."""
    is_range = isinstance(index, sys.modules["pandas"].RangeIndex) and index.name is None
    return None if is_range and (index.start, index.step) == (0, 1) else labels_of(index)


def label_text(label: Any) -> str:
    """A label as text, which is the same for 3, 3.0 and NumPy's 3."""
    if isinstance(label, tuple):
        return ", ".join(map(label_text, label))
    return str(label).removesuffix(".0")


def _common_spelling(label: str) -> str:
    """One text for a label and for the dict key that stands for it, and for True and 1."""
    parts: Any = label.split(", ")
    if label.startswith("[") and label.endswith("]"):  # a tuple, as a dict's key
        with contextlib.suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            parts = ast.literal_eval(label)
    texts = label_text(tuple(parts)).split(", ")
    return ", ".join({"False": "0", "True": "1"}.get(text, text) for text in texts)


def respelt(got: dict[str, Any], expected: dict[str, Any]) -> dict[str, Any]:
    """The first dict, with each key spelt as the second spells it: "1.0" as "1", for instance."""
    spelling = {_common_spelling(key): key for key in expected.keys() - got.keys()}
    if not spelling:
        return got
    renamed = {
        key if key in expected else spelling.get(_common_spelling(key), key): item
        for key, item in got.items()
    }
    return renamed if len(renamed) == len(got) else got


def is_table(value: Any) -> bool:
    """Whether it is a well-formed table. A student's process may send any dict."""
    if not isinstance(value, dict) or value.keys() != {ROWS, COLUMNS, VALUES}:
        return False
    rows, columns, values = value[ROWS], value[COLUMNS], value[VALUES]
    if not isinstance(values, list) or (rows is not None and not _labels_fit(rows, values)):
        return False
    return columns is None or (
        _labels_fit(columns, columns) and all(_labels_fit(columns, row) for row in values)
    )


def _labels_fit(labels: Any, items: Any) -> bool:
    are_texts = isinstance(labels, list) and all(isinstance(label, str) for label in labels)
    return are_texts and isinstance(items, list) and len(items) == len(labels)


def by_label(table: dict[str, Any]) -> dict[str, Any]:
    """A Series as `{row: value}`, and a DataFrame as `{column: {row: value}}`."""
    values = table[VALUES]
    rows = _numbered(table[ROWS] or labels_of(range(len(values))))
    if table[COLUMNS] is None:
        return dict(zip(rows, values, strict=True))
    return {
        column: {row: cells[position] for row, cells in zip(rows, values, strict=True)}
        for position, column in enumerate(_numbered(table[COLUMNS]))
    }


def _numbered(labels: list[str]) -> list[str]:
    """The labels made distinct: "a", "a (2)". Those that repeat are thus matched in order."""
    counts: dict[str, int] = {}
    distinct = []
    for label in labels:
        counts[label] = counts.get(label, 0) + 1
        distinct.append(label if counts[label] == 1 else f"{label} ({counts[label]})")
    return distinct


def comparisons(got: Any, expected: Any) -> list[tuple[Any, Any]]:
    """The pairs to compare, with no table left at their top. It is enough that one pair is equal.

    A table becomes a dict if the other side has labels, and lists otherwise. Against a default
    index, the rows are paired by label and also by position.
    """
    if not (isinstance(got, dict) and isinstance(expected, dict)):
        return [(_values_of(got), _values_of(expected))]
    wanted = by_label(expected) if is_table(expected) else expected
    if not is_table(got):
        return [(respelt(got, wanted), wanted)]
    expects_columns = any(isinstance(item, dict) for item in wanted.values())
    if got[COLUMNS] and len(got[COLUMNS]) == 1 and not expects_columns:
        got = got | {COLUMNS: None, VALUES: [cell for (cell,) in got[VALUES]]}
    tables = [got]
    has_as_many_rows = is_table(expected) and len(got[VALUES]) == len(expected[VALUES])
    if has_as_many_rows and None in (got[ROWS], expected[ROWS]):
        tables.append(got | {ROWS: expected[ROWS]})
    return [(respelt(by_label(table), wanted), wanted) for table in tables]


def _values_of(value: Any) -> Any:
    return value[VALUES] if is_table(value) else value


def label_orders(value: Any) -> list[list[str]]:
    """The labels of the rows and of the columns of each table in some plain data."""
    if is_table(value):
        return [labels for labels in (value[ROWS], value[COLUMNS]) if labels]
    if isinstance(value, dict):
        return label_orders(list(value.values()))
    if isinstance(value, list):
        return [labels for item in value for labels in label_orders(item)]
    return []


def without_labels(value: Any, orders: Sequence[list[str]] = ()) -> Any:
    """The same plain data, with each table in it as lists.

    Rows or columns that have the labels of one of the `orders` are first put in that order.
    """
    if is_table(value):
        rows = value[VALUES]
        if columns := _positions(value[COLUMNS], orders):
            rows = [[row[position] for position in columns] for row in rows]
        return [rows[position] for position in _positions(value[ROWS], orders)] or rows
    if isinstance(value, dict):
        return {name: without_labels(item, orders) for name, item in value.items()}
    if isinstance(value, list):
        return [
            without_labels(item, orders) if isinstance(item, list | dict) else item
            for item in value
        ]
    return value


def _positions(labels: list[str] | None, orders: Sequence[list[str]]) -> list[int]:
    """Where each label of the first order that fits stands among the labels, or []."""
    for order in orders:
        wanted = dict.fromkeys(_numbered(order))
        found = respelt({label: n for n, label in enumerate(_numbered(labels or []))}, wanted)
        if found.keys() == wanted.keys():
            return [found[label] for label in wanted]
    return []
