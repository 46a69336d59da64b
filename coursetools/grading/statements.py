"""Cut a cell into statements, so that one that fails does not take its neighbours with it."""

import __future__

import ast
import asyncio
import inspect
import re
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from coursekit.grading.bytecode import global_names, variables

CELL_FILE = "<cell "  # how the file name of a cell's code starts

# Alone in its cell, a magic needs no %. These are the ones that set variables.
_BARE_MAGIC = re.compile(r"""\A\s*(?=(?:run|load|store|time|prun|pylab) +[\w"'./~-].*\s*\Z)""")
_PYLAB_MAGIC = re.compile(r"^%pylab\b.*", re.MULTILINE)
_PYLAB_IMPORTS = (
    "import matplotlib, numpy, pylab, numpy as np, matplotlib.pyplot as plt; "
    "from matplotlib import mlab, pyplot; from pylab import *; from numpy import *"
)
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")
_TIMING_MAGIC = re.compile(r"^([ \t]*(?:\w[\w, ]*= *)?)%(?:time|prun) +", re.MULTILINE)
_STATEMENT_START = re.compile(r"^(?=[^\s)\]}#])(?!(?:else|elif|except|finally)\b)", re.MULTILINE)
_LONGEST_RUN = 60  # of unindented lines in one statement, such as a long string
# `from __future__ import annotations` does not reach a statement that is compiled alone.
_FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_TO_PYTHON = TransformerManager()


@dataclass(frozen=True, eq=False)
class Statement:
    cell: int
    position: int
    node: ast.stmt
    code: CodeType
    sets: set[str]  # "*" for `from … import *`
    alters: set[str]  # in place, as `xs.append(x)` does
    reads: set[str]
    reads_when_called: set[str]  # if it defines a function or a class

    def run(self, namespace: dict[str, Any]) -> None:
        started = eval(self.code, namespace)
        if self.code.co_flags & inspect.CO_COROUTINE:  # a kernel allows `await` in a cell
            asyncio.run(started)

    @property
    def lines(self) -> tuple[int, int]:
        """Its first and its last, from 1."""
        decorators = getattr(self.node, "decorator_list", [])
        first = min(node.lineno for node in (self.node, *decorators))
        return first, self.node.end_lineno or first

    @property
    def step(self) -> str:
        return f"{self.cell}.{self.position}"

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef)

    @property
    def checks(self) -> str:
        """The question if this is a call to its public check, or else ""."""
        match self.node:
            case ast.Expr(ast.Call(ast.Attribute(_, "check"), [ast.Constant(str(name)), *_])):
                return name
        return ""


def statements_of(number: int, nodes: list[ast.stmt]) -> list[Statement]:
    """A cell's statements, one import to each: a library that is missing here costs no other."""
    apart: list[ast.stmt] = []
    for node in nodes:
        if isinstance(node, ast.Import):
            apart += [ast.copy_location(ast.Import([one]), node) for one in node.names]
        elif isinstance(node, ast.ImportFrom):
            imports = [ast.ImportFrom(node.module, [one], node.level) for one in node.names]
            apart += [ast.copy_location(one, node) for one in imports]
        else:
            apart.append(node)
    statements = []
    for position, node in enumerate(apart):
        try:
            statements.append(_compiled(number, position, node))
        except (SyntaxError, RecursionError):  # as for a stray `return`: it fails in its turn
            statements.append(_compiled(number, position, ast.parse("raise SyntaxError").body[0]))
    return statements


@lru_cache(maxsize=512)
def readable_statements(code: str) -> list[Statement]:
    """The statements of a cell whose place in its notebook does not matter."""
    nodes, _ = split(code)
    return statements_of(0, nodes)


def _compiled(cell: int, position: int, node: ast.stmt) -> Statement:
    """The statement, with the names that Python's compiler found in it."""
    module = ast.Module([node], [])
    code = compile(module, f"{CELL_FILE}{cell}>", "exec", _FLAGS)
    sets, reads = set[str](), set[str]()
    for name, is_set in variables(code):
        if is_set:
            sets.add(name)
        elif name not in sets:
            reads.add(name)
    functions = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    inside = {name for function in functions for name in global_names(function)}
    match node:
        case ast.ImportFrom(names=[ast.alias("*")]):
            sets.add("*")
        case ast.FunctionDef() | ast.ClassDef() | ast.Assign(value=ast.Lambda()):
            return Statement(cell, position, node, code, sets, set(), reads, inside)
    return Statement(
        cell, position, node, code, sets, _altered(node), reads | (inside - sets), set()
    )


def _altered(statement: ast.stmt) -> set[str]:
    """The `xs` of each `xs[0] = x`, `xs.first = x` or `xs.append(x)` in it."""
    names = set()
    for node in ast.walk(statement):
        match node:
            case (
                ast.Subscript(owner, _, ast.Store())
                | ast.Attribute(owner, _, ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(owner)))
            ):
                while isinstance(owner, ast.Attribute | ast.Subscript):
                    owner = owner.value
                if isinstance(owner, ast.Name):
                    names.add(owner.id)
    return names


def split(cell: str) -> tuple[list[ast.stmt], bool]:
    """The statements that can be read, and whether that is all of them."""
    cell = _PYLAB_MAGIC.sub(_PYLAB_IMPORTS, _BARE_MAGIC.sub("%", cell))
    cell = _TIMING_MAGIC.sub(r"\1", _WRAPPING_MAGIC.sub("", cell))
    if (whole := _parse(cell)) is not None:
        return whole, True
    pieces = _STATEMENT_START.split(cell)
    statements, start = [], 0
    while start < len(pieces):
        for stop in range(start + 1, min(start + _LONGEST_RUN, len(pieces)) + 1):
            if (found := _parse("".join(pieces[start:stop]))) is not None:
                statements += found
                start = stop
                break
        else:
            statements += _above_the_fault(pieces[start])
            start += 1
    return statements, False


def _above_the_fault(piece: str) -> list[ast.stmt]:
    """An assignment that is followed by a stray indented line."""
    found = _parse(piece.partition("\n")[0]) or []
    return [statement for statement in found if isinstance(statement, ast.Assign)]


def _parse(code: str) -> list[ast.stmt] | None:
    for as_python in (str, _TO_PYTHON.transform_cell):
        try:
            return ast.parse(as_python(code)).body
        except Exception:  # IPython's tokenizer raises more than SyntaxError
            continue
    return None
