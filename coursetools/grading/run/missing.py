"""Note when the student's code reaches for a file, a module or a shell that it may lack here.

No exception need tell of it: `glob` finds nothing, and a `try` hides an ImportError.
"""

import builtins
import functools
import io
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import PurePath
from types import FrameType
from typing import Any

from coursetools.grading.statements import CELL_FILE


class Missing:
    def __init__(self) -> None:
        self._noted: list[str] = []

    def note(self, what: str) -> None:
        if what not in self._noted:
            self._noted.append(what)

    def take(self) -> list[str]:
        """What was noted since the last call."""
        noted, self._noted = self._noted, []
        return noted

    def watch(self) -> None:
        """Start to note files and modules, for the rest of this process.

        An audit hook would not see `os.stat`, and would slow down every answer.
        """
        sys.meta_path.append(self)
        for owner, name in ((builtins, "open"), (io, "open"), (os, "stat")):
            setattr(owner, name, self._noting_absent_files(getattr(owner, name)))
        # What these find depends on files that only the student has.
        for owner, name in ((os, "listdir"), (os, "scandir"), (os, "system"), (subprocess, "run")):
            setattr(owner, name, self._noting_calls(getattr(owner, name)))

    def find_spec(self, name: str, *_: Any, **__: Any) -> None:
        """Python asks this last finder only for a module that no other has found."""
        if _packages_between() <= {"importlib"}:
            self.note(f"import {name}")

    def _noting_absent_files(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def noting(*args: Any, **kwargs: Any) -> Any:
            try:
                return function(*args, **kwargs)
            except FileNotFoundError as error:
                # A library looks for its own optional files by their absolute paths.
                path, packages = str(error.filename), _packages_between()
                is_passed_on = not PurePath(path).is_absolute() and "importlib" not in packages
                if is_passed_on or packages <= sys.stdlib_module_names:
                    self.note(path)
                raise

        # Unlike a function, a partial stays unbound in a class, as the built-in does.
        return functools.update_wrapper(functools.partial(noting), function)

    def _noting_calls(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def noting(*args: Any, **kwargs: Any) -> Any:
            if _packages_between() <= sys.stdlib_module_names:
                self.note(f"{function.__name__}({', '.join(map(repr, args))})")
            return function(*args, **kwargs)

        return functools.update_wrapper(functools.partial(noting), function)


def _packages_between() -> set[str]:
    """The packages whose functions lead from the student's code to this module."""
    packages = set()
    frame: FrameType | None = sys._getframe()
    while frame and not frame.f_code.co_filename.startswith(CELL_FILE):
        if frame.f_globals is not globals():
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            packages.add(package.replace("_frozen_importlib", "importlib"))
        frame = frame.f_back
    return packages
