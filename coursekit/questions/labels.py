"""A pandas Series or DataFrame as plain data that keeps its labels. pandas is not imported here.

Such a table is the dict `{"$rows": labels, "$columns": labels, "$values": lists}`. A Series has
None for its columns.
"""

import sys
from typing import Any

ROWS, COLUMNS, VALUES = "$rows", "$columns", "$values"


def is_pandas(value: Any) -> bool:
    pandas = sys.modules.get("pandas")  # if nothing has imported it, the value is not one of its
    return pandas is not None and isinstance(value, pandas.Series | pandas.DataFrame)


def labels_of(index: Any) -> list[str]:
    return [label_text(label) for label in index]


def label_text(label: Any) -> str:
    """A label as text, which is the same for 3, 3.0 and NumPy's 3."""
    if isinstance(label, tuple):
        return ", ".join(map(label_text, label))
    return str(label).removesuffix(".0")


def is_table(value: Any) -> bool:
    """Whether it is a well-formed table. A student's process may send any dict."""
    if not isinstance(value, dict) or value.keys() != {ROWS, COLUMNS, VALUES}:
        return False
    rows, columns, values = value[ROWS], value[COLUMNS], value[VALUES]
    if not _labels_fit(rows, values):
        return False
    return columns is None or (
        _labels_fit(columns, columns) and all(_labels_fit(columns, row) for row in values)
    )


def _labels_fit(labels: Any, items: Any) -> bool:
    are_texts = isinstance(labels, list) and all(isinstance(label, str) for label in labels)
    return are_texts and isinstance(items, list) and len(items) == len(labels)


def by_label(table: dict[str, Any]) -> dict[str, Any]:
    """A Series as `{row: value}`, and a DataFrame as `{column: {row: value}}`."""
    rows, values = _numbered(table[ROWS]), table[VALUES]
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


def comparable(got: Any, expected: Any) -> tuple[Any, Any]:
    """The two values, with a table as a dict if the other has labels, and as lists otherwise."""
    if isinstance(got, dict) and isinstance(expected, dict):
        return (
            by_label(got) if is_table(got) else got,
            by_label(expected) if is_table(expected) else expected,
        )
    return (
        got[VALUES] if is_table(got) else got,
        expected[VALUES] if is_table(expected) else expected,
    )


def without_labels(value: Any) -> Any:
    """The same plain data, with each table in it as lists."""
    if is_table(value):
        return value[VALUES]
    if isinstance(value, dict):
        return {name: without_labels(item) for name, item in value.items()}
    if isinstance(value, list):
        return [without_labels(item) if isinstance(item, list | dict) else item for item in value]
    return value
