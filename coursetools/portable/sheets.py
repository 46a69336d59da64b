"""The lines that let a released sheet run alone: they carry `coursekit` and the sheet's data."""

import base64
import re
import zipfile
import zlib
from collections.abc import Mapping

from coursetools.archives import package_files, zipped
from coursetools.portable.archive import archive_files

# Of data, once zipped. A larger notebook is slow to open, and each student hands one back.
MOST_CARRIED_MEGABYTES = 3
# A third of the package, which only a sheet that speaks of them needs.
_FOR_LESSONS = re.compile(r"coursekit(?:[./]| import .*)(figures|drawing|project)\b")

# Saved notebooks hold these lines: `without_carried` must always know their first and last.
_FIRST_LINE, _LAST_LINE = "_carried = ", "\n_unpack(_carried"
_LINES = """_carried = "{carried}"


def _unpack(carried, lang):
    import base64, io, zipfile, zlib

    archive = zipfile.ZipFile(io.BytesIO(zlib.decompress(base64.b64decode(carried))))
    script = {{}}
    exec(archive.read("unpack.py"), script)
    script["unpack"](archive, lang)


_unpack(_carried, "{lang}")
"""


def carrying_lines(data: Mapping[str, bytes], lang: str, sheet_text: str) -> str:
    package = package_files("coursekit")
    if not _FOR_LESSONS.search(sheet_text):
        package = {name: package[name] for name in package if not _FOR_LESSONS.match(name)}
    places = {name: f"files/{name}" for name in data} if is_carried(data) else {}
    members = package | {place: data[name] for name, place in places.items()}
    files = archive_files(members, data, places, {"numpy": "numpy"}, takes_installed=True)
    carried = zlib.compress(zipped(files, zipfile.ZIP_STORED))  # smaller than file by file
    return _LINES.format(carried=base64.b64encode(carried).decode(), lang=lang)


def is_carried(data: Mapping[str, bytes]) -> bool:
    """Whether these files are small enough to go inside the notebook."""
    size = sum(len(zlib.compress(content)) for content in data.values())
    return size <= MOST_CARRIED_MEGABYTES * 10**6


def without_carried(source: str) -> str:
    """A saved cell without those lines. The grader has the package and the data already."""
    before, is_found, rest = source.partition(_FIRST_LINE)
    _, has_end, rest = rest.partition(_LAST_LINE)
    if not (is_found and has_end):
        return source
    return before + rest.partition("\n")[2]
