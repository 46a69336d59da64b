"""Search files, and the archives among them, for the keys of the graded sheets."""

import ast
import gzip
import html
import io
import re
import tarfile
import zipfile
from functools import cache
from pathlib import Path

from coursekit.common.language import LANGUAGES
from coursekit.common.sources import read_cells

SHEETS = Path(__file__).parents[1] / "exercises"
FEWEST_WORDS = 14  # a shorter phrase or formula may well be in a lesson too


def words(text):
    """The words alone, so that code reads the same in a script, a notebook or a page."""
    text = re.sub(r"[A-Za-z0-9+/]{200,}", " ", text)  # pictures
    text = re.sub(r"\\u([0-9a-f]{4})", lambda escape: chr(int(escape[1], 16)), text)
    text = html.unescape(re.sub(r"</?(span|code|em|strong)\b[^<>]*>", "", text))
    return re.findall(r"[^\W\d]+", re.sub(r"\\+[nt]?", " ", text))


@cache
def keys():
    """The solutions, known mistakes, rubrics and explanations, as words, each with its sheet."""
    found = {}
    for sheet in sorted(SHEETS.rglob("*.py")):
        cells = [cell for lang in LANGUAGES for cell in read_cells(sheet, lang)]
        for cell in cells:
            if cell.is_code and "key" in cell.tags:
                found |= dict.fromkeys(map(" ".join, _telling_parts(cell.source)), sheet.stem)
    return found


def _telling_parts(code):
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.FunctionDef):
            # With its name, even a short solution is the sheet's own.
            function = words(ast.get_source_segment(code, node))
            if len(function) >= FEWEST_WORDS or (node.decorator_list and node.name != "_"):
                yield function
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            prose = map(words, re.split(r"\$[^$]*\$|\n", node.value))
            yield from (passage for passage in prose if len(passage) >= FEWEST_WORDS)


def leaks(path):
    """(file, sheet, key) for each key in a file or under a folder."""
    files = sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]
    return [
        (name, keys()[key], key)
        for file in files
        for name, content in unpacked(file.name, file.read_bytes())
        for key in _keys_in(content)
    ]


def unpacked(name, content):
    """A file, or all the files in it, however deep."""
    if content.startswith(b"\x1f\x8b"):
        yield from unpacked(name, gzip.decompress(content))
    elif content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                yield from unpacked(f"{name}/{member}", archive.read(member))
    elif content[257:262] == b"ustar":
        with tarfile.open(fileobj=io.BytesIO(content)) as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                yield from unpacked(f"{name}/{member.name}", archive.extractfile(member).read())
    else:
        yield name, content


@cache
def _vocabularies():
    return {key: set(key.split()) for key in keys()}


@cache  # the editions share most of their files
def _keys_in(content):
    if content.startswith((b"\x89PNG", b"\0asm")):
        return []
    found = words(content.decode(errors="replace"))
    vocabulary, whole = set(found), " ".join(found)
    return [key for key, needed in _vocabularies().items() if needed <= vocabulary and key in whole]
