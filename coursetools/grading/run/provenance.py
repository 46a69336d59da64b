"""Record, as the page runs, which statement last set each variable and what that statement read.

The record never changes what runs. It tells which cells an answer comes from.
"""

from dataclasses import dataclass

from coursetools.grading.run.statements import Statement


@dataclass(frozen=True, eq=False)
class Origin:
    """A statement as it ran."""

    statement: Statement
    inputs: dict[str, "Origin | None"]  # None for a name that no statement had set
    failure: str = ""  # the exception, as "Name: message"


class Provenance:
    def __init__(self, page: list[Statement]) -> None:
        self._latest: dict[str, Origin] = {}
        self._cells_that_set: dict[str, set[int]] = {}
        for statement in page:
            if not statement.is_import:
                for name in statement.sets:
                    self._cells_that_set.setdefault(name, set()).add(statement.cell)

    def record(self, statement: Statement, failure: str = "") -> None:
        read = statement.reads
        if failure:  # what it would have set keeps its old value
            read = read | (statement.sets & self._latest.keys())
        origin = Origin(statement, self._inputs(read), failure)
        for name in statement.sets:
            self._latest[name] = origin
        for name in statement.alters & self._latest.keys():
            if not self._latest[name].statement.is_import:  # `plt.plot()` alters no variable
                self._latest[name] = origin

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
        ambiguous = self._set_elsewhere(self._inputs({name}), reader=None)
        for origin in self.origins(name):
            ambiguous |= self._set_elsewhere(origin.inputs, origin.statement.cell)
        return sorted(ambiguous)

    def _set_elsewhere(self, inputs: dict[str, Origin | None], reader: int | None) -> set[str]:
        """The inputs that come from outside the reader's cell, and that yet another cell sets."""
        names = set()
        for name, origin in inputs.items():
            source = origin.statement.cell if origin else None
            is_from_own_cell = origin is not None and source == reader
            others = self._cells_that_set.get(name, set()) - {source if origin else reader}
            if others and not is_from_own_cell:
                names.add(name)
        return names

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
