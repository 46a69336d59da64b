"""Record, as the page runs, which statement last set each variable and what that statement read.

This tells which cells an answer comes from, and what went wrong on the way to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from coursetools.grading.statements import Statement


@dataclass(frozen=True, eq=False)
class Origin:
    """A statement as it ran."""

    statement: Statement
    inputs: dict[str, "Origin | None"]  # None for a name that no statement had set
    failure: str = ""  # the exception, as "Name: message"
    missing: Sequence[str] = ()  # the files, modules and commands that it may have lacked here


class Provenance:
    def __init__(self, page: list[Statement]) -> None:
        self._latest: dict[str, Origin] = {}
        self._cells_that_set: dict[str, set[int]] = {}
        self._cells_that_import: dict[str, set[int]] = {}
        for statement in page:
            cells = self._cells_that_import if statement.is_import else self._cells_that_set
            for name in statement.sets:
                cells.setdefault(name, set()).add(statement.cell)

    def record(self, statement: Statement, failure: str = "", missing: Sequence[str] = ()) -> None:
        read = statement.reads
        if failure:  # what it would have set keeps its old value
            read = read | (statement.sets & self._latest.keys())
        origin = Origin(statement, self._inputs(read), failure, missing)
        for name in statement.sets:
            self._latest[name] = origin
        for name in statement.alters & self._latest.keys():
            if not self._latest[name].statement.is_import:  # `plt.plot()` alters no variable
                self._latest[name] = origin

    def latest(self, name: str) -> Origin | None:
        """The last statement that set a variable, altered it, or failed to."""
        return self._latest.get(name)

    def origins(self, name: str) -> list[Origin]:
        """The statements that a variable comes from, directly or not, in the page's order."""
        found: set[Origin] = set()
        waiting = list(self._inputs({name}).values())
        while waiting:
            origin = waiting.pop()
            if origin and origin not in found:
                found.add(origin)
                waiting += origin.inputs.values()
        return sorted(found, key=lambda one: (one.statement.cell, one.statement.position))

    def ambiguous(self, name: str) -> list[str]:
        """The variables behind an answer that another order of the cells would set otherwise."""
        readers: list[tuple[int | None, dict[str, Origin | None]]] = [(None, self._inputs({name}))]
        readers += [(origin.statement.cell, origin.inputs) for origin in self.origins(name)]
        ambiguous = {
            variable
            for reader, inputs in readers
            for variable, origin in inputs.items()
            if self._depends_on_order(variable, origin, reader)
        }
        return sorted(ambiguous)

    def _depends_on_order(self, variable: str, origin: Origin | None, reader: int | None) -> bool:
        """Whether the cell `reader` could have got this variable from another cell than it did."""
        setters = self._cells_that_set.get(variable, set())
        if origin is None:  # it was not set yet, but a cell further down may set or import it
            importers = self._cells_that_import.get(variable, set())
            return bool((setters | importers) - {reader})
        if origin.statement.cell == reader:
            return False
        return bool(setters - {origin.statement.cell})

    def _inputs(self, names: set[str]) -> dict[str, Origin | None]:
        """The origin of each name, and of those that it looks up if it is a function."""
        inputs: dict[str, Origin | None] = {}
        waiting = set(names)
        while waiting:
            name = waiting.pop()
            origin = inputs[name] = self._latest.get(name) or self._latest.get("*")
            if origin:
                waiting |= origin.statement.reads_when_called - inputs.keys()
        return inputs
