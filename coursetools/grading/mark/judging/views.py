"""The sheet's `view` functions: the only code of a sheet that runs outside the sandbox."""

import ast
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
        names = {item.view for item in self.paper.items.values() if item.view}
        code = without_unused_libraries(self.paper.code("given", "support"), names)
        return run_public(code, self.data_folder)


def without_unused_libraries(code: str, wanted: set[str]) -> str:
    """The code, less the libraries that it imports only for the student, which are slow to load.

    `wanted` are the names that it must still define.
    """
    module = ast.parse(code)
    used = wanted | {node.id for node in ast.walk(module) if isinstance(node, ast.Name)} | {"*"}
    needed = {
        library
        for statement in module.body
        for name, library in _imported(statement)
        if name in used or library == "__future__"
    }

    def is_kept(statement: ast.stmt) -> bool:
        libraries = {library for _, library in _imported(statement)}
        return not libraries or not libraries.isdisjoint(needed)

    return ast.unparse(ast.Module([*filter(is_kept, module.body)], []))


def _imported(statement: ast.stmt) -> list[tuple[str, str]]:
    """Each name that an import statement sets, with the library that it comes from."""
    match statement:
        case ast.Import(aliases):
            return [(one.asname or _top(one.name), _top(one.name)) for one in aliases]
        case ast.ImportFrom(str(module), aliases):
            return [(one.asname or one.name, _top(module)) for one in aliases]
    return []


def _top(module: str) -> str:
    return module.partition(".")[0]
