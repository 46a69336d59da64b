"""The `site` command."""

import argparse
from collections.abc import Callable
from pathlib import Path

from coursekit.common.language import text
from coursetools.course.commands import add_course_option


def add_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    site = command("site", _site, text("site.about"))
    site.add_argument("folder", type=Path, nargs="?", default=Path("site"), metavar="DIR")
    site.add_argument("--without-python", action="store_true", help=text("site.option_python"))
    add_course_option(site)


def _site(arguments: argparse.Namespace) -> None:
    from coursetools.course.assembly import using_course
    from coursetools.site.packages import NUMPY, PYODIDE

    print(text("site.building"), flush=True)
    with using_course(arguments.course):
        # Only now, since they take seconds: a slip in the course file is reported at once.
        from coursetools.site.build import write_site
        from coursetools.site.downloads import place_on_github

        missing = write_site(arguments.folder)
        if place := place_on_github():
            print(text("site.colab_reads", place=place))
    if missing:
        print(text("site.missing", packages=", ".join(missing)))
    print(text("site.written", page=(arguments.folder / "index.html").resolve()), flush=True)
    if {PYODIDE.name, NUMPY.name} & {*missing} and not arguments.without_python:
        raise ValueError(text("site.no_python"))
