"""What runs when a notebook is read from top to bottom."""

import ast
import re
from functools import cache

from coursetools.grading.run.missing import Missing
from coursetools.grading.statements import Statement, split

# No magic is run. To skip one of these costs no variable.
HARMLESS_MAGICS = {
    # They only show something, or change how it is shown.
    *("autoreload", "colors", "config", "history", "load_ext", "matplotlib", "pdb", "pprint"),
    *("html", "latex", "markdown", "pinfo", "pinfo2", "precision", "reload_ext", "timeit"),
    *("ls", "pwd", "who", "whos", "xmode"),
    # They lead to files or libraries. A statement that misses one of those is noted in its turn.
    *("bash", "cd", "conda", "pip", "sh", "writefile"),
    # It only removes variables.
    "reset",
}
LOADING_MAGICS = {"run", "load", "store"}  # they may set an answer that the page never names
KERNEL_HISTORY = re.compile(r"_{1,3}|_\d+|Out")  # where a kernel keeps the results of its cells


def ignore(*args: object, **kwargs: object) -> None:
    pass


class NoSheet:
    """Stands for the public checks, and does nothing."""

    def __getattr__(self, name: str) -> object:
        return ignore


class NoShell:
    """Stands for IPython. It runs no magic and no `!` command, and notes each of them."""

    def __init__(self, missing: Missing) -> None:
        self._missing = missing
        self._skipped: list[tuple[str, str]] = []  # magics that may set variables, with their text

    def run_line_magic(self, name: str, *text: str) -> None:
        self._missing.note(f"%{name}")
        if name not in HARMLESS_MAGICS:
            self._skipped.append((name, "\n".join(text)))

    run_cell_magic = run_line_magic

    def system(self, command: str) -> None:
        self._missing.note(f"!{command}")

    getoutput = system

    def magics_behind(self, answer: str, is_blank: bool) -> list[str]:
        """The magics skipped so far that may have set the answer, or something that it uses."""
        return [
            f"%{name}"
            for name, text in self._skipped
            if not is_blank or name in LOADING_MAGICS or answer in text
        ]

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
