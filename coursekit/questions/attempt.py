"""The learner's side: run an answer and keep only plain data. Nothing here knows what is right."""

import copy
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from numbers import Integral, Number
from types import FrameType
from typing import Any

import numpy as np

from coursekit.common.language import text
from coursekit.questions.labels import COLUMNS, ROWS, VALUES, is_pandas, labels_of, row_labels

MAX_ITEMS = 1_000_000
MAX_DIGITS = 4300  # Python refuses to write a longer integer
_TOO_LARGE = 10**MAX_DIGITS


@dataclass(frozen=True)
class Attempt:
    """One result for each case, up to the first error."""

    results: list[Any] = field(default_factory=list)
    error: str | None = None
    forbidden: str | None = None  # the library function that did the work
    unwatched: bool = False  # whether the answer turned off the watch for such functions


def try_value(answer: Any) -> Attempt:
    return try_function(lambda: answer, [()])


def try_function(
    answer: Any,
    cases: Sequence[Sequence[Any]],
    call: Callable[..., Any] | None = None,
    forbidden: Sequence[str] = (),
) -> Attempt:
    """Call `answer(*case)`, or `call(answer, *case)`, on a copy of each case."""
    if answer is None or answer is ...:
        return Attempt([None] * len(cases))
    results, error = [], None
    with _watching(forbidden) as watch:
        try:
            for case in cases:
                arguments = copy.deepcopy(case)
                results.append(plain(call(answer, *arguments) if call else answer(*arguments)))
        except (Exception, SystemExit) as raised:
            error = described(raised)
    return Attempt(results, error, watch.called, watch.was_turned_off)


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"[:500]


def plain(value: Any) -> Any:
    """The same value made of None, bool, int, float, str, list and dict only."""
    if value is None or value is ...:
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Integral):
        if abs(int(value)) >= _TOO_LARGE:
            raise OverflowError(text("questions.too_many_digits", limit=MAX_DIGITS))
        return int(value)
    if isinstance(value, Number):
        return float(value)  # type: ignore[arg-type]
    if isinstance(value, Mapping):
        return {_key(key): plain(item) for key, item in value.items()}
    if is_pandas(value):
        return _table(value)
    if hasattr(value, "__array__") and not isinstance(value, type):
        array = np.asarray(value)
        if array.dtype.kind in "biufU" and array.size <= MAX_ITEMS:
            return array.tolist()
        value = array if array.ndim else [array.item()]
    if not isinstance(value, Iterable):
        raise TypeError(text("questions.not_data", kind=type(value).__name__))
    items = [plain(item) for item in islice(value, MAX_ITEMS + 1)]
    if len(items) > MAX_ITEMS:
        raise ValueError(text("questions.too_long", limit=MAX_ITEMS))
    return sorted(items) if isinstance(value, set | frozenset) else items


def _table(table: Any) -> dict[str, Any]:
    if table.size > MAX_ITEMS:
        raise ValueError(text("questions.too_long", limit=MAX_ITEMS))
    # As objects, a column of integers stays one beside a column of floats.
    cells = table.astype(object).where(table.notna(), float("nan")).to_numpy().tolist()
    if table.ndim == 1:
        return {ROWS: row_labels(table.index), COLUMNS: None, VALUES: list(map(_cell, cells))}
    values = [list(map(_cell, row)) for row in cells]
    return {ROWS: row_labels(table.index), COLUMNS: labels_of(table.columns), VALUES: values}


def _key(key: Any) -> str:
    """A dict's key as text. Released keys hold this spelling: `labels.respelt` sees through it."""
    return str([_cell(part) for part in key] if isinstance(key, tuple) else _cell(key))


def _cell(value: Any) -> Any:
    """A table's cell as plain data. A date or an interval becomes its text."""
    return plain(value) if isinstance(value, Number | np.bool_ | Iterable) else str(value)


class _Watch:
    """A profiler that notes a call to "package.name", under whatever alias it was imported."""

    def __init__(self, forbidden: Sequence[str]) -> None:
        self.names = {(name.split(".")[0], name.split(".")[-1]): name for name in forbidden}
        self.packages = {package for package, _ in self.names}
        self.called: str | None = None
        self.was_turned_off = False

    def notice(self, frame: FrameType, event: str, callee: Any) -> None:
        if event == "call":
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            if package in self.packages and not self.called:
                name = frame.f_code.co_qualname.partition(".")[0]  # a method counts as its class
                self.called = self.names.get((package, name))
        elif callee is sys.setprofile and frame.f_globals is not globals():
            self.was_turned_off = True


_watches: list[_Watch] = []  # those of the answers that are being tried


def notice_call(frame: FrameType, event: str, callee: Any) -> None:
    """The profiler for other threads. They may outlive a watch, so it tells the current one."""
    for watch in _watches:
        watch.notice(frame, event, callee)


@contextmanager
def _watching(forbidden: Sequence[str]) -> Iterator[_Watch]:
    watch = _Watch(forbidden)
    if not forbidden:
        yield watch
        return
    previous, previous_in_threads = sys.getprofile(), threading.getprofile()
    _watches.append(watch)
    threading.setprofile(notice_call)
    sys.setprofile(watch.notice)
    try:
        yield watch
    finally:
        if sys.getprofile() != watch.notice:
            watch.was_turned_off = True
        sys.setprofile(previous if callable(previous) else None)  # cProfile's is an object
        threading.setprofile(previous_in_threads)
        _watches.remove(watch)
