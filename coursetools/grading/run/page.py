"""What runs when a notebook is read from top to bottom."""

import ast
import re
from functools import cache

from coursetools.grading.run.statements import Statement, split

# They set no variable. A file or a library that they would provide is missed by name.
HARMLESS_MAGICS = {
    *("autoreload", "config", "history", "load_ext", "matplotlib", "precision", "reload_ext"),
    *("html", "latex", "markdown", "pinfo", "pinfo2", "reset", "timeit", "who", "whos"),
    *("bash", "cd", "conda", "ls", "pip", "pwd", "sh", "writefile"),
}
KERNEL_HISTORY = re.compile(r"_{1,3}|_\d+|Out")  # where a kernel keeps the results of its cells


def ignore(*args: object, **kwargs: object) -> None:
    pass


class NoShell:
    """Stands for IPython and for the public checks. It does nothing, and notes the magics."""

    def __init__(self) -> None:
        self.left_out: list[str] = []  # those that may set any variable, as %run does

    def run_line_magic(self, name: str, *_: object) -> None:
        if name not in HARMLESS_MAGICS:
            self.left_out.append(f"%{name}")

    run_cell_magic = run_line_magic

    def __getattr__(self, name: str) -> object:
        return ignore


def statements_to_run(
    statements: list[Statement], cells: list[dict[str, str]], starters: list[str], asked: set[str]
) -> list[Statement]:
    """The statements, but for those of the sheet's own cells that could only get in the way.

    A cell's role is "answer" or "experiment" if it has that tag and the student left it untouched.
    """
    filled = [one for one in statements if not _is_blank(one, cells[one.cell], starters)]
    answered = {name for one in filled if not cells[one.cell]["role"] for name in one.sets} & asked
    needed = _needed_experiments(filled, cells)

    def should_run(statement: Statement) -> bool:
        role = cells[statement.cell]["role"]
        if role == "experiment":
            return statement.cell in needed
        replaces_an_answer = role == "answer" and statement.sets & answered
        return not replaces_an_answer

    return [statement for statement in filled if should_run(statement)]


def _needed_experiments(statements: list[Statement], cells: list[dict[str, str]]) -> set[int]:
    """The experiments that set a name that another cell reads. The others only take time."""
    experiments = [number for number, cell in enumerate(cells) if cell["role"] == "experiment"]
    read: dict[int, set[str]] = {}
    set_so_far: dict[int, set[str]] = {}
    for statement in statements:
        own = set_so_far.setdefault(statement.cell, set())
        names = read.setdefault(statement.cell, set())
        names |= (statement.reads - own) | statement.reads_when_called
        own |= statement.sets
    wanted = {name for cell in read if cell not in experiments for name in read[cell]}
    needed = set()
    for cell in reversed(experiments):
        if set_so_far.get(cell, set()) & wanted:
            needed.add(cell)
            wanted |= read[cell]
    return needed


def _is_blank(statement: Statement, cell: dict[str, str], starters: list[str]) -> bool:
    """Whether it is `name = ...`, or a statement of a starter that is still to be completed."""
    node = statement.node
    if cell["role"] == "experiment" or "..." not in cell["source"] or not _has_blank(node):
        return False
    if isinstance(node, ast.Assign) and getattr(node.value, "value", None) is ...:
        return True
    return any(ast.dump(node) in _statements_in(starter) for starter in starters)


@cache
def _statements_in(starter: str) -> set[str]:
    return {ast.dump(node) for node in split(starter)[0]}


def _has_blank(statement: ast.stmt) -> bool:
    """Whether `...` stands in it for work to do, as it does not in `X[..., 0]`."""
    nodes = list(ast.walk(statement))
    slices = [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    indices = {part for found in slices for part in ast.walk(found)}
    return any(getattr(node, "value", None) is ... and node not in indices for node in nodes)
