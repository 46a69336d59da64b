"""The `release` command."""

import argparse
from collections.abc import Callable
from pathlib import Path

from coursekit.common.language import text


def add_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    release = command("release", _release, text("sheets.help_release"))
    release.add_argument("sheet", metavar="SHEET", help=text("sheets.option_sheet"))
    release.add_argument(
        "--out", metavar="DIR", type=Path, required=True, help=text("grading.option_out")
    )
    release.add_argument("--roster", metavar="FILE", type=Path, help=text("sheets.option_roster"))
    release.add_argument("--update", action="store_true", help=text("sheets.option_update"))


def _release(args: argparse.Namespace) -> None:
    from coursetools.grading.release.publish import release

    print(release(args.sheet, args.out, args.roster, args.lang, args.update))
