"""The data files of a sheet: those whose paths its code spells out."""

import ast
from collections.abc import Iterable
from os.path import isdir, isfile
from pathlib import Path

from coursekit.common.language import text
from coursekit.common.sources import Cell

MAX_MEGABYTES = 100  # every student's folder gets a copy


def named_files(cells: Iterable[Cell], sheet: Path) -> list[str]:
    """The files that these cells name, as "a.csv", "data/a.csv" or `Path("data") / "a.csv"`."""
    strings = {string for cell in cells if cell.is_code for string in _strings(cell.source)}
    # Unlike `Path`, `os.path` accepts a string that is too long to be a file's name.
    folders = ["", *(name for name in strings if isdir(sheet.parent / name))]  # noqa: PTH112
    paths = {Path(folder, name) for folder in folders for name in strings}
    found = {path for path in paths if isfile(sheet.parent / path)}  # noqa: PTH113
    return sorted(path.as_posix() for path in found if not (sheet.parent / path).samefile(sheet))


def is_beside(name: str) -> bool:
    """Whether the path means the same on a student's computer."""
    return not Path(name).anchor and ".." not in Path(name).parts


def read_files(names: list[str], sheet: Path) -> dict[str, bytes]:
    if sum((sheet.parent / name).stat().st_size for name in names) > MAX_MEGABYTES * 10**6:
        raise ValueError(text("sheets.data_too_large", files=", ".join(names), limit=MAX_MEGABYTES))
    return {name: (sheet.parent / name).read_bytes() for name in names}


def _strings(code: str) -> list[str]:
    try:
        nodes = ast.walk(ast.parse(code))
    except SyntaxError:  # an experiment may use IPython's syntax
        return []
    constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return [constant for constant in constants if isinstance(constant, str)]
