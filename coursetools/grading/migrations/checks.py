"""What a public check of release 2.0.0 left in a notebook: a value, or a function's digest."""

import hashlib
import json
import linecache
import re
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from coursekit.grading import snapshots
from coursekit.grading.bytecode import nested_code
from coursekit.questions.feedback import brief

_DATA = (int, float, str, list, tuple, dict, np.ndarray, np.number)


def upgraded_record(record: dict[str, Any]) -> dict[str, Any]:
    """The record as a check writes it today. A digest, which cannot be run, is kept as "digest"."""
    if "seen" not in record:
        return record
    seen, question = str(record["seen"]), {"question": record.get("question")}
    if not seen:
        return question
    upgraded = question | {"format": snapshots.FORMAT}
    if seen.startswith("["):  # a list of one value, as JSON
        return upgraded | {"snapshot": '{"value": ' + seen[1:-1] + "}"}
    return upgraded | {"digest": seen}


def function_digest(name: str, notebook: dict[str, Any]) -> str:
    """The digest that such a check would record of this function, or "" if it has no source."""

    def is_own(value: Any) -> bool:
        return isinstance(value, FunctionType) and value.__globals__ is notebook

    if not is_own(notebook.get(name)):
        return ""
    parts: dict[str, str] = {}
    waiting = {name}
    while waiting:
        used = waiting.pop()
        value = notebook[used]
        if is_own(value):
            if not (source := _source(value.__code__)):
                return ""
            parts[used] = re.sub(r"#.*|\s", "", source) + brief(value.__defaults__)
            not_attributes = set(re.findall(r"(?<![\w.])\w+", source))
            names = {one for code in nested_code(value.__code__) for one in code.co_names}
            waiting |= (names & not_attributes & notebook.keys()) - parts.keys()
        elif isinstance(value, _DATA):
            parts[used] = brief(value)
        else:
            parts[used] = str(getattr(value, "__name__", type(value).__name__))
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def _source(code: CodeType) -> str:
    last = max(end or 0 for _, end, _, _ in code.co_positions())
    return "".join(linecache.getlines(code.co_filename)[code.co_firstlineno - 1 : last])
