"""The sheet's `view` functions. They run outside the sandbox, where the verdicts are made."""

import contextlib
from collections.abc import Callable
from functools import cached_property
from typing import Any

from coursekit.grading.items import run_public, working_in
from coursetools.grading.release.record import Release


class Views:
    def __init__(self, release: Release) -> None:
        self.paper, self.data_folder = release.paper(None), release.data_folder

    def get(self, name: str | None) -> Callable[..., Any] | None:
        """The view of that name. It finds the sheet's data files where the student did."""
        if not name:
            return None
        function, folder = self._public[name], self.data_folder

        def view(*arguments: Any) -> Any:
            with working_in(folder) if folder else contextlib.nullcontext():
                return function(*arguments)

        return view

    @cached_property
    def _public(self) -> dict[Any, Any]:
        # All of it: an import that it never names may still change what a view returns.
        return run_public(self.paper.code("given", "support"), self.data_folder)
