"""Keep data as JSON, arrays and tuples included."""

import json
from typing import Any

import numpy as np

from coursekit.common.language import text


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
    raise ValueError(text("checks.not_data", kind=type(data).__name__))


def _untagged(found: dict[str, Any]) -> Any:
    if "$tuple" in found:
        return tuple(found["$tuple"])
    if "$dict" in found:
        return dict(found["$dict"])
    if "$array" in found:
        return np.array(found["$array"], found["dtype"]).reshape(found["shape"])
    return found
