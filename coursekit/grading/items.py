"""What a released notebook knows of its questions."""

import contextlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from coursekit.questions.verdict import Key

_CHANGING_FOLDER = threading.RLock()


@dataclass(frozen=True)
class Draw:
    """The cases of a question, and what they should give."""

    cases: list[tuple[Any, ...]]
    key: Key
    givens: dict[str, Any] = field(default_factory=dict)

    @staticmethod
    def read(data: dict[str, Any]) -> "Draw":
        return Draw(data["cases"], Key(**data["key"]), data["givens"])


@dataclass(frozen=True)
class Item:
    """What every student may know of a question."""

    kind: str
    points: float
    starter: str  # the id of its answer cell
    parameters: list[str]  # the givens that are written into the starter
    call: str | None  # the names of two functions of the public code
    view: str | None
    forbidden: list[str]
    options: list[str]
    form: str  # "number", "whole" or "probability", when the answer is one number
    examples: Draw | None

    @staticmethod
    def read(data: dict[str, Any]) -> "Item":
        return replace(Item(**data), examples=data["examples"] and Draw.read(data["examples"]))


@contextlib.contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """Where a sheet's code finds its data files. Other threads must use absolute paths."""
    with _CHANGING_FOLDER, contextlib.chdir(folder):
        yield


def run_public(code: str, data_folder: Path | None = None) -> dict[str | None, Any]:
    """What the `given` and `support` cells define."""
    namespace: dict[Any, Any] = {"__name__": "public"}
    with working_in(data_folder) if data_folder else contextlib.nullcontext():
        exec(code, namespace)
    return namespace
