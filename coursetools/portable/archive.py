"""The zip that `unpack.py` opens in the student's kernel."""

import json
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from coursekit.common.files import sha256
from coursekit.common.language import LANGUAGES, entries
from coursetools.archives import installing_file

SCRIPT = Path(__file__).with_name("unpack.py")
MESSAGES = ("old_python", "no_library", "other_file", "no_file", "outdated")


class DataFile(NamedTuple):
    path: str  # from the notebook
    content: bytes
    is_carried: bool  # or else the student must be given it


def archive_files(
    package: Mapping[str, bytes],
    data: Sequence[DataFile],
    libraries: Mapping[str, str],
    *,
    takes_installed: bool,
) -> dict[str, bytes]:
    """The zip's files by name: the package, the data, the script, and its orders in `about.json`.

    libraries: the modules that the notebook needs, each with its name for pip.
    takes_installed: whether an installed course, of this release or a later one, will do.
    """
    about = {
        "release": project()["version"],
        "digest": sha256(repr({name: sha256(content) for name, content in package.items()})),
        "takes_installed": takes_installed,
        "libraries": libraries,
        "files": {file.path: sha256(file.content) for file in data},
        "messages": {
            lang: {key: entries("portable")[key][lang] for key in MESSAGES} for lang in LANGUAGES
        },
    }
    carried = {f"files/{file.path}": file.content for file in data if file.is_carried}
    orders = {SCRIPT.name: SCRIPT.read_bytes(), "about.json": json.dumps(about).encode()}
    return {**package, **carried, **orders}


def project() -> dict[str, Any]:
    """The table `project` of pyproject.toml."""
    return dict(tomllib.loads(installing_file("pyproject.toml").decode())["project"])
