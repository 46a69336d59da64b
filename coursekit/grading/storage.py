"""Keep data as JSON, arrays and tuples included, and write files whole or not at all."""

import csv
import io
import json
import re
import uuid
from pathlib import Path
from typing import Any

import numpy as np

from coursekit.language import text

# A spreadsheet may split at a semicolon, whatever the file's separator.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=\s*([=+@]|-(?![\d.,]*$)))")


def dumps(data: Any) -> str:
    return json.dumps(_tagged(data), separators=(",", ":"))


def loads(written: str | bytes) -> Any:
    return json.loads(written, object_hook=_untagged)


def write_whole(path: Path, content: str, encoding: str = "utf-8") -> None:
    """An interruption leaves the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_text(content, encoding=encoding, errors="replace", newline="")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_csv(path: Path, lines: list[list[str]], separator: str = ",") -> None:
    content = io.StringIO()
    as_text = ([_FORMULA.sub(r"\1'", cell) for cell in line] for line in lines)
    csv.writer(content, delimiter=separator).writerows(as_text)
    write_whole(path, content.getvalue(), "utf-8-sig")  # without the mark, Excel garbles accents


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
    raise ValueError(text("sheets.not_data", kind=type(data).__name__))


def _untagged(found: dict[str, Any]) -> Any:
    if "$tuple" in found:
        return tuple(found["$tuple"])
    if "$dict" in found:
        return dict(found["$dict"])
    if "$array" in found:
        return np.array(found["$array"], found["dtype"]).reshape(found["shape"])
    return found
