"""The files of a sheet: the data whose paths its code spells out, and its prose's pictures."""

import ast
import base64
import mimetypes
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from os.path import isdir, isfile
from pathlib import Path
from urllib.parse import unquote

from coursekit.common.files import write_whole
from coursekit.common.language import text
from coursekit.common.sources import Cell
from coursekit.grading.items import working_in
from coursetools import pictures

MAX_MEGABYTES = 100  # every student's folder gets a copy
# An address follows `![what](`, `[label]:` or `src=`.
_BEFORE_AN_ADDRESS = r"""(\]\(\s*<?|\]:\s*<?|(?i:src)\s*=\s*["'])"""
_AFTER_AN_ADDRESS = r"""(?=[\s)>"']|$)"""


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


@contextmanager
def in_a_folder_with(files: Mapping[str, bytes]) -> Iterator[None]:
    """Work in a new folder that holds only these files."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, content in files.items():
            write_whole(Path(folder, name), content)
        with working_in(Path(folder)):
            yield


def picture_files(cell: Cell) -> dict[str, str]:
    """The path of each picture file that the cell shows, by its address."""
    if cell.is_code:
        return {}
    prose = pictures.emptied(cell.source)
    addresses = [*pictures.in_markdown(prose), *pictures.in_tags(prose)]
    return {
        address: Path(unquote(address)).as_posix()
        for address in addresses
        if pictures.is_a_file(address)
    }


def with_pictures_inside(cell: Cell, files: Mapping[str, bytes]) -> Cell:
    """A released notebook is one file, so each of these pictures takes the place of its address."""
    prose = cell.source
    for address, name in picture_files(cell).items():
        if name in files:
            kind, _ = mimetypes.guess_type(name)
            inline = f"data:{kind};base64,{base64.b64encode(files[name]).decode()}"
            pattern = _BEFORE_AN_ADDRESS + re.escape(address) + _AFTER_AN_ADDRESS
            prose = re.sub(pattern, rf"\1{inline}", pictures.with_quotes(prose))
    return replace(cell, source=prose)


def _strings(code: str) -> list[str]:
    try:
        nodes = ast.walk(ast.parse(code))
    except SyntaxError:  # an experiment may use IPython's syntax
        return []
    constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return [constant for constant in constants if isinstance(constant, str)]
