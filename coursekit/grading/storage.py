"""Keep data as JSON, tuples, arrays, Series and DataFrames included."""

import json
from typing import Any

import numpy as np

from coursekit.common.language import text
from coursekit.questions.labels import is_pandas


def dumps(data: Any) -> str:
    return json.dumps(_tagged(data), separators=(",", ":"))


def loads(written: str | bytes) -> Any:
    return json.loads(written, object_hook=_untagged)


def _tagged(data: Any) -> Any:
    if isinstance(data, np.generic):
        data = data.item()
    if data is None or isinstance(data, bool | int | float | str):
        return data
    if isinstance(data, list):
        return [_tagged(item) for item in data]
    if isinstance(data, tuple):
        return {"$tuple": _tagged(list(data))}
    if isinstance(data, dict):
        if all(isinstance(key, str) and not key.startswith("$") for key in data):
            return {key: _tagged(item) for key, item in data.items()}
        return {"$dict": _tagged(list(data.items()))}
    if isinstance(data, np.ndarray) and data.dtype.kind in "biufU":
        return {"$array": data.ravel().tolist(), "dtype": data.dtype.str, "shape": data.shape}
    if is_pandas(data):
        return {"$pandas": _tagged(_taken_apart(data))}
    raise ValueError(text("checks.not_data", kind=type(data).__name__))


def _untagged(found: dict[str, Any]) -> Any:
    if "$tuple" in found:
        return tuple(found["$tuple"])
    if "$dict" in found:
        return dict(found["$dict"])
    if "$array" in found:
        return np.array(found["$array"], found["dtype"]).reshape(found["shape"])
    if "$pandas" in found:
        return _put_together(found["$pandas"])
    return found


def _taken_apart(table: Any) -> dict[str, Any]:
    """A Series or a DataFrame as its index and its columns, each with its name and its type."""
    if table.ndim == 1:
        return {"index": _levels(table.index), "series": _column(table)}
    columns = [_column(column) for _, column in table.items()]
    return {"index": _levels(table.index), "header": _levels(table.columns), "columns": columns}


def _levels(index: Any) -> list[dict[str, Any]]:
    return [_column(index.get_level_values(level)) for level in range(index.nlevels)]


def _column(column: Any) -> dict[str, Any]:
    stored = {"name": column.name, "dtype": str(column.dtype)}
    if stored["dtype"] == "category":
        kind = column.dtype
        stored |= {"categories": _column(kind.categories), "ordered": kind.ordered}
        return stored | {"values": column.array.codes.tolist()}
    is_time = column.dtype.kind in "mM"
    values = map(str, column) if is_time else column.tolist()
    pairs = zip(values, column.isna(), strict=True)
    return stored | {"values": [None if is_missing else value for value, is_missing in pairs]}


def _put_together(parts: dict[str, Any]) -> Any:
    import pandas as pd  # only a sheet that uses it pays for the import

    def column(stored: dict[str, Any]) -> Any:
        values, dtype = stored["values"], stored["dtype"]
        if dtype == "category":
            categories = column(stored["categories"])
            values = pd.Categorical.from_codes(values, categories, stored["ordered"])
        return pd.Series(values, dtype=dtype, name=stored["name"])

    def index(levels: list[dict[str, Any]]) -> Any:
        arrays = [column(level) for level in levels]
        return pd.MultiIndex.from_arrays(arrays) if len(arrays) > 1 else pd.Index(arrays[0])

    rows = index(parts["index"])
    if "series" in parts:
        return column(parts["series"]).set_axis(rows)
    columns = dict(enumerate(map(column, parts["columns"])))
    frame = pd.DataFrame(columns, index=range(len(rows)))
    return frame.set_axis(rows).set_axis(index(parts["header"]), axis="columns")
