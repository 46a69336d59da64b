"""The zip that `unpack.py` opens in the student's kernel."""

import json
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from coursekit.common.files import sha256
from coursekit.common.language import LANGUAGES, entries
from coursetools.archives import installing_file

SCRIPT = Path(__file__).with_name("unpack.py")
MESSAGES = ("old_python", "no_library", "other_file", "no_file")


def archive_files(
    members: Mapping[str, bytes],
    data: Mapping[str, bytes],
    places: Mapping[str, str],
    libraries: Mapping[str, str],
    *,
    takes_installed: bool,
) -> dict[str, bytes]:
    """The members, which hold `coursekit`, with the script that unpacks them and its orders.

    data: the files to put beside the notebook, by their paths from there.
    places: for each of those that the zip holds, its name among the members.
    libraries: the modules that the notebook needs, each with its name for pip.
    takes_installed: whether an installed course, of this release or a later one, will do.
    """
    files = {SCRIPT.name: SCRIPT.read_bytes(), **members}
    about = {
        "release": project()["version"],
        "digest": sha256(repr({name: sha256(content) for name, content in files.items()})),
        "takes_installed": takes_installed,
        "libraries": libraries,
        "files": {
            name: {"sha256": sha256(content), "member": places.get(name)}
            for name, content in data.items()
        },
        "messages": {
            lang: {key: entries("portable")[key][lang] for key in MESSAGES} for lang in LANGUAGES
        },
    }
    return files | {"about.json": json.dumps(about).encode()}


def project() -> dict[str, Any]:
    """The table `project` of pyproject.toml."""
    return dict(tomllib.loads(installing_file("pyproject.toml").decode())["project"])
