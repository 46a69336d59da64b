"""The answer that a public check saw, as text that is saved with the check's output.

A value is kept as JSON. A function is pickled with the helpers and the data that it uses. The
student's own functions go in as the source of their cells, because bytecode would not load in
the teacher's version of Python.
"""

import base64
import builtins
import functools
import importlib
import io
import json
import linecache
import pickle
import warnings
import zlib
from collections.abc import Iterator
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from coursekit.grading.bytecode import global_names, nested_code
from coursekit.questions.attempt import try_value

# Saved notebooks name `_new_function`, `_fill_function` and `_fill_class`: keep their signatures.
FORMAT = 3
MAX_LENGTH = 200_000  # characters that one check may add to a notebook
MAX_PICKLE = 2 * 2**20  # bytes, before compression
_CACHED = type(functools.cache(len))


class Pickled(NamedTuple):
    cells: list[str]
    content: bytes


def snapshot_of_value(answer: Any) -> str:
    """The snapshot, or "" if the value is too long or is not data."""
    if isinstance(answer, Iterator):  # to look at it would use it up
        return ""
    attempt = try_value(answer)
    return "" if attempt.error else _written({"value": attempt.results[0]})


def snapshot_of_function(answer: Any, notebook: dict[str, Any]) -> str:
    """The snapshot, or "" if the function uses too much data or something that cannot be kept."""
    pickled = pickled_function(answer, notebook)
    if not pickled:
        return ""
    packed = base64.b64encode(zlib.compress(pickled.content)).decode()
    return _written({"cells": pickled.cells, "pickle": packed})


def pickled_function(answer: Any, notebook: dict[str, Any]) -> Pickled | None:
    """A function's code and data as they now stand, or None if they cannot be kept."""
    stream = _LimitedStream()
    pickler = _Pickler(stream, notebook)
    try:
        pickler.dump(answer)
    except Exception:  # each kind of object refuses in its own way, and a check must not fail
        return None
    return Pickled(pickler.cells, stream.getvalue())


def restored_function(snapshot: dict[str, Any]) -> Any:
    """The function, in a namespace of its own. This runs the student's code: sandbox only."""
    stream = io.BytesIO(zlib.decompress(base64.b64decode(snapshot["pickle"])))
    return _Unpickler(stream, snapshot["cells"]).load()


def _written(snapshot: dict[str, Any]) -> str:
    written = json.dumps(snapshot)
    return written if len(written) <= MAX_LENGTH else ""


class _LimitedStream(io.BytesIO):
    def write(self, content: Any) -> int:
        if self.tell() + memoryview(content).nbytes > MAX_PICKLE:
            raise OverflowError
        return super().write(content)


class _Pickler(pickle.Pickler):
    """Keeps whole what the notebook defines. Pickle itself would keep only its name."""

    def __init__(self, stream: io.BytesIO, notebook: dict[str, Any]) -> None:
        super().__init__(stream, protocol=5)
        self.notebook = notebook
        self.cells: list[str] = []

    def persistent_id(self, value: Any) -> str | None:
        """A name to store in place of the value, or None to store the value itself.

        Each function refers to its notebook and to the list of cells. To pickle the first would
        store every variable, and the second is stored as text. `_Unpickler` supplies both.
        """
        if value is self.notebook:
            return "notebook"
        return "cells" if value is self.cells else None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            return importlib.import_module, (value.__name__,)
        if isinstance(value, FunctionType) and value.__globals__ is self.notebook:
            return self._function(value)
        if isinstance(value, _CACHED) and value.__module__ == "__main__":
            return functools.cache, (value.__wrapped__,)
        if isinstance(value, type) and value.__module__ == "__main__":
            automatic = ("__dict__", "__weakref__")
            members = {name: one for name, one in vars(value).items() if name not in automatic}
            arguments: tuple[Any, ...] = (value.__name__, value.__bases__, {})
            return type(value), arguments, members, None, None, _fill_class
        return NotImplemented

    def _function(self, function: FunctionType) -> tuple[Any, ...]:
        """It is made empty and then filled, since what it uses may lead back to it."""
        code = function.__code__
        source = "".join(linecache.getlines(code.co_filename))
        if source not in self.cells:
            self.cells.append(source)
        # Two lambdas may stand on one line.
        namesakes = _functions_at(source, code.co_name, code.co_firstlineno)
        rank = [_extent(one) for one in namesakes].index(_extent(code))
        address = (self.cells.index(source), code.co_name, code.co_firstlineno, rank)
        used = sorted(global_names(code) & self.notebook.keys())
        enclosed = zip(code.co_freevars, function.__closure__ or (), strict=True)
        state = {
            "globals": {name: self.notebook[name] for name in used},
            "closure": {name: cell.cell_contents for name, cell in enclosed},
            "defaults": function.__defaults__,
            "keyword_defaults": function.__kwdefaults__,
            "attributes": vars(function),
        }
        arguments = (self.notebook, self.cells, *address)
        return _new_function, arguments, state, None, None, _fill_function


class _Unpickler(pickle.Unpickler):
    def __init__(self, stream: io.BytesIO, cells: list[str]) -> None:
        super().__init__(stream)
        # What a kernel holds before any cell runs. C code that imports reads `__builtins__`.
        notebook = {"__name__": "__main__", "__builtins__": builtins, "display": _show_nothing}
        self.shared = {"notebook": notebook, "cells": cells}

    def persistent_load(self, name: str) -> Any:
        return self.shared[name]


def _show_nothing(*_: Any, **__: Any) -> None:
    pass


@functools.lru_cache(maxsize=64)
def _compiled(source: str) -> CodeType:
    with warnings.catch_warnings(action="ignore"):  # the kernel showed them when the cell ran
        return compile(source, "<snapshot>", "exec")


def _functions_at(source: str, name: str, line: int) -> list[CodeType]:
    """The code of the functions of that name that start on that line. The cell is not run."""
    cell = _compiled(source)
    return [one for one in nested_code(cell) if (one.co_name, one.co_firstlineno) == (name, line)]


def _extent(code: CodeType) -> tuple[int, int]:
    """The line and the column at which a function's code ends."""
    return max((line or 0, column or 0) for _, line, _, column in code.co_positions())


def _new_function(
    notebook: dict[str, Any], cells: list[str], cell: int, name: str, line: int, rank: int
) -> FunctionType:
    code = _functions_at(cells[cell], name, line)[rank]
    return FunctionType(code, notebook, closure=tuple(CellType() for _ in code.co_freevars))


def _fill_function(function: FunctionType, state: dict[str, Any]) -> None:
    function.__globals__.update(state["globals"])
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        cell.cell_contents = state["closure"][name]
    function.__defaults__ = state["defaults"]
    function.__kwdefaults__ = state["keyword_defaults"]
    vars(function).update(state["attributes"])


def _fill_class(made: type, members: dict[str, Any]) -> None:
    for name, member in members.items():
        setattr(made, name, member)
