"""The `release` and `grade` commands."""

import argparse
from pathlib import Path
from typing import Any

from coursekit.language import speaking, text

TIME_LIMIT = 10.0


def add_commands(subparsers: Any, parents: list[argparse.ArgumentParser]) -> None:
    def command(name: str, run: Any) -> argparse.ArgumentParser:
        purpose = text(f"grading.help_{name}")
        parser = subparsers.add_parser(name, parents=parents, help=purpose, description=purpose)
        parser.set_defaults(run=run)
        return parser

    def option(parser: argparse.ArgumentParser, name: str, **options: Any) -> None:
        topic = name.lstrip("-").replace("-", "_")
        options.setdefault("help", text(f"grading.option_{topic}"))
        parser.add_argument(name, **options)

    release = command("release", _release)
    option(release, "sheet", metavar="SHEET")
    option(release, "--out", metavar="DIR", type=Path, required=True)
    option(release, "--roster", metavar="FILE", type=Path)

    grade = command("grade", _grade)
    option(grade, "submissions", metavar="SUBMISSIONS", type=Path)
    option(grade, "--release", metavar="DIR", type=Path, required=True)
    option(grade, "--out", metavar="RESULTS", type=Path, required=True)
    option(grade, "--worksheet", metavar="FILE", type=Path)
    option(grade, "--column", metavar="NAME")
    option(grade, "--time-limit", metavar="SECONDS", type=float, default=TIME_LIMIT)
    option(grade, "--jobs", metavar="N", type=int)
    option(grade, "--no-sandbox", action="store_true")


def _release(args: argparse.Namespace) -> None:
    from coursekit.grading.release import release

    print(release(args.sheet, args.out, args.roster, args.lang))


def _grade(args: argparse.Namespace) -> int:
    from coursekit.grading.batch import grade
    from coursekit.grading.frozen import load_release

    with speaking(args.lang or load_release(args.release).lang):
        try:
            report = grade(
                args.submissions,
                args.release,
                args.out,
                worksheet=args.worksheet,
                column=args.column,
                time_limit=args.time_limit,
                jobs=args.jobs,
                sandbox=not args.no_sandbox,
            )
        except KeyboardInterrupt:
            print(text("grading.interrupted"))
            return 130
    print(report)
    return 0
