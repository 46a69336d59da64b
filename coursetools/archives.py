"""Gather files by their names in a zip, and zip them."""

import io
import zipfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

from coursekit.common.outline import CONTENT

ROOT = Path(__file__).resolve().parents[1]  # holds the two packages


def files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    """The files under a folder, each named `prefix/path`, without hidden files and caches."""
    files = {}
    for path in sorted(folder.rglob("*")):
        name = f"/{path.relative_to(folder).as_posix()}"
        if path.is_file() and "/." not in name and "/__pycache__/" not in name:
            files[prefix + name] = path.read_bytes()
    return files


def package_files(package: str) -> dict[str, bytes]:
    """The code and the messages of one of our packages, without the lessons that a wheel adds."""
    files = files_in(ROOT / package, package)
    return {name: files[name] for name in files if not name.startswith("coursekit/content/")}


def installing_file(name: str) -> bytes:
    """A file of the checkout's root, such as start.py. A wheel keeps them among its metadata."""
    if (CONTENT / name).is_file():
        return (CONTENT / name).read_bytes()
    return str(distribution("risk-course").read_text(f"extra_metadata/{name}")).encode()


def zipped(files: Mapping[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)  # undated, so that equal files give equal archives
            entry.external_attr = 0o100644 << 16  # a plain file that everyone may read
            opened.writestr(entry, files[name], method)
    return archive.getvalue()
