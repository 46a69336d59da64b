"""The `site` command."""

import argparse
from collections.abc import Callable
from pathlib import Path

from coursekit.common.language import text


def add_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    site = command("site", _site, text("site.about"))
    site.add_argument("folder", type=Path, nargs="?", default=Path("site"), metavar="DIR")


def _site(arguments: argparse.Namespace) -> None:
    from coursetools.site.build import write_site

    print(text("site.building"), flush=True)
    missing = write_site(arguments.folder)
    if missing:
        print(text("site.missing", packages=", ".join(missing)))
    print(text("site.written", page=(arguments.folder / "index.html").resolve()))
